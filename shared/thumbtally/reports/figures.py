"""The figures of one feedback type, for each group and bucket of a query."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from thumbtally.counting.tally import Moments, Tally
from thumbtally.model.analytics import value_or_digest
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.querying.engine import Engine
from thumbtally.querying.query import Group, Query


class Figures(NamedTuple):
    moments: Moments = Moments()
    strings: int = 0
    labels: Counter[str] | None = None
    """How often each label of a category was given."""

    @classmethod
    def sum(cls, parts: Iterable["Figures"]) -> "Figures":
        parts = list(parts)
        labels = [part.labels for part in parts if part.labels]
        return cls(
            Moments.sum(part.moments for part in parts),
            sum(part.strings for part in parts),
            sum(labels, Counter()) if labels else None,
        )

    @property
    def votes(self) -> int:
        """How many values are counted: the labels of a category, and the numbers of any other type."""
        return self.labels.total() if self.labels else self.moments.n


OverTime = dict[int, Figures]
"""By the start of each bucket."""


class Breakdown(NamedTuple):
    totals: OverTime
    groups: dict[Group, OverTime]
    """A group of which no value is counted is left out."""


def breakdown(engine: Engine, feedback_type: FeedbackType, query: Query) -> Breakdown:
    groups = _by_group(engine, feedback_type, query)
    overall = _by_group(engine, feedback_type, replace(query, group_by=())) if query.can_have_several_groups else groups
    by_bucket: dict[int, list[Figures]] = defaultdict(list)
    for series in overall.values():
        for bucket, figures in series.items():
            by_bucket[bucket].append(figures)
    return Breakdown(
        {bucket: Figures.sum(parts) for bucket, parts in by_bucket.items()},
        {group: series for group, series in groups.items() if any(each.votes for each in series.values())},
    )


def _by_group(engine: Engine, feedback_type: FeedbackType, query: Query) -> dict[Group, OverTime]:
    """Counters and facts know a string only by its digest, so a category's labels are found by theirs."""
    labels = {value_or_digest(label): label for label in feedback_type.categories}

    def figures(tally: Tally) -> Figures:
        if labels:
            return Figures(labels=Counter({labels[each]: n for each, n in tally.labels.items() if each in labels}))
        return Figures(tally.moments(), tally.strings)

    found: dict[Group, OverTime] = defaultdict(dict)
    for (group, bucket), tally in engine.tallies(replace(query, needs="labels") if labels else query).items():
        if labels:
            group = tuple(
                labels.get(v, v) if name == "value" else v for name, v in zip(query.group_by, group, strict=True)
            )
        found[group][bucket] = figures(tally)
    return found
