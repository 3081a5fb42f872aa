"""Finding where the live table differs from the backup's copy, and making it equal."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.table import Item, key_of
from thumbtally_cli.restoring.tables import Tables


class Effect(Enum):
    RETURNS = auto()
    GOES = auto()
    CHANGES = auto()


class _Difference(NamedTuple):
    live: Item | None
    wanted: Item | None


class Effects(NamedTuple):
    records: Counter[Effect]
    """Live records only."""
    messages: Counter[Effect]


def preview(tables: Tables) -> Effects:
    found = Effects(Counter(), Counter())
    for live, wanted in (difference for batch in _differences(tables) for difference in batch):
        key = key_of(live or wanted or {})
        if key.sk.startswith(feedback_keys.POSITION):
            found.messages[_effect(live is not None, wanted is not None)] += 1
        elif feedback_keys.is_countable(key) and any(
            held := [bool(item and "record" in item) for item in (live, wanted)]
        ):
            found.records[_effect(*held)] += 1
    return found


def copy_back(tables: Tables) -> Iterator[int]:
    """Yields the number of items in each batch that it writes. The stream then brings the analytics into line."""
    for batch in _differences(tables):
        tables.live.put(wanted for _, wanted in batch if wanted)
        tables.live.delete(key_of(live) for live, wanted in batch if live and not wanted)
        yield len(batch)


def _effect(is_there: bool, will_be_there: bool) -> Effect:
    return Effect.GOES if not will_be_there else Effect.CHANGES if is_there else Effect.RETURNS


def _differences(tables: Tables) -> Iterator[list[_Difference]]:
    for batch in tables.batches(tables.copy):
        live = {key_of(item): item for item in tables.live.get_items(map(key_of, batch))}
        pairs = (_Difference(live.get(key_of(item)), item) for item in batch)
        yield [pair for pair in pairs if _content(pair.live) != _content(pair.wanted)]
    for batch in tables.batches(tables.live):
        kept = set(map(key_of, tables.copy.get_items(map(key_of, batch))))
        yield [_Difference(item, None) for item in batch if key_of(item) not in kept]


def _content(item: Item | None) -> Item | None:
    """A removal that is repeated in the copy gives the same item, but for its revision and format."""
    return item and {**item, "rev": "rev" in item, "v": None}
