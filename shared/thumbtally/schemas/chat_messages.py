"""The messages of a request, as a host sends them: in our own form, or as OpenAI's or Anthropic's."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, ConfigDict, Field, PlainValidator, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from thumbtally.errors import InvalidInput, Issue
from thumbtally.model.limits import BATCH, LIST_ITEMS, Content, Model, Name, ToolList
from thumbtally.model.measures import Status
from thumbtally.model.messages import NewMessage, Role
from thumbtally.model.validation import validate
from thumbtally.schemas.sdks.history import History
from thumbtally.schemas.sdks.values import Turn

_IGNORED = "Ignored."


def _spelled_either_way(name: str, openai_name: str, description: str | None = None) -> Any:
    return Field(None, validation_alias=AliasChoices(name, openai_name), description=description)


class ConvertedMessage(NewMessage):
    """`toolCalls` and `toolCallId` may be spelled as OpenAI does, `tool_calls` and `tool_call_id`."""

    tool_calls: ToolList | None = _spelled_either_way("toolCalls", "tool_calls")
    tool_call_id: Name | None = _spelled_either_way("toolCallId", "tool_call_id")


class ContentPart(Model):
    """Text is in `text`, or in `refusal`. Media is stored as a stand-in, and reasoning is left out."""

    model_config = ConfigDict(extra="allow")

    type: Name


class ChatMessage(ConvertedMessage):
    """Our own message, one of OpenAI's, or one of Anthropic's."""

    role: Literal[Role, "developer", "function"] = Field(  # type: ignore[assignment]
        description="developer is kept as system, and function as tool."
    )
    content: str | Annotated[list[ContentPart], Field(max_length=LIST_ITEMS)] | None = None  # type: ignore[assignment]
    status: Literal[Status, "completed", "in_progress", "incomplete"] | None = Field(  # type: ignore[assignment]
        None, description="How the answer ended. The values of OpenAI's Responses API are ignored."
    )
    refusal: Content | None = Field(None, description="The content, where there is none.")
    function_call: Any = _spelled_either_way("functionCall", "function_call", "It is kept as a tool call.")
    annotations: Any = Field(None, description=_IGNORED)
    audio: Any = Field(None, description=_IGNORED)
    parsed: Any = Field(None, description=_IGNORED)
    phase: Any = Field(None, description=_IGNORED)
    reasoning: Any = Field(None, description=_IGNORED)
    reasoning_content: Any = _spelled_either_way("reasoningContent", "reasoning_content", _IGNORED)


class TypedItem(Model):
    """An item of OpenAI's Responses API, or the message with which Anthropic's API responds."""

    model_config = ConfigDict(extra="allow")

    type: Name


class SentMessages:
    """This is no dataclass, because pydantic would then describe its fields in OpenAPI too."""

    def __init__(self, turns: list[NewMessage], turn_of_each_message: list[int]) -> None:
        self.turns = turns
        self.turn_of_each_message = turn_of_each_message


def _convert(given: object) -> SentMessages:
    if not isinstance(given, list):
        raise ValueError("must be a list")
    if len(given) > BATCH:
        raise ValueError(f"List should have at most {BATCH} items")
    history = History()
    for index, message in enumerate(given):
        if not isinstance(message, dict):
            raise _refusal(index, [Issue("", "must be an object")])
        path = history.next_path
        history.add(message)
        for flaw in history.flaws:
            if flaw.is_malformed:
                raise _refusal(index, [Issue(flaw.path.removeprefix(path).lstrip("."), flaw.message)])
        history.flaws.clear()
        if len(history.turns) > LIST_ITEMS:
            raise ValueError(f"must make at most {LIST_ITEMS} turns, where each result of a tool is one")
    if given and not history.turns:
        raise ValueError("must hold something to store, and reasoning and a provider's own steps are left out")
    turns = [_checked(turn, source) for turn, source in zip(history.turns, history.sources, strict=True)]
    return SentMessages(turns, history.turn_of_each_message())


def _checked(turn: Turn, source: int) -> NewMessage:
    try:
        return validate(ConvertedMessage, turn)
    except InvalidInput as error:
        issues = error.issues
    raise _refusal(source, issues)


def _refusal(index: int, issues: list[Issue]) -> ValidationError:
    """An error that names the message as the host numbered it, and each of these fields in it."""
    details: list[InitErrorDetails] = []
    for issue in issues:
        location = (index, issue.field) if issue.field else (index,)
        error = PydanticCustomError("message_refused", "{cause}", {"cause": issue.message})
        details.append({"type": error, "loc": location, "input": None})
    return ValidationError.from_exception_data("messages", details)


# `ChatMessage` and `TypedItem` describe the input in OpenAPI. The converters in `sdks` read it.
_Described = Annotated[list[ChatMessage | TypedItem], Field(max_length=BATCH)]
GivenMessages = Annotated[SentMessages, PlainValidator(_convert, json_schema_input_type=_Described)]
