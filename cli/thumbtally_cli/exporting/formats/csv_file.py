"""`--format csv`: the live records, one on each row."""

import csv
from typing import Any, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.records import fetch_rows
from thumbtally_cli.importing.cells import write_cell
from thumbtally_cli.importing.tools.native import COLUMNS


def export(client: Client, filters: dict[str, Any], out: TextIO) -> int:
    writer = csv.writer(out)
    count = 0
    with fetch_rows(client, filters, out) as rows:
        writer.writerow(COLUMNS)
        for row in rows:
            if not row["reasons"]:
                del row["reasons"]  # An empty cell is easier to read than `[]`, and imports the same.
            writer.writerow(write_cell(name, row.get(name)) for name in COLUMNS)
            count += 1
    return count
