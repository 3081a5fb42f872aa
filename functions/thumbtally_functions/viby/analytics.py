"""One rater's thumbs, in Viby's buckets."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator

from thumbtally.errors import InvalidInput
from thumbtally.http.api import Api
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.instants import to_millis
from thumbtally.model.limits import Instant, Model, Name
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.records import Record
from thumbtally.querying.filters import Filter
from thumbtally.wiring import Services
from thumbtally_functions.viby.wire import attribution_json, render_error

api = Api(render_error)

Json = dict[str, Any]

_DIMENSIONS: dict[str, Callable[[Json], Json]] = {
    "model": lambda of: {"model": {"provider": of["modelProvider"], "id": of["modelId"]}},
    "engine": lambda of: {"engine": {"executor": of["executor"], "alias": of["runtimeAlias"]}},
    "skill-set": lambda of: {"skillSet": of["skills"]},
    "framework": lambda of: {"framework": of["framework"]},
    "generation-version": lambda of: {"generationVersion": {"id": of["versionId"], "number": of["versionNumber"]}},
}


class AnalyticsQuery(Model):
    model_config = ConfigDict(extra="ignore")

    group_by: tuple[str, ...] = ("model",)
    start: Instant | None = Field(None, alias="from")
    end: Instant | None = Field(None, alias="to")
    framework: Name | None = None
    model_provider: Name | None = None
    model_id: Name | None = None
    runtime_alias: Name | None = None
    limit: int = Field(50, ge=1, le=200)
    counting: Literal["all", "current"] = "all"

    @field_validator("group_by", mode="before")
    @classmethod
    def _from_a_comma_list(cls, given: str | list[str]) -> tuple[str, ...]:
        text = given if isinstance(given, str) else ",".join(given)
        names = tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
        if not set(names) <= set(_DIMENSIONS):
            raise ValueError(f"must be a comma list of {', '.join(_DIMENSIONS)}")
        return names or ("model",)

    def as_filter(self) -> Filter:
        if self.start and self.end and self.start > self.end:
            raise InvalidInput("from", "must not be after `to`")
        start, end = to_millis(self.start) if self.start else None, to_millis(self.end) + 1 if self.end else None
        filters = Filter().where("feedback_type", THUMBS.name).between(start, end)
        for name in ("framework", "model_provider", "model_id"):
            if value := getattr(self, name):
                filters = filters.where(name, value)
        if self.runtime_alias == "default":
            return filters.where("runtime_alias", "default", None)
        return filters.where("runtime_alias", self.runtime_alias) if self.runtime_alias else filters


def _counts(thumbs: Counter[bool]) -> Json:
    total = thumbs.total()
    rate = thumbs[True] / total if total else None
    return {"positive": thumbs[True], "negative": thumbs[False], "total": total, "positiveRate": rate}


def report(query: AnalyticsQuery, votes: Iterable[Record]) -> Json:
    by_key: dict[str, Counter[bool]] = defaultdict(Counter)
    for record in votes:
        attribution = attribution_json(record)
        dimensions = {
            name: value for asked in query.group_by for name, value in _DIMENSIONS[asked](attribution).items()
        }
        by_key[json.dumps(dimensions, ensure_ascii=False, sort_keys=True, separators=(",", ":"))][
            record.value == 1
        ] += 1
    largest = sorted(by_key, key=lambda key: (-by_key[key].total(), key))[: query.limit]
    return {
        "groupBy": query.group_by,
        "totals": _counts(sum(by_key.values(), Counter())),
        "buckets": [{"key": key, "dimensions": json.loads(key), **_counts(by_key[key])} for key in largest],
    }


@api.route("GET", "/api/viby/feedback/analytics", Scope.FEEDBACK_WRITE)
def own_analytics(services: Services, caller: Caller, query: AnalyticsQuery) -> Json:
    votes = services.queries.own_votes(caller, query.as_filter(), selected_only=query.counting == "current")
    return {"analytics": report(query, votes)}
