"""One day's counters and blocks, inside one transaction. The packer writes through this alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Any, NamedTuple

from thumbtally.model.analytics import BlockPart, Counter, CounterId, Fact, FactKind, Series
from thumbtally.model.identity import random_id
from thumbtally.model.instants import DAY
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.analytics.codec import BY_TIME
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.item_key import ItemKey, key_at, millis_of, stamp
from thumbtally.storage.table import Table, key_of
from thumbtally.storage.transaction import Transaction

_FACTS_AT_A_TIME = 100


class ChangedDay(NamedTuple):
    """A day of one tenant, and those of its counters that have changed since they were last packed."""

    tenant: str
    epoch: int
    start: int
    counters: list[ItemRef]


def changed_days(table: Table, before: int) -> Iterator[ChangedDay]:
    """Of every tenant, the latest day first."""
    items = table.query(analytics_keys.UNPACKED, "0", stamp(before - 1) + "~", index=BY_TIME, backwards=True)
    for (keys, day_stamp), of_day in groupby(map(key_of, items), lambda key: (analytics_keys.epoch_of(key), key.sk)):
        assert keys
        yield ChangedDay(keys.tenant, keys.epoch, millis_of(day_stamp), [key.ref for key in of_day])


@dataclass(frozen=True)
class BlockItems:
    _transaction: Transaction
    _day: ChangedDay

    @property
    def _keys(self) -> EpochKeys:
        return EpochKeys(self._day.tenant, self._day.epoch)

    def waiting(self) -> list[Counter]:
        """The counters that wait for a block, and have none in its way."""
        return [counter for counter in self._unpacked() if counter.block_state and not counter.block_state.parts]

    def remove_outdated(self) -> None:
        for counter in self._unpacked():
            assert counter.block_state
            if counter.block_state.parts:
                parts = [key for number in range(counter.block_state.parts) for key in self._parts(counter, number)]
                self._transaction.load(parts)
                for key in parts:
                    self._transaction.delete(key)
                self._set(replace(counter, block_state=replace(counter.block_state, parts=0)))

    def facts(self) -> Iterator[Fact]:
        """The day's records of every type. The index only says where to look: each is read from the table itself."""
        table, start = self._transaction.table, self._day.start
        bounds = analytics_keys.position(start, ""), analytics_keys.position(start + DAY, "")
        keys = map(key_of, table.query(self._keys.of_kind(FactKind.RECORD), *bounds, index=BY_TIME))
        seen: set[ItemKey[Any]] = set()
        while chunk := list(islice(keys, _FACTS_AT_A_TIME)):
            facts = table.get_many(key for key in chunk if key not in seen).values()
            seen.update(chunk)
            yield from (each for each in facts if each.kind is FactKind.RECORD and 0 <= each.place[0] - start < DAY)

    def set_block(self, counter: Counter, parts: Sequence[tuple[bytes, bytes]]) -> None:
        """With no parts, the day stops waiting and goes without a block until it next changes."""
        assert counter.block_state
        block = random_id()[:10]
        for number, columns in enumerate(parts):
            for key, packed in zip(self._parts(counter, number), columns, strict=True):
                self._transaction.put(key, BlockPart(block, packed))
        self._set(replace(counter, block_state=replace(counter.block_state, block=block, parts=len(parts))))

    def _unpacked(self) -> list[Counter]:
        keys = list(map(key_at, self._day.counters))
        self._transaction.load(keys)
        counters = map(self._transaction.get, keys)
        return [
            counter for counter in counters if counter and counter.block_state and counter.block_state.block is None
        ]

    def _parts(self, counter: Counter, number: int) -> list[ItemKey[BlockPart]]:
        assert counter.block_state
        name = counter.block_state.feedback_type
        return [self._keys.block_part(column, name, counter.start, number) for column in ("values", "raters")]

    def _set(self, counter: Counter) -> None:
        """Ends the step. A counter that holds nothing was kept only so that its block would be removed."""
        assert counter.block_state
        key = self._keys.counter(CounterId(Series("records", counter.block_state.feedback_type), DAY, counter.start))
        self._transaction.put(key, counter) if counter.records else self._transaction.delete(key)
        self._transaction.end_step()
