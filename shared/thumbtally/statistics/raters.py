"""Means in which each rater counts once, with intervals that hold however often they are looked at.

A side is one of the two groups of votes that are compared, such as those for one model. Its mean is the mean of its
raters' own means. A rater's pull is how far they move that mean. docs/decisions.md gives the formulas. The intervals
are an asymptotic confidence sequence (Waudby-Smith et al., arXiv 2103.06476).
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, MutableSequence, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from thumbtally.counting import people
from thumbtally.model.analytics import Fact
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.instants import DAY
from thumbtally.model.notifications import RaterFigures
from thumbtally.model.wilson import Z
from thumbtally.statistics.student_t import student_t

Bounds = tuple[float, float]

FEWEST_RATERS = 10
"""A side with fewer raters has no interval."""
_TUNING_RATERS = 25
"""With this constant the confidence sequence is at its narrowest near 200 raters."""


class VoteGroup(NamedTuple):
    """Records that, for one query, differ only in their rater and their time."""

    fields: Mapping[str, Any]
    """The fields that the records share, which include the value."""
    raters: MutableSequence[int]
    periods: list[tuple[int, int]]
    """The start of a day or an hour, and how many of `raters` lie in it, in their order."""
    is_anonymous: bool
    """Whether the records name no rater, so that each counts as a rater of its own."""

    @classmethod
    def of(cls, fact: Fact, period: int) -> "VoteGroup":
        start = fact.place[0] - fact.place[0] % period
        return cls(fact.fields, [people.rater_of(fact)], [(start, 1)], people.names_no_rater(fact))


def exact(score: float) -> int | Fraction:
    """Sums are exact, so that a mean does not depend on the order of the votes and cannot overflow."""
    if isinstance(score, int):
        return score
    return Fraction(score)


class Votes:
    """The votes of one side, added up by rater."""

    def __init__(self) -> None:
        self.total = 0
        """The number of votes."""
        self.counts: Counter[Hashable] = Counter()
        """The number of each rater's votes."""
        self.least = math.inf
        self.greatest = -math.inf
        self.days: Counter[int] = Counter()
        """The number of votes on each day. Like `sources` and `anonymous`, it is kept by `add_group` only."""
        self.sources: Counter[str | None] = Counter()
        self.anonymous = 0
        self._sums: dict[Hashable, int | Fraction] = {}
        self._means: dict[Hashable, float] | None = {}

    @property
    def means(self) -> dict[Hashable, float]:
        """Each rater's own mean. After `add_group` they are worked out once, when they are first needed."""
        if self._means is None:
            self._means = {rater: float(total / self.counts[rater]) for rater, total in self._sums.items()}
        return self._means

    def add(self, rater: Hashable, score: float) -> None:
        self._sums[rater] = self._sums.get(rater, 0) + exact(score)
        self.counts[rater] += 1
        self.means[rater] = float(self._sums[rater] / self.counts[rater])
        self.total += 1
        self._widen_range(score)

    def add_group(self, vote_group: VoteGroup, feedback_type: FeedbackType) -> None:
        """A group whose value is a string is ignored, since it has no mean."""
        value = vote_group.fields["value"]
        if isinstance(value, str):
            return
        score = feedback_type.score(value)
        exact_score = exact(score)
        sums = self._sums
        for rater in vote_group.raters:
            sums[rater] = sums.get(rater, 0) + exact_score
        self.counts.update(vote_group.raters)
        self._means = None
        self._widen_range(score)

        count = len(vote_group.raters)
        self.total += count
        for period_start, count_in_period in vote_group.periods:
            self.days[period_start // DAY] += count_in_period
        self.sources[vote_group.fields.get("feedback_source")] += count
        if vote_group.is_anonymous:
            self.anonymous += count

    def _widen_range(self, score: float) -> None:
        self.least = min(self.least, score)
        self.greatest = max(self.greatest, score)


NO_VOTES = RaterFigures(0, 0, None, None, None)


class Difference(NamedTuple):
    """b's mean minus a's. A figure that is too large for a float is None."""

    value: float | None
    interval: Bounds | None
    signs: Bounds | None
    """Two numbers with the signs of the interval's ends, which are known even where the ends are too large."""


class Spread(NamedTuple):
    """b's mean minus a's and its standard error, both divided by `2 ** exponent`.

    Decisions and alerts each make an interval of their own from it.
    """

    difference: float
    error: float
    raters: int
    degrees_of_freedom: int
    exponent: int

    def in_own_units(self, value: float) -> float | None:
        return _unscaled(value, self.exponent)


def range_of(feedback_type: FeedbackType, sides: Iterable[Votes]) -> Bounds:
    """The type's range. For a type that nobody defined, that is the range of the values that were given."""
    if feedback_type.range:
        return feedback_type.range
    with_votes = [votes for votes in sides if votes.total]
    if not with_votes:
        return 0, 0
    return min(votes.least for votes in with_votes), max(votes.greatest for votes in with_votes)


def side_of(votes: Votes, bounds: Bounds) -> RaterFigures:
    """The figures of one side. `bounds` is the type's range, to which the interval is cut."""
    if not votes.total:
        return NO_VOTES
    exponent = _scale_exponent(bounds, [votes])
    side = _ScaledSide(votes, exponent)
    interval = None
    if side.raters >= FEWEST_RATERS:
        interval = _interval_of_side(side, bounds)
    top_share = max(votes.counts.values()) / votes.total
    return RaterFigures(side.raters, votes.total, _unscaled(side.mean, exponent), interval, top_share)


def spread_of(a: Votes, b: Votes, bounds: Bounds) -> Spread | None:
    """None if a side has too few raters."""
    fewest_raters = min(len(a.means), len(b.means))
    if fewest_raters < FEWEST_RATERS:
        return None
    exponent = _scale_exponent(bounds, [a, b])
    side_a = _ScaledSide(a, exponent)
    side_b = _ScaledSide(b, exponent)
    # A rater who is on both sides is compared with themself, so what their two pulls have in common cancels out.
    on_both_sides = a.means.keys() & b.means.keys()
    shared_pulls = math.fsum(side_a.pull(rater) * side_b.pull(rater) for rater in on_both_sides)
    squared_pulls = max(0, side_a.squared_pulls + side_b.squared_pulls - 2 * shared_pulls)
    raters = side_a.raters + side_b.raters - len(on_both_sides)
    error = _standard_error([a, b], squared_pulls, raters, _scaled_span(bounds, exponent))
    return Spread(side_b.mean - side_a.mean, error, raters, fewest_raters - 1, exponent)


def difference_of(a: Votes, b: Votes, bounds: Bounds) -> Difference:
    if not a.total or not b.total:
        return Difference(None, None, None)
    spread = spread_of(a, b, bounds)
    if spread is None:
        exponent = _scale_exponent(bounds, [a, b])
        scaled_difference = _ScaledSide(b, exponent).mean - _ScaledSide(a, exponent).mean
        return Difference(_unscaled(scaled_difference, exponent), None, None)
    half_width = _half_width(spread.error, spread.raters, spread.degrees_of_freedom)
    scaled_low = spread.difference - half_width
    scaled_high = spread.difference + half_width
    low = spread.in_own_units(scaled_low)
    high = spread.in_own_units(scaled_high)
    interval = None
    if low is not None and high is not None:
        interval = low, high
    return Difference(spread.in_own_units(spread.difference), interval, signs=(scaled_low, scaled_high))


class _ScaledSide:
    """One side with its values divided by `2 ** exponent`, which loses no precision and keeps squares finite."""

    def __init__(self, votes: Votes, exponent: int) -> None:
        self.votes = votes
        self.exponent = exponent
        self.raters = len(votes.means)
        # Most raters share a few means, so each distinct mean is scaled once and weighted by its number of raters.
        raters_by_mean = Counter(votes.means.values())
        weighted = [(math.ldexp(mean, -exponent), count) for mean, count in raters_by_mean.items()]
        self.mean = math.fsum(mean * count for mean, count in weighted) / self.raters
        squared_deviations = math.fsum((mean - self.mean) ** 2 * count for mean, count in weighted)
        self.squared_pulls = squared_deviations / self.raters**2

    def pull(self, rater: Hashable) -> float:
        """How far this rater moves the side's mean."""
        own_mean = math.ldexp(self.votes.means[rater], -self.exponent)
        return (own_mean - self.mean) / self.raters


def _interval_of_side(side: _ScaledSide, bounds: Bounds) -> Bounds:
    error = _standard_error([side.votes], side.squared_pulls, side.raters, _scaled_span(bounds, side.exponent))
    half_width = _half_width(error, side.raters, side.raters - 1)
    # Older records can lie outside the range that their type was later given, and the interval must hold its mean.
    least = min(bounds[0], side.votes.least)
    greatest = max(bounds[1], side.votes.greatest)
    low = _unscaled(side.mean - half_width, side.exponent)
    high = _unscaled(side.mean + half_width, side.exponent)
    if low is None or low <= least:
        low = least
    if high is None or high >= greatest:
        high = greatest
    return low, high


def _standard_error(sides: Sequence[Votes], squared_pulls: float, raters: int, span: float) -> float:
    observed_variance = squared_pulls * raters / (raters - 1)
    # This term keeps a few raters who all agree from giving an interval of no width.
    least_variance = span**2 / 2 * sum(1 / votes.total**2 for votes in sides)
    return math.sqrt(observed_variance + least_variance)


def _half_width(error: float, raters: int, degrees_of_freedom: int) -> float:
    x = raters / _TUNING_RATERS
    repeated_looks_factor = math.sqrt(2 * (x + 1) / x * math.log(20 * math.sqrt(x + 1)))
    return error * repeated_looks_factor * student_t(degrees_of_freedom) / Z


def _scale_exponent(bounds: Bounds, sides: Sequence[Votes]) -> int:
    """The power of two by which to divide so that every value lies between -1 and 1."""
    extremes = list(bounds)
    for votes in sides:
        extremes += [votes.least, votes.greatest]
    largest = max(abs(value) for value in extremes)
    _, exponent = math.frexp(largest)
    return exponent


def _scaled_span(bounds: Bounds, exponent: int) -> float:
    low, high = bounds
    return math.ldexp(high, -exponent) - math.ldexp(low, -exponent)


def _unscaled(value: float, exponent: int) -> float | None:
    """None if the result is too large for a float."""
    try:
        return math.ldexp(value, exponent)
    except OverflowError:
        return None
