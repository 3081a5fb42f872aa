"""The steps of a retention pass, and of the preview that counts what one would remove.

A marker only says where to look. Whether text goes is decided from the item itself, in a step that depends on what was
read and on the periods, so a stale or repeated marker removes nothing that is younger.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from thumbtally.model import revising
from thumbtally.model.instants import to_millis
from thumbtally.model.matching import Digests
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.private_text import holds_text
from thumbtally.model.retention import AT_ONCE, Marker, Preview, RetentionPass, Rule
from thumbtally.model.stored import Conversation, StoredMessage, StoredRecord, Tools
from thumbtally.storage.feedback.attached_records import AttachedRecords
from thumbtally.storage.feedback.swept_conversation import PAGE, SweptConversation
from thumbtally.storage.feedback.tenant import TenantData

MOST_PREVIEWED = 100_000
_MARKERS_IN_A_STEP: dict[Rule, int] = {"text": 200, "unrated": 20}
_EXPIRED_TOOLS = Tools([], expired=True)


def advance_pass(data: TenantData, job: RetentionPass, digests: Digests, now: int) -> RetentionPass:
    items = data.retention
    if (periods := items.periods()) != job.periods:
        job = job.under(periods, now)
    if job.scanning and periods.days:
        items.mark(scanned := items.scan(job.scanned_to))
        return replace(job, scanning=scanned.last is not None, scanned_to=scanned.last)
    # The scan has linked every free-standing record, so a pass does not depend on the analytics.
    visits = _Visits(_Rules(data, data.attached(None), periods.cut_offs(job.started)), digests, job.started)
    for rule, cut_off in visits.rules.cut_offs.items():
        if markers := items.due(rule, cut_off, _MARKERS_IN_A_STEP[rule]):
            for marker in markers:
                visits.follow(marker)
            return job
    items.depend_on_periods()
    return replace(job, done=True, applied=now, scanning=False)


def advance_preview(data: TenantData, attached: AttachedRecords, job: Preview) -> Preview:
    rules, scanned = _Rules(data, attached, job.periods.cut_offs(job.started)), data.retention.scan(job.scanned_to)
    is_live = cache(lambda digest: not data.removals.conversation(digest).is_deleted())
    is_abandoned = cache(lambda digest: rules.is_abandoned(data.removals.conversation(digest)))
    messages = records = 0
    for value, digest in scanned.own.values():
        if isinstance(value, StoredMessage) and rules.is_old("text", value.message):
            messages += is_live(digest)
        elif isinstance(value, StoredMessage) and rules.is_old("unrated", value.message):
            messages += is_live(digest) and is_abandoned(digest)
        elif isinstance(value, StoredRecord) and rules.expired_form(value):
            records += value.selection_id is None or is_live(digest)
    data.end_step()  # A count depends on nothing, so the checks that the rules asked for are left behind.
    read = job.items_read + scanned.items_read
    counts = replace(job, messages=job.messages + messages, records=job.records + records, items_read=read)
    return replace(counts, scanned_to=scanned.last, done=scanned.last is None or read >= MOST_PREVIEWED)


@dataclass(frozen=True)
class _Rules:
    """What has expired, for a pass and a preview alike."""

    data: TenantData
    attached: AttachedRecords
    cut_offs: dict[Rule, int]

    def is_old(self, rule: Rule, message: Message) -> bool:
        return message.has_text and to_millis(message.created_at) < self.cut_offs.get(rule, AT_ONCE)

    def expired_form(self, stored: StoredRecord) -> StoredRecord | None:
        """None if the record has no text that is old enough."""
        record = stored.record
        if not record.has_text or to_millis(record.timestamp) >= self.cut_offs.get("text", AT_ONCE):
            return None
        is_label = (
            isinstance(record.value, str) and record.value in self.data.feedback_type(record.feedback_type).categories
        )
        if is_label and not holds_text(record):
            return None
        return replace(stored, record=record.without_text(keep_value=is_label), expired=True)

    def newer_message(self, rule: Rule, conversation: SweptConversation) -> int | None:
        """The time of a message that has not reached the rule's cut-off, if there is one. Mostly the last one tells."""
        header = conversation.header()
        last = conversation.info(header.last_message_id) if header and header.last_message_id else None
        if last and to_millis(last.created_at) >= self.cut_offs[rule]:
            return to_millis(last.created_at)
        newest = max((to_millis(info.created_at) for info in conversation.infos), default=AT_ONCE)
        return newest if newest >= self.cut_offs[rule] else None

    def is_rated(self, conversation: SweptConversation) -> bool:
        """A free-standing record on its thread or on one of its traces counts too."""
        if conversation.has_selection():
            return True
        traces = dict.fromkeys(info.trace_id for info in conversation.infos if info.trace_id)
        for records in (self.attached.of_thread(conversation.digest), *map(self.attached.of_trace, traces)):
            if stored := next(records, None):
                self.data.records.depend_on(stored)
                return True
        return False

    def is_abandoned(self, conversation: SweptConversation) -> bool:
        return self.newer_message("unrated", conversation) is None and not self.is_rated(conversation)


@dataclass(frozen=True)
class _Visits:
    rules: _Rules
    digests: Digests
    started: int

    def follow(self, marker: Marker) -> None:
        """Remove what has expired there. The marker goes, or moves to the time at which more may expire."""
        items = self.rules.data.retention
        following = self._visit(marker)
        # A marker can be visible before the rest of its transaction, and must not go on the word of an older item.
        items.depend_on(marker.target)
        items.drop(marker)
        if following:
            items.put(following)
        items.end_step()
        if marker.rule == "unrated":
            items.store_steps()

    def _visit(self, marker: Marker) -> Marker | None:
        data = self.rules.data
        if data.retention.is_about_a_trace(marker):
            data.retention.mark_conversations_of_trace(marker)
            return None
        value, digest = data.retention.found(marker.target)
        conversation = data.removals.conversation(digest)
        if isinstance(value, MessageInfo):
            self._message(conversation, value)
        elif isinstance(value, StoredRecord) and (expired := self.rules.expired_form(value)):
            data.records.rewrite(value, expired)
        elif isinstance(value, Conversation | Tools) and not conversation.is_deleted():
            return self._conversation(marker, conversation)
        return None

    def _conversation(self, marker: Marker, conversation: SweptConversation) -> Marker | None:
        conversation.depend_on_header()
        if (newer := self.rules.newer_message(marker.rule, conversation)) is not None:
            return Marker(marker.rule, newer, marker.target)
        if marker.time == AT_ONCE and not conversation.infos and conversation.tools():
            return replace(marker, time=self.started)  # Tools that came before any message count from this pass.
        if marker.rule == "unrated":
            return None if self.rules.is_rated(conversation) else self._unrated(marker, conversation)
        self._tools(conversation)
        return None

    def _message(self, conversation: SweptConversation, info: MessageInfo) -> None:
        if (stored := conversation.text_of(info)) and self.rules.is_old("text", stored.message):
            conversation.rewrite(revising.expired(stored, self.digests))

    def _unrated(self, marker: Marker, conversation: SweptConversation) -> Marker | None:
        remaining = [info for info in conversation.infos if info.sequence > marker.after]
        for stored in conversation.with_text(islice(remaining, 2 * PAGE)):
            if self.rules.is_old("unrated", stored.message):
                conversation.rewrite(revising.expired(stored, self.digests))
                self.rules.data.retention.end_step()
                # Each step stands alone, and must fail if a message or a vote has come since the look.
                conversation.depend_on_header()
                conversation.depend_on_votes()
        if len(remaining) > 2 * PAGE:
            return replace(marker, after=remaining[2 * PAGE - 1].sequence)
        self._tools(conversation)
        return None

    @staticmethod
    def _tools(conversation: SweptConversation) -> None:
        if conversation.tools() not in (None, _EXPIRED_TOOLS):
            conversation.rewrite_tools(_EXPIRED_TOOLS)
