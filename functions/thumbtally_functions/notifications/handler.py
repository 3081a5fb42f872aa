from thumbtally.http.app import App
from thumbtally_functions.notifications import alerts, webhooks

app = App(webhooks.router, alerts.router)
handle = app.handle
