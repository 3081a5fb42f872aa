"""One tenant's part of the analytics table, inside one transaction. The aggregator writes through this alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import cast

from thumbtally.model.analytics import Counter, CounterId, Epoch, Fact, FactKind, Head, LogEntry, SeenType, WakeUp
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics import keys as analytics_keys
from thumbtally.storage.analytics.keys import EpochKeys
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey, key_at
from thumbtally.storage.transaction import MOST_ACTIONS, Transaction

ROOM = MOST_ACTIONS - 3
"""How many facts, counters and types one commit can write, beside the head, the log entry and the wake-up."""

TypeId = tuple[FactKind, str]


@dataclass(frozen=True)
class CountingItems:
    _transaction: Transaction
    _tenant: str

    def head(self) -> Head | None:
        return self._transaction.get(analytics_keys.head(self._tenant))

    def set_waking(self, is_on: bool) -> None:
        key = analytics_keys.wake_up(self._tenant)
        if is_on != bool(self._transaction.get(key)):
            self._transaction.put(key, WakeUp()) if is_on else self._transaction.delete(key)

    def set_head(self, head: Head) -> None:
        self._transaction.put(analytics_keys.head(self._tenant), head)

    def end_commit(self, sources: Iterable[ItemRef]) -> None:
        """What was written since the last is atomic. Commits land in order."""
        self._transaction.end_step(tuple(sources))

    @property
    def landed(self) -> list[tuple[ItemRef, ...]]:
        """The sources of each commit that was stored, also when a later one was raced."""
        return cast(list[tuple[ItemRef, ...]], self._transaction.landed)

    def facts(self, epochs: Iterable[Epoch], sources: Collection[ItemRef]) -> dict[tuple[Epoch, ItemRef], Fact | None]:
        keys = {(epoch, source): self._fact(epoch, source) for epoch in epochs for source in sources}
        # The wake-up comes along to spare a call. Answers are never logged, so they have no need of it.
        may_log = any(not key.sk.startswith(feedback_keys.MESSAGE) for key in keys.values())
        self._transaction.load([*keys.values(), *([analytics_keys.wake_up(self._tenant)] if may_log else [])])
        return {where: self._transaction.get(key) for where, key in keys.items()}

    def set_fact(self, epoch: Epoch, source: ItemRef, fact: Fact | None) -> None:
        key = self._fact(epoch, source)
        if fact == self._transaction.get(key):
            # A read can see half of the commit before, so even "nothing to do" must be confirmed.
            self._transaction.check(key)
        elif fact:
            self._transaction.put(key, fact)
        else:
            self._transaction.delete(key)

    def read_for_counting(self, epoch: Epoch, counters: Iterable[CounterId], types: Iterable[TypeId]) -> None:
        keys = self._keys(epoch)
        self._transaction.load([*map(keys.counter, counters), *(keys.seen_type(*each) for each in types)])

    def counter(self, epoch: Epoch, counter_id: CounterId) -> Counter | None:
        return self._transaction.get(self._keys(epoch).counter(counter_id))

    def set_counter(self, epoch: Epoch, counter_id: CounterId, counter: Counter | None) -> None:
        key = self._keys(epoch).counter(counter_id)
        self._transaction.put(key, counter) if counter else self._transaction.delete(key)

    def seen_type(self, epoch: Epoch, type_id: TypeId) -> SeenType | None:
        return self._transaction.get(self._keys(epoch).seen_type(*type_id))

    def set_seen_type(self, epoch: Epoch, type_id: TypeId, seen: SeenType | None) -> None:
        key = self._keys(epoch).seen_type(*type_id)
        self._transaction.put(key, seen) if seen else self._transaction.delete(key)

    def append(self, log: int, entry: LogEntry) -> None:
        self._transaction.put(analytics_keys.log_entry(self._tenant, log, entry.first + len(entry.changes) - 1), entry)
        if self._transaction.get(wake_up := analytics_keys.wake_up(self._tenant)):
            self._transaction.put(wake_up, WakeUp())

    def _keys(self, epoch: Epoch) -> EpochKeys:
        return EpochKeys(self._tenant, epoch.number)

    def _fact(self, epoch: Epoch, source: ItemRef) -> ItemKey[Fact]:
        return self._keys(epoch).fact(key_at(source))
