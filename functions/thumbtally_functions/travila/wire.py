"""Travila's requests, messages, scores and errors."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import repeat
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StringConstraints

from thumbtally.errors import InvalidInput
from thumbtally.http.api import STATUSES, Answer, entry_for
from thumbtally.model.feedback_types import SCALE, THUMBS
from thumbtally.model.limits import BATCH, CONTENT_BYTES, EXACT_INTEGERS, Content, PathId
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.records import USER_SOURCE, Rating, Record
from thumbtally_functions.travila import protojson
from thumbtally_functions.travila.protojson import Integer, Request

Json = dict[str, Any]

_GRPC_CODES = {400: 3, 401: 16, 403: 7, 404: 5, 405: 12, 409: 10, 413: 8, 422: 9, 500: 13, 503: 14}
KINDS = {THUMBS.name: "FEEDBACK_KIND_THUMB", SCALE.name: "FEEDBACK_KIND_SCALE"}
_TEXT = "CONTENT_PART_TYPE_TEXT"


def render_error(error: Exception) -> Answer[Json]:
    status = entry_for(error, STATUSES)
    return Answer(status, {"code": _GRPC_CODES[status], "message": str(error)})


class MessageAddress(Request):
    # A thumb without `thumbUp` is a thumbs-down, so a misspelt field must not be passed over.
    model_config = ConfigDict(extra="forbid")

    conversation_key: PathId
    message_sequence: Annotated[Integer, Field(ge=1, lt=EXACT_INTEGERS)]


class RateMessage(MessageAddress):
    kind: Literal["FEEDBACK_KIND_THUMB", "FEEDBACK_KIND_SCALE"]
    thumb_up: StrictBool = False
    rating: Integer = 0
    reason: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] = ""

    def as_rating(self) -> Rating:
        if self.kind == "FEEDBACK_KIND_THUMB":
            if self.rating:
                raise InvalidInput("rating", "goes with FEEDBACK_KIND_SCALE; a thumb takes thumbUp")
            return Rating(feedback_type=THUMBS.name, value=int(self.thumb_up), comment=self.reason)
        if self.thumb_up:
            raise InvalidInput("thumbUp", "goes with FEEDBACK_KIND_THUMB; a scale takes rating")
        if SCALE.value_error(self.rating):
            raise InvalidInput("rating", "must be an integer from 1 to 10")
        return Rating(feedback_type=SCALE.name, value=self.rating, comment=self.reason)


class ConversationState(Request):
    conversation_key: PathId
    page_token: str = ""


class ContentPart(Request):
    type: Literal["CONTENT_PART_TYPE_TEXT"] = "CONTENT_PART_TYPE_TEXT"
    content: Content = ""


def _joined_if_many(given: Any) -> Any:
    """A body can hold 300,000 parts, and a model for each would take a hundred times as long as parsing them."""
    if not isinstance(given, list) or len(given) <= BATCH:
        return given
    with suppress(TypeError):
        if set(map(dict.get, given, repeat("type"))) <= {None, "", _TEXT}:
            texts = map(dict.get, given, repeat("content"))
            return [{"content": "\n".join(["" if text is None else text for text in texts])}]
    raise ValueError(f"must hold only parts whose type is {_TEXT} and whose content is a string")


class UserMessage(Request):
    role: Literal["ROLE_USER"] = "ROLE_USER"
    content: Annotated[list[ContentPart], Field(min_length=1), BeforeValidator(_joined_if_many)]


class SendMessage(Request):
    conversation_key: PathId
    user_message: UserMessage

    def text(self) -> str:
        text = "\n".join(part.content for part in self.user_message.content)
        if not 0 < len(text.encode()) <= CONTENT_BYTES:
            raise InvalidInput("userMessage.content", f"must hold text, of at most 256 KB ({CONTENT_BYTES} bytes)")
        return text


def _entry_json(record: Record) -> Json:
    is_thumb = record.feedback_type == THUMBS.name
    return protojson.message(
        kind=KINDS[record.feedback_type],
        thumbUp=is_thumb and record.value == 1,
        rating=0 if is_thumb else record.value,
        reason=record.comment,
        ratedAt=protojson.timestamp(record.timestamp),
        ratedBy=record.feedback_user_id,
    )


def message_json(message: Message, selections: Iterable[Record]) -> Json:
    """Reviewers' selections are no part of a conversation, and Travila has no word for a defined type."""
    known = (record for record in selections if record.feedback_source == USER_SOURCE and record.feedback_type in KINDS)
    return protojson.message(
        role=f"ROLE_{message.role.upper()}",
        sequence=str(message.sequence),
        content=[{"type": _TEXT, "content": message.content}] if message.content else [],
        feedback=[_entry_json(record) for record in known],
    )


def score_json(record: Record, message: MessageInfo) -> Json:
    return protojson.message(
        conversationKey=record.conversation_id,
        messageSequence=str(message.sequence),
        profileId=record.entity_name,
        source="SCORE_SOURCE_USER" if record.feedback_source == USER_SOURCE else "SCORE_SOURCE_REVIEWER",
        kind=KINDS[record.feedback_type],
        reason=record.comment,
        ratedBy=record.feedback_user_id,
        ratedAt=protojson.timestamp(record.timestamp),
    ) | {"value": record.value}
