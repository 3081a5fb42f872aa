"""Mastra's four OLAP queries, put to the one engine. They cover numeric values only."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, Strict

from thumbtally.counting.tally import Tally, mean, nearest_double
from thumbtally.model.instants import DAY, INTERVALS, FixedInterval, iso_of, to_millis
from thumbtally.model.limits import PAGE, Name
from thumbtally.model.records import FILTER_FIELDS
from thumbtally.querying.buckets import Buckets
from thumbtally.querying.engine import Engine
from thumbtally.querying.filters import Filter
from thumbtally.querying.query import Group, Query, Slice, group_order
from thumbtally_functions.mastra.filters import Filters
from thumbtally_functions.mastra.wire import Json, Lenient

Aggregation = Literal["sum", "avg", "min", "max", "count", "count_distinct", "last"]

_FROM_MOMENTS: dict[str, Callable[[Tally], float | None]] = {
    "sum": lambda tally: nearest_double(tally.moments().total),
    "avg": lambda tally: mean(tally.moments()),
    "count": lambda tally: tally.numbers,
}
_FROM_HISTOGRAM: dict[str, Callable[[Tally], float | None]] = {
    "min": lambda tally: min(tally.histogram),
    "max": lambda tally: max(tally.histogram),
    "count_distinct": lambda tally: len(tally.histogram),
}


def _scalar_field(name: str) -> str:
    if name not in FILTER_FIELDS:
        raise ValueError(f"{name[:80]!r} is not a field to group by; try entityName, environment or modelId")
    return name


_GroupBy = Annotated[list[Annotated[str, AfterValidator(_scalar_field)]], Field(min_length=1, max_length=PAGE)]


class _Request(Lenient):
    feedback_type: Name
    feedback_source: Name | None = None
    filters: Filters | None = None

    def as_filter(self, earlier_by: int = 0) -> Filter:
        filters = self.filters.as_filter(earlier_by) if self.filters else Filter()
        filters = filters.where("feedback_type", self.feedback_type)
        return filters.where("feedback_source", self.feedback_source) if self.feedback_source else filters


class Aggregate(_Request):
    aggregation: Aggregation
    compare_period: Literal["previous_period", "previous_day", "previous_week"] | None = None

    def distance_to_previous(self) -> int | None:
        bounds = self.filters.timestamp if self.filters else None
        if not (self.compare_period and bounds and bounds.start and bounds.end):
            return None
        own_length = to_millis(bounds.end) - to_millis(bounds.start)
        return {"previous_period": own_length, "previous_day": DAY, "previous_week": 7 * DAY}[self.compare_period]


class Breakdown(_Request):
    aggregation: Aggregation
    group_by: _GroupBy


class TimeSeries(_Request):
    aggregation: Aggregation
    interval: FixedInterval
    group_by: _GroupBy | None = None


class Percentiles(_Request):
    percentiles: Annotated[list[Annotated[float, Strict(), Field(ge=0, le=1)]], Field(min_length=1, max_length=PAGE)]
    interval: FixedInterval


def _values(
    engine: Engine, filters: Filter, aggregation: Aggregation, names: Sequence[str] = (), buckets: Buckets | None = None
) -> Mapping[Slice, float | None]:
    """Of each slice that holds a number."""
    fields = [FILTER_FIELDS[name] for name in names]
    query = Query(filters, fields, buckets, "histogram" if aggregation in _FROM_HISTOGRAM else "sums")
    if aggregation == "last":
        return engine.latest(query)
    measure = (_FROM_MOMENTS | _FROM_HISTOGRAM)[aggregation]
    return {where: measure(tally) for where, tally in engine.tallies(query).items() if tally.numbers}


def _dimension(name: str, value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return iso_of(value) if name == "timestamp" else str(value)


def _points(values: Mapping[int, float | None]) -> list[Json]:
    return [{"timestamp": iso_of(bucket), "value": values[bucket]} for bucket in sorted(values)]


def aggregate(engine: Engine, asked: Aggregate) -> Json:
    def value_of(filters: Filter) -> float | None:
        without_rows = 0 if asked.aggregation in ("count", "count_distinct") else None
        return next(iter(_values(engine, filters, asked.aggregation).values()), without_rows)

    value = value_of(asked.as_filter())
    if (distance := asked.distance_to_previous()) is None:
        return {"value": value}
    previous, change = value_of(asked.as_filter(distance)), None
    if value is not None and previous:
        change = nearest_double((Fraction(value) - Fraction(previous)) / abs(Fraction(previous)) * 100)
    return {"value": value, "previousValue": previous, "changePercent": change}


def breakdown(engine: Engine, asked: Breakdown) -> Json:
    values = _values(engine, asked.as_filter(), asked.aggregation, asked.group_by)
    ranked = sorted(values.items(), key=lambda item: (item[1] is None, -(item[1] or 0), group_order(item[0].group)))
    return {
        "groups": [
            {"dimensions": {n: _dimension(n, v) for n, v in zip(asked.group_by, group, strict=True)}, "value": value}
            for (group, _), value in ranked
        ]
    }


def time_series(engine: Engine, asked: TimeSeries) -> Json:
    names = asked.group_by or ()
    values = _values(engine, asked.as_filter(), asked.aggregation, names, Buckets(INTERVALS[asked.interval]))
    by_group: dict[Group, dict[int, float | None]] = defaultdict(dict)
    for (group, bucket), value in values.items():
        by_group[group][bucket] = value
    if not names:
        name = "|".join(filter(None, (asked.feedback_type, asked.feedback_source)))
        return {"series": [{"name": name, "points": _points(by_group[()])}]}
    return {
        "series": [
            {
                "name": "|".join(_dimension(n, v) or "" for n, v in zip(names, group, strict=True)),
                "points": _points(by_group[group]),
            }
            for group in sorted(by_group, key=group_order)
        ]
    }


def percentiles(engine: Engine, asked: Percentiles) -> Json:
    tallies = engine.tallies(Query(asked.as_filter(), (), Buckets(INTERVALS[asked.interval]), needs="histogram"))
    found = {bucket: tally.percentiles(asked.percentiles) for (_, bucket), tally in tallies.items() if tally.numbers}
    return {
        "series": [
            {"percentile": share, "points": _points({bucket: values[number] for bucket, values in found.items()})}
            for number, share in enumerate(asked.percentiles)
        ]
    }
