"""Sentences about retention, which removes text once it is old, and about erasure, which removes one user's data."""

from dataclasses import dataclass
from typing import Self

from thumbtally.client import PersonalData, Removed, RetentionPreview, Settings
from thumbtally.model.instants import iso
from thumbtally_cli.terminal import counted, one_line


@dataclass(frozen=True)
class DataCounts:
    """An amount of one user's data. The API reports it page by page, so amounts can be added."""

    records: int = 0
    messages: int = 0
    conversations: int = 0

    @classmethod
    def listed_in(cls, page: PersonalData) -> Self:
        return cls(len(page.records), len(page.messages))

    @classmethod
    def of(cls, removed: Removed) -> Self:
        return cls(removed.records, removed.messages, removed.conversations)

    def __add__(self, other: "DataCounts") -> "DataCounts":
        return DataCounts(
            self.records + other.records, self.messages + other.messages, self.conversations + other.conversations
        )

    @property
    def is_empty(self) -> bool:
        return self == DataCounts()

    def describe(self) -> str:
        records = counted(self.records, "record")
        messages = counted(self.messages, "message")
        conversations = counted(self.conversations, "conversation")
        return f"{records}, the text of {messages}, and {conversations}"


def describe_unknown_user(user_id: str) -> str:
    return (
        f"Found nothing for {one_line(user_id)}: no record, no text and no conversation of their own. "
        "Check the id, in which letter case counts, and that the key is of the right tenant."
    )


def print_erasure(user_id: str, removed: Removed | None) -> None:
    """`removed` is None if the server kept no counts for this erasure."""
    if removed is not None and DataCounts.of(removed).is_empty:
        print(describe_unknown_user(user_id))
        return
    print(f"Erased {one_line(user_id)}.")
    if removed is not None:
        print(f"Removed {DataCounts.of(removed).describe()}.")


def print_erasure_preview(user_id: str, would_remove: DataCounts) -> None:
    if would_remove.is_empty:
        print(describe_unknown_user(user_id))
    else:
        print(f"Erasing {one_line(user_id)} would remove {would_remove.describe()}. Nothing was changed.")


def describe_retention_preview(preview: RetentionPreview) -> str:
    counts = f"{counted(preview.messages, 'message')} and {counted(preview.records, 'record')}"
    if preview.exact:
        return f"These periods would remove the text of {counts} now."
    return f"These periods would remove the text of at least {counts} now; only a part of the table was counted."


def print_settings(settings: Settings) -> None:
    text = _describe_period(settings.text_days) or "kept for ever"
    unrated_text = _describe_period(settings.unrated_text_days) or "kept like other text"
    print(f"Text: {text}")
    print(f"Text of unrated conversations: {unrated_text}")
    if settings.applied_at:
        print(f"Last applied: {iso(settings.applied_at)}")
    elif settings.text_days or settings.unrated_text_days:
        print("Last applied: not yet; a pass is under way")


def _describe_period(days: int | None) -> str | None:
    if days is None:
        return None
    return f"kept for {counted(days, 'day')}"
