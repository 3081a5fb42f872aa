"""Analytics for a person to read: a table for any kind of type, with its intervals drawn."""

import json
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from thumbtally.client import Stats
from thumbtally.schemas.analytics import Totals
from thumbtally_cli.terminal import one_line

_WIDEST_BAR, _NARROWEST_BAR = 41, 11
_UNBOUNDED = 100_000
NO_FIGURE = "-"


def label(value: object, quoted: bool = False) -> str:
    if value is None:
        return "(none)"
    return one_line(json.dumps(value, ensure_ascii=False) if quoted else str(value))


def number(figure: float | None, as_share: bool = False) -> str:
    return NO_FIGURE if figure is None else f"{figure:z.2%}" if as_share else f"{figure:z.6g}"


def span(interval: tuple[float, float] | None, as_share: bool) -> str:
    return " to ".join(number(bound, as_share) for bound in interval or ()) or NO_FIGURE


def print_rows(columns: Iterable[str | Column], rows: list[list[str]], bold_last: bool = False) -> None:
    """No cell is ever cut, or read as markup: a narrow terminal wraps whole lines."""
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*map(Text, row), style="bold" if bold_last and row is rows[-1] else None)
    _console().print(table)


def figure_column(heading: str) -> Column:
    return Column(Text(heading), justify="right")


def print_table(headings: list[str], rows: Iterable[tuple[list[str], Stats]], bold_last: bool = False) -> None:
    """A column for each figure that any row has. A narrow terminal loses the bars."""
    labels, stats = zip(*rows, strict=True)
    categories = list(dict.fromkeys(name for one in stats for name in one.categories or ()))
    figures = [_figures(one, categories) for one in stats]
    shown = [at for at in range(len(figures[0])) if any(row[at][1] is not None for row in figures)]
    names = [figures[0][at][0] for at in shown]
    columns: list[str | Column] = [*headings, *map(figure_column, names)]
    cells = [[*own, *(row[at][1] or "" for at in shown)] for own, row in zip(labels, figures, strict=True)]
    if stats[0].positive is not None and (width := _bar_width([*headings, *names], cells)) >= _NARROWEST_BAR:
        columns.append("0%".ljust(width - len("100%")) + "100%")
        marks = ".-O" if _console().options.ascii_only else "·━●"
        for row, one in zip(cells, stats, strict=True):
            row.append(_bar(one, width, marks))
    print_rows(columns, cells, bold_last)


def _console() -> Console:
    return Console(width=_UNBOUNDED, highlight=False)


def _figures(stats: Stats, categories: list[str]) -> list[tuple[str, str | None]]:
    """Headings and cells. They are pairs because a category can be called `count`."""
    figures: list[tuple[str, str | None]] = [("count", f"{stats.count:,}")]
    if stats.positive is not None:
        figures.insert(0, ("positive", f"{stats.positive:,}"))
        figures += [
            ("rate", number(stats.positive_rate, True)),
            ("95% interval", span(stats.confidence_interval, True)),
        ]
    elif stats.categories is not None:
        figures += [(label(name), f"{stats.categories.get(name, 0):,}") for name in categories]
    else:
        figures.append(("mean", number(stats.mean)))
    whole = stats if isinstance(stats, Totals) else Totals(count=0, mean=None)
    return [
        *figures,
        ("text values", f"{stats.strings:,}" if stats.strings else None),
        ("raters", f"{whole.by_rater.raters:,}" if whole.by_rater else None),
        ("answers", f"{whole.answers:,}" if whole.answers else None),
        ("votes/answers", number(whole.votes_per_answer, True) if whole.answers else None),
    ]


def _bar_width(headings: list[str], cells: list[list[str]]) -> int:
    if not sys.stdout.isatty():
        return _WIDEST_BAR
    gap = 2
    taken = sum(max(Text(cell).cell_len for cell in column) + gap for column in zip(headings, *cells, strict=True))
    return min(_WIDEST_BAR, Console().width - taken - 1)


def _bar(stats: Stats, width: int, marks: str) -> str:
    if stats.confidence_interval is None or stats.positive_rate is None:
        return ""
    outside, inside, point = list(marks)
    low, high, rate = (round(share * (width - 1)) for share in (*stats.confidence_interval, stats.positive_rate))
    return "".join(point if at == rate else inside if low <= at <= high else outside for at in range(width))
