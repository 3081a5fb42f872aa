import json
import subprocess
import uuid

import httpx
import pytest

from tests.support.waiting import eventually
from thumbtally.client import Client

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def url(node, project, environment, hosting):
    program = [node, "node_modules/next/dist/bin/next"]
    subprocess.run([*program, "build"], cwd=project, env=environment, check=True, timeout=600)
    with hosting(*program, "start", "--hostname", "127.0.0.1", "--port") as (address, _):
        yield address


@pytest.fixture
def page(url):
    with httpx.Client(base_url=url, headers={"X-User": uuid.uuid4().hex}, trust_env=False, timeout=60) as http:
        yield http


def ask(page, *texts, chat="1"):
    """Sends what `useChat` does, with the user's and the assistant's texts in turn. "slowly" is stopped at a word."""
    messages = [
        {"id": uuid.uuid4().hex, "role": "assistant" if at % 2 else "user", "parts": [{"type": "text", "text": text}]}
        for at, text in enumerate(texts)
    ]
    said = ""
    with page.stream("POST", "/api/chat", json={"id": chat, "messages": messages}) as response:
        events = (json.loads(line[6:]) for line in response.raise_for_status().iter_lines() if line[6:7] == "{")
        start = next(events)
        for event in events:
            said += event.get("delta", "")
            if said and texts[-1] == "slowly":
                break
    return (start["messageMetadata"]["conversation"], start["messageId"]), said


def vote(page, server, answer):
    with Client(server.url, page.post("/api/token").json()["token"]) as reader:
        return reader.rate(*answer, 1)


def test_turns_are_stored_once_and_can_be_rated(page, server, stored):
    first, said = ask(page, "cats")
    stored(*first)
    second, _ = ask(page, "cats", said, "dogs")
    assert [one.content for one in stored(*second)] == ["cats", "About cats", "dogs", "About dogs"]
    assert vote(page, server, second).model_id == "gpt-5"


def test_a_stopped_answer_keeps_its_text(page, stored):
    answer, said = ask(page, "slowly")
    assert stored(*answer)[-1].content == said == "About "


def test_the_chat_works_with_thumbtally_down_and_the_next_turn_brings_its_text(page, relay, stored):
    relay.down = True
    _, said = ask(page, "cats")
    assert (said, page.post("/api/token").status_code) == ("About cats", 503)
    eventually(lambda: relay.refused >= 4)
    relay.down = False
    answer, _ = ask(page, "cats", said, "dogs")
    assert [one.content for one in stored(*answer)] == ["cats", "About cats", "dogs", "About dogs"]


def test_an_erased_user_comes_back(page, server, stored, erase):
    old, said = ask(page, "cats")
    erase(stored(*old)[0].user_id)
    assert ask(page, "cats", said, "dogs")[1] == "About dogs"
    new, _ = ask(page, "birds", chat="2")
    stored(*new)
    assert vote(page, server, new).value == 1
