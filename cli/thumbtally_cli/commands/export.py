"""`thumbtally export`. The formats are in `exporting/formats`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from thumbtally_cli.commands import options
from thumbtally_cli.commands.filters import parse_filters_and_times
from thumbtally_cli.exporting.formats.registry import FORMATS
from thumbtally_cli.exporting.output import open_output
from thumbtally_cli.terminal import counted, note


def export(
    format_name: Annotated[str, Option("--format", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}.")],
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", show_default="standard output")] = None,
    start: options.From = None,
    to: options.To = None,
    time_zone: options.TimeZone = None,
    filter_pairs: options.Filters = None,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Write the live records in a form that imports again, or a set to train or test on that is made from them."""
    write_format = options.choose("--format", format_name, FORMATS)
    filters = parse_filters_and_times(filter_pairs, start, to, time_zone)
    with options.connect(url, key) as client, open_output(output) as out:
        count = write_format(client, filters, out)
        out.flush()
    note(f"Exported {counted(count, 'row')}.")
