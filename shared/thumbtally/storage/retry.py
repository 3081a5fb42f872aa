"""Trying again, with jitter, when another writer came first or DynamoDB pushed back."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from thumbtally import aws, deadline
from thumbtally.errors import Unavailable

T = TypeVar("T")

_MOST_ATTEMPTS = 100


class TransactionConflict(Exception):
    """What was read is out of date, or could not be written just now: read it again and decide again."""


def attempts() -> Iterator[None]:
    """Yield at once, then after each pause. A loop that never breaks out ends in `Unavailable`."""
    for made in range(1, _MOST_ATTEMPTS + 1):
        yield
        if (pause := aws.pause_after(made)) >= deadline.seconds_left():
            break
        time.sleep(pause)
    raise Unavailable("The database is busy. Repeat the call.")


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    tries = attempts()
    while True:
        next(tries)
        try:
            return attempt()
        except TransactionConflict:
            continue
