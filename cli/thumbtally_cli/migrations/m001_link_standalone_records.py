"""Gives each free-standing record the links from its thread and its trace, which formats 1 and 2 did not store.

A free-standing record is one that is not a vote on a message. Deletion, erasure, access and retention find such a
record from its conversation only through these links.
"""

from functools import partial
from typing import Any

from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import Listed
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.transaction import Transaction
from thumbtally_cli.migrations.context import Context, format_of

_FIRST_FORMAT_WITH_LINKS = 3


def run(context: Context) -> None:
    # A review rewrites an old record in the present format and adds no link, so the format cannot narrow this down.
    records = (item for item in context.items_of_kind("record") if item["sk"] == feedback_keys.STANDALONE)
    context.update_each(records, partial(_link, context.feedback))


def _link(feedback: FeedbackStore, transaction: Transaction, key: ItemKey[Any]) -> None:
    stored = transaction.get(key)
    if not isinstance(stored, StoredRecord):
        return
    records = feedback.tenant_data(transaction, key.tenant).records
    links = records.link_keys(stored)
    transaction.load(links)
    if all(transaction.get(link) is not None for link in links):
        return
    if _was_missed_by_a_deletion(feedback, transaction, key.tenant, stored):
        records.purge(stored)
        return
    transaction.check(key)
    for link in links:
        transaction.put(link, Listed())


def _was_missed_by_a_deletion(
    feedback: FeedbackStore, transaction: Transaction, tenant: str, stored: StoredRecord
) -> bool:
    """Whether the record's conversation was deleted after the upgrade, when no link led to the record yet.

    A deletion in format 1 or 2 left free-standing records in place on purpose, so those records stay.
    """
    if stored.record.thread_id is None:
        return False
    header_key = feedback_keys.conversation(tenant, stored.record.thread_id).header
    header = transaction.get(header_key)
    # If the conversation is deleted just now, its job may pass before the link is stored, so decide again then.
    transaction.check(header_key)
    if header is None or not header.deleted:
        return False
    [header_item] = feedback.table.get_items([header_key])
    return format_of(header_item) >= _FIRST_FORMAT_WITH_LINKS
