"""What the aggregator must write for the items that changed, and how that work is cut into transactions."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from thumbtally.counting.counters import Adjustment
from thumbtally.counting.layouts import counters_of, is_outdated
from thumbtally.model.analytics import CounterId, Epoch, Fact, FactKind, TypeId
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics.counting import MOST_WRITES_IN_A_COMMIT

# With this many bytes of facts, and this many counters at their size limit, a commit fits in a transaction's 4 MB.
_MOST_FACT_BYTES = 1_000_000
_MOST_COUNTERS = 72


class Difference(NamedTuple):
    """The fact that one epoch has stored for an item, the fact that it should have, and what follows from that."""

    old: Fact | None
    new: Fact | None
    counter_adjustments: list[tuple[CounterId, Adjustment]]
    type_adjustments: list[tuple[TypeId, int]]
    """The types that gain (1) or lose (-1) a record."""


Work = dict[ItemRef, list[Difference]]
"""For each item, its difference in each of the head's epochs, in their order."""


def difference_in(epoch: Epoch, old: Fact | None, new: Fact | None) -> Difference:
    """An epoch of an earlier layout gets no counter adjustments, because no query reads its counters any more.

    Its facts are still kept up to date. The change log is worked out from them, so it goes on during an upgrade.
    """
    keeps_counters = not is_outdated(epoch)
    difference = Difference(old, new, [], [])
    if old == new:
        return difference
    if old and new and old.version == new.version and old.fields_besides("updates") == new.fields_besides("updates"):
        return difference  # Nothing that is counted has changed, so the day's block stays in use.
    for fact, times in ((old, -1), (new, 1)):
        if fact is None:
            continue
        if keeps_counters:
            for counter_id in counters_of(fact):
                difference.counter_adjustments.append((counter_id, Adjustment(fact, times)))
        if fact.kind is not FactKind.ANSWER:
            type_id = (fact.kind, fact.feedback_type)
            difference.type_adjustments.append((type_id, times))
    return difference


def split_into_commits(work: Work) -> Iterator[Work]:
    """Keeps the order of the work. Each commit fits in one transaction, with the counters and types that it changes."""
    commit = _Commit()
    for ref, differences in work.items():
        size = _size_of(differences)
        if commit.work and not commit.has_room_for(size):
            yield commit.work
            commit = _Commit()
        commit.add(ref, differences, size)
    if commit.work:
        yield commit.work


class _Size(NamedTuple):
    """What one item needs of a transaction."""

    facts: int
    fact_bytes: int
    shared_writes: set[Hashable]
    """Its counters and types. A commit writes each of those once, however many items change it."""


def _size_of(differences: list[Difference]) -> _Size:
    fact_bytes = 0
    shared_writes: set[Hashable] = set()
    for epoch_position, difference in enumerate(differences):
        fact_bytes += len(ascii(difference.new))
        for counter_id, _ in difference.counter_adjustments:
            shared_writes.add((epoch_position, counter_id))
        for type_id, _ in difference.type_adjustments:
            shared_writes.add((epoch_position, type_id))
    return _Size(len(differences), fact_bytes, shared_writes)


class _Commit:
    def __init__(self) -> None:
        self.work: Work = {}
        self._facts = 0
        self._fact_bytes = 0
        self._shared_writes: set[Hashable] = set()

    def has_room_for(self, size: _Size) -> bool:
        shared_writes = len(self._shared_writes) + len(size.shared_writes - self._shared_writes)
        return (
            self._facts + size.facts + shared_writes <= MOST_WRITES_IN_A_COMMIT
            and shared_writes <= _MOST_COUNTERS
            and self._fact_bytes + size.fact_bytes <= _MOST_FACT_BYTES
        )

    def add(self, ref: ItemRef, differences: list[Difference], size: _Size) -> None:
        self.work[ref] = differences
        self._facts += size.facts
        self._fact_bytes += size.fact_bytes
        self._shared_writes |= size.shared_writes
