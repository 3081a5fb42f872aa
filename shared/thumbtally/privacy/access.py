"""Gives a person a copy of their data, and counts what else their erasure would remove.

The data is a long list of entries, which the caller reads in pages. The person's conversations come first, each by the
sequence of its messages, and then their records.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from thumbtally.model.identity import conversation_digest, id_digest
from thumbtally.model.messages import Message
from thumbtally.model.records import Record
from thumbtally.model.stored import Receipt, StoredRecord
from thumbtally.privacy.personal_data import Person, records_deleted_with_trace
from thumbtally.storage.feedback.conversation_by_digest import ConversationByDigest
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.retry import retry_on_conflict

# The place of an entry in a conversation is the conversation's digest and a sequence. Any other is a record's cursor.
_PLACE_IN_A_CONVERSATION = re.compile(r"([a-z2-7]{20}) ([0-9]{1,16})")


class Entry(NamedTuple):
    """A record or a message to hand over, or neither."""

    place: str
    """Give it as `after` to go on after this entry."""
    others: Receipt = Receipt()
    """Counts what an erasure would remove here, and what is not handed over because it is someone else's."""
    record: Record | None = None
    message: Message | None = None
    conversation_id: str | None = None


@dataclass(frozen=True)
class PersonAccess:
    store: FeedbackStore

    def entries(self, tenant: str, user_id: str, after: str | None, most: int) -> list[Entry]:
        """Returns one page. `after` is the place of the last entry of the page before."""

        def read() -> list[Entry]:
            reader = _EntryReader(self.store.reading(tenant), Person(id_digest(user_id)))
            return list(islice(reader.entries_after(after), most))

        return retry_on_conflict(read)


class _EntryReader:
    def __init__(self, data: TenantData, person: Person) -> None:
        self._data = data
        self._person = person
        self._attached = data.attached_records
        self._would_be_deleted = cache(self._is_only_member_of)

    def entries_after(self, place: str | None) -> Iterator[Entry]:
        match = _PLACE_IN_A_CONVERSATION.fullmatch(place or "")
        record_cursor = None
        if place is None:
            yield from self._conversation_entries("", 0)
        elif match is not None:
            yield from self._conversation_entries(match[1], int(match[2]))
        else:
            record_cursor = place
        yield from self._record_entries(record_cursor)

    def _is_only_member_of(self, digest: str) -> bool:
        return self._person.is_only_member_of(self._data.conversation_by_digest(digest))

    def _conversation_entries(self, last_digest: str, last_sequence: int) -> Iterator[Entry]:
        """The entries after that sequence of that conversation."""
        for digest in self._data.person(self._person.digest).conversations():
            conversation = self._data.conversation_by_digest(digest)
            if digest == last_digest:
                yield from self._message_entries(conversation, last_sequence)
            elif digest > last_digest:
                yield self._opening_entry(conversation)
                yield from self._message_entries(conversation, 0)

    def _opening_entry(self, conversation: ConversationByDigest) -> Entry:
        """Counts the conversation if an erasure would delete it, and other people's records that would go with it."""
        place = f"{conversation.digest} 0"
        if not self._would_be_deleted(conversation.digest):
            return Entry(place)
        votes = self._count_of_others(conversation.votes())
        thread_records = self._count_of_others(self._attached.of_thread(conversation.digest))
        return Entry(place, Receipt(records=votes + thread_records, conversations=1))

    def _message_entries(self, conversation: ConversationByDigest, after: int) -> Iterator[Entry]:
        is_only_member = self._would_be_deleted(conversation.digest)
        if conversation.is_deleted():
            return
        theirs = self._person.messages_among(conversation.infos, is_only_member)
        their_ids = {info.id for info in theirs}
        affected = conversation.infos if is_only_member else theirs
        first_message_of_trace = {info.trace_id: info.id for info in reversed(conversation.infos)}
        for stored in conversation.messages_with_text(info for info in affected if info.sequence > after):
            message = stored.message
            place = f"{conversation.digest} {message.sequence}"
            trace_records = 0
            if is_only_member and message.trace_id and first_message_of_trace.get(message.trace_id) == message.id:
                trace_records = self._count_of_trace_records(conversation.digest, message.trace_id)
            if message.has_text and message.id in their_ids:
                others = Receipt(records=trace_records)
                yield Entry(place, others, message=message, conversation_id=conversation.conversation_id())
            else:
                yield Entry(place, Receipt(records=trace_records, messages=int(message.has_text)))

    def _count_of_trace_records(self, conversation: str, trace_id: str) -> int:
        """A record counts once: with its thread if that is deleted too, and else in the trace's first conversation."""
        deleted = records_deleted_with_trace(self._attached, trace_id, self._would_be_deleted)
        count = self._count_of_others(stored for stored in deleted if not self._is_deleted_with_thread(stored.record))
        if count == 0:
            return 0
        first_conversation = min(self._attached.live_conversations_of_trace(trace_id), default="")
        if conversation != first_conversation:
            return 0
        return count

    def _is_deleted_with_thread(self, record: Record) -> bool:
        return record.thread_id is not None and self._would_be_deleted(conversation_digest(record.thread_id))

    def _count_of_others(self, records: Iterable[StoredRecord]) -> int:
        """Records that name the person are left out, since they get entries of their own later."""
        return sum(not self._person.is_named_in(stored.record) for stored in records)

    def _record_entries(self, cursor: str | None) -> Iterator[Entry]:
        for page in self._data.person(self._person.digest).record_pages(cursor):
            visible = self._data.visible([listed.stored for listed in page])
            visible_versions = {stored.version for stored in visible}
            for stored, place in page:
                if stored.version not in visible_versions or not self._person.is_named_in(stored.record):
                    yield Entry(place)
                elif self._person.gave(stored.record):
                    yield Entry(place, record=stored.record)
                else:
                    yield Entry(place, Receipt(records=1))
