"""Decides which markers are stored, so that a retention pass reads only what may have expired.

A marker names an item, a rule and a time. Once that time is older than the rule's period, a pass looks at the item.
Markers are stored only for the rules that a tenant has a period for.
"""

from dataclasses import dataclass

from thumbtally.model.identity import conversation_digest
from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message
from thumbtally.model.retention import AT_ONCE, Marker, Rule
from thumbtally.model.stored import Conversation, ItemRef, StoredMessage, StoredRecord, Tools
from thumbtally.storage.feedback.markers import MarkerItems


@dataclass(frozen=True)
class MarkerWriter:
    """The feedback table's write listener. It adds markers to the transaction that makes the write."""

    _markers: MarkerItems

    def message_stored(self, conversation: str, message: Message, previous: Message | None) -> None:
        created = to_millis(message.created_at)
        if _brings_unmarked_text(message, previous):
            self._add("text", created, self._markers.message_ref(conversation, message.id))
            self._add("unrated", created, self._markers.conversation_ref(conversation))
        elif previous is not None and _changed_time_or_trace(message, previous):
            # The message may have been the conversation's newest, or its old trace may have had the only record.
            self._check_whether_unrated(conversation)

    def tools_stored(self, conversation: str) -> None:
        self._add("text", AT_ONCE, self._markers.tools_ref(conversation))
        self._check_whether_unrated(conversation)

    def record_stored(self, stored: StoredRecord) -> None:
        if stored.record.has_text:
            self._add("text", to_millis(stored.record.timestamp), self._markers.record_ref(stored))
        if stored.selection_id and self._is_in_force("unrated"):
            # A pass that has just found the conversation unrated depends on this item, and so has to read again.
            self._markers.put_last_vote(stored.selection_id)

    def selection_emptied(self, conversation: str) -> None:
        self._check_whether_unrated(conversation)

    def standalone_record_removed(self, stored: StoredRecord) -> None:
        """The record may have been the last one of its thread's conversation, or of its trace's conversations."""
        record = stored.record
        if record.thread_id:
            self._check_whether_unrated(conversation_digest(record.thread_id))
        if record.trace_id:
            self._add("unrated", AT_ONCE, self._markers.trace_ref(record.trace_id))

    def _check_whether_unrated(self, conversation: str) -> None:
        """Asks the next pass to look at the conversation."""
        self._add("unrated", AT_ONCE, self._markers.conversation_ref(conversation))

    def _add(self, rule: Rule, time: int, target: ItemRef) -> None:
        if self._is_in_force(rule):
            self._markers.put(Marker(rule, time, target))

    def _is_in_force(self, rule: Rule) -> bool:
        return rule in self._markers.periods().days


def marker_for_existing_item(markers: MarkerItems, conversation: str, value: object) -> Marker | None:
    """The marker for an item that was written before its tenant had a period, if it needs one."""
    if isinstance(value, StoredMessage) and value.message.has_text:
        message = value.message
        return Marker("text", to_millis(message.created_at), markers.message_ref(conversation, message.id))
    if isinstance(value, StoredRecord) and value.record.has_text:
        return Marker("text", to_millis(value.record.timestamp), markers.record_ref(value))
    if isinstance(value, Tools) and not value.expired:
        return Marker("text", AT_ONCE, markers.tools_ref(conversation))
    if isinstance(value, Conversation) and not value.deleted:
        return Marker("unrated", AT_ONCE, markers.conversation_ref(conversation))
    return None


def _brings_unmarked_text(message: Message, previous: Message | None) -> bool:
    """An answer that is streaming is written many times, and only its first words need a marker."""
    if not message.has_text:
        return False
    return previous is None or not previous.has_text or previous.created_at != message.created_at


def _changed_time_or_trace(message: Message, previous: Message) -> bool:
    left_its_trace = previous.trace_id is not None and previous.trace_id != message.trace_id
    return previous.created_at != message.created_at or left_its_trace
