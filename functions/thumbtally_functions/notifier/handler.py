"""The analytics table's stream starts this function when a change is logged, and so does a schedule each minute."""

import json
import os
from functools import cache
from typing import Any

from thumbtally import aws, deadline, telemetry
from thumbtally.storage.feedback.store import StreamChange
from thumbtally.wiring import get_services


def handle(event: dict[str, Any], context: object) -> None:
    dispatcher = get_services().dispatcher(_start_courier)
    with deadline.from_context(context):
        if "Records" not in event:
            dispatcher.each_minute()
            return
        tenants = {StreamChange.in_stream(record).tenant for record in event["Records"]}
        for tenant in tenants:
            with telemetry.log_and_continue("FailedNotifications", tenant=tenant):
                dispatcher.on_change(tenant)


def _start_courier(tenant: str, webhook_ids: list[str], alert_ids: list[str]) -> None:
    work = json.dumps({"tenant": tenant, "webhooks": webhook_ids, "alerts": alert_ids})
    _lambda_client().invoke(FunctionName=os.environ["COURIER_FUNCTION"], InvocationType="Event", Payload=work)


@cache
def _lambda_client() -> Any:
    return aws.client("lambda")
