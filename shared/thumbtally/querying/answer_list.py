"""Lists of the answers that could be rated: the newest ones, or a uniform random sample."""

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
from thumbtally.querying.listing import Listing, in_batches

_FEW_ENOUGH_TO_READ = 200
"""A day or an hour with no more answers than this is read whole."""


class ListedAnswer(NamedTuple):
    place: TimePosition
    conversation_id: str
    message: MessageInfo


@dataclass(frozen=True)
class AnswerList:
    listing: Listing
    filters: Filter
    """It must be a filter on answers, not on records."""

    def newest(self, before: TimePosition | None, expect: int) -> Iterator[ListedAnswer]:
        facts = self.listing.newest_facts(self.filters, before, expect)
        for batch in in_batches(facts, expect):
            yield from self._answers_of(batch)

    def sample(self, size: int, seed: str) -> list[ListedAnswer]:
        """The same seed gives the same sample.

        The counters decide how many answers come from each day and hour, so most answers are never read. Each period is
        drawn from on its own, so deleting a few answers changes little of a sample that a team shares.
        """
        reader = self.listing.engine.reader()
        try:
            facts = self._draw(reader, self.filters, DAY, size, seed)
        except QueryTooBroad:
            raise QueryTooBroad(
                "There are too many answers in each hour to draw so large a sample. Ask for a smaller one."
            ) from None
        return self._answers_of(facts)

    def _draw(self, reader: FactReader, filters: Filter, period: int, size: int, seed: str) -> list[Fact]:
        counts = self.listing.counts(filters, period)
        drawn_periods = _draw_periods(counts, size, f"{seed} {period}")

        facts_by_period = {}
        for start, wanted in Counter(drawn_periods).items():
            in_period = filters.between(start, start + period)
            count = counts[start]
            if count <= _FEW_ENOUGH_TO_READ:
                # Drawing by a digest of each answer gives the same ones after others have been deleted.
                facts = heapq.nsmallest(wanted, reader.matching(in_period), lambda fact: digest(seed, fact.version))
            elif period == DAY:
                facts = self._draw(reader, in_period, HOUR, wanted, seed)
            else:
                ranks = random.Random(f"{seed} {start}").sample(range(count), wanted)
                facts = _facts_at_ranks(reader, in_period, count, ranks)
            facts_by_period[start] = iter(facts)

        sample = []
        for start in drawn_periods:
            # A period may have lost answers since it was counted.
            fact = next(facts_by_period[start], None)
            if fact is not None:
                sample.append(fact)
        return sample

    def _answers_of(self, facts: Iterable[Fact]) -> list[ListedAnswer]:
        """Facts trail the feedback table, so an answer whose conversation has since been deleted is left out."""
        places = {fact.message_ref: fact.place for fact in facts if fact.message_ref}
        messages = self.listing.feedback.messages_at(places)
        answers = []
        for ref, place in places.items():
            if ref in messages:
                conversation_id, message = messages[ref]
                answers.append(ListedAnswer(place, conversation_id, message))
        return answers


def _draw_periods(counts: dict[int, int], size: int, seed: str) -> list[int]:
    """For each answer of the sample, the start of the period that it comes from.

    Think of every answer as getting a random number; the sample is the answers with the lowest numbers.
    """
    of_each_period = [_random_numbers(start, count, seed) for start, count in counts.items()]
    lowest = islice(heapq.merge(*of_each_period), size)
    return [start for _, start in lowest]


def _random_numbers(start: int, count: int, seed: str) -> Iterator[tuple[float, int]]:
    """The random numbers of one period's answers in rising order, each with the period's start.

    They are exponentially distributed, so the gap to the next is exponential too, at the rate of how many are left.
    That way only the lowest few have to be made.
    """
    generator = random.Random(f"{seed} {start}")
    number = 0.0
    for answers_left in range(count, 0, -1):
        number += generator.expovariate(answers_left)
        yield number, start


def _facts_at_ranks(reader: FactReader, filters: Filter, count: int, wanted: Sequence[int]) -> list[Fact]:
    """Of `count` facts in time order, those at the wanted ranks. They are read from whichever end is nearer."""
    from_oldest = range(max(wanted) + 1)
    from_newest = range(count - 1, min(wanted) - 1, -1)
    newest_first = len(from_newest) < len(from_oldest)
    ranks = from_newest if newest_first else from_oldest
    facts = reader.matching(filters, newest_first, expect=len(ranks))
    found = {rank: fact for rank, fact in zip(ranks, facts, strict=False) if rank in wanted}
    return [found[rank] for rank in wanted if rank in found]
