"""Mending transactions that a backup caught halfway, as AWS says that it can.

Readers take half of a transaction for a race and read again, so in a restored table they would never get past it.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from thumbtally.errors import ThumbtallyError
from thumbtally.model.messages import Message, MessageInfo
from thumbtally.model.stored import Conversation, Selection, StoredMessage, StoredRecord, Tombstone
from thumbtally.storage.analytics.scans import DAMAGE
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import IdPointer
from thumbtally.storage.feedback.records import RecordItems
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction, transact
from thumbtally_cli.restoring.tables import Tables


def mend_torn_writes(tables: Tables) -> None:
    for batch in tables.batches(tables.copy):
        for item in batch:
            try:
                tables.copy.decode(item)
            except DAMAGE as error:
                raise ThumbtallyError(
                    f"The backup's item {key_of(item).ref} is damaged. Use an earlier one."
                ) from error
        transact(tables.copy, partial(_mend_all, list(map(key_of, batch))))


def _mend_all(keys: list[ItemKey[Any]], transaction: Transaction) -> None:
    transaction.load(keys)
    transaction.load(other for key in keys for other in _written_with(transaction, key))
    for key in keys:
        _mend(transaction, key)
        transaction.end_step()


def _written_with(transaction: Transaction, key: ItemKey[Any]) -> Iterator[ItemKey[Any]]:
    conversation = feedback_keys.conversation_of(key)
    match transaction.get(key):
        case IdPointer(pk, sk):
            yield ItemKey(pk, sk)
        case (StoredRecord() as stored) | Selection(stored=StoredRecord() as stored) if stored.selection_id:
            yield conversation.header
            yield feedback_keys.address(key.tenant, stored.record.feedback_id)
            yield feedback_keys.home(key.tenant, stored.record.feedback_id, stored.selection_id)
        case StoredRecord() as stored:
            yield from RecordItems(transaction, key.tenant).links_to(stored)
        case (MessageInfo() as info) | StoredMessage(info):
            yield from (conversation.header, conversation.message(info.id), conversation.position(info.sequence))


def _mend(transaction: Transaction, key: ItemKey[Any]) -> None:
    match transaction.get(key):
        case IdPointer(pk, sk) if transaction.get(ItemKey(pk, sk)) is None:
            transaction.delete(key)
        case StoredRecord() as stored if stored.selection_id and not _is_being_deleted(transaction, key):
            if transaction.get(feedback_keys.address(key.tenant, stored.record.feedback_id)) is None:
                RecordItems(transaction, key.tenant).add(stored)
        case StoredRecord() as stored if stored.selection_id is None:
            # Earlier releases wrote no links, and the copy has no analytics that could stand in for them.
            for link, listed in RecordItems(transaction, key.tenant).links_to(stored).items():
                if transaction.get(link) is None:
                    transaction.put(link, listed)
        case Selection(rank, StoredRecord() as stored) if not _is_being_deleted(transaction, key):
            in_history = transaction.get(feedback_keys.home(key.tenant, stored.record.feedback_id, stored.selection_id))
            if in_history is None:
                RecordItems(transaction, key.tenant).add(stored)
            elif isinstance(in_history, Tombstone):
                transaction.put(key, Selection(rank))
        case MessageInfo() as info if not _is_being_deleted(transaction, key):
            message = Message.model_validate(info.model_dump(exclude_defaults=True, exclude={"uncounted"}))
            _complete(transaction, key, StoredMessage(message, named=not info.uncounted))
        case StoredMessage() as whole if not _is_being_deleted(transaction, key):
            _complete(transaction, key, whole)


def _is_being_deleted(transaction: Transaction, key: ItemKey[Any]) -> bool:
    """The sweeper takes a conversation apart item by item, and will finish that."""
    header = transaction.get(feedback_keys.conversation_of(key).header)
    return header is not None and header.deleted


def _complete(transaction: Transaction, key: ItemKey[Any], stored: StoredMessage) -> None:
    """A message whose text was lost can be given it again by registering."""
    keys, message = feedback_keys.conversation_of(key), stored.message
    if transaction.get(keys.message(message.id)) is None:
        transaction.put(keys.message(message.id), stored.info())
    if transaction.get(keys.position(message.sequence)) is None:
        transaction.put(keys.position(message.sequence), stored)
    header = transaction.get(keys.header) or Conversation()
    if header.last_sequence < message.sequence:
        transaction.put(keys.header, replace(header, last_sequence=message.sequence, last_message_id=message.id))
