"""The pieces of a turn that all SDKs have: content in parts, a call of a tool, and its result."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json

from thumbtally.model.limits import LIST_ITEMS, NAME_LENGTH
from thumbtally.schemas.sdks import media
from thumbtally.schemas.sdks.values import UNREADABLE, Fields, Flaw, Turn, fields_of, json_text, text_in

_TEXT_FIELDS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_REASONING = ("reasoning", "thinking", "redacted_thinking")
_TOOL_STEP_ENDINGS = ("tool_use", "tool_result", "_call", "_call_chunk")
"""Such parts are not content. A converter makes calls and results of the host's, and the provider's are left out."""


def content_fields(content: object, path: str, flaws: list[Flaw], is_answer: bool = False) -> Turn:
    """A turn's `content`, and `hasStandIns` if it has any. Neither, if nothing in the content is stored."""
    if content is None:
        return {}
    if isinstance(content, str):
        return {"content": content}
    if not isinstance(content, list | tuple):
        flaws.append(Flaw(path, "must be a string, or a list of parts"))
        return {"content": UNREADABLE, "hasStandIns": True}
    if len(content) > LIST_ITEMS:
        flaws.append(Flaw(path, f"must have at most {LIST_ITEMS} parts"))
        content = [*content[:LIST_ITEMS], {"type": "truncated"}]

    parts = [fields_of(given) for given in content]
    lines = []
    has_stand_ins = False
    for index, part in enumerate(parts):
        if part and _is_left_out(part):
            continue
        line = _text_of(part)
        if line is None:
            line = _stand_in(part, f"{path}[{index}]", flaws)
            has_stand_ins = True
        lines.append(line)
    if not lines:
        return {}
    if has_stand_ins:
        return {"content": "\n".join(lines), "hasStandIns": True}
    if is_answer and _is_one_stream(parts):
        return {"content": "".join(lines)}
    return {"content": "\n".join(lines)}


def _is_left_out(part: Fields) -> bool:
    kind = text_in(part, "type")
    return kind in _REASONING or kind.endswith(_TOOL_STEP_ENDINGS)


def _text_of(part: Fields | None) -> str | None:
    if part is None or text_in(part, "type") not in _TEXT_FIELDS:
        return None
    text = part.get(_TEXT_FIELDS[part["type"]])
    if isinstance(text, str):
        return text
    return None


def _stand_in(part: Fields | None, path: str, flaws: list[Flaw]) -> str:
    if part is None:
        flaws.append(Flaw(path, "must be an object"))
        return UNREADABLE
    media_stand_in = media.stand_in_for(part)
    if media_stand_in:
        return media_stand_in
    kind = text_in(part, "type")
    if kind in _TEXT_FIELDS:
        flaws.append(Flaw(path, f"a part of type {kind} must have a string in `{_TEXT_FIELDS[kind]}`"))
        return UNREADABLE
    return stand_in_for_type(kind, path, flaws)


def stand_in_for_type(kind: str, path: str, flaws: list[Flaw]) -> str:
    if not kind or len(kind) > NAME_LENGTH:
        flaws.append(Flaw(f"{path}.type", f"is required, as a string of 1 to {NAME_LENGTH} characters"))
        return UNREADABLE
    flaws.append(Flaw(path, "has an unknown type", is_malformed=False))
    return f"[{kind}]"


def _is_one_stream(parts: Sequence[Fields | None]) -> bool:
    """Citations and a provider's own tools break an answer in mid-sentence, where its reader saw no line break."""
    return any(part.get("citations") or text_in(part, "type").endswith("_tool_use") for part in parts if part)


def tool_call(call_id: object, name: object, arguments: object, path: str, flaws: list[Flaw]) -> dict[str, Any]:
    """A call in the form of OpenAI's Chat Completions. Arguments that are text stay as the model wrote them."""
    if not isinstance(call_id, str) or not isinstance(name, str):
        flaws.append(Flaw(path, "a tool call must have an id and a name, as strings"))
    if arguments is None or arguments == "":
        arguments = "{}"
    if not isinstance(arguments, str):
        arguments = json_text(arguments, path, flaws)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def tool_result(call_id: object, output: object, path: str, flaws: list[Flaw]) -> Turn:
    """The turn for what a tool gave: text, a list of parts, or any other value, which becomes JSON."""
    if not isinstance(call_id, str):
        flaws.append(Flaw(path, "a tool's result must have the id of its call, as a string"))
    turn = {"role": "tool", "toolCallId": call_id}
    if output is None or isinstance(output, str) or _is_list_of_parts(output):
        return turn | content_fields(output, path, flaws)
    text = json_text(json_copy(output, path, flaws), path, flaws)
    if media.holds_stand_in(text):
        return turn | {"content": text, "hasStandIns": True}
    return turn | {"content": text}


def json_copy(value: object, path: str, flaws: list[Flaw]) -> object:
    """The value as plain JSON without attachments."""
    try:
        return media.without_media(from_json(json_text(value, path, flaws).encode(errors="replace")))
    except ValueError:
        flaws.append(Flaw(path, "is nested too deeply"))
        return UNREADABLE


def _is_list_of_parts(output: object) -> bool:
    if not isinstance(output, list | tuple):
        return False
    parts = [fields_of(given) for given in output]
    if any(part is None for part in parts):
        return False
    return any(part and (_text_of(part) is not None or media.is_attachment(part)) for part in parts)
