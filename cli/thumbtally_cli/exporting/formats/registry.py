"""The export formats, by their names in `--format`.

To add one, write a module with a function `export`, and add its line here. The function gets a client, the client's
filters and the stream to write to. It returns how many rows it wrote.
"""

from collections.abc import Callable
from typing import Any, TextIO

from thumbtally.client import Client
from thumbtally_cli.exporting.formats import csv_file, dpo, jsonl_file, kto, parquet_file, promptfoo, sft

FORMATS: dict[str, Callable[[Client, dict[str, Any], TextIO], int]] = {
    "csv": csv_file.export,
    "jsonl": jsonl_file.export,
    "parquet": parquet_file.export,
    "kto": kto.export,
    "dpo": dpo.export,
    "sft": sft.export,
    "promptfoo": promptfoo.export,
}
