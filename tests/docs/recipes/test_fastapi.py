import json
import sys
import uuid

import httpx
import pytest

from tests.support.waiting import eventually
from thumbtally.client import ApiError, Client
from thumbtally.model.tickets import Ticket

pytestmark = pytest.mark.slow

UVICORN = [sys.executable, "-m", "uvicorn", "--log-level", "warning", "--host", "127.0.0.1"]


@pytest.fixture(scope="module")
def url(hosting, project):
    # The folder `app` of the Next.js recipe is no package, so Python prefers app.py.
    with hosting(*UVICORN, "app:app", "--port") as (address, _):
        yield address


def visit(url):
    return httpx.Client(base_url=url, headers={"Cookie": f"visitor={uuid.uuid4()}"}, trust_env=False, timeout=60)


@pytest.fixture
def page(url):
    with visit(url) as http:
        yield http


def ask(page, text, history=(), chat="1"):
    """The last answer's ticket, the text that was streamed, and the history to go on with."""
    response = page.post(f"/chats/{chat}", json={"messages": [*history, {"role": "user", "content": text}]})
    lines = [json.loads(line) for line in response.raise_for_status().text.splitlines()]
    [*_, ticket] = (line["ticket"] for line in lines if "ticket" in line)
    return ticket, "".join(line.get("text", "") for line in lines), lines[-1]["messages"]


def ids_in(ticket):
    named = Ticket.parse_unverified(ticket)
    return named.conversation_id, named.message_id


def vote(server, ticket):
    with Client(server.url, ticket) as reader:
        return reader.rate(*ids_in(ticket), 1)


def models_of_votes(client, ticket):
    return [record.model_id for record in client.iter_feedback(message_id=ids_in(ticket)[1])]


def test_a_chat_with_a_tool_call_is_stored_once_and_can_be_rated(page, server, stored):
    _, _, history = ask(page, "day")
    ask(page, "cats", history)
    ticket, text, _ = ask(page, "cats", history)

    messages = stored(*ids_in(ticket))
    assert [one.role for one in messages] == [
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
        "assistant",
        "assistant",
    ]
    assert [one.parent_id for one in messages] == [None, *(one.id for one in messages[:5]), messages[4].id]
    assert (messages[1].tool_calls[0]["function"]["name"], messages[2].tool_call_id) == ("today", "call_1")
    assert messages[-1].content == text == "About cats"
    assert vote(server, ticket).model_id == "gpt-5"


def test_an_answer_is_rated_while_it_streams_and_keeps_its_text_when_stopped(page, server, client, stored):
    with page.stream("POST", "/chats/1", json={"messages": [{"role": "user", "content": "slowly"}]}) as response:
        lines = map(json.loads, response.iter_lines())
        ticket = next(lines)["ticket"]
        assert next(lines) == {"text": "About "}
        vote(server, ticket)
    assert stored(*ids_in(ticket))[-1].content == "About "
    eventually(lambda: models_of_votes(client, ticket) == ["gpt-5"])


def test_the_chat_works_with_thumbtally_down_and_is_stored_afterwards(page, server, client, relay, stored):
    relay.down = True
    ticket, text, _ = ask(page, "cats")
    assert (text, vote(server, ticket).model_id) == ("About cats", None)
    relay.down = False
    assert [one.content for one in stored(*ids_in(ticket))] == ["cats", "About cats"]
    eventually(lambda: models_of_votes(client, ticket) == ["gpt-5"])


def test_an_erased_user_comes_back(page, server, client, stored, erase):
    old, _, history = ask(page, "cats")
    erase(stored(*ids_in(old))[0].user_id)
    assert ask(page, "dogs", history)[1] == "About dogs"
    new, _, _ = ask(page, "birds", chat="2")
    stored(*ids_in(new))
    assert vote(server, new).value == 1
    with pytest.raises(ApiError, match="No such conversation"):
        vote(server, old)
    with pytest.raises(ApiError, match="No such conversation"):
        next(client.iter_messages(ids_in(old)[0]))
