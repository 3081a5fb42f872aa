"""The native API's errors. Several functions serve that API, and all their routers name this dialect."""

from thumbtally import errors
from thumbtally.http.routes import Dialect, WithStatus
from thumbtally.http.statuses import STATUSES, entry_for
from thumbtally.schemas.base import ErrorResponse

_CODES: dict[type[Exception], str] = {
    errors.InvalidInput: "invalid_input",
    errors.NotRatable: "not_ratable",
    errors.Unauthenticated: "unauthorized",
    errors.Forbidden: "forbidden",
    errors.NotFound: "not_found",
    errors.MethodNotAllowed: "method_not_allowed",
    errors.Conflict: "conflict",
    errors.IdempotencyKeyReused: "idempotency_key_reused",
    errors.WouldReplaceUserVote: "would_replace_user_vote",
    errors.CursorExpired: "cursor_expired",
    errors.TooManyRequests: "too_many_requests",
    errors.BodyTooLarge: "body_too_large",
    errors.QueryTooBroad: "query_too_broad",
    errors.Unavailable: "unavailable",
    errors.Rebuilding: "rebuilding",
    Exception: "internal_error",
}


def _render_error(error: Exception) -> WithStatus[ErrorResponse]:
    body = ErrorResponse(error=str(error), code=entry_for(error, _CODES))
    return WithStatus(entry_for(error, STATUSES), body)


NATIVE = Dialect("/", _render_error)
