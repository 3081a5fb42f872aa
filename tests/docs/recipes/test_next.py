import base64
import json
import subprocess
import uuid

import httpx
import pytest
from playwright.sync_api import expect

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
def browser(url):
    with httpx.Client(base_url=url, headers={"X-User": uuid.uuid4().hex}, trust_env=False, timeout=60) as http:
        yield http


def ask(browser, *texts, chat="1"):
    """Sends what `useChat` does, with the user's and the assistant's texts in turn. "slowly" is stopped at a word."""
    messages = [
        {"id": uuid.uuid4().hex, "role": "assistant" if at % 2 else "user", "parts": [{"type": "text", "text": text}]}
        for at, text in enumerate(texts)
    ]
    said = ""
    with browser.stream("POST", "/api/chat", json={"id": chat, "messages": messages}) as response:
        events = (json.loads(line[6:]) for line in response.raise_for_status().iter_lines() if line[6:7] == "{")
        start = next(events)
        for event in events:
            said += event.get("delta", "")
            if said and texts[-1] == "slowly":
                break
    return start["messageMetadata"]["ticket"], said


def answer_of(ticket):
    """The ids of the conversation and the message."""
    payload = json.loads(base64.urlsafe_b64decode(ticket.split(".")[1] + "=="))
    return payload["c"], payload["m"]


def vote(server, ticket):
    with Client(server.url, ticket) as reader:
        return reader.rate(*answer_of(ticket), 1)


def test_a_reader_chats_with_a_tool_and_rates_in_the_page(url, page, client, stored):
    page.goto(url, wait_until="networkidle")
    for count, text in enumerate(["day", "dogs"], 1):
        page.get_by_label("Message").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_text("About")).to_have_count(count, timeout=60_000)
        answer = answer_of(page.locator("thumbtally-rating").last.get_attribute("ticket"))
        messages = stored(*answer)

    assert [one.content for one in messages] == ["day", None, "Monday", "About Monday", "dogs", "About dogs"]
    assert messages[1].tool_calls[0]["function"] == {"name": "today", "arguments": "{}"}
    page.get_by_role("button", name="Good response").last.click()
    [record] = eventually(lambda: client.get_selections(answer[0], rater="visitor"))
    assert (record.message_id, record.value, record.model_id) == (answer[1], 1, "gpt-5")


def test_a_stopped_answer_keeps_its_text(browser, stored):
    ticket, said = ask(browser, "slowly")
    answer = stored(*answer_of(ticket))[-1]
    assert (said, answer.content, answer.status) == ("About ", "About ", "stopped")


def test_an_answer_given_while_thumbtally_is_down_is_stored_and_rated_afterwards(browser, server, relay, stored):
    relay.down = True
    ticket, said = ask(browser, "cats")
    eventually(lambda: relay.refused >= 2)
    relay.down = False
    assert [one.content for one in stored(*answer_of(ticket))] == ["cats", said]
    assert vote(server, ticket).model_id == "gpt-5"


def test_an_erased_user_comes_back(browser, server, stored, erase):
    old, said = ask(browser, "cats")
    erase(stored(*answer_of(old))[0].user_id)
    assert ask(browser, "cats", said, "dogs")[1] == "About dogs"
    new, _ = ask(browser, "birds", chat="2")
    stored(*answer_of(new))
    assert vote(server, new).value == 1
