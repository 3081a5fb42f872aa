"""The one query engine. Counters, blocks and facts give the same answer; the first two only give it sooner."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Literal

from thumbtally.counting.blocks import Columns
from thumbtally.counting.layouts import PERIODS, Layout
from thumbtally.counting.tally import Tally
from thumbtally.model.analytics import Counter, Fact, FactKind, Series, TimePosition
from thumbtally.model.instants import DAY, HOUR
from thumbtally.querying.block_reader import (
    BlockTallies,
    BlockVotes,
    Cuts,
    Day,
    cuts_of,
    read_days,
    suits_blocks,
)
from thumbtally.querying.counter_reader import Counted, CounterReader
from thumbtally.querying.facts import FactReader, is_narrow, too_broad_error
from thumbtally.querying.filters import Filter
from thumbtally.querying.query import Query, Slice
from thumbtally.querying.ranges import CounterChoice, Span
from thumbtally.statistics.raters import VoteGroup
from thumbtally.storage.analytics.store import EpochReader

_MOST_TYPES = 100
"""Each type costs a call, so past this many, facts are the cheaper way to cover them all."""
_PACKED_PER_FACT = 10
"""Figures by rater hold each rater in memory, so they take only this many times the budget of facts from blocks."""
_Wants = Literal["tallies", "raters", "facts", "latest"]


def _slices(query: Query, fact: Fact) -> list[Slice]:
    return [Slice(group, query.bucket_of(fact.fields["timestamp"])) for group in query.groups_of(fact.fields)]


@dataclass
class _Plan:
    """What counters answer, the days that blocks do, and the filters whose facts answer the rest."""

    wants: _Wants
    counted: list[Counted] = field(default_factory=list)
    packed: list[list[Counter]] = field(default_factory=list)
    """Runs of days whose blocks one call reads."""
    cuts: dict[int, Cuts] = field(default_factory=dict)
    rest: list[Filter] = field(default_factory=list)
    least_to_read: int = 0


@dataclass(frozen=True)
class Engine:
    """One tenant's analytics, in the epoch that was serving when the request began."""

    tenant: str
    epoch: EpochReader
    layout: Layout
    kinds: frozenset[FactKind]
    """Those of which the tenant can have facts."""
    budget: int
    counter_cost: int = 0
    """What reading a counter takes from the budget."""

    def reader(self) -> FactReader:
        return FactReader(self.epoch, self.budget, self.kinds)

    def tallies(self, query: Query, series: Series | None = None) -> dict[Slice, Tally]:
        """Every slice that has a record. `series` names the counters to use, in place of those of the filter's kind."""
        reader = self.reader()
        plan = self._plan(query, reader, "tallies", series)
        packs = defaultdict(list)
        for _, bucket, cells in plan.counted:
            for group, packed in cells:
                packs[group, bucket].append(packed)
        found = defaultdict(Tally, {Slice(*where): Tally.of(each) for where, each in packs.items()})
        from_blocks = BlockTallies(query)
        for day, part in self._blocks(query, plan):
            from_blocks.add(day.feedback_type, part, plan.cuts[day.start])
        from_blocks.add_into(found)
        for filters in plan.rest:
            for fact in reader.matching(filters):
                for where in _slices(query, fact):
                    found[where].add(fact.value)
        return dict(found)

    def count(self, filters: Filter, series: Series | None = None) -> int:
        return sum(tally.records for tally in self.tallies(Query(filters), series).values())

    def facts(self, filters: Filter) -> Iterator[Fact]:
        """Every fact that passes, for a figure that needs each vote. Too many are refused before any is read."""
        reader = self.reader()
        plan = self._plan(Query(filters), reader, "facts")
        return (fact for rest in plan.rest for fact in reader.matching(rest))

    def votes(self, query: Query, period: int = DAY) -> Iterator[VoteGroup]:
        """Every record that passes, with its rater and its day or hour. It has the fields of the query."""
        reader = self.reader()
        plan = self._plan(query, reader, "raters")
        if sum(counter.records for run in plan.packed for counter in run) > _PACKED_PER_FACT * self.budget:
            raise too_broad_error(_PACKED_PER_FACT * self.budget)
        from_blocks = BlockVotes(query, period)
        for day, part in self._blocks(query, plan):
            from_blocks.add(day, part)
        yield from from_blocks.found()
        yield from (VoteGroup.of(fact, period) for rest in plan.rest for fact in reader.matching(rest))

    def latest(self, query: Query) -> dict[Slice, float]:
        """The number with the latest timestamp in each slice. Counters say which periods are worth reading."""
        reader = self.reader()
        newest: dict[Slice, tuple[TimePosition, float]] = {}

        def read(filters: Filter, expect: int | None) -> Iterator[Slice]:
            for fact in reader.matching(filters, newest_first=True, expect=expect):
                if not isinstance(value := fact.value, str):
                    for where in _slices(query, fact):
                        newest[where] = max((fact.place, value), newest.get(where, (fact.place, value)))
                        yield where

        # The kinds go one by one, since a day's counter of one kind can span several hourly ones of another.
        for filters in map(query.filters.of_kind, sorted(query.filters.kinds)):
            plan = self._plan(replace(query, filters=filters), reader, "latest")
            settled: set[Slice] = set()
            for span, bucket, cells in sorted(plan.counted, key=lambda counter: counter.span, reverse=True):
                with_numbers = (group for group, packed in cells if packed.get("values") or "sums" in packed)
                missing = {Slice(group, bucket) for group in with_numbers} - settled
                settled |= missing
                found = read(filters.between(*span), 20)
                while missing and (where := next(found, None)):
                    missing.discard(where)
            for rest in plan.rest:
                settled.update(read(rest, None))
        return {where: value for where, (_, value) in newest.items()}

    def _blocks(self, query: Query, plan: _Plan) -> Iterator[tuple[Day, Columns]]:
        """A day whose block has just changed is added to what facts must answer."""
        for run in plan.packed:
            for day in read_days(self.epoch, run, with_raters=plan.wants == "raters"):
                if day.parts is None:
                    of_type = query.filters.of_kind(FactKind.RECORD).where("feedback_type", day.feedback_type)
                    plan.rest.append(of_type.between(day.start, day.start + DAY))
                yield from ((day, part) for part in day.parts or ())

    def _plan(self, query: Query, reader: FactReader, wants: _Wants, series: Series | None = None) -> _Plan:
        if query.filters.is_empty or is_narrow(query.filters):
            return _Plan(wants, rest=[query.filters])
        plan = _Plan(wants)
        for kind in sorted(query.filters.kinds & self.kinds):
            of_kind = replace(query, filters=query.filters.of_kind(kind))
            every_series = [series] if series else self._series_of(kind, query.filters)
            if every_series is None:
                plan.rest.append(of_kind.filters)
            elif every_series:
                self._plan_kind(of_kind, every_series, reader, plan)
        reader.afford(plan.least_to_read)
        return plan

    def _series_of(self, kind: FactKind, filters: Filter) -> list[Series] | None:
        """None where there are too many to be worth reading."""
        if kind is not FactKind.RECORD:
            return [Series("answers" if kind is FactKind.ANSWER else "self-reported")]
        types = filters.one_of.get("feedback_type") or set(islice(self.epoch.type_names(kind), _MOST_TYPES + 1))
        return [Series("records", name) for name in types] if len(types) <= _MOST_TYPES else None

    def _plan_kind(self, query: Query, every_series: list[Series], reader: FactReader, plan: _Plan) -> None:
        filters, shape = query.filters, self.layout[every_series[0].name]
        too_fine = query.buckets is not None and query.buckets.size < HOUR
        by_counters = plan.wants in ("tallies", "latest") and not too_fine and query.suits(shape)
        # Without counters, each type would read the facts of the days that lack a block again.
        by_blocks = plan.wants in ("tallies", "raters") and (by_counters or len(every_series) == 1)
        by_blocks = by_blocks and suits_blocks(query, shape)

        def take(counters: CounterReader, runs: list[list[Counter]], counter: Counter, period: int) -> bool:
            reader.spend(self.counter_cost)
            taken = by_counters and counters.take(counter, period)
            if not taken and by_blocks and counter.has_block and (cuts := cuts_of(query.buckets, counter.start)):
                plan.cuts[counter.start] = cuts
                runs[-1].append(counter)
                return True
            runs.append([])
            reader.met_overflow |= by_counters and not taken and None in (counter.cells, counter.reasons)
            return taken

        left: dict[Span, list[str]] = defaultdict(list)
        for series in every_series:
            counters, runs = CounterReader(query, series), list[list[Counter]]([[]])
            choice = CounterChoice(partial(self.epoch.counters, series), partial(take, counters, runs))
            # Where no counter can answer, those of whole days still show at once that the facts are too many.
            choice.choose(filters.start, filters.end, PERIODS if by_counters else (DAY,))
            plan.counted += counters.counted
            plan.packed += filter(None, runs)
            plan.least_to_read += choice.records_left
            for span in choice.left:
                left[span].append(series.feedback_type)
        if not (by_counters or (by_blocks and plan.packed and every_series[0].name == "records")):
            plan.rest.append(filters)
            return
        for span, types in left.items():
            plan.rest.append((filters.where("feedback_type", *types) if all(types) else filters).between(*span))
