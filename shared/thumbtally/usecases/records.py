"""Records by their id: creating free-standing ones, and deleting or reviewing any."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from thumbtally.errors import Conflict, ConversationNotFound, NotFound, TooManyRequests
from thumbtally.model.identity import random_id
from thumbtally.model.instants import DAY, Clock, from_millis
from thumbtally.model.permissions import REVIEWING, Caller, Scope
from thumbtally.model.records import USER_SOURCE, Feedback, Record, ReviewStatus, fingerprint_of
from thumbtally.model.stored import DailyCount, StoredRecord, Tombstone
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.transcript import Transcript

SELF_REPORTED_IN_A_DAY = 1000
DELETED = "The record with this feedbackId was deleted. Use a new id."
_MOST_MESSAGES_TRIED = 20


class Created(NamedTuple):
    record: Record | None
    """None if this very call was made before, and its record has since been deleted."""
    is_new: bool


@dataclass(frozen=True)
class Records:
    store: FeedbackStore
    clock: Clock
    daily_limit: int = SELF_REPORTED_IN_A_DAY

    def create(self, caller: Caller, feedback: Feedback, in_place: bool = False) -> Created:
        """The same id never makes a second record: equal input changes nothing, and other input replaces it.

        A replacement `in_place` keeps the record's time, and must be about the same trace and owner.
        """
        source = feedback.feedback_source or caller.default_source
        caller.require_source(source)
        if feedback.review_status == "reviewed":
            caller.require(*REVIEWING)
        rater = caller.user_id or feedback.feedback_user_id or feedback.user_id
        feedback = feedback.model_copy(update={"feedback_source": source, "feedback_user_id": rater})
        feedback_id, fingerprint = feedback.feedback_id or random_id(), fingerprint_of(feedback)
        settled = self._context_of_trace(caller, feedback) | feedback.attribution()
        settled |= {"feedback_id": feedback_id, "self_reported": caller.is_end_user}

        def decide(data: TenantData) -> Created:
            data.read_for_creating(feedback_id, feedback.feedback_type, rater if caller.is_end_user else None)
            known = data.records.find(feedback_id)
            if known and known.fingerprint == fingerprint:
                # With no id given, the record is this call's own earlier attempt, landed unacknowledged.
                return Created(getattr(known, "record", None), is_new=feedback.feedback_id is None)
            if isinstance(known, Tombstone):
                raise Conflict(DELETED)
            if known and (known.selection_id or not _may_replace(caller, known.record)):
                raise Conflict("This feedbackId belongs to a record that this call cannot replace. Use a new id.")
            now = self.clock()
            record = Record.of(feedback, **settled, timestamp=from_millis(now))
            if known and in_place:
                _require_same_subject(feedback, record, known.record)
                record = record.model_copy(update={"timestamp": known.record.timestamp})
            if known and _says_the_same(record, known):
                return Created(known.record, is_new=False)
            feedback_type = data.feedback_type(feedback.feedback_type)
            caller.require_type(feedback_type)
            feedback_type.require_valid_value(feedback.value, on_message=False)
            if caller.is_end_user:
                self._count_towards_the_day(data, caller.rater, now)
            data.records.add(StoredRecord(record, fingerprint, max(now, known.written + 1) if known else now))
            return Created(record, is_new=True)

        return self.store.transact(caller.tenant, decide)

    def get(self, tenant: str, feedback_id: str) -> Record:
        """A live record. Unlike a list, this sees every acknowledged write."""

        def read(data: TenantData) -> Record:
            if not (live := _live(data, [feedback_id])):
                raise NotFound("No live record has this feedbackId.")
            return live[0].record

        return self.store.transact(tenant, read)

    def delete(self, tenant: str, feedback_ids: Sequence[str], **only_with: str | None) -> int:
        """Returns how many went. Unknown ids are passed over, and so is a record that lacks a value of `only_with`."""

        def is_meant(stored: StoredRecord) -> bool:
            return all(value in (None, getattr(stored.record, name)) for name, value in only_with.items())

        def decide(data: TenantData) -> None:
            data.records.remove(list(filter(is_meant, data.records.find_many(feedback_ids))), keep_fingerprints=True)

        return len(self.store.transact_in_steps(tenant, decide)[1])

    def review(self, tenant: str, feedback_id: str, status: ReviewStatus) -> Record:
        """Set the status of one record, which may be live or history."""

        def decide(data: TenantData) -> Record:
            if not (found := data.visible(data.records.find_many([feedback_id]))):
                raise NotFound("No record has this feedbackId.")
            return data.records.review(found[0], status)

        return self.store.transact(tenant, decide)

    def review_live(self, tenant: str, feedback_ids: Sequence[str], status: ReviewStatus) -> set[str]:
        """Set the status of those that are live, and return their ids."""

        def decide(data: TenantData) -> set[str]:
            live = _live(data, feedback_ids)
            for stored in live:
                data.records.review(stored, status)
                data.end_step()
            return {stored.record.feedback_id for stored in live}

        return self.store.transact(tenant, decide)

    def _count_towards_the_day(self, data: TenantData, rater: str, now: int) -> None:
        count, today = data.records.daily_count(rater), now // DAY
        # A function whose clock is a little behind must not take the count back to the day before.
        if count is None or count.day < today:
            count = DailyCount(today, 0)
        if count.records >= self.daily_limit:
            raise TooManyRequests(
                f"One user can send {self.daily_limit:,} free-standing records in a UTC day. Try again tomorrow.",
                retry_after_seconds=-((now - (count.day + 1) * DAY) // 1000),
            )
        data.records.set_daily_count(rater, DailyCount(count.day, count.records + 1))

    def _context_of_trace(self, caller: Caller, feedback: Feedback) -> dict[str, object]:
        """The fields of the registered message with this trace. Feedback on a whole trace takes no span from it."""
        if feedback.trace_id is None:
            return {}
        data = self.store.reading(caller.tenant)
        links = (link for link in data.messages_of_trace(feedback.trace_id) if feedback.span_id in (None, link.span_id))
        for link in islice(links, _MOST_MESSAGES_TRIED):
            ref = link.conversation_id, link.message_id
            if message := data.infos([ref]).get(ref):
                try:
                    if caller.is_end_user:
                        Transcript(data.conversation(link.conversation_id)).enter(caller.rater, as_reviewer=False)
                except ConversationNotFound:
                    continue
                return {"thread_id": link.conversation_id, **message.attribution(), "span_id": None}
        return {}


def _live(data: TenantData, feedback_ids: Sequence[str]) -> list[StoredRecord]:
    return list(filter(data.records.is_live, data.visible(data.records.find_many(feedback_ids))))


def _says_the_same(new: Record, known: StoredRecord) -> bool:
    """An imported record's fingerprint includes its time. It alone tells what the record said before it expired."""
    fingerprint = fingerprint_of(new.model_copy(update={"timestamp": known.record.timestamp}))
    return fingerprint == fingerprint_of(known.record) or (known.expired and fingerprint == known.fingerprint)


def _require_same_subject(given: Feedback, filled: Record, known: Record) -> None:
    """The trace's message may have been registered, and so fill these fields, only since the record was made."""
    for name in ("trace_id", "organization_id", "resource_id"):
        if getattr(known, name) not in (getattr(given, name), getattr(filled, name)):
            raise Conflict("A replacement must keep the record's traceId, organizationId and resourceId.")


def _may_replace(caller: Caller, record: Record) -> bool:
    """Replacing is rating: an end user's own record only, and another source's only with the right to import."""
    if caller.is_end_user:
        return record.feedback_user_id == caller.user_id and record.feedback_source == USER_SOURCE
    is_own = (record.feedback_user_id, record.feedback_source) == (caller.user_id, caller.default_source)
    return is_own or Scope.OBSERVABILITY_WRITE in caller.scopes or record.feedback_source in (None, USER_SOURCE)
