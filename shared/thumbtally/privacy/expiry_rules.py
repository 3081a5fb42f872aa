"""Decides which text has expired. A retention pass and a preview both ask here, so they always agree.

Under the rule "text", the text of a message or record expires when that message or record is old. Under the rule
"unrated", the text of a conversation's messages expires when all of them are old and the conversation has no live
record. "Old" means from before the rule's cut-off, which is the start of the pass less the rule's period.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from thumbtally.model import following
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.instants import to_millis
from thumbtally.model.messages import Message
from thumbtally.model.records import Record
from thumbtally.model.retention import AT_ONCE, Rule
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback.conversation_by_digest import ConversationByDigest
from thumbtally.storage.feedback.tenant import TenantData


@dataclass(frozen=True)
class ExpiryRules:
    data: TenantData
    cut_offs: dict[Rule, int]
    """The cut-off of each rule that is in force."""

    def has_old_text(self, rule: Rule, message: Message) -> bool:
        return message.has_text and self._is_old(rule, to_millis(message.created_at))

    def without_expired_text(self, stored: StoredRecord) -> StoredRecord | None:
        """The record as it must be stored from now on, or None if none of its text has expired."""
        record = stored.record
        if not record.has_text or not self._is_old("text", to_millis(record.timestamp)):
            return None
        expired = following.without_text(stored, self._type_of(record))
        if expired is stored:
            return None
        return expired

    def time_of_a_young_message(self, rule: Rule, conversation: ConversationByDigest) -> int | None:
        """The time of a message that is not old yet, or None if all of the conversation's messages are old."""
        # The last message is usually the newest, so it usually saves reading the others.
        header = conversation.header()
        if header is not None and header.last_message_id:
            last = conversation.info(header.last_message_id)
            if last is not None and not self._is_old(rule, to_millis(last.created_at)):
                return to_millis(last.created_at)
        newest = max((to_millis(info.created_at) for info in conversation.infos), default=AT_ONCE)
        if self._is_old(rule, newest):
            return None
        return newest

    def is_rated(self, conversation: ConversationByDigest) -> bool:
        """Whether it has a live vote, or a free-standing record on its thread or on one of its traces."""
        if conversation.has_live_vote():
            return True
        # Any end user can name any thread in a self-reported record, so such a record keeps nothing.
        trusted = (stored for stored in self._attached_records(conversation) if not stored.record.self_reported)
        attached = next(trusted, None)
        if attached is None:
            return False
        self.data.records.depend_on(attached)
        return True

    def is_old_and_unrated(self, conversation: ConversationByDigest) -> bool:
        return self.time_of_a_young_message("unrated", conversation) is None and not self.is_rated(conversation)

    def _is_old(self, rule: Rule, time: int) -> bool:
        return rule in self.cut_offs and time < self.cut_offs[rule]

    def _type_of(self, record: Record) -> FeedbackType:
        """Only a string value can be a category, so no other record's type is read."""
        if isinstance(record.value, str):
            return self.data.feedback_type(record.feedback_type)
        return FeedbackType(record.feedback_type)

    def _attached_records(self, conversation: ConversationByDigest) -> Iterator[StoredRecord]:
        trace_ids = dict.fromkeys(info.trace_id for info in conversation.infos if info.trace_id)
        yield from self.data.attached_records.of_thread(conversation.digest)
        for trace_id in trace_ids:
            yield from self.data.attached_records.of_trace(trace_id)
