"""Mastra's storage methods, under their own names. `filters` is Mastra's FeedbackFilter, in either spelling."""

import uuid
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from pydantic.alias_generators import to_camel
from pydantic_core import to_json

from thumbtally.client import wire
from thumbtally.client.calls import Call, R, Steps
from thumbtally.client.mastra_responses import Aggregate, Breakdown, FeedbackList, Percentiles, TimeSeries
from thumbtally.client.methods import records
from thumbtally.client.wire import Fields
from thumbtally.model.attribution import Attribution, Context
from thumbtally.model.instants import FixedInterval
from thumbtally.model.limits import MOST_DELETED
from thumbtally.model.records import Feedback, ImportRow, ReviewStatus
from thumbtally.schemas.base import Response
from thumbtally.schemas.records import ImportCounts, RecordResponse

Aggregation = Literal["sum", "avg", "min", "max", "count", "count_distinct", "last"]

_FEEDBACK = "/api/observability/feedback"
_STACK_LEVEL_OF_CALLER = 4
_GENERATION_FIELDS = Attribution.model_fields.keys() - Context.model_fields.keys()
_ONLY_IMPORTED = {"conversationId", "messageId", *map(to_camel, _GENERATION_FIELDS)}


def add_feedback(
    feedback: Feedback | Fields,
    *,
    trace_id: str | None = None,
    span_id: str | None = None,
    correlation_context: Fields | None = None,
    rater: str | None = None,
) -> Steps[str]:
    """Add feedback to a trace or a span, and return its id."""
    context = wire.fields(correlation_context or {})
    trace = wire.given_fields(trace_id=trace_id, span_id=span_id)
    return create_feedback({**context, **wire.fields(feedback), **trace}, rater=rater)


def create_feedback(feedback: Feedback | Fields, *, rater: str | None = None) -> Steps[str]:
    """Store one record, and return its id. With a timestamp of its own it is an import."""
    record = wire.given_fields(**wire.fields(feedback))
    feedback_id: str = record.setdefault("feedbackId", str(uuid.uuid4()))
    if "timestamp" in record:
        yield from batch_create_feedback([record | wire.given_fields(feedback_user_id=rater)])
        return feedback_id
    dropped = ", ".join(sorted(record.keys() & _ONLY_IMPORTED))
    if dropped:
        advice = "Register a message, or give a timestamp to import."
        warnings.warn(f"Not stored: {dropped}. {advice}", stacklevel=_STACK_LEVEL_OF_CALLER)
    yield Call(Response, "POST", _FEEDBACK, {"feedback": record}, rater=rater)
    return feedback_id


def batch_create_feedback(feedbacks: Iterable[ImportRow | Fields]) -> Steps[ImportCounts]:
    """Store any number of records, each with its own timestamp."""
    return records.import_feedback(_as_import_row(feedback) for feedback in feedbacks)


def list_feedback(
    *,
    filters: Fields | None = None,
    page: int | None = None,
    per_page: int | None = None,
    direction: Literal["ASC", "DESC"] | None = None,
    mode: Literal["page", "delta"] | None = None,
    after: str | None = None,
    limit: int | None = None,
    rater: str | None = None,
) -> Steps[FeedbackList]:
    """One page, or in delta mode what became live after a cursor."""
    paging = wire.given_fields(page=page, per_page=per_page, direction=direction, mode=mode, after=after, limit=limit)
    query = {name: _query_text(value) for name, value in (_filters_as_json(filters) | paging).items()}
    return Call(FeedbackList, "GET", _FEEDBACK, query=query, rater=rater).send()


def delete_feedback(feedback_ids: Iterable[str]) -> Steps[None]:
    """Delete any number of records."""
    for ids in wire.id_batches(feedback_ids, MOST_DELETED):
        yield Call(Response, "DELETE", _FEEDBACK, {"feedbackIds": ids})


def set_review_status(feedback_id: str, review_status: ReviewStatus) -> Steps[RecordResponse]:
    """Set one record's review status, and return the record."""
    path = f"{_FEEDBACK}/{wire.path_segment(feedback_id)}/review-status"
    return Call(RecordResponse, "PATCH", path, {"reviewStatus": review_status}).send()


def get_feedback_aggregate(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    compare_period: Literal["previous_period", "previous_day", "previous_week"] | None = None,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[Aggregate]:
    """One figure, and with `compare_period` its change from an earlier period."""
    options = wire.given_fields(aggregation=aggregation, compare_period=compare_period)
    return _query(Aggregate, "aggregate", options, feedback_type, feedback_source, filters)


def get_feedback_breakdown(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    group_by: str | Sequence[str],
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[Breakdown]:
    """One figure for each group."""
    options = wire.given_fields(aggregation=aggregation, group_by=wire.field_names(group_by))
    return _query(Breakdown, "breakdown", options, feedback_type, feedback_source, filters)


def get_feedback_time_series(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    interval: FixedInterval,
    group_by: str | Sequence[str] | None = None,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[TimeSeries]:
    """One figure for each interval, and for each group if there are groups."""
    options = wire.given_fields(aggregation=aggregation, interval=interval, group_by=wire.field_names(group_by))
    return _query(TimeSeries, "timeseries", options, feedback_type, feedback_source, filters)


def get_feedback_percentiles(
    feedback_type: str,
    percentiles: Sequence[float],
    *,
    interval: FixedInterval,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[Percentiles]:
    """Each percentile, from 0 to 1, for each interval."""
    options = wire.given_fields(percentiles=percentiles, interval=interval)
    return _query(Percentiles, "percentiles", options, feedback_type, feedback_source, filters)


def _query(
    response_model: type[R], route: str, options: Fields, type_name: str, source: str | None, filters: Fields | None
) -> Steps[R]:
    which_records = wire.given_fields(
        feedback_type=type_name, feedback_source=source, filters=_filters_as_json(filters)
    )
    return Call(response_model, "POST", f"{_FEEDBACK}/{route}", {**which_records, **options}).send()


def _as_import_row(feedback: ImportRow | Fields) -> Fields:
    """Mastra also calls `feedbackSource` by the name `source`, which the import does not know."""
    row = wire.fields(feedback)
    source = row.pop("source", None)
    if source and not row.get("feedbackSource"):
        row["feedbackSource"] = source
    return row


def _filters_as_json(filters: Fields | None) -> dict[str, Any]:
    given = wire.given_fields(**(filters or {}))
    return {name: _filters_as_json(value) if isinstance(value, Mapping) else value for name, value in given.items()}


def _query_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return to_json(value).decode()
