"""The sweeper's function. The stream calls it to take one step of each deletion, erasure or retention job that has
changed. One schedule calls it daily to start each tenant's retention pass, and another each minute to start the
second looks of erasures.
"""

from collections.abc import Mapping
from typing import Any

from thumbtally import deadline, telemetry
from thumbtally.model.stored import ItemRef
from thumbtally.stream import process_batch
from thumbtally.wiring import get_services


def _advance(tenant: str, jobs: list[ItemRef]) -> None:
    for job in jobs:
        get_services().sweeper.step(tenant, job)


def _start_passes() -> None:
    """One tenant's failure holds back no other. The run still fails, so that Lambda repeats it and an alarm fires."""
    retention = get_services().retention
    failures = 0
    for tenant in retention.tenants():
        try:
            retention.start_pass(tenant)
        except Exception as error:
            telemetry.log_failure("A retention pass could not start", error, tenant=tenant)
            failures += 1
    if failures:
        raise RuntimeError(f"The retention pass of {failures} tenants could not start.")


def handle(event: Mapping[str, Any], context: object) -> dict[str, Any] | None:
    if "Records" in event:
        return process_batch(event, context, _advance)
    with deadline.from_context(context):
        if event.get("task") == "second looks":
            get_services().removals.start_second_looks()
        else:
            _start_passes()
    return None
