"""The analytics table, which is derived and can be rebuilt: its transactions, and the reads of queries."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from thumbtally.model.analytics import (
    BlockColumn,
    BlockPart,
    Counter,
    CounterId,
    Epoch,
    Fact,
    FactKind,
    Head,
    LogEntry,
    Series,
    TimePosition,
)
from thumbtally.storage.analytics import codec as analytics_codec
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.analytics.blocks import BlockItems, ChangedDay, changed_days
from thumbtally.storage.analytics.codec import BY_FIELD, BY_TIME
from thumbtally.storage.analytics.counting import CountingItems
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.analytics.scans import AnalyticsScans
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import LAST
from thumbtally.storage.table import Table
from thumbtally.storage.transaction import transact

T = TypeVar("T")

INDEXED_FIELDS = tuple(BY_FIELD)


class AnalyticsStore:
    def __init__(self, client: Any, table_name: str) -> None:
        self.table = Table(client, table_name, analytics_codec)
        self.scans = AnalyticsScans(self.table)

    def transact(self, tenant: str, decide: Callable[[CountingItems], T]) -> T:
        return transact(self.table, lambda transaction: decide(CountingItems(transaction, tenant)))

    def changed_days(self, before: int) -> Iterator[ChangedDay]:
        return changed_days(self.table, before)

    def transact_on_day(self, day: ChangedDay, decide: Callable[[BlockItems], None]) -> None:
        transact(self.table, lambda transaction: decide(BlockItems(transaction, day)))

    def head(self, tenant: str) -> Head | None:
        return self.table.get(analytics_keys.head(tenant))

    def set_waking(self, tenant: str, is_on: bool) -> None:
        """Whether the tenant's changes wake the notifier."""
        self.transact(tenant, lambda items: items.set_waking(is_on))

    def epoch(self, tenant: str, epoch: Epoch) -> "EpochReader":
        return EpochReader(self.table, EpochKeys(tenant, epoch.number))

    def log(self, tenant: str, head: Head, after: int) -> Iterator[LogEntry]:
        """The entries that hold the changes after number `after`, up to the head's last."""
        low, high = (analytics_keys.log_entry(tenant, head.log, number) for number in (after + 1, head.changes))
        return map(self.table.decode, self.table.query(low.pk, low.sk, high.sk, expect=16))


class EpochReader:
    """One epoch of one tenant. These reads may trail a commit by a moment."""

    def __init__(self, table: Table, keys: EpochKeys) -> None:
        self._table, self._keys = table, keys

    def type_names(self, kind: FactKind, after: str | None = None, expect: int | None = None) -> Iterator[str]:
        """The types that records of the kind have had, in an order of no meaning. `after` is an earlier name."""
        low = self._keys.seen_type(kind, after).sk + "0" if after else "0"
        items = self._table.query(self._keys.seen_types(kind), low, LAST, expect=expect, consistent=False)
        return (self._table.decode(item).name for item in items)

    def counters(self, series: Series, period: int, start: int, end: int) -> Iterator[Counter]:
        """Those that start from `start` up to but not including `end`, oldest first."""
        first, last = (self._keys.counter(CounterId(series, period, millis)) for millis in (start, end - 1))
        return map(self._table.decode, self._table.query(first.pk, first.sk, last.sk, consistent=False))

    def block_parts(self, column: BlockColumn, type_name: str, start: int, end: int) -> dict[str, list[BlockPart]]:
        """Those of the days from `start` up to but not including `end`, by the name of their block."""
        first, past = (self._keys.block_part(column, type_name, millis, 0) for millis in (start, end - 1))
        found = defaultdict(list)
        for part in map(self._table.decode, self._table.query(first.pk, first.sk, past.sk, consistent=False)):
            found[part.block].append(part)
        return found

    def facts(
        self,
        kind: FactKind,
        by: tuple[str, str] | None,
        low: TimePosition,
        high: TimePosition,
        newest_first: bool,
        expect: int | None,
    ) -> Iterator[Fact]:
        """Facts from `low` to `high`: all of the kind, or those with one value of one of `INDEXED_FIELDS`."""
        index = BY_FIELD[by[0]] if by else BY_TIME
        partition = self._keys.indexed(kind, by[1]) if by else self._keys.of_kind(kind)
        bounds = analytics_keys.position(*low), analytics_keys.position(*high)
        items = self._table.query(partition, *bounds, index=index, backwards=newest_first, expect=expect)
        return map(self._table.decode, items)

    def votes_in_conversation(self, conversation_id: str) -> Iterator[Fact]:
        """They come in no order."""
        items = self._table.query(
            self._keys.facts_of(conversation_id), prefix=feedback_keys.SELECTION, consistent=False
        )
        return map(self._table.decode, items)
