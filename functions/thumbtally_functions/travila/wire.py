"""Travila's form of a message, a score and an error."""

from collections.abc import Iterable
from typing import Any

from thumbtally.http.routes import Dialect, WithStatus
from thumbtally.http.statuses import STATUSES, entry_for
from thumbtally.model.feedback_types import SCALE, THUMBS
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.records import USER_SOURCE, Record
from thumbtally_functions.travila import protojson

Json = dict[str, Any]

KINDS = {THUMBS.name: "FEEDBACK_KIND_THUMB", SCALE.name: "FEEDBACK_KIND_SCALE"}
"""Travila's name for each built-in type. It has none for a type that a tenant defines."""
_GRPC_CODES = {400: 3, 401: 16, 403: 7, 404: 5, 405: 12, 409: 10, 413: 8, 422: 9, 500: 13, 503: 14}


def _render_error(error: Exception) -> WithStatus[Json]:
    status = entry_for(error, STATUSES)
    return WithStatus(status, {"code": _GRPC_CODES[status], "message": str(error)})


TRAVILA = Dialect("/api/v1/", _render_error, accepts_snake_case=True)


def message_json(message: Message, selections: Iterable[Record]) -> Json:
    """A message shows its users' ratings. Reviewers' ratings are no part of the conversation."""
    shown = [record for record in selections if record.feedback_source == USER_SOURCE and record.feedback_type in KINDS]
    parts = []
    if message.content:
        parts.append({"type": "CONTENT_PART_TYPE_TEXT", "content": message.content})
    return protojson.message(
        role=f"ROLE_{message.role.upper()}",
        sequence=str(message.sequence),
        content=parts,
        feedback=[_rating_json(record) for record in shown],
    )


def _rating_json(record: Record) -> Json:
    value: Json = {"rating": record.value}
    if record.feedback_type == THUMBS.name:
        value = {"thumbUp": record.value == 1}
    return protojson.message(
        kind=KINDS[record.feedback_type],
        **value,
        reason=record.comment,
        ratedAt=protojson.timestamp(record.timestamp),
        ratedBy=record.feedback_user_id,
    )


def score_json(record: Record, message: MessageInfo) -> Json:
    source = "SCORE_SOURCE_USER" if record.feedback_source == USER_SOURCE else "SCORE_SOURCE_REVIEWER"
    score = protojson.message(
        conversationKey=record.conversation_id,
        messageSequence=str(message.sequence),
        profileId=record.entity_name,
        source=source,
        kind=KINDS[record.feedback_type],
        reason=record.comment,
        ratedBy=record.feedback_user_id,
        ratedAt=protojson.timestamp(record.timestamp),
    )
    # A score has its value even when that is zero.
    return score | {"value": record.value}
