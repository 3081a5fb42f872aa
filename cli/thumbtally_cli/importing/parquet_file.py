"""Parquet in both directions, a few rows at a time. pyarrow is an extra, so it is imported when it is needed."""

import json
import math
import os
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from importlib.util import find_spec
from typing import IO, Any

from thumbtally.client import Record
from thumbtally.client.wire import batches
from thumbtally_cli.failure import Failure
from thumbtally_cli.importing.cells import LISTS, OBJECTS
from thumbtally_cli.importing.native import COLUMNS, VALUE_TEXT, as_row
from thumbtally_cli.importing.rows import ROW_BYTES, TOO_LARGE, BadFile, FileRow

# A value that repeats is stored once, so the size of a batch is not known until it has been read.
_ROWS_AT_ONCE = 16
_READ_BYTES = 64 * 1024
_GROUP_BYTES = 4 * 2**20
_TIMES = ("timestamp", "updatedAt")


def _require_pyarrow() -> None:
    if not find_spec("pyarrow"):
        raise Failure("Parquet needs the extra thumbtally[parquet]: in the checkout, run pip install '.[parquet]'.")
    # Arrow's own allocator keeps much of what is freed, so that memory would grow with a large row group.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def read_parquet(file: IO[bytes]) -> Iterator[FileRow]:
    _require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    number = 0
    try:
        parquet = pq.ParquetFile(file, buffer_size=_READ_BYTES, pre_buffer=False)
        _refuse_large_groups(parquet.metadata)
        names = parquet.schema_arrow.names
        for batch in parquet.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            if batch.nbytes > ROW_BYTES:
                for at in range(len(batch)):
                    if batch.slice(at, 1).nbytes > ROW_BYTES:
                        raise BadFile(f"row {number + at + 1}: {TOO_LARGE}")
            for values in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield FileRow(f"row {number}", list(zip(names, values, strict=True)))
    except MemoryError:
        raise BadFile(f"row {number + 1}, or a later one: {TOO_LARGE}, or memory is short") from None
    except (pa.ArrowException, OSError, OverflowError, ValueError) as error:
        raise BadFile(f"is a Parquet file that cannot be read ({str(error).strip()[:120]})") from None


def _refuse_large_groups(metadata: Any) -> None:
    """The file states each group's size unpacked, so the worst is refused with nothing read."""
    first = 1
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        if group.num_rows and group.total_byte_size > group.num_rows * ROW_BYTES:
            raise BadFile(f"row {first}{', or a later one' if group.num_rows > 1 else ''}: {TOO_LARGE}")
        first += group.num_rows


def _values(column: Any) -> list[object]:
    import pyarrow as pa

    if column.null_count == len(column):
        return [None] * len(column)
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False)  # Python has no finer times.
    return list(map(_as_json, column.to_pylist(maps_as_pydicts="lossy")))


def _as_json(value: object) -> object:
    match value:
        case None | str() | int():
            return value
        case float() | Decimal():
            return None if math.isnan(value) else float(value)  # A data frame writes a gap as NaN.
        case bytes():
            return value.decode()
        case date():
            return value.isoformat()
        case list():
            return list(map(_as_json, value))
        case dict():
            return {str(_as_json(key)): _as_json(each) for key, each in value.items()}
    return str(value)


def schema() -> Any:
    import pyarrow as pa

    types = {"value": pa.float64(), "versionNumber": pa.int64(), "selfReported": pa.bool_()}
    types |= dict.fromkeys(_TIMES, pa.timestamp("ms", "UTC")) | dict.fromkeys(LISTS, pa.list_(pa.string()))
    after_value = COLUMNS.index("value") + 1
    names = [*COLUMNS[:after_value], VALUE_TEXT, *COLUMNS[after_value:]]
    return pa.schema([(name, types.get(name, pa.string())) for name in names])


def write_parquet(records: Iterable[Record], out: IO[bytes]) -> int:
    _require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns, count = schema(), 0
    group: list[Any] = []
    parts = batches(map(as_row, records))
    # Asked for before anything is written, so that a refused call leaves no output.
    rows = next(parts, None)
    with pq.ParquetWriter(out, columns) as writer:
        while rows:
            group.append(pa.RecordBatch.from_pylist(list(map(_typed, rows)), columns))
            count += len(rows)
            rows = next(parts, None)
            if not rows or sum(part.get_total_buffer_size() for part in group) > _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
    return count


def _typed(row: dict[str, Any]) -> dict[str, Any]:
    value = row.pop("value")
    row |= {VALUE_TEXT: value} if isinstance(value, str) else {"value": float(value)}
    row |= {name: json.dumps(row[name], ensure_ascii=False) for name in OBJECTS & row.keys()}
    return row | {name: datetime.fromisoformat(row[name]) for name in _TIMES if name in row}
