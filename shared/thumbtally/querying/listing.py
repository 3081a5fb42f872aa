"""Lists of live records. Facts say which and in what order; the records themselves come from the feedback table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from thumbtally.model.analytics import Fact, TimePosition
from thumbtally.model.instants import DAY, to_millis
from thumbtally.model.records import Record
from thumbtally.querying.buckets import Buckets
from thumbtally.querying.engine import Engine
from thumbtally.querying.facts import is_narrow
from thumbtally.querying.filters import Filter
from thumbtally.querying.query import Query
from thumbtally.storage.feedback.store import FeedbackStore

_MISSES_BEFORE_ASKING_COUNTERS = 1000


def time_position_of(record: Record) -> TimePosition:
    return to_millis(record.timestamp), record.feedback_id


@dataclass(frozen=True)
class Listing:
    engine: Engine
    feedback: FeedbackStore

    def newest(self, filters: Filter, before: TimePosition | None, expect: int) -> Iterator[Record]:
        """Newest first, read `expect` at a time for as long as the caller takes them."""
        facts = self.newest_facts(filters, before, expect)
        while chunk := list(islice(facts, expect)):
            yield from self.records(filters, chunk)

    def page(self, filters: Filter, skip: int, size: int, newest_first: bool) -> tuple[list[Record], int]:
        """The records at an offset, and how many there are in all. Whole days before the offset are never read."""
        days = self.counts(filters, DAY, newest_first)
        total = sum(count for _, count in days)
        wanted: list[int] = []
        reached = 0
        for day, count in days:
            if not wanted and skip >= count:
                skip -= count
            elif reached < skip + size:
                wanted.append(day)
                reached += count
        reader = self.engine.reader()
        spans = [filters.between(day, day + DAY) for day in wanted]
        facts = (fact for span in spans for fact in reader.matching(span, newest_first, skip + size))
        return self.records(filters, islice(facts, skip, skip + size) if wanted else ()), total

    def counts(self, filters: Filter, period: int, newest_first: bool = False) -> list[tuple[int, int]]:
        """The start of each UTC day or hour that has facts, and how many it has."""
        tallies = self.engine.tallies(Query(filters, buckets=Buckets(period)))
        return sorted(((where.bucket, tally.records) for where, tally in tallies.items()), reverse=newest_first)

    def newest_facts(self, filters: Filter, before: TimePosition | None, expect: int) -> Iterator[Fact]:
        reader = self.engine.reader()
        can_skip = Query(filters).suits(self.engine.layout["records"]) and not is_narrow(filters)
        misses = 0
        for fact in reader.candidates(filters, True, expect + 1, before):
            if filters.matches(fact.fields):
                yield fact
            elif can_skip and (misses := misses + 1) >= _MISSES_BEFORE_ASKING_COUNTERS:
                for day, _ in self.counts(filters.between(None, fact.place[0] + 1), DAY, newest_first=True):
                    rest = reader.candidates(filters.between(day, day + DAY), True, expect, fact.place)
                    yield from (older for older in rest if filters.matches(older.fields))
                return

    def records(self, filters: Filter, facts: Iterable[Fact]) -> list[Record]:
        """Facts trail, so a record that was since withdrawn, replaced or reviewed out of the filter is left out."""
        sources = {
            self.feedback.source_of(self.engine.tenant, fact.place[1], fact.selection_id): fact for fact in facts
        }
        live = self.feedback.live_records(sources)
        return [
            stored.record
            for source, fact in sources.items()
            if (stored := live.get(source))
            and (now := Fact.of(stored)).version == fact.version
            and filters.matches(now.fields)
        ]
