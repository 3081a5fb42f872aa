"""The notifier starts this function with a tenant and the ids of its webhooks and alerts that have work due.

A failure ends only the work of its own webhook or alert, which the notifier's schedule then starts again.
"""

from contextvars import copy_context
from threading import Thread
from typing import Any

from thumbtally import deadline, telemetry
from thumbtally.notifications.delivery import Deliveries
from thumbtally.wiring import get_services


def handle(event: dict[str, Any], context: object) -> None:
    tenant = event["tenant"]
    services = get_services()
    deliveries = services.deliveries(tenant)
    threads: list[Thread] = []
    with deadline.from_context(context):
        try:
            for webhook_id in event["webhooks"]:
                threads.append(_start_delivery(deliveries, webhook_id))
            for alert_id in event["alerts"]:
                with telemetry.log_and_continue("FailedNotifications", tenant=tenant, alert=alert_id):
                    services.alert_checker(tenant).check_in_background(alert_id)
            if event["alerts"]:
                for webhook_id in deliveries.with_notices_due():
                    threads.append(_start_delivery(deliveries, webhook_id))
        finally:
            for thread in threads:
                thread.join()


def _start_delivery(deliveries: Deliveries, webhook_id: str) -> Thread:
    """Each webhook has its own thread, so that a slow receiver delays no other."""

    def deliver() -> None:
        with telemetry.log_and_continue("FailedNotifications", tenant=deliveries.tenant, webhook=webhook_id):
            deliveries.deliver(webhook_id)

    # The context carries the function's deadline into the thread.
    thread = Thread(target=copy_context().run, args=[deliver], daemon=True)
    thread.start()
    return thread
