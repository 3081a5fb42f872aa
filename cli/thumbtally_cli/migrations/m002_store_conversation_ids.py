"""Stores each conversation's id in its header, where formats 1 and 2 kept only the id's digest, in the key.

The id is taken from a vote in the conversation, or from the link that leads to it from a trace. A conversation with
neither goes by a placeholder id until the host registers another message in it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from thumbtally.model.identity import is_placeholder_conversation_id
from thumbtally.model.stored import Conversation, StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ConversationKeys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import Table
from thumbtally.storage.transaction import Transaction
from thumbtally_cli.migrations.context import Context


def run(context: Context) -> None:
    table = context.feedback.table
    headers = (item for item in context.items_of_kind("conversation") if _lacks_id(table.decode(item)))
    context.update_each(headers, _store_id)


def _lacks_id(header: Conversation) -> bool:
    """A deleted conversation must not get its id back."""
    return header.id is None and not header.deleted


def _store_id(transaction: Transaction, key: ItemKey[Any]) -> None:
    header = transaction.get(key)
    if header is None or not _lacks_id(header):
        return
    for conversation_id in _ids_stored_elsewhere(transaction.table, feedback_keys.conversation_of(key)):
        if not is_placeholder_conversation_id(conversation_id):
            transaction.put(key, replace(header, id=conversation_id))
            return


def _ids_stored_elsewhere(table: Table, conversation: ConversationKeys) -> Iterator[str]:
    for item in table.query(conversation.pk, prefix=feedback_keys.VOTE, expect=5):
        vote = table.decode(item)
        if isinstance(vote, StoredRecord) and vote.record.conversation_id:
            yield vote.record.conversation_id
    for item in table.query(conversation.pk, prefix=feedback_keys.MESSAGE, expect=5):
        link_key = conversation.trace_link(table.decode(item))
        if link_key is None:
            continue
        link = table.get(link_key)
        if link is not None:
            yield link.conversation_id
