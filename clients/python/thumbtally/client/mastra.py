"""Mastra's storage calls, under their own names. `filters` is Mastra's FeedbackFilter, in either spelling."""

import uuid
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from pydantic.alias_generators import to_camel
from pydantic_core import to_json

from thumbtally.client import answers, native, wire
from thumbtally.client.calls import A, Call, Steps
from thumbtally.client.wire import Fields
from thumbtally.model.attribution import Attribution, Context
from thumbtally.model.instants import FixedInterval
from thumbtally.model.limits import MOST_DELETED
from thumbtally.model.records import Feedback, ImportRow, ReviewStatus

Aggregation = Literal["sum", "avg", "min", "max", "count", "count_distinct", "last"]

_FEEDBACK = "/api/observability/feedback"
_CALLER_OF_THE_METHOD = 4
_GENERATION = Attribution.model_fields.keys() - Context.model_fields.keys()
_NOT_CREATED = {"conversationId", "messageId", *map(to_camel, _GENERATION)}


def add_feedback(
    feedback: Feedback | Fields,
    *,
    trace_id: str | None = None,
    span_id: str | None = None,
    correlation_context: Fields | None = None,
    rater: str | None = None,
) -> Steps[str]:
    """Add feedback to a trace or a span, and return its id."""
    anchor = wire.present(trace_id=trace_id, span_id=span_id)
    context = wire.fields(correlation_context or {})
    return create_feedback({**context, **wire.fields(feedback), **anchor}, rater=rater)


def create_feedback(feedback: Feedback | Fields, *, rater: str | None = None) -> Steps[str]:
    """Store one record, and return its id. With a timestamp of its own it is an import."""
    record = wire.present(**wire.fields(feedback))
    feedback_id: str = record.setdefault("feedbackId", str(uuid.uuid4()))
    if "timestamp" in record:
        yield from native.import_feedback([{**record, **wire.present(feedback_user_id=rater)}])
        return feedback_id
    if dropped := ", ".join(sorted(record.keys() & _NOT_CREATED)):
        advice = "Register a message, or give a timestamp to import."
        warnings.warn(f"Not stored: {dropped}. {advice}", stacklevel=_CALLER_OF_THE_METHOD)
    yield Call(answers.Answer, "POST", _FEEDBACK, {"feedback": record}, rater=rater)
    return feedback_id


def batch_create_feedback(feedbacks: Iterable[ImportRow | Fields]) -> Steps[answers.ImportCounts]:
    """Store any number of records, each with its own timestamp."""
    return native.import_feedback(feedbacks)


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
) -> Steps[answers.FeedbackList]:
    """One page; or, in delta mode, what became live after a cursor."""
    paging = wire.present(page=page, per_page=per_page, direction=direction, mode=mode, after=after, limit=limit)
    query = {
        name: value if isinstance(value, str) else to_json(value).decode()
        for name, value in {**_filters(filters), **paging}.items()
    }
    return Call(answers.FeedbackList, "GET", _FEEDBACK, query=query, rater=rater).send()


def delete_feedback(feedback_ids: Iterable[str]) -> Steps[None]:
    for ids in wire.groups_of(MOST_DELETED, feedback_ids):
        yield Call(answers.Answer, "DELETE", _FEEDBACK, {"feedbackIds": ids})


def set_review_status(feedback_id: str, review_status: ReviewStatus) -> Steps[answers.Record]:
    path = f"{_FEEDBACK}/{wire.segment(feedback_id)}/review-status"
    return Call(answers.Record, "PATCH", path, {"reviewStatus": review_status}).send()


def get_feedback_aggregate(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    compare_period: Literal["previous_period", "previous_day", "previous_week"] | None = None,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[answers.Aggregate]:
    question = wire.present(aggregation=aggregation, compare_period=compare_period)
    return _ask(answers.Aggregate, "aggregate", question, feedback_type, feedback_source, filters)


def get_feedback_breakdown(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    group_by: str | Sequence[str],
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[answers.Breakdown]:
    question = wire.present(aggregation=aggregation, group_by=wire.field_names(group_by))
    return _ask(answers.Breakdown, "breakdown", question, feedback_type, feedback_source, filters)


def get_feedback_time_series(
    feedback_type: str,
    aggregation: Aggregation,
    *,
    interval: FixedInterval,
    group_by: str | Sequence[str] | None = None,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[answers.TimeSeries]:
    question = wire.present(aggregation=aggregation, interval=interval, group_by=wire.field_names(group_by))
    return _ask(answers.TimeSeries, "timeseries", question, feedback_type, feedback_source, filters)


def get_feedback_percentiles(
    feedback_type: str,
    percentiles: Sequence[float],
    *,
    interval: FixedInterval,
    feedback_source: str | None = None,
    filters: Fields | None = None,
) -> Steps[answers.Percentiles]:
    question = wire.present(percentiles=percentiles, interval=interval)
    return _ask(answers.Percentiles, "percentiles", question, feedback_type, feedback_source, filters)


def _ask(
    answer: type[A], route: str, question: Fields, kind: str, source: str | None, filters: Fields | None
) -> Steps[A]:
    subject = wire.present(feedback_type=kind, feedback_source=source, filters=_filters(filters))
    return Call(answer, "POST", f"{_FEEDBACK}/{route}", {**subject, **question}).send()


def _filters(given: Fields | None) -> dict[str, Any]:
    return {
        name: _filters(value) if isinstance(value, Mapping) else value
        for name, value in wire.present(**(given or {})).items()
    }
