"""Packs the days that have changed into blocks, every minute. Queries are exact without them, only slower."""

import time

from thumbtally import deadline, telemetry
from thumbtally.wiring import get_services

_SECONDS_TO_START_DAYS = 50
"""The next run begins after a minute, and would do the same work beside this one."""


def handle(event: object, context: object) -> None:
    packer, started, failed = get_services().packer, time.monotonic(), 0
    with deadline.from_context(context):
        for day in packer.changed_days():
            if time.monotonic() - started > _SECONDS_TO_START_DAYS:
                break
            try:
                packer.pack(day)
            except Exception as error:
                telemetry.log_failure("A day could not be packed", error, tenant=day.tenant, day=day.start)
                failed += 1
    if failed:
        raise RuntimeError(f"{failed} days could not be packed.")
