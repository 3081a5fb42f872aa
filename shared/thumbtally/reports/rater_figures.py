"""Figures in which each rater counts once, however often they voted."""

from collections import defaultdict

from thumbtally.errors import InvalidInput
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.notifications import RaterFigures
from thumbtally.querying.engine import Engine
from thumbtally.querying.query import Group, Query
from thumbtally.statistics.raters import Votes, range_of, side_of


def require_mean(feedback_type: FeedbackType, parameter: str, consequence: str) -> None:
    """Refuse a type whose values have no mean. `consequence` says what the caller cannot have for that reason."""
    if not feedback_type.can_be_decided:
        message = f"{feedback_type.name} is a category, which {consequence}; count its labels with groupBy"
        raise InvalidInput(parameter, message)


def figures_by_rater(
    engine: Engine, feedback_type: FeedbackType, query: Query
) -> tuple[RaterFigures, dict[Group, RaterFigures]]:
    """The figures of all the query's records, and those of each of its groups."""
    all_votes = Votes()
    by_group: dict[Group, Votes] = defaultdict(Votes)
    for vote_group in engine.votes(query):
        all_votes.add_group(vote_group, feedback_type)
        if query.group_by:
            for group in query.groups_of(vote_group.fields):
                by_group[group].add_group(vote_group, feedback_type)
    value_range = range_of(feedback_type, [all_votes])
    return side_of(all_votes, value_range), {group: side_of(votes, value_range) for group, votes in by_group.items()}
