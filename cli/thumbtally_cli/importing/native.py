"""Thumbtally's own rows, as `import` reads them and as `export` writes them."""

import csv
import json
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, TextIO

from pydantic.alias_generators import to_camel

from thumbtally.client import Record
from thumbtally.model.limits import EXACT_INTEGERS, canonical_number
from thumbtally.model.records import SCALAR_FIELDS, ImportRow
from thumbtally_cli.importing.cells import OBJECTS, CellReader, read_json, write_cell
from thumbtally_cli.importing.names import Names
from thumbtally_cli.importing.rows import Converted, Layout

_LEADING = (
    "timestamp conversationId messageId feedbackUserId feedbackType value reasons comment correction modelId"
    " prompt completion"
)
COLUMNS = list(dict.fromkeys([*_LEADING.split(), *map(to_camel, ImportRow.model_fields)]))
VALUE_TEXT = "valueText"
"""A column of Parquet has one type, so there a value that is text has this one."""
_IDS_AND_NAMES = SCALAR_FIELDS.keys() - {"value", "versionNumber", "selfReported"}
# JSON lets these stand bare, but some readers end a line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _convert(values: dict[str, Any], cells: CellReader | None) -> Converted:
    fields = {name: cells.read(name, value) if cells else _retyped(name, value) for name, value in values.items()}
    if (text := fields.pop(VALUE_TEXT, None)) is not None:
        fields.setdefault("value", text)
    return Converted(fields)


def _retyped(name: str, value: object) -> object:
    """Databases keep ids as integers, and data frames write 3.0 in a column of integers that has a gap."""
    if name in _IDS_AND_NAMES and type(value) is float and value.is_integer() and abs(value) < EXACT_INTEGERS:
        value = int(value)
    if name in _IDS_AND_NAMES and type(value) is int:
        return str(value)
    if name in OBJECTS and isinstance(value, str):
        return read_json(name, value)
    if name == "selfReported" and value in (0, 1):
        return bool(value)
    return canonical_number(value) if name == "versionNumber" and isinstance(value, float) else value


NATIVE = Layout(
    Names([*COLUMNS, VALUE_TEXT], source="feedbackSource"), ("timestamp", "feedbackType", "value"), _convert
)
# Tables have columns such as `updated` and `updated_by`, which are no slips of the pen.
nearly = Names([name for name in COLUMNS if name != "updatedAt"], source="feedbackSource").nearest


def as_row(record: Record) -> dict[str, Any]:
    fields = record.model_dump(mode="json", by_alias=True)
    return {name: fields[name] for name in COLUMNS if fields[name] is not None}


def write_csv(records: Iterable[Record], out: TextIO) -> int:
    rows = map(as_row, records)
    # Asked for before the header is written, so that a refused call leaves no output.
    first = list(islice(rows, 1))
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    count = 0
    for row in chain(first, rows):
        row["reasons"] = row["reasons"] or None
        writer.writerow(write_cell(name, row.get(name)) for name in COLUMNS)
        count += 1
    return count


def write_jsonl(records: Iterable[Record], out: TextIO) -> int:
    return write_lines(map(as_row, records), out)


def write_lines(rows: Iterable[dict[str, Any]], out: TextIO) -> int:
    count = 0
    for row in rows:
        out.write(json.dumps(row, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")
        count += 1
    return count
