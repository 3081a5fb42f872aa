"""The routes for retention and access. Each parses, calls one use case and renders."""

from thumbtally.http.api import Api
from thumbtally.http.paging import read_cursor, take_page, write_cursor
from thumbtally.model.permissions import Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.api.wire import render_error
from thumbtally_functions.privacy import wire

api = Api(render_error)
handle = api.handle

_ENTRIES_IN_A_PAGE = 200


@api.route("GET", "/v1/settings", Scope.ADMIN)
def get_settings(services: Services, caller: Caller) -> wire.Settings:
    """Read how long text is kept, and when that was last applied."""
    return wire.settings_json(*services.retention.settings(caller.tenant))


@api.route("PUT", "/v1/settings", Scope.ADMIN)
def save_settings(services: Services, caller: Caller, body: wire.Retention) -> wire.Settings:
    """Set how long text is kept, and start removing what is older. Shortening also needs observability:delete."""
    return wire.settings_json(*services.retention.save(caller, body.as_periods()))


@api.route("POST", "/v1/settings/previews", Scope.ADMIN, statuses=(202,))
def start_preview(services: Services, caller: Caller, body: wire.Retention) -> wire.PreviewStarted:
    """Start counting what these periods would remove. That also needs observability:read or observability:delete."""
    return {"previewId": services.retention.start_preview(caller, body.as_periods())}


@api.route("GET", "/v1/settings/previews/{previewId}", Scope.ADMIN)
def get_preview(services: Services, caller: Caller, preview_id: str) -> wire.RetentionPreview:
    """Read a preview's counts so far."""
    return wire.preview_json(services.retention.preview(caller.tenant, preview_id))


@api.route("POST", "/v1/access", Scope.OBSERVABILITY_READ)
def access(services: Services, caller: Caller, body: wire.AccessRequest) -> wire.PersonalData:
    """Read a page of a person's data. It is a POST so that their id is in no address."""
    after = None if body.cursor is None else read_cursor("cursor", body.cursor, str)[0]
    entries = services.person_access.entries(caller.tenant, body.user_id, after, _ENTRIES_IN_A_PAGE + 1)
    page, last = take_page(((entry.place, wire.entry_json(entry)) for entry in entries), _ENTRIES_IN_A_PAGE)
    return wire.personal_data_json(entries[: len(page)], page, write_cursor(last) if last else None)
