"""Logs an update for each live record whose text expired before format 4, so that a copy of it drops the text too."""

from dataclasses import replace
from functools import partial
from typing import Any

from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction
from thumbtally_cli.migrations.context import Context


def run(context: Context) -> None:
    records = (item for item in context.items_of_kind("record") if "expired" in item and "updates" not in item)
    context.update_each(records, partial(_count_update, context.feedback))


def _count_update(feedback: FeedbackStore, transaction: Transaction, key: ItemKey[Any]) -> None:
    stored = transaction.get(key)
    if not isinstance(stored, StoredRecord) or stored.updates:
        return
    records = feedback.tenant_data(transaction, key.tenant).records
    if records.is_live(stored):
        records.rewrite(stored, replace(stored, updates=1))
