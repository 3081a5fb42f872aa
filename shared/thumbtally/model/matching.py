"""Whether a message that comes without an id is one that is stored, also when the stored text is gone."""

import hmac
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage

MATCHED = ("content", "tool_calls")
AS_PATCHED = "content as patched"


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_nulls(inner) for name, inner in value.items() if inner is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def matched_form(value: object) -> str:
    """One spelling of a content or of tool calls: null, empty and absent are alike, and key order does not count.

    Stored digests depend on every byte of this.
    """
    if not value or not isinstance(value, list):
        return str(value or "")
    # A call that was put together from a stream has its `index` in the list, and another copy of it does not.
    calls = [_without_nulls({**call, "index": None}) for call in value]
    return json.dumps(calls, sort_keys=True, separators=(",", ":"))


@dataclass(frozen=True)
class Digests:
    """Stands for text that was removed. The key is kept outside the table, so a copy of it cannot test a guess."""

    key: Callable[[], str]

    def of(self, message: Message, fields: Mapping[str, object]) -> dict[str, str]:
        return {name: self._digest(message, matched_form(value)) for name, value in fields.items()}

    def _digest(self, message: Message, text: str) -> str:
        # With the message's own id and time in it, the digest does not show that two messages said the same.
        signed = f"{message.id} {to_millis(message.created_at)} {text}"
        return hmac.digest(self.key().encode(), signed.encode(), "sha256")[:16].hex()

    def is_same(self, known: StoredMessage, new: NewMessage) -> bool:
        """A field matches as it was last registered. A patched one also matches as it stands."""

        def agrees(name: str) -> bool:
            text = matched_form(getattr(new, name))
            text_stands = name not in known.digests or not known.text_removed
            if text_stands and text == matched_form(getattr(known.message, name)):
                return True
            kept = [known.digests.get(name), known.digests.get(AS_PATCHED) if name == "content" else None]
            return any(kept) and self._digest(known.message, text) in kept

        return known.message.role == new.role and all(map(agrees, MATCHED))


def may_be_same(known: StoredMessage, new: NewMessage) -> bool:
    """Format 1 erased text and kept no digest. Only taking any text for that message keeps its own from returning."""
    return known.erased and not known.digests and known.message.role == new.role
