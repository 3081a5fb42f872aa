"""The one deadline of a Lambda invocation, which every pause, retry and time-out obeys."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from thumbtally.errors import Unavailable

CONNECT_SECONDS = 2
# An attempt that starts at the last moment may still take time to connect, and then a response must be written.
_RESERVE_SECONDS = CONNECT_SECONDS + 0.5

_ends_at: ContextVar[float] = ContextVar("ends_at", default=math.inf)


@contextmanager
def from_context(context: Any) -> Iterator[None]:
    """Set a deadline shortly before Lambda's own, so that a handler that runs out of time can still say so.

    Outside Lambda, as in a command, there is no deadline.
    """
    remaining = math.inf
    if hasattr(context, "get_remaining_time_in_millis"):
        remaining = context.get_remaining_time_in_millis() / 1000
    reserve = min(_RESERVE_SECONDS, remaining / 4)
    token = _ends_at.set(time.monotonic() + remaining - reserve)
    try:
        yield
    finally:
        _ends_at.reset(token)


def seconds_left() -> float:
    return _ends_at.get() - time.monotonic()


def at_most(seconds: float) -> float:
    """Shorten a time-out or a pause to the time that is left. Raise `Unavailable` if none is left."""
    left = seconds_left()
    if left <= 0:
        raise Unavailable("The call ran out of time. Repeat it.")
    return min(seconds, left)
