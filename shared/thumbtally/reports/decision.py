"""Which of two sides is better, by a rule that a team can launch on."""

from collections import defaultdict
from typing import Literal, NamedTuple

from thumbtally.model.feedback_types import FeedbackType
from thumbtally.querying.engine import Engine
from thumbtally.querying.facts import is_narrow
from thumbtally.querying.filters import Filter
from thumbtally.querying.query import Group, Query
from thumbtally.reports.answer_counts import count_answers
from thumbtally.statistics.raters import Difference, Side, Votes, difference_of, range_of, side_of
from thumbtally.statistics.warnings import DecisionWarning, Evidence, warnings_for

Verdict = Literal["a_better", "b_better", "inconclusive", "too_few_raters"]


class Sides(NamedTuple):
    both: Filter
    """What the two sides are cut from."""
    filters: tuple[Filter, Filter]
    names: tuple[str, str]
    """What a warning calls them."""
    split_by_time: bool = False


class Decision(NamedTuple):
    sides: list[Side]
    answers: list[int | None]
    difference: Difference
    verdict: Verdict
    warnings: list[DecisionWarning]


def verdict_of(feedback_type: FeedbackType, a: Votes, b: Votes) -> tuple[Difference, Verdict]:
    difference = difference_of(a, b, range_of(feedback_type, [a, b]))
    if difference.signs is None:
        return difference, "too_few_raters"
    low, high = difference.signs
    if low <= 0 <= high:
        return difference, "inconclusive"
    if (low > 0) == feedback_type.higher_is_better:
        return difference, "b_better"
    return difference, "a_better"


def _are_read_apart(sides: Sides) -> bool:
    """Whether each side has records of its own to read: at another time, of another kind, or through an index."""
    reach = {(filters.start, filters.end, filters.kinds) for filters in (sides.both, *sides.filters)}
    return len(reach) > 1 or (not is_narrow(sides.both) and all(map(is_narrow, sides.filters)))


def decide(engine: Engine, feedback_type: FeedbackType, sides: Sides) -> Decision:
    answers = [counts.of() if (counts := count_answers(engine, filters)) else None for filters in sides.filters]
    votes = Votes(), Votes()
    if _are_read_apart(sides):
        for filters, side in zip(sides.filters, votes, strict=True):
            for vote_group in engine.votes(Query(filters)):
                side.add_group(vote_group, feedback_type)
    else:
        for vote_group in engine.votes(Query(sides.both, sorted(sides.filters[0].fields))):
            for filters, side in zip(sides.filters, votes, strict=True):
                if filters.matches(vote_group.fields):
                    side.add_group(vote_group, feedback_type)
    a, b = map(Evidence, sides.names, votes, answers)
    bounds = range_of(feedback_type, votes)
    figures = [side_of(side, bounds) for side in votes]
    return Decision(figures, answers, *verdict_of(feedback_type, *votes), warnings_for(a, b, sides.split_by_time))


def by_rater(engine: Engine, feedback_type: FeedbackType, query: Query) -> tuple[Side, dict[Group, Side]]:
    """The figures by rater of all the query's records, and of each of its groups."""
    everyone, groups = Votes(), defaultdict[Group, Votes](Votes)
    for vote_group in engine.votes(query):
        everyone.add_group(vote_group, feedback_type)
        for group in query.groups_of(vote_group.fields) if query.group_by else ():
            groups[group].add_group(vote_group, feedback_type)
    bounds = range_of(feedback_type, [everyone])
    return side_of(everyone, bounds), {group: side_of(votes, bounds) for group, votes in groups.items()}
