"""The events that a webhook has yet to send, from the change log and the alerts' notices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from thumbtally.model.analytics import ChangeType, Fact
from thumbtally.model.instants import HOUR, MINUTE, iso_of, to_millis
from thumbtally.model.notifications import Notice, Progress, Webhook
from thumbtally.model.private_text import text_fields
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord
from thumbtally.notifications import slack
from thumbtally.notifications.stored_filters import StoredFilters
from thumbtally.querying.changes import ChangeEvent
from thumbtally.wiring import Services
from thumbtally_functions.api.changes_wire import change_json

_PAGE = 10
_TEXT = {to_camel(name) for name in text_fields(Record)}
_LONGEST_TRAIL = 5 * MINUTE
"""How long before it was logged a record may have been stored, as far as a replaced log is concerned."""
_SHOWS_WITHIN = MINUTE
"""A commit's items show one by one, so a gap before a younger entry of the log may still fill."""


class Pending(NamedTuple):
    due: int
    progress: dict[str, Any]
    """The fields of the webhook's progress that change once it is settled."""
    event_id: str = ""
    body: Callable[[], object] | None = None
    """None for a step that only moves past what the webhook does not take."""


@dataclass(frozen=True)
class Backlog:
    services: Services
    tenant: str
    webhook: Webhook

    def next(self, progress: Progress) -> list[Pending]:
        """The next few, in the order in which they fall due."""
        changes, store = self._changes(progress), self.services.notifications
        notice = None if progress.notice is None else store.notice_after(self.tenant, progress.notice)
        if notice is None:
            return changes
        body = partial(self._notice_body, notice) if notice.type in self.webhook.events else None
        told = Pending(self._due(notice.written), {"notice": notice.number}, f"notice_{notice.number}", body)
        return changes[:1] if changes and changes[0].due <= told.due else [told]

    def _changes(self, progress: Progress) -> list[Pending]:
        if progress.change is None:
            return []
        log = self.services.queries.change_log(self.tenant)
        if (progress.log, progress.change) == (log.head.log, log.head.changes):
            return []
        start = log.nearest_cursor(progress.log, progress.change)
        if (start.log, start.number) != (progress.log, progress.change):
            logged = log.logged_after(start.number) if start.log == progress.log else None
            if logged and self.services.clock() < logged + _SHOWS_WITHIN:
                return []
            return [Pending(0, self._resumed(progress, start.log, start.number))]
        events, end, _ = log.changes(start, _PAGE, partial(self._takes, progress.not_before))
        if not events:
            return [Pending(0, {"change": end.number})] if end.number > start.number else []
        return [
            Pending(
                self._due(event.cursor.since, self.webhook.delay_seconds),
                {"change": event.cursor.number, "told_until": event.cursor.since},
                event.id,
                partial(self._change_body, event),
            )
            for event in events
        ]

    def _due(self, written: int, delay_seconds: int = 0) -> int:
        """The writer's clock may be a little ahead, which must not hold an event until the next minute."""
        return min(written, self.services.clock()) + delay_seconds * 1000

    def _resumed(self, progress: Progress, log: int, change: int) -> dict[str, Any]:
        if log == progress.log:
            lost = "Some events were never sent, because they waited for longer than the change log is kept."
            return {"change": change, "last_error": lost, "last_error_at": self.services.clock()}
        # A log that replaces a lost one tells every record again, and the receiver has had the older ones.
        not_before = max(progress.not_before, progress.told_until - _LONGEST_TRAIL)
        return {"log": log, "change": change, "not_before": not_before}

    @cached_property
    def _filters(self) -> StoredFilters:
        return StoredFilters.read(self.webhook.filters)

    def _takes(self, not_before: int, change: ChangeType, stored: StoredRecord | None) -> bool:
        if f"feedback.{change}" not in self.webhook.events:
            return False
        if stored is None:
            return True
        is_news = not_before <= stored.written <= to_millis(stored.record.timestamp) + HOUR
        return (is_news or change != "added") and self._filters.passes(Fact.of(stored))

    def _change_body(self, event: ChangeEvent) -> object:
        change = change_json(event)
        if record := event.record:
            if self.webhook.include_text:
                change["feedback"] |= self.services.conversations.exchanges(self.tenant, [record])[0]._asdict()
            else:
                text = _TEXT | ({"value"} if isinstance(record.value, str) else set())
                change["feedback"] = {name: each for name, each in change["feedback"].items() if name not in text}
        if self.webhook.format == "slack":
            return {"text": slack.of_change(change)}
        return {"type": f"feedback.{event.type}", "timestamp": iso_of(event.cursor.since), "data": change}

    def _notice_body(self, notice: Notice) -> object:
        if self.webhook.format == "slack":
            feedback_type = self.services.types.find(self.tenant, notice.data["feedbackType"])
            return {"text": slack.of_firing(notice.data, feedback_type)}
        return {"type": notice.type, "timestamp": notice.data["resolvedAt"] or notice.data["at"], "data": notice.data}
