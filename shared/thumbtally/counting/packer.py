"""Makes the block of each past day that has been quiet for a while, and removes the blocks that are out of date."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from thumbtally.counting import blocks
from thumbtally.counting.layouts import layout_of
from thumbtally.model.analytics import Epoch
from thumbtally.model.instants import DAY, HOUR, Clock
from thumbtally.storage.analytics.blocks import BlockItems, ChangedDay
from thumbtally.storage.analytics.store import AnalyticsStore

MOST_RECORDS = 150_000
"""Of all types in one day. A day with more gets no block."""
_MOST_BYTES = 3_000_000
_INDEX_PATIENCE = HOUR


@dataclass(frozen=True)
class Packer:
    analytics: AnalyticsStore
    clock: Clock
    quiet: int = 20_000
    """Milliseconds. An import changes a day many times, and each change would undo the work."""

    def changed_days(self) -> Iterator[ChangedDay]:
        now = self.clock()
        return self.analytics.changed_days(before=now - now % DAY)

    def pack(self, day: ChangedDay) -> None:
        head = self.analytics.head(day.tenant)
        # A block that is out of date may hold the digest of a rater who was erased, so it goes without waiting.
        self.analytics.transact_on_day(day, BlockItems.remove_outdated)
        # An epoch that is being built gets its turn when it serves, and one that has served is about to be deleted.
        if head and head.serving and head.serving.number == day.epoch:
            self.analytics.transact_on_day(day, partial(self._pack, head.serving))

    def _pack(self, epoch: Epoch, items: BlockItems) -> None:
        now = self.clock()
        # The counters are read first, and a block is stored only on condition that its counter has not moved since.
        quiet = [each for each in items.waiting() if each.block_state and each.block_state.changed <= now - self.quiet]
        if not quiet:
            return
        entries, shape = defaultdict[str, list[blocks.Entry]](list), layout_of(epoch)["records"]
        cells: dict[str, str] = {}
        for read, fact in enumerate(items.facts()):
            if read == MOST_RECORDS:
                for counter in quiet:
                    items.set_block(counter, [])
                return
            entry = blocks.entry_of(fact, shape)
            entries[fact.fields["feedback_type"]].append(entry._replace(cell=cells.setdefault(entry.cell, entry.cell)))
        for counter in quiet:
            assert counter.block_state
            found = entries[counter.block_state.feedback_type]
            # Each fact was confirmed in the table, so if there are as many as were counted, the index missed none.
            if len(found) == counter.records:
                parts = blocks.pack(found)
                items.set_block(counter, parts if sum(len(a) + len(b) for a, b in parts) <= _MOST_BYTES else [])
            elif counter.block_state.changed < now - _INDEX_PATIENCE:
                items.set_block(counter, [])
