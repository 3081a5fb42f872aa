"""Erasure, retention, and a person's access to their data."""

from thumbtally.client import wire
from thumbtally.client.calls import Listing, Steps
from thumbtally.client.generated import operations
from thumbtally.schemas.privacy import (
    ErasureResponse,
    JobStatus,
    PersonalData,
    RetentionPreviewResponse,
    SettingsResponse,
)


def erase(user_id: str) -> Steps[str]:
    """Start to erase a user, and return the erasure's id."""
    response = yield from operations.erase({"userId": user_id}).send()
    return response.erasure_id


def get_receipt(erasure_id: str) -> Steps[ErasureResponse]:
    """Whether an erasure is done, and what it has removed so far."""
    return operations.get_receipt(erasure_id).send()


def get_erasure_status(erasure_id: str) -> Steps[JobStatus]:
    """Whether an erasure is pending or done."""
    receipt = yield from get_receipt(erasure_id)
    return receipt.status


def iter_personal_data(user_id: str) -> Listing[PersonalData]:
    """A person's records and messages, a page at a time."""
    return Listing(operations.get_personal_data({"userId": user_id}), lambda page: [page])


def get_settings() -> Steps[SettingsResponse]:
    """How long the tenant keeps text."""
    return operations.get_settings().send()


def save_settings(*, text_days: int | None, unrated_text_days: int | None) -> Steps[SettingsResponse]:
    """Set both periods, and start removing what is older. That cannot be undone."""
    return operations.save_settings({"textDays": text_days, "unratedTextDays": unrated_text_days}).send()


def start_retention_preview(*, text_days: int | None = None, unrated_text_days: int | None = None) -> Steps[str]:
    """Start counting what these periods would remove, and return the preview's id."""
    body = wire.given_fields(text_days=text_days, unrated_text_days=unrated_text_days)
    response = yield from operations.start_retention_preview(body).send()
    return response.preview_id


def get_retention_preview(preview_id: str) -> Steps[RetentionPreviewResponse]:
    """A preview's counts so far."""
    return operations.get_retention_preview(preview_id).send()
