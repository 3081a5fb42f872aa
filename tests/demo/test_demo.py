"""The demo's generated votes and its chat backend."""

import re
import time
from unittest.mock import patch

import httpx
import pytest

from tests.support.serve import served
from tests.support.wsgi import http_client
from thumbtally.client import Client, Unreachable
from thumbtally_cli.demo import filling
from thumbtally_cli.demo.chat import with_chat
from thumbtally_cli.demo.votes import TAG


@pytest.fixture
def client(stack, tenant):
    return Client("http://127.0.0.1", tenant.key, transport=httpx.WSGITransport(stack.app))


def test_serve_with_demo_has_a_chat_and_fills_only_the_demo_tenant():
    with served("--demo") as server, httpx.Client(base_url=server.url, timeout=60) as http:

        def latest(key):
            return http.get("/v1/feedback", headers={"X-API-Key": key}).raise_for_status().json()["feedback"]

        demo_key = re.search(r"Demo key: +(\S+)", server.greeting)[1]
        deadline = time.monotonic() + 60
        while not (votes := latest(demo_key)) and time.monotonic() < deadline:
            time.sleep(0.2)
        assert {tuple(vote["tags"]) for vote in votes} == {(TAG,)}
        assert latest(server.key) == []
        assert "Sample chat" in http.get("/demo").text


def test_restarts_finish_an_interrupted_fill_and_add_nothing(client, tenant, monkeypatch):
    monkeypatch.setattr(filling, "BATCH", 4)
    whole = client.import_feedback

    def cut_short(rows):
        whole(rows[:2])
        raise Unreachable("Stopped.")

    with patch.object(client, "import_feedback", cut_short):
        filling.fill(client, count=8)
    filling.fill(client, count=8)
    with patch.object(client, "import_feedback") as third_import:
        filling.fill(client, count=8)

    tenant.settle()
    assert [record.tags for record in client.iter_feedback()] == [(TAG,)] * 8
    assert tenant.analytics(include="answers", tag=TAG)["totals"]["answers"] == 24
    third_import.assert_not_called()


@pytest.mark.parametrize(
    "body", ["not JSON", '{"conversation": "a/b", "text": "Hello"}', '{"conversation": "a", "text": " \\n"}']
)
def test_the_chat_refuses_a_malformed_question(stack, tenant, body):
    response = http_client(with_chat(stack.app, tenant.key)).post("/demo/messages", content=body)
    assert (response.status_code, "conversation id" in response.json()["error"]) == (400, True)
