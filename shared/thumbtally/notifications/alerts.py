"""A tenant's alerts: adding and removing them, checking them hour by hour, and previewing one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from thumbtally.errors import IdempotencyKeyReused, InvalidInput, NotFound, QueryTooBroad, Rebuilding, Unavailable
from thumbtally.model.feedback_types import THUMBS, FeedbackType
from thumbtally.model.identity import digest, random_id
from thumbtally.model.instants import DAY, HOUR, MINUTE, iso_of
from thumbtally.model.notifications import Alert, AlertState, EventType, Notice
from thumbtally.notifications import stored_filters as filters
from thumbtally.notifications.stored_filters import StoredFilters
from thumbtally.querying.query import Query
from thumbtally.statistics import alert_rule
from thumbtally.statistics.alert_rule import Check, Firing, hour_of
from thumbtally.statistics.raters import VoteGroup
from thumbtally.storage.notifications.store import NotificationItems
from thumbtally.wiring import Services
from thumbtally_functions.api.queries import bound_of
from thumbtally_functions.notifications import wire

MOST_ALERTS = 20
_LOOKING_BACK = 48 * HOUR
_LONGEST_PREVIEW = 90 * DAY
_EFFORT_OF_A_REQUEST = 50_000_000
"""More might not end within the gateway's 30 seconds."""
_TOO_MANY = "Its days hold more records than a query may read. Filters on a model, an entity or a tag can read more."


def latest_hour(now: int) -> int:
    """An hour is left for a minute, so that its last votes are counted before it is checked."""
    return hour_of(now - MINUTE)


def _after(alert: Alert, check: Check) -> tuple[Alert, tuple[EventType, dict[str, Any]] | None]:
    """The alert after one more hour, and the event that this hour makes, if any."""
    last_bad, turn = alert_rule.step(alert.last_bad, check)
    firing = alert.firing
    event: tuple[EventType, dict[str, Any]] | None = None
    if turn == "fired" and check.sides:
        firing = dict(wire.firing_json(Firing(check.hour, None, check.sides)))
        event = "alert.fired", firing
    elif turn == "resolved" and firing:
        event, firing = ("alert.resolved", firing | {"resolvedAt": iso_of(check.hour)}), None
    state: AlertState = "firing" if firing else "too_few_raters" if check.margin is None else "ok"
    since = alert.since if state == alert.state else check.hour
    checked = replace(alert, checked=check.hour, last_error=None)
    return replace(checked, state=state, since=since, last_bad=last_bad, firing=firing), event


@dataclass(frozen=True)
class Alerts:
    services: Services
    tenant: str
    in_a_request: bool = True

    def add(self, asked: wire.AlertRequest) -> Alert:
        now, (stored, feedback_type) = self.services.clock(), self._accepted(asked.filters or {})
        alert_id = f"al_{digest(self.tenant, asked.idempotency_key or random_id())}"
        new = Alert(alert_id, asked.name, stored, asked.hours, feedback_type.name, created=now, since=now)

        def decide(items: NotificationItems) -> Alert:
            roster, known = items.roster(), items.alert(alert_id)
            if known and wire.definition_json(known) != wire.definition_json(new):
                raise IdempotencyKeyReused("This idempotency key made an alert with other fields.")
            if known:
                return known
            if len(roster.alerts) >= MOST_ALERTS:
                raise InvalidInput("alerts", f"a tenant can have at most {MOST_ALERTS}; remove one first")
            items.set_roster(replace(roster, alerts=(*roster.alerts, alert_id)))
            items.set_alert(alert_id, new)
            return new

        alert = self.services.notifications.transact(self.tenant, decide)
        with suppress(QueryTooBroad, Unavailable):  # The courier, which has more time, checks it within a minute.
            self._catch_up(alert)
        return alert

    def all(self) -> list[Alert]:
        return sorted(self.services.notifications.alerts(self.tenant), key=lambda alert: alert.created)

    def remove(self, alert_id: str) -> None:
        found = False

        def decide(items: NotificationItems) -> None:
            nonlocal found  # It is gone already if an earlier attempt landed unacknowledged.
            if alert_id in (roster := items.roster()).alerts:
                found = True
                items.set_roster(replace(roster, alerts=tuple(each for each in roster.alerts if each != alert_id)))
                items.set_alert(alert_id, None)

        self.services.notifications.transact(self.tenant, decide)
        if not found:
            raise NotFound("No alert has this id.")

    def check(self, alert_id: str) -> None:
        if alert := self.services.notifications.reading(self.tenant).alert(alert_id):
            try:
                self._catch_up(alert)
            except (QueryTooBroad, Rebuilding, InvalidInput) as error:
                reason = _TOO_MANY if isinstance(error, QueryTooBroad) else str(error)
                self._store(alert, replace(alert, last_error=reason, retry_at=self.services.clock() + 10 * MINUTE))

    def preview(self, asked: wire.PreviewRequest) -> wire.Preview:
        stored, feedback_type = self._accepted(asked.filters or {})
        zone = StoredFilters.read(stored).zone
        start, end = bound_of("from", asked.start, zone, 0), bound_of("to", asked.end, zone, 1)
        if start >= end:
            raise InvalidInput("from", "must not be after `to`")
        # A change of the clocks can put an hour more between two dates.
        if bound_of("to", asked.end, zone, 0) - start > _LONGEST_PREVIEW + (0 if zone is UTC else HOUR):
            raise InvalidInput("to", "must be at most 90 days after `from`")
        last = hour_of(min(end - 1, self.services.clock()))
        # The day before says whether a bad hour at the start begins a firing or belongs to an earlier one.
        checks = self._checks(stored, feedback_type, asked.hours, hour_of(start) - alert_rule.QUIET, last)
        in_range = [check for check in checks if check.hour >= start]
        return {
            "firings": [wire.firing_json(firing) for firing in alert_rule.firings(checks) if firing.at >= start],
            "smallestFall": alert_rule.smallest_fall(in_range),
            "hoursChecked": len(in_range),
            "hoursWithTooFewRaters": sum(check.margin is None for check in in_range),
        }

    def _accepted(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], FeedbackType]:
        if times := given.keys() & {"from", "to", "timestamp"}:
            raise InvalidInput(f"filters.{min(times)}", "does not go with an alert, which chooses its own times")
        stored = filters.to_store(given)
        return stored, self._type_named(StoredFilters.read(stored).filters.only("feedback_type") or THUMBS.name)

    def _type_named(self, name: str) -> FeedbackType:
        feedback_type = self.services.types.find(self.tenant, name)
        if not feedback_type.can_be_decided:
            raise InvalidInput("filters.feedbackType", f"{name} is a category, which has no better or worse")
        return feedback_type

    def _checks(self, stored: dict[str, Any], of_type: FeedbackType, hours: int, first: int, last: int) -> list[Check]:
        chosen = StoredFilters.read(stored)
        wanted = chosen.filters.where("feedback_type", of_type.name).between(
            alert_rule.first_needed(first, hours), last
        )
        if of_type.definition and "selfReported" not in stored:
            wanted = wanted.self_reported(False)
        engine = self.services.queries.engine(self.tenant)
        records: Iterable[VoteGroup]
        if chosen.people:  # Blocks do not say in which field a person is named.
            records = (VoteGroup.of(fact, HOUR) for fact in engine.facts(wanted) if chosen.names_its_people(fact))
        else:
            records = engine.votes(Query(wanted), HOUR)
        votes = alert_rule.by_hour(records, of_type)
        if self.in_a_request and alert_rule.effort(votes, hours, first, last) > _EFFORT_OF_A_REQUEST:
            raise QueryTooBroad("These are too many hours to check at this traffic. Ask for a shorter time range.")
        return list(alert_rule.checks(votes, of_type, hours, first, last))

    def _catch_up(self, alert: Alert) -> None:
        last = latest_hour(self.services.clock())
        first = max(last - _LOOKING_BACK, (alert.checked or 0) + HOUR)
        if first > last:
            return
        stored, is_new = alert, alert.checked is None
        for check in self._checks(alert.filters, self._type_named(alert.feedback_type), alert.hours, first, last):
            alert, event = _after(alert, check)
            if event and not is_new:
                if not self._store(stored, alert, event):
                    return
                stored = alert
        if is_new and alert.firing:  # Of the time before it was made, only a fall that is under way is news.
            self._store(stored, alert, ("alert.fired", alert.firing))
        elif is_new:
            self._store(stored, replace(alert, since=alert.created))
        elif alert != stored:
            self._store(stored, alert)

    def _store(self, old: Alert, new: Alert, event: tuple[EventType, dict[str, Any]] | None = None) -> bool:
        """The state and its notice land together. False if the alert was removed, or another check came first."""

        def decide(items: NotificationItems) -> bool:
            if (current := items.alert(old.alert_id)) is None or current.checked != old.checked:
                return False
            items.set_alert(old.alert_id, new)
            if event:
                roster, data = items.roster(), {**wire.definition_json(new), **event[1]}
                items.set_roster(replace(roster, notices=roster.notices + 1))
                items.add_notice(Notice(roster.notices + 1, event[0], self.services.clock(), data))
            return True

        return self.services.notifications.transact(self.tenant, decide)
