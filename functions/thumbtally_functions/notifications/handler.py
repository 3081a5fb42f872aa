from thumbtally.http.api import Api
from thumbtally.model.permissions import Caller, Scope
from thumbtally.notifications.alerts import Alerts
from thumbtally.notifications.webhooks import Webhooks
from thumbtally.wiring import Services
from thumbtally_functions.api.wire import Accepted, render_error
from thumbtally_functions.notifications import wire

api = Api(render_error)
handle = api.handle


@api.route("POST", "/v1/webhooks", Scope.ADMIN, statuses=(201,))
def create_webhook(services: Services, caller: Caller, body: wire.WebhookRequest) -> wire.WebhookCreated:
    """Post events to a URL from now on. This also needs the scope observability:read."""
    caller.require(Scope.OBSERVABILITY_READ)
    webhook = Webhooks(services, caller.tenant).add(body)
    return {"webhookId": webhook.webhook_id, "secret": webhook.secret}


@api.route("GET", "/v1/webhooks", Scope.ADMIN)
def list_webhooks(services: Services, caller: Caller) -> wire.Webhooks:
    """List the webhooks, oldest first, with how their deliveries are going."""
    return {"webhooks": [wire.webhook_json(*each) for each in Webhooks(services, caller.tenant).all()]}


@api.route("DELETE", "/v1/webhooks/{webhookId}", Scope.ADMIN)
def delete_webhook(services: Services, caller: Caller, webhook_id: str) -> Accepted:
    """Remove a webhook. Events that were waiting are not sent."""
    Webhooks(services, caller.tenant).remove(webhook_id)
    return {}


@api.route("POST", "/v1/webhooks/{webhookId}/test", Scope.ADMIN)
def test_webhook(services: Services, caller: Caller, webhook_id: str) -> wire.Tested:
    """Post a test event at once, and say how the receiver answered."""
    status, error = Webhooks(services, caller.tenant).test(webhook_id)
    return {"delivered": error is None, "status": status, "error": error}


@api.route("POST", "/v1/alerts", Scope.ADMIN, statuses=(201,))
def create_alert(services: Services, caller: Caller, body: wire.AlertRequest) -> wire.AlertCreated:
    """Check each hour whether the latest votes are worse than usual. This also needs the scope observability:read."""
    caller.require(Scope.OBSERVABILITY_READ)
    return {"alertId": Alerts(services, caller.tenant).add(body).alert_id}


@api.route("GET", "/v1/alerts", Scope.OBSERVABILITY_READ)
def list_alerts(services: Services, caller: Caller) -> wire.Alerts:
    """List the alerts, oldest first, with their states."""
    return {"alerts": [wire.alert_json(alert) for alert in Alerts(services, caller.tenant).all()]}


@api.route("POST", "/v1/alerts/preview", Scope.OBSERVABILITY_READ)
def preview_alert(services: Services, caller: Caller, body: wire.PreviewRequest) -> wire.Preview:
    """Say when such an alert would have fired on the stored votes, and how large a fall it can see."""
    return Alerts(services, caller.tenant).preview(body)


@api.route("DELETE", "/v1/alerts/{alertId}", Scope.ADMIN)
def delete_alert(services: Services, caller: Caller, alert_id: str) -> Accepted:
    """Remove an alert. One that is firing sends no alert.resolved."""
    Alerts(services, caller.tenant).remove(alert_id)
    return {}
