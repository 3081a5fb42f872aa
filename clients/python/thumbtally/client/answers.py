"""What the API answers."""

from typing import Any, Literal, Self

from pydantic import ConfigDict

from thumbtally.model import messages, records
from thumbtally.model.feedback_types import Kind
from thumbtally.model.limits import Instant, Model, Value


class Answer(Model):
    """Keeps the fields that a later server adds, in `model_extra`."""

    model_config = ConfigDict(extra="allow")


class Record(records.Record, Answer):
    """`prompt` and `completion` are filled only in a list that asked for content."""

    model_config = Answer.model_config

    source: str | None = None
    prompt: str | None = None
    completion: str | None = None


class Message(messages.Message, Answer):
    """`feedback` is filled only in a list that asked for it."""

    model_config = Answer.model_config

    feedback: list[Record] | None = None


class Page(Answer):
    next_cursor: str | None = None


class Health(Answer):
    status: str


class Identity(Answer):
    tenant: str
    scopes: list[str]
    user_id: str | None = None
    label: str | None = None
    key_id: str | None = None


class Token(Answer):
    token: str
    expires_at: Instant


class Registered(Answer):
    id: str
    sequence: int


class Registration(Answer):
    messages: list[Registered]


class Patched(Answer):
    message: Message


class MessagePage(Page):
    messages: list[Message]
    tools: list[dict[str, Any]] | None = None


class Rated(Answer):
    feedback: Record


class History(Answer):
    feedback: list[Record]
    selected: Record | None


class Withdrawal(Answer):
    removed: bool


class RecordPage(Page):
    feedback: list[Record]


class FeedbackType(Answer):
    """`kind` is None for a type that was merely seen. `complaints` holds the filters that select its complaints."""

    name: str
    defined: bool
    built_in: bool = False
    kind: Kind | None = None
    min: int | float | None = None
    max: int | float | None = None
    integer: bool | None = None
    categories: list[str] | None = None
    higher_is_better: bool | None = None
    open_to_users: bool | None = None
    description: str | None = None
    complaints: dict[str, int | float] | None = None


class Defined(Answer):
    type: FeedbackType


class TypePage(Page):
    types: list[FeedbackType]


class Reviews(Answer):
    updated: list[str]
    not_live: list[str]


class Deletions(Answer):
    deleted: int


class Change(Answer):
    """`type` is added, reviewed or removed, and a later server may have more. A removed record has no `feedback`."""

    id: str
    type: str
    feedback_id: str
    feedback: Record | None = None


class Changes(Answer):
    changes: list[Change]
    cursor: str
    has_more: bool


class Side(Answer):
    """Figures in which each rater counts once: `mean` is the mean of the raters' own means."""

    raters: int
    votes: int
    mean: float | None
    interval: tuple[float, float] | None
    top_share: float | None
    answers: int | None = None


class Stats(Answer):
    """From `positive` to `confidence_interval` the fields are for binary types, such as thumbs."""

    count: int
    mean: float | None
    positive: int | None = None
    negative: int | None = None
    positive_rate: float | None = None
    confidence_interval: tuple[float, float] | None = None
    categories: dict[str, int] | None = None
    strings: int | None = None


class Bucket(Stats):
    timestamp: Instant


class Totals(Stats):
    series: tuple[Bucket, ...] = ()
    by_rater: Side | None = None
    answers: int | None = None
    votes_per_answer: float | None = None


class Group(Totals):
    dimensions: dict[str, Value | None]


class Figures(Answer):
    """`left_out` counts the self-reported records that are in none of the figures."""

    left_out: int = 0
    left_out_is_bound: bool = False


class Analytics(Figures):
    totals: Totals
    groups: list[Group]


class DecisionWarning(Answer):
    code: str
    message: str


class Decision(Figures):
    """The difference is b minus a."""

    a: Side
    b: Side
    difference: float | None
    interval: tuple[float, float] | None
    verdict: Literal["a_better", "b_better", "inconclusive", "too_few_raters"]
    warnings: list[DecisionWarning]


class ImportCounts(Answer):
    imported: int
    unchanged: int
    skipped: int

    @classmethod
    def zero(cls) -> Self:
        return cls(imported=0, unchanged=0, skipped=0)

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: getattr(self, name) + getattr(other, name) for name in ImportCounts.model_fields})


class Erasure(Answer):
    erasure_id: str


class ErasureState(Answer):
    status: Literal["pending", "done"]


class Pagination(Answer):
    total: int
    page: int
    per_page: int
    has_more: bool


class Delta(Answer):
    limit: int
    has_more: bool


class FeedbackList(Answer):
    feedback: list[Record]
    pagination: Pagination | None = None
    delta: Delta | None = None
    delta_cursor: str | None = None


class Aggregate(Answer):
    value: float | None
    previous_value: float | None = None
    change_percent: float | None = None


class BreakdownGroup(Answer):
    dimensions: dict[str, str | None]
    value: float | None


class Breakdown(Answer):
    groups: list[BreakdownGroup]


class Point(Answer):
    timestamp: Instant
    value: float | None


class NamedSeries(Answer):
    name: str
    points: list[Point]


class TimeSeries(Answer):
    series: list[NamedSeries]


class PercentileSeries(Answer):
    percentile: float
    points: list[Point]


class Percentiles(Answer):
    series: list[PercentileSeries]
