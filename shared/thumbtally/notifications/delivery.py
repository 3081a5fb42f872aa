"""Sending one webhook's events in order, each settled before the next. A lease keeps other couriers away."""

import time
from dataclasses import replace
from typing import Any

from thumbtally import deadline
from thumbtally.model.identity import random_id
from thumbtally.model.instants import DAY, HOUR, MINUTE
from thumbtally.model.notifications import Progress, Webhook
from thumbtally.notifications import posting
from thumbtally.notifications.events import Backlog, Pending
from thumbtally.storage.notifications.store import NotificationItems
from thumbtally.wiring import Services

LEASE = 45_000
_LEASE_FOR_A_POST = 30_000
"""Twice the time that a post may take, so that no other courier can start while one is in flight."""
_FRESH_SECONDS = 1
"""A record that was read longer ago is read again, since it may have been erased."""
_GIVING_UP_AFTER = 3 * DAY
_SKIPPED = {400, 413, 422}
"""These statuses refuse the event itself, which would hold back all later ones if it were tried again."""
_GONE = 410
_HEALTHY: dict[str, Any] = {"failing_since": None, "failures": 0}


class _LeaseLost(Exception):
    """The webhook was removed, or another courier has taken over."""


def wait_after(failures: int) -> int:
    """Each wait falls short of double, and of an hour, so that this still holds when the schedule rounds it up."""
    return min(10_000 + 5_000 * 2 ** min(failures - 1, 10), HOUR - MINUTE)


def deliver(services: Services, tenant: str, webhook_id: str) -> None:
    """Returns when nothing is due, the receiver has failed, or the time is nearly up."""
    while _has_time() and (turn := _Turn.take(services, tenant, webhook_id)):
        try:
            if not turn.run():
                return
        except _LeaseLost:
            return


def _has_time() -> bool:
    return deadline.seconds_left() > 2 * posting.PATIENCE_SECONDS


class _Turn:
    """One holding of a webhook's lease."""

    def __init__(self, services: Services, tenant: str, webhook: Webhook, progress: Progress) -> None:
        self._services, self._tenant, self._webhook, self._progress = services, tenant, webhook, progress
        self._backlog = Backlog(services, tenant, webhook)

    @classmethod
    def take(cls, services: Services, tenant: str, webhook_id: str) -> "_Turn | None":
        lease = random_id()

        def decide(items: NotificationItems) -> "_Turn | None":
            progress, now = items.progress(webhook_id), services.clock()
            # The lease is already ours if an earlier attempt landed unacknowledged.
            if not (progress and (progress.is_free(now) or progress.lease == lease)):
                return None
            webhook, taken = items.webhook(webhook_id), replace(progress, lease=lease, leased_until=now + LEASE)
            if webhook is None:
                return None
            items.set_progress(webhook_id, taken)
            return cls(services, tenant, webhook, taken)

        return services.notifications.transact(tenant, decide)

    def run(self) -> bool:
        """Returns whether another turn is called for."""
        while _has_time():
            fresh_until = time.monotonic() + _FRESH_SECONDS
            waiting = self._backlog.next(self._progress)
            due = [each for each in waiting if each.due <= self._services.clock()]
            if not due:
                self._save(leased_until=0, held_until=waiting[0].due if waiting else 0, **_HEALTHY)
                # The notifier passes over a webhook that is leased, so what came since the last look is ours to find.
                return any(each.due <= self._services.clock() for each in self._backlog.next(self._progress))
            for pending in due:
                if not self._settle(pending):
                    return False
                if time.monotonic() > fresh_until:
                    break
        self._save(leased_until=0)
        return False

    def _settle(self, pending: Pending) -> bool:
        if pending.body is None:
            self._save(**pending.progress)
            return True
        body = pending.body()
        if self._progress.leased_until - self._services.clock() < _LEASE_FOR_A_POST:
            self._save()
        started = self._services.clock()
        status, error = posting.post(self._webhook, pending.event_id, body)
        now, progress = self._services.clock(), self._progress
        done = pending.progress | _HEALTHY
        if error is None:
            self._save(**done, last_delivered=now)
        elif status in _SKIPPED:
            self._save(**done, skipped=progress.skipped + 1, last_error=error, last_error_at=now)
        else:
            since, failures = progress.failing_since or started, progress.failures + 1
            self._save(
                leased_until=0,
                failing_since=since,
                failures=failures,
                retry_at=started + wait_after(failures),
                disabled=status == _GONE or now - since >= _GIVING_UP_AFTER,
                last_error=error,
                last_error_at=now,
            )
            return False
        return True

    def _save(self, **fields: Any) -> None:
        """Also renews the lease, unless the fields end it. Repeating it changes nothing."""

        def decide(items: NotificationItems) -> Progress:
            current = items.progress(self._webhook.webhook_id)
            if current is None or current.lease != self._progress.lease:
                raise _LeaseLost
            saved = replace(current, **{"leased_until": self._services.clock() + LEASE, **fields})
            items.set_progress(saved.webhook_id, saved)
            return saved

        self._progress = self._services.notifications.transact(self._tenant, decide)
