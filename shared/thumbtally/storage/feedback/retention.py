"""The items of retention inside one transaction: the periods, the pass, the preview, and the markers that are due.

`privacy/retention.py` explains these words, and that folder decides what expires.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from thumbtally.model.messages import MessageInfo
from thumbtally.model.retention import AT_ONCE, Marker, Periods, Preview, RetentionPass, Rule
from thumbtally.model.stored import Conversation, ItemRef, StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import Listed
from thumbtally.storage.item_key import ItemKey, key_at, stamp
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction

_SCANNED_AT_ONCE = 500


class FoundItem(NamedTuple):
    value: object
    """None if the item has been deleted."""
    conversation: str
    """The digest of the conversation that holds the item. For an item outside any conversation it means nothing."""


class ScannedPage(NamedTuple):
    items: list[FoundItem]
    """The tenant's own items."""
    items_read: int
    """Other tenants' items count too."""
    last: ItemRef | None
    """The item after which the next page starts, or None at the table's end."""


@dataclass(frozen=True)
class RetentionItems:
    _transaction: Transaction
    _tenant: str

    def periods(self) -> Periods:
        return self._transaction.get(feedback_keys.periods(self._tenant)) or Periods()

    def put_periods(self, periods: Periods) -> None:
        """Also adds the tenant to the list that the daily schedule goes through."""
        self._transaction.put(feedback_keys.periods(self._tenant), periods)
        self._transaction.overwrite(feedback_keys.listed_for_retention(self._tenant), Listed())

    def depend_on_periods(self) -> None:
        """This step is stored only if the periods are still as they were read."""
        self._transaction.check(feedback_keys.periods(self._tenant))

    def latest_pass(self) -> RetentionPass:
        """The same call reads the periods."""
        key = feedback_keys.retention_pass(self._tenant)
        self._transaction.load([feedback_keys.periods(self._tenant), key])
        return self._transaction.get(key) or RetentionPass()

    def put_pass(self, retention_pass: RetentionPass) -> None:
        """The write wakes the sweeper through the table's stream."""
        self._transaction.put(feedback_keys.retention_pass(self._tenant), retention_pass)

    def preview(self) -> Preview | None:
        return self._transaction.get(feedback_keys.preview(self._tenant))

    def put_preview(self, preview: Preview) -> None:
        self._transaction.overwrite(feedback_keys.preview(self._tenant), preview)

    def scan_page(self, after: ItemRef | None) -> ScannedPage:
        """Reads one page of the whole table."""
        start = key_at(after) if after else None
        items, last_key = self._transaction.table.scan_page(start, _SCANNED_AT_ONCE)
        own_keys = [self._transaction.adopt(item) for item in items if key_of(item).tenant == self._tenant]
        own_items = [self._found_at(key) for key in own_keys]
        if last_key is None:
            return ScannedPage(own_items, len(items), None)
        return ScannedPage(own_items, len(items), last_key.ref)

    def put_missing_markers(self, markers: Iterable[Marker]) -> None:
        """Each marker is a step. One that is already stored costs only a read."""
        markers_by_key = {feedback_keys.marker(self._tenant, marker): marker for marker in markers}
        self._transaction.load(markers_by_key)
        for key, marker in markers_by_key.items():
            if self._transaction.get(key) is None:
                self._transaction.overwrite(key, marker)
                self._transaction.end_step()

    def markers_before(self, rule: Rule, time: int, limit: int) -> list[Marker]:
        """The rule's oldest markers from before the time. Their targets are read too."""
        partition = feedback_keys.markers(self._tenant, rule)
        items = self._transaction.table.query(partition, stamp(AT_ONCE), stamp(time), expect=limit)
        markers = []
        for item in islice(items, limit):
            marker = self._transaction.get(self._transaction.adopt(item))
            if marker is not None:
                markers.append(marker)
        self._read_targets(markers)
        return markers

    def target_of(self, marker: Marker) -> FoundItem:
        return self._found_at(key_at(marker.target))

    def depend_on_target(self, marker: Marker) -> None:
        """This step is stored only if the marker's target is still as it was read."""
        self._transaction.check(key_at(marker.target))

    def targets_a_trace(self, marker: Marker) -> bool:
        return key_at(marker.target).sk == feedback_keys.MESSAGE_LINK

    def conversations_of_targeted_trace(self, marker: Marker) -> set[str]:
        """The digests of the conversations that have a message of the trace."""
        trace = key_at(marker.target)
        links = self._transaction.table.query(trace.pk, prefix=feedback_keys.MESSAGE_LINK)
        return {feedback_keys.linked_conversation(key_of(link)).digest for link in links}

    def _found_at(self, key: ItemKey[Any]) -> FoundItem:
        return FoundItem(self._transaction.get(key), feedback_keys.conversation_of(key).digest)

    def _read_targets(self, markers: Sequence[Marker]) -> None:
        """Reads the targets in one call, and in a second call the items that are read or changed with them."""
        targets = [key_at(marker.target) for marker in markers]
        self._transaction.load(targets)
        related: list[ItemKey[Any]] = []
        for key in targets:
            conversation = feedback_keys.conversation_of(key)
            value = self._transaction.get(key)
            if isinstance(value, MessageInfo):
                related += [conversation.position(value.sequence), conversation.header]
            elif isinstance(value, StoredRecord) and value.selection_id:
                related.append(feedback_keys.selection(self._tenant, value.selection_id))
            elif isinstance(value, Conversation) and value.last_message_id:
                related += [conversation.message(value.last_message_id), conversation.last_vote, conversation.tools]
        self._transaction.load(related)
