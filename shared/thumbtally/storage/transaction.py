"""Read, decide, write: each write is on condition that its item is still as it was read."""

import secrets
from collections.abc import Callable, Hashable, Iterable
from enum import Enum, auto
from typing import Any, TypeVar

from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.retry import retry_on_conflict
from thumbtally.storage.table import ANY_REVISION, FORMAT, Item, Table, Write, key_of

T = TypeVar("T")

MOST_ACTIONS = 100
_MOST_BYTES = 3_500_000  # DynamoDB takes 4 MB, and `_bytes` leaves out names and expressions


class _Mark(Enum):
    CHECK = auto()
    DELETE = auto()


_Changes = dict[ItemKey[Any], Item | _Mark]


def _bytes(changes: _Changes) -> int:
    items = [change.values() for change in changes.values() if isinstance(change, dict)]
    texts = "".join([value for values in items for value in values if isinstance(value, str)])
    return len(texts.encode()) + sum([len(value) for values in items for value in values if isinstance(value, bytes)])


def _merge(into: _Changes, then: _Changes) -> None:
    into.update({key: change for key, change in then.items() if change is not _Mark.CHECK or key not in into})


class Transaction:
    """Later reads see earlier writes. A key that is written without being read must not exist yet.

    Work too large for one DynamoDB transaction is divided by `end_step`: a step is atomic, and steps land in order.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._values: dict[ItemKey[Any], Any] = {}
        self._revisions: dict[ItemKey[Any], str | None] = {}
        self._open: _Changes = {}
        self._steps: list[tuple[Hashable, _Changes]] = []
        self.landed: list[Hashable] = []
        """The labels of the steps that were stored, also when a later one was raced."""

    def load(self, keys: Iterable[ItemKey[Any]]) -> None:
        """Read many items in one call, ahead of `get`."""
        unread = [key for key in keys if key not in self._values]
        self._values.update(dict.fromkeys(unread))
        for item in self.table.get_items(unread):
            self.adopt(item)

    def adopt(self, item: Item) -> ItemKey[Any]:
        """Take an item that a query returned as read."""
        key = key_of(item)
        if key not in self._revisions:
            self._values[key], self._revisions[key] = self.table.decode(item), item["rev"]
        return key

    def assume_absent(self, key: ItemKey[Any]) -> None:
        """Spare the read. If the item is there after all, a write to it is raced."""
        self._values.setdefault(key, None)

    def get(self, key: ItemKey[T]) -> T | None:
        if key not in self._values:
            self.load([key])
        value: T | None = self._values[key]
        return value

    def known(self, kind: type[T], partition: str) -> list[T]:
        """The values of one type in one partition that were read or written so far."""
        return [value for key, value in self._values.items() if key.pk == partition and isinstance(value, kind)]

    def put(self, key: ItemKey[T], value: T) -> None:
        self._revisions.setdefault(key, None)
        self._values[key] = value
        attributes = self.table.codec.encode(key, value)
        self._open[key] = {"pk": key.pk, "sk": key.sk, "v": FORMAT, **attributes}

    def overwrite(self, key: ItemKey[T], value: T) -> None:
        """Write without having read, whatever is there."""
        self._revisions.setdefault(key, ANY_REVISION)
        self.put(key, value)

    def delete(self, key: ItemKey[Any]) -> None:
        self._revisions.setdefault(key, None)
        self._values[key] = None
        self._open[key] = _Mark.DELETE

    def check(self, key: ItemKey[Any]) -> None:
        """Make this step depend on an item that it does not change."""
        self._open.setdefault(key, _Mark.CHECK)

    def end_step(self, label: Hashable = None) -> None:
        if any(change is not _Mark.CHECK for change in self._open.values()):
            self._steps.append((label, self._open))
        self._open = {}

    def commit(self) -> None:
        self.end_step()
        part: _Changes = {}
        labels: list[Hashable] = []
        size = 0
        for label, step in self._steps:
            step_size = _bytes(step) if len(self._steps) > 1 else 0
            if part and (
                len(part) + sum(key not in part for key in step) > MOST_ACTIONS or size + step_size > _MOST_BYTES
            ):
                self._store(part, labels)
                part, labels, size = {}, [], 0
            _merge(part, step)
            size += step_size
            labels.append(label)
        if part:
            self._store(part, labels)
        self._steps = []

    def _store(self, part: _Changes, labels: list[Hashable]) -> None:
        # A revision has only to differ from the same item's earlier ones, so one serves for all that land together.
        revision, writes = {"rev": secrets.token_urlsafe(9)}, []
        for key, change in part.items():
            item = change | revision if isinstance(change, dict) else None
            writes.append(Write(key, self._revisions.get(key), item, change is _Mark.DELETE))
        self.table.write(writes)
        for write in writes:
            if write.item or write.delete:
                self._revisions[write.key] = write.item["rev"] if write.item else None
        self.landed += labels


def transact(table: Table, decide: Callable[[Transaction], T]) -> T:
    """Run `decide` and store what it wrote, again from the start whenever another writer came first."""

    def attempt() -> T:
        transaction = Transaction(table)
        outcome = decide(transaction)
        transaction.commit()
        return outcome

    return retry_on_conflict(attempt)
