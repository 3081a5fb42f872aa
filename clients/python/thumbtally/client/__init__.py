"""The Python client. The names listed here are the whole public Python surface."""

from thumbtally.client.answers import (
    Aggregate,
    Analytics,
    Breakdown,
    Change,
    Changes,
    Decision,
    FeedbackList,
    FeedbackType,
    History,
    Identity,
    ImportCounts,
    Message,
    MessagePage,
    Percentiles,
    Record,
    Registered,
    Reviews,
    Side,
    Stats,
    TimeSeries,
    Token,
)
from thumbtally.client.clients import AsyncClient, Client
from thumbtally.client.connection import ApiError, Unreachable
from thumbtally.client.keys import Key, NewKey
from thumbtally.client.notifications import Alert, AlertPreview, Firing, NewWebhook, Webhook, WebhookTest
from thumbtally.client.privacy import PersonalData, PersonalMessage, Receipt, Removed, RetentionPreview, Settings
from thumbtally.client.recording.recorder import RecordedAnswer, Recorder
from thumbtally.client.reviewing import Agreement, ListedAnswer
from thumbtally.errors import ThumbtallyError
from thumbtally.model.messages import NewMessage
from thumbtally.model.records import Feedback, ImportRow

__all__ = [
    "Aggregate",
    "Agreement",
    "Alert",
    "AlertPreview",
    "Analytics",
    "ApiError",
    "AsyncClient",
    "Breakdown",
    "Change",
    "Changes",
    "Client",
    "Decision",
    "Feedback",
    "FeedbackList",
    "FeedbackType",
    "Firing",
    "History",
    "Identity",
    "ImportCounts",
    "ImportRow",
    "Key",
    "ListedAnswer",
    "Message",
    "MessagePage",
    "NewKey",
    "NewMessage",
    "NewWebhook",
    "Percentiles",
    "PersonalData",
    "PersonalMessage",
    "Receipt",
    "Record",
    "RecordedAnswer",
    "Recorder",
    "Registered",
    "Removed",
    "RetentionPreview",
    "Reviews",
    "Settings",
    "Side",
    "Stats",
    "ThumbtallyError",
    "TimeSeries",
    "Token",
    "Unreachable",
    "Webhook",
    "WebhookTest",
]
