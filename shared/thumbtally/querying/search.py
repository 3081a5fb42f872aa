"""Finding records by the words in their comment or correction.

No index holds text, so a search reads the records themselves, newest first. One page reads only so many, and may
therefore be short or empty although later pages have matches.
"""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from thumbtally import deadline
from thumbtally.model.analytics import TimePosition
from thumbtally.model.limits import PAGE
from thumbtally.model.records import Record
from thumbtally.querying.filters import Filter
from thumbtally.querying.listing import Listing, in_batches

MOST_FACTS = 20_000
MOST_RECORDS = 2_000
_SECONDS_TO_SPARE = 15

# People leave these out when they type. The marks of other scripts, such as Hindi's vowels, make another word.
_IGNORED_CHARACTERS = re.compile(
    "["
    "\u0300-\u036f"  # accents on Latin, Greek and Cyrillic letters
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew vowel points
    "\u0640\u064b-\u065f\u0670"  # Arabic vowel marks, and the stroke that stretches a word
    "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"  # invisible marks, such as the soft hyphen
    "\ufe00-\ufe0f"  # the choice between an emoji's text form and its picture
    "]"
)
_PLAIN_FORMS = {"ı": "i", "‘": "'", "’": "'", "“": '"', "”": '"'}
"""Turkish has a dotless i whose capital is the plain I, and phones replace straight quotes by curly ones."""


class SearchPage(NamedTuple):
    records: list[Record]
    stopped_at: TimePosition | None
    """Where the next page goes on. It is None if every record was looked at."""


def fold(text: str) -> str:
    """The form in which texts are compared: without case and accents, however their characters were encoded."""
    # Decomposing comes first because it can reveal capitals, as in "™". It also parts each accent from its letter.
    decomposed = unicodedata.normalize("NFKD", text)
    folded = _IGNORED_CHARACTERS.sub("", decomposed.casefold())
    for special, plain in _PLAIN_FORMS.items():
        folded = folded.replace(special, plain)
    # Composing again keeps a search from matching half of a Korean syllable, or a Japanese one without its mark.
    return unicodedata.normalize("NFC", folded)


def search(listing: Listing, filters: Filter, text: str, before: TimePosition | None, enough: int) -> SearchPage:
    """It stops once it has `enough` records, and may then have more."""
    wanted = fold(text)
    if not wanted:
        return SearchPage([], None)
    # Only half of the budget is used, because the reader takes one fact ahead from each partition that it merges.
    most_facts = min(MOST_FACTS, listing.engine.budget // 2)
    candidates = listing.engine.reader().candidates(filters, newest_first=True, expect=5 * PAGE, before=before)

    found: list[Record] = []
    facts_read = records_read = 0
    for batch in in_batches(islice(candidates, most_facts), PAGE):
        matching = [fact for fact in batch if filters.matches(fact.fields)]
        found += [record for record in listing.records(filters, matching) if _contains(record, wanted)]
        facts_read += len(batch)
        records_read += len(matching)

        was_last_batch = len(batch) < PAGE and facts_read < most_facts
        if was_last_batch:
            break
        has_read_enough = facts_read == most_facts or records_read >= MOST_RECORDS
        if len(found) >= enough or has_read_enough or deadline.seconds_left() < _SECONDS_TO_SPARE:
            return SearchPage(found, batch[-1].place)
    return SearchPage(found, None)


def _contains(record: Record, folded_text: str) -> bool:
    return any(folded_text in fold(text) for text in (record.comment, record.correction) if text)
