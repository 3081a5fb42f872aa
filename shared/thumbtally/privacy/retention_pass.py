"""One step of a retention pass, which removes the text that has expired.

When a rule is new, the pass first scans the table and adds markers for what is already stored. Then it goes through
the markers that are due. A marker only says where to look: the item itself decides whether text is removed, so a stale
or repeated marker removes nothing that is younger. Every removal depends on the periods, so a longer period stops a
running pass at once.
"""

from dataclasses import dataclass, replace

from thumbtally.model import revising
from thumbtally.model.matching import Digests
from thumbtally.model.messages import MessageInfo
from thumbtally.model.retention import AT_ONCE, Marker, RetentionPass, Rule
from thumbtally.model.stored import Conversation, StoredRecord, Tools
from thumbtally.privacy.expiry_rules import ExpiryRules
from thumbtally.privacy.markers import marker_for_existing_item
from thumbtally.privacy.retention import pass_for_new_periods
from thumbtally.storage.feedback.conversation_by_digest import ConversationByDigest
from thumbtally.storage.feedback.tenant import TenantData

_MARKERS_IN_A_STEP: dict[Rule, int] = {"text": 200, "unrated": 20}
_MESSAGES_FOR_ONE_MARKER = 200
_EXPIRED_TOOLS = Tools([], expired=True)


def advance_pass(data: TenantData, current: RetentionPass, digests: Digests, now: int) -> RetentionPass:
    """Takes one step, and returns the pass as it must be stored afterwards."""
    periods = data.retention.periods()
    if periods != current.periods:
        current = pass_for_new_periods(current, periods, now)
    if current.scanning and periods.days:
        return _mark_one_page(data, current)
    cut_offs = periods.cut_offs(current.started)
    expirer = _Expirer(data, ExpiryRules(data, cut_offs), digests, current.started)
    for rule, cut_off in cut_offs.items():
        due = data.retention.markers_before(rule, cut_off, _MARKERS_IN_A_STEP[rule])
        for marker in due:
            expirer.follow(marker)
        if due:
            return current
    data.retention.depend_on_periods()
    return replace(current, done=True, applied=now, scanning=False)


def _mark_one_page(data: TenantData, current: RetentionPass) -> RetentionPass:
    page = data.retention.scan_page(current.scanned_to)
    rules_in_force = current.periods.days
    markers = []
    for value, conversation in page.items:
        marker = marker_for_existing_item(data.markers, conversation, value)
        if marker is not None and marker.rule in rules_in_force:
            markers.append(marker)
    data.retention.put_missing_markers(markers)
    return replace(current, scanning=page.last is not None, scanned_to=page.last)


@dataclass(frozen=True)
class _Expirer:
    """Removes the expired text that markers lead to. A method that returns a marker asks for another look later."""

    data: TenantData
    rules: ExpiryRules
    digests: Digests
    pass_started: int

    def follow(self, marker: Marker) -> None:
        """Removes what has expired at the marker's target, and deletes the marker or moves it to a later time."""
        next_marker = self._expire_target(marker)
        # A marker can be visible before the write that made it, so delete it only if its target is as it was read.
        self.data.retention.depend_on_target(marker)
        self.data.markers.delete(marker)
        if next_marker is not None:
            self.data.markers.put(next_marker)
        self._end_step()
        if marker.rule == "unrated":
            self.data.store_steps()  # Such a marker costs many reads, which a later conflict should not repeat.

    def _end_step(self) -> None:
        self.data.retention.depend_on_periods()
        self.data.end_step()

    def _expire_target(self, marker: Marker) -> Marker | None:
        if self.data.retention.targets_a_trace(marker):
            self._mark_conversations_of_trace(marker)
            return None
        value, digest = self.data.retention.target_of(marker)
        conversation = self.data.conversation_by_digest(digest)
        if isinstance(value, MessageInfo):
            self._expire_message(conversation, value)
        elif isinstance(value, StoredRecord):
            self._expire_record(value)
        elif isinstance(value, Conversation | Tools) and not conversation.is_deleted():
            return self._expire_in_conversation(marker, conversation)
        return None

    def _mark_conversations_of_trace(self, marker: Marker) -> None:
        for digest in self.data.retention.conversations_of_targeted_trace(marker):
            self.data.markers.put(replace(marker, target=self.data.markers.conversation_ref(digest)))
            self.data.end_step()

    def _expire_message(self, conversation: ConversationByDigest, info: MessageInfo) -> None:
        stored = conversation.message_with_text(info)
        if stored is not None and self.rules.has_old_text("text", stored.message):
            conversation.rewrite_message(revising.expired(stored, self.digests))

    def _expire_record(self, stored: StoredRecord) -> None:
        expired = self.rules.without_expired_text(stored)
        if expired is not None:
            self.data.records.rewrite(stored, expired)

    def _expire_in_conversation(self, marker: Marker, conversation: ConversationByDigest) -> Marker | None:
        """Tool definitions and unrated conversations are both as old as the conversation's newest message."""
        conversation.depend_on_header()
        young_time = self.rules.time_of_a_young_message(marker.rule, conversation)
        if young_time is not None:
            return Marker(marker.rule, young_time, marker.target)
        if marker.time == AT_ONCE and not conversation.infos and conversation.tools():
            # Tools that came before any message have no time of their own, so their age counts from this pass.
            return replace(marker, time=self.pass_started)
        if marker.rule == "text":
            _expire_tools(conversation)
            return None
        if self.rules.is_rated(conversation):
            return None
        return self._expire_unrated_conversation(marker, conversation)

    def _expire_unrated_conversation(self, marker: Marker, conversation: ConversationByDigest) -> Marker | None:
        remaining = [info for info in conversation.infos if info.sequence > marker.after]
        page = remaining[:_MESSAGES_FOR_ONE_MARKER]
        for stored in conversation.messages_with_text(page):
            if self.rules.has_old_text("unrated", stored.message):
                conversation.rewrite_message(revising.expired(stored, self.digests))
                self._end_step()
                # The next step may be stored by itself, and it too must fail if a message or a vote has come.
                conversation.depend_on_header()
                conversation.depend_on_votes()
        if len(remaining) > len(page):
            return replace(marker, after=page[-1].sequence)
        _expire_tools(conversation)
        return None


def _expire_tools(conversation: ConversationByDigest) -> None:
    tools = conversation.tools()
    if tools is not None and tools != _EXPIRED_TOOLS:
        conversation.rewrite_tools(_EXPIRED_TOOLS)
