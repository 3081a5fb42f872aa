"""`thumbtally changes`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from thumbtally.model.limits import PAGE
from thumbtally_cli.commands import options
from thumbtally_cli.exporting.output import open_output
from thumbtally_cli.importing.native import write_lines
from thumbtally_cli.terminal import counted, note


def changes(
    after: Annotated[str | None, Option(metavar="CURSOR", help="Without it, the cursor of now is printed.")] = None,
    save_cursor: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Write the cursor to go on with here, at the end.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the API's answer: one page, with its cursor.")] = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Write what was added, reviewed and removed after a cursor, as JSON Lines."""
    with options.connect(url, key) as client:
        page = client.get_changes(after, limit=PAGE)
        if as_json:
            options.print_json(page)
        elif after is None:
            print(page.cursor)
        else:
            with open_output(None) as out:
                count = write_lines(map(options.as_sent, page.changes), out)
                while page.has_more:
                    page = client.get_changes(page.cursor, limit=PAGE)
                    count += write_lines(map(options.as_sent, page.changes), out)
                out.flush()
            note(f"{counted(count, 'change')}. Go on with --after {page.cursor}")
    if save_cursor:
        save_cursor.write_text(f"{page.cursor}\n")
