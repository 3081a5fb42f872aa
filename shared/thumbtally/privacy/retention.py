"""A tenant's retention periods: reading, saving and previewing them, and starting each day's passes."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from thumbtally.errors import NotFound
from thumbtally.model.identity import random_id
from thumbtally.model.instants import Clock
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.retention import Periods, Preview
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData


class Settings(NamedTuple):
    periods: Periods
    applied: int | None
    """When a pass under these periods last ended."""


@dataclass(frozen=True)
class Retention:
    store: FeedbackStore
    clock: Clock

    def settings(self, tenant: str) -> Settings:
        items = self.store.reading(tenant).retention
        latest = items.latest_pass()
        return Settings(items.periods(), latest.applied if latest.periods == items.periods() else None)

    def save(self, caller: Caller, periods: Periods) -> Settings:
        """Saving starts a pass, also when nothing changes."""

        def decide(data: TenantData) -> None:
            latest = data.retention.latest_pass()
            if periods.shortens(data.retention.periods()):
                caller.require(Scope.OBSERVABILITY_DELETE)
            data.retention.save(latest.under(periods, self.clock()))

        self.store.transact(caller.tenant, decide)
        return Settings(periods, None)

    def start_preview(self, caller: Caller, periods: Periods) -> str:
        """It takes the place of the tenant's last one, so that previews cannot pile up."""
        if periods.days:
            caller.require(Scope.OBSERVABILITY_READ, Scope.OBSERVABILITY_DELETE)
        preview_id = random_id()

        def decide(data: TenantData) -> None:
            shortens = periods.shortens(data.retention.periods())
            preview = Preview(
                preview_id, **vars(periods), started=self.clock(), shortens=shortens, done=not periods.days
            )
            data.retention.start_preview(preview)

        self.store.transact(caller.tenant, decide)
        return preview_id

    def preview(self, tenant: str, preview_id: str) -> Preview:
        found = self.store.reading(tenant).retention.preview()
        if found is None or found.id != preview_id:
            raise NotFound("No preview has this id. A later one may have taken its place.")
        return found

    def tenants(self) -> list[str]:
        """Those that have ever saved their periods."""
        return self.store.tenants_with_periods()

    def start_pass(self, tenant: str) -> None:
        """This also wakes a pass that has stalled."""
        self.store.transact(tenant, partial(_start_pass, self.clock()))


def _start_pass(now: int, data: TenantData) -> None:
    if (latest := data.retention.latest_pass()).periods.days:
        data.retention.start(latest.again(now))
