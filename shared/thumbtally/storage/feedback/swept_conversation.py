"""One conversation as a job or a person's access sees it: by its digest, and a page at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from thumbtally.model.messages import MessageInfo, PlacedMessage
from thumbtally.model.stored import Conversation, StoredMessage, StoredRecord, Tombstone, Tools
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.conversation_ids import conversation_ids
from thumbtally.storage.feedback.conversations import store_message
from thumbtally.storage.feedback.keys import ConversationKeys, IdPointer
from thumbtally.storage.item_key import LAST, ItemKey, key_at
from thumbtally.storage.retry import TransactionConflict
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction

PAGE = 100


@dataclass(frozen=True)
class SweptConversation:
    _transaction: Transaction
    _keys: ConversationKeys

    @property
    def digest(self) -> str:
        return self._keys.digest

    def header(self) -> Conversation | None:
        return self._transaction.get(self._keys.header)

    def is_deleted(self) -> bool:
        return (header := self.header()) is not None and header.deleted

    def mark_deleted(self) -> None:
        if not self.is_deleted():
            self._transaction.put(self._keys.header, Conversation(deleted=True))

    def depend_on_header(self) -> None:
        self._transaction.check(self._keys.header)

    def find_id(self) -> str | None:
        """None if it has no message, or is deleted."""
        if (header := self.header()) and header.id:
            return header.id
        traced_last = sorted(self.infos, key=lambda info: info.trace_id is not None)
        witness = {self._keys.message(info.id): info for info in traced_last[-1:]}
        return next(iter(conversation_ids(self._transaction.table, witness).values()), None)

    def has_member(self, person: str) -> bool:
        return self._transaction.get(self._keys.member(person)) is not None

    def has_member_besides(self, person: str) -> bool:
        """This step is stored only while the answer holds, provided that it also writes the header."""
        # The header is read first, and each new member rewrites it, so one who joins from here on races this step.
        header, own = self.header(), self._keys.member(person)
        members = map(key_of, self._transaction.table.query(self._keys.pk, prefix=feedback_keys.MEMBER, expect=2))
        other = next((key for key in members if key != own and self._transaction.get(key)), None)
        # With no other in sight, the latest to join may belong to a transaction that is only half visible.
        witness = other or (self._keys.member(header.last_member) if header and header.last_member else own)
        # Without the check, the last two members, erased at once, would each leave the conversation to the other.
        self._transaction.check(witness)
        return witness != own and self._transaction.get(witness) is not None

    def remove_member(self, person: str) -> None:
        self._transaction.delete(self._keys.member(person))

    @cached_property
    def infos(self) -> list[MessageInfo]:
        """Every message without its text, by sequence."""
        header, found = self.header(), list(self._values(feedback_keys.MESSAGE))
        if header and header.last_message_id and all(info.id != header.last_message_id for info in found):
            # The header is visible and its message is not, so half of a transaction was read.
            raise TransactionConflict
        return sorted(found, key=lambda info: info.sequence)

    def info(self, message_id: str) -> MessageInfo | None:
        return self._transaction.get(self._keys.message(message_id))

    def text_of(self, info: PlacedMessage) -> StoredMessage | None:
        """This step depends on what is returned."""
        self._transaction.check(key := self._keys.position(info.sequence))
        stored = self._transaction.get(key)
        return stored if stored and stored.message.id == info.id else None

    def with_text(self, infos: Iterable[PlacedMessage]) -> Iterator[StoredMessage]:
        """In the given order, read a page at a time."""
        remaining = iter(infos)
        while page := {self._keys.position(info.sequence): info for info in islice(remaining, PAGE)}:
            self._transaction.load(page)
            for key, info in page.items():
                if (stored := self._transaction.get(key)) is None or stored.message.id != info.id:
                    # Only one of the message's two items is visible, so half of a transaction was read.
                    raise TransactionConflict
                yield stored

    def rewrite(self, stored: StoredMessage) -> None:
        store_message(self._transaction, self._keys, stored, is_new=False)

    def tools(self) -> Tools | None:
        return self._transaction.get(self._keys.tools)

    def rewrite_tools(self, tools: Tools) -> None:
        self._transaction.put(self._keys.tools, tools)

    def records(self) -> Iterator[StoredRecord]:
        """Every vote, history too."""
        return (value for value in self._values(feedback_keys.VOTE) if isinstance(value, StoredRecord))

    def page_of_records(self, after: str | None) -> tuple[list[StoredRecord], str | None]:
        """Also gives where the next page starts, or None at the end."""
        keys = list(islice(self._contents(max(after or "", feedback_keys.VOTE)), PAGE))
        found = [value for value in map(self._transaction.get, keys) if isinstance(value, StoredRecord)]
        return found, keys[-1].sk if len(keys) == PAGE else None

    def has_selection(self) -> bool:
        """Whether a vote is live. Either way, this step is stored only if no vote or withdrawal has changed that."""
        transaction = self._transaction
        last_vote = transaction.get(self._keys.last_vote)
        # The last vote's selection is asked for by name, since the rest of its transaction may not be visible yet.
        named = [key_at(last_vote.selection)] if last_vote else []
        for keys in (named, self._adopted(feedback_keys.SELECTION, expect=4)):
            if live := next((key for key in keys if getattr(transaction.get(key), "stored", None)), None):
                transaction.check(live)
                return True
        self.depend_on_votes()
        return False

    def depend_on_votes(self) -> None:
        self._transaction.check(self._keys.last_vote)
        if last_vote := self._transaction.get(self._keys.last_vote):
            self._transaction.check(key_at(last_vote.selection))

    def top_page(self) -> dict[ItemKey[Any], object]:
        """What is left to delete. It starts at the top each time, so the last look comes after the members went."""
        found = ((key, self._transaction.get(key)) for key in self._contents(self._keys.header.sk))
        return dict(islice((each for each in found if not isinstance(each[1], IdPointer | Tombstone)), PAGE))

    def delete(self, page: dict[ItemKey[Any], object], with_each: Callable[[object], None]) -> None:
        """Each item is a step, to which `with_each` can add."""
        transaction = self._transaction
        beside = {key: self._kept_elsewhere(key, value) for key, value in page.items()}
        transaction.load(filter(None, beside.values()))
        for key, value in page.items():
            if (other := beside[key]) and isinstance(value, StoredRecord):
                transaction.put(other, Tombstone())
            elif other:
                transaction.delete(other)
            transaction.delete(key)
            with_each(value)
            transaction.end_step()

    def _adopted(self, prefix: str, expect: int | None = None) -> Iterator[ItemKey[Any]]:
        return map(self._transaction.adopt, self._transaction.table.query(self._keys.pk, prefix=prefix, expect=expect))

    def _values(self, prefix: str) -> Iterator[Any]:
        return filter(None, map(self._transaction.get, self._adopted(prefix)))

    def _contents(self, after: str) -> Iterator[ItemKey[Any]]:
        items = self._transaction.table.query(self._keys.pk, after, LAST, expect=PAGE)
        return (self._transaction.adopt(item) for item in items if item["sk"] != after)

    def _kept_elsewhere(self, key: ItemKey[Any], value: object) -> ItemKey[Any] | None:
        """A message's trace link, or the pointer from an imported vote's id."""
        match value:
            case MessageInfo():
                return self._keys.trace_link(value)
            case StoredRecord(record) if (address := feedback_keys.address(key.tenant, record.feedback_id)) != key:
                return address
        return None
