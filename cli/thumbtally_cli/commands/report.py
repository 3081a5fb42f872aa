"""`thumbtally report`."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

from typer import Option

from thumbtally.client import Analytics, ApiError, Stats
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.instants import Interval
from thumbtally.schemas.analytics import FiguresResponse, Totals
from thumbtally_cli.commands import options
from thumbtally_cli.display.stats_table import label, print_table
from thumbtally_cli.terminal import counted, note


def report(
    group_by: Annotated[str, Option(metavar="FIELDS", help="A comma list of fields, or '' for none.")] = "modelId",
    interval: Annotated[Interval | None, Option(help="Add a row for each period of this length.")] = None,
    start: options.From = None,
    to: options.To = None,
    time_zone: options.TimeZone = None,
    filters: options.Filters = None,
    as_json: options.AsJson = False,
    include: Annotated[str | None, Option(metavar="NAMES", help="With --json: raters, answers or both.")] = None,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Show the share of thumbs up, with its 95% interval. Name another type with --filter feedbackType=scale."""
    fields = [options.field("--group-by", name) for name in group_by.split(",") if name.strip()]
    chosen = options.filters_between(start, to, time_zone, filters)
    with options.connect(url, key) as client:
        ask = partial(client.analytics, group_by=fields, interval=interval, **chosen)
        if as_json:
            options.print_json(ask(include=include))
            return
        answer = _with_raters_and_answers(ask)
    if answer.totals.count or answer.totals.strings:
        headings = [*(fields or [""]), *(["from"] if interval else [])]
        print_table(headings, _rows(answer, fields, partial(_period, interval, time_zone)), bold_last=True)
    else:
        print(f"No {label(chosen.get('feedbackType', THUMBS.name))} votes match.")
    note_left_out(answer)


def note_left_out(figures: FiguresResponse) -> None:
    if figures.left_out:
        records = ("up to " if figures.left_out_is_bound else "") + counted(figures.left_out, "self-reported record")
        note(f"Left out {records}; --filter selfReported=any counts them.")


def _with_raters_and_answers(ask: Callable[..., Analytics]) -> Analytics:
    """Those two can be refused where the counts are not: they read every vote, or wait for an upgrade's rebuild."""
    try:
        return ask(include="raters,answers")
    except ApiError as error:
        if error.status not in options.REFUSALS_OF_A_FIGURE:
            raise
        answer = ask()
        note(f"Raters and answers are not shown. {error}")
        return answer


def _period(interval: Interval | None, time_zone: str | None, start: datetime) -> str:
    """A time keeps its offset, since one hour comes twice when the clocks go back."""
    local = start.astimezone(ZoneInfo(time_zone) if time_zone else UTC)
    return local.date().isoformat() if interval == "1d" else local.isoformat(timespec="minutes").replace("+00:00", "Z")


def _rows(answer: Analytics, fields: list[str], period: Callable[[datetime], str]) -> Iterator[tuple[list[str], Stats]]:
    groups: list[tuple[list[str], Totals]] = [
        ([label(group.dimensions.get(name), quoted=name == "value") for name in fields], group)
        for group in answer.groups
    ]
    for labels, totals in [*groups, (["All", *[""] * (len(fields) - 1)], answer.totals)]:
        for bucket in totals.series:
            yield [*labels, period(bucket.timestamp)], bucket
        yield [*labels, *(["all"] if answer.totals.series else [])], totals
