"""Whether a message that comes without an id equals a stored one, also when the stored text is gone.

Hosts resend a chat's history with every answer. If a message whose text was erased, expired or patched did not match
any more, the resent text would be stored again. So such a message keeps a keyed digest of each text that it had.
"""

import hmac
import json
from collections.abc import Callable
from dataclasses import dataclass, replace

from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message, MessageText, NewMessage
from thumbtally.model.stored import StoredMessage

MATCHED_FIELDS = ("content", "tool_calls")
"""With the role and the place, these identify a message. The name of a stored digest starts with that of its field."""

_MOST_DIGESTS_OF_A_FIELD = 20


def normalized(value: object) -> str:
    """One spelling of a content or of tool calls. Null, empty and absent are alike, and key order does not count.

    Stored digests depend on every byte of this.
    """
    if not value:
        return ""
    if not isinstance(value, list):
        return str(value)
    # A tool call that was put together from a stream has an `index`, and another copy of the same call does not.
    calls = [_without_nulls({**call, "index": None}) for call in value]
    return json.dumps(calls, sort_keys=True, separators=(",", ":"))


def comparable(value: object) -> str:
    """Hosts often trim a text before they put it into the history, so white space round it does not count."""
    return normalized(value).strip()


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_nulls(inner) for name, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value]
    return value


def is_start_of(part: MessageText, whole: MessageText) -> bool:
    """Whether an answer that streams can say `part` first and `whole` later. Its tool calls come last."""
    if part.tool_calls:
        return all(comparable(getattr(part, name)) == comparable(getattr(whole, name)) for name in MATCHED_FIELDS)
    return comparable(whole.content).startswith(comparable(part.content))


@dataclass(frozen=True)
class Digests:
    """Makes and checks the digests. Their key is kept outside the table, so a copy of the table cannot test a guess."""

    key: Callable[[], str]

    def keep(self, known: StoredMessage, name: str, value: object) -> StoredMessage:
        """Add a digest, by which the message goes on matching this value of the field."""
        digest = self._digest(known.message, comparable(value))
        kept = _digests_of_field(known, name)
        if digest in kept.values():
            return known
        digests = dict(known.digests)
        if len(kept) >= _MOST_DIGESTS_OF_A_FIELD:
            # The first is of the text as it was registered, so the second oldest makes room.
            del digests[list(kept)[1]]
        if name in digests:
            digests[f"{name} {digest[:8]}"] = digest
        else:
            digests[name] = digest
        return replace(known, digests=digests)

    def keep_text_of(self, known: StoredMessage, text: MessageText) -> StoredMessage:
        """Add the digests by which the message matches this text too."""
        known = self.keep(known, "content", text.content)
        if text.tool_calls or known.message.tool_calls:
            known = self.keep(known, "tool_calls", text.tool_calls)
        return known

    def is_same(self, known: StoredMessage, new: Message | NewMessage) -> bool:
        if known.message.role != new.role:
            return False
        return all(self._field_matches(known, name, getattr(new, name)) for name in MATCHED_FIELDS)

    def may_be_same_answer(self, known: StoredMessage, new: NewMessage) -> bool:
        """Whether the two can be one answer at two moments of its streaming."""
        if new.role != "assistant" or known.message.role != "assistant" or not known.named or known.awaits_parent:
            return False
        if known.text_removed:
            return self.is_same(known, NewMessage.unchecked(role="assistant"))
        if "content" in known.patched:
            return False
        if is_start_of(known.message, new):
            return True
        return bool(comparable(new.content)) and is_start_of(new, known.message)

    def repeats_lost_text(self, known: StoredMessage, new: Message) -> bool:
        """Whether `new` holds a text that was removed from the stored message, or overwritten there."""
        if known.message.role != new.role:
            return False
        for name in MATCHED_FIELDS:
            if not known.text_removed and name not in known.patched:
                continue
            text = comparable(getattr(new, name))
            if text and text != comparable(getattr(known.message, name)) and self._had(known, name, getattr(new, name)):
                return True
        return False

    def _field_matches(self, known: StoredMessage, name: str, value: object) -> bool:
        was_removed = known.text_removed and name in known.digests
        if not was_removed and comparable(value) == comparable(getattr(known.message, name)):
            return True
        return self._had(known, name, value)

    def _had(self, known: StoredMessage, name: str, value: object) -> bool:
        # Without a digest to compare with, the key is not fetched.
        if name not in known.digests:
            return False
        kept = _digests_of_field(known, name).values()
        # A digest from before format 4 includes the white space round its text.
        spellings = {comparable(value), normalized(value)}
        return any(self._digest(known.message, text) in kept for text in spellings)

    def _digest(self, message: Message, text: str) -> str:
        # The message's id and time are included, so that digests do not show that two messages said the same.
        signed = f"{message.id} {to_millis(message.created_at)} {text}"
        return hmac.digest(self.key().encode(), signed.encode(), "sha256")[:16].hex()


def _digests_of_field(known: StoredMessage, name: str) -> dict[str, str]:
    """Oldest first."""
    return {label: digest for label, digest in known.digests.items() if label.startswith(name)}


def matches_any_text(known: StoredMessage, new: NewMessage) -> bool:
    """Format 1 kept no digest of erased text, so any text matches; otherwise a resend would restore the erased text."""
    return known.erased and not known.digests and known.message.role == new.role
