"""Messages for the person who runs a command: notes, progress, and users' text made safe for a terminal.

Notes and progress go to standard error, so that standard output holds only data.
"""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from rich.console import Console
from rich.progress import Progress

# These are the control characters other than the line feed, and the marks that change the direction of text.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_REDRAWS = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5
_MOST_NAMES_LISTED = 12
_LONGEST_NAME_LISTED = 40


def printable(text: str) -> str:
    """Replace each character that could control a terminal with its escape, such as `\\x1b`."""
    return _CONTROL_CHARACTER.sub(_escape, text)


def _escape(character: re.Match[str]) -> str:
    return character[0].encode("unicode_escape").decode()


def one_line(text: str) -> str:
    """Like `printable`, and line feeds are escaped too."""
    return printable(text).replace("\n", r"\n")


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 row" or "1,200 rows"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def short_list(names: Sequence[str]) -> str:
    """The first few names, with commas between them, and how many more there are."""
    listed = ", ".join(name[:_LONGEST_NAME_LISTED] for name in names[:_MOST_NAMES_LISTED])
    not_listed = len(names) - _MOST_NAMES_LISTED
    if not_listed > 0:
        return f"{listed} and {not_listed:,} more"
    return listed


def note(sentence: str) -> None:
    print(one_line(sentence), file=sys.stderr)


@contextmanager
def progress(doing: str, total: int | None = None, beside: TextIO | None = None) -> Iterator[Callable[[int], None]]:
    """Show the progress of a long step. The caller gets a function, to which it passes how many more items are done.

    A terminal gets a bar, and a log file gets a line every few seconds. `beside` is the stream to which the step
    writes its data. If that is a terminal there is no bar, since it would be drawn over the data.
    """
    data_is_on_terminal = beside is not None and beside.isatty()
    shows_bar = sys.stderr.isatty() and not data_is_on_terminal
    seconds_between_updates = _SECONDS_BETWEEN_REDRAWS if shows_bar else _SECONDS_BETWEEN_LOG_LINES
    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, disable=not shows_bar)
    task = bar.add_task(doing, total=total)
    done = 0
    updated_at = time.monotonic()

    def advance(more: int) -> None:
        nonlocal done, updated_at
        done += more
        if time.monotonic() - updated_at < seconds_between_updates:
            return
        updated_at = time.monotonic()
        description = f"{doing}: {done:,}"
        if total:
            description += f" of {total:,}"
        if shows_bar:
            bar.update(task, completed=done, description=description)
        else:
            note(description)

    with bar:
        yield advance
