"""How long a tenant keeps text, and previews of what a shorter period would expire."""

from thumbtally.http.native import NATIVE
from thumbtally.http.routes import Router
from thumbtally.model.instants import from_millis_or_none
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.retention import Periods
from thumbtally.schemas.privacy import (
    NewRetentionPreview,
    RetentionPreviewResponse,
    RetentionRequest,
    SettingsResponse,
    job_status,
)
from thumbtally.wiring import Services

router = Router(NATIVE)


def _settings_response(periods: Periods, applied_at: int | None) -> SettingsResponse:
    return SettingsResponse(
        text_days=periods.text_days,
        unrated_text_days=periods.unrated_text_days,
        applied_at=from_millis_or_none(applied_at),
    )


@router.route("GET", "/v1/settings", Scope.ADMIN)
def get_settings(services: Services, caller: Caller) -> SettingsResponse:
    """Read how long text is kept, and when that was last applied."""
    periods, applied_at = services.retention.settings(caller.tenant)
    return _settings_response(periods, applied_at)


@router.route("PUT", "/v1/settings", Scope.ADMIN, example={"textDays": 3650, "unratedTextDays": None})
def save_settings(services: Services, caller: Caller, body: RetentionRequest) -> SettingsResponse:
    """Set how long text is kept, and start removing what is older. Shortening also needs observability:delete."""
    periods, applied_at = services.retention.save(caller, body.changes())
    return _settings_response(periods, applied_at)


@router.route(
    "POST", "/v1/settings/previews", Scope.ADMIN, statuses=(202,), example={"textDays": 90, "unratedTextDays": 30}
)
def start_retention_preview(services: Services, caller: Caller, body: RetentionRequest) -> NewRetentionPreview:
    """Start counting what these periods would remove. That also needs observability:read or observability:delete."""
    preview_id = services.retention.start_preview(caller, body.changes())
    return NewRetentionPreview(preview_id=preview_id)


@router.route(
    "GET", "/v1/settings/previews/{previewId}", Scope.ADMIN, example={"previewId": "0123456789abcdef0123456789abcdef"}
)
def get_retention_preview(services: Services, caller: Caller, preview_id: str) -> RetentionPreviewResponse:
    """Read a preview's counts so far."""
    preview = services.retention.preview(caller.tenant, preview_id)
    cut_offs = preview.periods.cut_offs(preview.started)
    return RetentionPreviewResponse(
        status=job_status(preview.done),
        messages=preview.messages,
        records=preview.records,
        exact=preview.is_exact,
        shortens=preview.shortens,
        text_before=from_millis_or_none(cut_offs.get("text")),
        unrated_text_before=from_millis_or_none(cut_offs.get("unrated")),
    )
