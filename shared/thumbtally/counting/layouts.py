"""What the counters hold. An epoch keeps the layout that it was counted in, so a layout never changes once released.

To count by another field, add a layout with the next number. `thumbtally rebuild` then moves each tenant to it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from thumbtally.model.analytics import CounterId, Epoch, Fact, FactKind, Head, Series, SeriesName
from thumbtally.model.identity import digest
from thumbtally.model.instants import DAY, HOUR, to_millis
from thumbtally.model.messages import MessageInfo
from thumbtally.model.stored import StoredRecord

PERIODS = (DAY, HOUR)

_SET_BY_THE_SERVER = (
    "feedback_source",
    "review_status",
    "model_provider",
    "model_id",
    "executor",
    "runtime_alias",
    "framework",
)
"""An end user cannot choose these, even in a self-reported record."""

_FEW_VALUES = (
    *_SET_BY_THE_SERVER,
    "entity_type",
    "entity_name",
    "entity_version_id",
    "parent_entity_type",
    "parent_entity_name",
    "parent_entity_version_id",
    "root_entity_type",
    "root_entity_name",
    "root_entity_version_id",
    "environment",
    "service_name",
    "execution_source",
    "experiment_id",
    "tags",
)


@dataclass(frozen=True)
class Shape:
    """A counter has a cell for each combination of its dimensions."""

    dimensions: tuple[str, ...]
    holds_values: bool = True
    """Whether its cells hold values and reasons, or only say how many there are."""


Layout = Mapping[SeriesName, Shape]

_RECORDS: Layout = {
    "records": Shape(_FEW_VALUES),
    # One series holds every type, so that types which a rater makes up cost a query no further calls.
    "self-reported": Shape(("feedback_type", *_FEW_VALUES)),
    # Nothing that a rater sends can swell these, so a native figure can say cheaply how many it left out.
    "left-out": Shape(_SET_BY_THE_SERVER, holds_values=False),
}
LAYOUTS: dict[int, Layout] = {
    1: _RECORDS,
    2: {**_RECORDS, "answers": Shape(_FEW_VALUES[2:], holds_values=False)},
}
LAYOUT = max(LAYOUTS)

FIRST_HEAD = Head(Epoch(0, LAYOUT))
"""Stands for the head of a tenant of which nothing has been counted."""


def layout_of(epoch: Epoch) -> Layout:
    if epoch.layout not in LAYOUTS:
        raise RuntimeError(f"The analytics have layout {epoch.layout}, and this version knows up to {LAYOUT}.")
    return LAYOUTS[epoch.layout]


def fact_of(held: StoredRecord | MessageInfo | None, source: str, layout: Layout) -> Fact | None:
    """The fact that a source gives. That of an answer is small, since answers far outnumber votes."""
    if isinstance(held, StoredRecord):
        return Fact.of(held)
    if held is None or not held.is_answer or "answers" not in layout:
        return None
    fields = {name: value for name in layout["answers"].dimensions if (value := getattr(held, name))}
    if "tags" in fields:
        fields["tags"] = sorted(set(fields["tags"]))
    return Fact(digest(source, length=16), {**fields, "timestamp": to_millis(held.created_at)})


def counters_of(fact: Fact) -> Iterator[CounterId]:
    """Each counter that holds the fact."""
    match fact.kind:
        case FactKind.RECORD:
            every_series = [Series("records", fact.fields["feedback_type"])]
        case FactKind.SELF_REPORTED:
            every_series = [Series("self-reported"), Series("left-out", fact.fields["feedback_type"])]
        case FactKind.ANSWER:
            every_series = [Series("answers")]
    millis = fact.fields["timestamp"]
    return (CounterId(series, period, millis - millis % period) for series in every_series for period in PERIODS)
