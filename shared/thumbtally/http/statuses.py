"""The HTTP status of each error. A dialect can have a table of its own that builds on this one."""

from collections.abc import Mapping
from typing import TypeVar

from thumbtally import errors

T = TypeVar("T")

STATUSES: dict[type[Exception], int] = {
    errors.InvalidInput: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.MethodNotAllowed: 405,
    errors.Conflict: 409,
    errors.CursorExpired: 410,
    errors.BodyTooLarge: 413,
    errors.QueryTooBroad: 422,
    errors.TooManyRequests: 429,
    errors.Unavailable: 503,
    Exception: 500,
}


def entry_for(error: Exception, table: Mapping[type[Exception], T]) -> T:
    """The table's entry for the error's class, or else for its nearest base class."""
    return next(table[error_class] for error_class in type(error).__mro__ if error_class in table)
