"""pydantic-ai's messages. A request or a response is a list of parts, which can make several turns."""

from collections.abc import Sequence

from thumbtally.schemas.sdks.parts import content_fields, json_copy, tool_call, tool_result
from thumbtally.schemas.sdks.values import Fields, Flaw, Turn, fields_of, json_text, text_in

_NOT_STORED = ("thinking", "builtin-tool-", "compaction", "instruction")


def is_message(message: Fields) -> bool:
    return message.get("kind") in ("request", "response") and isinstance(message.get("parts"), list | tuple)


def instructions_in(messages: Sequence[Fields | None]) -> str:
    """Each request holds the instructions that were sent with it, and the model sees only the last request's."""
    for message in reversed(messages):
        if message and message.get("kind") == "request":
            return text_in(message, "instructions")
    return ""


def as_turns(message: Fields, path: str, flaws: list[Flaw]) -> list[Turn]:
    given_parts = [fields_of(part) or {} for part in message["parts"]]
    parts = [part for part in given_parts if not text_in(part, "part_kind").startswith(_NOT_STORED)]
    path = f"{path}.parts"
    if message["kind"] == "request":
        return [_turn_of_request(part, path, flaws) for part in parts]
    if not parts:
        return []
    return [_turn_of_response(parts, path, flaws)]


def _turn_of_request(part: Fields, path: str, flaws: list[Flaw]) -> Turn:
    kind = text_in(part, "part_kind")
    content = part.get("content")
    if part.get("tool_name"):
        return tool_result(part.get("tool_call_id"), content, path, flaws)
    if kind == "system-prompt":
        return {"role": "system", **content_fields(content, path, flaws)}
    if kind.startswith("retry-") and not isinstance(content, str):
        content = json_text(json_copy(content, path, flaws), path, flaws)
    elif kind == "user-prompt" and isinstance(content, list | tuple):
        content = [_as_part(item) for item in content if (fields_of(item) or {}).get("kind") != "cache-point"]
    elif not isinstance(content, str):
        content = [{"type": kind}]
    return {"role": "user", **content_fields(content, path, flaws)}


def _turn_of_response(parts: list[Fields], path: str, flaws: list[Flaw]) -> Turn:
    calls = []
    content: list[object] = []
    for part in parts:
        kind = part.get("part_kind")
        if kind == "tool-call":
            calls.append(tool_call(part.get("tool_call_id"), part.get("tool_name"), part.get("args"), path, flaws))
        elif kind == "text":
            content.append({"type": "text", "text": part.get("content"), "citations": part.get("citations")})
        elif kind == "file":
            content.append(part.get("content"))
        else:
            content.append({"type": kind})
    return {"role": "assistant", "toolCalls": calls, **content_fields(content, path, flaws, is_answer=True)}


def _as_part(item: object) -> object:
    """An item of a prompt is text, an object that holds text, or media."""
    fields = fields_of(item) or {}
    if text_in(fields, "kind").endswith("-content"):
        item = fields.get("content")
    if isinstance(item, str):
        return {"type": "text", "text": item}
    return item
