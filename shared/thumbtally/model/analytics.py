"""The values that the analytics table holds. All of them can be worked out again from the feedback table."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from thumbtally.model.feedback_types import selection_of
from thumbtally.model.identity import digest
from thumbtally.model.instants import DAY, to_millis
from thumbtally.model.records import SCALAR_FIELDS, ReviewStatus
from thumbtally.model.stored import ItemRef, StoredRecord
from thumbtally.model.subjects import SelectionId, Subject

TimePosition = tuple[int, str]
"""A fact's place in time order: its timestamp, then its id."""

_SCALARS = frozenset(SCALAR_FIELDS.values())


def value_or_digest(value: float | str) -> float | str:
    """A string value is only ever tested for equality, so its digest stands in for up to 64 KB of someone's text."""
    return digest(value) if isinstance(value, str) else value


class FactKind(StrEnum):
    """Each kind has indexes and counters of its own, so that a query for one never reads through another."""

    RECORD = "record"
    SELF_REPORTED = "self-reported"
    ANSWER = "answer"


@dataclass(frozen=True, slots=True)
class Fact:
    """What can be asked about one live record or one answer.

    Fields go by their Python names. Absent and false ones are left out, and the timestamp is in milliseconds.
    """

    version: str
    fields: dict[str, Any]
    source: ItemRef | None = field(default=None, compare=False)
    """Set in a stored answer's fact, which holds no ids that would lead to its message."""

    @classmethod
    def of(cls, stored: StoredRecord) -> "Fact":
        record = stored.record
        fields = {name: value for name, value in vars(record).items() if value is not None and name in _SCALARS}
        fields.update(timestamp=to_millis(record.timestamp), value=value_or_digest(record.value))
        if not record.self_reported:
            del fields["self_reported"]
        for name, labels in (("tags", record.tags), ("reasons", record.reasons)):
            if labels:
                fields[name] = sorted(set(labels))
        return cls(stored.version, fields)

    @property
    def kind(self) -> FactKind:
        if "feedback_type" not in self.fields:
            return FactKind.ANSWER
        return FactKind.SELF_REPORTED if "self_reported" in self.fields else FactKind.RECORD

    @property
    def value(self) -> float | str:
        """An answer has no value, and counts as a 0."""
        value: float | str = self.fields.get("value", 0)
        return value

    @property
    def place(self) -> TimePosition:
        """An answer has no id that is unique in its tenant, so its version stands in."""
        return self.fields["timestamp"], self.fields.get("feedback_id", self.version)

    @property
    def selection_id(self) -> SelectionId | None:
        fields = self.fields
        if "message_id" not in fields:
            return None
        selection = selection_of(fields["feedback_type"])
        return SelectionId(
            Subject(fields["conversation_id"], fields["message_id"]), fields["feedback_user_id"], selection
        )


SeriesName = Literal["records", "self-reported", "left-out", "answers"]


class Series(NamedTuple):
    """The counters of one thing over time. `counting.layouts` says what each holds."""

    name: SeriesName
    feedback_type: str = ""
    """Empty in a series that is not kept for each type."""


class CounterId(NamedTuple):
    series: Series
    period: int
    start: int

    @property
    def has_blocks(self) -> bool:
        return self.series.name == "records" and self.period == DAY


@dataclass(frozen=True, slots=True)
class BlockState:
    """How a day's counter of records stands to its block."""

    feedback_type: str
    changed: int
    """When the counter last did."""
    block: str | None = None
    """Names the block that was made since then. Until one is, the day waits for the packer."""
    parts: int = 0
    """How many are stored. Without `block`, they are out of date."""


BlockColumn = Literal["values", "raters"]


@dataclass(frozen=True, slots=True)
class BlockPart:
    block: str
    packed: bytes


@dataclass(frozen=True, slots=True)
class Counter:
    """One series in one hour or day. A part that outgrew its cap is None, and finer data answers for it."""

    start: int
    records: int
    cells: bytes | None
    reasons: bytes | None
    block_state: BlockState | None = None

    @property
    def has_block(self) -> bool:
        return bool(self.block_state and self.block_state.block and self.block_state.parts)


@dataclass(frozen=True)
class SeenType:
    """The name of a type that a record has had."""

    name: str
    records: int = 0
    """Counted for self-reported records only, so that a name that a rater made up goes when their records do."""


class Epoch(NamedTuple):
    """One whole set of a tenant's facts and counters. A rebuild makes the next."""

    number: int
    layout: int


NO_LOG = -1


@dataclass(frozen=True)
class Head:
    """Every commit of a tenant rewrites this, so that they happen one at a time."""

    serving: Epoch | None
    """What queries read. It is None only in a rebuild that found nothing fit to serve."""
    building: Epoch | None = None
    log: int = NO_LOG
    """Names the change log, which outlives epochs. It is the time at which the log began."""
    changes: int = 0
    """The number of the last change. They count from 1, without gaps."""
    has_self_reported: bool = False

    @property
    def epochs(self) -> list[Epoch]:
        """Those that every commit keeps up to date. The log follows the first."""
        return [epoch for epoch in (self.serving, self.building) if epoch]


@dataclass(frozen=True)
class WakeUp:
    """Only a tenant with a webhook has one. Each commit that logs a change rewrites it, which wakes the notifier."""


ChangeType = Literal["added", "reviewed", "removed"]


class RecordChanged(NamedTuple):
    """A record became live, or got another status. The log holds no text, so a reader fetches it from its source."""

    type: Literal["added", "reviewed"]
    source: ItemRef
    version: str
    review_status: ReviewStatus


class RecordRemoved(NamedTuple):
    type: Literal["removed"]
    feedback_id: str


Change = RecordChanged | RecordRemoved


@dataclass(frozen=True)
class LogEntry:
    """The changes of one commit, the first of which has the number `first`."""

    first: int
    changes: tuple[Change, ...]
    written: int
    expires: int
