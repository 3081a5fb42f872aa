"""Marks the answers of format 1 that can still be given a parent.

An import registers an answer with no text and no parent when a row brings neither, and the host can add both later.
Format 1 did not mark those answers, so every answer of that format with neither gets the mark.
"""

from dataclasses import replace
from typing import Any

from thumbtally.model.stored import StoredMessage
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import Item, Table
from thumbtally.storage.transaction import Transaction
from thumbtally_cli.migrations.context import Context, format_of


def run(context: Context) -> None:
    table = context.feedback.table
    answers = (item for item in context.items_of_kind("message") if _needs_the_mark(table, item))
    context.update_each(answers, _mark)


def _needs_the_mark(table: Table, item: Item) -> bool:
    if format_of(item) != 1 or not item["sk"].startswith(feedback_keys.POSITION):
        return False
    return _is_empty_answer(table.decode(item))


def _is_empty_answer(stored: StoredMessage) -> bool:
    message = stored.message
    return message.role == "assistant" and not message.content and not message.parent_id and not stored.erased


def _mark(transaction: Transaction, key: ItemKey[Any]) -> None:
    stored = transaction.get(key)
    if stored is not None and _is_empty_answer(stored):
        transaction.put(key, replace(stored, awaits_parent=True))
