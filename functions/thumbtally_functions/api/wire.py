"""The native API's bodies and answers. `/openapi.json` is generated from these."""

import re
from typing import Annotated, Any, Literal, NotRequired, Self, cast

from pydantic import ConfigDict, Field, GetPydanticSchema, Strict, model_validator
from typing_extensions import TypedDict

from thumbtally import errors
from thumbtally.http.api import STATUSES, Answer, entry_for
from thumbtally.model.feedback_types import FeedbackType, Kind
from thumbtally.model.limits import BATCH, MOST_DELETED, Model, Name, canonical_number
from thumbtally.model.records import ImportRow, Record, ReviewStatus
from thumbtally.model.stored import Receipt

_CODES: dict[type[Exception], str] = {
    errors.InvalidInput: "invalid_input",
    errors.NotRatable: "not_ratable",
    errors.Unauthenticated: "unauthorized",
    errors.Forbidden: "forbidden",
    errors.NotFound: "not_found",
    errors.MethodNotAllowed: "method_not_allowed",
    errors.Conflict: "conflict",
    errors.IdempotencyKeyReused: "idempotency_key_reused",
    errors.CursorExpired: "cursor_expired",
    errors.TooManyRequests: "too_many_requests",
    errors.BodyTooLarge: "body_too_large",
    errors.QueryTooBroad: "query_too_broad",
    errors.Unavailable: "unavailable",
    errors.Rebuilding: "rebuilding",
    errors.RebuildNeeded: "rebuild_needed",
    Exception: "internal_error",
}


class Error(TypedDict):
    error: str
    code: str


def render_error(error: Exception) -> Answer[Error]:
    return Answer(entry_for(error, STATUSES), {"error": str(error), "code": entry_for(error, _CODES)})


class TokenRequest(Model):
    user_id: Name
    ttl_seconds: Annotated[int, Strict(), Field(ge=1, le=86_400)] = 3600


class OwnVotesQuery(Model):
    """These routes pass over a parameter that they do not know, such as a cache buster."""

    model_config = ConfigDict(extra="ignore")

    feedback_type: Name | None = Field(None, description="Without it, the built-in types are meant.")

    @model_validator(mode="before")
    @classmethod
    def _has_no_near_miss(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A misspelt type would otherwise withdraw the rater's thumb."""
        for known in (field.alias or "" for field in cls.model_fields.values()):
            for name in given:
                if name != known and re.sub("[-_]", "", name).lower() == known.lower():
                    raise errors.InvalidInput(name, f"is spelled {known}")
        return given


class WithdrawalQuery(OwnVotesQuery):
    feedback_id: Name | None = Field(None, description="Withdraw only if this record is the selected one.")


class Row(ImportRow):
    source: Name | None = Field(None, description="The same as feedbackSource.", exclude=True)

    @model_validator(mode="after")
    def _source_is_feedback_source(self) -> Self:
        return self.model_copy(update={"feedback_source": self.feedback_source or self.source})


class Import(Model):
    feedback: Annotated[list[Row], Field(max_length=BATCH)]


class Review(Model):
    feedback_ids: Annotated[list[Name], Field(max_length=BATCH)]
    review_status: ReviewStatus


class Deletion(Model):
    feedback_ids: Annotated[list[Name], Field(max_length=MOST_DELETED)]


class ErasureRequest(Model):
    user_id: Name


class FeedbackRecord(Record):
    """One immutable piece of feedback. `prompt` and `completion` come with `include=content`."""

    source: str | None = Field(None, description="The same as feedbackSource.")
    prompt: str | None = None
    completion: str | None = None


RecordJson = Annotated[dict[str, Any], GetPydanticSchema(lambda _, schemas: schemas.generate_schema(FeedbackRecord))]


class Health(TypedDict):
    status: Literal["ok"]


class Accepted(TypedDict):
    pass


class Token(TypedDict):
    token: str
    expiresAt: str


class Rated(TypedDict):
    feedback: RecordJson


class History(TypedDict):
    feedback: list[RecordJson]
    selected: RecordJson | None


class Withdrawn(TypedDict):
    removed: bool


class Selections(TypedDict):
    feedback: list[RecordJson]


class FeedbackPage(TypedDict):
    feedback: list[RecordJson]
    nextCursor: str | None


class Imported(TypedDict):
    imported: int
    unchanged: int
    skipped: int


class ErasureStarted(TypedDict):
    erasureId: str


class Removed(TypedDict):
    """`records` includes history, and `messages` counts those that had text."""

    records: int
    messages: int
    conversations: int


def removed_json(counts: Receipt) -> Removed:
    return {"records": counts.records, "messages": counts.messages, "conversations": counts.conversations}


class ErasureStatus(TypedDict):
    """`removed` is null for an erasure that an earlier release began."""

    removed: Removed | None
    status: Literal["pending", "done"]


class Reviewed(TypedDict):
    updated: list[str]
    notLive: list[str]


class Deleted(TypedDict):
    deleted: int


class Complaints(TypedDict, total=False):
    """The filter that selects a type's complaints."""

    minValue: float
    maxValue: float


class Type(TypedDict):
    """A type that records have had and nobody has defined has only its name."""

    name: str
    defined: bool
    builtIn: bool
    kind: Kind | None
    min: float | None
    max: float | None
    integer: bool | None
    categories: list[str] | None
    higherIsBetter: bool | None
    openToUsers: bool | None
    description: str | None
    complaints: Complaints | None


class Defined(TypedDict):
    type: Type


class TypePage(TypedDict):
    types: list[Type]
    nextCursor: str | None


class Me(TypedDict):
    """`types` and `feedback` come with `include`, and `feedback` only with the scope observability:read."""

    tenant: str
    scopes: list[str]
    userId: str | None
    label: str | None
    keyId: str | None
    types: NotRequired[TypePage]
    feedback: NotRequired[FeedbackPage]


def type_json(feedback_type: FeedbackType) -> Type:
    definition, complaints = feedback_type.definition, feedback_type.complaint_range
    fields = dict.fromkeys(Type.__annotations__) | (
        definition.model_dump(mode="json", by_alias=True) if definition else {}
    )
    fields |= {"name": feedback_type.name, "defined": definition is not None, "builtIn": feedback_type.is_built_in}
    if fields["kind"] == "number":
        fields["integer"] = bool(fields["integer"])
    if complaints:
        ends = {"minValue": complaints.low, "maxValue": complaints.high}
        fields["complaints"] = {name: canonical_number(end) for name, end in ends.items() if end is not None}
    return cast(Type, fields)
