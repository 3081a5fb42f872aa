"""How a stored message can change: it is registered again, patched, expired or erased.

Each function takes the stored message, `known`, and returns it as it should be stored next. Text that is removed or
overwritten leaves a digest, by which `matching` still recognises the message when a host resends it.
"""

from dataclasses import replace
from typing import Any

from pydantic.alias_generators import to_camel

from thumbtally.errors import Conflict
from thumbtally.model.matching import MATCHED_FIELDS, PATCHED_CONTENT, Digests, normalized
from thumbtally.model.messages import Message, MessagePatch, NewMessage
from thumbtally.model.private_text import blank_text
from thumbtally.model.stored import StoredMessage

_FIXED_FIELDS = ("role", "sequence", "parent_id", "created_at")


def revised(known: StoredMessage, new: NewMessage, digests: Digests) -> StoredMessage:
    """For an id that is registered again. An empty field can be filled and the content can grow, and nothing else."""
    changes: dict[str, Any] = {}
    ignored_texts: dict[str, Any] = {}
    for name, value in _differences(known, new).items():
        if not _is_ignored(known, name):
            _require_allowed_change(known.message, name, value)
            changes[name] = value
        elif name in MATCHED_FIELDS and value:
            # The host's next history will hold this text, and must find the message by it.
            ignored_texts[name] = value
    new_digests = known.digests | digests.of(known.message, ignored_texts)
    return replace(_with_fields(known, changes), named=True, digests=new_digests)


def gaps_filled(known: StoredMessage, new: NewMessage) -> StoredMessage:
    """For an import, and for a message that was matched by its text: only empty fields are filled."""
    changes = {}
    for name, value in _differences(known, new).items():
        if name in _FIXED_FIELDS or _is_ignored(known, name):
            continue
        if _is_empty(getattr(known.message, name)):
            changes[name] = value
    return _with_fields(known, changes)


def patched(known: StoredMessage, patch: MessagePatch, digests: Digests) -> StoredMessage:
    """Overwrite the fields that the patch gives, except those that were erased or have expired."""
    message = known.message
    changes = {name: getattr(patch, name) for name in patch.model_fields_set if not _was_removed(known, name)}
    if message.user_id is not None and "user_id" in changes and changes["user_id"] != message.user_id:
        raise Conflict(f"Message {message.id} has a userId, which cannot change, since an erasure goes by it.")
    new_digests = known.digests
    if "content" in changes:
        # An existing digest wins, since it is of the content as it was registered and not of an earlier patch.
        new_digests = digests.of(message, {"content": message.content}) | known.digests
    return replace(_with_fields(known, changes), patched=known.patched.union(changes), digests=new_digests)


def erased(known: StoredMessage, digests: Digests, with_user_id: bool = True) -> StoredMessage:
    """Remove the text and the `userId`. An answer to the erased person keeps a `userId` that is someone else's."""
    stored = _without_text(known, digests)
    if with_user_id:
        stored = _with_fields(stored, {"user_id": None})
    return replace(stored, erased=True)


def expired(known: StoredMessage, digests: Digests) -> StoredMessage:
    """Remove the text, and keep the `userId`."""
    return replace(_without_text(known, digests), expired=True)


def _blank_fields() -> dict[str, Any]:
    """The fields that are removed with a message's text, each with the value that it has afterwards."""
    return {**blank_text(Message), "has_stand_ins": False}


def _without_text(known: StoredMessage, digests: Digests) -> StoredMessage:
    if known.text_removed:
        return known
    message = known.message
    # A host may hold the content as it registered it or as it patched it, so each of the two keeps a digest.
    content_digest_name = PATCHED_CONTENT if "content" in known.digests else "content"
    texts: dict[str, object] = {content_digest_name: message.content}
    if message.tool_calls:
        texts["tool_calls"] = message.tool_calls
    new_digests = digests.of(message, texts) | known.digests
    return replace(_with_fields(known, _blank_fields()), digests=new_digests)


def _with_fields(known: StoredMessage, changes: dict[str, Any]) -> StoredMessage:
    return replace(known, message=known.message.model_copy(update=changes))


def _differences(known: StoredMessage, new: NewMessage) -> dict[str, Any]:
    """The fields that `new` gives with another value than the stored one."""
    given = {name: value for name, value in vars(new).items() if value is not None and value is not False}
    if new.names_parent:
        given["parent_id"] = new.parent_id
    # An SDK writes one list of tool calls in several ways, and writes an empty list where it has none to send.
    stored_calls = known.message.tool_calls
    if stored_calls and normalized(new.tool_calls) in ("", normalized(stored_calls)):
        given.pop("tool_calls", None)
    return {name: value for name, value in given.items() if value != getattr(known.message, name)}


def _is_empty(value: object) -> bool:
    return value is False or value in (None, "", (), [], {})


def _was_removed(known: StoredMessage, name: str) -> bool:
    if name == "user_id":
        return known.erased
    return known.text_removed and name in _blank_fields()


def _is_ignored(known: StoredMessage, name: str) -> bool:
    """Registering ignores removed and patched fields, or every later history that the host resends would conflict."""
    if _was_removed(known, name):
        return True
    if name == "has_stand_ins":
        # This flag describes the content, so it is patched along with it.
        return "content" in known.patched
    return name in known.patched


def _require_allowed_change(message: Message, name: str, value: Any) -> None:
    old = getattr(message, name)
    if name not in _FIXED_FIELDS and _is_empty(old):
        return
    if name == "content" and value.startswith(old):
        return
    rule = "can only grow" if name == "content" else "cannot change"
    patch_hint = ""
    if name in MessagePatch.model_fields and name != "user_id":
        patch_hint = ", overwrite it with PATCH"
    raise Conflict(
        f"Message {message.id} is registered with another {to_camel(name)}, which {rule}. "
        f"Leave the field out{patch_hint}, or register a regenerated answer or an edited prompt under a new id "
        "with the same parentId."
    )
