"""Cursors, and pages that fit in a Lambda's answer."""

import base64
import json
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic_core import to_json

from thumbtally.errors import InvalidInput
from thumbtally.http.api import size_in_transit
from thumbtally.model.analytics import TimePosition
from thumbtally.querying.changes import Cursor

P = TypeVar("P")
T = TypeVar("T")

_PAGE_BYTES = 4_000_000


def take_page(rows: Iterable[tuple[P, T]], limit: int) -> tuple[list[T], P | None]:
    """Up to `limit` rendered rows, fewer if they are large, and the place of the last one if more follow."""
    page: list[T] = []
    size, last = 0, None
    for place, row in rows:
        size += size_in_transit(to_json(row).decode())
        if page and (len(page) == limit or size > _PAGE_BYTES):
            return page, last
        page.append(row)
        last = place
    return page, None


def write_cursor(*parts: int | str) -> str:
    return base64.urlsafe_b64encode(json.dumps(parts, separators=(",", ":")).encode()).decode().rstrip("=")


def read_cursor(field: str, cursor: str, *kinds: type) -> list[Any]:
    """A cursor holds a place and nothing else, so a made-up one can reach no other tenant's data."""
    try:
        parts = json.loads(base64.urlsafe_b64decode(cursor[:4000] + "=="))
        if [type(part) for part in parts] == list(kinds) and all(map(_is_in_range, parts)):
            return list(parts)
    except (ValueError, TypeError, RecursionError):
        pass
    raise InvalidInput(field, "must be a cursor from an earlier answer to this call")


def place_in(field: str, cursor: str | None) -> TimePosition | None:
    """The record that a list goes on before."""
    return tuple(read_cursor(field, cursor, int, str)) if cursor else None


def sequence_in(field: str, cursor: str | None) -> int:
    """The message that a conversation goes on after."""
    return max(0, int(*read_cursor(field, cursor, int))) if cursor else 0


def changes_after(field: str, cursor: str) -> Cursor:
    """The place in the change log that a reader goes on after."""
    return Cursor(*read_cursor(field, cursor, int, int, int, int))


def _is_in_range(part: int | str) -> bool:
    return abs(part) < 2**53 if isinstance(part, int) else len(part.encode()) <= 800
