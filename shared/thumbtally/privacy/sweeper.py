"""The sweeper carries out jobs in the background: deletions, erasures, retention passes and previews.

A job is an item of the feedback table. Each step does a page of the work and ends by rewriting the job, which wakes the
sweeper again through the table's stream. Every step can be repeated, so a crash at any point loses nothing.
"""

import time
from dataclasses import dataclass

from thumbtally import deadline
from thumbtally.model.instants import Clock
from thumbtally.model.matching import Digests
from thumbtally.model.retention import Preview, RetentionPass
from thumbtally.model.stored import ItemRef, Job
from thumbtally.privacy.removal_step import RemovalStep
from thumbtally.privacy.retention_pass import advance_pass
from thumbtally.privacy.retention_preview import advance_preview
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData

INDEX_LAG = 2_000
"""An erasure is done when two searches of the indexes, this many milliseconds apart, find nothing."""


@dataclass(frozen=True)
class Sweeper:
    store: FeedbackStore
    clock: Clock
    digests: Digests
    index_lag: int = INDEX_LAG

    def step(self, tenant: str, ref: ItemRef) -> None:
        """Takes the next step of the job, unless it is done."""

        def decide(data: TenantData) -> None:
            job = data.removals.job(ref)
            if job is None or job.done:
                return
            if isinstance(job, RetentionPass):
                job = advance_pass(data, job, self.digests, self.clock())
            elif isinstance(job, Preview):
                job = advance_preview(data, job)
            else:
                self._wait_for_indexes(job)
                job = RemovalStep(data, ref, job, self.digests).advance(self.clock())
            data.removals.put_job(ref, job)

        self.store.transact(tenant, decide)

    def _wait_for_indexes(self, job: Job) -> None:
        """Waits between an erasure's first search that found nothing and its second."""
        if job.quiet_since is None:
            return
        millis_waited = max(0, self.clock() - job.quiet_since)
        millis_left = max(0, self.index_lag - millis_waited)
        time.sleep(deadline.at_most(millis_left / 1000))
