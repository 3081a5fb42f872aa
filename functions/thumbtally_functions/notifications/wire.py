"""The bodies and answers of the routes for webhooks and alerts."""

from typing import Annotated, Any, Literal, cast
from urllib.parse import urlsplit

from pydantic import Field, Strict, StrictBool, StringConstraints
from typing_extensions import TypedDict

from thumbtally.model import notifications as stored
from thumbtally.model.instants import iso_of, iso_or_none
from thumbtally.model.limits import Model, Name
from thumbtally.model.notifications import AlertState, EventType, Format
from thumbtally.statistics import alert_rule
from thumbtally_functions.api.figures_wire import Side, side_json

SLACK_HOST = "hooks.slack.com"

_Filters = Annotated[dict[str, Any] | None, Field(description='The list\'s filters, such as {"value": 0}.')]
_Hours = Annotated[int, Strict(), Field(ge=1, le=168)]


class WebhookRequest(Model):
    url: Annotated[str, StringConstraints(min_length=1, max_length=2000)]
    events: Annotated[tuple[EventType, ...], Field(min_length=1, max_length=10)] = (
        "feedback.added",
        "alert.fired",
        "alert.resolved",
    )
    filters: _Filters = None
    format: Format | None = Field(None, description="By default slack for Slack's own host, and otherwise json.")
    include_text: StrictBool = False
    delay_seconds: Annotated[int, Strict(), Field(ge=0, le=600)] = 0
    idempotency_key: Name | None = Field(None, description="A repeat finds the same webhook, and replaces its secret.")


class AlertRequest(Model):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    filters: _Filters = None
    hours: _Hours = 24
    idempotency_key: Name | None = None


class PreviewRequest(Model):
    filters: _Filters = None
    hours: _Hours = 24
    start: Name = Field(alias="from", description="Inclusive. An ISO 8601 time, or a date for that whole day.")
    end: Name = Field(alias="to", description="The same, and at most 90 days later.")


class WebhookCreated(TypedDict):
    """The secret is in no later answer."""

    webhookId: str
    secret: str


class Webhook(TypedDict):
    webhookId: str
    url: str
    events: list[EventType]
    filters: dict[str, Any]
    format: Format
    includeText: bool
    delaySeconds: int
    createdAt: str
    status: Literal["active", "failing", "disabled"]
    lastError: str | None
    lastErrorAt: str | None
    nextAttemptAt: str | None
    lastDeliveredAt: str | None
    skipped: int


class Webhooks(TypedDict):
    webhooks: list[Webhook]


class Tested(TypedDict):
    delivered: bool
    status: int | None
    error: str | None


class Firing(TypedDict):
    """The sides are those of the hour at which it fired."""

    at: str
    resolvedAt: str | None
    before: Side
    after: Side


class AlertCreated(TypedDict):
    alertId: str


class AlertDefinition(AlertCreated):
    name: str
    filters: dict[str, Any]
    hours: int
    feedbackType: str


class Alert(AlertDefinition):
    createdAt: str
    state: AlertState
    since: str
    checkedAt: str | None
    lastError: str | None
    firing: Firing | None


class Alerts(TypedDict):
    alerts: list[Alert]


class Preview(TypedDict):
    """`smallestFall` is how much worse the later votes must be for an hour to be bad, in the type's units."""

    firings: list[Firing]
    smallestFall: float | None
    hoursChecked: int
    hoursWithTooFewRaters: int


def _shown_url(webhook: stored.Webhook) -> str:
    """A Slack URL is a credential, and so is many a query."""
    parts = urlsplit(webhook.url)
    is_slacks = webhook.format == "slack" or parts.hostname == SLACK_HOST
    return f"{parts.scheme}://{parts.netloc}{'/…' if is_slacks else parts.path + ('?…' if parts.query else '')}"


def webhook_json(webhook: stored.Webhook, progress: stored.Progress) -> Webhook:
    is_failing = progress.failing_since is not None and not progress.disabled
    return {
        "webhookId": webhook.webhook_id,
        "url": _shown_url(webhook),
        "events": list(webhook.events),
        "filters": webhook.filters,
        "format": webhook.format,
        "includeText": webhook.include_text,
        "delaySeconds": webhook.delay_seconds,
        "createdAt": iso_of(webhook.created),
        "status": "disabled" if progress.disabled else "failing" if is_failing else "active",
        "lastError": progress.last_error,
        "lastErrorAt": iso_or_none(progress.last_error_at),
        "nextAttemptAt": iso_of(progress.retry_at) if is_failing else None,
        "lastDeliveredAt": iso_or_none(progress.last_delivered),
        "skipped": progress.skipped,
    }


def firing_json(firing: alert_rule.Firing) -> Firing:
    before, after = map(side_json, firing.sides)
    resolved_at = iso_or_none(firing.resolved_at)
    return {"at": iso_of(firing.at), "resolvedAt": resolved_at, "before": before, "after": after}


def definition_json(alert: stored.Alert) -> AlertDefinition:
    return {
        "alertId": alert.alert_id,
        "name": alert.name,
        "filters": alert.filters,
        "hours": alert.hours,
        "feedbackType": alert.feedback_type,
    }


def alert_json(alert: stored.Alert) -> Alert:
    return {
        **definition_json(alert),
        "createdAt": iso_of(alert.created),
        "state": alert.state,
        "since": iso_of(alert.since),
        "checkedAt": iso_or_none(alert.checked),
        "lastError": alert.last_error,
        "firing": cast(Firing | None, alert.firing),
    }
