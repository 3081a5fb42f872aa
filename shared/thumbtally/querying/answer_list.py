"""The answers that were there to rate: the newest, or a uniform sample of them."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from thumbtally.errors import QueryTooBroad
from thumbtally.model.analytics import Fact, TimePosition
from thumbtally.model.identity import digest
from thumbtally.model.instants import DAY, HOUR
from thumbtally.model.messages import MessageInfo
from thumbtally.querying.facts import FactReader
from thumbtally.querying.filters import Filter
from thumbtally.querying.listing import Listing

_FEW_ENOUGH_TO_READ = 200
"""A day or an hour with no more answers is read whole, and drawn from by their ids, which no deletion shifts."""


class Answer(NamedTuple):
    place: TimePosition
    conversation_id: str
    message: MessageInfo


@dataclass(frozen=True)
class AnswerList:
    listing: Listing
    filters: Filter
    """As `answers.answers_filter` gives it."""

    def newest(self, before: TimePosition | None, expect: int) -> Iterator[Answer]:
        facts = self.listing.newest_facts(self.filters, before, expect)
        while chunk := list(islice(facts, expect)):
            yield from self._answers(chunk)

    def sample(self, size: int, seed: str) -> list[Answer]:
        """Counters say how many come from each day and hour, so that most answers are never read.

        Each of those draws is apart from the others, so a few deleted answers change little of a shared sample.
        """
        try:
            return self._answers(self._draw(self.listing.engine.reader(), self.filters, DAY, size, seed))
        except QueryTooBroad:
            raise QueryTooBroad(
                "There are too many answers in each hour to draw so large a sample. Ask for a smaller one."
            ) from None

    def _draw(self, reader: FactReader, filters: Filter, period: int, size: int, seed: str) -> list[Fact]:
        counts = dict(self.listing.counts(filters, period))
        lots = heapq.merge(*(_lots(start, count, f"{seed} {period}") for start, count in counts.items()))
        winners = [start for _, start in islice(lots, size)]
        drawn = {}
        for start, wanted in Counter(winners).items():
            within, count = filters.between(start, start + period), counts[start]
            if count <= _FEW_ENOUGH_TO_READ:
                facts = heapq.nsmallest(wanted, reader.matching(within), lambda fact: digest(seed, fact.version))
            elif period == DAY:
                facts = self._draw(reader, within, HOUR, wanted, seed)
            else:
                facts = _at_ranks(reader, within, count, random.Random(f"{seed} {start}").sample(range(count), wanted))
            drawn[start] = iter(facts)
        # A period whose answers changed between two reads may give fewer than it was counted on for.
        return [fact for start in winners if (fact := next(drawn[start], None))]

    def _answers(self, facts: Iterable[Fact]) -> list[Answer]:
        """Facts trail, so an answer whose conversation has since been deleted is left out."""
        places = {fact.source: fact.place for fact in facts if fact.source}
        found = self.listing.feedback.messages_at(places)
        return [Answer(place, *found[source]) for source, place in places.items() if source in found]


def _lots(start: int, count: int, seed: str) -> Iterator[tuple[float, int]]:
    """In rising order, the random lots of a period's answers. The lowest of all periods are the sample.

    Among exponential lots, the gap to the next is exponential too, at the rate of how many are left.
    """
    chance, lot = random.Random(f"{seed} {start}"), 0.0
    for left in range(count, 0, -1):
        lot += chance.expovariate(left)
        yield lot, start


def _at_ranks(reader: FactReader, filters: Filter, count: int, wanted: Sequence[int]) -> list[Fact]:
    """The facts at these places in time order. They are read from whichever end is nearer."""
    from_oldest, from_newest = range(max(wanted) + 1), range(count - 1, min(wanted) - 1, -1)
    ranks = min(from_oldest, from_newest, key=len)
    facts = reader.matching(filters, newest_first=ranks is from_newest, expect=len(ranks))
    found = {rank: fact for rank, fact in zip(ranks, facts, strict=False) if rank in wanted}
    return [found[rank] for rank in wanted if rank in found]
