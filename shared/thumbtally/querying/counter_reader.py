"""Gathering what the counters of one series say about a query."""

import json
from typing import NamedTuple

from thumbtally.counting import counters
from thumbtally.counting.tally import Packed
from thumbtally.model.analytics import Counter, Series
from thumbtally.querying.filters import REASON
from thumbtally.querying.query import Group, Query
from thumbtally.querying.ranges import Span

_SOME_STRING = ""
"""Stands for a string whose label a cell has forgotten. It equals no digest."""


class Counted(NamedTuple):
    """What one counter says: the group and the packed tally of each cell that matches."""

    span: Span
    bucket: int
    cells: list[tuple[Group, Packed]]


class CounterReader:
    def __init__(self, query: Query, series: Series) -> None:
        """The query must suit the series' shape."""
        self._query, self._by_value = query, "value" in query.fields
        self._of_all_cells = {
            "feedback_type": series.feedback_type,
            "self_reported": series.name in ("self-reported", "left-out"),
        }
        self._known: dict[tuple[str, float | str | None], list[Group]] = {}
        self.counted: list[Counted] = []

    def take(self, counter: Counter, period: int) -> bool:
        """Returns whether the counter could answer."""
        query = self._query
        if query.buckets and not query.buckets.holds(counter.start, period):
            return False
        parts = [] if REASON in query.filters.all_of else [counter.cells]
        if REASON in query.fields:
            parts.append(counter.reasons)
        cells: list[tuple[Group, Packed]] = []
        for part in parts:
            if part is None or not self._gather(part, cells):
                return False
        self.counted.append(Counted((counter.start, counter.start + period), query.bucket_of(counter.start), cells))
        return True

    def _gather(self, part: bytes, cells: list[tuple[Group, Packed]]) -> bool:
        """Returns False if a cell has given up something that the query needs."""
        needs_histogram, needs_labels = self._by_value or self._query.needs == "histogram", self._query.needs_labels
        for name, packed in counters.packed_cells(part).items():
            lacks = (needs_histogram and "sums" in packed) or (needs_labels and packed.get("unlabelled"))
            if lacks and (self._by_value or self._groups(name, None)):
                return False
            if self._by_value:
                cells += [(group, one) for value, one in _by_value(packed) for group in self._groups(name, value)]
            else:
                for group in self._groups(name, None):
                    cells.append((group, packed))
        return True

    def _groups(self, cell: str, value: float | str | None) -> list[Group]:
        """The same few cells recur in every counter, so each is parsed and filtered once."""
        if (groups := self._known.get((cell, value))) is None:
            fields = {**self._of_all_cells, **json.loads(cell), "value": value}
            counted_apart = counters.HAS_REASONS in fields and REASON in self._query.group_by
            groups = self._known[cell, value] = [] if counted_apart else self._query.groups_of(fields)
        return groups


def _by_value(packed: Packed) -> list[tuple[float | str, Packed]]:
    """Each value of a cell, with a tally of that value alone."""
    numbers = zip(packed.get("values", ()), packed.get("counts", ()), strict=True)
    return [
        *((value, Packed(values=[value], counts=[count])) for value, count in numbers),
        *((label, Packed(labels={label: count})) for label, count in packed.get("labels", {}).items()),
        *([(_SOME_STRING, Packed(unlabelled=packed["unlabelled"]))] if packed.get("unlabelled") else []),
    ]
