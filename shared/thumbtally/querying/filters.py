"""Which records a query is about."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from thumbtally.counting.counters import HAS_REASONS
from thumbtally.model.analytics import Fact, FactKind, value_or_digest
from thumbtally.model.instants import to_millis
from thumbtally.model.limits import EARLIEST

LATEST = to_millis(datetime(9000, 1, 1, tzinfo=UTC))
REASON, TAG = "reasons", "tags"
"""These two filter and group like any field, though a record can have several of each."""


@dataclass(frozen=True)
class Filter:
    """Each method narrows it. Fields go by their Python names. Time is from `start` up to but not including `end`."""

    one_of: Mapping[str, frozenset[Any]] = field(default_factory=dict)
    none_of: Mapping[str, Any] = field(default_factory=dict)
    all_of: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The tags and the reasons that a record must have."""
    values: tuple[float, float] | None = None
    """The least and the greatest number that passes. With this set, no string does."""
    has_reasons: bool | None = None
    kinds: frozenset[FactKind] = frozenset({FactKind.RECORD, FactKind.SELF_REPORTED})
    start: int = EARLIEST
    end: int = LATEST

    def where(self, name: str, *values: Any) -> "Filter":
        allowed = frozenset(map(value_or_digest, values) if name == "value" else values)
        return replace(self, one_of={**self.one_of, name: allowed & self.one_of.get(name, allowed)})

    def where_not(self, name: str, value: Any) -> "Filter":
        return replace(self, none_of={**self.none_of, name: value})

    def having(self, name: str, *labels: str) -> "Filter":
        """`name` is `TAG` or `REASON`."""
        wanted = self.all_of.get(name, frozenset()).union(labels)
        return replace(self, all_of={**self.all_of, name: wanted}) if wanted else self

    def valued(self, least: float | None, greatest: float | None) -> "Filter":
        if least is None and greatest is None:
            return self
        low, high = self.values or (-math.inf, math.inf)
        return replace(
            self, values=(low if least is None else max(low, least), high if greatest is None else min(high, greatest))
        )

    def with_reasons(self, has_any: bool | None) -> "Filter":
        return replace(self, has_reasons=has_any)

    def self_reported(self, is_so: bool) -> "Filter":
        return replace(self, kinds=self.kinds & {FactKind.SELF_REPORTED if is_so else FactKind.RECORD})

    def between(self, start: int | None, end: int | None) -> "Filter":
        return replace(
            self,
            start=self.start if start is None else min(LATEST, max(self.start, start)),
            end=self.end if end is None else max(EARLIEST, min(self.end, end)),
        )

    def of_kind(self, kind: FactKind) -> "Filter":
        """The same conditions on facts of this kind, whichever kinds it covered before."""
        return replace(self, kinds=frozenset({kind}))

    def without(self, names: Collection[str]) -> "Filter":
        """The wider filter that asks nothing of these fields."""
        parts = {part: getattr(self, part) for part in ("one_of", "none_of", "all_of")}
        kept: dict[str, Any] = {part: {n: v for n, v in of.items() if n not in names} for part, of in parts.items()}
        values = None if "value" in names else self.values
        return replace(self, **kept, values=values, has_reasons=None if HAS_REASONS in names else self.has_reasons)

    def only(self, name: str) -> Any:
        """The one value that the field may have, or None."""
        allowed = self.one_of.get(name, frozenset())
        return next(iter(allowed)) if len(allowed) == 1 else None

    @cached_property
    def fields(self) -> frozenset[str]:
        """Those that it asks something of."""
        own = {"value": self.values, HAS_REASONS: self.has_reasons}
        return frozenset({*self.one_of, *self.none_of, *self.all_of, *(name for name in own if own[name] is not None)})

    @property
    def is_empty(self) -> bool:
        return self.start >= self.end or not self.kinds or not all(self.one_of.values())

    def passes(self, fact: Fact) -> bool:
        """For a fact that was not read by this filter's time and kind."""
        return fact.kind in self.kinds and self.start <= fact.place[0] < self.end and self.matches(fact.fields)

    def matches(self, fields: Mapping[str, Any]) -> bool:
        """Checks everything but the time and the kind, which decide what is read in the first place."""
        if self.values and (isinstance(value := fields["value"], str) or not self.values[0] <= value <= self.values[1]):
            return False
        # A fact lists its reasons, and a cell either names one or says that its records have some.
        if self.has_reasons is not None and self.has_reasons != (REASON in fields or HAS_REASONS in fields):
            return False
        return (
            all(fields.get(name) in allowed for name, allowed in self.one_of.items())
            and all(fields.get(name) != value for name, value in self.none_of.items())
            and all(wanted.issubset(fields.get(name) or ()) for name, wanted in self.all_of.items())
        )
