"""Tells from a function's event and result whether it removed users' text, or reported a removal as complete.

The deployed code does not know that it runs locally, so the local stack has to recognise these invocations itself.
"""

import base64
import json
import re
from typing import Any

from thumbtally.model.messages import MessagePatch
from thumbtally.model.private_text import text_fields
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.store import StreamChange
from thumbtally_cli.local.functions import Event

SWEEPER = "SweeperFunction"
"""The function that carries out erasures, retention and the deletion of conversations, as jobs."""

GET_ERASURE = "GET /v1/erasures/{erasureId}"
GET_SETTINGS = "GET /v1/settings"
PATCH_MESSAGE = "PATCH /v1/conversations/{conversationId}/messages/{messageId}"
ROUTES_THAT_REMOVE = {
    "POST /v1/deletions",
    "DELETE /api/observability/feedback",
    "PUT /api/observability/feedback/{feedbackId}",
    "PUT /api/observability/feedback/{proxy+}",
}

_WRITING_OPERATIONS = ("PutItem", "TransactWriteItems")
_REMOVAL_FLAG = re.compile(rb'"(erased|expired)": ?\{"N"')


def may_have_removed_text(function: str, event: Event, result: Any) -> bool:
    if function == SWEEPER:
        return any(not _is_preview_job(record) for record in event.get("Records", []))
    route = event.get("routeKey")
    if route in ROUTES_THAT_REMOVE:
        return _succeeded(result)
    if route == PATCH_MESSAGE:
        return _succeeded(result) and _patch_sets_text(event)
    return False


def stores_item_without_its_text(operation: str, body: bytes) -> bool:
    """Whether a DynamoDB request writes an erased or expired item.

    Not only the sweeper does: a message can turn out to be an erased person's, and a vote follows its answer.
    """
    return operation in _WRITING_OPERATIONS and _REMOVAL_FLAG.search(body) is not None


def reports_finished_erasure(event: Event, result: Any) -> bool:
    if event.get("routeKey") != GET_ERASURE:
        return False
    receipt = json.loads(result["body"])
    return bool(receipt.get("status") == "done")


def reports_applied_retention(event: Event, result: Any) -> bool:
    if event.get("routeKey") != GET_SETTINGS:
        return False
    settings = json.loads(result["body"])
    return bool(settings.get("appliedAt"))


def _is_preview_job(stream_record: dict[str, Any]) -> bool:
    """A preview only counts what a retention period would remove."""
    job = StreamChange.in_stream(stream_record)
    return job.ref == feedback_keys.preview(job.tenant).ref


def _succeeded(result: Any) -> bool:
    return bool(result["statusCode"] < 300)


def _patch_sets_text(event: Event) -> bool:
    body = event["body"].encode()
    if event["isBase64Encoded"]:
        body = base64.b64decode(body)
    patched_fields = json.loads(body)
    text_fields_in_json = [MessagePatch.model_fields[name].alias for name in text_fields(MessagePatch)]
    return any(field in patched_fields for field in text_fields_in_json)
