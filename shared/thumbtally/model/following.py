"""How a stored record can change: a vote follows its answer, and any record can lose its text.

What the rater said never changes otherwise. Each function returns the record as it should be stored next, and the very
same one if nothing changes.
"""

from dataclasses import replace
from typing import Any

from thumbtally.model.attribution import ATTRIBUTION_FIELDS, GENERATION_FIELDS
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.messages import PlacedMessage
from thumbtally.model.private_text import holds_text
from thumbtally.model.stored import StoredRecord


def copied_fields(conversation_id: str, answer: PlacedMessage) -> dict[str, Any]:
    """Every field that a vote takes from its answer, the empty ones too."""
    return {**dict.fromkeys(ATTRIBUTION_FIELDS), "thread_id": conversation_id, **answer.attribution()}


def with_fields_of(stored: StoredRecord, answer: PlacedMessage) -> StoredRecord:
    """The vote with its answer's present generation and context fields."""
    record = stored.record
    assert record.conversation_id
    wanted = copied_fields(record.conversation_id, answer)
    if stored.reader_erased:
        del wanted["user_id"]
    changes = {name: value for name, value in wanted.items() if value != getattr(record, name)}
    if not changes:
        return stored
    captured = dict(stored.captured)
    for name in GENERATION_FIELDS:
        if name in changes and getattr(record, name) is not None:
            captured.setdefault(name, getattr(record, name))
    return replace(stored, record=record.model_copy(update=changes), captured=captured, updates=stored.updates + 1)


def without_text(stored: StoredRecord, feedback_type: FeedbackType) -> StoredRecord:
    """A category stays, since it is one of the tenant's own labels and not something that the rater wrote."""
    record = stored.record
    is_category = record.value in feedback_type.categories
    if not record.has_text or (is_category and not holds_text(record)):
        return stored
    return replace(stored, record=record.without_text(keep_value=is_category), expired=True, updates=stored.updates + 1)


def on_erased_answer(stored: StoredRecord, feedback_type: FeedbackType, keeps_user_id: bool) -> StoredRecord:
    """A vote on an erased answer still counts. It loses its text, since a correction is usually a copy."""
    stored = without_text(stored, feedback_type)
    if keeps_user_id or stored.record.user_id is None:
        return stored
    record = stored.record.model_copy(update={"user_id": None})
    return replace(stored, record=record, reader_erased=True, updates=stored.updates + 1)
