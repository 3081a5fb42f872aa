"""What a write adds while its tenant has a retention period, so that a pass reads only what may have expired.

A marker is stored in the same transaction as the text that it stands for. With no period, nothing is added.
"""

from dataclasses import dataclass
from typing import Any

from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message
from thumbtally.model.retention import AT_ONCE, LastVote, Marker, Periods, Rule
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ConversationKeys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction


@dataclass(frozen=True)
class Markers:
    _transaction: Transaction
    _tenant: str

    def periods(self) -> Periods:
        return self._transaction.get(feedback_keys.periods(self._tenant)) or Periods()

    def add(self, rule: Rule, time: int, target: ItemKey[Any]) -> None:
        if rule in self.periods().days:
            marker = Marker(rule, time, target.ref)
            self._transaction.overwrite(feedback_keys.marker(self._tenant, marker), marker)

    def message_stored(self, keys: ConversationKeys, message: Message, was: Message | None) -> None:
        """An answer that is streaming was marked with its first words."""
        if message.has_text and not (was and was.has_text and was.created_at == message.created_at):
            self.add("text", time := to_millis(message.created_at), keys.message(message.id))
            self.add("unrated", time, keys.header)
        elif was and (was.created_at != message.created_at or was.trace_id not in (None, message.trace_id)):
            self.add("unrated", AT_ONCE, keys.header)

    def tools_stored(self, keys: ConversationKeys) -> None:
        self.add("text", AT_ONCE, keys.tools)
        self.add("unrated", AT_ONCE, keys.header)

    def record_stored(self, home: ItemKey[Any], stored: StoredRecord) -> None:
        if stored.record.has_text:
            self.add("text", to_millis(stored.record.timestamp), home)
        if stored.selection_id and "unrated" in self.periods().days:
            selection = feedback_keys.selection(self._tenant, stored.selection_id)
            self._transaction.overwrite(feedback_keys.conversation_of(selection).last_vote, LastVote(selection.ref))

    def selection_emptied(self, conversation_id: str) -> None:
        self.add("unrated", AT_ONCE, feedback_keys.conversation(self._tenant, conversation_id).header)

    def record_detached(self, stored: StoredRecord) -> None:
        """A free-standing record that goes may have been the last one of its thread's or its trace's conversations."""
        if thread_id := stored.record.thread_id:
            self.selection_emptied(thread_id)
        if trace_id := stored.record.trace_id:
            self.add(
                "unrated", AT_ONCE, ItemKey(feedback_keys.trace(self._tenant, trace_id), feedback_keys.MESSAGE_LINK)
            )
