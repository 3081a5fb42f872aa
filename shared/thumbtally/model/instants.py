"""Time, to the millisecond: `datetime` in records, whole milliseconds since 1970 in keys and arithmetic."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Literal

Clock = Callable[[], int]

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 31 * DAY
"""The length of the longest month. As the size of a period, it stands for a calendar month."""

FixedInterval = Literal["1m", "5m", "15m", "1h", "1d"]
Interval = Literal[FixedInterval, "1w", "1mo"]
INTERVALS: dict[Interval, int] = {
    "1m": MINUTE,
    "5m": 5 * MINUTE,
    "15m": 15 * MINUTE,
    "1h": HOUR,
    "1d": DAY,
    "1w": WEEK,
    "1mo": MONTH,
}

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def to_millis(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_millis(millis: int) -> datetime:
    return _EPOCH + millis * _MILLISECOND


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def iso_of(millis: int) -> str:
    return iso(from_millis(millis))


def from_millis_or_none(millis: int | None) -> datetime | None:
    if millis is None:
        return None
    return from_millis(millis)


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def parse(given: object) -> datetime:
    """Read ISO 8601. A time with no zone is UTC."""
    if isinstance(given, str) and _DATE.match(given):
        try:
            given = datetime.fromisoformat(given.upper())
        except ValueError:
            given = None
    if not isinstance(given, datetime):
        raise ValueError("must be an ISO 8601 time, such as 2026-08-05T15:00:00Z")
    if given.tzinfo is None:
        return given.replace(tzinfo=UTC)
    return given
