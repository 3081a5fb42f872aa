"""Reading facts in time order, through the narrowest index, within the read budget."""

import heapq
from collections.abc import Iterable, Iterator
from operator import attrgetter

from thumbtally.errors import QueryTooBroad
from thumbtally.model.analytics import Fact, FactKind, TimePosition
from thumbtally.querying.filters import Filter
from thumbtally.storage.analytics.store import INDEXED_FIELDS, EpochReader

READ_BUDGET = 150_000
_PLACE = attrgetter("place")


def too_broad_error(budget: int, overflowed: bool = False) -> QueryTooBroad:
    mend = (
        " A counter in this range has overflowed, from too many different tags, names or reasons: "
        "delete the records that have them, then run `thumbtally rebuild`."
    )
    return QueryTooBroad(
        f"This query would read more than {budget:,} records. Narrow its time range, or filter by "
        f"traceId, threadId, conversationId or feedbackUserId.{mend if overflowed else ''}"
    )


def is_narrow(filters: Filter) -> bool:
    """Whether an index leads straight to the filter's records."""
    return any(filters.only(name) for name in ("conversation_id", *INDEXED_FIELDS))


class FactReader:
    """One query's reads. All of them draw on one budget."""

    def __init__(self, epoch: EpochReader, budget: int, kinds: frozenset[FactKind]) -> None:
        """`kinds` are those of which the tenant has any facts. The others are not looked for."""
        self._epoch, self._budget, self._kinds = epoch, budget, kinds
        self._read = 0
        self.met_overflow = False

    def afford(self, records: int) -> None:
        if self._read + records > self._budget:
            raise too_broad_error(self._budget, self.met_overflow)

    def spend(self, records: int) -> None:
        self.afford(records)
        self._read += records

    def matching(self, filters: Filter, newest_first: bool = False, expect: int | None = None) -> Iterator[Fact]:
        return (fact for fact in self.candidates(filters, newest_first, expect) if filters.matches(fact.fields))

    def candidates(
        self, filters: Filter, newest_first: bool, expect: int | None, before: TimePosition | None = None
    ) -> Iterator[Fact]:
        """The facts in the filter's time range that the indexes give, matching or not."""
        if filters.is_empty:
            return iter(())
        low, high = (filters.start, ""), min((filters.end, ""), before or (filters.end, ""))

        def in_conversation(conversation_id: str) -> list[Fact]:
            votes = self._epoch.votes_in_conversation(conversation_id) if FactKind.RECORD in filters.kinds else ()
            in_range = (fact for fact in self._counted(votes) if low <= fact.place < high)
            return sorted(in_range, key=_PLACE, reverse=newest_first)

        if conversation_id := filters.only("conversation_id"):
            return iter(in_conversation(conversation_id))
        by = next(((name, value) for name in INDEXED_FIELDS if (value := filters.only(name))), None)

        def indexed(kind: FactKind) -> Iterable[Fact]:
            facts = self._counted(self._epoch.facts(kind, by, low, high, newest_first, expect or self._budget + 1))
            return (fact for fact in facts if fact.place != high)

        streams = [indexed(kind) for kind in sorted(filters.kinds & self._kinds)]
        if by and by[0] == "thread_id":
            streams.append([fact for fact in in_conversation(by[1]) if fact.fields.get("thread_id") == by[1]])
        return heapq.merge(*streams, key=_PLACE, reverse=newest_first)

    def _counted(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        for fact in facts:
            self.spend(1)
            yield fact
