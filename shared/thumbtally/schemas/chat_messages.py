"""A message as a host sends it: in our own form, or as one of OpenAI's chat messages."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AliasChoices, ConfigDict, Field, PlainValidator, TypeAdapter, model_validator

from thumbtally.model.limits import Content, Model, Name, ToolList, check_content_size
from thumbtally.model.messages import NewMessage, Role

_MOST_PARTS = 1000
_TEXT_PARTS = ("text", "refusal")
_IGNORED = "Ignored."


class ContentPart(Model):
    """A part of type `text` or `refusal` has its text in the field of that name. Of any other, only `type` is kept."""

    model_config = ConfigDict(extra="ignore")

    type: Name
    text: Any = None
    refusal: Any = None

    @model_validator(mode="after")
    def _require_its_text(self) -> Self:
        if self.type in _TEXT_PARTS and not isinstance(getattr(self, self.type), str):
            raise ValueError(f"a part of type {self.type} must have a string in `{self.type}`")
        return self

    def as_text(self) -> str:
        """Its text, or a stand-in such as `[image_url]`."""
        if self.type in _TEXT_PARTS:
            return str(getattr(self, self.type))
        return f"[{self.type}]"


_Parts = Annotated[list[ContentPart], Field(max_length=_MOST_PARTS, fail_fast=True)]
_PARTS: TypeAdapter[list[ContentPart]] = TypeAdapter(_Parts, config=ConfigDict(defer_build=True))


class _JoinedContent(NamedTuple):
    text: str
    has_stand_ins: bool = False


def _join_content(given: object) -> _JoinedContent:
    if isinstance(given, str):
        return _JoinedContent(check_content_size(given))
    if not isinstance(given, list):
        raise ValueError("must be a string, or a list of parts")
    parts = _PARTS.validate_python(given)
    text = "\n".join(part.as_text() for part in parts)
    has_stand_ins = any(part.type not in _TEXT_PARTS for part in parts)
    return _JoinedContent(check_content_size(text), has_stand_ins)


_GivenContent = Annotated[_JoinedContent, PlainValidator(_join_content, json_schema_input_type=str | _Parts)]


def _spelled_either_way(name: str, openai_name: str, description: str | None = None) -> Any:
    return Field(None, validation_alias=AliasChoices(name, openai_name), description=description)


class ChatMessage(NewMessage):
    """`toolCalls` and `toolCallId` may be spelled as OpenAI does, `tool_calls` and `tool_call_id`."""

    role: Literal[Role, "developer"] = Field(description="developer is kept as system.")  # type: ignore[assignment]
    content: _GivenContent | None = None  # type: ignore[assignment]
    tool_calls: ToolList | None = _spelled_either_way("toolCalls", "tool_calls")
    tool_call_id: Name | None = _spelled_either_way("toolCallId", "tool_call_id")
    refusal: Content | None = Field(None, description="The content, where there is none.")
    annotations: Any = Field(None, description=_IGNORED)
    audio: Any = Field(None, description=_IGNORED)
    parsed: Any = Field(None, description=_IGNORED)
    reasoning: Any = Field(None, description=_IGNORED)
    function_call: Any = _spelled_either_way("functionCall", "function_call", _IGNORED)
    reasoning_content: Any = _spelled_either_way("reasoningContent", "reasoning_content", _IGNORED)

    def as_new_message(self) -> NewMessage:
        fields = {name: getattr(self, name) for name in NewMessage.model_fields}
        if self.role == "developer":
            fields["role"] = "system"
        if self.content is not None:
            fields["content"] = self.content.text
            fields["has_stand_ins"] = self.has_stand_ins or self.content.has_stand_ins
        if self.refusal and not fields["content"]:
            fields["content"] = self.refusal
        # An omitted parentId means something other than null, so the set of given fields is carried over.
        return NewMessage.model_construct(self.model_fields_set & fields.keys(), **fields)
