"""`thumbtally export`."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, Literal, TextIO

from typer import Option

from thumbtally.client import Client, Record
from thumbtally_cli.commands import options
from thumbtally_cli.exporting.output import open_output
from thumbtally_cli.exporting.training import TrainingSet
from thumbtally_cli.failure import Failure
from thumbtally_cli.importing.native import write_csv, write_jsonl, write_lines
from thumbtally_cli.importing.parquet_file import write_parquet
from thumbtally_cli.importing.rows import listing
from thumbtally_cli.read_ahead import read_ahead
from thumbtally_cli.terminal import counted, note, progress

Format = Literal["csv", "jsonl", "parquet", "kto", "dpo", "sft", "promptfoo"]


def _write_parquet(records: Iterable[Record], out: TextIO) -> int:
    if out.isatty():
        raise Failure("Parquet is not text; give --output FILE, or a pipe.")
    return write_parquet(records, out.buffer)


_RECORDS = {"csv": write_csv, "jsonl": write_jsonl, "parquet": _write_parquet}


def export(
    layout: Annotated[
        Format, Option("--format", help="csv, jsonl and parquet import again; kto, dpo and sft are for TRL.")
    ],
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", show_default="standard output")] = None,
    start: options.From = None,
    to: options.To = None,
    time_zone: options.TimeZone = None,
    filters: options.Filters = None,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Write the live records, or a training set made from them."""
    chosen = options.filters_between(start, to, time_zone, filters)
    with options.connect(url, key) as client, open_output(output) as out:
        if layout not in _RECORDS:
            count = _write_training_set(client, chosen, layout, out)
        else:
            with progress("Reading records", beside=out) as advance:
                records = read_ahead(client.iter_feedback(content=True, **chosen))
                count = _RECORDS[layout](_advancing(records, advance), out)
        out.flush()
    note(f"Exported {counted(count, 'row')}.")


def _write_training_set(client: Client, chosen: dict[str, Any], layout: Format, out: TextIO) -> int:
    with closing(sqlite3.connect("")) as store:
        with progress("Reading records") as advance:
            votes = TrainingSet(client, store, _advancing(client.iter_feedback(**chosen), advance))
        with progress("Reading conversations", votes.conversations, beside=out) as advance:
            count = write_lines(getattr(votes, layout)(advance), out)
    for why, messages in votes.left_out.most_common():
        note(f"Left out {counted(messages, 'message')}: {why}.")
    if not votes.left_out:
        note("Left out 0 messages.")
    if votes.free_standing:
        note(f"Left out {counted(votes.free_standing, 'record')}: not on a message.")
    if len(votes.sources) > 1:
        sources = listing([f"{source} ({count:,})" for source, count in votes.sources.most_common()])
        note(f"The votes come from several sources, which count alike: {sources}.")
        note("To use one of them, give --filter feedbackSource=NAME.")
    if layout == "dpo" and not count:
        note("A pair needs a correction, or a liked and a disliked answer to one prompt.")
    if len(votes.labels) == 1:
        note(f"Warning: every label is {str(*votes.labels).lower()}, and KTO learns from liked and disliked answers.")
    return count


def _advancing(records: Iterable[Record], advance: Callable[[int], None]) -> Iterator[Record]:
    for record in records:
        advance(1)
        yield record
