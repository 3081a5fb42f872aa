"""Has retention look again at each conversation that a self-reported record kept from expiring before format 4."""

from functools import partial
from typing import Any

from thumbtally.model.stored import StoredRecord
from thumbtally.privacy.markers import MarkerWriter
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction
from thumbtally_cli.migrations.context import Context


def run(context: Context) -> None:
    table = context.feedback.table
    standalone = (item for item in context.items_of_kind("record") if item["sk"] == feedback_keys.STANDALONE)
    self_reported = (item for item in standalone if table.decode(item).record.self_reported)
    context.update_each(self_reported, partial(_mark, context.feedback))


def _mark(feedback: FeedbackStore, transaction: Transaction, key: ItemKey[Any]) -> None:
    stored = transaction.get(key)
    if isinstance(stored, StoredRecord):
        # For retention it is as if the record were gone.
        MarkerWriter(feedback.tenant_data(transaction, key.tenant).markers).standalone_record_removed(stored)
