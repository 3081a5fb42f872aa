"""A counter's cells: one tally for each combination of its dimensions, packed small."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from thumbtally.counting.layouts import Shape
from thumbtally.counting.tally import Packed, Tally, packed_from_layout_1
from thumbtally.model.analytics import Counter, Fact

CAP_BYTES = 32 * 1024
HAS_REASONS = "has_reasons"
_MOST_LABELS = 32
_SHORT_HISTOGRAM = 10

Cells = dict[str, Tally]
"""Each goes by its fields, as JSON."""
Adjustment = tuple[Fact, int]
"""A fact, and 1 to count it or -1 to take it back."""


def cell_name(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def count_into(cells: Cells, reasons: Cells, shape: Shape, fact: Fact, times: int) -> None:
    """Reasons have cells of their own, one for each reason, since a record with two would count twice."""
    fields = {name: fact.fields[name] for name in shape.dimensions if name in fact.fields}
    value, given = (fact.value, fact.fields.get("reasons", ())) if shape.holds_values else (0, ())
    cells[cell_name({**fields, HAS_REASONS: True} if given else fields)].add(value, times)
    for reason in given:
        reasons[cell_name({**fields, "reasons": [reason]})].add(value, times)


def packed_cells(part: bytes) -> dict[str, Packed]:
    cells: dict[str, Any] = from_json(zlib.decompress(part))
    if isinstance(next(iter(cells.values()), None), list):
        return {name: packed_from_layout_1(cell) for name, cell in cells.items()}
    return cells


def unpack(part: bytes | None) -> Cells:
    return defaultdict(Tally, {name: Tally.of([packed]) for name, packed in packed_cells(part).items()} if part else {})


def _compressed(cells: Cells) -> bytes:
    for tally in cells.values():
        # What a cell has given up stays given up, since a value that is taken back may be one that it forgot.
        if tally.sums:
            tally.keep_only_sums()
        if tally.unlabelled or len(tally.labels) > _MOST_LABELS:
            tally.forget_labels()
    packed = {name: tally.packed() for name, tally in sorted(cells.items()) if tally.records}
    return zlib.compress(json.dumps(packed, ensure_ascii=False, separators=(",", ":")).encode())


def _pack(cells: Cells, cap: int) -> bytes | None:
    """If it is too large, it gives up its labels and its longer histograms. If it still is, it overflows."""
    if len(part := _compressed(cells)) > cap:
        for tally in cells.values():
            tally.forget_labels()
            if len(tally.histogram) > _SHORT_HISTOGRAM:
                tally.keep_only_sums()
        part = _compressed(cells)
    return part if len(part) <= cap else None


def empty(start: int) -> Counter:
    return Counter(start, 0, _compressed({}), _compressed({}))


def adjusted(
    counter: Counter | None, start: int, shape: Shape, adjustments: Iterable[Adjustment], cap: int
) -> Counter | None:
    """The counter after the adjustments, or None once it holds nothing."""
    cells, reasons = unpack(counter.cells if counter else None), unpack(counter.reasons if counter else None)
    records = counter.records if counter else 0
    for fact, times in adjustments:
        count_into(cells, reasons, shape, fact, times)
        records += times
    if not records:
        return None
    return Counter(
        start,
        records,
        None if counter and counter.cells is None else _pack(cells, cap - cap // 4),
        None if counter and counter.reasons is None else _pack(reasons, cap // 4),
    )
