"""A failure ends only its own webhook's or alert's work, which the schedule then starts again."""

from contextvars import copy_context
from threading import Thread
from typing import Any

from thumbtally import deadline, telemetry
from thumbtally.notifications.alerts import Alerts
from thumbtally.notifications.delivery import deliver
from thumbtally.wiring import get_services


def handle(event: dict[str, Any], context: object) -> None:
    services, tenant = get_services(), event["tenant"]
    threads: list[Thread] = []

    def send(webhook_id: str) -> None:
        with telemetry.contained("FailedNotifications", tenant=tenant, webhook=webhook_id):
            deliver(services, tenant, webhook_id)

    def start(webhook_id: str) -> None:
        """Each webhook has a thread, so that a slow receiver holds back no other. The deadline goes with it."""
        threads.append(Thread(target=copy_context().run, args=[send, webhook_id], daemon=True))
        threads[-1].start()

    with deadline.from_context(context):
        try:
            for webhook_id in event["webhooks"]:
                start(webhook_id)
            for alert_id in event["alerts"]:
                with telemetry.contained("FailedNotifications", tenant=tenant, alert=alert_id):
                    Alerts(services, tenant, in_a_request=False).check(alert_id)
            if event["alerts"]:
                roster = services.notifications.reading(tenant).roster()
                for progress in services.notifications.progress(tenant):
                    if progress.trails_notices(roster):
                        start(progress.webhook_id)
        finally:
            for thread in threads:
                thread.join()
