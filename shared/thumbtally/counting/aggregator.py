"""Keeps facts, counters and the change log equal to the live records and the answers.

The stream only says which sources changed. Each commit reads what they hold now and their stored facts, and applies
the difference, so a stream record that is delivered twice, late or in another batch changes nothing.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from thumbtally.counting import counters
from thumbtally.counting.change_log import LOG_KEPT, changes_between
from thumbtally.counting.layouts import FIRST_HEAD, counters_of, fact_of, layout_of
from thumbtally.model.analytics import BlockState, Counter, CounterId, Epoch, Fact, FactKind, Head, LogEntry, SeenType
from thumbtally.model.instants import Clock
from thumbtally.model.messages import MessageInfo
from thumbtally.model.stored import ItemRef
from thumbtally.storage.analytics.counting import ROOM, CountingItems, TypeId
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.store import Countable, FeedbackStore

# With this many bytes of facts and this many counters at their cap, a commit is still inside a transaction's 4 MB.
_FACT_BYTES = 1_000_000
_MOST_COUNTERS = 72
_SOURCES_AT_ONCE = 500
_SOURCES_AFTER_A_RACE = 90


class _Difference(NamedTuple):
    """What one epoch has counted for a source, and what it should have."""

    epoch: Epoch
    old: Fact | None
    new: Fact | None
    adjustments: list[counters.Adjustment]
    counter_ids: list[CounterId]
    type_ids: list[TypeId]

    @classmethod
    def of(cls, epoch: Epoch, old: Fact | None, new: Fact | None) -> "_Difference":
        adjustments = [(fact, times) for fact, times in ((old, -1), (new, 1)) if fact and old != new]
        counter_ids = [counter_id for fact, _ in adjustments for counter_id in counters_of(fact)]
        type_ids = [type_id for fact, _ in adjustments if (type_id := _type_of(fact))]
        return cls(epoch, old, new, adjustments, counter_ids, type_ids)


_Work = dict[ItemRef, list[_Difference]]


def _type_of(fact: Fact) -> TypeId | None:
    return None if fact.kind is FactKind.ANSWER else (fact.kind, fact.fields["feedback_type"])


def _can_never_count(held: Countable | None) -> bool:
    """A message's role never changes, so a prompt has no fact and needs no write to confirm that."""
    return isinstance(held, MessageInfo) and held.role != "assistant"


def _commit_order(held: Countable | None) -> tuple[bool, float]:
    """Votes go in the order of their writing, for the log. Answers follow by time, so that they share counters."""
    if isinstance(held, MessageInfo):
        return True, held.created_at.timestamp()
    return False, held.written if held else 0


def _awaiting_block(counter_id: CounterId, before: Counter | None, after: Counter | None, now: int) -> Counter | None:
    """Any change puts the day's block out of date. An emptied counter stays until the packer has removed that."""
    parts = before.block_state.parts if before and before.block_state else 0
    after = after or (counters.empty(counter_id.start) if parts else None)
    return after and replace(after, block_state=BlockState(counter_id.series.feedback_type, now, parts=parts))


def _commits(work: _Work) -> Iterator[_Work]:
    """The work in its order, in parts that each fit in one transaction with their counters and types."""
    taken: _Work = {}
    shared: set[Hashable] = set()
    facts = size = 0
    for source, differences in work.items():
        needs = {(each.epoch, need) for each in differences for need in (*each.counter_ids, *each.type_ids)}
        own_size = sum(len(ascii(each.new)) for each in differences)
        together = len(shared) + len(needs - shared)
        if taken and (
            facts + len(differences) + together > ROOM or together > _MOST_COUNTERS or size + own_size > _FACT_BYTES
        ):
            yield taken
            taken, shared, facts, size = {}, set(), 0, 0
        taken[source] = differences
        shared |= needs
        facts, size = facts + len(differences), size + own_size
    if taken:
        yield taken


@dataclass(frozen=True)
class Aggregator:
    feedback: FeedbackStore
    analytics: AnalyticsStore
    clock: Clock
    counter_cap: int = counters.CAP_BYTES

    def apply(self, tenant: str, sources: Iterable[ItemRef]) -> None:
        pending, at_once = dict.fromkeys(self.feedback.votes_first(sources)), _SOURCES_AT_ONCE
        attempts: list[CountingItems] = []

        def attempt(items: CountingItems) -> list[ItemRef]:
            nonlocal at_once
            if attempts:
                # Another worker came between. What has landed is done, and the rest risks less reading from here on.
                finish(source for commit in attempts.pop().landed for source in commit)
                at_once = _SOURCES_AFTER_A_RACE
            attempts.append(items)
            self._write(part := list(islice(pending, at_once)), items)
            return part

        def finish(done: Iterable[ItemRef]) -> None:
            for source in done:
                del pending[source]

        while pending:
            finish(self.analytics.transact(tenant, attempt))
            attempts.clear()

    def _write(self, sources: list[ItemRef], items: CountingItems) -> None:
        """Everything is read once, for a chain of commits of which each depends on the head that the last one wrote."""
        # The head is read first: whoever commits after that read breaks the chain, and so makes it read again.
        head = items.head() or replace(FIRST_HEAD, log=self.clock())
        held = self.feedback.current(sources)
        busy = [source for source in sources if not _can_never_count(held.get(source))]
        busy.sort(key=lambda source: _commit_order(held.get(source)))
        # During a rebuild both epochs take every commit, so they agree on each source when the new one takes over.
        stored = items.facts(head.epochs, busy)
        work = {
            source: [
                _Difference.of(epoch, stored[epoch, source], fact_of(held.get(source), source, layout_of(epoch)))
                for epoch in head.epochs
            ]
            for source in busy
        }
        for number, epoch in enumerate(head.epochs):
            of_epoch = [differences[number] for differences in work.values()]
            counter_ids = {counter_id for each in of_epoch for counter_id in each.counter_ids}
            items.read_for_counting(epoch, counter_ids, {type_id for each in of_epoch for type_id in each.type_ids})
        for part in _commits(work):
            head = self._commit(items, head, part)

    def _commit(self, items: CountingItems, head: Head, work: _Work) -> Head:
        for number, epoch in enumerate(head.epochs):
            for source, differences in work.items():
                items.set_fact(epoch, source, differences[number].new)
            self._count(
                items, epoch, [each for differences in work.values() for each in differences[number].adjustments]
            )
        new_facts = (difference.new for differences in work.values() for difference in differences)
        if any(fact and fact.kind is FactKind.SELF_REPORTED for fact in new_facts):
            head = replace(head, has_self_reported=True)
        # It is rewritten even for no difference, or a slower worker could still commit a vote that was since withdrawn.
        items.set_head(head := self._log(items, head, work))
        items.end_commit(work)
        return head

    def _log(self, items: CountingItems, head: Head, work: _Work) -> Head:
        changes = tuple(
            change for source, (first, *_) in work.items() for change in changes_between(source, first.old, first.new)
        )
        if changes:
            now = self.clock()
            items.append(head.log, LogEntry(head.changes + 1, changes, now, now + LOG_KEPT))
        return replace(head, changes=head.changes + len(changes))

    def _count(self, items: CountingItems, epoch: Epoch, adjustments: list[counters.Adjustment]) -> None:
        by_counter: dict[CounterId, list[counters.Adjustment]] = defaultdict(list)
        by_type: dict[TypeId, int] = defaultdict(int)
        for fact, times in adjustments:
            for counter_id in counters_of(fact):
                by_counter[counter_id].append((fact, times))
            if type_id := _type_of(fact):
                by_type[type_id] += times
        for counter_id, its_own in by_counter.items():
            shape, before = layout_of(epoch)[counter_id.series.name], items.counter(epoch, counter_id)
            after = counters.adjusted(before, counter_id.start, shape, its_own, self.counter_cap)
            if counter_id.has_blocks:
                after = _awaiting_block(counter_id, before, after, self.clock())
            items.set_counter(epoch, counter_id, after)
        for (kind, name), gained in by_type.items():
            seen = items.seen_type(epoch, (kind, name))
            if kind is FactKind.SELF_REPORTED:
                records = (seen.records if seen else 0) + gained
                items.set_seen_type(epoch, (kind, name), SeenType(name, records) if records else None)
            elif seen is None:
                items.set_seen_type(epoch, (kind, name), SeenType(name))
