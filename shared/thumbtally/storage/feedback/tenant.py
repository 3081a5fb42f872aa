"""One tenant's part of the feedback table, inside one transaction. Use cases read and write through this alone."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from thumbtally.model.feedback_types import BUILT_IN, FeedbackType
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.stored import StoredRecord, TraceLink
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.conversations import ConversationItems
from thumbtally.storage.feedback.keys import TypeCount
from thumbtally.storage.feedback.records import RecordItems
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction

if TYPE_CHECKING:
    from thumbtally.storage.analytics.store import AnalyticsStore
    from thumbtally.storage.feedback.attached_records import AttachedRecords
    from thumbtally.storage.feedback.removals import RemovalItems
    from thumbtally.storage.feedback.retention import RetentionItems

MessageRef = tuple[str, str]
"""The id of a conversation, and that of a message in it."""


class TenantData:
    """Each item is read once. A `read_for_` method fetches in few calls all that one job will ask for.

    The parts that only removals use are imported when they are first asked for, to spare a vote's cold start.
    """

    def __init__(self, transaction: Transaction, tenant: str) -> None:
        self._transaction, self._tenant = transaction, tenant
        self.records = RecordItems(transaction, tenant)

    @cached_property
    def removals(self) -> "RemovalItems":
        from thumbtally.storage.feedback.removals import RemovalItems

        return RemovalItems(self._transaction, self._tenant)

    @cached_property
    def retention(self) -> "RetentionItems":
        from thumbtally.storage.feedback.retention import RetentionItems

        return RetentionItems(self._transaction, self._tenant)

    def attached(self, analytics: "AnalyticsStore | None") -> "AttachedRecords":
        from thumbtally.storage.feedback.attached_records import AttachedRecords

        return AttachedRecords(self._transaction, self._tenant, analytics)

    def conversation(self, conversation_id: str) -> ConversationItems:
        return ConversationItems(self._transaction, self._tenant, conversation_id)

    def end_step(self, label: Hashable = None) -> None:
        """What was written since the last step is atomic. Steps land in order, in as few transactions as fit."""
        self._transaction.end_step(label)

    def read_for_voting(self, selection_id: SelectionId, vote_id: str | None = None) -> None:
        """All that a rater's call on a message needs. With `vote_id`, that is also the id's item and the type."""
        wanted = [*self._voting_keys(selection_id), feedback_keys.periods(self._tenant)]
        if vote_id:
            wanted += [feedback_keys.address(self._tenant, vote_id), *self._type_keys([selection_id.selection])]
        self._transaction.load(wanted)

    def read_for_creating(self, feedback_id: str, type_name: str, counted_rater: str | None) -> None:
        count = [feedback_keys.daily_count(self._tenant, counted_rater)] if counted_rater else []
        always: list[ItemKey[Any]] = [
            feedback_keys.address(self._tenant, feedback_id),
            feedback_keys.periods(self._tenant),
        ]
        self._transaction.load([*always, *self._type_keys([type_name]), *count])

    def read_for_importing(
        self, feedback_ids: Sequence[str], type_names: Iterable[str], votes: Sequence[tuple[SelectionId, str | None]]
    ) -> None:
        """Each vote comes with the id of its prompt, if it has one."""
        wanted = [*(feedback_keys.address(self._tenant, each) for each in feedback_ids), *self._type_keys(type_names)]
        wanted += [feedback_keys.periods(self._tenant), self.removals.guard]
        for selection_id, prompt_id in votes:
            prompt = (
                [feedback_keys.conversation(self._tenant, selection_id.subject.conversation_id).message(prompt_id)]
                if prompt_id
                else []
            )
            wanted += [*self._voting_keys(selection_id), *prompt]
        self._transaction.load(wanted)
        self.records.find_many(feedback_ids)
        self.messages(
            [(selection_id.subject.conversation_id, selection_id.subject.message_id) for selection_id, _ in votes]
        )

    def live_conversations(self, conversation_ids: Iterable[str]) -> set[str]:
        headers = {each: feedback_keys.conversation(self._tenant, each).header for each in conversation_ids}
        self._transaction.load(headers.values())
        return {each for each, key in headers.items() if (header := self._transaction.get(key)) and not header.deleted}

    def visible(self, records: Sequence[StoredRecord]) -> list[StoredRecord]:
        """Leaves out the votes of deleted conversations, which the sweeper may not have reached."""
        live = self.live_conversations(
            stored.selection_id.subject.conversation_id for stored in records if stored.selection_id
        )
        return [
            stored
            for stored in records
            if stored.selection_id is None or stored.selection_id.subject.conversation_id in live
        ]

    def infos(self, refs: Iterable[MessageRef]) -> dict[MessageRef, MessageInfo]:
        """Leaves out the messages of deleted conversations, which the sweeper may not have reached."""
        conversations = {ref: feedback_keys.conversation(self._tenant, ref[0]) for ref in refs}
        self._transaction.load(
            key for ref, keys in conversations.items() for key in (keys.header, keys.message(ref[1]))
        )
        live = self.live_conversations(conversation_id for conversation_id, _ in conversations)
        found = ((ref, self._transaction.get(keys.message(ref[1]))) for ref, keys in conversations.items())
        return {ref: info for ref, info in found if info and ref[0] in live}

    def messages(self, refs: Iterable[MessageRef]) -> dict[MessageRef, Message]:
        """As `infos`, with their text."""
        keys = {
            ref: feedback_keys.conversation(self._tenant, ref[0]).position(info.sequence)
            for ref, info in self.infos(refs).items()
        }
        self._transaction.load(keys.values())
        return {ref: stored.message for ref, key in keys.items() if (stored := self._transaction.get(key))}

    def messages_of_trace(self, trace_id: str) -> Iterator[TraceLink]:
        """Answers come first, and of those the latest."""
        table, partition = self._transaction.table, feedback_keys.trace(self._tenant, trace_id)
        return map(table.decode, table.query(partition, prefix=feedback_keys.MESSAGE_LINK, backwards=True, expect=10))

    def feedback_type(self, name: str) -> FeedbackType:
        """The built-in or defined type of this name, or else an undefined one."""
        known = BUILT_IN.get(name) or self._transaction.get(feedback_keys.feedback_type(self._tenant, name))
        return known or FeedbackType(name)

    def defined_types(self) -> list[FeedbackType]:
        table = self._transaction.table
        found = map(table.decode, table.query(feedback_keys.types(self._tenant), prefix=feedback_keys.TYPE))
        return sorted(found, key=lambda feedback_type: feedback_type.name)

    def count_of_types(self) -> int:
        count = self._transaction.get(feedback_keys.type_count(self._tenant))
        return count.defined if count else 0

    def put_type(self, feedback_type: FeedbackType) -> None:
        key = feedback_keys.feedback_type(self._tenant, feedback_type.name)
        if self._transaction.get(key) is None:
            self._transaction.put(feedback_keys.type_count(self._tenant), TypeCount(self.count_of_types() + 1))
        self._transaction.put(key, feedback_type)

    def _voting_keys(self, selection_id: SelectionId) -> list[ItemKey[Any]]:
        keys = feedback_keys.conversation(self._tenant, selection_id.subject.conversation_id)
        member, selection = (
            keys.member(feedback_keys.person(selection_id.rater)),
            feedback_keys.selection(self._tenant, selection_id),
        )
        return [keys.header, member, keys.message(selection_id.subject.message_id), selection]

    def _type_keys(self, names: Iterable[str]) -> list[ItemKey[Any]]:
        return [feedback_keys.feedback_type(self._tenant, name) for name in names if name and name not in BUILT_IN]
