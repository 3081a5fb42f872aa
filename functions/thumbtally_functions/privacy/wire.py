"""The bodies and answers of the routes for retention and access."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, Strict
from typing_extensions import TypedDict

from thumbtally.model.instants import iso_or_none
from thumbtally.model.limits import Model, Name, PathId
from thumbtally.model.messages import Message
from thumbtally.model.retention import MOST_DAYS, Periods, Preview
from thumbtally.model.stored import Receipt
from thumbtally.privacy.access import Entry
from thumbtally_functions.api.messages_wire import message_json
from thumbtally_functions.api.wire import RecordJson, Removed, removed_json

Days = Annotated[int, Strict(), Field(ge=1, le=MOST_DAYS)]


class Retention(Model):
    """Null, or a field that is left out, keeps text for ever."""

    text_days: Days | None = None
    unrated_text_days: Days | None = Field(None, description="For conversations with no live record.")

    def as_periods(self) -> Periods:
        return Periods(self.text_days, self.unrated_text_days)


class Settings(TypedDict):
    textDays: int | None
    unratedTextDays: int | None
    appliedAt: str | None


class PreviewStarted(TypedDict):
    previewId: str


class RetentionPreview(TypedDict):
    """Unless `exact` is true, the counts are lower bounds."""

    status: Literal["pending", "done"]
    messages: int
    records: int
    exact: bool
    shortens: bool
    textBefore: str | None
    unratedTextBefore: str | None


class AccessRequest(Model):
    user_id: Name
    cursor: str | None = None


class PersonalMessage(Message):
    conversation_id: PathId


class PersonalData(TypedDict):
    """`others` counts, for this page, what else an erasure would remove."""

    records: list[RecordJson]
    messages: list[Annotated[dict[str, Any], GetPydanticSchema(lambda _, of: of.generate_schema(PersonalMessage))]]
    others: Removed
    nextCursor: str | None


def settings_json(periods: Periods, applied: int | None) -> Settings:
    return {
        "textDays": periods.text_days,
        "unratedTextDays": periods.unrated_text_days,
        "appliedAt": iso_or_none(applied),
    }


def preview_json(preview: Preview) -> RetentionPreview:
    cut_offs = preview.periods.cut_offs(preview.started)
    return {
        "status": "done" if preview.done else "pending",
        "messages": preview.messages,
        "records": preview.records,
        "exact": preview.is_exact,
        "shortens": preview.shortens,
        "textBefore": iso_or_none(cut_offs.get("text")),
        "unratedTextBefore": iso_or_none(cut_offs.get("unrated")),
    }


def entry_json(entry: Entry) -> dict[str, Any]:
    if entry.message:
        return {"conversationId": entry.conversation_id, **message_json(entry.message)}
    return entry.record.as_json() if entry.record else {}


def personal_data_json(entries: Sequence[Entry], rendered: list[dict[str, Any]], cursor: str | None) -> PersonalData:
    both = list(zip(entries, rendered, strict=True))
    return {
        "records": [row for entry, row in both if entry.record],
        "messages": [row for entry, row in both if entry.message],
        "others": removed_json(sum((entry.others for entry in entries), Receipt())),
        "nextCursor": cursor,
    }
