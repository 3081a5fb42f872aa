"""Giving a person a copy of their data, and counting what else their erasure would remove."""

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
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.swept_conversation import SweptConversation
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.retry import retry_on_conflict

_IN_A_CONVERSATION = re.compile(r"([a-z2-7]{20}) ([0-9]{1,16})")


class Entry(NamedTuple):
    """A record or a message to hand over, or neither. `others` counts what would go with it and is not handed over."""

    place: str
    others: Receipt = Receipt()
    record: Record | None = None
    message: Message | None = None
    conversation_id: str | None = None


@dataclass(frozen=True)
class PersonAccess:
    store: FeedbackStore
    analytics: AnalyticsStore

    def entries(self, tenant: str, user_id: str, after: str | None, most: int) -> list[Entry]:
        """The conversations come first, each by sequence, and then the records. `after` is an entry's place."""

        def read() -> list[Entry]:
            walk = _Walk(self.store.reading(tenant), self.analytics, Person(id_digest(user_id)))
            return list(islice(walk.after(after), most))

        return retry_on_conflict(read)


class _Walk:
    def __init__(self, data: TenantData, analytics: AnalyticsStore, person: Person) -> None:
        self._data, self._person, self._attached = data, person, data.attached(analytics)
        self._goes = cache(lambda digest: person.is_alone_in(data.removals.conversation(digest)))

    def after(self, place: str | None) -> Iterator[Entry]:
        found = _IN_A_CONVERSATION.fullmatch(place or "")
        if found or place is None:
            reached, sequence = (found[1], int(found[2])) if found else ("", 0)
            for digest in self._data.removals.conversations_of(self._person.digest):
                if digest >= reached:
                    conversation = self._data.removals.conversation(digest)
                    yield from self._in_conversation(conversation, sequence if digest == reached else None)
        yield from self._records(None if found else place)

    def _in_conversation(self, conversation: SweptConversation, after: int | None) -> Iterator[Entry]:
        digest, is_alone = conversation.digest, self._goes(conversation.digest)
        if after is None:
            going = [conversation.records(), self._attached.of_thread(digest)] if is_alone else []
            others = Receipt(records=sum(map(self._count_of_others, going)), conversations=int(is_alone))
            yield Entry(f"{digest} 0", others)
        if conversation.is_deleted():
            return
        infos, conversation_id = conversation.infos, conversation.find_id()
        theirs = self._person.messages_among(infos, is_alone)
        handed_over = {info.id for info in theirs}
        first_of_trace = {info.trace_id: info.id for info in reversed(infos)}
        remaining = (info for info in (infos if is_alone else theirs) if info.sequence > (after or 0))
        for message in (stored.message for stored in conversation.with_text(remaining)):
            is_given = message.has_text and message.id in handed_over
            opens_trace = is_alone and first_of_trace.get(message.trace_id) == message.id
            notes = self._count_of_trace(digest, message.trace_id) if opens_trace and message.trace_id else 0
            others = Receipt(records=notes, messages=int(message.has_text and not is_given))
            yield Entry(f"{digest} {message.sequence}", others, None, message if is_given else None, conversation_id)

    def _count_of_trace(self, conversation: str, trace_id: str) -> int:
        """A record is counted once: with its thread if that goes too, and else with the trace's first conversation."""
        going = records_deleted_with_trace(self._attached, trace_id, self._goes)
        count = self._count_of_others(stored for stored in going if not self._goes_with_thread(stored.record))
        return count if count and conversation == min(self._attached.live_conversations_of(trace_id), default="") else 0

    def _goes_with_thread(self, record: Record) -> bool:
        return record.thread_id is not None and self._goes(conversation_digest(record.thread_id))

    def _count_of_others(self, records: Iterable[StoredRecord]) -> int:
        """Those that name the person come later, from the indexes."""
        return sum(not self._person.is_named_in(stored.record) for stored in records)

    def _records(self, after: str | None) -> Iterator[Entry]:
        for page in self._data.removals.records_naming(self._person.digest, after):
            visible = {stored.version for stored in self._data.visible([stored for _, stored in page])}
            for place, stored in page:
                if stored.version not in visible or not self._person.is_named_in(stored.record):
                    yield Entry(place)
                elif self._person.gave(stored.record):
                    yield Entry(place, record=stored.record)
                else:
                    yield Entry(place, Receipt(records=1))
