"""How many answers there were to rate, which says how much silence lies behind the votes."""

from collections.abc import Sequence
from dataclasses import dataclass

from thumbtally.counting.counters import HAS_REASONS
from thumbtally.errors import RebuildNeeded
from thumbtally.model.analytics import FactKind
from thumbtally.querying.engine import Engine
from thumbtally.querying.filters import REASON, Filter
from thumbtally.querying.query import Group, Query

_OF_A_RECORD = {"feedback_type", "feedback_source", "value", REASON, HAS_REASONS, "review_status", "self_reported"}
"""Only a record has these, so they do not narrow the answers."""


@dataclass(frozen=True)
class AnswerCounts:
    group_by: Sequence[str]
    by_group: dict[Group, int]
    """Where the query groups by a field that only a record has, these groups hold None."""

    def group_of(self, group: Group) -> Group:
        """The group of answers that a group of votes was given on."""
        return tuple(None if name in _OF_A_RECORD else value for name, value in zip(self.group_by, group, strict=True))

    def of(self, group: Group = ()) -> int:
        return self.by_group.get(self.group_of(group), 0)


def answers_filter(engine: Engine, filters: Filter, group_by: Sequence[str] = ()) -> tuple[Filter, set[str]]:
    """The filter of the answers that these records could be on, and the fields by which answers are not counted."""
    if "answers" not in engine.layout:
        raise RebuildNeeded("Answers are not counted yet for this tenant. Run `thumbtally rebuild` once to count them.")
    filters = filters.without({*_OF_A_RECORD, "feedback_user_id"}).of_kind(FactKind.ANSWER)
    return filters, {*filters.fields, *group_by} - _OF_A_RECORD - set(engine.layout["answers"].dimensions)


def count_answers(engine: Engine, filters: Filter, group_by: Sequence[str] = ()) -> AnswerCounts | None:
    """None where a filter or a group is a field by which answers are not counted."""
    filters, uncounted = answers_filter(engine, filters, group_by)
    if uncounted:
        return None
    kept = [name for name in group_by if name not in _OF_A_RECORD]
    found = {}
    for (group, _), tally in engine.tallies(Query(filters, kept)).items():
        values = dict(zip(kept, group, strict=True))
        found[tuple(map(values.get, group_by))] = tally.records
    return AnswerCounts(group_by, found)
