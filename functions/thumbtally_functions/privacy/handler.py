from thumbtally.http.app import App
from thumbtally_functions.privacy import people, retention

app = App(retention.router, people.router)
handle = app.handle
