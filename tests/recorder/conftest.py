import json
import threading

import httpx
import pytest

from thumbtally.client import Recorder
from thumbtally.client.recording import outbox


class Server:
    """Takes every call, and keeps those that it answered. `fault` may answer or raise in its place."""

    def __init__(self):
        self.calls, self.tries, self.fault = [], 0, lambda request: None
        self.open = threading.Event()
        self.open.set()

    def __call__(self, request):
        self.tries += 1
        assert self.open.wait(60)
        if response := self.fault(request):
            return response
        body = json.loads(request.content)
        self.calls.append((request.method, request.url.path.split("/")[3], body))
        placed = [
            {"id": one.get("id", f"stored-{at}"), "sequence": 1} for at, one in enumerate(body.get("messages", ()))
        ]
        patched = {"id": "m", "role": "assistant", "sequence": 1, "createdAt": "2026-03-14T12:00:00Z"}
        return httpx.Response(200, json={"messages": placed, "message": patched})

    def go_down(self):
        def refuse(request):
            raise httpx.ConnectError("refused")

        self.fault = refuse

    def come_back(self):
        self.fault = lambda request: None

    def messages(self):
        return [message for *_, body in self.calls for message in body.get("messages", ())]


@pytest.fixture
def server():
    return Server()


@pytest.fixture
def errors():
    return []


@pytest.fixture
def new_recorder(server, errors, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(outbox, "LONGEST_PAUSE", 0.01)
    made = []

    def make(**options):
        options = {"on_error": errors.append, "transport": httpx.MockTransport(server), **options}
        made.append(Recorder("http://127.0.0.1", "sk_test", **options))
        return made[-1]

    yield make
    server.come_back()
    server.open.set()
    for recorder in made:
        recorder.close()


@pytest.fixture
def recorder(new_recorder):
    return new_recorder()
