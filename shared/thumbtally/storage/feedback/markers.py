"""Stores retention's markers in the same transaction as the write that they are about.

A marker asks a retention pass to look at one item, its target, at a later time. Storage tells a `WriteListener` of each
write, and the listener, which is in `privacy/markers.py`, decides which markers the write needs.
"""

from dataclasses import dataclass
from typing import Protocol

from thumbtally.model.messages import Message
from thumbtally.model.retention import LastVote, Marker, Periods
from thumbtally.model.stored import ItemRef, StoredRecord
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ConversationKeys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction


class WriteListener(Protocol):
    """Hears of a write before its transaction is stored. A conversation is named by its digest."""

    def message_stored(self, conversation: str, message: Message, previous: Message | None) -> None: ...
    def tools_stored(self, conversation: str) -> None: ...
    def record_stored(self, stored: StoredRecord) -> None: ...
    def selection_emptied(self, conversation: str) -> None: ...
    def standalone_record_removed(self, stored: StoredRecord) -> None: ...


@dataclass(frozen=True)
class MarkerItems:
    """One tenant's markers. The methods that end in `_ref` name the items that can be a marker's target."""

    _transaction: Transaction
    _tenant: str

    def periods(self) -> Periods:
        return self._transaction.get(feedback_keys.periods(self._tenant)) or Periods()

    def put(self, marker: Marker) -> None:
        self._transaction.overwrite(feedback_keys.marker(self._tenant, marker), marker)

    def delete(self, marker: Marker) -> None:
        self._transaction.delete(feedback_keys.marker(self._tenant, marker))

    def put_last_vote(self, selection_id: SelectionId) -> None:
        selection = feedback_keys.selection(self._tenant, selection_id)
        self._transaction.overwrite(feedback_keys.conversation_of(selection).last_vote, LastVote(selection.ref))

    def conversation_ref(self, conversation: str) -> ItemRef:
        return ConversationKeys(self._tenant, conversation).header.ref

    def message_ref(self, conversation: str, message_id: str) -> ItemRef:
        return ConversationKeys(self._tenant, conversation).message(message_id).ref

    def tools_ref(self, conversation: str) -> ItemRef:
        return ConversationKeys(self._tenant, conversation).tools.ref

    def record_ref(self, stored: StoredRecord) -> ItemRef:
        return feedback_keys.record(self._tenant, stored.record.feedback_id, stored.selection_id).ref

    def trace_ref(self, trace_id: str) -> ItemRef:
        """A trace has no item of its own, so this names the start of its links to messages."""
        return ItemKey(feedback_keys.trace(self._tenant, trace_id), feedback_keys.MESSAGE_LINK).ref
