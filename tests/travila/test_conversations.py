import pytest

from tests.support.calls import recorded_calls
from tests.support.tenants import TRAVILA, ok


def state(client, **fields):
    return ok(client.post(f"{TRAVILA}/conversation-state", json={"conversationKey": "c1", **fields}))


def send(client, **message):
    return client.post(f"{TRAVILA}/send-message", json={"conversationKey": "c1", "userMessage": message, "model": "x"})


def text(*parts):
    return [{"type": "CONTENT_PART_TYPE_TEXT", "content": part} for part in parts]


def register(tenant, numbers, content):
    messages = [{"id": f"m{number}", "role": "assistant", "content": content} for number in numbers]
    ok(tenant.http.post("/v1/conversations/c1/messages", json={"members": ["alice"], "messages": messages}))


def test_the_history_comes_with_its_thumbs_filled_in(tenant):
    tenant.register()
    tenant.register(message="m2")
    ok(tenant.vote(1, "bob"))
    ok(tenant.vote(0, "rita", feedbackSource="reviewer"))
    answer = state(tenant.as_user("alice"))
    [entry] = answer["messageHistory"][1].pop("feedback")
    assert (entry["ratedBy"], entry["thumbUp"]) == ("bob", True)
    assert answer == {
        "messageHistory": [
            {"role": "ROLE_USER", "sequence": "1", "content": text("A question")},
            {"role": "ROLE_ASSISTANT", "sequence": "2", "content": text("An answer")},
            {"role": "ROLE_USER", "sequence": "3", "content": text("A question")},
            {"role": "ROLE_ASSISTANT", "sequence": "4", "content": text("An answer")},
        ]
    }


def test_a_thousand_messages_take_three_calls(tenant, keys_stay_cached):
    for start in range(1, 1001, 100):
        register(tenant, range(start, start + 100), "Short")
    ok(tenant.vote(message="m1000"))
    alice = tenant.on_behalf_of("alice")
    with recorded_calls("ReadingFunction") as calls:
        answer = state(alice)
    assert [call.operation for call in calls] == ["BatchGetItem", "Query", "Query"]
    assert [message["sequence"] for message in answer["messageHistory"]] == [str(n) for n in range(1, 1001)]
    assert "feedback" in answer["messageHistory"][-1]
    assert "nextPageToken" not in answer


def test_a_history_too_large_for_one_answer_comes_in_pages(tenant):
    for start in range(1, 25, 4):
        register(tenant, range(start, start + 4), "x" * 250_000)
    alice = tenant.on_behalf_of("alice")
    first = state(alice)
    second = state(alice, pageToken=first["nextPageToken"])
    assert [int(message["sequence"]) for message in first["messageHistory"] + second["messageHistory"]] == [
        *range(1, 25)
    ]
    assert "nextPageToken" not in second


def test_a_sent_message_is_appended_and_its_feedback_ignored(tenant):
    tenant.register()
    alice = tenant.as_user("alice")
    forged = [{"kind": "FEEDBACK_KIND_THUMB", "thumbUp": True, "ratedBy": "bob"}]
    assert ok(send(alice, role="ROLE_USER", content=text("One", "Two"), feedback=forged)) == {"sequence": "3"}
    assert state(alice)["messageHistory"][2] == {"role": "ROLE_USER", "sequence": "3", "content": text("One\nTwo")}
    assert tenant.live() == []


@pytest.mark.parametrize(
    "message",
    [
        {"role": "ROLE_ASSISTANT", "content": text("Hello")},
        {"content": []},
        {"content": text("")},
        {"content": [{"type": "CONTENT_PART_TYPE_IMAGE", "content": "x"}]},
    ],
)
def test_only_a_users_text_can_be_sent(tenant, message):
    tenant.register()
    response = send(tenant.on_behalf_of("alice"), **message)
    assert (response.status_code, response.json()["message"][:12]) == (400, "userMessage.")
