"""Restoring a backup: its copy is put right, and only then written over the feedback table."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from thumbtally.model.retention import Periods
from thumbtally.privacy.sweeper import Sweeper
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.wiring import Services
from thumbtally_cli.failure import Failure
from thumbtally_cli.recovery.rebuild import rebuild
from thumbtally_cli.recovery.verify import verify
from thumbtally_cli.restoring import copying, removals
from thumbtally_cli.restoring.tables import Tables
from thumbtally_cli.restoring.torn_writes import mend_torn_writes
from thumbtally_cli.terminal import counted

_MOST_PASSES = 4


@dataclass(frozen=True)
class Plan:
    effects: copying.Effects
    repeated: Counter[removals.Carried]
    unrepeatable: int
    periods: dict[str, Periods]
    """Those that will be in force, by tenant."""


class Restore:
    def __init__(
        self, services: Services, copy: FeedbackStore, tenant: str | None, undelete: bool, index_lag: int
    ) -> None:
        self._services, self._undelete = services, undelete
        self._tables = Tables(services.feedback.table, copy.table, tenant)
        self._sweeper = Sweeper(copy, services.clock, services.sweeper.digests, index_lag)
        self._began = services.clock()
        self._periods: dict[str, Periods] = {}

    def plan(self) -> Plan:
        """Changes only the copy."""
        if self._tables.copy_is_empty():
            whose = f" of the tenant {self._tables.tenant}" if self._tables.tenant else ""
            raise Failure(f"The backup holds no data{whose}. Nothing was changed.")
        unrepeatable = removals.unrepeatable_jobs(self._tables)
        if unrepeatable and self._undelete:
            raise Failure(
                "--undelete could bring back an erased person: since the backup, release 3302945 finished "
                f"{counted(unrepeatable, 'removal')} and did not record of what. Nothing was changed."
            )
        mend_torn_writes(self._tables)
        repeated = self._repeat_removals()
        return Plan(copying.preview(self._tables), repeated, unrepeatable, self._periods)

    def write(self, advance: Callable[[int], None]) -> None:
        """Ends with a pass that finds nothing to write, which proves that no other writer came between."""
        for _ in range(_MOST_PASSES):
            self._repeat_removals()  # More may have been asked for since the last look.
            written = 0
            for items in copying.copy_back(self._tables):
                written += items
                advance(items)
            if not written:
                return
        raise Failure("Something else keeps writing to the feedback table. Stop it.")

    def recount(self, wait_seconds: float) -> int:
        """Returns the number of live records, once the analytics agree with them."""
        verification = verify(self._services, wait_seconds)
        return rebuild(self._services, wait_seconds) if verification.differences else verification.records

    def _repeat_removals(self) -> Counter[removals.Carried]:
        carried = removals.carry_removals(self._tables, self._undelete, self._services.clock(), self._sweeper.digests)
        self._periods = removals.restart_retention(self._tables, self._began)
        pending = removals.pending_jobs(self._tables)
        # The jobs take turns, so that all wait for the indexes at the same time.
        while pending:
            pending = [job for job in pending if not self._sweeper.step(*job)]
        return carried
