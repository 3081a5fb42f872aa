"""Copies what the host gives, in the stored form, so that the host can go on changing its own objects.

This runs in the host's thread, and never raises. What cannot be read gets a stand-in, and is added to `flaws`.
"""

import json
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from thumbtally.client import wire
from thumbtally.client.recording import langchain, pydantic_ai
from thumbtally.model.limits import has_more_levels
from thumbtally.model.messages import ROLES
from thumbtally.schemas.sdks.history import History
from thumbtally.schemas.sdks.parts import content_fields, tool_call
from thumbtally.schemas.sdks.tools import as_definition
from thumbtally.schemas.sdks.values import UNREADABLE, Fields, Flaw, Turn, fields_of, json_text, text_in

_NOT_CALLS = ("text", "thinking", "redacted_thinking", "reasoning", "message")
_MOST_LEVELS = 100
"""Far more than the server takes. It keeps the code that walks a value from running out of stack."""


class Json(NamedTuple):
    """A value that is held as its JSON."""

    text: str


def of_history(messages: object, system: object, flaws: list[Flaw]) -> list[Turn]:
    """The turns, with the API's names. A field that is not a string, a number or a flag is in a `Json`."""
    given = [_as_fields(message) for message in _as_list(messages, "messages", flaws)]
    turns = _turns_of(given, flaws)
    # An SDK's marker for an argument that is not given is false, like None.
    system_content = content_fields(system or pydantic_ai.instructions_in(given) or None, "system", flaws)
    if system_content:
        return [{"role": "system", **system_content}, *turns]
    return turns


def of_steps(messages: object, flaws: list[Flaw]) -> list[Turn]:
    return _turns_of([_as_fields(message) for message in _as_list(messages, "steps", flaws)], flaws)


def of_answer(fields: Fields, flaws: list[Flaw]) -> Turn:
    """The fields that the host gave for the answer. Its text may be given as a list of parts."""
    given = {name: value for name, value in fields.items() if value is not None}
    for name in ("content", "refusal"):
        text = content_fields(given.pop(name, None), f"answer.{name}", flaws, is_answer=True)
        if text:
            given[name] = text.pop("content")
            given |= text
    return _copy_of_fields(given, "answer", flaws)


def _turns_of(given: list[Fields | None], flaws: list[Flaw]) -> list[Turn]:
    history = History(flaws=flaws)
    for message in given:
        try:
            _add(history, message)
        except Exception as error:
            flaws.append(Flaw(history.next_path, f"could not be read, since {type(error).__name__} was raised"))
            history.add_turns([_unreadable_turn()])
    turns = []
    for turn, source in zip(history.turns, history.sources, strict=True):
        turns.append(_copy_of_turn(turn, f"messages[{source}]", flaws))
    return turns


def _as_list(given: object, path: str, flaws: list[Flaw]) -> list[object]:
    """The Responses API takes a lone string for its input, so one value stands for a list of one."""
    if given is None:
        return []
    if isinstance(given, str | bytes) or fields_of(given) is not None or not isinstance(given, Iterable):
        return [given]
    try:
        return list(given)
    except Exception as error:
        flaws.append(Flaw(path, f"could not be read, since {type(error).__name__} was raised"))
        return []


def _as_fields(message: object) -> Fields | None:
    match message:
        case str():
            return {"role": "user", "content": message}
        case [str(role), content]:
            return {"role": langchain.ROLES.get(role, role), "content": content}
    return fields_of(message)


def _add(history: History, message: Fields | None) -> None:
    path = history.next_path
    if message is None:
        history.flaws.append(Flaw(path, "is not a message"))
        history.add_turns([_unreadable_turn()])
    elif pydantic_ai.is_message(message):
        history.add_turns(pydantic_ai.as_turns(message, path, history.flaws))
    elif "type" not in message:
        history.add(message)
    elif langchain.is_message(message):
        history.add_turns([langchain.as_turn(message, path, history.flaws)])
    elif message["type"] == "message":
        # The id is the provider's. The recorder gave that answer another, and the server finds it by its text.
        history.add({name: value for name, value in message.items() if name != "id"})
    else:
        history.add(message)


def _unreadable_turn() -> Turn:
    return {"role": "user", "content": UNREADABLE, "hasStandIns": True}


def _copy_of_turn(turn: Turn, path: str, flaws: list[Flaw]) -> Turn:
    role = langchain.ROLES.get(text_in(turn, "role"), turn.get("role"))
    if role not in ROLES:
        flaws.append(Flaw(f"{path}.role", "is missing or unknown"))
        return _unreadable_turn()
    return _copy_of_fields({**turn, "role": role}, path, flaws)


def _copy_of_fields(fields: Fields, path: str, flaws: list[Flaw]) -> Turn:
    """A field that is None is left out, but for `parentId`, where None means a root."""
    copy: Turn = {}
    for given_name, value in fields.items():
        name = wire.public_name(str(given_name))
        if value is None and name != "parentId":
            continue
        if name == "toolCalls":
            value = _tool_calls(value, f"{path}.{name}", flaws)
        if value is not None and not isinstance(value, str | int | float):
            value = Json(json_text(value, f"{path}.{name}", flaws))
        copy[name] = value
    return copy


def _tool_calls(given: object, path: str, flaws: list[Flaw]) -> list[Any]:
    """Calls in the form of any SDK. A response's whole list of blocks or items will do: the others are passed over."""
    calls: list[Any] = []
    for each in _as_list(given, path, flaws):
        call = fields_of(each)
        if call is None:
            flaws.append(Flaw(path, "holds something that is not a call"))
        elif not {text_in(call, "type"), text_in(call, "part_kind")}.intersection(_NOT_CALLS):
            calls.append(_tool_call(call, path, flaws))
    return calls


def _tool_call(call: Fields, path: str, flaws: list[Flaw]) -> Fields:
    """Other fields are dropped, since SDKs add some, such as a stream's `index`, to only one copy of a call."""
    function = fields_of(call.get("function")) or call
    call_id = _first_of(call, "call_id", "tool_call_id", "id")
    name = _first_of(function, "name", "tool_name")
    if call_id is None or name is None:
        return call
    return tool_call(call_id, name, _first_of(function, "arguments", "input", "args"), path, flaws)


def _first_of(fields: Fields, *names: str) -> object:
    for name in names:
        if fields.get(name) is not None:
            return fields[name]
    return None


def of_tools(tools: object, flaws: list[Flaw]) -> Json | None:
    definitions = []
    for index, tool in enumerate(_as_list(tools or None, "tools", flaws)):
        try:
            fields = langchain.definition_of(tool) or fields_of(getattr(tool, "tool_def", tool))
        except Exception:
            fields = None
        if fields is None:
            flaws.append(Flaw(f"tools[{index}]", "is not a tool's definition"))
        else:
            definitions.append(as_definition(fields))
    if not definitions:
        return None
    return Json(json_text(definitions, "tools", flaws))


def of_words(words: list[Any], flaws: list[Flaw]) -> Turn:
    """The text that was written. A chunk of LangChain's can hold a list of parts in place of a string."""
    try:
        return {"content": "".join(words)}
    except TypeError:
        pieces = [content_fields(piece, "write", flaws) for piece in words]
    text = "".join(piece.get("content", "") for piece in pieces)
    return {"content": text, "hasStandIns": any("hasStandIns" in piece for piece in pieces)}


def size_of(turns: Iterable[Turn]) -> int:
    """About how many bytes of memory the turns hold."""
    size = 0
    for turn in turns:
        size += sys.getsizeof(turn)
        for value in turn.values():
            size += sys.getsizeof(value.text if isinstance(value, Json) else value)
    return size


def as_plain(turn: Turn, path: str, flaws: list[Flaw]) -> Turn:
    """The turn with each `Json` parsed. JSON has no NaN, so such a number becomes null."""
    plain = dict(turn)
    for name, value in turn.items():
        if not isinstance(value, Json):
            continue
        plain[name] = json.loads(value.text, parse_constant=lambda constant: None)
        if has_more_levels(plain[name], _MOST_LEVELS):
            flaws.append(Flaw(f"{path}.{name}", "is nested too deeply, and is left out"))
            plain[name] = None
    return plain
