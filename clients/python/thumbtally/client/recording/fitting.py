"""Makes a message fit the server's rules, so that no part of it costs the whole answer. `flaws` gets each change.

The same message always comes out the same, since every later history of its conversation holds it too.
"""

import hashlib
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from thumbtally.model.limits import CONTENT_BYTES, LIST_ITEMS, METADATA_BYTES, NAME_LENGTH
from thumbtally.model.messages import NewMessage
from thumbtally.model.validation import plain_message
from thumbtally.schemas.messages import RegistrationRequest
from thumbtally.schemas.sdks.values import Flaw, Turn

_CUT = "was too long, and is cut"
_CUT_MARK = "\n[truncated]"
_ROOM_FOR_MARK = 1024
_BYTES_FOR_LONG_CALLS = CONTENT_BYTES // 2
_NEVER_CUT = ("id", "parentId", "userId")
"""Cut short, one of these would name another message or person."""


def fitted(given: Turn, path: str, flaws: list[Flaw]) -> Turn:
    message = dict(given)
    _cut_call_ids(message, path, flaws)
    _cut_content_and_calls(message, path, flaws)
    _cut_metadata(message, path, flaws)
    _mend_invalid_fields(message, path, flaws)
    return message


def fitted_tools(tools: list[Any], flaws: list[Flaw]) -> list[Any] | None:
    """Those of the definitions that are valid and fit."""
    if _are_valid_tools(tools):
        return tools or None
    flaws.append(Flaw("tools", "were too many, too long or too deep, and some are left out"))
    kept = []
    room = CONTENT_BYTES - len("[]")
    for tool in tools[:LIST_ITEMS]:
        size = len(to_json(tool)) + len(",")
        if size <= room - _ROOM_FOR_MARK and _are_valid_tools([tool]):
            kept.append(tool)
            room -= size
    return kept or None


def _are_valid_tools(tools: list[Any]) -> bool:
    try:
        RegistrationRequest.model_validate({"messages": [], "tools": tools})
    except ValidationError:
        return False
    return True


def _cut_call_ids(message: Turn, path: str, flaws: list[Flaw]) -> None:
    """A digest of the whole id keeps two long ids apart, and a call together with its result."""

    def short(call_id: object, name: str) -> object:
        if not isinstance(call_id, str) or len(call_id) <= NAME_LENGTH:
            return call_id
        flaws.append(Flaw(f"{path}.{name}", "had an id that was too long, and is cut"))
        ending = "~" + hashlib.sha256(call_id.encode()).hexdigest()[:16]
        return call_id[: NAME_LENGTH - len(ending)] + ending

    if "toolCallId" in message:
        message["toolCallId"] = short(message["toolCallId"], "toolCallId")
    if isinstance(message.get("toolCalls"), list):
        calls = [dict(call) for call in message["toolCalls"]]
        for call in calls:
            if "id" in call:
                call["id"] = short(call["id"], "toolCalls")
        message["toolCalls"] = calls


def _cut_content_and_calls(message: Turn, path: str, flaws: list[Flaw]) -> None:
    """The two share one limit. A cut counts as a stand-in, which keeps the message out of training sets."""
    content = message.get("content", "").encode()
    room = CONTENT_BYTES
    calls = message.get("toolCalls")
    if isinstance(calls, list):
        if len(calls) > LIST_ITEMS or len(content) + len(to_json(calls)) > CONTENT_BYTES:
            message["toolCalls"] = _cut_calls(calls)
        if message["toolCalls"] != calls:
            flaws.append(Flaw(f"{path}.toolCalls", _CUT))
            message["hasStandIns"] = True
        room -= len(to_json(message["toolCalls"]))
    if len(content) > room:
        flaws.append(Flaw(f"{path}.content", _CUT))
        message["content"] = content[: room - _ROOM_FOR_MARK].decode(errors="ignore") + _CUT_MARK
        message["hasStandIns"] = True


def _cut_calls(calls: list[Turn]) -> list[Turn]:
    """Each call gets an equal share. Cut arguments are still JSON, with their start under the key `truncated`."""
    calls = calls[:LIST_ITEMS]
    share = _BYTES_FOR_LONG_CALLS // len(calls)
    cut = [_cut_call(call, share) for call in calls]
    while len(to_json(cut)) > CONTENT_BYTES - 2 * _ROOM_FOR_MARK:
        cut = cut[: len(cut) // 2]
    return cut


def _cut_call(call: Turn, share: int) -> Turn:
    if len(to_json(call)) <= share:
        return call
    match call:
        case {"function": {"name": str(name), "arguments": str(arguments)}}:
            start = arguments[:share]
            while start and len(to_json(_cut_arguments(start))) > share:
                start = start[: len(start) * 3 // 4]
            return {**call, "function": {"name": name[:NAME_LENGTH], "arguments": _cut_arguments(start)}}
    return {name: call[name] for name in ("id", "type") if name in call}


def _cut_arguments(start: str) -> str:
    return to_json({"truncated": start}).decode()


def _cut_metadata(message: Turn, path: str, flaws: list[Flaw]) -> None:
    metadata = message.get("metadata")
    if not isinstance(metadata, dict) or len(to_json(metadata)) <= METADATA_BYTES:
        return
    flaws.append(Flaw(f"{path}.metadata", "was too long, and its largest entries are left out"))
    sizes = {key: len(to_json({key: value})) for key, value in metadata.items()}
    room = METADATA_BYTES - _ROOM_FOR_MARK
    kept_keys = set()
    for key in sorted(sizes, key=sizes.__getitem__):
        room -= sizes[key]
        if room >= 0:
            kept_keys.add(key)
    message["metadata"] = {key: value for key, value in metadata.items() if key in kept_keys}


def _mend_invalid_fields(message: Turn, path: str, flaws: list[Flaw]) -> None:
    try:
        NewMessage.model_validate(message, by_name=False)
    except ValidationError as error:
        problems = error.errors(include_url=False, include_context=False, include_input=False)
    else:
        return
    for problem in problems:
        name = str(problem["loc"][0])
        value = message.pop(name, None)
        if problem["type"] == "string_too_long" and isinstance(value, str) and name not in _NEVER_CUT:
            message[name] = value[:NAME_LENGTH]
            flaws.append(Flaw(f"{path}.{name}", _CUT))
        else:
            flaws.append(Flaw(f"{path}.{name[:80]}", f"{plain_message(problem)}, and is left out"))
