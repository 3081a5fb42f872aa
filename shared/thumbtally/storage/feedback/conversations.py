"""One conversation inside one transaction: its header, its members, its messages and the votes on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from thumbtally.model.identity import is_placeholder_conversation_id
from thumbtally.model.limits import BATCH
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.stored import Conversation, Member, StoredMessage, StoredRecord, Tools, TraceLink
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.codec import live_record
from thumbtally.storage.feedback.keys import ConversationKeys
from thumbtally.storage.feedback.markers import Markers
from thumbtally.storage.item_key import LAST, ItemKey
from thumbtally.storage.retry import TransactionConflict
from thumbtally.storage.transaction import Transaction


def _oldest_first(values: Iterable[object]) -> list[StoredRecord]:
    records = filter(None, map(live_record, values))
    return sorted(records, key=lambda stored: (stored.record.timestamp, stored.written, stored.record.feedback_id))


def store_message(transaction: Transaction, keys: ConversationKeys, stored: StoredMessage, is_new: bool) -> None:
    """Write the message, and its copy without text if that has changed."""
    transaction.put(keys.position(stored.message.sequence), stored)
    key, info = keys.message(stored.message.id), stored.info()
    known = None if is_new else transaction.get(key)
    if known is None or vars(known) != vars(info):
        transaction.put(key, info)


class ConversationItems:
    """A `read_for_` method fetches in one or two calls all that one job will ask for."""

    def __init__(self, transaction: Transaction, tenant: str, conversation_id: str) -> None:
        self.id = conversation_id
        self._transaction, self._table = transaction, transaction.table
        self._keys = feedback_keys.conversation(tenant, conversation_id)
        self._periods, self._markers = feedback_keys.periods(tenant), Markers(transaction, tenant)
        self._has_read_all = False

    def read_for_entry(self, rater: str, message_id: str | None = None, sequence: int | None = None) -> None:
        message = [self._keys.message(message_id)] if message_id else []
        position = [self._keys.position(sequence)] if sequence else []
        periods = [self._periods] if message or position else []
        self._transaction.load([self._keys.header, self._member(rater), *message, *position, *periods])

    def read_for_registering(
        self, members: Sequence[str], message_ids: Sequence[str], parents: Sequence[str] = (), tools: bool = False
    ) -> None:
        messages = map(self._keys.message, [*message_ids, *parents])
        shared = [self._keys.header, self._periods, *[self._keys.tools] * tools]
        self._transaction.load([*shared, *map(self._member, members), *messages])
        self._transaction.load(self._keys.position(info.sequence) for info in map(self.info, message_ids) if info)

    def header(self) -> Conversation | None:
        return self._transaction.get(self._keys.header)

    def set_header(self, header: Conversation) -> None:
        if not (header.deleted or is_placeholder_conversation_id(self.id)):
            header = replace(header, id=self.id)
        self._transaction.put(self._keys.header, header)

    def depend_on_header(self) -> None:
        self._transaction.check(self._keys.header)

    def has_member(self, user_id: str) -> bool:
        """If the user is a member, this step is stored only while they still are."""
        if is_member := self._transaction.get(self._member(user_id)) is not None:
            self._transaction.check(self._member(user_id))
        return is_member

    def add_member(self, user_id: str) -> None:
        """The header changes too, so that an erasure which took its person for the only member looks again."""
        self._transaction.put(self._member(user_id), Member())
        self.set_header(replace(self.header() or Conversation(), last_member=feedback_keys.person(user_id)))

    def tools(self) -> Tools | None:
        return self._transaction.get(self._keys.tools)

    def put_tools(self, tools: Tools) -> None:
        self._transaction.put(self._keys.tools, tools)
        self._markers.tools_stored(self._keys)

    def info(self, message_id: str) -> MessageInfo | None:
        return self._transaction.get(self._keys.message(message_id))

    def sequence_of(self, message_id: str) -> int | None:
        """A message that was read with its text costs no second read."""
        known = (stored.message.sequence for stored in self._known() if stored.message.id == message_id)
        if sequence := next(known, None):
            return sequence
        return info.sequence if (info := self.info(message_id)) else None

    def all_stored(self) -> list[StoredMessage]:
        """Every message as this transaction has it, in no order. They are read once."""
        if not self._has_read_all:
            for item in self._table.query(self._keys.pk, prefix=feedback_keys.POSITION):
                self._transaction.adopt(item)
            self._has_read_all = True
        return self._known()

    def message(self, message_id: str) -> StoredMessage | None:
        if (info := self.info(message_id)) is None:
            return None
        if (stored := self.message_at(info.sequence)) is None or stored.message.id != message_id:
            # One item of the message is visible and the other is not, so half of a transaction was read.
            raise TransactionConflict
        return stored

    def message_at(self, sequence: int) -> StoredMessage | None:
        return self._transaction.get(self._keys.position(sequence))

    def message_before(self, sequence: int) -> Message | None:
        """The messages that this transaction has added count too."""
        high = self._keys.position(sequence - 1).sk
        items = self._table.query(self._keys.pk, feedback_keys.POSITION, high, backwards=True, expect=1)
        near = [next(map(self._table.decode, items), None), *self._known()]
        earlier = [stored.message for stored in near if stored and stored.message.sequence < sequence]
        return max(earlier, key=lambda message: message.sequence, default=None)

    def messages_after(self, sequence: int) -> Iterator[Message]:
        low, high = self._keys.position(sequence + 1).sk, feedback_keys.POSITION + LAST
        return (self._table.decode(item).message for item in self._table.query(self._keys.pk, low, high))

    def messages_between(self, after: int, last: int) -> Iterator[StoredMessage]:
        """As this transaction has them. If they are read to the end, it is stored only if none was missed."""
        low, high = self._keys.position(after + 1).sk, self._keys.position(last).sk
        expected, missing = after + 1, None
        for item in self._table.query(self._keys.pk, low, high, expect=2 * BATCH):
            if stored := self._transaction.get(self._transaction.adopt(item)):
                sequence = stored.message.sequence
                expected, missing = sequence + 1, sequence - 1 if sequence > expected else missing
                yield stored
        # The last gap may be a message of the transaction that wrote the header, and that is only half visible.
        if gap := last if expected <= last else missing:
            self._transaction.assume_absent(self._keys.position(gap))
            self._transaction.check(self._keys.position(gap))

    def put_message(self, stored: StoredMessage, was: Message | None = None) -> None:
        """The message's position and its trace's link move with it."""
        message, transaction = stored.message, self._transaction
        if was and was.sequence != message.sequence:
            transaction.delete(self._keys.position(was.sequence))
        store_message(transaction, self._keys, stored, is_new=was is None)
        self._markers.message_stored(self._keys, message, was)
        link, old_link = self._keys.trace_link(message), self._keys.trace_link(was) if was else None
        if was and (link, message.span_id) == (old_link, was.span_id):
            return
        transaction.load([old_link] if old_link else [])
        if old_link and old_link != link:
            transaction.delete(old_link)
        if link:
            transaction.put(link, TraceLink(self.id, message.id, message.span_id))

    def history(self, selection_id: SelectionId) -> list[StoredRecord]:
        """The rater's records of every type on the message, oldest first."""
        return self._records_under(feedback_keys.history_of(selection_id))

    def selections(self) -> list[StoredRecord]:
        """Every rater's selections on every message, oldest first."""
        return self._records_under(feedback_keys.SELECTION)

    def selections_beside(self, selection_id: SelectionId) -> list[StoredRecord]:
        """The other selections on the ballot's message, oldest first. The same call reads the ballot's own."""
        own = feedback_keys.selection(self._keys.tenant, selection_id)
        items = self._table.query(own.pk, prefix=feedback_keys.selections_on(selection_id.subject))
        found = list(map(self._transaction.adopt, items))
        self._transaction.assume_absent(own)
        return _oldest_first(self._transaction.get(key) for key in found if key != own)

    def _known(self) -> list[StoredMessage]:
        return self._transaction.known(StoredMessage, self._keys.pk)

    def _records_under(self, prefix: str) -> list[StoredRecord]:
        return _oldest_first(map(self._table.decode, self._table.query(self._keys.pk, prefix=prefix)))

    def _member(self, user_id: str) -> ItemKey[Any]:
        return self._keys.member(feedback_keys.person(user_id))
