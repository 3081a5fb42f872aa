"""Runs the sweeper's jobs on the backup's copy. No stream wakes the sweeper there, so the command takes each step."""

from functools import partial

from thumbtally.model.retention import Periods, RetentionPass
from thumbtally.privacy.retention import pass_for_new_periods
from thumbtally.privacy.sweeper import Sweeper
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.table import key_of
from thumbtally_cli.restoring.tables import Tables


def start_retention_passes(tables: Tables, restore_began: int) -> dict[str, Periods]:
    """Starts a pass in the copy for each tenant that has saved periods, and returns the periods that are in force."""
    saved: dict[str, Periods] = {}
    for item in tables.items(tables.copy):
        if item["kind"] == "periods":
            saved[key_of(item).tenant] = tables.copy.table.decode(item)
    for tenant, periods in saved.items():
        tables.copy.transact(tenant, partial(_start_pass, periods, restore_began))
    return {tenant: periods for tenant, periods in saved.items() if periods.days}


def finish_jobs(tables: Tables, sweeper: Sweeper, only_removals: bool = False) -> None:
    """The jobs take turns, so that all erasures wait for the indexes at the same time."""
    pending = []
    for item in tables.items(tables.copy):
        is_wanted = item["kind"] == "job" or not only_removals
        if item["sk"].startswith(feedback_keys.JOB) and is_wanted and not tables.copy.table.decode(item).done:
            pending.append(key_of(item))
    while pending:
        for key in pending:
            sweeper.step(key.tenant, key.ref)
        jobs = tables.copy.table.get_many(pending)
        pending = [key for key in pending if not jobs[key].done]


def _start_pass(periods: Periods, restore_began: int, data: TenantData) -> None:
    latest = data.retention.latest_pass()
    if latest.started == restore_began and latest.periods == periods:
        return  # This restore has already started the pass.
    # The backup may be from before the periods and hold no markers, so the pass starts as a tenant's first one does.
    data.retention.put_periods(periods)
    data.retention.put_pass(pass_for_new_periods(RetentionPass(), periods, restore_began))
