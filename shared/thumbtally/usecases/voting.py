"""A rater's votes on messages: one selection each, an immutable history, and replays that change nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from thumbtally.errors import Conflict, ConversationNotFound, IdempotencyKeyReused, InvalidInput, NotRatable
from thumbtally.model.feedback_types import selection_of
from thumbtally.model.identity import digest, random_id
from thumbtally.model.instants import Clock, from_millis
from thumbtally.model.messages import MessageInfo
from thumbtally.model.permissions import Caller
from thumbtally.model.records import USER_SOURCE, Rating, Record
from thumbtally.model.stored import Rank, StoredRecord, Tombstone
from thumbtally.model.subjects import SelectionId, Subject
from thumbtally.storage.feedback.conversations import ConversationItems
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.transcript import Transcript


class Vote(NamedTuple):
    stored: StoredRecord
    is_new: bool
    """False if the record was there already."""


class History(NamedTuple):
    records: list[StoredRecord]
    selected: StoredRecord | None


def ratable(message: MessageInfo | None) -> MessageInfo:
    if message is None:
        raise ConversationNotFound
    if message.role != "assistant":
        raise NotRatable
    return message


def _is_asked_for(caller: Caller, record: Record, type_name: str | None) -> bool:
    """With no type named, the built-in ones are meant."""
    of_the_type = record.feedback_type == type_name if type_name else not selection_of(record.feedback_type)
    return of_the_type and caller.may_see(record.feedback_source)


@dataclass(frozen=True)
class RaterAtMessage:
    """One selection of a rater who has entered the conversation, inside one transaction."""

    data: TenantData
    caller: Caller
    selection_id: SelectionId
    message: MessageInfo

    def selected(self, type_name: str | None = None) -> StoredRecord | None:
        selection = self.data.records.selection(self.selection_id)
        stored = selection.stored if selection else None
        return stored if stored and _is_asked_for(self.caller, stored.record, type_name) else None

    def vote(self, rating: Rating, feedback_id: str, now: int) -> Vote:
        source = rating.feedback_source or USER_SOURCE
        said = rating.feedback_type, rating.value, rating.reasons, rating.comment, rating.correction
        fingerprint = digest(source, *said, rating.metadata or {})
        known = self.data.records.find(feedback_id)
        if isinstance(known, Tombstone):
            raise Conflict("The record made with this idempotencyKey was deleted. Use a new key to vote again.")
        if known and known.fingerprint != fingerprint:
            raise IdempotencyKeyReused("This idempotencyKey was used with other input. Make one key for each click.")
        if known:
            return Vote(known, is_new=False)
        feedback_type = self.data.feedback_type(rating.feedback_type)
        if feedback_type.definition is None:
            raise InvalidInput("feedbackType", "must be a built-in or defined type; GET /v1/types lists them")
        self.caller.require_type(feedback_type)
        feedback_type.require_valid_value(rating.value, on_message=True)
        record = Record.unchecked(
            **{"thread_id": self.selection_id.subject.conversation_id, **self.message.attribution()},
            **{name: value for name, value in rating if name not in ("idempotency_key", "feedback_source")},
            feedback_id=feedback_id,
            feedback_source=source,
            feedback_user_id=self.selection_id.rater,
            timestamp=from_millis(now),
            conversation_id=self.selection_id.subject.conversation_id,
            message_id=self.message.id,
        )
        stored = StoredRecord(record, fingerprint, self._next_rank(now), rating.idempotency_key)
        self.data.records.add(stored)
        self.data.records.select(self.selection_id, Rank(stored.written, feedback_id), stored)
        return Vote(stored, is_new=True)

    def withdraw(self, now: int, type_name: str | None = None, only_id: str | None = None) -> bool:
        """Returns whether there was a record to withdraw. With `only_id`, any other record stays selected."""
        selection, selected = self.data.records.selection(self.selection_id), self.selected(type_name)
        removes = selected is not None and only_id in (None, selected.record.feedback_id)
        is_empty = selection is None or selection.stored is None
        # An empty selection is written too, so that the withdrawal beats an older vote that is imported later.
        if removes or (is_empty and only_id is None and self._may_mark(type_name)):
            self.data.records.select(self.selection_id, Rank(self._next_rank(now)), None)
        return removes

    def _may_mark(self, type_name: str | None) -> bool:
        """An end user could otherwise fill a conversation with an item for each name that they make up."""
        return not (self.caller.is_end_user and type_name) or self.data.feedback_type(type_name).definition is not None

    def _next_rank(self, now: int) -> int:
        """A live action always takes the selection, whatever clock or import set it before."""
        selection = self.data.records.selection(self.selection_id)
        return max(now, selection.rank.millis + 1) if selection else now


@dataclass(frozen=True)
class Voting:
    store: FeedbackStore
    clock: Clock

    def rate(self, caller: Caller, conversation_id: str, message_id: str, rating: Rating) -> Vote:
        if rating.feedback_source is None and caller.default_source not in (None, USER_SOURCE):
            rating = rating.model_copy(update={"feedback_source": caller.default_source})
        caller.require_source(rating.feedback_source)
        selection_id = SelectionId(
            Subject(conversation_id, message_id), caller.rater, selection_of(rating.feedback_type)
        )
        # The id is derived from the key, so "this record is new" is the one condition that idempotency needs.
        feedback_id = selection_id.vote_id(caller.tenant, rating.idempotency_key or random_id())
        as_reviewer = rating.feedback_source not in (None, USER_SOURCE)

        def decide(data: TenantData) -> Vote:
            return _enter(data, caller, selection_id, as_reviewer, feedback_id).vote(rating, feedback_id, self.clock())

        vote = self.store.transact(caller.tenant, decide)
        # Without a key, a record that was there already is this call's own earlier attempt, landed unacknowledged.
        return vote if rating.idempotency_key else vote._replace(is_new=True)

    def withdraw(
        self, caller: Caller, conversation_id: str, message_id: str, type_name: str | None, only_id: str | None
    ) -> bool:
        selection_id = SelectionId(Subject(conversation_id, message_id), caller.rater, selection_of(type_name))

        def decide(data: TenantData) -> bool:
            return _enter(data, caller, selection_id, caller.may_review).withdraw(self.clock(), type_name, only_id)

        return self.store.transact(caller.tenant, decide)

    def history(self, caller: Caller, conversation_id: str, message_id: str, type_name: str | None) -> History:
        data = self.store.reading(caller.tenant)
        selection_id = SelectionId(Subject(conversation_id, message_id), caller.rater, selection_of(type_name))
        rater = _enter(data, caller, selection_id, caller.may_review)
        records = data.conversation(conversation_id).history(selection_id)
        asked_for = [stored for stored in records if _is_asked_for(rater.caller, stored.record, type_name)]
        return History(asked_for, rater.selected(type_name))

    def selections(self, caller: Caller, conversation_id: str, type_name: str | None) -> list[Record]:
        items = self.store.reading(caller.tenant).conversation(conversation_id)
        caller = _inside(items, caller, caller.may_review)
        own = (stored.record for stored in items.selections() if stored.record.feedback_user_id == caller.rater)
        return [record for record in own if _is_asked_for(caller, record, type_name)]


def _inside(items: ConversationItems, caller: Caller, as_reviewer: bool) -> Caller:
    """Let the rater in, and return the caller with the rights that they have in this conversation."""
    Transcript(items).enter(caller.rater, as_reviewer)
    return caller if items.has_member(caller.rater) else caller.as_stranger()


def _enter(
    data: TenantData, caller: Caller, selection_id: SelectionId, as_reviewer: bool, vote_id: str | None = None
) -> RaterAtMessage:
    data.read_for_voting(selection_id, vote_id)
    items = data.conversation(selection_id.subject.conversation_id)
    caller = _inside(items, caller, as_reviewer)
    return RaterAtMessage(data, caller, selection_id, ratable(items.info(selection_id.subject.message_id)))
