"""Carrying out jobs, a page at a time: deletions and erasures here, and retention through `expiring`.

A step ends by rewriting its job, which wakes the sweeper again through the stream. Every step can be repeated, so a
crash at any point loses nothing.
"""

import time
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice

from thumbtally import deadline
from thumbtally.model import revising
from thumbtally.model.instants import Clock, to_millis
from thumbtally.model.matching import Digests
from thumbtally.model.messages import MessageInfo
from thumbtally.model.retention import Preview, RetentionPass
from thumbtally.model.stored import ItemRef, Job, Receipt, StoredMessage, StoredRecord
from thumbtally.privacy import expiring
from thumbtally.privacy.personal_data import Person, records_deleted_with_trace
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.attached_records import AttachedRecords
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.swept_conversation import PAGE, SweptConversation
from thumbtally.storage.feedback.tenant import TenantData

INDEX_LAG = 2_000
"""An erasure is done when two looks at the indexes, this many milliseconds apart, find nothing."""
_LATER = 10_000
"""Free-standing feedback given this long after the request is new data, or a busy rater's erasure would never end."""


@dataclass(frozen=True)
class Sweeper:
    store: FeedbackStore
    clock: Clock
    digests: Digests
    index_lag: int = INDEX_LAG
    analytics: AnalyticsStore | None = None
    """Leads to the free-standing records of earlier releases. A restore links those itself, and gives none."""

    def step(self, tenant: str, ref: ItemRef) -> bool:
        """Returns whether the job had already ended."""

        def decide(data: TenantData) -> bool:
            job = data.removals.job(ref)
            if job is None or job.done:
                return True
            if isinstance(job, RetentionPass):
                job = expiring.advance_pass(data, job, self.digests, self.clock())
            elif isinstance(job, Preview):
                job = expiring.advance_preview(data, data.attached(self.analytics), job)
            else:
                self._wait_for_indexes(job)
                job = _Step(data, data.attached(self.analytics), ref, job, self.digests).advance(self.clock())
            data.removals.put_job(ref, job)
            return False

        return self.store.transact(tenant, decide)

    def _wait_for_indexes(self, job: Job) -> None:
        if job.quiet_since is not None:
            wait = min(self.index_lag, max(0, job.quiet_since + self.index_lag - self.clock()))
            time.sleep(deadline.at_most(wait / 1000))


@dataclass(frozen=True)
class _Step:
    data: TenantData
    attached: AttachedRecords
    ref: ItemRef
    job: Job
    digests: Digests

    @property
    def person(self) -> Person:
        assert self.job.person
        return Person(self.job.person)

    def advance(self, now: int) -> Job:
        job, items = replace(self.job, quiet_since=None), self.data.removals
        if job.conversation:
            return self._sweep(job, items.conversation(job.conversation))
        # Memberships go first, so that no vote can follow. Their conversations are then swept by consistent reads.
        if digest := items.next_membership_of(self.person.digest):
            conversation = items.conversation(digest)
            if is_alone := self.person.is_alone_in(conversation):
                conversation.mark_deleted()
                self._count(Receipt(conversations=1))
            conversation.remove_member(self.person.digest)
            return replace(job, conversation=digest, deleted_it=is_alone)
        # Messages come before records, so that no new vote copies the name from one.
        if digest := items.next_conversation_naming(self.person.digest):
            return replace(job, conversation=digest)
        if any(self._erase_records(stored for _, stored in page) for page in items.records_naming(self.person.digest)):
            return job
        return replace(job, done=True) if self.job.quiet_since is not None else replace(job, quiet_since=now)

    def _sweep(self, job: Job, conversation: SweptConversation) -> Job:
        if conversation.is_deleted():
            if self._delete_page(conversation):
                return job
        else:
            if job.person and job.after is None and self._erase_messages(conversation):
                return job
            records, after = conversation.page_of_records(job.after) if job.person else ([], None)
            self._erase_records(records)
            # A job can be visible before the deletion that made it, and must not take that for an erasure's end.
            conversation.depend_on_header()
            if after:
                return replace(job, after=after)
        ended = replace(job, after=None, deleted_it=False)
        return replace(ended, conversation=None) if job.person else replace(ended, done=True)

    def _delete_page(self, conversation: SweptConversation) -> bool:
        """Returns whether anything was left. A trace's records go before its message, which alone leads to them."""
        page = conversation.top_page()
        traces = {value.trace_id for value in page.values() if isinstance(value, MessageInfo) and value.trace_id}
        of_traces = (records_deleted_with_trace(self.attached, trace_id) for trace_id in sorted(traces))
        about_it = chain(self.attached.of_thread(conversation.digest), *of_traces)
        if records := {each.version: each for each in islice(filter(self._is_in_time, about_it), PAGE)}:
            self._remove(list(records.values()), counted=records.keys() if self.job.deleted_it else ())
            return True

        def count(value: object) -> None:
            has_text = isinstance(value, StoredMessage) and value.message.has_text
            if self.job.deleted_it and (has_text or isinstance(value, StoredRecord)):
                self._count(Receipt(messages=1) if has_text else Receipt(records=1))

        conversation.delete(page, count)
        return bool(page)

    def _erase_messages(self, conversation: SweptConversation) -> bool:
        """Returns whether any were left. User messages go last, since their `userId` alone leads to the answers."""
        theirs = sorted(self.person.messages_among(conversation.infos), key=lambda info: info.role == "user")
        found = conversation.with_text(theirs)
        left = (each for each in found if not each.erased or self.person.has_id(each.message.user_id))
        page = list(islice(left, PAGE))
        for stored in page:
            conversation.rewrite(revising.erased(stored, self.digests, self.person.has_id(stored.message.user_id)))
            if stored.message.role == "user":
                conversation.depend_on_header()  # An answer that was added meanwhile must be found first.
            if stored.message.has_text:
                self._count(Receipt(messages=1))
            self.data.end_step()
        return bool(page)

    def _erase_records(self, found: Iterable[StoredRecord]) -> bool:
        """Returns whether any was the person's."""
        records = [stored for stored in found if self._is_in_time(stored) and self.person.is_named_in(stored.record)]
        self._remove(records, counted={stored.version for stored in self.data.visible(records)})
        return bool(records)

    def _remove(self, records: list[StoredRecord], counted: Container[str]) -> None:
        self.data.records.read_for_purging(records)
        for stored in records:
            if stored.version in counted:
                self._count(Receipt(records=1))
            self.data.records.purge(stored)

    def _count(self, removed: Receipt) -> None:
        if self.job.has_receipt:
            self.data.removals.add_to_receipt(self.ref, removed)

    def _is_in_time(self, stored: StoredRecord) -> bool:
        since = min(stored.written, to_millis(stored.record.timestamp))
        return stored.selection_id is not None or since <= self.job.requested + _LATER
