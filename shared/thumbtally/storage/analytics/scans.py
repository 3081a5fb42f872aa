"""Going through the whole analytics table, as `thumbtally verify` and `thumbtally rebuild` do. No request scans.

An item is reported with its *name*, which is its key as an operator would look it up. Where a method takes `epochs`, it
is the one epoch to look at for each tenant.
"""

import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from thumbtally.model.analytics import Counter, CounterId, Epoch, Fact, Head, SeenType, TypeId
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.analytics.codec import INDEX_ATTRIBUTES, index_attributes
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import Item, Table, key_of

DAMAGE = (KeyError, IndexError, TypeError, ValueError, struct.error, zlib.error)
"""What reading a damaged item raises."""


class Damage(Enum):
    """It is reported in place of a damaged item's value."""

    UNREADABLE = auto()
    WRONGLY_INDEXED = auto()


@dataclass(frozen=True)
class AnalyticsScans:
    _table: Table

    def heads(self) -> dict[str, Head]:
        """The head of each tenant."""
        heads = {}
        for item in self._table.scan():
            key = key_of(item)
            if key.sk == analytics_keys.HEAD:
                heads[key.tenant] = self._table.decode(item)
        return heads

    def refs_with_facts(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[str, ItemRef]]:
        """For each stored fact, its tenant and the item of the feedback table that it is a copy of."""
        for keys, item in self._items_in(epochs):
            key = key_of(item)
            if feedback_keys.is_countable(key):
                yield keys.tenant, keys.ref_of(key)

    def counters(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[str, str, Counter | Damage]]:
        """The tenant, the name and the value of each counter."""
        for keys, item in self._items_in(epochs):
            key = key_of(item)
            if keys.is_counter(key):
                yield keys.tenant, key.ref, self._decode(item)

    def facts(self, tenant: str, epoch: Epoch, refs: Collection[ItemRef]) -> list[tuple[str, Fact | Damage | None]]:
        """The name and the value of the fact for each of these items of the feedback table, in their order."""
        keys = [EpochKeys(tenant, epoch.number).fact(ref) for ref in refs]
        found = {key_of(item): self._decode_fact(item, epoch) for item in self._table.get_items(keys)}
        return [(key.ref, found.get(key)) for key in keys]

    def seen_types(
        self, tenant: str, epoch: Epoch, types: Iterable[TypeId]
    ) -> list[tuple[str, SeenType | Damage | None]]:
        """The name and the value of the item for each of these types, in their order."""
        keys = [EpochKeys(tenant, epoch.number).seen_type(kind, name) for kind, name in types]
        found = {key_of(item): self._decode(item) for item in self._table.get_items(keys)}
        return [(key.ref, found.get(key)) for key in keys]

    def name_of_counter(self, tenant: str, epoch: Epoch, counter_id: CounterId) -> str:
        return EpochKeys(tenant, epoch.number).counter(counter_id).ref

    def name_of_head(self, tenant: str) -> str:
        return analytics_keys.head(tenant).ref

    def delete_before(self, epochs: Mapping[str, Epoch]) -> None:
        """Deletes every item of the epochs that are older than these, whatever their layout."""

        def is_older(key: ItemKey[Any]) -> bool:
            keys = analytics_keys.epoch_of(key)
            return keys is not None and keys.tenant in epochs and keys.epoch < epochs[keys.tenant].number

        every_key = map(key_of, self._table.scan())
        self._table.delete(filter(is_older, every_key))

    def _items_in(self, epochs: Mapping[str, Epoch]) -> Iterator[tuple[EpochKeys, Item]]:
        for item in self._table.scan():
            keys = analytics_keys.epoch_of(key_of(item))
            if keys is not None and keys.tenant in epochs and keys.epoch == epochs[keys.tenant].number:
                yield keys, item

    def _decode(self, item: Item) -> Any:
        try:
            return self._table.decode(item)
        except DAMAGE:
            return Damage.UNREADABLE

    def _decode_fact(self, item: Item, epoch: Epoch) -> Fact | Damage:
        try:
            fact = self._table.decode(item)
            if not isinstance(fact, Fact):
                return Damage.UNREADABLE
            expected = index_attributes(key_of(item).tenant, epoch, fact)
        except DAMAGE:
            return Damage.UNREADABLE
        stored = {name: item[name] for name in INDEX_ATTRIBUTES if name in item}
        if stored != expected:
            return Damage.WRONGLY_INDEXED
        return fact
