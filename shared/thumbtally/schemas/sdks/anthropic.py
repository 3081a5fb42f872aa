"""Anthropic's messages, which hold calls and their results as blocks of the content."""

from thumbtally.model.limits import LIST_ITEMS
from thumbtally.schemas.sdks import openai_chat
from thumbtally.schemas.sdks.parts import tool_call, tool_result
from thumbtally.schemas.sdks.values import Fields, Flaw, Turn, fields_of, text_in

_TOOL_BLOCKS = ("tool_use", "tool_result")


def has_tool_blocks(message: Fields) -> bool:
    """Without any, a message of Anthropic's reads like one of OpenAI's."""
    content = message.get("content")
    if not isinstance(content, list | tuple) or len(content) > LIST_ITEMS:
        return False
    return any(text_in(fields_of(block) or {}, "type") in _TOOL_BLOCKS for block in content)


def as_turns(message: Fields, path: str, flaws: list[Flaw]) -> list[Turn]:
    """The results come first. The last turn has the message's own fields, such as its id."""
    calls = []
    results = []
    for index, given in enumerate(message["content"]):
        block = fields_of(given) or {}
        block_path = f"{path}.content[{index}]"
        if block.get("type") == "tool_use":
            calls.append(tool_call(block.get("id"), block.get("name"), block.get("input"), block_path, flaws))
        if block.get("type") == "tool_result":
            results.append(tool_result(block.get("tool_use_id"), block.get("content"), block_path, flaws))

    turn = openai_chat.as_turn(message, path, flaws)
    if calls:
        turn["toolCalls"] = calls
    if results and not calls and "content" not in turn:
        return [*results[:-1], turn | results[-1]]
    return [*results, turn]
