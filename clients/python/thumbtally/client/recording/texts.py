"""Which text leaves the host: never a ticket or an attachment, and only what `store_text` and `redact` allow.

This runs in a background thread. An answer and its copy in a later history must come out the same, or the server would
store them as two messages.
"""

from collections.abc import Callable
from typing import Any

from pydantic.alias_generators import to_camel

from thumbtally.model.messages import NewMessage
from thumbtally.model.private_text import text_fields
from thumbtally.model.tickets import TICKET_PATTERN
from thumbtally.schemas.sdks.media import without_media
from thumbtally.schemas.sdks.values import UNREADABLE, Flaw, Turn

_TICKET = "[ticket]"


class TextPolicy:
    def __init__(self, store_text: bool, redact: Callable[[str], str] | None) -> None:
        self._store_text = store_text
        self._redact = redact
        # A result needs the id of its call, which a model's provider made.
        self._private_fields = {to_camel(name) for name in text_fields(NewMessage)} - {"toolCallId"}

    def apply(self, given: Turn, path: str, flaws: list[Flaw]) -> Turn:
        """The message as it may be sent, without its empty fields."""
        message: Turn = {}
        failures: list[str] = []
        for name, given_value in given.items():
            value = _sendable(given_value, is_json_of_host=name not in ("content", "toolCalls"))
            # A `parentId` of None is not an empty field: it makes the message a root.
            is_empty = value is False or (value in (None, "", [], {}) and name != "parentId")
            if is_empty:
                continue
            if name == "toolCalls" and isinstance(value, list):
                message[name] = [self._tool_call(call, failures) for call in value]
            elif name not in self._private_fields:
                message[name] = value
            elif self._store_text:
                message[name] = self._redacted(value, failures, with_keys=True)
        if failures:
            flaws.append(Flaw(path, failures[0]))
            message["hasStandIns"] = True
        if not self._store_text:
            message.pop("hasStandIns", None)
        return message

    def apply_to_tools(self, tools: object, flaws: list[Flaw]) -> list[Any]:
        if not self._store_text or not isinstance(tools, list):
            return []
        failures: list[str] = []
        redacted: list[Any] = self._redacted(_sendable(tools, is_json_of_host=False), failures)
        if failures:
            flaws.append(Flaw("tools", failures[0]))
        return redacted

    def _tool_call(self, call: Any, failures: list[str]) -> Turn:
        """Without `store_text` a call keeps its id and its function's name, and loses its arguments."""
        match call:
            case {"id": call_id, "function": {"name": name, "arguments": str(arguments)}}:
                function = {"name": name, "arguments": "{}"}
                if self._store_text:
                    function["arguments"] = self._redacted(arguments, failures)
                return {"id": call_id, "type": "function", "function": function}
        identifiers = {name: call[name] for name in ("id", "type") if name in call}
        if not self._store_text:
            return identifiers
        return {**self._redacted(call, failures), **identifiers}

    def _redacted(self, value: Any, failures: list[str], with_keys: bool = False) -> Any:
        if self._redact is None:
            return value
        match value:
            case str():
                return _redacted_string(value, self._redact, failures)
            case list():
                return [self._redacted(inner, failures, with_keys) for inner in value]
            case dict():
                redacted = {}
                for key, inner in value.items():
                    if with_keys:
                        key = _redacted_string(key, self._redact, failures)
                    redacted[key] = self._redacted(inner, failures, with_keys)
                return redacted
        return value


def _redacted_string(text: str, redact: Callable[[str], str], failures: list[str]) -> str:
    """Text that could not be redacted stays on the host."""
    try:
        redacted: object = redact(text)
    except Exception as error:
        failures.append(f"`redact` raised {type(error).__name__}")
        return UNREADABLE
    if not isinstance(redacted, str):
        failures.append(f"`redact` must return a string, and returned a {type(redacted).__name__}")
        return UNREADABLE
    return _valid_unicode(redacted)


def _sendable(value: object, is_json_of_host: bool) -> object:
    if is_json_of_host:
        value = without_media(value)
    return _without_tickets(value)


def _without_tickets(value: object) -> object:
    """A host often keeps an answer's ticket in that message's metadata, which then comes back in each history."""
    if isinstance(value, str):
        return _text_without_tickets(value)
    if isinstance(value, list):
        return [_without_tickets(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, inner in value.items():
        cleaned = _without_tickets(inner)
        held_only_tickets = cleaned in (_TICKET, {}) and cleaned != inner
        if not held_only_tickets:
            kept[_text_without_tickets(key)] = cleaned
    return kept


def _text_without_tickets(text: str) -> str:
    return TICKET_PATTERN.sub(_TICKET, _valid_unicode(text))


def _valid_unicode(text: str) -> str:
    """A stream that is stopped can end in half of a surrogate pair, which UTF-8 cannot hold."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
