"""Finding records by their words. No index holds text, so a page reads a bounded number of them and may be short."""

from itertools import islice
from typing import NamedTuple

from thumbtally import deadline
from thumbtally.model.analytics import TimePosition
from thumbtally.model.limits import PAGE
from thumbtally.model.records import Record
from thumbtally.querying.filters import Filter
from thumbtally.querying.listing import Listing

MOST_FACTS = 20_000
MOST_RECORDS = 2_000
_SECONDS_TO_SPARE = 15


class Searched(NamedTuple):
    records: list[Record]
    stopped_at: TimePosition | None
    """Where the next page goes on, unless every record was looked at."""


def _holds(record: Record, folded: str) -> bool:
    return any(folded in text.casefold() for text in (record.comment, record.correction) if text)


def search(listing: Listing, filters: Filter, text: str, before: TimePosition | None, enough: int) -> Searched:
    """Newest first. It stops once it has `enough` records, and may then have more."""
    folded, engine = text.casefold(), listing.engine
    # Half of the budget, since the reader takes one fact ahead from each index.
    most_facts = min(MOST_FACTS, engine.budget // 2)
    facts = islice(engine.reader().candidates(filters, True, 5 * PAGE, before), most_facts)
    found: list[Record] = []
    facts_read = records_read = 0
    while chunk := list(islice(facts, PAGE)):
        matching = [fact for fact in chunk if filters.matches(fact.fields)]
        found += (record for record in listing.records(filters, matching) if _holds(record, folded))
        facts_read, records_read = facts_read + len(chunk), records_read + len(matching)
        if len(chunk) < PAGE and facts_read < most_facts:
            break
        is_spent = facts_read == most_facts or records_read >= MOST_RECORDS
        if len(found) >= enough or is_spent or deadline.seconds_left() < _SECONDS_TO_SPARE:
            return Searched(found, chunk[-1].place)
    return Searched(found, None)
