"""Figures in which each rater counts once, with intervals that hold however often they are looked at.

The widening factor is an asymptotic confidence sequence (Waudby-Smith et al., arXiv 2103.06476).
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, MutableSequence, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from thumbtally.counting import blocks
from thumbtally.model.analytics import Fact
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.instants import DAY
from thumbtally.model.wilson import Z
from thumbtally.statistics.student_t import student_t

Bounds = tuple[float, float]

FEWEST_RATERS = 10
_TIGHTEST_NEAR = 25
"""Tunes the confidence sequence. With this it is at its narrowest near 200 raters."""


class VoteGroup(NamedTuple):
    """Records that a query cannot tell apart but by rater and time."""

    fields: Mapping[str, Any]
    """They include the value."""
    raters: MutableSequence[int]
    periods: list[tuple[int, int]]
    """The start of a day or an hour, and how many of `raters` lie in it, in their order."""
    is_anonymous: bool

    @classmethod
    def of(cls, fact: Fact, period: int) -> "VoteGroup":
        start = fact.place[0] - fact.place[0] % period
        return cls(fact.fields, [blocks.rater_of(fact)], [(start, 1)], blocks.names_no_rater(fact))


class Votes:
    """The votes of one side, by rater."""

    def __init__(self) -> None:
        self._means: dict[Hashable, float] | None = {}
        self.counts: Counter[Hashable] = Counter()
        self._totals: dict[Hashable, int | Fraction] = {}
        self.total = 0
        self.least, self.greatest = math.inf, -math.inf
        self.days: Counter[int] = Counter()
        self.sources: Counter[str | None] = Counter()
        self.anonymous = 0

    @property
    def means(self) -> dict[Hashable, float]:
        """Each rater's own. Votes that come in bulk leave these to be worked out once, at the end."""
        if self._means is None:
            counts = self.counts
            self._means = {rater: float(total / counts[rater]) for rater, total in self._totals.items()}
        return self._means

    def add(self, rater: Hashable, score: float) -> None:
        # Sums are exact, so that a mean does not depend on the order of the votes and cannot overflow.
        total = self._totals[rater] = self._totals.get(rater, 0) + (
            score if isinstance(score, int) else Fraction(score)
        )
        count = self.counts[rater] = self.counts.get(rater, 0) + 1
        self.means[rater] = float(total / count)
        self.total += 1
        if not self.least <= score <= self.greatest:
            self.least, self.greatest = min(self.least, score), max(self.greatest, score)

    def add_group(self, vote_group: VoteGroup, feedback_type: FeedbackType) -> None:
        """A string is no vote."""
        if isinstance(value := vote_group.fields["value"], str):
            return
        score, totals, count = feedback_type.score(value), self._totals, len(vote_group.raters)
        exact = score if isinstance(score, int) else Fraction(score)
        for rater in vote_group.raters:
            totals[rater] = totals.get(rater, 0) + exact
        self.counts.update(vote_group.raters)
        self._means = None
        self.total += count
        self.least, self.greatest = min(self.least, score), max(self.greatest, score)
        for start, in_period in vote_group.periods:
            self.days[start // DAY] += in_period
        self.sources[vote_group.fields.get("feedback_source")] += count
        self.anonymous += count if vote_group.is_anonymous else 0


class Side(NamedTuple):
    raters: int
    votes: int
    mean: float | None
    """The mean of the raters' own means."""
    interval: Bounds | None
    top_share: float | None
    """The share of the votes that the busiest rater gave."""


NO_VOTES = Side(0, 0, None, None, None)


class Difference(NamedTuple):
    """Of b's mean minus a's. A figure past the range of a double is None."""

    value: float | None
    interval: Bounds | None
    signs: Bounds | None
    """Two numbers with the signs of the interval's ends, which are known even where the ends are too large."""


def range_of(feedback_type: FeedbackType, sides: Iterable[Votes]) -> tuple[float, float]:
    """A type that nobody defined ranges over the values that were given."""
    sides = [votes for votes in sides if votes.total]
    seen = min((votes.least for votes in sides), default=0), max((votes.greatest for votes in sides), default=0)
    return feedback_type.range or seen


class _Scaled:
    """One side in units of a power of two, which changes no digit and keeps every square within a double."""

    def __init__(self, votes: Votes, exponent: int) -> None:
        self.votes, self.raters, self._exponent = votes, len(votes.means), exponent
        # Most raters share a few means, so each is worked on once.
        vote_group = [(math.ldexp(mean, -exponent), count) for mean, count in Counter(votes.means.values()).items()]
        self.mean = math.fsum(mean * count for mean, count in vote_group) / self.raters
        self.squared_pulls = math.fsum((mean - self.mean) ** 2 * count for mean, count in vote_group) / self.raters**2

    def pull(self, rater: Hashable) -> float:
        """How far this rater moves the side's mean."""
        return (math.ldexp(self.votes.means[rater], -self._exponent) - self.mean) / self.raters


def _exponent(bounds: tuple[float, float], sides: Sequence[Votes]) -> int:
    ends = [*bounds, *(end for votes in sides for end in (votes.least, votes.greatest))]
    return math.frexp(max(map(abs, ends)))[1]


def _unscaled(value: float, exponent: int) -> float | None:
    try:
        return math.ldexp(value, exponent)
    except OverflowError:
        return None


class Spread(NamedTuple):
    """b's mean minus a's and its standard error, in units of a power of two. Decisions and alerts each widen it."""

    difference: float
    error: float
    raters: int
    freedom: int
    exponent: int

    def in_own_units(self, value: float) -> float | None:
        return _unscaled(value, self.exponent)


def _error(sides: Sequence[_Scaled], squared_pulls: float, raters: int, span: float) -> float:
    # The span's term keeps a few raters who all agree from meaning certainty.
    variance = squared_pulls * raters / (raters - 1) + span**2 / 2 * sum(1 / side.votes.total**2 for side in sides)
    return math.sqrt(variance)


def _reach(error: float, raters: int, freedom: int) -> float:
    """Half the width of the interval."""
    x = raters / _TIGHTEST_NEAR
    any_time = math.sqrt(2 * (x + 1) / x * math.log(20 * math.sqrt(x + 1)))
    return error * any_time * student_t(freedom) / Z


def _span(bounds: tuple[float, float], exponent: int) -> float:
    return math.ldexp(bounds[1], -exponent) - math.ldexp(bounds[0], -exponent)


def side_of(votes: Votes, bounds: tuple[float, float]) -> Side:
    """`bounds` is the type's range, to which the interval is cut."""
    if not votes.total:
        return NO_VOTES
    exponent = _exponent(bounds, [votes])
    side, interval = _Scaled(votes, exponent), None
    if side.raters >= FEWEST_RATERS:
        error = _error([side], side.squared_pulls, side.raters, _span(bounds, exponent))
        reach = _reach(error, side.raters, side.raters - 1)
        # Older records can lie outside the range that their type was later given, and the interval must hold its mean.
        least, greatest = min(bounds[0], votes.least), max(bounds[1], votes.greatest)
        low, high = (_unscaled(end, exponent) for end in (side.mean - reach, side.mean + reach))
        interval = least if low is None else max(least, low), greatest if high is None else min(greatest, high)
    top_share = max(votes.counts.values()) / votes.total
    return Side(side.raters, votes.total, _unscaled(side.mean, exponent), interval, top_share)


def spread_of(a: Votes, b: Votes, bounds: tuple[float, float]) -> Spread | None:
    """None if a side has too few raters."""
    if (fewest := min(len(a.means), len(b.means))) < FEWEST_RATERS:
        return None
    exponent = _exponent(bounds, [a, b])
    sides = of_a, of_b = _Scaled(a, exponent), _Scaled(b, exponent)
    # A rater who saw both sides is compared with themself: what their two pulls have in common cancels.
    on_both = a.means.keys() & b.means.keys()
    in_common = math.fsum(of_a.pull(rater) * of_b.pull(rater) for rater in on_both)
    squared_pulls = max(0, of_a.squared_pulls + of_b.squared_pulls - 2 * in_common)
    raters = of_a.raters + of_b.raters - len(on_both)
    error = _error(sides, squared_pulls, raters, _span(bounds, exponent))
    return Spread(of_b.mean - of_a.mean, error, raters, fewest - 1, exponent)


def difference_of(a: Votes, b: Votes, bounds: tuple[float, float]) -> Difference:
    if not (a.total and b.total):
        return Difference(None, None, None)
    if (spread := spread_of(a, b, bounds)) is None:
        exponent = _exponent(bounds, [a, b])
        return Difference(_unscaled(_Scaled(b, exponent).mean - _Scaled(a, exponent).mean, exponent), None, None)
    value, reach = spread.difference, _reach(spread.error, spread.raters, spread.freedom)
    low, high = map(spread.in_own_units, (value - reach, value + reach))
    interval = None if low is None or high is None else (low, high)
    return Difference(spread.in_own_units(value), interval, (value - reach, value + reach))
