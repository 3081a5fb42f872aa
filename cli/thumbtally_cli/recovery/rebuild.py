"""Counting every tenant again into a new epoch, while the old one goes on answering and the stream feeds both."""

import time
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from thumbtally.counting.layouts import FIRST_HEAD, LAYOUT
from thumbtally.model.analytics import Epoch, Head
from thumbtally.model.stored import ItemRef, StoredRecord
from thumbtally.storage.analytics.counting import CountingItems
from thumbtally.storage.analytics.scans import DAMAGE
from thumbtally.wiring import Services
from thumbtally_cli.recovery.batches import by_tenant

_SOURCES_AT_A_TIME = 1000


class _Damaged(Exception):
    """A tenant's serving epoch cannot be kept up to date."""

    def __init__(self, tenant: str) -> None:
        self.tenant = tenant


def rebuild(services: Services, grace_seconds: float) -> int:
    """Returns the number of live records."""
    scans = services.analytics.scans
    has_records = dict.fromkeys(scans.heads(), False)
    for tenant, _, held in services.feedback.all_countable_items():
        has_records[tenant] = has_records.get(tenant) or isinstance(held, StoredRecord)
    # A tenant with records and no head has lost its analytics, and what is left of them must not be served.
    unfit = {tenant for tenant in has_records if has_records[tenant] and not services.analytics.head(tenant)}
    while True:
        begun = {
            tenant: services.analytics.transact(tenant, partial(_begin, services.clock(), tenant not in unfit))
            for tenant in has_records
        }
        try:
            records = _count(services, begun)
            break
        except _Damaged as damage:
            if damage.tenant in unfit:
                raise damage.__cause__ or damage from None
            unfit.add(damage.tenant)
    for tenant, head in begun.items():
        services.analytics.transact(tenant, partial(_switch, head.building))
    time.sleep(grace_seconds)  # A query that began in the old epoch must not find it half deleted.
    scans.delete_before({tenant: head.serving for tenant, head in scans.heads().items() if head.serving})
    return records


def outdated_tenants(services: Services) -> list[str]:
    """The tenants whose analytics an earlier release counted."""
    heads = services.analytics.scans.heads()
    return [tenant for tenant, head in heads.items() if not head.serving or head.serving.layout < LAYOUT]


def upgrade_analytics(services: Services, grace_seconds: float) -> list[str]:
    """Brings every tenant to the present layout, and returns those that were not in it."""
    outdated = outdated_tenants(services)
    if outdated:
        rebuild(services, grace_seconds)
    return outdated


def _begin(now: int, keeps_serving: bool, items: CountingItems) -> Head:
    head = items.head() or replace(FIRST_HEAD, log=now)
    # Epochs are numbered by the clock, so that none recurs even when the table was thrown away.
    building = Epoch(max(now, head.epochs[-1].number + 1), LAYOUT)
    if keeps_serving and head.serving:
        head = replace(head, building=building)
    else:
        # Nothing says what the old log has told its readers, so a new one tells everything again.
        head = Head(None, building, log=max(now, head.log + 1))
    items.set_head(head)
    return head


def _count(services: Services, heads: dict[str, Head]) -> int:
    """Whatever these scans miss was written after the epoch began, so the stream brings it there."""
    records = 0

    def sources() -> Iterable[tuple[str, ItemRef]]:
        nonlocal records
        for tenant, source, held in services.feedback.all_countable_items():
            records += isinstance(held, StoredRecord)
            yield tenant, source

    _apply(services, sources())
    # A record that is gone and still counted must leave the old epoch too, or the log would never tell of it.
    serving = {tenant: head.serving for tenant, head in heads.items() if head.serving}
    _apply(services, services.analytics.scans.counted_sources(serving), only_if_gone=True)
    return records


def _apply(services: Services, sources: Iterable[tuple[str, ItemRef]], only_if_gone: bool = False) -> None:
    for tenant, refs in by_tenant(sources, _SOURCES_AT_A_TIME):
        still_there = services.feedback.current(refs) if only_if_gone else {}
        try:
            services.aggregator.apply(tenant, [ref for ref in refs if ref not in still_there])
        except DAMAGE as error:
            raise _Damaged(tenant) from error


def _switch(epoch: Epoch | None, items: CountingItems) -> None:
    # If the head names another epoch, a later rebuild has taken over, and will end it.
    if (head := items.head()) and head.building == epoch:
        items.set_head(replace(head, serving=epoch, building=None))
