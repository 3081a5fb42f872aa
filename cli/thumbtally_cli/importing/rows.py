"""Rows on their way from a file to the API."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from thumbtally.model.limits import JSON_LEVELS
from thumbtally_cli.importing.cells import CellReader
from thumbtally_cli.importing.names import Names

ROW_BYTES = 4 * 2**20
TOO_LARGE = f"is over the {ROW_BYTES // 2**20} MB that a row can have"
TOO_DEEP = f"is nested more than {JSON_LEVELS} levels deep"

_NAMED = 12


class BadFile(Exception):
    """Reading cannot go on past this. A `ValueError`, by contrast, spoils one row."""


class LeftOut(Exception):
    """A valid row, or message, that has no place in the result. The text says why."""


class FileRow(NamedTuple):
    """A row as the file spells it. Only a CSV has `cells`, since there every value is text."""

    place: str
    values: list[tuple[str, Any]]
    cells: CellReader | None = None
    fault: str | None = None


class Converted(NamedTuple):
    """An import row, the messages to register before it, and what the person should know of how it was read."""

    fields: dict[str, Any]
    messages: Sequence[dict[str, Any]] = ()
    remark: str | None = None


@dataclass(frozen=True)
class Layout:
    """One tool's columns, and how they become an import row."""

    columns: Names
    required: tuple[str, ...]
    convert: Callable[[dict[str, Any], CellReader | None], Converted]
    envelope: tuple[str, ...] = ()
    """The keys of a saved API answer. The first holds the rows."""
    has_two_exports: bool = False
    """One of the tool's exports gives a row as a vote, and another as a free-standing record, with one `sourceId`."""

    def missing(self, spellings: Iterable[str]) -> list[str]:
        found = set(map(self.columns.find, spellings))
        return [name for name in self.required if name not in found]


def listing(names: Sequence[str]) -> str:
    shown = ", ".join(name[:40] for name in names[:_NAMED])
    return f"{shown} and {len(names) - _NAMED:,} more" if len(names) > _NAMED else shown
