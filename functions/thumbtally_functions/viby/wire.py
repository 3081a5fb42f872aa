"""Viby's words for a rating, a record and an error."""

from typing import Any, Literal

from pydantic import ConfigDict, field_validator

from thumbtally import errors
from thumbtally.http.api import STATUSES, Answer, entry_for
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.instants import iso
from thumbtally.model.limits import Comment, Metadata, Model, Name, Reasons
from thumbtally.model.records import Rating, Record
from thumbtally.model.stored import StoredRecord

_STATUSES = {**STATUSES, errors.NotRatable: 404, errors.IdempotencyKeyReused: 400}
_CODES = {
    400: "configuration_error",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "body_too_large",
    422: "query_too_broad",
    500: "internal_error",
    503: "unavailable",
}


def render_error(error: Exception) -> Answer[dict[str, str]]:
    status = entry_for(error, _STATUSES)
    # Viby does not expose a user's message, so that one looks like a message that is not there.
    told = errors.ConversationNotFound() if isinstance(error, errors.NotRatable) else error
    return Answer(status, {"error": str(told), "code": _CODES[status]})


class Submission(Model):
    model_config = ConfigDict(extra="ignore")

    rating: Literal["positive", "negative"]
    reasons: Reasons | None = None
    comment: Comment | None = None
    metadata: Metadata | None = None
    idempotency_key: Name | None = None

    @field_validator("idempotency_key", mode="before")
    @classmethod
    def _blank_is_no_key(cls, given: object) -> object:
        return given.strip() or None if isinstance(given, str) else given

    def as_rating(self) -> Rating:
        said = {name: value for name, value in self if name != "rating"}
        return Rating(feedback_type=THUMBS.name, value=int(self.rating == "positive"), **said)


def attribution_json(record: Record) -> dict[str, Any]:
    return {
        "generationId": record.generation_id,
        "attemptId": record.attempt_id,
        "versionId": record.version_id,
        "versionNumber": record.version_number,
        "modelProvider": record.model_provider,
        "modelId": record.model_id,
        "framework": record.framework,
        "executor": record.executor or "model",
        "runtimeAlias": record.runtime_alias or "default",
        "skills": record.skills or {},
    }


def feedback_json(stored: StoredRecord) -> dict[str, Any]:
    record = stored.record
    return {
        "id": record.feedback_id,
        "chatId": record.conversation_id,
        "messageId": record.message_id,
        **attribution_json(record),
        "rating": "positive" if record.value else "negative",
        "reasons": record.reasons,
        "comment": record.comment,
        "metadata": record.metadata or {},
        "idempotencyKey": stored.idempotency_key,
        "createdAt": iso(record.timestamp),
    }
