"""The change log's entries, as `/v1/changes` and webhooks give them."""

from typing import NotRequired

from typing_extensions import TypedDict

from thumbtally.model.analytics import ChangeType
from thumbtally.querying.changes import ChangeEvent
from thumbtally_functions.api.wire import RecordJson


class Change(TypedDict):
    """`feedback` is there for all but `removed`."""

    id: str
    type: ChangeType
    feedbackId: str
    feedback: NotRequired[RecordJson]


class Changes(TypedDict):
    changes: list[Change]
    cursor: str
    hasMore: bool


def change_json(event: ChangeEvent) -> Change:
    change: Change = {"id": event.id, "type": event.type, "feedbackId": event.feedback_id}
    return {**change, "feedback": event.record.as_json()} if event.record else change
