"""The stored values of retention, which removes text once it is older than a tenant's periods.

There are two rules, each with a period of its own: "text" is for all text, and "unrated" is for conversations that
nobody rated. A "pass" is the job that applies them. The decisions are in `thumbtally.privacy`.
"""

from dataclasses import dataclass
from typing import Literal

from thumbtally.model.instants import DAY
from thumbtally.model.stored import ItemRef

MOST_DAYS = 3650
AT_ONCE = -(10**14)
"""The time of a marker that is due under any period."""

Rule = Literal["text", "unrated"]


@dataclass(frozen=True)
class Periods:
    """For how many days text is kept under each rule. None keeps it for ever."""

    text_days: int | None = None
    unrated_text_days: int | None = None

    @property
    def days(self) -> dict[Rule, int]:
        """The period of each rule that is in force."""
        every: dict[Rule, int | None] = {"text": self.text_days, "unrated": self.unrated_text_days}
        return {rule: days for rule, days in every.items() if days is not None}

    def cut_offs(self, now: int) -> dict[Rule, int]:
        """For each rule in force, the time before which text has expired."""
        return {rule: now - days * DAY for rule, days in self.days.items()}

    def shortens(self, earlier: "Periods") -> bool:
        """Whether any text is kept for less time than under the earlier periods."""
        return any(rule not in earlier.days or days < earlier.days[rule] for rule, days in self.days.items())


@dataclass(frozen=True)
class Marker:
    """Asks a pass to look at the item `target` once `time` is older than the rule's period."""

    rule: Rule
    time: int
    target: ItemRef
    after: int = 0
    """A long unrated conversation takes several steps. Its messages up to this sequence are done."""


@dataclass(frozen=True)
class LastVote:
    """Each vote rewrites its conversation's, so that a pass which found the conversation unrated reads again."""

    selection: ItemRef


@dataclass(frozen=True)
class RetentionPass:
    """A tenant's latest pass, and how far it has come."""

    text_days: int | None = None
    unrated_text_days: int | None = None
    started: int = 0
    done: bool = True
    applied: int | None = None
    """When a pass under these periods last ended."""
    scanning: bool = False
    """The pass is scanning the table, to add markers for what was stored before a rule came into force."""
    scanned_to: ItemRef | None = None
    unmarked_until: int | None = None
    """Writes up to this time may have no marker, and no scan has begun since."""

    @property
    def periods(self) -> Periods:
        return Periods(self.text_days, self.unrated_text_days)


@dataclass(frozen=True)
class Preview:
    """A count of what a pass under some periods would remove, and how far it has come."""

    id: str
    text_days: int | None
    unrated_text_days: int | None
    started: int
    shortens: bool
    messages: int = 0
    records: int = 0
    items_read: int = 0
    scanned_to: ItemRef | None = None
    done: bool = False

    @property
    def periods(self) -> Periods:
        return Periods(self.text_days, self.unrated_text_days)

    @property
    def is_exact(self) -> bool:
        """Whether the preview read the whole table."""
        return self.done and self.scanned_to is None
