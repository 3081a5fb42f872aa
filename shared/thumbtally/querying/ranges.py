"""Choosing the coarsest counters that can answer for a range of time, and leaving the rest to facts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from thumbtally.model.analytics import Counter

Span = tuple[int, int]
"""From one millisecond up to but not including another."""


@dataclass
class CounterChoice:
    read: Callable[[int, int, int], Iterable[Counter]]
    """Gives the counters of one period from a start to an end."""
    take: Callable[[Counter, int], bool]
    """Is offered each counter with its period, and says whether it could answer from it."""
    left: list[Span] = field(default_factory=list)
    """What only facts can answer."""
    records_left: int = 0
    """At least this many records lie in those spans."""

    def choose(self, start: int, end: int, periods: Sequence[int]) -> None:
        """`periods` goes from the longest to the shortest."""
        if start >= end:
            return
        if not periods:
            self.left.append((start, end))
            return
        period, finer = periods[0], periods[1:]
        first, last = start + -start % period, end - end % period
        if first >= last:
            self.choose(start, end, finer)
            return
        # Refused counters join into one span across the empty periods between them, to be read in one go.
        run: Span | None = (start, first) if start < first else None
        for counter in self.read(period, first, last):
            if self.take(counter, period):
                if run:
                    self.choose(*run, finer)
                run = None
            else:
                run = (run[0] if run else counter.start, counter.start + period)
                self.records_left += 0 if finer else counter.records
        if last < end:
            run = (run[0] if run else last, end)
        if run:
            self.choose(*run, finer)
