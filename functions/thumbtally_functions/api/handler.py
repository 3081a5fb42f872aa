from thumbtally.http.app import App
from thumbtally_functions.api import feedback_types, messages, records, service, votes

app = App(service.router, messages.router, votes.router, records.router, feedback_types.router)
handle = app.handle
