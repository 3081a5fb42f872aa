"""Travila's routes that write. They address a message by its sequence. The reading function serves `listing`."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool, StringConstraints

from thumbtally.errors import InvalidInput
from thumbtally.http.app import App
from thumbtally.http.routes import Router
from thumbtally.model.feedback_types import SCALE, THUMBS
from thumbtally.model.limits import CONTENT_BYTES, EXACT_INTEGERS, Content, PathId
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.records import Rating
from thumbtally.wiring import Services
from thumbtally_functions.travila import protojson
from thumbtally_functions.travila.protojson import Integer, Request
from thumbtally_functions.travila.wire import TRAVILA, Json, message_json

router = Router(TRAVILA)

_MOST_PARTS = 1000
_EXAMPLE = {"conversationKey": "chat-1", "messageSequence": 2}


class MessageAddress(Request):
    # A thumb without `thumbUp` is a thumbs-down, so a misspelt field must not be ignored.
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


class TextPart(Request):
    type: Literal["CONTENT_PART_TYPE_TEXT"] = "CONTENT_PART_TYPE_TEXT"
    content: Content = ""


class UserMessage(Request):
    role: Literal["ROLE_USER"] = "ROLE_USER"
    content: Annotated[list[TextPart], Field(min_length=1, max_length=_MOST_PARTS, fail_fast=True)]


class SendMessage(Request):
    conversation_key: PathId
    user_message: UserMessage

    def text(self) -> str:
        text = "\n".join(part.content for part in self.user_message.content)
        if not 0 < len(text.encode()) <= CONTENT_BYTES:
            raise InvalidInput("userMessage.content", f"must hold text, of at most 256 KB ({CONTENT_BYTES} bytes)")
        return text


@router.route(
    "POST",
    "/api/v1/llm/rate-message",
    Scope.FEEDBACK_WRITE,
    example=_EXAMPLE | {"kind": "FEEDBACK_KIND_THUMB", "thumbUp": True},
)
def rate_message(services: Services, caller: Caller, body: RateMessage) -> Json:
    rated = services.voting.rate_by_sequence(caller, body.conversation_key, body.message_sequence, body.as_rating())
    return protojson.message(ratedMessage=message_json(rated.message, rated.selections), isUpdate=rated.had_rating)


@router.route("POST", "/api/v1/llm/delete-message-rating", Scope.FEEDBACK_WRITE, example=_EXAMPLE)
def delete_message_rating(services: Services, caller: Caller, body: MessageAddress) -> Json:
    rated = services.voting.withdraw_by_sequence(caller, body.conversation_key, body.message_sequence)
    return protojson.message(ratedMessage=message_json(rated.message, rated.selections), removed=rated.had_rating)


@router.route(
    "POST",
    "/api/v1/llm/send-message",
    Scope.FEEDBACK_WRITE,
    example={"conversationKey": "chat-1", "userMessage": {"content": [{"content": "And of Chile?"}]}},
)
def send_message(services: Services, caller: Caller, body: SendMessage) -> Json:
    message = services.conversations.say(caller, body.conversation_key, body.text())
    return {"sequence": str(message.sequence)}


app = App(router)
handle = app.handle
