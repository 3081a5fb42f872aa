"""Trying again after a random pause, when another writer came first or DynamoDB was too busy."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from thumbtally import aws, deadline
from thumbtally.errors import Unavailable

T = TypeVar("T")

_MOST_ATTEMPTS = 100


class TransactionConflict(Exception):
    """What was read is out of date, or could not be written just now. The work must start again with its reads."""


def attempts() -> Iterator[None]:
    """Yield once for each attempt, with a pause between them. Raise `Unavailable` when attempts or time run out."""
    for made in range(1, _MOST_ATTEMPTS + 1):
        yield
        pause = aws.pause_after(made)
        if pause >= deadline.seconds_left():
            break
        time.sleep(pause)
    raise Unavailable("The database is busy. Repeat the call.")


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Run `attempt` until it raises no `TransactionConflict`, and return its result."""
    remaining_attempts = attempts()
    while True:
        next(remaining_attempts)
        try:
            return attempt()
        except TransactionConflict:
            continue
