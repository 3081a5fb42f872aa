"""The items of OpenAI's Responses API that are not messages: calls, their results, and the provider's own steps."""

from thumbtally.schemas.sdks.media import IMAGE
from thumbtally.schemas.sdks.parts import stand_in_for_type, tool_call, tool_result
from thumbtally.schemas.sdks.values import Fields, Flaw, Turn, text_in

_NOT_STORED = ("reasoning", "compaction", "item_reference", "additional_tools", "mcp_")
_ARGUMENT_FIELDS = ("arguments", "input", "action", "operation")


def is_item(given: Fields) -> bool:
    if "role" in given:
        return given.get("type") == "additional_tools"
    return "type" in given and given["type"] != "message"


def as_turns(item: Fields, path: str, flaws: list[Flaw]) -> list[Turn]:
    """A call is a turn of its own here. `history` joins it to the text and the other calls of its step."""
    kind = text_in(item, "type")
    # The Python client names a message's fields in camelCase.
    call_id = item.get("call_id") or item.get("callId")
    is_function = kind.startswith("function_call")
    if kind.endswith("_call") and (call_id or is_function):
        arguments = next((item[name] for name in _ARGUMENT_FIELDS if item.get(name) is not None), None)
        call = tool_call(call_id, item.get("name") or kind, arguments, path, flaws)
        return [{"role": "assistant", "toolCalls": [call]}]
    if kind.endswith("_output") and (call_id or is_function):
        return [tool_result(call_id, item.get("output"), f"{path}.output", flaws)]
    if kind == "image_generation_call":
        return [{"role": "assistant", "content": IMAGE, "hasStandIns": True}]
    if kind.endswith("_call") or kind.startswith(_NOT_STORED):
        return []
    return [{"role": "assistant", "content": stand_in_for_type(kind, path, flaws), "hasStandIns": True}]
