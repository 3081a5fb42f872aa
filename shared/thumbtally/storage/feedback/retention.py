"""Retention inside one transaction: the periods, the pass, and the markers that it works through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from thumbtally.model.instants import to_millis
from thumbtally.model.messages import MessageInfo
from thumbtally.model.retention import AT_ONCE, Marker, Periods, Preview, RetentionPass, Rule
from thumbtally.model.stored import Conversation, ItemRef, StoredMessage, StoredRecord, Tools
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import Listed
from thumbtally.storage.feedback.markers import Markers
from thumbtally.storage.feedback.records import RecordItems
from thumbtally.storage.item_key import ItemKey, key_at, stamp
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction

_SCANNED_AT_ONCE = 500


class Found(NamedTuple):
    """An item's value, which is None if it has gone, and the digest of the conversation that holds it, if any does."""

    value: object
    conversation: str


class Scanned(NamedTuple):
    own: dict[ItemRef, Found]
    """The tenant's items."""
    items_read: int
    last: ItemRef | None
    """Where the next page starts, or None at the table's end."""


@dataclass(frozen=True)
class RetentionItems:
    _transaction: Transaction
    _tenant: str

    def periods(self) -> Periods:
        return Markers(self._transaction, self._tenant).periods()

    def latest_pass(self) -> RetentionPass:
        self._transaction.load([feedback_keys.periods(self._tenant), feedback_keys.retention_pass(self._tenant)])
        return self._transaction.get(feedback_keys.retention_pass(self._tenant)) or RetentionPass()

    def save(self, started: RetentionPass) -> None:
        """Store the pass's periods as the tenant's, and wake the sweeper."""
        self._transaction.put(feedback_keys.periods(self._tenant), started.periods)
        self._transaction.overwrite(feedback_keys.listed_for_retention(self._tenant), Listed())
        self.start(started)

    def start(self, started: RetentionPass) -> None:
        self._transaction.put(feedback_keys.retention_pass(self._tenant), started)

    def preview(self) -> Preview | None:
        return self._transaction.get(feedback_keys.preview(self._tenant))

    def start_preview(self, preview: Preview) -> None:
        self._transaction.overwrite(feedback_keys.preview(self._tenant), preview)

    def end_step(self) -> None:
        """A step is stored only while the periods are as they were read, so a longer one stops a pass at once."""
        self.depend_on_periods()
        self._transaction.end_step()

    def store_steps(self) -> None:
        """Store the steps so far at once, so that a failure further on does not undo their reads."""
        self._transaction.commit()

    def depend_on_periods(self) -> None:
        self._transaction.check(feedback_keys.periods(self._tenant))

    def scan(self, after: ItemRef | None) -> Scanned:
        """One page of the whole table, since nothing else leads to what was stored without a marker."""
        table = self._transaction.table
        items, last = table.scan_page(key_at(after) if after else None, _SCANNED_AT_ONCE)
        keys = [self._transaction.adopt(item) for item in items if key_of(item).tenant == self._tenant]
        return Scanned({key.ref: self.found(key.ref) for key in keys}, len(items), last.ref if last else None)

    def mark(self, scanned: Scanned) -> None:
        """Add the markers and links that the items would have got from a write. Those that they have cost a read."""
        rules, wanted = self.periods().days, dict[ItemKey[Any], Any]()
        for ref, (value, _) in scanned.own.items():
            markers = (each for each in _markers_of(key_at(ref), value) if each.rule in rules)
            wanted |= {feedback_keys.marker(self._tenant, marker): marker for marker in markers}
            if isinstance(value, StoredRecord) and "unrated" in rules:
                wanted |= RecordItems(self._transaction, self._tenant).links_to(value)
        self._transaction.load(wanted)
        for key, value in wanted.items():
            if self._transaction.get(key) is None:
                self._transaction.overwrite(key, value)
                self._transaction.end_step()

    def due(self, rule: Rule, cut_off: int, most: int) -> list[Marker]:
        """The oldest markers from before the cut-off. Their targets are read too."""
        low, high = stamp(AT_ONCE), stamp(cut_off)
        items = self._transaction.table.query(feedback_keys.markers(self._tenant, rule), low, high, expect=most)
        keys = map(self._transaction.adopt, islice(items, most))
        markers: list[Marker] = list(filter(None, map(self._transaction.get, keys)))
        self._read_targets(markers)
        return markers

    def found(self, ref: ItemRef) -> Found:
        key = key_at(ref)
        keys = feedback_keys.conversation_of(key)
        return Found(self._transaction.get(key), keys.digest)

    def depend_on(self, ref: ItemRef) -> None:
        self._transaction.check(key_at(ref))

    def is_about_a_trace(self, marker: Marker) -> bool:
        return key_at(marker.target).sk == feedback_keys.MESSAGE_LINK

    def mark_conversations_of_trace(self, marker: Marker) -> None:
        trace = key_at(marker.target)
        links = map(key_of, self._transaction.table.query(trace.pk, prefix=trace.sk))
        for keys in set(map(feedback_keys.linked_conversation, links)):
            self.put(replace(marker, target=keys.header.ref))
            self._transaction.end_step()

    def put(self, marker: Marker) -> None:
        self._transaction.overwrite(feedback_keys.marker(self._tenant, marker), marker)

    def drop(self, marker: Marker) -> None:
        self._transaction.delete(feedback_keys.marker(self._tenant, marker))

    def _read_targets(self, markers: Sequence[Marker]) -> None:
        transaction = self._transaction
        transaction.load(targets := [key_at(marker.target) for marker in markers])
        beside: list[ItemKey[Any]] = []
        for key in targets:
            keys = feedback_keys.conversation_of(key)
            match transaction.get(key):
                case MessageInfo(sequence=sequence):
                    beside.append(keys.position(sequence))
                case StoredRecord(selection_id=selection_id) if selection_id:
                    beside.append(feedback_keys.selection(self._tenant, selection_id))
                case Conversation(last_message_id=str(last)):
                    beside += [keys.message(last), keys.last_vote, keys.tools]
        transaction.load(beside)


def _markers_of(key: ItemKey[Any], value: object) -> Iterator[Marker]:
    keys = feedback_keys.conversation_of(key)
    match value:
        case StoredMessage(message) if message.has_text:
            yield Marker("text", to_millis(message.created_at), keys.message(message.id).ref)
        case StoredRecord(record) if record.has_text:
            yield Marker("text", to_millis(record.timestamp), key.ref)
        case Tools(expired=False):
            yield Marker("text", AT_ONCE, key.ref)
        case Conversation(deleted=False):
            yield Marker("unrated", AT_ONCE, key.ref)
