"""A day's records of one type as columns, about ten bytes each, for what a counter cannot say: who voted, and when.

Times are kept to the quarter of an hour, on which every time zone's days and hours begin.
"""

import json
import struct
import zlib
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

from pydantic_core import from_json

from thumbtally.counting.counters import cell_name
from thumbtally.counting.layouts import Shape
from thumbtally.model.analytics import BlockPart, Fact
from thumbtally.model.instants import DAY, HOUR

QUARTER = HOUR // 4
QUARTERS = DAY // QUARTER
ANONYMOUS = "anonymous"
"""A cell has this field if its records name no rater."""

_MOST_ENTRIES = 40_000
_MOST_BYTES = 350_000


class Entry(NamedTuple):
    """What a block keeps of a record."""

    quarter: int
    cell: str
    value: float | str
    rater: int


def names_no_rater(fact: Fact) -> bool:
    return "feedback_user_id" not in fact.fields and "user_id" not in fact.fields


def rater_of(fact: Fact) -> int:
    """A digest of 64 bits. A record that names nobody is a rater of its own."""
    fields = fact.fields
    name = fields.get("feedback_user_id") or fields.get("user_id") or fields["feedback_id"]
    hashed = blake2b(name.encode(), digest_size=8, person=b"record" if names_no_rater(fact) else b"")
    return int.from_bytes(hashed.digest(), "little")


def entry_of(fact: Fact, shape: Shape) -> Entry:
    fields = {name: fact.fields[name] for name in (*shape.dimensions, "reasons") if name in fact.fields}
    cell = cell_name({**fields, ANONYMOUS: True} if names_no_rater(fact) else fields)
    return Entry(fact.place[0] % DAY // QUARTER, cell, fact.value, rater_of(fact))


def pack(entries: Sequence[Entry]) -> list[tuple[bytes, bytes]]:
    """The values and the raters of each part. A day has as many parts as it takes for each to fit in an item."""
    if len(entries) <= _MOST_ENTRIES:
        entries = sorted(entries, key=lambda entry: entry.quarter)
        cells = {cell: number for number, cell in enumerate(dict.fromkeys(entry.cell for entry in entries))}
        rows: dict[tuple[int, float | str], int] = {}
        codes = [rows.setdefault((cells[entry.cell], entry.value), len(rows)) for entry in entries]
        in_quarter = Counter(entry.quarter for entry in entries)
        columns = [list(cells), *zip(*rows, strict=True), [in_quarter[quarter] for quarter in range(QUARTERS)]]
        text = json.dumps(columns, ensure_ascii=False, separators=(",", ":")).encode()
        values = zlib.compress(text + b"\n" + struct.pack(f"<{len(codes)}H", *codes))
        if len(values) <= _MOST_BYTES:
            return [(values, struct.pack(f"<{len(entries)}Q", *(entry.rater for entry in entries)))]
    return pack(entries[: len(entries) // 2]) + pack(entries[len(entries) // 2 :])


class Columns(NamedTuple):
    """One part, unpacked. Its records are in time order, and each has the code of its row."""

    cells: list[str]
    row_cells: list[int]
    row_values: list[float | str]
    starts: list[int]
    """Where the records of each quarter start, and lastly where they all end."""
    codes: Sequence[int]
    raters: Sequence[int]
    """Empty unless they were read."""

    @classmethod
    def of(cls, values: BlockPart, raters: BlockPart | None) -> "Columns":
        text, _, codes = zlib.decompress(values.packed).partition(b"\n")
        cells, row_cells, row_values, in_quarter = from_json(text)
        starts = list(accumulate(in_quarter, initial=0))
        who = array("Q", struct.unpack(f"<{starts[-1]}Q", raters.packed) if raters else ())
        return cls(cells, row_cells, row_values, starts, struct.unpack(f"<{starts[-1]}H", codes), who)

    def entries(self) -> Iterator[Entry]:
        for quarter in range(QUARTERS):
            for at in range(self.starts[quarter], self.starts[quarter + 1]):
                code = self.codes[at]
                yield Entry(quarter, self.cells[self.row_cells[code]], self.row_values[code], self.raters[at])
