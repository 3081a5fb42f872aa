"""Messages on the native API. OpenAI's chat messages are taken as they are, and their words go no further."""

from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, Self

from pydantic import AliasChoices, ConfigDict, Field, GetPydanticSchema, PlainValidator, TypeAdapter, model_validator
from typing_extensions import TypedDict

from thumbtally.model.attribution import Attribution
from thumbtally.model.limits import BATCH, Content, Instant, Model, Name, PathId, ToolList, check_content_size
from thumbtally.model.messages import Message, MessageInfo, NewMessage, Role
from thumbtally_functions.api.wire import RecordJson

_MOST_PARTS = 1000
_TEXT_PARTS = ("text", "refusal")


class Part(Model):
    """A part of type `text` or `refusal` has its text in the field of that name. Of any other, only `type` is kept."""

    model_config = ConfigDict(extra="ignore")

    type: Name
    text: Any = None
    refusal: Any = None

    @model_validator(mode="after")
    def _has_its_text(self) -> Self:
        if self.type in _TEXT_PARTS and not isinstance(getattr(self, self.type), str):
            raise ValueError(f"a part of type {self.type} must have a string in `{self.type}`")
        return self


_Parts = Annotated[list[Part], Field(max_length=_MOST_PARTS, fail_fast=True)]
_PARTS: TypeAdapter[list[Part]] = TypeAdapter(_Parts, config=ConfigDict(defer_build=True))


class _Joined(NamedTuple):
    text: str
    has_stand_ins: bool = False


def _joined(given: object) -> _Joined:
    if isinstance(given, str):
        return _Joined(check_content_size(given))
    if not isinstance(given, list):
        raise ValueError("must be a string, or a list of parts")
    # A body can hold 80,000 parts, so models are made of them only to say which one is wrong.
    with suppress(TypeError, KeyError):
        kinds = {part["type"] for part in given}
        if len(given) <= _MOST_PARTS and all(isinstance(kind, str) and 1 <= len(kind) <= 200 for kind in kinds):
            texts = [part[kind] if (kind := part["type"]) in _TEXT_PARTS else f"[{kind}]" for part in given]
            return _Joined(check_content_size("\n".join(texts)), not kinds.issubset(_TEXT_PARTS))
    _PARTS.validate_python(given)
    raise ValueError("must be a string, or a list of parts")


def _also(name: str, openai_name: str, **described: Any) -> Any:
    return Field(None, validation_alias=AliasChoices(name, openai_name), **described)


_IGNORED = "Ignored."


class GivenMessage(NewMessage):
    """`toolCalls` and `toolCallId` may be spelled as OpenAI does, `tool_calls` and `tool_call_id`."""

    role: Literal[Role, "developer"] = Field(description="developer is kept as system.")  # type: ignore[assignment]
    content: Annotated[_Joined, PlainValidator(_joined, json_schema_input_type=str | _Parts)] | None = None  # type: ignore[assignment]
    tool_calls: ToolList | None = _also("toolCalls", "tool_calls")
    tool_call_id: Name | None = _also("toolCallId", "tool_call_id")
    refusal: Content | None = Field(None, description="The content, where there is none.")
    annotations: Any = Field(None, description=_IGNORED)
    audio: Any = Field(None, description=_IGNORED)
    parsed: Any = Field(None, description=_IGNORED)
    reasoning: Any = Field(None, description=_IGNORED)
    function_call: Any = _also("functionCall", "function_call", description=_IGNORED)
    reasoning_content: Any = _also("reasoningContent", "reasoning_content", description=_IGNORED)

    def as_new(self) -> NewMessage:
        given = vars(self)
        fields = {name: given[name] for name in NewMessage.model_fields}
        text, has_stand_ins = self.content or (None, False)
        fields |= {
            "role": "system" if self.role == "developer" else self.role,
            "content": text or self.refusal or text,
            "has_stand_ins": has_stand_ins or self.has_stand_ins,
        }
        return NewMessage.model_construct(self.model_fields_set & fields.keys(), **fields)


class Registration(Model):
    members: Annotated[list[Name], Field(max_length=1000)] | None = None
    messages: Annotated[list[GivenMessage], Field(max_length=BATCH)]
    tools: ToolList | None = Field(None, description="The conversation's tool definitions. The latest win.")


MessageJson = Annotated[dict[str, Any], GetPydanticSchema(lambda _, schemas: schemas.generate_schema(Message))]


def message_json(message: Message) -> MessageJson:
    return message.model_copy(update=message.attribution()).model_dump(mode="json", by_alias=True)


class Placed(TypedDict):
    id: str
    sequence: int


class Registered(TypedDict):
    messages: list[Placed]


class Patched(TypedDict):
    message: MessageJson


class ListedMessage(Message):
    feedback: list[RecordJson] = Field([], description="Its live records of every type, with include=feedback.")


class MessagePage(TypedDict):
    messages: list[Annotated[dict[str, Any], GetPydanticSchema(lambda _, of: of.generate_schema(ListedMessage))]]
    tools: list[dict[str, Any]] | None
    nextCursor: str | None


class ListedAnswer(Attribution):
    """An assistant message that was put up for rating, without its text."""

    conversation_id: PathId
    message_id: PathId
    created_at: Instant


AnswerJson = Annotated[dict[str, Any], GetPydanticSchema(lambda _, schemas: schemas.generate_schema(ListedAnswer))]


class AnswerPage(TypedDict):
    """`seed` comes with a sample."""

    answers: list[AnswerJson]
    nextCursor: str | None
    seed: NotRequired[str]


def answer_json(conversation_id: str, message: MessageInfo) -> AnswerJson:
    listed = ListedAnswer.model_construct(
        conversation_id=conversation_id, message_id=message.id, created_at=message.created_at, **message.attribution()
    )
    return listed.model_dump(mode="json", by_alias=True)
