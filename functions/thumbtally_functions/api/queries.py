"""The native API's query parameters. Any scalar field of a record is a filter, so those are read by name."""

import json
import re
from datetime import UTC, timedelta, tzinfo
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from thumbtally.errors import InvalidInput
from thumbtally.model import instants
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.instants import INTERVALS, Interval
from thumbtally.model.limits import PAGE, Model, Name, canonical_number
from thumbtally.model.records import FILTER_FIELDS
from thumbtally.querying.buckets import Buckets, start_of_day
from thumbtally.querying.filters import REASON, TAG, Filter
from thumbtally.reports.decision import Sides

GROUP_FIELDS = {**FILTER_FIELDS, "reason": REASON, "tag": TAG}

_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][+-]?\d+)?", re.ASCII)
_Labels = Annotated[list[Name], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
_Bound = Annotated[str | None, Field(description="Inclusive. An ISO 8601 time, or a date for that whole day.")]
_ValueBound = Annotated[float | None, Field(allow_inf_nan=False, description="Inclusive. No string passes.")]


def _value(text: str) -> float | str:
    """`3` is the number; `"3"`, with its quotes, is the string."""
    if _NUMBER.fullmatch(text):
        return canonical_number(float(text))
    return str(json.loads(text)) if len(text) > 1 and text[0] == text[-1] == '"' else text


def _narrowed(filters: Filter, parameter: str, field: str, text: str) -> Filter:
    try:
        if field == "timestamp":
            millis = instants.to_millis(instants.parse(text))
            return filters.between(millis, millis + 1)
        if field == "value":
            return filters.where(field, _value(text))
        if not 1 <= len(text) <= 200:
            raise ValueError("must be 1 to 200 characters")
        if field == "version_number" and not (text.isascii() and text.isdigit()):
            raise ValueError("must be a whole number")
        if field == "review_status" and text not in ("needs-review", "reviewed"):
            raise ValueError("must be needs-review or reviewed")
        if field == "self_reported" and text not in ("true", "false"):
            raise ValueError("must be true or false")
    except ValueError as error:
        raise InvalidInput(parameter, str(error)) from None
    if field in (REASON, TAG):
        return filters.having(field, text)
    if field == "self_reported":
        return filters.self_reported(text == "true")
    return filters.where(field, int(text) if field == "version_number" else text)


def _group_field(parameter: str, name: str) -> str:
    if name not in GROUP_FIELDS:
        raise InvalidInput(parameter, f"{name[:80]!r} is not a field to group by; try modelId, entityName or reason")
    return GROUP_FIELDS[name]


def _comma_list(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def _one_or_both(include: str, one: str, other: str) -> set[str]:
    if not (names := set(_comma_list(include))) <= {one, other}:
        raise InvalidInput("include", f"must be {one}, {other}, or both with a comma")
    return names


class Filters(Model):
    model_config = ConfigDict(extra="allow")

    start: _Bound = Field(None, alias="from")
    end: _Bound = Field(None, alias="to")
    time_zone: Name = Field("UTC", description="An IANA name, for dates and for the buckets of a series.")
    reason: _Labels = Field([], description="Repeat it for records that have several.")
    tag: _Labels = Field([], description="Repeat it for records that have several.")
    min_value: _ValueBound = None
    max_value: _ValueBound = None
    has_reason: Literal["true", "false"] | None = None
    self_reported: Literal["true", "false", "any"] | None = Field(
        None, description="By default lists show such records, and the figures of a defined type leave them out."
    )

    def zone(self) -> tzinfo:
        try:
            return UTC if self.time_zone == "UTC" else ZoneInfo(self.time_zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise InvalidInput("timeZone", "must be an IANA name, such as Europe/Paris") from None

    def filters(self) -> Filter:
        zone = self.zone()
        start, end = _bound("from", self.start, zone, 0), _bound("to", self.end, zone, 1)
        if start is not None and end is not None and start >= end:
            raise InvalidInput("from", "must not be after `to`")
        if self.min_value is not None and self.max_value is not None and self.min_value > self.max_value:
            raise InvalidInput("minValue", "must not be greater than maxValue")
        filters = Filter().between(start, end).valued(self.min_value, self.max_value)
        filters = filters.having(TAG, *self.tag).having(REASON, *self.reason)
        filters = filters.with_reasons(None if self.has_reason is None else self.has_reason == "true")
        if self.self_reported in ("true", "false"):
            filters = filters.self_reported(self.self_reported == "true")
        for name, given in (self.model_extra or {}).items():
            if name not in FILTER_FIELDS:
                raise InvalidInput(name[:80], "is not a parameter of this route")
            if not isinstance(given, str):
                raise InvalidInput(name, "must be given once")
            filters = _narrowed(filters, name, FILTER_FIELDS[name], given)
        return filters


def _bound(parameter: str, text: str | None, zone: tzinfo, past: int) -> int | None:
    return None if text is None else bound_of(parameter, text, zone, past)


def bound_of(parameter: str, text: str, zone: tzinfo, past: int) -> int:
    """The first millisecond of the day or time, or with `past` the first one after it."""
    try:
        moment = instants.parse(text)
    except ValueError as error:
        raise InvalidInput(parameter, f"{error}, or a date; in a URL, write + as %2B") from None
    if instants.is_date(text) and moment.year < 9999:
        return start_of_day(moment.date() + timedelta(days=past), zone)
    return instants.to_millis(moment) + past


class ListQuery(Filters):
    limit: int = Field(50, ge=1, le=PAGE)
    cursor: str | None = None
    include: Literal["content"] | None = None
    q: Name | None = Field(None, description="Text that the comment or the correction holds, in any letter case.")


class AnswersQuery(Filters):
    limit: int = Field(50, ge=1, le=PAGE)
    cursor: str | None = None
    sample: int | None = Field(None, ge=1, le=PAGE, description="Draw this many at random, in place of a page.")
    seed: Name | None = Field(None, description="The same seed draws the same sample from the same answers.")

    @model_validator(mode="after")
    def _is_a_page_or_a_sample(self) -> Self:
        if self.sample is None and self.seed is not None:
            raise InvalidInput("seed", "goes with sample")
        if self.sample is not None and (paging := self.model_fields_set & {"cursor", "limit"}):
            raise InvalidInput(min(paging), "cannot go with sample, which has one page")
        return self


class OfOneType(Filters):
    feedback_type: Name = THUMBS.name

    def filters(self) -> Filter:
        return super().filters().where("feedback_type", self.feedback_type)


class AnalyticsQuery(OfOneType):
    group_by: str = Field("", description="A comma list of scalar fields, reason or tag.")
    interval: Interval | None = None
    include: str = Field("", description="raters, answers, or both with a comma.")

    def groups(self) -> dict[str, str]:
        """The name that the caller used for each field, and its name in Python."""
        return {name: _group_field("groupBy", name) for name in _comma_list(self.group_by)}

    def buckets(self) -> Buckets | None:
        return Buckets(INTERVALS[self.interval], self.zone()) if self.interval else None

    def included(self) -> set[str]:
        return _one_or_both(self.include, "raters", "answers")


def _two_values(both: Filter, by: str, a: str, b: str) -> Sides:
    field = _group_field("by", by)
    return Sides(both, (_narrowed(both, "a", field, a), _narrowed(both, "b", field, b)), (a[:200], b[:200]))


class DecisionQuery(OfOneType):
    by: str | None = Field(None, description="A scalar field, reason or tag, of which a and b are two values.")
    a: str | None = None
    b: str | None = None
    split: str | None = Field(None, description="In place of by, a and b: a time or a date. Side b starts there.")

    def sides(self, both: Filter) -> Sides:
        pair = {"by": self.by, "a": self.a, "b": self.b}
        if self.split is not None:
            if given := [name for name, text in pair.items() if text is not None]:
                raise InvalidInput(given[0], "cannot go with split; give by, a and b, or else split")
            split = _bound("split", self.split, self.zone(), 0)
            sides = both.between(None, split), both.between(split, None)
            return Sides(both, sides, ("the time before", "the time after"), split_by_time=True)
        if self.by is None or self.a is None or self.b is None:
            raise InvalidInput(
                next(name for name in pair if pair[name] is None), "is required; give by, a and b, or else split"
            )
        if self.a == self.b:
            raise InvalidInput("b", "must differ from a")
        return _two_values(both, self.by, self.a, self.b)


class AgreementQuery(OfOneType):
    a: Name | None = Field(None, description="A feedbackSource. Without a and b, all raters are compared.")
    b: Name | None = None

    def sources(self) -> tuple[str, str] | None:
        if self.a is None and self.b is None:
            return None
        if self.a is None or self.b is None:
            raise InvalidInput("a" if self.a is None else "b", "is required; give two sources, or neither")
        if self.a == self.b:
            raise InvalidInput("b", "must differ from a")
        if "feedback_source" in self.filters().fields:
            raise InvalidInput("feedbackSource", "cannot go with a and b, which name the sources")
        return self.a, self.b


class MeQuery(Model):
    """This route passes over a parameter that it does not know."""

    model_config = ConfigDict(extra="ignore")

    include: str = Field("", description="types, feedback, or both with a comma: the first page of each list.")

    def included(self) -> set[str]:
        return _one_or_both(self.include, "types", "feedback")


class PageQuery(Model):
    cursor: str | None = None


class MessagesQuery(PageQuery):
    include: Literal["feedback"] | None = None


class ChangesQuery(Model):
    after: str | None = Field(None, description="A cursor. Without it, the answer holds only the cursor of now.")
    limit: int = Field(PAGE, ge=1, le=PAGE)


def extra_filters(model: type[Any]) -> list[str]:
    """The filters that a query model reads by name, for the OpenAPI document."""
    if not issubclass(model, Filters):
        return []
    return [name for name, field in FILTER_FIELDS.items() if field not in model.model_fields]
