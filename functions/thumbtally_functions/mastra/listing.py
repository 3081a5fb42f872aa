"""Mastra's list, in page mode and in delta mode."""

import json
from typing import Any, Literal

from pydantic import Field, field_validator

from thumbtally.errors import InvalidInput
from thumbtally.http.paging import changes_after, take_page, write_cursor
from thumbtally.model.limits import PAGE
from thumbtally.querying.changes import ChangePage
from thumbtally.querying.filters import Filter
from thumbtally.usecases.queries import Queries
from thumbtally_functions.mastra.filters import Filters
from thumbtally_functions.mastra.wire import Json

_PARAMETERS = {
    "page": {"page": "page", "per_page": "perPage", "field": "field", "direction": "direction"},
    "delta": {"after": "after", "limit": "limit"},
}


class ListQuery(Filters):
    mode: Literal["page", "delta"] = "page"
    page: int = Field(0, ge=0, lt=2**31)
    per_page: int = Field(10, ge=1, le=PAGE)
    field: Literal["timestamp"] = "timestamp"
    direction: Literal["ASC", "DESC"] = "DESC"
    after: str | None = None
    limit: int = Field(10, ge=1, le=PAGE)

    @field_validator("timestamp", "tags", "feedback_type", mode="before")
    @classmethod
    def _from_json_text(cls, given: Any) -> Any:
        if not (isinstance(given, str) and given.startswith(("{", "["))):
            return given
        try:
            return json.loads(given)
        except (ValueError, RecursionError):
            raise ValueError("must be JSON text") from None

    def require_one_mode(self) -> None:
        other = "delta" if self.mode == "page" else "page"
        for name, parameter in _PARAMETERS[other].items():
            if name in self.model_fields_set:
                raise InvalidInput(parameter, f"goes with mode={other} only")


def page(queries: Queries, tenant: str, filters: Filter, query: ListQuery) -> Json:
    # The cursor is taken before the page is read, so that polling from it misses nothing that the page missed.
    log = queries.change_log(tenant)
    skip, newest_first = query.page * query.per_page, query.direction == "DESC"
    records, total = queries.listing(tenant, log.head).page(filters, skip, query.per_page, newest_first)
    has_more = skip + query.per_page < total
    return {
        "feedback": [record.as_json() for record in records],
        "pagination": {"total": total, "page": query.page, "perPage": query.per_page, "hasMore": has_more},
        "deltaCursor": write_cursor(*log.cursor_of_now()),
    }


def delta(queries: Queries, tenant: str, filters: Filter, query: ListQuery) -> Json:
    log = queries.change_log(tenant)
    events, cursor, has_more = ChangePage([], log.cursor_of_now(), False)
    if query.after is not None:
        events, cursor, has_more = log.added(filters, changes_after("after", query.after), query.limit)
    rows, cut_at = take_page(((event.cursor, event.record.as_json()) for event in events if event.record), query.limit)
    return {
        "feedback": rows,
        "delta": {"limit": query.limit, "hasMore": has_more or cut_at is not None},
        "deltaCursor": write_cursor(*cut_at or cursor),
    }
