"""Counting every tenant's analytics again from the feedback table, in the present layout.

An *epoch* is one complete set of a tenant's facts and counters, and the tenant's *head* item says which epoch queries
read. A rebuild takes four steps, and votes are accepted all through them:

1. It names a new, empty epoch in each head. From then on the aggregator writes every change to both epochs.
2. It sends every record and message through the aggregator, which fills the new epoch.
3. It makes the new epoch the one that queries read.
4. It deletes the older epochs.

After a crash at any point it can be run again. It then starts with another new epoch, and step 4 deletes the abandoned
one. The change log reports how the old epoch's facts change until step 3, and the new epoch's from then on, so it
repeats nothing. A rebuild reads no counter of an earlier layout, so it also upgrades what any release has counted.
"""

import time
from collections.abc import Iterator
from dataclasses import replace

from thumbtally.counting.layouts import FIRST_HEAD, LAYOUT
from thumbtally.model.analytics import Epoch, Head
from thumbtally.model.stored import ItemRef, StoredRecord
from thumbtally.storage.analytics.counting import CountingItems
from thumbtally.storage.analytics.scans import DAMAGE
from thumbtally.wiring import Services
from thumbtally_cli.recovery.batches import by_tenant

_ITEMS_AT_A_TIME = 1000


class _DamagedAnalytics(Exception):
    """The aggregator could not read an item of this tenant's."""

    def __init__(self, tenant: str) -> None:
        self.tenant = tenant


def rebuild(services: Services, grace_seconds: float) -> int:
    """Returns the number of live records. `grace_seconds` is how long a query that is under way may still take."""
    tenants, unusable = _find_tenants(services)
    while True:
        heads = {tenant: _start_epoch(services, tenant, tenant not in unusable) for tenant in tenants}
        try:
            records = _count_everything(services)
            _remove_facts_of_deleted_items(services, heads)
            break
        except _DamagedAnalytics as damage:
            if damage.tenant in unusable:
                # The old epoch was not even read this time, so another attempt would fail in the same way.
                raise damage.__cause__ or damage from None
            unusable.add(damage.tenant)

    for tenant, head in heads.items():
        assert head.building is not None
        _switch(services, tenant, head.building.number)
    time.sleep(grace_seconds)  # A query that began in the old epoch must not find it half deleted.
    scans = services.analytics.scans
    scans.delete_before(_serving_epochs(scans.heads()))
    return records


def _find_tenants(services: Services) -> tuple[list[str], set[str]]:
    """Every tenant, and those that have records but no head, whose remaining analytics must not be served."""
    tenants = set(services.analytics.scans.heads())
    with_records = set()
    for tenant, _, item in services.feedback.all_countable_items():
        tenants.add(tenant)
        if isinstance(item, StoredRecord):
            with_records.add(tenant)
    without_head = {tenant for tenant in with_records if services.analytics.head(tenant) is None}
    return sorted(tenants), without_head


def _start_epoch(services: Services, tenant: str, keep_old_epoch: bool) -> Head:
    now = services.clock()

    def decide(items: CountingItems) -> Head:
        head = items.head() or replace(FIRST_HEAD, log=now)
        # Epochs are numbered by the clock, so that no number recurs even when the table was thrown away.
        number = max(now, head.epochs[-1].number + 1)
        building = Epoch(number, LAYOUT)
        if keep_old_epoch and head.serving is not None:
            head = replace(head, building=building)
        else:
            # Without the old facts nothing says what the log has reported, so a new log reports everything again.
            head = Head(None, building, log=max(now, head.log + 1))
        items.set_head(head)
        return head

    return services.analytics.transact(tenant, decide)


def _count_everything(services: Services) -> int:
    """Returns the number of live records. What the scan misses was written later, so the stream brings it."""
    records = 0

    def tenants_and_refs() -> Iterator[tuple[str, ItemRef]]:
        nonlocal records
        for tenant, ref, item in services.feedback.all_countable_items():
            if isinstance(item, StoredRecord):
                records += 1
            yield tenant, ref

    for tenant, refs in by_tenant(tenants_and_refs(), _ITEMS_AT_A_TIME):
        _aggregate(services, tenant, refs)
    return records


def _remove_facts_of_deleted_items(services: Services, heads: dict[str, Head]) -> None:
    """If the stream lost a deletion, the old epoch still has the fact. Removing it makes the log report that."""
    with_facts = services.analytics.scans.refs_with_facts(_serving_epochs(heads))
    for tenant, refs in by_tenant(with_facts, _ITEMS_AT_A_TIME):
        existing = services.feedback.current(refs)
        _aggregate(services, tenant, [ref for ref in refs if ref not in existing])


def _aggregate(services: Services, tenant: str, refs: list[ItemRef]) -> None:
    try:
        services.aggregator.apply(tenant, refs)
    except DAMAGE as error:
        raise _DamagedAnalytics(tenant) from error


def _switch(services: Services, tenant: str, epoch_number: int) -> None:
    def decide(items: CountingItems) -> None:
        head = items.head()
        # If the head names another epoch, a later rebuild has taken over, and that one will switch.
        if head is not None and head.building is not None and head.building.number == epoch_number:
            items.set_head(replace(head, serving=head.building, building=None))

    services.analytics.transact(tenant, decide)


def _serving_epochs(heads: dict[str, Head]) -> dict[str, Epoch]:
    return {tenant: head.serving for tenant, head in heads.items() if head.serving is not None}
