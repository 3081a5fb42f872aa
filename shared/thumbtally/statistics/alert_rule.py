"""The rule of an alert: are the votes of the latest hours worse than those of the two weeks before them?

The rule is checked once for each hour. An hour is bad if the raters' mean has fallen by more than chance explains. An
alert fires at a bad hour, and resolves after a day without one. Live alerts, previews and the simulation all use this.
An hour is named by the time of its start, in milliseconds.
"""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.instants import DAY, HOUR
from thumbtally.model.notifications import Firing, RaterFigures
from thumbtally.statistics.raters import VoteGroup, Votes, exact, range_of, side_of, spread_of
from thumbtally.statistics.student_t import student_t

BASELINE = 14 * DAY
QUIET = 24 * HOUR
"""This long without a bad hour resolves a firing."""
_CONFIDENCE = 0.9999
_RECENT_HOURS = 7 * 24

RaterScore = tuple[Hashable, float]
"""One vote, as its rater and its score."""
Transition = Literal["fired", "resolved"]


class Check(NamedTuple):
    """The result of the rule at the start of one hour."""

    hour: int
    margin: float | None
    """How far the mean must fall for the hour to be bad. None with too few raters."""
    sides: tuple[RaterFigures, RaterFigures] | None
    """The figures of the two weeks before, and of the latest hours. Only a bad hour has them."""


class _Window(Votes):
    """Votes that can also be removed. The sums are exact, so a window that has moved equals one that is made anew."""

    def __init__(self) -> None:
        super().__init__()
        self._score_counts: Counter[float] = Counter()

    def slide(self, entering: Iterable[RaterScore], leaving: Iterable[RaterScore] = ()) -> None:
        for rater, score in entering:
            self.add(rater, score)
            self._score_counts[score] += 1
        for rater, score in leaving:
            self._remove(rater, score)
        if self.least not in self._score_counts or self.greatest not in self._score_counts:
            self.least = min(self._score_counts, default=math.inf)
            self.greatest = max(self._score_counts, default=-math.inf)

    def _remove(self, rater: Hashable, score: float) -> None:
        self.total -= 1
        self._score_counts[score] -= 1
        if not self._score_counts[score]:
            del self._score_counts[score]
        self.counts[rater] -= 1
        if self.counts[rater]:
            self._sums[rater] -= exact(score)
            self.means[rater] = float(self._sums[rater] / self.counts[rater])
        else:
            del self.counts[rater], self._sums[rater], self.means[rater]


def hour_of(millis: int) -> int:
    return millis - millis % HOUR


def by_hour(vote_groups: Iterable[VoteGroup], feedback_type: FeedbackType) -> dict[int, list[RaterScore]]:
    """The votes of each hour. Values that are strings are left out."""
    votes: dict[int, list[RaterScore]] = defaultdict(list)
    for vote_group in vote_groups:
        value = vote_group.fields["value"]
        if isinstance(value, str):
            continue
        score = feedback_type.score(value)
        remaining_raters = iter(vote_group.raters)
        for hour, count in vote_group.periods:
            votes[hour] += [(rater, score) for rater in islice(remaining_raters, count)]
    return votes


def first_needed(hour: int, hours: int) -> int:
    """The time of the earliest vote that the check of this hour reads, if it takes the latest `hours`."""
    return hour - hours * HOUR - BASELINE


def effort(votes: Mapping[int, Sequence[RaterScore]], hours: int, first: int, last: int) -> int:
    """How many times the checks from `first` to `last` look at a vote, which is what their running time depends on."""
    looks = 0
    for hour, votes_of_hour in votes.items():
        first_check = max(first, hour + HOUR)
        last_check = min(last, hour + hours * HOUR + BASELINE)
        check_count = len(range(first_check, last_check + 1, HOUR))
        looks += len(votes_of_hour) * check_count
    return looks


def checks(
    votes: Mapping[int, Sequence[RaterScore]], feedback_type: FeedbackType, hours: int, first: int, last: int
) -> Iterator[Check]:
    """A check for each hour from `first` to `last`. The two windows slide, so each vote enters and leaves them once."""
    baseline = _Window()
    latest = _Window()
    latest_start = first - hours * HOUR
    for hour in range(first_needed(first, hours), latest_start, HOUR):
        baseline.slide(votes.get(hour, ()))
    for hour in range(latest_start, first, HOUR):
        latest.slide(votes.get(hour, ()))
    for hour in range(first, last + 1, HOUR):
        yield _check(hour, feedback_type, baseline, latest)
        no_longer_latest = votes.get(hour - hours * HOUR, ())
        too_old = votes.get(first_needed(hour, hours), ())
        latest.slide(entering=votes.get(hour, ()), leaving=no_longer_latest)
        baseline.slide(entering=no_longer_latest, leaving=too_old)


def _check(hour: int, feedback_type: FeedbackType, baseline: Votes, latest: Votes) -> Check:
    bounds = range_of(feedback_type, [baseline, latest])
    spread = spread_of(baseline, latest, bounds)
    if spread is None:
        return Check(hour, None, None)
    margin = spread.error * student_t(spread.degrees_of_freedom, _CONFIDENCE)
    fall = -spread.difference if feedback_type.higher_is_better else spread.difference
    sides = None
    if fall > margin:
        sides = side_of(baseline, bounds), side_of(latest, bounds)
    return Check(hour, spread.in_own_units(margin), sides)


def step(last_bad: int | None, check: Check) -> tuple[int | None, Transition | None]:
    """Advance an alert by one check, and return its new `last_bad` and whether it fired or resolved.

    `last_bad` is the last bad hour while the alert is firing, and None while it is not.
    """
    if check.sides and last_bad is None:
        return check.hour, "fired"
    if check.sides:
        return check.hour, None
    if last_bad is not None and check.hour - last_bad >= QUIET:
        return None, "resolved"
    return last_bad, None


def firings(in_order: Iterable[Check]) -> list[Firing]:
    """Each time that an alert would have fired during these checks."""
    found: list[Firing] = []
    last_bad = None
    for check in in_order:
        last_bad, transition = step(last_bad, check)
        if transition == "fired" and check.sides:
            found.append(Firing(check.hour, None, check.sides))
        elif transition == "resolved":
            found[-1] = found[-1]._replace(resolved_at=check.hour)
    return found


def smallest_fall(in_order: Sequence[Check]) -> float | None:
    """The smallest fall that the alert usually sees: the median margin of the last week, quiet and busy days alike."""
    margins = [check.margin for check in in_order[-_RECENT_HOURS:] if check.margin is not None]
    if not margins:
        return None
    return statistics.median_low(margins)
