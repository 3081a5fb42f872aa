"""Erasure, retention, and a person's access to their data."""

from typing import Annotated, Literal

from pydantic import Field, Strict

from thumbtally.model.limits import Instant, Model, Name
from thumbtally.model.retention import MOST_DAYS
from thumbtally.schemas.base import Page, Response
from thumbtally.schemas.messages import MessageResponse
from thumbtally.schemas.records import RecordResponse

JobStatus = Literal["pending", "done"]
_Days = Annotated[int, Strict(), Field(ge=1, le=MOST_DAYS)]


def job_status(is_done: bool) -> JobStatus:
    return "done" if is_done else "pending"


class ErasureRequest(Model):
    user_id: Name


class NewErasure(Response):
    erasure_id: str


class Removed(Response):
    """`records` includes history, and others' votes that lose text or a `userId`. `messages` counts those with text."""

    records: int
    messages: int
    conversations: int


class ErasureResponse(Response):
    """`removed` is null for an erasure that began before receipts were kept."""

    status: JobStatus
    removed: Removed | None = None


class RetentionRequest(Model):
    """Null keeps text for ever. A period that is left out stays as it is saved."""

    text_days: _Days | None = None
    unrated_text_days: _Days | None = Field(None, description="For conversations with no live record.")

    def changes(self) -> dict[str, int | None]:
        return {name: getattr(self, name) for name in self.model_fields_set}


class SettingsResponse(Response):
    """A period of null keeps text for ever. `appliedAt` is null until a pass under these periods has ended."""

    text_days: int | None = None
    unrated_text_days: int | None = None
    applied_at: Instant | None = None


class NewRetentionPreview(Response):
    preview_id: str


class RetentionPreviewResponse(Response):
    """The messages and records whose text would expire. Unless `exact` is true, the counts are lower bounds."""

    status: JobStatus
    messages: int
    records: int
    exact: bool
    shortens: bool
    text_before: Instant | None = None
    unrated_text_before: Instant | None = None


class AccessRequest(Model):
    user_id: Name
    cursor: str | None = None


class PersonalMessage(MessageResponse):
    conversation_id: str


class PersonalData(Page):
    """`others` counts, for this page, what else an erasure would remove."""

    records: list[RecordResponse]
    messages: list[PersonalMessage]
    others: Removed
