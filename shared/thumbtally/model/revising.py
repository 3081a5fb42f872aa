"""What may happen to a message once it is stored: it comes again, is patched, expires or is erased."""

from dataclasses import replace
from typing import Any

from pydantic.alias_generators import to_camel

from thumbtally.errors import Conflict
from thumbtally.model.matching import AS_PATCHED, MATCHED, Digests, matched_form
from thumbtally.model.messages import Message, MessagePatch, NewMessage
from thumbtally.model.private_text import blank_text
from thumbtally.model.stored import StoredMessage

_NO_TEXT = {**blank_text(Message), "has_stand_ins": False}
_FIXED = ("role", "sequence", "parent_id", "created_at")


def _is_empty(value: object) -> bool:
    return value is False or value in (None, "", (), [], {})


def _is_gone(known: StoredMessage, name: str) -> bool:
    return known.text_removed if name in _NO_TEXT else known.erased and name == "user_id"


def _is_closed(known: StoredMessage, name: str) -> bool:
    """Registering ignores removed and patched fields, or a host that resends its history could never go on."""
    if _is_gone(known, name):
        return True
    return ("content" if name == "has_stand_ins" else name) in known.patched


def _differences(known: StoredMessage, new: NewMessage) -> dict[str, Any]:
    given = {name: value for name, value in vars(new).items() if value is not None and value is not False}
    if new.names_parent:
        given["parent_id"] = new.parent_id
    # An SDK writes one list of calls in several ways, and writes an empty list where it has none to send.
    if (calls := known.message.tool_calls) and (not new.tool_calls or _is_same_calls(calls, new.tool_calls)):
        given.pop("tool_calls", None)
    return {name: value for name, value in given.items() if value != getattr(known.message, name)}


def _is_same_calls(one: object, other: object) -> bool:
    return matched_form(one) == matched_form(other)


def _with(known: StoredMessage, changes: dict[str, Any], **state: Any) -> StoredMessage:
    return replace(known, message=known.message.model_copy(update=changes), **state)


def revised(known: StoredMessage, new: NewMessage, digests: Digests) -> StoredMessage:
    """For an id that comes again. An empty field can be filled and the content can grow; anything else is refused."""
    differences = _differences(known, new)
    changes = {name: value for name, value in differences.items() if not _is_closed(known, name)}
    for name, value in changes.items():
        old = getattr(known.message, name)
        if name in _FIXED or not (_is_empty(old) or (name == "content" and value.startswith(old))):
            rule = "can only grow" if name == "content" else "cannot change"
            patch = ", overwrite it with PATCH" if name in MessagePatch.model_fields and name != "user_id" else ""
            raise Conflict(
                f"Message {new.id} is registered with another {to_camel(name)}, which {rule}. "
                f"Leave the field out{patch}, or register a regenerated answer or an edited prompt under a new id "
                "with the same parentId."
            )
    # The host's next history will hold the text that was just ignored, and has to find this message by it.
    ignored = {name: differences[name] for name in MATCHED if differences.get(name) and name not in changes}
    return _with(known, changes, named=True, digests=known.digests | digests.of(known.message, ignored))


def gaps_filled(known: StoredMessage, new: NewMessage) -> StoredMessage:
    """For an import, and for a message that was matched by its text: what is already there wins."""
    gaps = {
        name: value
        for name, value in _differences(known, new).items()
        if name not in _FIXED and not _is_closed(known, name) and _is_empty(getattr(known.message, name))
    }
    return _with(known, gaps)


def patched(known: StoredMessage, patch: MessagePatch, digests: Digests) -> StoredMessage:
    given = [name for name in patch.model_fields_set if not _is_gone(known, name)]
    changes = {name: getattr(patch, name) for name in given}
    if known.message.user_id not in (None, changes.get("user_id", known.message.user_id)):
        raise Conflict(f"Message {known.message.id} has a userId, which cannot change, since an erasure goes by it.")
    registered = digests.of(known.message, {"content": known.message.content}) if "content" in changes else {}
    return _with(known, changes, patched=known.patched | set(given), digests=registered | known.digests)


def erased(known: StoredMessage, digests: Digests, with_user_id: bool = True) -> StoredMessage:
    """An answer to the erased person keeps a `userId` that is someone else's."""
    return _with(_without_text(known, digests), {"user_id": None} if with_user_id else {}, erased=True)


def expired(known: StoredMessage, digests: Digests) -> StoredMessage:
    return replace(_without_text(known, digests), expired=True)


def _without_text(known: StoredMessage, digests: Digests) -> StoredMessage:
    if known.text_removed:
        return known
    message = known.message
    # A host may hold the content as it registered it or as it patched it, and neither must come back.
    texts: dict[str, object] = {AS_PATCHED if "content" in known.digests else "content": message.content}
    if message.tool_calls:
        texts["tool_calls"] = message.tool_calls
    return _with(known, _NO_TEXT, digests=digests.of(message, texts) | known.digests)
