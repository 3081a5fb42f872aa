"""The responses of Mastra's routes. Those of the native API are in `thumbtally.schemas`."""

from thumbtally.model.limits import Instant
from thumbtally.schemas.base import Response
from thumbtally.schemas.records import RecordResponse


class Pagination(Response):
    total: int
    page: int
    per_page: int
    has_more: bool


class Delta(Response):
    limit: int
    has_more: bool


class FeedbackList(Response):
    feedback: list[RecordResponse]
    pagination: Pagination | None = None
    delta: Delta | None = None
    delta_cursor: str | None = None


class Aggregate(Response):
    value: float | None
    previous_value: float | None = None
    change_percent: float | None = None


class BreakdownGroup(Response):
    dimensions: dict[str, str | None]
    value: float | None


class Breakdown(Response):
    groups: list[BreakdownGroup]


class SeriesPoint(Response):
    timestamp: Instant
    value: float | None


class NamedSeries(Response):
    name: str
    points: list[SeriesPoint]


class TimeSeries(Response):
    series: list[NamedSeries]


class PercentileSeries(Response):
    percentile: float
    points: list[SeriesPoint]


class Percentiles(Response):
    series: list[PercentileSeries]
