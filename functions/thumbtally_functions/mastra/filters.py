"""Mastra's filters. Any scalar field of a record is one. Any other key is ignored, as it is by Mastra."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool, create_model

from thumbtally.model.instants import from_millis, to_millis
from thumbtally.model.limits import EARLIEST, PAGE, Instant, Name, Tags, as_list
from thumbtally.model.records import ReviewStatus
from thumbtally.querying.filters import LATEST, TAG, Filter
from thumbtally_functions.mastra.wire import FILTER_FIELDS, Lenient


def _from_milliseconds(given: Any) -> Any:
    if type(given) is not int:
        return given
    return from_millis(min(max(given, EARLIEST), LATEST))


_Bound = Annotated[Instant, BeforeValidator(_from_milliseconds)]


class TimeRange(Lenient):
    start: _Bound | None = None
    end: _Bound | None = None
    start_exclusive: StrictBool | None = None
    end_exclusive: StrictBool | None = None

    def narrow(self, filters: Filter, earlier_by: int) -> Filter:
        """A filter includes its start and excludes its end, so either bound may have to move by a millisecond."""
        start = end = None
        if self.start:
            start = to_millis(self.start) - earlier_by
            if self.start_exclusive:
                start += 1
        if self.end:
            end = to_millis(self.end) - earlier_by
            if not self.end_exclusive:
                end += 1
        return filters.between(start, end)


class _TypedFilters(Lenient):
    """The filters that take something other than one string."""

    timestamp: TimeRange | None = None
    tags: Annotated[Tags, BeforeValidator(as_list)] | None = None
    feedback_type: Annotated[list[Name], Field(max_length=PAGE), BeforeValidator(as_list)] | None = None
    review_status: ReviewStatus | None = None
    version_number: int | None = None


_NOT_STRING_FILTERS = {*_TypedFilters.model_fields, "value", "self_reported"}
_STRING_FILTERS = {name: field for name, field in FILTER_FIELDS.items() if field not in _NOT_STRING_FILTERS}
_EQUALITY_FILTERS = {**_STRING_FILTERS, "review_status": "review_status", "version_number": "version_number"}
"""For each attribute of `Filters` that must equal a field of the record, that field."""
_STRING_DEFINITIONS: dict[str, Any] = dict.fromkeys(_STRING_FILTERS, (Name | None, None))
_AllFilters: Any = create_model("Filters", __base__=_TypedFilters, **_STRING_DEFINITIONS)


class Filters(_AllFilters):
    def as_filter(self, earlier_by: int = 0) -> Filter:
        """`earlier_by` moves the time range back by so many milliseconds, to compare with an earlier period."""
        filters = Filter()
        if self.tags:
            filters = filters.having(TAG, *self.tags)
        for attribute, field in _EQUALITY_FILTERS.items():
            value = getattr(self, attribute)
            if value is not None:
                filters = filters.where(field, value)
        if self.feedback_type:
            filters = filters.where("feedback_type", *self.feedback_type)
        if self.timestamp:
            filters = self.timestamp.narrow(filters, earlier_by)
        return filters
