"""The feedback table, which is the truth: its transactions, and the reads that need none."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from thumbtally.model.messages import MessageInfo
from thumbtally.model.records import Record
from thumbtally.model.stored import ItemRef, MigrationProgress, StoredRecord
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback import codec as feedback_codec
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.codec import BY_RATER, live_record
from thumbtally.storage.feedback.conversation_ids import conversation_ids
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.item_key import key_at, stamp
from thumbtally.storage.table import Table, key_of
from thumbtally.storage.transaction import Transaction, transact

T = TypeVar("T")

Countable = StoredRecord | MessageInfo
"""What a source can hold. A source is an item that can give a fact: a selection, a record or a message."""


class StreamChange(NamedTuple):
    """An item that the table's stream names."""

    tenant: str
    ref: ItemRef
    is_job: bool

    @classmethod
    def in_stream(cls, record: Any) -> "StreamChange":
        parts = record["dynamodb"]["Keys"]
        key = key_of({name: parts[name]["S"] for name in ("pk", "sk")})
        return cls(key.tenant, key.ref, key.sk.startswith(feedback_keys.JOB))


def _countable(value: object) -> Countable | None:
    return value if isinstance(value, MessageInfo) else live_record(value)


class FeedbackStore:
    def __init__(self, client: Any, table_name: str) -> None:
        self.table = Table(client, table_name, feedback_codec)

    def reading(self, tenant: str) -> TenantData:
        """For a use case that writes nothing."""
        return TenantData(Transaction(self.table), tenant)

    def transact(self, tenant: str, decide: Callable[[TenantData], T]) -> T:
        """Run `decide` and store what it wrote, again from the start whenever another writer came first."""
        return self.transact_in_steps(tenant, decide)[0]

    def transact_in_steps(self, tenant: str, decide: Callable[[TenantData], T]) -> tuple[T, set[Hashable]]:
        """Also gives the labels of the steps that any attempt stored, since the last attempt finds those done."""
        attempts: list[Transaction] = []

        def attempt(transaction: Transaction) -> T:
            attempts.append(transaction)
            return decide(TenantData(transaction, tenant))

        outcome = transact(self.table, attempt)
        return outcome, {label for transaction in attempts for label in transaction.landed}

    def tenant_data(self, transaction: Transaction, tenant: str) -> TenantData:
        return TenantData(transaction, tenant)

    def is_empty(self) -> bool:
        items, _ = self.table.scan_page(None, 2)
        return all(key_of(item) == feedback_keys.MIGRATIONS for item in items)

    def last_migration(self) -> int:
        progress = self.table.get(feedback_keys.MIGRATIONS)
        return progress.finished if progress else 0

    def record_migration(self, number: int) -> None:
        def record(transaction: Transaction) -> None:
            progress = transaction.get(feedback_keys.MIGRATIONS)
            if progress is None or progress.finished < number:
                transaction.put(feedback_keys.MIGRATIONS, MigrationProgress(number))

        transact(self.table, record)

    def tenants_with_periods(self) -> list[str]:
        return [key_of(item).tenant for item in self.table.query(feedback_keys.WITH_PERIODS)]

    def source_of(self, tenant: str, feedback_id: str, selection_id: SelectionId | None) -> ItemRef:
        return feedback_keys.source(tenant, feedback_id, selection_id).ref

    def votes_first(self, sources: Iterable[ItemRef]) -> list[ItemRef]:
        """Each source once, with the messages after all the others, and otherwise in the given order."""
        return sorted(dict.fromkeys(sources), key=lambda ref: key_at(ref).sk.startswith(feedback_keys.MESSAGE))

    def current(self, sources: Iterable[ItemRef]) -> dict[ItemRef, Countable]:
        """What the sources hold just now. An empty or absent one is left out."""
        found = self.table.get_many(map(key_at, sources))
        return {key.ref: held for key, value in found.items() if (held := _countable(value))}

    def live_records(self, sources: Iterable[ItemRef]) -> dict[ItemRef, StoredRecord]:
        return {ref: held for ref, held in self.current(sources).items() if isinstance(held, StoredRecord)}

    def messages_at(self, sources: Iterable[ItemRef]) -> dict[ItemRef, tuple[str, MessageInfo]]:
        """Each message without its text, after the id of its conversation. Deleted ones are left out."""
        found = self.table.get_many(map(key_at, sources))
        return {key.ref: (each, found[key]) for key, each in conversation_ids(self.table, found).items()}

    def records_by_rater(self, tenant: str, rater: str, start: int, end: int) -> Iterator[Record]:
        """History included, long text left out, from `start` up to but not including `end`."""
        partition = feedback_keys.in_index(tenant, feedback_keys.person(rater))
        items = self.table.query(partition, stamp(start), stamp(end - 1), index=BY_RATER)
        return map(feedback_codec.record_in, items)

    def all_countable_items(self) -> Iterator[tuple[str, ItemRef, Countable]]:
        """Every live record and every message, each with its tenant, by a scan."""
        for item in self.table.scan():
            if feedback_keys.is_countable(key := key_of(item)) and (held := _countable(self.table.decode(item))):
                yield key.tenant, key.ref, held
