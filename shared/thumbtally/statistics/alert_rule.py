"""When the latest votes are worse than the two weeks before. Live alerts, previews and the simulation all use this."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, repeat
from typing import Literal, NamedTuple

from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.instants import DAY, HOUR
from thumbtally.statistics.raters import Side, VoteGroup, Votes, range_of, side_of, spread_of
from thumbtally.statistics.student_t import student_t

BASELINE = 14 * DAY
QUIET = 24 * HOUR
"""This long without a bad hour resolves a firing."""
_CONFIDENCE = 0.9999
_RECENT_HOURS = 7 * 24

Vote = tuple[Hashable, float]
"""A rater and a score."""
Turn = Literal["fired", "resolved"]


class Check(NamedTuple):
    hour: int
    margin: float | None
    """How much worse the later side must be for the hour to be bad. None with too few raters."""
    sides: tuple[Side, Side] | None
    """Before and after. Only a bad hour has them."""


class Firing(NamedTuple):
    at: int
    resolved_at: int | None
    sides: tuple[Side, Side]


class _Window(Votes):
    """Votes that can also leave. The sums are exact, so a window that has slid equals one that was made afresh."""

    def __init__(self) -> None:
        super().__init__()
        self._scores: Counter[float] = Counter()

    def slide(self, entering: Iterable[Vote], leaving: Iterable[Vote] = ()) -> None:
        for rater, score in entering:
            self.add(rater, score)
            self._scores[score] += 1
        lost_an_end = False
        for rater, score in leaving:
            self._remove(rater, score)
            lost_an_end |= score not in self._scores and score in (self.least, self.greatest)
        if lost_an_end:
            self.least, self.greatest = min(self._scores, default=math.inf), max(self._scores, default=-math.inf)

    def _remove(self, rater: Hashable, score: float) -> None:
        self.total -= 1
        self._scores[score] -= 1
        if not self._scores[score]:
            del self._scores[score]
        self.counts[rater] -= 1
        if count := self.counts[rater]:
            self._totals[rater] -= score if isinstance(score, int) else Fraction(score)
            self.means[rater] = float(self._totals[rater] / count)
        else:
            del self.counts[rater], self._totals[rater], self.means[rater]


def hour_of(millis: int) -> int:
    return millis - millis % HOUR


def by_hour(records: Iterable[VoteGroup], feedback_type: FeedbackType) -> dict[int, list[Vote]]:
    """Each hour goes by its start. A string is no vote."""
    found: dict[int, list[Vote]] = defaultdict(list)
    for vote_group in records:
        if not isinstance(value := vote_group.fields["value"], str):
            score, raters = feedback_type.score(value), iter(vote_group.raters)
            for hour, count in vote_group.periods:
                found[hour] += zip(islice(raters, count), repeat(score))
    return found


def first_needed(hour: int, hours: int) -> int:
    """The time of the earliest vote that the check of this hour reads."""
    return hour - hours * HOUR - BASELINE


def effort(votes: Mapping[int, Sequence[Vote]], hours: int, first: int, last: int) -> int:
    """How many times the checks from `first` to `last` look at a vote, which is what their time depends on."""
    reach = hours * HOUR + BASELINE
    return sum(
        len(own) * len(range(max(first, hour + HOUR), min(last, hour + reach) + 1, HOUR)) for hour, own in votes.items()
    )


def checks(
    votes: Mapping[int, Sequence[Vote]], feedback_type: FeedbackType, hours: int, first: int, last: int
) -> Iterator[Check]:
    """One for each hour from `first` to `last`. The windows slide, so each vote enters and leaves them once."""
    before, after = _Window(), _Window()
    for start in range(first_needed(first, hours), first, HOUR):
        (before if start < first - hours * HOUR else after).slide(votes.get(start, ()))
    for hour in range(first, last + 1, HOUR):
        yield _check(hour, feedback_type, before, after)
        crossing = votes.get(hour - hours * HOUR, ())
        after.slide(votes.get(hour, ()), crossing)
        before.slide(crossing, votes.get(first_needed(hour, hours), ()))


def _check(hour: int, feedback_type: FeedbackType, before: Votes, after: Votes) -> Check:
    bounds = range_of(feedback_type, [before, after])
    if (spread := spread_of(before, after, bounds)) is None:
        return Check(hour, None, None)
    margin = spread.error * student_t(spread.freedom, _CONFIDENCE)
    fall = -spread.difference if feedback_type.higher_is_better else spread.difference
    sides = (side_of(before, bounds), side_of(after, bounds)) if fall > margin else None
    return Check(hour, spread.in_own_units(margin), sides)


def step(last_bad: int | None, check: Check) -> tuple[int | None, Turn | None]:
    """Takes and gives the last bad hour of a firing under way, and says whether this hour began or ended one."""
    if check.sides:
        return check.hour, "fired" if last_bad is None else None
    if last_bad is not None and check.hour - last_bad >= QUIET:
        return None, "resolved"
    return last_bad, None


def firings(in_order: Iterable[Check]) -> list[Firing]:
    found: list[Firing] = []
    last_bad = None
    for check in in_order:
        last_bad, turn = step(last_bad, check)
        if turn == "fired" and check.sides:
            found.append(Firing(check.hour, None, check.sides))
        elif turn == "resolved":
            found[-1] = found[-1]._replace(resolved_at=check.hour)
    return found


def smallest_fall(in_order: Sequence[Check]) -> float | None:
    """The usual margin of the last week, which spans the quiet and the busy days."""
    margins = [check.margin for check in in_order[-_RECENT_HOURS:] if check.margin is not None]
    return statistics.median_low(margins) if margins else None
