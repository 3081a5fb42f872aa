"""OpenAI's Chat Completions, whose messages are nearly the stored form. Our own messages are read here too."""

from thumbtally.schemas.sdks.parts import content_fields, tool_call
from thumbtally.schemas.sdks.values import Fields, Flaw, Turn, fields_of

_NOT_STORED = frozenset(
    ("annotations", "audio", "parsed", "phase", "reasoning", "reasoning_content", "reasoningContent")
)
_CONVERTED = frozenset(("content", "refusal", "function_call", "functionCall"))
_LEFT_OUT_IF_NULL = ("tool_calls", "toolCalls")


def as_turn(message: Fields, path: str, flaws: list[Flaw]) -> Turn:
    """A field that is not OpenAI's is passed on, to be checked as one of ours."""
    turn = {}
    for name, value in message.items():
        is_null_list = value is None and name in _LEFT_OUT_IF_NULL
        if name not in _NOT_STORED and name not in _CONVERTED and not is_null_list:
            turn[name] = value
    role = message.get("role")
    turn |= content_fields(message.get("content"), f"{path}.content", flaws, is_answer=role == "assistant")
    if message.get("refusal") and not turn.get("content"):
        turn |= content_fields(message["refusal"], f"{path}.refusal", flaws)
    if role == "developer":
        turn["role"] = "system"

    # Functions came before tools and had no ids, so the function's name links a call to its result.
    if role == "function":
        turn["role"] = "tool"
        turn["toolCallId"] = turn.pop("name", None)
    function = fields_of(message.get("function_call") or message.get("functionCall"))
    if function and not any(name in turn for name in _LEFT_OUT_IF_NULL):
        function_name = function.get("name")
        turn["toolCalls"] = [tool_call(function_name, function_name, function.get("arguments"), path, flaws)]
    return turn
