"""Covering a range of time with the longest counters that can answer, and finding what is left for facts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from thumbtally.counting.periods import period_end, period_start
from thumbtally.model.analytics import Counter

Span = tuple[int, int]
"""From one millisecond up to but not including another."""


@dataclass
class CounterChoice:
    read: Callable[[int, int, int], Iterable[Counter]]
    """Given a period, a start and an end, it returns the counters in between, oldest first."""
    take: Callable[[Counter, int], bool]
    """Given a counter and its period, it uses the counter if it can, and says whether it did."""
    left: list[Span] = field(default_factory=list)
    """The spans that only facts can answer."""
    records_left: int = 0
    """At least this many records lie in those spans."""

    def choose(self, start: int, end: int, periods: Sequence[int]) -> None:
        """Tries the first period, and then the others wherever that was not enough. The longest comes first."""
        if start >= end:
            return
        if not periods:
            self.left.append((start, end))
            return
        period, shorter_periods = periods[0], periods[1:]
        whole_start = period_end(start - 1, period)
        whole_end = period_start(end, period)
        if whole_start >= whole_end:
            self.choose(start, end, shorter_periods)
            return

        # Spans that are not covered are joined across the empty periods between them, so that one request reads them.
        uncovered: Span | None = None
        if start < whole_start:
            uncovered = (start, whole_start)
        for counter in self.read(period, whole_start, whole_end):
            if self.take(counter, period):
                if uncovered:
                    self.choose(*uncovered, shorter_periods)
                uncovered = None
            else:
                uncovered = _joined(uncovered, (counter.start, period_end(counter.start, period)))
                if not shorter_periods:
                    self.records_left += counter.records
        if whole_end < end:
            uncovered = _joined(uncovered, (whole_end, end))
        if uncovered:
            self.choose(*uncovered, shorter_periods)


def _joined(earlier: Span | None, later: Span) -> Span:
    if earlier is None:
        return later
    return earlier[0], later[1]
