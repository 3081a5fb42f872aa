"""`thumbtally access` and `thumbtally erase`: a copy of a person's data, and its removal."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from thumbtally.client import ApiError, PersonalData, Removed
from thumbtally.model.stored import Receipt
from thumbtally_cli.commands.options import AsJson, Key, Url, as_sent, connect, print_json
from thumbtally_cli.commands.waiting import until_done
from thumbtally_cli.exporting.output import open_output
from thumbtally_cli.failure import Failure
from thumbtally_cli.importing.native import write_lines
from thumbtally_cli.terminal import counted, note, one_line

UserId = Annotated[str, Argument(metavar="USER_ID")]


def access(
    user_id: UserId,
    output: Annotated[Path | None, Option(metavar="FILE", show_default="standard output")] = None,
    url: Url = None,
    key: Key = None,
) -> None:
    """Write a user's records, their messages and the answers to those, as JSON Lines."""
    written = others = Receipt()
    with connect(url, key) as client, open_output(output) as file:
        for page in client.iter_personal_data(user_id):
            for kind, rows in (("message", page.messages), ("record", page.records)):
                write_lines(({"kind": kind, **as_sent(row)} for row in rows), file)
            written, others = written + _handed_over(page), others + _counts(page.others)
    if written + others == Receipt():
        note(_nothing_found(user_id))
        return
    note(f"Wrote {counted(written.records, 'record')} and {counted(written.messages, 'message')}.")
    if others != Receipt():
        note(f"An erasure would also remove {_listed(others)}.")


def erase(
    user_id: UserId,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would go, and remove nothing.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    key: Key = None,
) -> None:
    """Erase a user's feedback and text for good, wait until that is done, and say what went."""
    with connect(url, key) as client:
        if dry_run:
            _show_dry_run(user_id, client.iter_personal_data(user_id), as_json)
            return
        erasure_id = client.erase(user_id)
        note(f"Erasure {erasure_id} has begun, and goes on if you stop waiting.")
        receipt = until_done(lambda: client.get_receipt(erasure_id))
    if as_json:
        print_json({"erasureId": erasure_id, **as_sent(receipt)})
    elif receipt.removed and _counts(receipt.removed) == Receipt():
        print(_nothing_found(user_id))
    else:
        print(f"Erased {one_line(user_id)}.")
        if receipt.removed:
            print(f"Removed {_listed(_counts(receipt.removed))}.")


def _show_dry_run(user_id: str, pages: Iterable[PersonalData], as_json: bool) -> None:
    try:
        going = sum((_handed_over(page) + _counts(page.others) for page in pages), Receipt())
    except ApiError as error:
        if error.status == 403:
            raise Failure("--dry-run reads the user's data, so it needs the scope observability:read.") from error
        raise
    if as_json:
        print_json({"wouldRemove": vars(going)})
    elif going == Receipt():
        print(_nothing_found(user_id))
    else:
        print(f"Erasing {one_line(user_id)} would remove {_listed(going)}. Nothing was changed.")


def _handed_over(page: PersonalData) -> Receipt:
    return Receipt(len(page.records), len(page.messages))


def _counts(removed: Removed) -> Receipt:
    return Receipt(removed.records, removed.messages, removed.conversations)


def _listed(counts: Receipt) -> str:
    return (
        f"{counted(counts.records, 'record')}, the text of {counted(counts.messages, 'message')}, "
        f"and {counted(counts.conversations, 'conversation')}"
    )


def _nothing_found(user_id: str) -> str:
    return (
        f"Found nothing for {one_line(user_id)}: no record, no text and no conversation of their own. "
        "Check the id, in which letter case counts, and that the key is of the right tenant."
    )
