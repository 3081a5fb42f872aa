"""OpenAI's and Anthropic's messages are stored in one form. The TypeScript recorder's tests read the same cases."""

import json
from pathlib import Path

import pytest

from tests.support.chats import Chat, answer, user
from thumbtally.client import ApiError, Recorder

CASES = json.loads(Path(__file__).with_name("conversion_cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['sdk']}: {case['name']}")


def function_call(call_id, **fields):
    return {"type": "function_call", "call_id": call_id, "name": "look", "arguments": "{}", **fields}


def tool_result(call_id, content="Found"):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content}


@each_case
def test_the_server_stores_it_once_from_a_request_and_from_the_client(case, tenant, client):
    chat = Chat(tenant)
    ids = chat.send(*case["messages"], tools=case.get("tools"))
    assert (chat.turns(), chat.page()["tools"]) == (case["stored"], case.get("storedTools"))
    assert len(ids) == len(case["messages"])
    assert [placed.id for placed in client.register_messages("c1", case["messages"], tools=case.get("tools"))] == ids
    assert chat.turns() == case["stored"]


@each_case
def test_the_recorder_stores_the_same(case, tenant, live_url):
    recorder = Recorder(live_url, tenant.key)
    with recorder.answer("c1", "ann", case["messages"], tools=case.get("tools")) as recorded:
        recorded.write("Done.")
    assert recorder.flush(60)
    chat = Chat(tenant)
    assert (chat.turns(), chat.page()["tools"]) == ([*case["stored"], answer("Done.")], case.get("storedTools"))


def test_a_message_that_becomes_several_starts_at_its_parent_and_is_listed_as_the_last(tenant):
    chat = Chat(tenant)
    chat.send(answer("First", id="a1"), answer("Second", id="a2"))
    several = user([tool_result("1", "One"), tool_result("2", "Two"), {"type": "text", "text": "Go on"}], id="q")
    reasoning = {"type": "reasoning", "summary": []}
    ids = chat.send(several | {"parentId": "a1"}, reasoning, function_call("3"), function_call("4"), reasoning)
    assert chat.tree()[2:] == [(1, "One"), (3, "Two"), (4, "Go on"), (5, None)]
    [*_, (step_id,)] = chat.stored("id")
    assert ids == ["q", step_id, step_id, step_id, step_id]


def test_the_client_keeps_a_step_whole_where_it_splits_a_long_history(tenant, client):
    prompts = [user(str(number)) for number in range(99)]
    result = {"type": "function_call_output", "call_id": "1", "output": "Found"}
    placed = client.register_messages("c1", [*prompts, function_call("1", id="x"), function_call("2", id="y"), result])
    assert [each.sequence for each in placed[-3:]] == [100, 100, 101]
    [*_, step, last] = client.iter_messages("c1")
    assert (len(step.tool_calls), last.parent_id) == (2, step.id)
    with pytest.raises(ApiError, match="must have an id"):
        client.register_messages("c2", [*prompts, user("More"), function_call(None)])


@pytest.mark.parametrize(
    ("messages", "named"),
    [
        ([function_call(None)], "messages[0]"),
        ([{"type": "function_call_output", "output": "Found"}], "messages[0].output"),
        ([{"type": ["function_call"]}], "messages[0].type"),
        ([answer([{"type": "tool_use", "id": "1", "input": {}}])], "messages[0].content[0]"),
        ([user([tool_result("1"), tool_result("2")]), user([tool_result("x" * 201)])], "messages[1].toolCallId"),
        ([user([{"type": "input_text", "text": None}])], "messages[0].content[0]"),
        ([answer(toolCalls=3), function_call("1")], "messages[0].toolCalls"),
        ([user([tool_result("1")] * 600)] * 2, "messages"),
        ([{"type": "reasoning"}], "messages"),
        (["Hi"], "messages[0]"),
    ],
)
def test_what_is_malformed_is_named_and_nothing_is_stored(tenant, messages, named):
    chat = Chat(tenant)
    response = chat.post(*messages)
    assert (response.status_code, response.json()["error"].partition(": ")[0]) == (400, named)
    assert chat.http.get(chat.path).status_code == 404
