"""Counting the self-reported records that a native figure leaves out, at a cost that no rater can raise far."""

from dataclasses import replace
from typing import NamedTuple

from thumbtally.errors import QueryTooBroad
from thumbtally.model.analytics import FactKind, Series
from thumbtally.model.instants import HOUR
from thumbtally.querying.engine import Engine
from thumbtally.querying.filters import Filter

_BUDGET = 250
"""How many counters and facts are read for an exact count, before a bound has to do."""


class LeftOut(NamedTuple):
    records: int = 0
    is_bound: bool = False
    """Whether the true number may be smaller."""


def left_out(engine: Engine, *sides: Filter) -> LeftOut:
    """How many pass the filter, or either of the two. Each names one type."""
    # These counters are read even for a tenant with no such record, so that the first one changes no query's cost.
    engine = replace(engine, kinds=engine.kinds | {FactKind.SELF_REPORTED})
    a, b = (filters.of_kind(FactKind.SELF_REPORTED) for filters in (sides[0], sides[-1]))
    if a == b:
        return _of_one(engine, a)
    found = [_of_one(engine, a), _of_one(engine, b)]
    in_both = LeftOut()
    # Only tags and reasons can put a record on both sides.
    if a.all_of != b.all_of and all(each.records for each in found):
        for name, labels in b.all_of.items():
            a = a.having(name, *labels)
        in_both = _of_one(engine, a)
    is_bound = any(each.is_bound for each in [*found, in_both])
    return LeftOut(sum(each.records for each in found) - (0 if is_bound else in_both.records), is_bound)


def _of_one(engine: Engine, filters: Filter) -> LeftOut:
    if filters.is_empty:
        return LeftOut()
    known = {"feedback_type", *engine.layout["left-out"].dimensions}
    start, end = filters.start - filters.start % HOUR, filters.end + -filters.end % HOUR
    wider = replace(filters.without(filters.fields - known), start=start, end=end)
    bound = engine.count(wider, Series("left-out", filters.only("feedback_type")))
    if bound == 0 or wider == filters:
        return LeftOut(bound)
    try:
        return LeftOut(replace(engine, budget=_BUDGET, counter_cost=1).count(filters))
    except QueryTooBroad:
        return LeftOut(bound, is_bound=True)
