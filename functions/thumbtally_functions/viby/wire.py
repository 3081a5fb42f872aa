"""Viby's form of a record and of an error."""

from typing import Any

from thumbtally import errors
from thumbtally.http.routes import Dialect, WithStatus
from thumbtally.http.statuses import STATUSES, entry_for
from thumbtally.model.instants import iso
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord

Json = dict[str, Any]

_STATUSES = {**STATUSES, errors.IdempotencyKeyReused: 400}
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


def _render_error(error: Exception) -> WithStatus[Json]:
    if isinstance(error, errors.NotRatable):
        # Viby does not expose a user's message, so rating one looks like rating a message that does not exist.
        error = errors.ConversationNotFound()
    status = entry_for(error, _STATUSES)
    return WithStatus(status, {"error": str(error), "code": _CODES[status]})


VIBY = Dialect("/api/viby/", _render_error)


def attribution_json(record: Record) -> Json:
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


def feedback_json(stored: StoredRecord) -> Json:
    """Viby's records are immutable, so they do not follow their answer, except to fill a gap."""
    record = stored.as_captured()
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
