"""Which parts of a message leave the host, and in what form.

The host's thread only takes a `snapshot`. A background thread then applies the `TextPolicy`, which carries out the
recorder's `store_text` and `redact` options.
"""

import json
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from thumbtally.client import wire
from thumbtally.errors import ThumbtallyError
from thumbtally.model.limits import CONTENT_BYTES
from thumbtally.model.messages import NewMessage
from thumbtally.model.private_text import text_fields

# The server stores none of these fields of OpenAI's, and they can hold text that `redact` would not see.
_NEVER_SENT = {"annotations", "audio", "functionCall", "parsed", "reasoning", "reasoningContent"}
# The server stores OpenAI's `refusal` as the content.
_CONTENT_FIELDS = ("content", "refusal")
# Both options cover every field that is marked as private text, except for those that are named here.
_SENT_WITHOUT_STORE_TEXT = {"metadata", "toolCallId"}
_NOT_REDACTED = {"metadata", "toolCallId", "name"}

_TEXT_PART_TYPES = ("text", "refusal")
_BYTES_KEPT_OF_LONG_TEXT = CONTENT_BYTES - 1024


def _private_fields() -> set[str]:
    """The API's names of a message's private text."""
    marked = {to_camel(name) for name in text_fields(NewMessage)}
    return marked.union(_CONTENT_FIELDS)


def _as_json_value(given: object) -> object:
    match given:
        case BaseModel():
            return given.model_dump(mode="json", by_alias=True, exclude_unset=True)
        case Mapping():
            return dict(given)
        case date():
            return given.isoformat()
        case UUID():
            return str(given)
    raise ThumbtallyError(f"A {type(given).__name__} cannot be sent as JSON.")


_ENCODER = json.JSONEncoder(default=_as_json_value, separators=(",", ":"))


def snapshot(value: object) -> str:
    """The value as JSON: a copy that the host cannot change, and whose length is its size in memory."""
    return _ENCODER.encode(value)


def without_attachments(message: object) -> object:
    """Reduce each part that is not text to its type, since an image can be megabytes and the server keeps no more."""
    if not isinstance(message, Mapping):
        return message
    parts = message.get("content")
    if not isinstance(parts, list | tuple):
        return message
    return {**message, "content": [_without_attachment(part) for part in parts]}


def _without_attachment(part: object) -> object:
    if isinstance(part, Mapping) and "type" in part and part["type"] not in _TEXT_PART_TYPES:
        return {"type": part["type"]}
    return part


class TextPolicy:
    """Removes or redacts a message's text.

    An answer and its copy in a later history must come out the same, or the server would store them as two messages.
    Anything malformed is passed on unchanged, so that the server refuses it with an error that names the field.
    """

    def __init__(self, store_text: bool, redact: Callable[[str], str] | None) -> None:
        self.store_text = store_text
        self.redacted_fields = _private_fields() - _NOT_REDACTED
        self._withheld_fields = _private_fields() - _SENT_WITHOUT_STORE_TEXT
        self._redact = redact

    def apply(self, given: object) -> dict[str, Any]:
        """The message as it may be sent, with the API's names and without its empty fields."""
        if not isinstance(given, dict):
            raise ThumbtallyError(f"A message must be a dict or a pydantic model, and got a {type(given).__name__}.")
        message: dict[str, Any] = {}
        for name, value in wire.fields(given).items():
            # A `parentId` of None is not an empty field: it makes the message a root.
            is_empty = value in (None, "", []) and name != "parentId"
            if is_empty or name in _NEVER_SENT:
                continue
            if name == "toolCalls" and isinstance(value, list):
                message[name] = [self._tool_call(call) for call in value]
            elif name in self._withheld_fields and not self.store_text:
                continue
            elif name in _CONTENT_FIELDS:
                message[name] = _cut_to_limit(self._redact_content(value))
            elif name in self.redacted_fields:
                message[name] = self._redact_all_strings(value)
            else:
                message[name] = value
        return message

    def _tool_call(self, call: object) -> object:
        """Without `store_text` a call keeps its id and its function's name, and loses its arguments."""
        match call:
            case {"id": call_id, "function": {"name": name, "arguments": arguments}}:
                # Other fields are dropped, since SDKs add some, such as a stream's `index`, to only one copy of a call.
                function = {"name": name, "arguments": "{}"}
                if self.store_text:
                    function["arguments"] = self._redact_all_strings(arguments)
                return {"id": call_id, "type": "function", "function": function}
            case dict():
                identifiers = {name: call[name] for name in ("id", "type") if name in call}
                if not self.store_text:
                    return identifiers
                return {**self._redact_all_strings(call), **identifiers}
        return call

    def _redact_content(self, content: object) -> object:
        match content:
            case str():
                return self._redact_string(content)
            case list():
                return [self._redact_content(part) for part in content]
            case {"type": "text", "text": text}:
                return {"type": "text", "text": self._redact_content(text)}
            case {"type": "refusal", "refusal": text}:
                return {"type": "refusal", "refusal": self._redact_content(text)}
        return content

    def _redact_all_strings(self, value: Any) -> Any:
        match value:
            case str():
                return self._redact_string(value)
            case dict():
                return {name: self._redact_all_strings(inner) for name, inner in value.items()}
            case list():
                return [self._redact_all_strings(inner) for inner in value]
        return value

    def _redact_string(self, text: str) -> str:
        # A stream that is stopped can end in half of a surrogate pair, which UTF-8 cannot hold.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if self._redact is None:
            return text
        try:
            redacted: object = self._redact(text)
        except Exception as error:
            raise ThumbtallyError(f"`redact` raised {type(error).__name__}.") from error
        if not isinstance(redacted, str):
            raise ThumbtallyError(f"`redact` must return a string, and returned a {type(redacted).__name__}.")
        return redacted


def _cut_to_limit(content: object) -> object:
    """Shorten content that the server would refuse, since every later history of the conversation holds it too.

    The cut is marked by a part that is not text, which also keeps the message out of training sets.
    """
    encoded = _text_of(content).encode()
    if len(encoded) <= CONTENT_BYTES:
        return content
    kept = encoded[:_BYTES_KEPT_OF_LONG_TEXT].decode(errors="ignore")
    return [{"type": "text", "text": kept}, {"type": "truncated"}]


def _text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    if not isinstance(content, list):
        return ""
    texts = [part["text"] for part in content if isinstance(part, dict) and isinstance(part.get("text"), str)]
    return "\n".join(texts)
