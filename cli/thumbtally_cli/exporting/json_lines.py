"""Writes JSON Lines: one JSON object on each line."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

# JSON allows these three characters unescaped, but some programs take them for the end of a line.
_ESCAPED_LINE_BREAKS = {0x85: r"\u0085", 0x2028: r"\u2028", 0x2029: r"\u2029"}


def write_json_line(row: dict[str, Any], out: TextIO) -> None:
    line = json.dumps(row, ensure_ascii=False).translate(_ESCAPED_LINE_BREAKS)
    out.write(line + "\n")


def write_json_lines(rows: Iterable[dict[str, Any]], out: TextIO) -> int:
    """Returns how many rows were written."""
    count = 0
    for row in rows:
        write_json_line(row, out)
        count += 1
    return count
