"""`--format jsonl`: the live records, as one JSON object on each line."""

from typing import Any, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.json_lines import write_json_lines
from thumbtally_cli.exporting.records import fetch_rows


def export(client: Client, filters: dict[str, Any], out: TextIO) -> int:
    with fetch_rows(client, filters, out) as rows:
        return write_json_lines(rows, out)
