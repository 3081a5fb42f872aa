"""Whether a message that comes without an id equals a stored one, also when the stored text is gone.

Hosts resend a chat's history with every answer. If a message whose text was erased, expired or patched did not match
any more, the resent text would be stored again. So such a message keeps a keyed digest of the text that it had.
"""

import hmac
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage

MATCHED_FIELDS = ("content", "tool_calls")
"""With the role and the parent, these identify a message. They are also the names of their stored digests."""
PATCHED_CONTENT = "content as patched"
"""The name of the digest of content that was first patched and then removed."""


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


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_nulls(inner) for name, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value]
    return value


@dataclass(frozen=True)
class Digests:
    """Makes and checks the digests. Their key is kept outside the table, so a copy of the table cannot test a guess."""

    key: Callable[[], str]

    def of(self, message: Message, fields: Mapping[str, object]) -> dict[str, str]:
        """The digest of each value, under the same name."""
        return {name: self._digest(message, normalized(value)) for name, value in fields.items()}

    def is_same(self, known: StoredMessage, new: NewMessage) -> bool:
        if known.message.role != new.role:
            return False
        return all(self._field_matches(known, new, name) for name in MATCHED_FIELDS)

    def _field_matches(self, known: StoredMessage, new: NewMessage, name: str) -> bool:
        """A field matches the text that was last registered. A patched field also matches its patched text."""
        text = normalized(getattr(new, name))
        was_removed = known.text_removed and name in known.digests
        if not was_removed and text == normalized(getattr(known.message, name)):
            return True
        kept_digests = [known.digests.get(name)]
        if name == "content":
            kept_digests.append(known.digests.get(PATCHED_CONTENT))
        # Without a digest to compare with, the key is not fetched.
        return any(kept_digests) and self._digest(known.message, text) in kept_digests

    def _digest(self, message: Message, text: str) -> str:
        # The message's id and time are included, so that digests do not show that two messages said the same.
        signed = f"{message.id} {to_millis(message.created_at)} {text}"
        return hmac.digest(self.key().encode(), signed.encode(), "sha256")[:16].hex()


def matches_any_text(known: StoredMessage, new: NewMessage) -> bool:
    """Format 1 kept no digest of erased text, so any text matches; otherwise a resend would restore the erased text."""
    return known.erased and not known.digests and known.message.role == new.role
