"""What the recorder leaves on the real server."""

import json
import re
from datetime import UTC, datetime

import httpx
import pytest
from openai.types.chat import ChatCompletionMessage

from thumbtally.client import Client, Recorder
from thumbtally.client.recording import outbox
from thumbtally.model.limits import CONTENT_BYTES

CALL = {"id": "call_1", "type": "function", "function": {"name": "mail", "arguments": '{"to": "ann@example.com"}'}}
TOOLS = [{"type": "function", "function": {"name": "mail"}}]


class Wire(httpx.HTTPTransport):
    """Keeps what is sent. With `lossy`, the answer to every other call is lost after the server has acted."""

    def __init__(self):
        super().__init__()
        self.sent, self.lossy = [], False

    def handle_request(self, request):
        self.sent.append(request.content.decode())
        response = super().handle_request(request)
        if self.lossy and len(self.sent) % 2:
            response.close()
            raise httpx.ReadTimeout("lost")
        return response


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture
def new_recorder(live_url, tenant, wire, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_PAUSE", 0.001)
    return lambda **options: Recorder(live_url, tenant.key, transport=wire, **options)


def user(text):
    return {"role": "user", "content": text}


def turn(recorder, history, text, **late):
    """An answer that is stored while it streams. Returns the history with it."""
    with recorder.answer("c1", "ann", history, tools=TOOLS, model_id="small") as answer:
        assert recorder.flush(60)
        answer.write(text)
        answer.set(**late)
    assert recorder.flush(60)
    return [*history, {"role": "assistant", "content": text}]


def tree(client):
    """Each message's text, and the position of its parent."""
    messages = list(client.iter_messages("c1"))
    positions = {message.id: at for at, message in enumerate(messages)}
    return [(message.content, positions.get(message.parent_id)) for message in messages]


@pytest.mark.parametrize("lossy", [False, True])
@pytest.mark.parametrize("one_process", [True, False])
def test_turns_regenerations_and_edits_make_one_tree(one_process, lossy, new_recorder, wire, client):
    shared, wire.lossy = new_recorder(), lossy
    recorder = (lambda: shared) if one_process else new_recorder
    first = turn(recorder(), [{"role": "developer", "content": "Be brief."}, user("Q1")], "A1")
    turn(recorder(), [*first, user("Q2")], "A2")
    again = turn(recorder(), [*first, user("Q2")], "A2 again")
    turn(recorder(), [*again, user("Q3")], "A3")
    turn(recorder(), [*first, user("Q2 edited")], "A2 edited")
    assert tree(client) == [
        *[("Be brief.", None), ("Q1", 0), ("A1", 1), ("Q2", 2), ("A2", 3), ("A2 again", 3)],
        *[("Q3", 5), ("A3", 6), ("Q2 edited", 2), ("A2 edited", 8)],
    ]
    assert len(wire.sent) == 5 * 2 * (2 if lossy else 1)
    assert {one.user_id for one in client.iter_messages("c1") if one.role == "user"} == {"ann"}


def test_an_answer_is_rated_while_it_streams_and_its_model_is_corrected_later(new_recorder, wire, client):
    recorder, wire.lossy, began = new_recorder(), True, datetime.now(UTC).replace(microsecond=0)
    with recorder.answer("c1", "ann", [user("Q")], model_id="router") as answer:
        assert recorder.flush(60)
        early = client.rate("c1", answer.id, 1, rater="ann")
        answer.write("A")
        answer.set(model_id="large")
    answer.set(trace_id="t1")
    assert recorder.flush(60)
    late = client.rate("c1", answer.id, 0, rater="ann")
    assert (early.model_id, late.model_id, late.trace_id) == ("router", "large", "t1")
    turn(recorder, [user("Q"), {"role": "assistant", "content": "A"}, user("Q2")], "A2")
    assert tree(client) == [("Q", None), ("A", 0), ("Q2", 1), ("A2", 2)]
    assert all(message.created_at >= began for message in client.iter_messages("c1"))


def test_a_regenerated_answer_follows_its_prompt_when_the_host_has_ids(new_recorder, client):
    for text in ("first", "second"):
        turn(new_recorder(), [{"id": "q", **user("Q")}], text)
    assert tree(client) == [("Q", None), ("first", 0), ("second", 0)]


def talk_with_a_tool(recorder):
    image = {"type": "image_url", "image_url": {"url": "data:," + "x" * 2_000_000}}
    history = [{**user([{"type": "text", "text": "Mail ann@example.com"}, image]), "name": "Ann"}]
    called = ChatCompletionMessage(role="assistant", tool_calls=[{**CALL, "index": 0}], reasoning="ann@example.com")
    turn(recorder, history, None, tool_calls=called.tool_calls)
    history += [called, {"role": "tool", "tool_call_id": "call_1", "content": "Sent to ann@example.com"}]
    with recorder.answer("c1", "ann", history) as answer:
        answer.write("Mailed ann@exa")
        answer.write("mple.com")
    turn(recorder, [*history, {"role": "assistant", "content": "Mailed ann@example.com"}, user("Thanks")], "Welcome")


def test_redacted_text_never_leaves_the_host_and_still_matches_its_history(new_recorder, wire, client, tenant):
    talk_with_a_tool(new_recorder(redact=lambda text: re.sub(r"\w+@\w+\.com", "[mail]", text)))
    assert "example" not in "".join(wire.sent)
    texts = ["Mail [mail]\n[image_url]", None, "Sent to [mail]", "Mailed [mail]", "Thanks", "Welcome"]
    assert tree(client) == list(zip(texts, [None, *range(5)], strict=True))
    assert list(client.iter_messages("c1"))[1].tool_calls[0]["function"]["arguments"] == '{"to": "[mail]"}'
    assert tenant.analytics(include="answers")["totals"]["answers"] == 2


def test_without_text_the_shape_and_the_count_of_answers_remain(new_recorder, wire, client, tenant):
    talk_with_a_tool(new_recorder(store_text=False))
    assert not re.search("example|Ann|Thanks|Welcome", "".join(wire.sent))
    assert tree(client) == [(None, parent) for parent in [None, *range(5)]]
    assert tenant.analytics(include="answers")["totals"]["answers"] == 2


def test_text_that_the_api_would_refuse_is_cut_or_mended_and_the_chat_goes_on(new_recorder, client):
    history = turn(new_recorder(), [user("é" * CONTENT_BYTES)], "Half \ud83d")
    turn(new_recorder(), [*history, user("Q2")], "\ud83d\ude00")
    [(long, _), *rest] = tree(client)
    assert long.strip("é") == "\n[truncated]"
    assert rest == [("Half \ufffd", 0), ("Q2", 1), ("😀", 2)]


def test_a_long_history_is_one_chain_and_its_next_turn_takes_two_calls(new_recorder, wire, client):
    recorder = new_recorder()
    history = turn(recorder, [user(str(at)) for at in range(100)], "A")
    wire.sent.clear()
    turn(recorder, [*history, user("Q")], "B")
    assert [parent for _, parent in tree(client)] == [None, *range(102)]
    assert [[message.get("content") for message in json.loads(body)["messages"]] for body in wire.sent] == [
        ["Q", None],
        ["B"],
    ]


def test_a_history_goes_on_from_the_newer_of_two_equal_answers_in_any_process(new_recorder, client):
    recorder = new_recorder()
    turn(recorder, [user("Q1")], "A1")
    turn(recorder, [user("Q1")], "A1")
    history = turn(recorder, [user("Q1"), {"role": "assistant", "content": "A1"}, user("Q2")], "A2")
    turn(new_recorder(), [*history, user("Q3")], "A3")
    assert tree(client) == [("Q1", None), ("A1", 0), ("A1", 0), ("Q2", 2), ("A2", 3), ("Q3", 4), ("A3", 5)]


def test_a_vote_by_ticket_before_the_recording_follows_its_answer(new_recorder, wire, live_url, client, tenant):
    recorder = new_recorder()
    with recorder.answer("c1", "ann", [user("Q")], model_id="small") as answer:
        with Client(live_url, answer.ticket) as reader:
            assert reader.rate("c1", answer.id, 1).model_id is None
        answer.write("A")
    assert recorder.flush(60)
    assert (len(wire.sent), tree(client)) == (1, [("Q", None), ("A", 0)])
    assert [(vote["modelId"], vote["status"]) for vote in tenant.live(include="content")] == [("small", "complete")]


def test_no_ticket_is_stored_wherever_it_comes_back(new_recorder, wire, client):
    recorder = new_recorder(redact=lambda text: text.replace("tk1", "TK"))
    with recorder.answer("c1", "ann", [user("Q1")]) as first:
        first.set(metadata={"ticket": first.ticket, "page": 1})
        first.write("A1")
    metadata = {"thumbtally": {"ticket": first.ticket}, "page": 1, "links": [f"/rate#{first.ticket}&value=1"]}
    history = [user("Q1"), {"role": "assistant", "content": "A1", "ticket": first.ticket}]
    turn(recorder, [*history, {**user(f"Is {first.ticket} mine?"), "metadata": metadata}], "A2")
    assert first.ticket.split(".")[2] not in "".join(wire.sent)
    assert [(message.content, message.metadata) for message in client.iter_messages("c1")][1:3] == [
        ("A1", {"page": 1}),
        ("Is [ticket] mine?", {"page": 1, "links": ["/rate#[ticket]&value=1"]}),
    ]


@pytest.mark.parametrize("options", [{"store_text": False}, {"redact": lambda text: text.replace("ann@", "*@")}])
def test_metadata_names_and_tools_are_private_too(options, new_recorder, wire, client):
    recorder = new_recorder(**options)
    private = {"name": "ann@x", "metadata": {"to": ["ann@x"], "ann@x": 1}}
    tools = [{"name": "mail", "description": "Mails ann@x", "input_schema": {"enum": ["ann@x"]}}]
    with recorder.answer("c1", "ann", [user("Q") | private], tools=tools, system="Serve ann@x", **private) as answer:
        assert recorder.flush(60)
        answer.set(metadata={"late": "ann@x"})
    assert recorder.flush(60)
    assert "ann@" not in "".join(wire.sent)
    [page] = client.iter_message_pages("c1")
    stored = [(message.name, message.metadata) for message in page.messages[1:]]
    if "redact" in options:
        assert stored == [("*@x", {"to": ["*@x"], "*@x": 1}), ("*@x", {"late": "*@x"})]
        assert page.tools[0]["function"]["description"] == "Mails *@x"
    else:
        assert (stored, page.tools) == ([(None, None)] * 2, None)


@pytest.mark.parametrize("lossy", [False, True])
@pytest.mark.parametrize(("redact", "stored"), [(None, "Call 555 1234"), (str.swapcase, "cALL 555 1234")])
def test_an_open_answer_is_flushed_with_its_text_so_far_and_goes_on(redact, stored, lossy, new_recorder, wire, client):
    recorder, wire.lossy = new_recorder(redact=redact), lossy
    answer = recorder.answer("c1", "ann", [])
    answer.write("Call 555")
    assert recorder.flush(60)
    assert [(message.content, message.status) for message in client.iter_messages("c1")] == [(stored[:8], None)]
    answer.write(" 1234")
    del answer  # It is never ended.
    assert recorder.flush(60)
    assert [(message.content, message.status) for message in client.iter_messages("c1")] == [(stored, None)]


def test_text_that_is_redacted_only_when_whole_replaces_what_a_flush_sent(new_recorder, client):
    recorder = new_recorder(redact=lambda text: text.replace("555 1234", "[phone]"))
    with recorder.answer("c1", "ann", []) as answer:
        for words in ("Call 555", " 1234", " now"):
            answer.write(words)
            assert recorder.flush(60)
    assert tree(client) == [("Call [phone] now", None)]


def test_an_agents_steps_come_between_the_prompt_and_the_answer(new_recorder, client):
    errors = []
    recorder = new_recorder(on_error=errors.append)
    steps = [{"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "tool_call_id": "call_1", "content": "Sent"}]
    with recorder.answer("c1", "ann", [user("Q1")]) as answer:
        assert answer.ticket
        answer.add_steps(steps)
        answer.write("A1")
    with recorder.answer("c1", "ann", [user("Q1"), *steps, {"role": "assistant", "content": "A1"}, user("Q2")]) as late:
        assert recorder.flush(60)
        late.add_steps(steps)
        late.write("A2")
    assert recorder.flush(60)
    assert tree(client) == list(zip(["Q1", None, "Sent", "A1", "Q2", "A2"], [None, *range(5)], strict=True))
    assert [f"{late.id}: steps: came after" in str(error) for error in errors] == [True]


def test_a_message_is_overwritten(client, tenant):
    tenant.register(modelId="router")
    message = client.update_message("c1", "m1", content="Redacted", model_id="large")
    assert (message.content, message.model_id) == ("Redacted", "large")
    assert list(client.iter_messages("c1"))[-1] == message
