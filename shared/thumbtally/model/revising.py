"""How a stored message can change: it is registered again, patched, expired or erased.

Each function takes the stored message, `known`, and returns it as it should be stored next. Text that is removed or
overwritten leaves a digest, by which `matching` still recognises the message when a host resends it.
"""

from dataclasses import replace
from typing import Any

from pydantic.alias_generators import to_camel

from thumbtally.errors import Conflict
from thumbtally.model.attribution import ATTRIBUTION_FIELDS
from thumbtally.model.matching import MATCHED_FIELDS, Digests, comparable, normalized
from thumbtally.model.measures import MEASURE_FIELDS
from thumbtally.model.messages import Message, MessagePatch, NewMessage
from thumbtally.model.private_text import blank_text, text_fields
from thumbtally.model.stored import StoredMessage

_FIXED_FIELDS = ("role", "sequence", "parent_id", "created_at")


def revised(known: StoredMessage, new: NewMessage, digests: Digests) -> StoredMessage:
    """For an id that is registered again. An empty field can be filled and the content can grow, and nothing else."""
    stored = _open_to_reader(known, new.user_id)
    changes: dict[str, Any] = {}
    for name, value in _differences(stored, new).items():
        if not _is_ignored(stored, name):
            _require_allowed_change(stored.message, name, value)
            changes[name] = value
        elif name in MATCHED_FIELDS and value:
            # The host's next history will hold this text, and must find the message by it.
            stored = digests.keep(stored, name, value)
    return replace(stored.with_fields(**changes), named=True)


def gaps_filled(known: StoredMessage, new: NewMessage) -> StoredMessage:
    """For an import, and for a message that was matched by its text: only empty fields are filled."""
    stored = _open_to_reader(known, new.user_id)
    changes = {}
    for name, value in _differences(stored, new).items():
        if name in _FIXED_FIELDS or _is_ignored(stored, name):
            continue
        if _is_empty(getattr(stored.message, name)):
            changes[name] = value
    return stored.with_fields(**changes)


def patched(known: StoredMessage, patch: MessagePatch, digests: Digests) -> StoredMessage:
    """Overwrite the fields that the patch gives, except those that were erased or have expired."""
    stored = _open_to_reader(known, patch.user_id)
    message = stored.message
    changes = {name: getattr(patch, name) for name in patch.model_fields_set if not _was_removed(stored, name)}
    if "user_id" in changes:
        if message.user_id is None or stored.reader_is_inferred:
            if patch.user_id is None:
                del changes["user_id"]  # No `userId` was given, so there is none to clear.
        elif patch.user_id != message.user_id:
            raise Conflict(f"Message {message.id} has a userId, which cannot change, since an erasure goes by it.")
    if "content" in changes:
        stored = replace(digests.keep(stored, "content", message.content), borrowed_after=None)
    if "tool_calls" in changes and (message.tool_calls or patch.tool_calls):
        stored = replace(digests.keep(stored, "tool_calls", message.tool_calls), borrowed_after=None)
    return replace(stored.with_fields(**changes), patched=stored.patched.union(changes))


def in_place_of(placeholder: StoredMessage, answer: StoredMessage, digests: Digests) -> StoredMessage:
    """For an answer that arrives after its first vote. It keeps what a PATCH or an import gave its placeholder."""
    known = placeholder.message
    if placeholder.reader_is_inferred:
        known = known.model_copy(update={"user_id": None})
    empty_fields = [name for name in (*ATTRIBUTION_FIELDS, *MEASURE_FIELDS) if getattr(answer.message, name) is None]
    gaps = {name: getattr(known, name) for name in empty_fields}
    stored = replace(answer.with_fields(**gaps), changed_for_votes=True)
    overwritten = {name: getattr(known, name) for name in placeholder.patched if name != "user_id"}
    stored = patched(stored, MessagePatch.model_construct(**overwritten), digests)
    if placeholder.expired:
        return expired(stored, digests)
    return stored


def erased(known: StoredMessage, digests: Digests, with_user_id: bool = True) -> StoredMessage:
    """Remove the text and the `userId`. An answer to the erased person keeps a `userId` that is someone else's."""
    stored = _without_text(known, digests)
    if with_user_id:
        stored = with_inferred_reader(stored, None)
    return replace(stored, erased=True)


def expired(known: StoredMessage, digests: Digests) -> StoredMessage:
    """Remove the text, and keep the `userId`."""
    return replace(_without_text(known, digests), expired=True)


def with_inferred_reader(known: StoredMessage, user_id: str | None) -> StoredMessage:
    return replace(known.with_fields(user_id=user_id), reader_is_inferred=user_id is not None)


def with_text_as_in(known: StoredMessage, original: StoredMessage, digests: Digests) -> StoredMessage:
    """For a copy of a message whose text was removed or patched: the copy's text is removed or patched alike."""
    if original.text_removed:
        return expired(known, digests)
    fields = [name for name in text_fields(MessagePatch) if name in original.patched]
    if not fields:
        return known
    patch = MessagePatch.model_construct(**{name: getattr(original.message, name) for name in fields})
    return patched(known, patch, digests)


def _open_to_reader(known: StoredMessage, given_user_id: str | None) -> StoredMessage:
    """A `userId` that was only inferred makes way for one that is given."""
    if given_user_id and known.reader_is_inferred and not known.erased:
        return with_inferred_reader(known, None)
    return known


def _blank_fields() -> dict[str, Any]:
    """The fields that are removed with a message's text, each with the value that it has afterwards."""
    return {**blank_text(Message), "has_stand_ins": False}


def _without_text(known: StoredMessage, digests: Digests) -> StoredMessage:
    if known.text_removed:
        return known
    stored = digests.keep_text_of(known, known.message)
    return replace(stored.with_fields(**_blank_fields()), borrowed_after=None)


def _differences(known: StoredMessage, new: NewMessage) -> dict[str, Any]:
    """The fields that `new` gives with another value than the stored one."""
    given = {name: value for name, value in vars(new).items() if value is not None and value is not False}
    given.pop("system_ids", None)  # An answer keeps the system prompts that it was first registered with.
    if new.names_parent:
        given["parent_id"] = new.parent_id
    # An SDK writes one list of tool calls in several ways, and writes an empty list where it has none to send.
    stored_calls = known.message.tool_calls
    if stored_calls and normalized(new.tool_calls) in ("", normalized(stored_calls)):
        given.pop("tool_calls", None)
    if _is_trimmed_copy(new.content, known.message.content):
        del given["content"]
    return {name: value for name, value in given.items() if value != getattr(known.message, name)}


def _is_trimmed_copy(content: str | None, stored_content: str | None) -> bool:
    """Whether the content differs only by the white space round it, and has not merely grown."""
    if not content or not stored_content or content.startswith(stored_content):
        return False
    return comparable(content) == comparable(stored_content)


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
    if name == "content" and comparable(value).startswith(comparable(old)):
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
