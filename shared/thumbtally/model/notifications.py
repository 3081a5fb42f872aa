"""The values that the notifications table holds. None has a user's id or text, so an erasure need not visit it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from thumbtally.model.analytics import Head

EventType = Literal["feedback.added", "feedback.removed", "feedback.reviewed", "alert.fired", "alert.resolved"]
Format = Literal["json", "slack"]
AlertState = Literal["ok", "firing", "too_few_raters"]


@dataclass(frozen=True)
class Roster:
    """What a tenant has. Each addition rewrites it, so that two cannot pass a limit together."""

    webhooks: tuple[str, ...] = ()
    alerts: tuple[str, ...] = ()
    notices: int = 0
    """The number of the last notice."""


@dataclass(frozen=True)
class Webhook:
    webhook_id: str
    url: str = field(repr=False)
    secret: str = field(repr=False)
    events: tuple[EventType, ...]
    filters: dict[str, Any]
    format: Format
    include_text: bool
    delay_seconds: int
    created: int


@dataclass(frozen=True)
class Progress:
    """How far a webhook has come. It is kept apart from the webhook, so that it can be read without the secret."""

    webhook_id: str
    log: int
    change: int | None
    """The number of the last change that it is done with, or None if it takes no feedback events."""
    notice: int | None
    """The same for notices."""
    told_until: int
    """When that change was logged."""
    not_before: int
    """A record that was stored before this is no news to the receiver."""
    held_until: int = 0
    """The next change waits out the webhook's delay."""
    lease: str = ""
    leased_until: int = 0
    failing_since: int | None = None
    failures: int = 0
    retry_at: int = 0
    disabled: bool = False
    last_error: str | None = None
    last_error_at: int | None = None
    last_delivered: int | None = None
    skipped: int = 0

    def is_free(self, now: int) -> bool:
        """Whether a courier may take it up."""
        return not self.disabled and now >= max(self.leased_until, self.retry_at)

    @property
    def follows_log(self) -> bool:
        return self.change is not None and not self.disabled

    def trails_log(self, head: Head, now: int) -> bool:
        return self.follows_log and now >= self.held_until and (self.log, self.change) != (head.log, head.changes)

    def trails_notices(self, roster: Roster) -> bool:
        return self.notice is not None and not self.disabled and self.notice < roster.notices


@dataclass(frozen=True)
class Alert:
    alert_id: str
    name: str
    filters: dict[str, Any]
    hours: int
    feedback_type: str
    created: int
    since: int
    state: AlertState = "ok"
    checked: int | None = None
    """The last hour that was checked."""
    last_bad: int | None = None
    """The last bad hour, while it is firing."""
    firing: dict[str, Any] | None = None
    """As the API gives it."""
    last_error: str | None = None
    retry_at: int = 0


@dataclass(frozen=True)
class Notice:
    """An alert fired or resolved. Notices are numbered, and each webhook follows them as it does the change log."""

    number: int
    type: EventType
    written: int
    data: dict[str, Any]
