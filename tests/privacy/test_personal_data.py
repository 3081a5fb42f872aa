"""Access, the erasure's receipt, and what goes with a conversation."""

from tests.support.chats import CALL, Chat, answer, user
from tests.support.retention import days_ago, erase, personal_data, stored, sweep
from tests.support.tenants import ok
from thumbtally.http.paging import write_cursor

NOTHING = {"records": 0, "messages": 0, "conversations": 0}


def test_access_hands_over_their_own_and_only_counts_the_rest(tenant):
    shared, own = Chat(tenant, "shared"), Chat(tenant, "own")
    shared.send(
        {"role": "system", "content": "House rules"},
        user("eve 1", userId="eve"),
        answer(tool_calls=[CALL]),
        {"role": "tool", "content": "eve 2", "tool_call_id": "call_1"},
        {"role": "system", "content": "Reminder"},
        answer("eve 3", id="m1"),
        user("Bob asks", userId="bob"),
        answer("Bob's answer", id="m2"),
        members=["eve", "bob"],
    )
    own.send(
        {"role": "system", "content": "Secret"}, user("eve 4"), answer("eve 5", id="m1", traceId="t"), members=["eve"]
    )
    for value in (1, 0):
        ok(tenant.vote(value, "eve", "shared", comment="eve's vote"))
    ok(tenant.vote(1, "bob", "shared", comment="Bob's vote"))
    ok(tenant.vote(1, "rita", "own", feedbackSource="reviewer", comment="Secret"))
    tenant.load(*({"feedbackUserId": "rita", "comment": "Secret"} | on for on in ({"traceId": "t"}, {"userId": "eve"})))

    found = personal_data(tenant, "eve")

    assert sorted((each["conversationId"], each["content"] or "") for each in found["messages"]) == [
        *(("own", f"eve {number}") for number in (4, 5)),
        *(("shared", content) for content in ("", "eve 1", "eve 2", "eve 3")),
    ]
    assert [each["comment"] for each in found["records"]] == ["eve's vote"] * 2
    assert found["others"] == {"records": 4, "messages": 1, "conversations": 1}
    assert erase(tenant, "eve") == found["total"] == {"records": 6, "messages": 7, "conversations": 1}
    left = ["House rules", None, None, None, "Reminder", None, "Bob asks", "Bob's answer"]
    assert [content for (content,) in shared.stored("content")] == left
    assert [(each["feedbackUserId"], each["comment"], each["userId"]) for each in tenant.live()] == [
        ("bob", None, None)
    ]
    assert tenant.analytics(include="answers")["totals"]["answers"] == 2
    assert personal_data(tenant, "eve")["total"] == erase(tenant, "eve") == erase(tenant, "mistyped") == NOTHING


def test_an_answer_that_is_still_streaming_stays_empty_and_keeps_another_users_id(tenant):
    chat = Chat(tenant)
    chat.send(user("Mine", userId="eve"), answer(id="m1", userId="bob-id"))
    erase(tenant, "eve")
    chat.send(answer("About Eve", id="m1"))
    assert chat.stored("content", "userId") == [(None, None), (None, "bob-id")]
    erase(tenant, "bob-id")
    assert "bob-id" not in stored(tenant)


def test_access_pages_through_equal_times_and_long_conversations(tenant, monkeypatch):
    monkeypatch.setattr("thumbtally_functions.privacy.people._ENTRIES_IN_A_PAGE", 3)
    for name in ("c1", "c2"):
        Chat(tenant, name).send(*(user(f"{name} {number}") for number in range(5)), members=["eve"])
    tenant.load(*({"feedbackId": f"f{n}", ("feedbackUserId", "userId")[n % 2]: "eve"} for n in range(9)))
    found = personal_data(tenant, "eve")
    assert sorted(each["feedbackId"] for each in found["records"]) == [f"f{n}" for n in range(9)]
    assert sorted(each["content"] for each in found["messages"]) == [f"c{c} {n}" for c in (1, 2) for n in range(5)]
    assert found["others"] == NOTHING | {"conversations": 2}
    for cursor in ("", "x", write_cursor(""), write_cursor("0 1 2 3"), write_cursor(7)):
        refused = tenant.http.post("/v1/access", json={"userId": "eve", "cursor": cursor})
        assert (refused.status_code, "cursor" in refused.text) == (400, True)


def test_a_deleted_conversation_takes_its_free_standing_records_though_none_is_counted_yet(tenant):
    for name, traces in (("c1", ("own", "both")), ("c2", ("both",))):
        Chat(tenant, name).send(*(answer("Text", id=trace, traceId=trace) for trace in traces))
    about = {"thread": {"threadId": "c1"}, "own": {"traceId": "own"}, "both": {"traceId": "both"}, "neither": {}}
    tenant.load({"feedbackId": "moved", "threadId": "c1"})
    with tenant.stack.paused():
        tenant.load({"feedbackId": "moved", "threadId": "c3"}, *({"feedbackId": n} | on for n, on in about.items()))
        ok(tenant.http.delete("/v1/conversations/c1"))
        sweep(tenant.stack)
    assert {each["feedbackId"] for each in tenant.live()} == {"both", "neither", "moved"}
    ok(tenant.http.delete("/v1/conversations/c2"))
    assert {each["feedbackId"] for each in tenant.live()} == {"neither", "moved"}


def test_an_import_skips_a_persons_rows_from_before_their_erasure_though_it_never_saw_them(tenant):
    erase(tenant, "eve")
    vote = {"conversationId": "c1", "messageId": "m1", "prompt": "unseen", "timestamp": days_ago(1)}
    rows = [
        vote | {"feedbackUserId": "eve"},
        vote | {"feedbackUserId": "bob", "userId": "eve"},
        {"feedbackUserId": "eve", "comment": "unseen", "timestamp": days_ago(1)},
        {"feedbackUserId": "eve", "timestamp": days_ago(-0.001)},
        {"feedbackUserId": "bob", "timestamp": days_ago(1)},
    ]
    assert tenant.load(*rows) == {"imported": 2, "unchanged": 0, "skipped": 3}
    assert "unseen" not in stored(tenant)
