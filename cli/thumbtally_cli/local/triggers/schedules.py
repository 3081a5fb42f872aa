"""Invokes functions at the intervals that the template gives, as EventBridge's rules do."""

import logging
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from thumbtally_cli.local.functions import Event, Invoke
from thumbtally_cli.local.template import ACCOUNT, REGION, Schedule

logger = logging.getLogger(__name__)


def event_of(schedule: Schedule) -> Event:
    if schedule.input is not None:
        return schedule.input
    return {
        "version": "0",
        "id": str(uuid.uuid4()),
        "detail-type": "Scheduled Event",
        "source": "aws.events",
        "account": ACCOUNT,
        "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "region": REGION,
        "resources": [f"arn:aws:events:{REGION}:{ACCOUNT}:rule/{schedule.function}{schedule.name}"],
        "detail": {},
    }


@contextmanager
def running(schedules: Sequence[Schedule], invoke: Invoke) -> Iterator[None]:
    """Runs each schedule in a thread of its own until the block ends.

    Each also fires at the start, because a local server seldom runs long enough for a daily schedule to come round.
    """
    stopping = threading.Event()

    def repeat(schedule: Schedule) -> None:
        while True:
            try:
                invoke(schedule.function, event_of(schedule))
            except Exception:
                logger.exception("%s failed on its schedule", schedule.function)
            if stopping.wait(schedule.seconds):
                return

    threads = []
    for schedule in schedules:
        thread = threading.Thread(target=repeat, args=[schedule], name=schedule.function, daemon=True)
        thread.start()
        threads.append(thread)
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
