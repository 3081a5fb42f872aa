"""Viby's analytics: the caller's own thumbs, counted in buckets by model, engine and so on."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Literal

from pydantic import ConfigDict, Field, field_validator

from thumbtally.errors import InvalidInput
from thumbtally.http.routes import Router
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.instants import to_millis
from thumbtally.model.limits import Instant, Model, Name
from thumbtally.model.permissions import Caller, Scope
from thumbtally.model.records import Record
from thumbtally.querying.filters import Filter
from thumbtally.schemas.filters import split_comma_list
from thumbtally.wiring import Services
from thumbtally_functions.viby.wire import VIBY, Json, attribution_json

router = Router(VIBY)

_DIMENSIONS: dict[str, Callable[[Json], Json]] = {
    "model": lambda vote: {"model": {"provider": vote["modelProvider"], "id": vote["modelId"]}},
    "engine": lambda vote: {"engine": {"executor": vote["executor"], "alias": vote["runtimeAlias"]}},
    "skill-set": lambda vote: {"skillSet": vote["skills"]},
    "framework": lambda vote: {"framework": vote["framework"]},
    "generation-version": lambda vote: {
        "generationVersion": {"id": vote["versionId"], "number": vote["versionNumber"]}
    },
}
_DEFAULT_DIMENSIONS = ("model",)


class AnalyticsQuery(Model):
    model_config = ConfigDict(extra="ignore")

    group_by: tuple[str, ...] = _DEFAULT_DIMENSIONS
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
        if isinstance(given, list):
            given = ",".join(given)
        names = tuple(dict.fromkeys(split_comma_list(given)))
        if not set(names) <= set(_DIMENSIONS):
            raise ValueError(f"must be a comma list of {', '.join(_DIMENSIONS)}")
        return names or _DEFAULT_DIMENSIONS

    def as_filter(self) -> Filter:
        if self.start and self.end and self.start > self.end:
            raise InvalidInput("from", "must not be after `to`")
        filters = Filter().where("feedback_type", THUMBS.name)
        if self.start:
            filters = filters.between(to_millis(self.start), None)
        if self.end:
            filters = filters.between(None, to_millis(self.end) + 1)
        for name in ("framework", "model_provider", "model_id"):
            value = getattr(self, name)
            if value:
                filters = filters.where(name, value)
        if self.runtime_alias == "default":
            # A record that names no alias is shown as having the default one.
            filters = filters.where("runtime_alias", "default", None)
        elif self.runtime_alias:
            filters = filters.where("runtime_alias", self.runtime_alias)
        return filters


@router.route("GET", "/api/viby/feedback/analytics", Scope.FEEDBACK_WRITE, example={"groupBy": "model"})
def own_analytics(services: Services, caller: Caller, query: AnalyticsQuery) -> Json:
    votes = services.queries.own_votes(caller, query.as_filter(), selected_only=query.counting == "current")
    by_key: dict[str, Counter[bool]] = defaultdict(Counter)
    for vote in votes:
        is_positive = vote.value == 1
        by_key[_bucket_key(vote, query.group_by)][is_positive] += 1

    largest_first = sorted(by_key, key=lambda key: (-by_key[key].total(), key))
    buckets = [
        {"key": key, "dimensions": json.loads(key), **_counts(by_key[key])} for key in largest_first[: query.limit]
    ]
    totals = _counts(sum(by_key.values(), Counter()))
    return {"analytics": {"groupBy": query.group_by, "totals": totals, "buckets": buckets}}


def _bucket_key(vote: Record, group_by: tuple[str, ...]) -> str:
    """The vote's dimensions, as JSON."""
    attribution = attribution_json(vote)
    dimensions: Json = {}
    for name in group_by:
        dimensions |= _DIMENSIONS[name](attribution)
    return json.dumps(dimensions, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _counts(thumbs: Counter[bool]) -> Json:
    total = thumbs.total()
    rate = thumbs[True] / total if total else None
    return {"positive": thumbs[True], "negative": thumbs[False], "total": total, "positiveRate": rate}
