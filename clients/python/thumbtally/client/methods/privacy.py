"""Erasure, retention, and a person's access to their data."""

from types import EllipsisType

from thumbtally.client.calls import Listing, Steps
from thumbtally.client.generated import operations
from thumbtally.schemas.privacy import (
    ErasureResponse,
    JobStatus,
    PersonalData,
    RetentionPreviewResponse,
    SettingsResponse,
)

_Days = int | None | EllipsisType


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


def save_settings(*, text_days: _Days = ..., unrated_text_days: _Days = ...) -> Steps[SettingsResponse]:
    """Set periods, and start removing what is older, for good. None is for ever, and a period left out stays."""
    return operations.save_settings(_periods(text_days, unrated_text_days)).send()


def start_retention_preview(*, text_days: _Days = ..., unrated_text_days: _Days = ...) -> Steps[str]:
    """Start counting what saving these periods would remove, and return the preview's id."""
    response = yield from operations.start_retention_preview(_periods(text_days, unrated_text_days)).send()
    return response.preview_id


def get_retention_preview(preview_id: str) -> Steps[RetentionPreviewResponse]:
    """A preview's counts so far."""
    return operations.get_retention_preview(preview_id).send()


def _periods(text_days: _Days, unrated_text_days: _Days) -> dict[str, _Days]:
    periods = {"textDays": text_days, "unratedTextDays": unrated_text_days}
    return {name: days for name, days in periods.items() if days is not ...}
