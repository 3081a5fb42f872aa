"""Recounting from the feedback table, to check the analytics table. It holds counters in memory, and no facts."""

import time
from collections import Counter as Counts
from collections import defaultdict
from typing import NamedTuple

from thumbtally.counting import blocks, counters
from thumbtally.counting.layouts import FIRST_HEAD, counters_of, fact_of, layout_of
from thumbtally.counting.tally import Tally
from thumbtally.model.analytics import Counter, Epoch, Fact, FactKind, SeenType
from thumbtally.model.stored import StoredRecord
from thumbtally.querying.block_reader import read_days
from thumbtally.storage.analytics.counting import TypeId
from thumbtally.storage.analytics.scans import DAMAGE, Unreadable
from thumbtally.storage.analytics.store import EpochReader
from thumbtally.wiring import Services
from thumbtally_cli.recovery.batches import by_tenant

_SOURCES_AT_A_TIME = 100
"""As many as one call reads. A batch of each tenant may wait in memory, with its records' text."""


class Verification(NamedTuple):
    records: int
    differences: list[str]


def verify(services: Services, patience_seconds: float) -> Verification:
    """What the stream has yet to deliver goes away within the patience; a difference is what stays."""
    deadline = time.monotonic() + patience_seconds
    records, lasting = _Recount(services).run()
    while lasting and time.monotonic() < deadline:
        time.sleep(min(2, patience_seconds))
        records, again = _Recount(services).run()
        lasting = {name: fault for name, fault in again.items() if name in lasting}
    return Verification(records, sorted(f"{name} {fault}" for name, fault in lasting.items()))


class _RecountedCounter:
    def __init__(self) -> None:
        self.records = 0
        self.cells: counters.Cells = defaultdict(Tally)
        self.reasons: counters.Cells = defaultdict(Tally)
        self.entries = 0
        """The sum of the hashes of what its block should hold, which is the same in any order."""

    def fault_of(self, counter: Counter) -> str | None:
        parts = ((counter.cells, self.cells), (counter.reasons, self.reasons))
        try:
            agrees = counter.records == self.records and all(
                part is None or _same(part, cells) for part, cells in parts
            )
        except DAMAGE:
            return "cannot be read"
        return None if agrees else f"counts {counter.records} records, and differs from a recount of {self.records}"


def _same(part: bytes, recounted: counters.Cells) -> bool:
    stored = counters.unpack(part)
    for name in stored.keys() & recounted.keys():
        if stored[name].sums:
            recounted[name].keep_only_sums()
        if stored[name].unlabelled:
            recounted[name].forget_labels()
    return {n: t.packed() for n, t in stored.items()} == {n: t.packed() for n, t in recounted.items()}


def _fault(expected: object, stored: object) -> str | None:
    if isinstance(stored, Unreadable):
        return "cannot be read"
    if expected == stored:
        return None
    if stored is None:
        return "is missing"
    return "differs from its source" if expected else "counts something that is not live"


class _Recount:
    def __init__(self, services: Services) -> None:
        self._feedback, self._scans = services.feedback, services.analytics.scans
        self._analytics = services.analytics
        self._heads = self._scans.heads()
        self._epochs: dict[str, Epoch] = {tenant: head.epochs[0] for tenant, head in self._heads.items()}
        self._counters: dict[str, _RecountedCounter] = defaultdict(_RecountedCounter)
        self._types: dict[str, Counts[TypeId]] = defaultdict(Counts)
        self._faults: dict[str, str] = {}

    def run(self) -> tuple[int, dict[str, str]]:
        """The number of live records, and the fault of each item that has one."""
        records = self._check_facts()
        for tenant, sources in by_tenant(self._scans.counted_sources(self._epochs), _SOURCES_AT_A_TIME):
            held = self._feedback.current(sources)
            for name, stored in self._scans.facts(tenant, self._epochs[tenant], [s for s in sources if s not in held]):
                self._note(name, _fault(None, stored))
        self._check_counters()
        self._check_types()
        for tenant, head in self._heads.items():
            self._note(f"{tenant}#head head", "is in a rebuild that has not ended" if head.building else None)
        return records, self._faults

    def _note(self, name: str, fault: str | None) -> None:
        if fault:
            self._faults[name] = fault

    def _check_facts(self) -> int:
        records = 0
        sources = ((tenant, (ref, held)) for tenant, ref, held in self._feedback.all_countable_items())
        for tenant, rows in by_tenant(sources, _SOURCES_AT_A_TIME):
            epoch = self._epochs.setdefault(tenant, FIRST_HEAD.epochs[0])
            stored_facts = self._scans.facts(tenant, epoch, [source for source, _ in rows])
            for (source, held), (name, stored) in zip(rows, stored_facts, strict=True):
                records += isinstance(held, StoredRecord)
                self._note(name, _fault(fact := fact_of(held, source, layout_of(epoch)), stored))
                if fact:
                    self._recount(tenant, epoch, fact)
        return records

    def _recount(self, tenant: str, epoch: Epoch, fact: Fact) -> None:
        for counter_id in counters_of(fact):
            counter = self._counters[self._scans.name_of_counter(tenant, epoch, counter_id)]
            counter.records += 1
            counters.count_into(counter.cells, counter.reasons, layout_of(epoch)[counter_id.series.name], fact, 1)
            if counter_id.has_blocks:
                counter.entries += hash(blocks.entry_of(fact, layout_of(epoch)["records"]))
        if fact.kind is not FactKind.ANSWER:
            self._types[tenant][fact.kind, fact.fields["feedback_type"]] += 1
        if fact.kind is FactKind.SELF_REPORTED and not self._heads.get(tenant, FIRST_HEAD).has_self_reported:
            self._note(f"{tenant}#head head", "does not know of the self-reported records")

    def _check_counters(self) -> None:
        for tenant, name, stored in self._scans.counters(self._epochs):
            reader = self._analytics.epoch(tenant, self._epochs[tenant])
            expected = self._counters.pop(name, None)
            if not isinstance(stored, Counter) or (expected is None and stored.records):
                self._note(name, _fault(None, stored))
            else:
                # An emptied counter stays until its block has been removed.
                expected = expected or _RecountedCounter()
                self._note(name, expected.fault_of(stored) or self._fault_of_block(reader, stored, expected.entries))
        self._faults |= dict.fromkeys(self._counters, "is missing")

    @staticmethod
    def _fault_of_block(reader: EpochReader, counter: Counter, expected: int) -> str | None:
        if not counter.has_block:
            return None
        try:
            [day] = read_days(reader, [counter], with_raters=True)
            entries = sum(hash(entry) for part in day.parts or () for entry in part.entries())
        except DAMAGE:
            return "has a block that cannot be read"
        return None if entries == expected else "has a block that differs from its records"

    def _check_types(self) -> None:
        for tenant, counts in self._types.items():
            found = self._scans.seen_types(tenant, self._epochs[tenant], counts)
            for ((kind, type_name), count), (name, stored) in zip(counts.items(), found, strict=True):
                self._note(name, _fault(SeenType(type_name, count if kind is FactKind.SELF_REPORTED else 0), stored))
