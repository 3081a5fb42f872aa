"""Renames the filter `source` to `feedbackSource` in stored webhooks and alerts. Release 2 took either name."""

import json
from dataclasses import replace
from typing import Any

from thumbtally.storage.notifications.store import NotificationItems
from thumbtally_cli.migrations.context import Context

_OLD_NAME = "source"
_NEW_NAME = "feedbackSource"
_LONGEST_VALUE = 200


def run(context: Context) -> None:
    notifications = context.services.notifications
    for tenant in notifications.rosters():
        notifications.transact(tenant, _rename_in_webhooks)
        notifications.transact(tenant, _rename_in_alerts)


def _rename_in_webhooks(items: NotificationItems) -> None:
    for webhook_id in items.roster().webhooks:
        webhook = items.webhook(webhook_id)
        if webhook is not None and _OLD_NAME in webhook.filters:
            items.set_webhook(replace(webhook, filters=_renamed(webhook.filters)))


def _rename_in_alerts(items: NotificationItems) -> None:
    for alert_id in items.roster().alerts:
        alert = items.alert(alert_id)
        if alert is not None and _OLD_NAME in alert.definition.filters:
            definition = alert.definition._replace(filters=_renamed(alert.definition.filters))
            items.set_alert(replace(alert, definition=definition))


def _renamed(filters: dict[str, Any]) -> dict[str, Any]:
    renamed = dict(filters)
    source = renamed.pop(_OLD_NAME)
    renamed.setdefault(_NEW_NAME, source)
    first = _as_compared(renamed[_NEW_NAME])
    second = _as_compared(source)
    if first != second:
        # A record had to match both values, so none did. No record has this source either, and a listing shows why.
        renamed[_NEW_NAME] = f"both {first} and {second}"[:_LONGEST_VALUE]
    return renamed


def _as_compared(value: object) -> str:
    """A filter compares a number or a boolean as its JSON text."""
    if isinstance(value, str):
        return value
    return json.dumps(value)
