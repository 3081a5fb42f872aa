"""Going through the whole analytics table, as `verify` and `rebuild` do. No request does."""

import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from thumbtally.model.analytics import Counter, CounterId, Epoch, Fact, Head, SeenType
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.analytics.counting import TypeId
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey, key_at
from thumbtally.storage.table import Item, Table, key_of

DAMAGE = (KeyError, IndexError, TypeError, ValueError, struct.error, zlib.error)
"""What reading a damaged item raises."""


@dataclass(frozen=True)
class Unreadable:
    """Stands for a damaged item."""


@dataclass(frozen=True)
class AnalyticsScans:
    """Items are reported by name, which is their key as an operator would look it up."""

    _table: Table

    def heads(self) -> dict[str, Head]:
        return {
            key_of(item).tenant: self._table.decode(item)
            for item in self._table.scan()
            if item["sk"] == analytics_keys.HEAD
        }

    def counted_sources(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[str, ItemRef]]:
        """The tenant and the source of each fact in these epochs."""
        for keys, item in self._items_in(epochs):
            if feedback_keys.is_countable(key := key_of(item)):
                yield keys.tenant, keys.source_of(key).ref

    def counters(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[str, str, Counter | Unreadable]]:
        """Each after its tenant and its name."""
        for keys, item in self._items_in(epochs):
            if keys.holds_counter(key := key_of(item)):
                yield keys.tenant, key.ref, self._read(item)

    def facts(
        self, tenant: str, epoch: Epoch, sources: Collection[ItemRef]
    ) -> list[tuple[str, Fact | Unreadable | None]]:
        """One for each source, in their order."""
        return self._named([EpochKeys(tenant, epoch.number).fact(key_at(source)) for source in sources])

    def seen_types(
        self, tenant: str, epoch: Epoch, types: Iterable[TypeId]
    ) -> list[tuple[str, SeenType | Unreadable | None]]:
        """One for each type, in their order."""
        return self._named([EpochKeys(tenant, epoch.number).seen_type(*each) for each in types])

    def name_of_counter(self, tenant: str, epoch: Epoch, counter_id: CounterId) -> str:
        return EpochKeys(tenant, epoch.number).counter(counter_id).ref

    def delete_before(self, epochs: Mapping[str, Epoch]) -> None:
        """Delete the epochs that are older than these."""
        self._table.delete(
            key
            for key in map(key_of, self._table.scan())
            if (keys := analytics_keys.epoch_of(key))
            and keys.tenant in epochs
            and keys.epoch < epochs[keys.tenant].number
        )

    def _items_in(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[EpochKeys, Item]]:
        for item in self._table.scan():
            keys = analytics_keys.epoch_of(key_of(item))
            if keys and keys.tenant in epochs and keys.epoch == epochs[keys.tenant].number:
                yield keys, item

    def _named(self, keys: list[ItemKey[Any]]) -> list[tuple[str, Any]]:
        found = {key_of(item): self._read(item) for item in self._table.get_items(keys)}
        return [(key.ref, found.get(key)) for key in keys]

    def _read(self, item: Item) -> Any:
        try:
            return self._table.decode(item)
        except DAMAGE:
            return Unreadable()
