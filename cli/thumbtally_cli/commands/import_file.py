"""`thumbtally import`."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, takewhile
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from thumbtally.client import ApiError, Client, ImportCounts, ThumbtallyError, wire
from thumbtally.model.feedback_types import Definition, FeedbackType, type_from_definition
from thumbtally_cli.commands.options import Key, Url, connect
from thumbtally_cli.failure import Failure
from thumbtally_cli.importing.cells import CellReader
from thumbtally_cli.importing.checking import FAULTS_SHOWN, CheckedFile, CheckedRow
from thumbtally_cli.importing.dates import Order
from thumbtally_cli.importing.langfuse import LANGFUSE
from thumbtally_cli.importing.mapping import Mapping, Reading, survey
from thumbtally_cli.importing.names import Names
from thumbtally_cli.importing.native import NATIVE, nearly
from thumbtally_cli.importing.open_webui import OPEN_WEBUI
from thumbtally_cli.importing.preview import preview
from thumbtally_cli.importing.rows import BadFile, Layout
from thumbtally_cli.importing.source import open_text, read_rows
from thumbtally_cli.terminal import counted, note, one_line, progress

Tool = Literal["thumbtally", "langfuse", "open-webui"]
_LAYOUTS: dict[Tool, Layout] = {"thumbtally": NATIVE, "langfuse": LANGFUSE, "open-webui": OPEN_WEBUI}
_ROW_OF_A_CALL = re.compile(r"feedback\[(\d+)\]\.(.*)")


def import_file(
    file: Annotated[Path, Argument(metavar="FILE", help="CSV, JSON Lines, JSON or Parquet; - is standard input.")],
    tool: Annotated[Tool, Option("--from", help="The tool that wrote the file.")] = "thumbtally",
    mapped: Annotated[
        list[str] | None, Option("--map", metavar="FIELD=COLUMN", help="Name a field's column. Can be repeated.")
    ] = None,
    constants: Annotated[
        list[str] | None, Option("--set", metavar="FIELD=VALUE", help="Give every row a value. Can be repeated.")
    ] = None,
    columns: Annotated[str | None, Option(metavar="A,B,C", help="The columns of a CSV that has no header.")] = None,
    date_order: Annotated[Order | None, Option(help="How to read 01/02/2026, where no row settles it.")] = None,
    ignore: Annotated[list[str] | None, Option(metavar="COLUMN", help="Leave a column out. Can be repeated.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show how the file is read, and store nothing.")] = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Check a file of feedback, then import it. After an interruption, run it again."""
    names = [name.strip() for name in columns.split(",")] if columns else None
    reading = Reading(_LAYOUTS[tool], Names(ignore or []), _by_field("--map", mapped), _constants(constants), names)
    if reading.mapped and reading.layout is not NATIVE:
        raise Failure(f"--map is for your own files, and --from {tool} knows its columns.")
    if both := sorted(reading.mapped.keys() & reading.constants.keys()):
        raise Failure(f"--map and --set both name {both[0]}.")
    # A database with no name is a temporary file.
    with closing(sqlite3.connect("")) as store:
        checked = _check(file, store, reading, date_order)
        if dry_run:
            _rehearse(checked, url, key)
            return
        if checked.mapping.is_log or reading.mapped:
            note(checked.mapping.describe())
        _note_remarks(checked)
        with connect(url, key) as client:
            _try_misfits(client, checked)
            counts = _send(client, checked)
    print(f"{counts.imported:,} imported, {counts.unchanged:,} unchanged, {counts.skipped:,} skipped.")
    if counts.skipped:
        note("A row is skipped if a later version is stored, or if it or its conversation was deleted or erased.")


def _by_field(option: str, pairs: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs or ():
        spelling, _, text = pair.partition("=")
        if not text.strip():
            example = "prompt=Question" if option == "--map" else "feedbackType=stars"
            raise Failure(f"{option} takes a field and what it gets, such as {example}, and got {pair!r}.")
        if not (name := NATIVE.columns.find(spelling)):
            meant = nearly(spelling)
            raise Failure(
                f"{option}: {spelling!r} is no field; {f'try {meant}' if meant else 'the field comes first'}."
            )
        if found.setdefault(name, text) != text:
            raise Failure(f"{option} names {name} twice.")
    return found


def _constants(pairs: list[str] | None) -> dict[str, Any]:
    try:
        return {name: CellReader(",").read(name, text) for name, text in _by_field("--set", pairs).items()}
    except ValueError as error:
        raise Failure(f"--set {error}.") from None


def _check(file: Path, store: sqlite3.Connection, reading: Reading, order: Order | None) -> CheckedFile:
    with open_text(file) as text:
        try:
            with progress("Reading columns") as advance:
                mapping = Mapping(reading, survey(read_rows(text, reading), advance))
        except BadFile as error:
            raise Failure(f"{_in_file(file, str(error))} Nothing was imported.") from None
        while True:
            checked = CheckedFile(store, reading, mapping, order)
            with progress("Checking rows") as advance:
                checked.read(read_rows(text, reading), advance)
            # A later row may have settled the order of day and month for those before it.
            if not (checked.dates.was_in_doubt and (order := checked.dates.order)):
                break
    if checked.faults:
        if mapping.is_log:
            note(mapping.describe())
        faults = [_in_file(file, fault) for fault in checked.faults]
        if len(faults) == 1:
            raise Failure(f"{faults[0]} Nothing was imported.")
        some = ", starting with these" if checked.bad_rows > len(faults) else ""
        raise Failure("\n".join([f"Nothing was imported: {counted(checked.bad_rows, 'bad row')}{some}.", *faults]))
    return checked


def _in_file(file: Path, fault: str) -> str:
    return one_line(f"{file}{', ' if fault.startswith(('line ', 'row ')) else ' '}{fault}.")


def _note_remarks(checked: CheckedFile) -> None:
    for remark in checked.remarks():
        note(remark)
    note(f"Checked {counted(checked.count, 'row')}.")


def _rehearse(checked: CheckedFile, url: str | None, key: str | None) -> None:
    """A dry run needs no server, so one that cannot be asked does not fail it."""
    types = None
    if url or key:
        try:
            with connect(url, key) as client:
                types = _defined_types(client)
        except (Failure, ThumbtallyError) as error:
            note(f"Values were not checked against the defined types: {error}")
    for line in preview(checked, types):
        print(one_line(line), flush=True)
    _note_remarks(checked)
    misfits = _misfits(checked, types or {})
    if first := [f"{one.place}: value: {fault}." for one, fault in islice(misfits, FAULTS_SHOWN)]:
        rows = counted(len(first) + sum(1 for _ in misfits), "row")
        heading = f"The import would stop at {rows}, unless stored before the type was defined."
        raise Failure("\n".join([heading, *map(one_line, first)]))


def _defined_types(client: Client) -> dict[str, FeedbackType]:
    return {
        each.name: type_from_definition(each.name, Definition(**each.model_dump(include=set(Definition.model_fields))))
        for each in takewhile(lambda each: each.defined, client.iter_types())
        if not each.built_in
    }


def _misfits(checked: CheckedFile, types: dict[str, FeedbackType]) -> Iterator[tuple[CheckedRow, str]]:
    for one in checked if types else ():
        row = json.loads(one.row)
        if row["feedbackType"] in types and (fault := types[row["feedbackType"]].value_error(row["value"])):
            yield one, fault


def _try_misfits(client: Client, checked: CheckedFile) -> None:
    """Send first the rows that do not fit their type's definition, so that a refusal comes before anything is stored.

    The server takes such a row only if it has it already, from before the definition.
    """
    misfits = (one for one, _ in _misfits(checked, _defined_types(client)))
    for batch in wire.batches(misfits, size=lambda one: len(one.row)):
        try:
            client.import_feedback(json.loads(one.row) for one in batch)
        except ApiError as error:
            if error.status != 400:
                raise
            hint = " In a CSV, put ' before a label that looks like a number." if "labels" in error.message else ""
            raise Failure(f"Nothing was imported: {_placed(one_line(str(error)), batch)}.{hint}") from error


def _send(client: Client, checked: CheckedFile) -> ImportCounts:
    counts, sent, edited = ImportCounts.zero(), 0, 0
    with progress("Importing rows", checked.count) as advance:
        for batch in wire.batches(checked, size=lambda one: len(one.row)):
            rows = [json.loads(one.row) for one in batch]
            try:
                edited += sum(not _register(client, row, one) for row, one in zip(rows, batch, strict=True))
                counts += client.import_feedback(rows)
            except ThumbtallyError as error:
                refused = isinstance(error, ApiError) and error.status in (400, 409, 413)
                if not (refused or sent):
                    raise
                stopped = f"Stopped after {counted(sent, 'row')} (running it again is safe)"
                raise Failure(f"{stopped}, at {_placed(one_line(str(error)), batch)}") from error
            sent += len(batch)
            advance(len(batch))
    if edited:
        note(f"For {counted(edited, 'row')}, the stored conversation differs from the file's, and was kept.")
    return counts


def _placed(said: str, batch: list[CheckedRow]) -> str:
    """The server counts rows within one call, and a person needs the line of the file."""
    if named := _ROW_OF_A_CALL.fullmatch(said):
        return f"{batch[int(named[1])].place}: {named[2]}"
    return f"the rows from {batch[0].place} to {batch[-1].place}: {said}"


def _register(client: Client, row: dict[str, Any], checked: CheckedRow) -> bool:
    """Register the row's messages, and say whether all were taken. One that is already there wins."""
    messages = json.loads(checked.messages)
    if not messages or _accepted(client, row["conversationId"], messages):
        return True
    for message in messages:
        _accepted(client, row["conversationId"], [message])
    return False


def _accepted(client: Client, conversation_id: str, messages: list[dict[str, Any]]) -> bool:
    try:
        client.register_messages(conversation_id, messages)
    except ApiError as error:
        if error.status != 409:
            raise
        return False
    return True
