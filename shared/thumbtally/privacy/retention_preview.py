"""One step of a preview, which counts the messages and records whose text a retention pass would remove.

The periods of a preview are not saved, so there are no markers for them. Each step scans one page of the table.
"""

from dataclasses import replace
from functools import cache

from thumbtally.model.retention import Preview
from thumbtally.model.stored import StoredMessage, StoredRecord
from thumbtally.privacy.expiry_rules import ExpiryRules
from thumbtally.storage.feedback.tenant import TenantData

MOST_PREVIEWED = 100_000
"""A preview stops after this many items of the table, and then says that its counts are not exact."""


def advance_preview(data: TenantData, preview: Preview) -> Preview:
    rules = ExpiryRules(data, preview.periods.cut_offs(preview.started))
    page = data.retention.scan_page(preview.scanned_to)

    def is_live(conversation: str) -> bool:
        return not data.conversation_by_digest(conversation).is_deleted()

    @cache
    def is_old_and_unrated(conversation: str) -> bool:
        return rules.is_old_and_unrated(data.conversation_by_digest(conversation))

    def message_expires(stored: StoredMessage, conversation: str) -> bool:
        if rules.has_old_text("text", stored.message):
            return is_live(conversation)
        if rules.has_old_text("unrated", stored.message):
            return is_live(conversation) and is_old_and_unrated(conversation)
        return False

    def record_expires(stored: StoredRecord, conversation: str) -> bool:
        if rules.without_expired_text(stored) is None:
            return False
        return stored.selection_id is None or is_live(conversation)

    messages = preview.messages
    records = preview.records
    for value, conversation in page.items:
        if isinstance(value, StoredMessage) and message_expires(value, conversation):
            messages += 1
        elif isinstance(value, StoredRecord) and record_expires(value, conversation):
            records += 1
    # The rules made this step depend on what they read. A count need not, and a step with no write is dropped.
    data.end_step()
    items_read = preview.items_read + page.items_read
    is_done = page.last is None or items_read >= MOST_PREVIEWED
    return replace(
        preview, messages=messages, records=records, items_read=items_read, scanned_to=page.last, done=is_done
    )
