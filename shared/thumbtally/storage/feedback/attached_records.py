"""The free-standing records that are about a conversation: those with its id as their thread, or with its traces.

Such a record is stored with a link from its thread and one from its trace, so it is found at once, however far behind
the counting is. Earlier releases wrote no links, and their records are found by their facts.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from thumbtally.errors import Rebuilding
from thumbtally.model.analytics import FactKind
from thumbtally.model.identity import conversation_digest, id_digest
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.analytics.codec import BY_FIELD
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction

_PAGE = 100


class AttachedRecords:
    """A conversation goes by its digest. Without `analytics`, only links are followed."""

    def __init__(self, transaction: Transaction, tenant: str, analytics: AnalyticsStore | None) -> None:
        self._transaction, self._tenant, self._analytics = transaction, tenant, analytics

    def of_thread(self, conversation: str) -> Iterator[StoredRecord]:
        found = chain(
            self._linked(feedback_keys.thread(self._tenant, conversation)), self._counted("thread_id", conversation)
        )
        return self._confirmed(found, lambda record: conversation_digest(record.thread_id or "") == conversation)

    def of_trace(self, trace_id: str) -> Iterator[StoredRecord]:
        found = chain(
            self._linked(feedback_keys.trace(self._tenant, trace_id)), self._counted("trace_id", id_digest(trace_id))
        )
        return self._confirmed(found, lambda record: record.trace_id == trace_id)

    def live_conversations_of(self, trace_id: str) -> Iterator[str]:
        """Those that have a message of the trace, each once."""
        partition, seen = feedback_keys.trace(self._tenant, trace_id), set[str]()
        for item in self._transaction.table.query(partition, prefix=feedback_keys.MESSAGE_LINK, expect=_PAGE):
            keys = feedback_keys.linked_conversation(key_of(item))
            if keys.digest not in seen and not getattr(self._transaction.get(keys.header), "deleted", False):
                yield keys.digest
            seen.add(keys.digest)

    def _linked(self, partition: str) -> Iterator[ItemKey[Any]]:
        links = self._transaction.table.query(partition, prefix=feedback_keys.RECORD_LINK, expect=_PAGE)
        return (feedback_keys.linked_record(key_of(item)) for item in links)

    def _counted(self, field: str, value_digest: str) -> Iterator[ItemKey[Any]]:
        for keys, kind in self._kinds_of_facts:
            assert self._analytics
            partition = keys.indexed_by_digest(kind, value_digest)
            facts = map(key_of, self._analytics.table.query(partition, index=BY_FIELD[field], expect=_PAGE))
            yield from (keys.source_of(fact) for fact in facts if fact.sk == feedback_keys.STANDALONE)

    @cached_property
    def _kinds_of_facts(self) -> list[tuple[EpochKeys, FactKind]]:
        if self._analytics is None or (head := self._analytics.head(self._tenant)) is None:
            return []
        if head.serving is None:
            raise Rebuilding("The analytics are being rebuilt. Repeat the call when that has ended.")
        keys = EpochKeys(self._tenant, head.serving.number)
        return [(keys, FactKind.RECORD), *[(keys, FactKind.SELF_REPORTED)] * head.has_self_reported]

    def _confirmed(self, homes: Iterator[ItemKey[Any]], is_meant: Callable[[Record], bool]) -> Iterator[StoredRecord]:
        """A link or a fact can outlast what it said, so the record itself decides."""
        seen: set[ItemKey[Any]] = set()
        while page := list(islice(homes, _PAGE)):
            fresh = [home for home in dict.fromkeys(page) if home not in seen]
            seen.update(fresh)
            self._transaction.load(fresh)
            for stored in map(self._transaction.get, fresh):
                if isinstance(stored, StoredRecord) and is_meant(stored.record):
                    yield stored
