"""An answer has a reader, and its live votes follow it."""

import pytest

from tests.support.chats import CALL, Chat, answer, system, user
from tests.support.copies import Copy
from tests.support.faults import intercepted
from tests.support.retention import days_ago, erase, keep, stored
from tests.support.tenants import feedback_path, ok, viby_path
from tests.support.webhooks import Hook
from thumbtally.client import Recorder
from thumbtally_cli.recovery.verify import verify


@pytest.fixture
def chat(tenant):
    return Chat(tenant)


def test_replies_take_the_reader_of_their_prompt_until_they_are_given_one(chat, tenant):
    steps = [answer(toolCalls=[CALL], id="call"), {"role": "tool", "id": "result"}, system("S", id="s")]
    chat.send(user("Q", id="q"), *steps, answer("For Bob", id="bobs", userId="bob"), answer("A", id="m1"))
    ok(tenant.vote())
    chat.send(user(id="q", userId="ann"))
    assert [reader for (reader,) in chat.stored("userId")] == ["ann", "ann", "ann", None, "bob", "ann"]
    assert [record["userId"] for record in tenant.live()] == ["ann"]

    assert ok(chat.patch("m1", userId=None))["message"]["userId"] == "ann"
    chat.send(answer(id="call", userId="cy"))
    ok(chat.patch("m1", userId="cy"))
    assert [record["userId"] for record in tenant.live()] == ["cy"]
    assert [chat.patch(name, userId="ann").status_code for name in ("call", "m1")] == [409, 409]


def test_a_vote_cast_while_the_answer_streams_counts_for_the_fallback_model(tenant, live_url):
    recorder = Recorder(live_url, tenant.key)
    with recorder.answer("c1", "alice", [user("Q")], id="m1", model_id="first") as streaming:
        assert recorder.flush(60)
        ok(tenant.vote())
        streaming.set(model_id="fallback")
    assert recorder.flush(60)
    [group] = tenant.analytics(groupBy="modelId", include="answers")["groups"]
    assert (group["dimensions"], group["count"], group["answers"]) == ({"modelId": "fallback"}, 1, 1)


def test_only_the_live_vote_follows_and_at_once_and_what_was_said_stays(chat, tenant):
    chat.send(answer("A", id="m1", modelId="small", tags=["x"]))
    votes = [ok(tenant.vote(value, comment="Mine", idempotencyKey=str(value)))["feedback"] for value in (1, 0)]
    with tenant.stack.paused():
        ok(chat.patch("m1", modelId="large", tags=None))
        history = ok(tenant.on_behalf_of("alice").get(feedback_path()))
    followed = votes[1] | {"modelId": "large", "tags": None}
    assert history == {"feedback": [votes[0], followed], "selected": followed}
    assert ok(tenant.vote(0, comment="Mine", idempotencyKey="0"))["feedback"] == followed
    assert tenant.load(votes[1])["unchanged"] == 1


def test_viby_shows_what_was_captured_with_its_gaps_filled(chat, tenant):
    chat.send(answer("A", id="m1", modelId="small"))
    ok(tenant.vote())
    for name in ("large", "huge"):
        ok(chat.patch("m1", modelId=name, modelProvider=f"maker of {name}"))
    alice = tenant.on_behalf_of("alice")
    selected = ok(alice.get(viby_path()))["selected"]
    assert (selected["modelId"], selected["modelProvider"]) == ("small", "maker of large")
    [bucket] = ok(alice.get("/api/viby/feedback/analytics"))["analytics"]["buckets"]
    assert bucket["dimensions"] == {"model": {"provider": "maker of large", "id": "small"}}


def vote_overtaken_by(tenant, change, **fields):
    """The vote reads its answer, then the change is made and streamed, and only then is the vote stored."""
    changes = [change]

    def around(call, operation, params):
        if operation == "TransactWriteItems" and "selection#" in str(params) and changes:
            changes.pop()()
            tenant.settle()
        return call(operation, params)

    with intercepted(around):
        return ok(tenant.vote(**fields))["feedback"]


def test_the_stream_repairs_a_vote_that_raced_a_patch(alone):
    chat = Chat(alone)
    chat.send(answer("A", id="m1", modelId="small"))
    assert vote_overtaken_by(alone, lambda: ok(chat.patch("m1", modelId="large")))["modelId"] == "small"
    assert [record["modelId"] for record in alone.live()] == ["large"]
    assert verify(alone.stack.services, 0).differences == []


def test_the_stream_repairs_a_vote_that_raced_an_erasure(chat, tenant):
    chat.send(user("Q", userId="eve-id"), answer("SECRET", id="m1"))
    assert vote_overtaken_by(tenant, lambda: erase(tenant, "eve-id"), correction="SECRET")["userId"] == "eve-id"
    assert [(record["value"], record["userId"]) for record in tenant.live()] == [(1, None)]
    assert "SECRET" not in stored(tenant)


def test_the_stream_makes_votes_follow_if_the_request_did_not(chat, tenant, monkeypatch):
    chat.send(answer("A", id="m1", modelId="small"))
    ok(tenant.vote())
    tenant.settle()
    monkeypatch.setattr(type(tenant.stack.services.follower), "follow_answers", lambda *_: None)
    ok(chat.patch("m1", modelId="large"))
    assert [record["modelId"] for record in tenant.live()] == ["large"]


def test_a_warehouse_and_a_webhook_hear_of_each_update(chat, tenant, receiver):
    copy = Copy(tenant)
    asked = Hook(tenant, receiver, events=["feedback.updated"], includeText=True)
    chat.send(answer("A", id="m1"))
    tenant.load(
        {"conversationId": "c1", "messageId": "m1", "feedbackUserId": "bob", "comment": "Old", "timestamp": days_ago(9)}
    )
    for change in (lambda: chat.patch("m1", skills={"a": []}), lambda: keep(tenant, text=5)):
        tenant.settle()
        copy.follow()
        change()
        tenant.settle()
        assert [each["type"] for each in copy.follow()] == ["updated"]
        copy.assert_is_the_live_list()
    assert [record["comment"] for record in copy.records.values()] == [None]
    told = [(event["type"], event["data"]["feedback"]["comment"]) for event in asked.events()]
    assert told == [("feedback.updated", "Old"), ("feedback.updated", None)]
