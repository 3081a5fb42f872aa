"""One step of a job that deletes a conversation or erases a person.

A deletion works on one conversation. An erasure works on each of the person's conversations in turn: it deletes one of
which they are the only member, and removes their text and records from any other. Last it removes their other records.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from thumbtally.model import revising
from thumbtally.model.instants import to_millis
from thumbtally.model.matching import Digests
from thumbtally.model.messages import MessageInfo
from thumbtally.model.stored import ItemRef, Job, Receipt, StoredMessage, StoredRecord
from thumbtally.privacy.personal_data import Person, records_deleted_with_trace
from thumbtally.storage.feedback.conversation_by_digest import PAGE, ConversationByDigest
from thumbtally.storage.feedback.tenant import TenantData

# Free-standing feedback given this long after the request is new data. Otherwise a busy rater's erasure would not end.
_NEW_DATA_AFTER_MILLIS = 10_000


@dataclass(frozen=True)
class RemovalStep:
    data: TenantData
    ref: ItemRef
    job: Job
    digests: Digests

    def advance(self, now: int) -> Job:
        """Takes the step, and returns the job as it must be stored afterwards."""
        job = replace(self.job, quiet_since=None)
        if job.conversation:
            return self._work_on_conversation(job, self.data.conversation_by_digest(job.conversation))
        person_items = self.data.person(self._person.digest)

        # Memberships are removed first, so that the person can cast no more votes.
        digest = person_items.first_conversation_as_member()
        if digest is not None:
            was_deleted = self._leave(self.data.conversation_by_digest(digest))
            return replace(job, conversation=digest, deleted_it=was_deleted)

        # Messages come before records, since a new vote copies the `userId` of its message.
        digest = person_items.first_conversation_with_a_message()
        if digest is not None:
            return replace(job, conversation=digest)

        for page in person_items.record_pages():
            erased_any = self._erase_records(listed.stored for listed in page)
            if erased_any:
                return job

        # The indexes lag, so the erasure is done only when a second search, a little later, finds nothing either.
        if self.job.quiet_since is None:
            return replace(job, quiet_since=now)
        return replace(job, done=True)

    @property
    def _person(self) -> Person:
        assert self.job.person
        return Person(self.job.person)

    def _leave(self, conversation: ConversationByDigest) -> bool:
        """Removes the membership. Returns whether the conversation is deleted, since it has no other member."""
        is_only_member = self._person.is_only_member_of(conversation)
        if is_only_member:
            conversation.mark_deleted()
            self._count(Receipt(conversations=1))
        conversation.remove_member(self._person.digest)
        return is_only_member

    def _work_on_conversation(self, job: Job, conversation: ConversationByDigest) -> Job:
        if conversation.is_deleted():
            deleted_any = self._delete_page(conversation)
            if deleted_any:
                return job
            return _finished_with_conversation(job)
        if job.person is None:
            # The job is visible before the header that was marked deleted with it. This check fails, so it is retried.
            conversation.depend_on_header()
            return _finished_with_conversation(job)
        return self._erase_page(job, conversation)

    def _erase_page(self, job: Job, conversation: ConversationByDigest) -> Job:
        """Erases a page of the person's messages or, when none is left, their records in a page of the votes."""
        if job.after is None:
            erased_any = self._erase_messages(conversation)
            if erased_any:
                return job
        votes, after = conversation.page_of_votes(job.after)
        self._erase_records(votes)
        # The last step may have deleted the conversation, and the header may not show that yet.
        conversation.depend_on_header()
        if after is not None:
            return replace(job, after=after)
        return _finished_with_conversation(job)

    def _delete_page(self, conversation: ConversationByDigest) -> bool:
        """Deletes a page of a conversation that is marked deleted. Returns whether anything was left to delete."""
        # Each step starts at the first item, so the last look at the votes comes after every member was removed.
        page = conversation.first_page_of_items()

        # Only a message leads to the records of its trace, so those records are deleted before the page is.
        attached = self._attached_records(conversation, page.values())
        in_scope = (stored for stored in attached if self._is_in_scope(stored))
        records_by_version = {stored.version: stored for stored in islice(in_scope, PAGE)}
        if records_by_version:
            records = list(records_by_version.values())
            self.data.records.read_for_purging(records)
            for stored in records:
                self._count_if_this_job_deleted_it(stored)
                self.data.records.purge(stored)
            return True

        conversation.read_for_deleting(page)
        for ref, value in page.items():
            conversation.delete_item(ref)
            self._count_if_this_job_deleted_it(value)
            self.data.end_step()
        return bool(page)

    def _attached_records(self, conversation: ConversationByDigest, page: Iterable[object]) -> Iterator[StoredRecord]:
        """The free-standing records that go with the conversation's thread, and with the traces of these messages."""
        trace_ids = {value.trace_id for value in page if isinstance(value, MessageInfo) and value.trace_id}
        yield from self.data.attached_records.of_thread(conversation.digest)
        for trace_id in sorted(trace_ids):
            yield from records_deleted_with_trace(self.data.attached_records, trace_id)

    def _erase_messages(self, conversation: ConversationByDigest) -> bool:
        """Erases a page of the person's messages. Returns whether any were left to erase."""
        infos = self._person.messages_among(conversation.infos)
        # User messages are erased last, since only their `userId` leads to the answers.
        infos.sort(key=lambda info: info.role == "user")
        remaining = (stored for stored in conversation.messages_with_text(infos) if self._needs_erasing(stored))
        page = list(islice(remaining, PAGE))
        for stored in page:
            has_their_id = self._person.has_id(stored.message.user_id)
            conversation.rewrite_message(revising.erased(stored, self.digests, has_their_id))
            if stored.message.role == "user":
                conversation.depend_on_header()  # An answer that was added meanwhile must be found first.
            if stored.message.has_text:
                self._count(Receipt(messages=1))
            self.data.end_step()
        return bool(page)

    def _needs_erasing(self, stored: StoredMessage) -> bool:
        return not stored.erased or self._person.has_id(stored.message.user_id)

    def _erase_records(self, candidates: Iterable[StoredRecord]) -> bool:
        """Removes those of the records that name the person. Returns whether there were any."""
        records = [each for each in candidates if self._is_in_scope(each) and self._person.is_named_in(each.record)]
        # A vote in a conversation that someone else has deleted was already hidden, so it is not counted.
        counted_versions = {stored.version for stored in self.data.visible(records)}
        self.data.records.read_for_purging(records)
        for stored in records:
            if stored.version in counted_versions:
                self._count(Receipt(records=1))
            self.data.records.purge(stored)
        return bool(records)

    def _count_if_this_job_deleted_it(self, value: object) -> None:
        """What goes with a conversation is on an erasure's receipt only if that erasure deleted the conversation."""
        if not self.job.deleted_it:
            return
        if isinstance(value, StoredMessage) and value.message.has_text:
            self._count(Receipt(messages=1))
        elif isinstance(value, StoredRecord):
            self._count(Receipt(records=1))

    def _count(self, removed: Receipt) -> None:
        if self.job.has_receipt:
            self.data.removals.add_to_receipt(self.ref, removed)

    def _is_in_scope(self, stored: StoredRecord) -> bool:
        """The job covers every vote, and each free-standing record that is not new data."""
        if stored.selection_id is not None:
            return True
        given_at = min(stored.written, to_millis(stored.record.timestamp))
        return given_at <= self.job.requested + _NEW_DATA_AFTER_MILLIS


def _finished_with_conversation(job: Job) -> Job:
    """A deletion is then done, and an erasure looks for the person's next conversation."""
    job = replace(job, after=None, deleted_it=False)
    if job.person is None:
        return replace(job, done=True)
    return replace(job, conversation=None)
