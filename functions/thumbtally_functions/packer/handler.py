"""The function that runs each minute and packs changed days into blocks, which are compact lists of a day's votes.

Queries are exact without blocks, only slower.
"""

import time

from thumbtally import deadline, telemetry
from thumbtally.wiring import get_services

_SECONDS_TO_START_DAYS = 50
"""No further day is started after this, because the next run begins after a minute and would do the same work."""


def handle(event: object, context: object) -> None:
    packer = get_services().packer
    started = time.monotonic()
    failed_days = 0
    with deadline.from_context(context):
        for day in packer.changed_days():
            if time.monotonic() - started > _SECONDS_TO_START_DAYS:
                break
            try:
                packer.pack(day)
            except Exception as error:
                telemetry.log_failure("A day could not be packed", error, tenant=day.tenant, day=day.start)
                failed_days += 1
    if failed_days:
        raise RuntimeError(f"{failed_days} days could not be packed.")
