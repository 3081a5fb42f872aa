"""What blocks say about a query: its tallies in any time zone, and its votes by rater."""

import json
from array import array
from bisect import bisect_left
from collections import Counter as Counts
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from thumbtally.counting.blocks import ANONYMOUS, QUARTER, QUARTERS, Columns
from thumbtally.counting.counters import HAS_REASONS
from thumbtally.counting.layouts import Shape
from thumbtally.counting.tally import Tally
from thumbtally.model.analytics import Counter
from thumbtally.model.instants import DAY
from thumbtally.querying.buckets import Buckets
from thumbtally.querying.filters import REASON
from thumbtally.querying.query import Group, Query, Slice
from thumbtally.statistics.raters import VoteGroup
from thumbtally.storage.analytics.store import EpochReader

Cuts = list[tuple[int, int, int]]
"""Each bucket that meets a UTC day, with its first quarter there and the quarter after its last."""


class Day(NamedTuple):
    feedback_type: str
    start: int
    parts: list[Columns] | None
    """None if the block changed after its counter was read."""


def suits_blocks(query: Query, shape: Shape) -> bool:
    known = {*shape.dimensions, "feedback_type", "self_reported", "value", REASON, HAS_REASONS}
    return query.fields <= known and (query.buckets is None or query.buckets.size >= QUARTER)


def cuts_of(buckets: Buckets | None, day: int) -> Cuts | None:
    """None if a bucket starts inside a quarter, as some did before the zones were standard."""
    if buckets is None:
        return [(0, 0, QUARTERS)]
    cuts, first = [], 0
    while first < QUARTERS:
        bucket = buckets.start_of(day + first * QUARTER)
        last = min(QUARTERS, first + 2 * buckets.size // QUARTER)
        end = bisect_left(range(last), True, first + 1, key=lambda at: buckets.start_of(day + at * QUARTER) != bucket)
        if buckets.start_of(day + end * QUARTER - 1) != bucket:
            return None
        cuts.append((bucket, first, end))
        first = end
    return cuts


def read_days(epoch: EpochReader, counters: Sequence[Counter], with_raters: bool) -> Iterator[Day]:
    """The counters are those of one type, in time order, and each has a block."""
    assert counters[0].block_state
    name, span = counters[0].block_state.feedback_type, (counters[0].start, counters[-1].start + DAY)
    values = epoch.block_parts("values", name, *span)
    raters = epoch.block_parts("raters", name, *span) if with_raters else {}
    for counter in counters:
        assert counter.block_state
        block, count = counter.block_state.block or "", counter.block_state.parts
        of_values, of_raters = values.pop(block, []), raters.pop(block, []) if with_raters else [None] * count
        is_whole = len(of_values) == len(of_raters) == count
        yield Day(name, counter.start, list(map(Columns.of, of_values, of_raters)) if is_whole else None)


class BlockTallies:
    """Adds up days. The same few cells and values recur in every block, so each is parsed and filtered once."""

    def __init__(self, query: Query) -> None:
        self._query, self._by_value = query, "value" in query.fields
        self._groups_of = cache(self._parse)
        self._counts: dict[int, dict[Group, dict[float | str, int]]] = defaultdict(lambda: defaultdict(dict))

    def _parse(self, feedback_type: str, cell: str, value: float | str | None) -> list[Group]:
        return self._query.groups_of({**json.loads(cell), "feedback_type": feedback_type, "value": value})

    def add(self, feedback_type: str, part: Columns, cuts: Cuts) -> None:
        values = part.row_values
        if self._by_value:
            rows = zip(part.row_cells, values, strict=True)
            groups = [self._groups_of(feedback_type, part.cells[cell], value) for cell, value in rows]
        else:
            of_cells = [self._groups_of(feedback_type, cell, None) for cell in part.cells]
            groups = [of_cells[cell] for cell in part.row_cells]
        for bucket, first, end in cuts:
            in_bucket = self._counts[bucket]
            for code, count in Counts(part.codes[part.starts[first] : part.starts[end]]).items():
                for group in groups[code]:
                    counts, value = in_bucket[group], values[code]
                    counts[value] = counts.get(value, 0) + count

    def add_into(self, found: Mapping[Slice, Tally]) -> None:
        """`found` makes the tallies that it lacks."""
        for bucket, groups in self._counts.items():
            for group, counts in groups.items():
                add = found[Slice(group, bucket)].add
                for value, count in counts.items():
                    add(value, count)


class BlockVotes:
    """Sorts the raters of many days by cell and value."""

    def __init__(self, query: Query, period: int) -> None:
        self._filters, self._period = query.filters, period
        self._rows: dict[tuple[str, str, float | str], VoteGroup | None] = {}

    def _row(self, *row: Any) -> VoteGroup | None:
        if row not in self._rows:
            feedback_type, cell, value = row
            fields = {**json.loads(cell), "feedback_type": feedback_type, "value": value}
            passes = self._filters.matches(fields)
            self._rows[row] = VoteGroup(fields, array("Q"), [], ANONYMOUS in fields) if passes else None
        return self._rows[row]

    def add(self, day: Day, part: Columns) -> None:
        pairs = zip(part.row_cells, part.row_values, strict=True)
        rows = [self._row(day.feedback_type, part.cells[cell], value) for cell, value in pairs]
        length = self._period // QUARTER
        for first in range(0, QUARTERS, length):
            low, high = part.starts[first], part.starts[first + length]
            by_code = defaultdict(list)
            for code, rater in zip(part.codes[low:high], part.raters[low:high], strict=True):
                by_code[code].append(rater)
            for code, raters in by_code.items():
                if vote_group := rows[code]:
                    vote_group.raters.extend(raters)
                    vote_group.periods.append((day.start + first * QUARTER, len(raters)))

    def found(self) -> Iterator[VoteGroup]:
        return filter(None, self._rows.values())
