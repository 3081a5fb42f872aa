"""A method for each native route.

`rater` is the user on whose behalf a secret key acts; a user token needs none. `**filters` are a record's scalar
fields, `reason` and `tag` (one or several), `min_value`, `max_value`, `has_reason`, `self_reported`, `from_`, `to`
and `time_zone`.
"""

import uuid
from collections.abc import Iterable, Sequence
from datetime import date
from operator import attrgetter
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_json

from thumbtally.client import answers, wire
from thumbtally.client.calls import Call, Listing, Steps
from thumbtally.client.wire import Fields, Filter
from thumbtally.model.feedback_types import Kind
from thumbtally.model.instants import Interval
from thumbtally.model.limits import BATCH, MOST_DELETED, PAGE
from thumbtally.model.records import Feedback, ImportRow, ReviewStatus

_PARENT_BYTES = len(to_json({"parentId": "x" * 200}))


def health() -> Steps[str]:
    return (yield from Call(answers.Health, "GET", "/health").send()).status


def me() -> Steps[answers.Identity]:
    """The tenant, scopes and user of this client's credential."""
    return Call(answers.Identity, "GET", "/v1/me").send()


def create_token(user_id: str, *, ttl_seconds: int | None = None) -> Steps[answers.Token]:
    """Mint a token with which a browser rates as this user."""
    return Call(answers.Token, "POST", "/v1/tokens", wire.present(user_id=user_id, ttl_seconds=ttl_seconds)).send()


def register_messages(
    conversation_id: str,
    messages: Iterable[BaseModel | Fields],
    *,
    members: Iterable[str] = (),
    tools: Iterable[Fields] | None = None,
) -> Steps[list[answers.Registered]]:
    """Register any number of messages, in order, and add the members. A message is ours or OpenAI's."""
    path = f"{_conversation(conversation_id)}/messages"
    beside = wire.present(members=wire.listed(members) or None, tools=None if tools is None else list(tools))
    parts = list(wire.batches(map(wire.fields, messages), reserved=len(to_json(beside)) + _PARENT_BYTES)) or [[]]
    registered: list[answers.Registered] = []
    for before, part in zip([None, *parts], parts, strict=False):
        # Only the order within one call ties a message with no id to its neighbours, so a split must name the parent.
        if before and not (before[-1].get("id") and part[0].get("id")):
            part[0].setdefault("parentId", registered[-1].id)
        stored = yield from Call(answers.Registration, "POST", path, {**beside, "messages": part}).send()
        registered += stored.messages
    return registered


def update_message(conversation_id: str, message_id: str, **fields: Any) -> Steps[answers.Message]:
    """Overwrite a message's `content`, `metadata`, or generation and context fields."""
    call = Call(answers.Patched, "PATCH", _message(conversation_id, message_id), wire.fields(fields))
    return (yield from call.send()).message


def iter_message_pages(conversation_id: str) -> Listing[answers.MessagePage]:
    """The same messages as `iter_messages`, in pages that also have the conversation's `tools`."""
    return Listing(iter_messages(conversation_id).first, lambda page: [page])


def iter_messages(conversation_id: str, *, feedback: bool = False) -> Listing[answers.Message]:
    """Every message of a conversation, by sequence. `feedback` adds each one's live records."""
    path, query = f"{_conversation(conversation_id)}/messages", wire.query(include="feedback" if feedback else None)
    return Listing(Call(answers.MessagePage, "GET", path, query=query), attrgetter("messages"))


def delete_conversation(conversation_id: str) -> Steps[None]:
    yield Call(answers.Answer, "DELETE", _conversation(conversation_id))


def rate(
    conversation_id: str,
    message_id: str,
    value: float | str,
    *,
    rater: str | None = None,
    feedback_type: str = "thumbs",
    reasons: Iterable[str] | None = None,
    comment: str | None = None,
    correction: str | None = None,
    metadata: Fields | None = None,
    feedback_source: str | None = None,
    idempotency_key: str | None = None,
) -> Steps[answers.Record]:
    """Vote. Each call has an idempotency key of its own unless one is given."""
    rating = wire.present(
        feedback_type=feedback_type,
        value=value,
        reasons=wire.listed(reasons),
        comment=comment,
        correction=correction,
        metadata=metadata,
        feedback_source=feedback_source,
        idempotency_key=str(uuid.uuid4()) if idempotency_key is None else idempotency_key,
    )
    call = Call(answers.Rated, "POST", _votes(conversation_id, message_id), rating, rater=rater)
    return (yield from call.send()).feedback


def get_history(
    conversation_id: str, message_id: str, *, rater: str | None = None, feedback_type: str | None = None
) -> Steps[answers.History]:
    """The rater's records on a message, oldest first, and the one that is selected."""
    query = wire.query(feedback_type=feedback_type)
    return Call(answers.History, "GET", _votes(conversation_id, message_id), query=query, rater=rater).send()


def withdraw(
    conversation_id: str,
    message_id: str,
    *,
    rater: str | None = None,
    feedback_type: str | None = None,
    feedback_id: str | None = None,
) -> Steps[bool]:
    """Clear the rater's selection, and say whether there was one. With `feedback_id`, only if it is that record."""
    query = wire.query(feedback_type=feedback_type, feedback_id=feedback_id)
    call = Call(answers.Withdrawal, "DELETE", _votes(conversation_id, message_id), query=query, rater=rater)
    return (yield from call.send()).removed


def get_selections(
    conversation_id: str, *, rater: str | None = None, feedback_type: str | None = None
) -> Steps[list[answers.Record]]:
    """The rater's current votes in a conversation."""
    path, query = f"{_conversation(conversation_id)}/feedback", wire.query(feedback_type=feedback_type)
    return Listing(Call(answers.RecordPage, "GET", path, query=query, rater=rater), attrgetter("feedback")).whole()


def submit_feedback(feedback: Feedback | Fields, *, rater: str | None = None) -> Steps[answers.Record]:
    """Store a free-standing record. It gets one id for all its tries, unless it has one."""
    record = {"feedbackId": str(uuid.uuid4()), **wire.present(**wire.fields(feedback))}
    return (yield from Call(answers.Rated, "POST", "/v1/feedback", record, rater=rater).send()).feedback


def import_feedback(rows: Iterable[ImportRow | Fields]) -> Steps[answers.ImportCounts]:
    """Import any number of rows. An error leaves the earlier batches stored, and repeating them is harmless."""
    counts = answers.ImportCounts.zero()
    for batch in wire.batches(map(wire.fields, rows)):
        counts += yield from Call(answers.ImportCounts, "POST", "/v1/import", {"feedback": batch}).send()
    return counts


def iter_feedback(*, content: bool = False, **filters: Filter) -> Listing[answers.Record]:
    """Every live record that passes the filters, newest first.

    `content` adds the prompt and the completion. `q` searches the comments and corrections.
    """
    query = wire.query(**{"limit": PAGE, **filters}, include="content" if content else None)
    return Listing(Call(answers.RecordPage, "GET", "/v1/feedback", query=query), attrgetter("feedback"))


def get_changes(after: str | None = None, *, limit: int | None = None) -> Steps[answers.Changes]:
    """One page of what changed after a cursor. Without one: no changes, and the cursor of now."""
    return Call(answers.Changes, "GET", "/v1/changes", query=wire.query(after=after, limit=limit)).send()


def review(feedback_ids: Iterable[str], review_status: ReviewStatus = "reviewed") -> Steps[answers.Reviews]:
    """Set the review status of any number of records."""
    updated: list[str] = []
    not_live: list[str] = []
    for ids in wire.groups_of(BATCH, feedback_ids):
        body = {"feedbackIds": ids, "reviewStatus": review_status}
        done = yield from Call(answers.Reviews, "POST", "/v1/reviews", body).send()
        updated += done.updated
        not_live += done.not_live
    return answers.Reviews(updated=updated, not_live=not_live)


def delete_records(feedback_ids: Iterable[str]) -> Steps[int]:
    """Delete any number of records, and say how many there were."""
    deleted = 0
    for ids in wire.groups_of(MOST_DELETED, feedback_ids):
        deleted += (yield from Call(answers.Deletions, "POST", "/v1/deletions", {"feedbackIds": ids}).send()).deleted
    return deleted


def define_type(
    name: str,
    kind: Kind,
    *,
    min: float | None = None,
    max: float | None = None,
    integer: bool | None = None,
    categories: Iterable[str] | None = None,
    higher_is_better: bool | None = None,
    open_to_users: bool | None = None,
    description: str | None = None,
) -> Steps[answers.FeedbackType]:
    """Define a feedback type, or widen one."""
    definition = wire.present(
        kind=kind,
        min=min,
        max=max,
        integer=integer,
        categories=wire.listed(categories),
        higher_is_better=higher_is_better,
        open_to_users=open_to_users,
        description=description,
    )
    return (yield from Call(answers.Defined, "PUT", f"/v1/types/{wire.segment(name)}", definition).send()).type


def iter_types() -> Listing[answers.FeedbackType]:
    """The types that are built in, defined, or merely seen in records."""
    return Listing(Call(answers.TypePage, "GET", "/v1/types"), attrgetter("types"))


def analytics(
    *,
    group_by: str | Sequence[str] | None = None,
    interval: Interval | None = None,
    include: str | Sequence[str] | None = None,
    **filters: Filter,
) -> Steps[answers.Analytics]:
    """Counts and rates. `include` takes `raters`, `answers` or both."""
    query = wire.query(
        group_by=wire.comma_list(group_by), interval=interval, include=wire.comma_list(include), **filters
    )
    return Call(answers.Analytics, "GET", "/v1/analytics", query=query).send()


def decide(
    by: str | None = None,
    a: str | float | None = None,
    b: str | float | None = None,
    *,
    split: str | date | None = None,
    **filters: Filter,
) -> Steps[answers.Decision]:
    """Say which side is better, counting each rater once: two values of a field, or before and after `split`."""
    query = wire.query(**_sides(by, a, b), split=split, **filters)
    return Call(answers.Decision, "GET", "/v1/analytics/decision", query=query).send()


def erase(user_id: str) -> Steps[str]:
    """Start to erase a user, and return the erasure's id."""
    return (yield from Call(answers.Erasure, "POST", "/v1/erasures", {"userId": user_id}).send()).erasure_id


def get_erasure_status(erasure_id: str) -> Steps[Literal["pending", "done"]]:
    return (yield from Call(answers.ErasureState, "GET", f"/v1/erasures/{wire.segment(erasure_id)}").send()).status


def _sides(by: str | None, a: str | float | None, b: str | float | None) -> dict[str, str | None]:
    values = {side: wire.literal(by or "", value) for side, value in wire.present(a=a, b=b).items()}
    return {"by": wire.comma_list(by), **values}


def _conversation(conversation_id: str) -> str:
    return f"/v1/conversations/{wire.segment(conversation_id)}"


def _message(conversation_id: str, message_id: str) -> str:
    return f"{_conversation(conversation_id)}/messages/{wire.segment(message_id)}"


def _votes(conversation_id: str, message_id: str) -> str:
    return f"{_message(conversation_id, message_id)}/feedback"
