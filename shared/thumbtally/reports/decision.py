"""`GET /v1/analytics/decision`: which of two sides is better, by a rule that a team can launch on.

The sides are two values of a field, such as two models, or the times before and after a split.
"""

from typing import NamedTuple

from thumbtally.errors import InvalidInput
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.querying.audience import audience_of
from thumbtally.querying.engine import Engine
from thumbtally.querying.facts import is_narrow
from thumbtally.querying.filters import Filter
from thumbtally.querying.parameters import parse_group_field, parse_time_span, parse_time_zone, require_value
from thumbtally.querying.query import Query
from thumbtally.reports.answer_counts import count_answers, per_answer_fields
from thumbtally.reports.left_out import left_out_fields
from thumbtally.reports.rater_figures import require_mean
from thumbtally.schemas.analytics import Decision, DecisionQuery, Side, Verdict, WarningResponse
from thumbtally.statistics.raters import Difference, Votes, difference_of, range_of, side_of
from thumbtally.statistics.warnings import Evidence, warnings_for

_HOW_TO_ASK = "give by, a and b, or else split"


class _Comparison(NamedTuple):
    both: Filter
    """The records from which the two sides are taken."""
    a: Filter
    b: Filter
    name_of_a: str
    """What a warning calls the side."""
    name_of_b: str
    is_split_by_time: bool = False


def report_decision(engine: Engine, feedback_type: FeedbackType, asked: DecisionQuery) -> Decision:
    require_mean(feedback_type, "feedbackType", "has no better or worse side")
    audience = audience_of(feedback_type, asked)
    comparison = _parse_comparison(asked, audience.filters)

    answers_of_a = _count_answers(engine, comparison.a)
    answers_of_b = _count_answers(engine, comparison.b)
    votes_of_a, votes_of_b = _read_votes(engine, feedback_type, comparison)
    a = Evidence(comparison.name_of_a, votes_of_a, answers_of_a)
    b = Evidence(comparison.name_of_b, votes_of_b, answers_of_b)

    value_range = range_of(feedback_type, [votes_of_a, votes_of_b])
    difference, verdict = verdict_of(feedback_type, votes_of_a, votes_of_b)
    warnings = warnings_for(a, b, comparison.is_split_by_time)
    covered = [comparison.both] if comparison.is_split_by_time else [comparison.a, comparison.b]
    return Decision(
        a=_side(votes_of_a, answers_of_a, value_range),
        b=_side(votes_of_b, answers_of_b, value_range),
        difference=difference.value,
        interval=difference.interval,
        verdict=verdict,
        warnings=[WarningResponse(code=code, message=message) for code, message in warnings],
        **left_out_fields(engine, audience, *covered),
    )


def verdict_of(feedback_type: FeedbackType, a: Votes, b: Votes) -> tuple[Difference, Verdict]:
    difference = difference_of(a, b, range_of(feedback_type, [a, b]))
    if difference.signs is None:
        return difference, "too_few_raters"
    low, high = difference.signs
    if low <= 0 <= high:
        return difference, "inconclusive"
    b_is_higher = low > 0
    if b_is_higher == feedback_type.higher_is_better:
        return difference, "b_better"
    return difference, "a_better"


def _parse_comparison(asked: DecisionQuery, both: Filter) -> _Comparison:
    pair = {"by": asked.by, "a": asked.a, "b": asked.b}
    if asked.split is not None:
        given = [name for name, text in pair.items() if text is not None]
        if given:
            raise InvalidInput(given[0], f"cannot go with split; {_HOW_TO_ASK}")
        split, _ = parse_time_span("split", asked.split, parse_time_zone(asked))
        before = both.between(None, split)
        after = both.between(split, None)
        return _Comparison(both, before, after, "the time before", "the time after", is_split_by_time=True)

    if asked.by is None or asked.a is None or asked.b is None:
        missing = [name for name, text in pair.items() if text is None]
        raise InvalidInput(missing[0], f"is required; {_HOW_TO_ASK}")
    if asked.a == asked.b:
        raise InvalidInput("b", "must differ from a")
    field = parse_group_field("by", asked.by)
    a = require_value(both, "a", field, asked.a)
    b = require_value(both, "b", field, asked.b)
    return _Comparison(both, a, b, asked.a[:200], asked.b[:200])


def _count_answers(engine: Engine, filters: Filter) -> int | None:
    counts = count_answers(engine, filters)
    if counts is None:
        return None
    return counts.of()


def _read_votes(engine: Engine, feedback_type: FeedbackType, comparison: _Comparison) -> tuple[Votes, Votes]:
    a, b = Votes(), Votes()
    sides = [(comparison.a, a), (comparison.b, b)]
    if _is_cheaper_read_apart(comparison):
        for filters, votes in sides:
            for vote_group in engine.votes(Query(filters)):
                votes.add_group(vote_group, feedback_type)
        return a, b

    for vote_group in engine.votes(Query(comparison.both, sorted(comparison.a.fields))):
        for filters, votes in sides:
            if filters.matches(vote_group.fields):
                votes.add_group(vote_group, feedback_type)
    return a, b


def _is_cheaper_read_apart(comparison: _Comparison) -> bool:
    """Whether each side has stored items of its own: at another time, of another kind, or through an index."""
    extents = {(filters.start, filters.end, filters.kinds) for filters in (comparison.both, comparison.a, comparison.b)}
    if len(extents) > 1:
        return True
    return is_narrow(comparison.a) and is_narrow(comparison.b) and not is_narrow(comparison.both)


def _side(votes: Votes, answers: int | None, value_range: tuple[float, float]) -> Side:
    figures = side_of(votes, value_range)
    return Side(**figures._asdict(), **per_answer_fields(figures.votes, answers))
