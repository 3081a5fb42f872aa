"""It never waits for a receiver, since that would hold back the stream, and with it other tenants' events."""

import json
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

from thumbtally import aws, deadline, telemetry
from thumbtally.model.instants import HOUR
from thumbtally.model.notifications import Progress, Roster
from thumbtally.notifications.alerts import latest_hour
from thumbtally.querying.changes import ChangeLog
from thumbtally.storage.feedback.store import StreamChange
from thumbtally.wiring import Services, get_services


def handle(event: dict[str, Any], context: object) -> None:
    """Woken by the stream or by the schedule. Whatever a run misses, the next minute's finds."""
    services = get_services()
    with deadline.from_context(context):
        if "Records" in event:
            for tenant in {StreamChange.in_stream(record).tenant for record in event["Records"]}:
                with telemetry.contained("FailedNotifications", tenant=tenant):
                    _on_change(services, tenant)
            return
        longest = 0
        for tenant, roster in services.notifications.rosters().items():
            if roster.webhooks or roster.alerts:
                with telemetry.contained("FailedNotifications", tenant=tenant):
                    longest = max(longest, _each_minute(services, tenant, roster))
        telemetry.count(NotificationDelaySeconds=longest // 1000)


def _on_change(services: Services, tenant: str) -> None:
    now, head = services.clock(), services.queries.change_log(tenant).head
    webhooks = services.notifications.progress(tenant)
    if not any(each.follows_log for each in webhooks):
        services.analytics.set_waking(tenant, False)
    _start_courier(tenant, [each.webhook_id for each in webhooks if each.trails_log(head, now) and each.is_free(now)])


def _each_minute(services: Services, tenant: str, roster: Roster) -> int:
    """Returns for how long the tenant's oldest work has been waiting."""
    now, log = services.clock(), services.queries.change_log(tenant)
    webhooks = services.notifications.progress(tenant)
    alerts = services.notifications.alerts(tenant) if roster.alerts else []
    behind = [each for each in webhooks if each.trails_log(log.head, now) or each.trails_notices(roster)]
    unchecked = [each for each in alerts if (each.checked or 0) < latest_hour(now)]
    _start_courier(
        tenant,
        [each.webhook_id for each in behind if each.is_free(now)],
        [each.alert_id for each in unchecked if now >= each.retry_at],
    )
    # The analytics table can be thrown away, and the wake-up with it.
    services.analytics.set_waking(tenant, any(each.follows_log for each in webhooks))
    waiting_since = [_waiting_since(log, each) or now for each in behind]
    waiting_since += [each.checked + HOUR if each.checked else each.created for each in unchecked]
    return now - min(waiting_since, default=now)


def _waiting_since(log: ChangeLog, progress: Progress) -> int | None:
    if progress.failing_since or progress.change is None or progress.log != log.head.log:
        return progress.failing_since
    logged = log.logged_after(progress.change)
    return logged and max(logged, progress.held_until)


def _start_courier(tenant: str, webhooks: Sequence[str], alerts: Sequence[str] = ()) -> None:
    if webhooks or alerts:
        work = json.dumps({"tenant": tenant, "webhooks": webhooks, "alerts": alerts})
        _lambda().invoke(FunctionName=os.environ["COURIER_FUNCTION"], InvocationType="Event", Payload=work)


@cache
def _lambda() -> Any:
    return aws.client("lambda")
