"""Erasure and deletion: what goes, what stays, and that no crash or race changes either."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.faults import intercepted
from tests.support.retention import CrashAtWrite, receipt, stored, sweep
from tests.support.streams import SWEEPER
from tests.support.tenants import MASTRA, feedback_path, ok
from thumbtally_cli.local.functions import running_function

MARK = "only-eve-wrote-this"


def give_eve_a_past(tenant):
    asked = {"id": "q", "role": "user", "content": MARK, "userId": "eve-id"}
    answer = {"id": "m1", "role": "assistant", "content": "An answer", "traceId": "t1"}
    for name, members in [("shared", ["eve-id", "bob"]), ("solo", ["eve-id"])]:
        ok(
            tenant.http.post(
                f"/v1/conversations/{name}/messages", json={"members": members, "messages": [asked, answer]}
            )
        )
        for value in (1, 0):
            ok(tenant.vote(value, "eve-id", name, comment=MARK, idempotencyKey=f"key-{value}"))
    ok(tenant.vote(1, "bob", "shared"))
    tenant.load(
        {"feedbackUserId": "eve-id", "comment": MARK}, {"feedbackUserId": "qa", "userId": "eve-id", "comment": MARK}
    )
    assert tenant.analytics()["totals"]["count"] == 5


def erase_eve(tenant):
    return "/v1/erasures/" + ok(tenant.http.post("/v1/erasures", json={"userId": "eve-id"}))["erasureId"]


def assert_only_bob_is_left(tenant, erasure):
    assert [record["feedbackUserId"] for record in tenant.live()] == ["bob"]
    assert ok(tenant.http.get(erasure))["status"] == "done"
    assert tenant.analytics()["totals"]["count"] == 1
    messages = ok(tenant.http.get("/v1/conversations/shared/messages"))["messages"]
    assert [message.get("content") for message in messages] == [None, None]
    assert tenant.http.get("/v1/conversations/solo/messages").status_code == 404
    assert tenant.as_user("eve-id").get(feedback_path("shared")).status_code == 404


def test_an_erasure_leaves_nothing_of_the_user_and_later_writes_are_new_data(alone):
    give_eve_a_past(alone)
    assert MARK in stored(alone)
    with alone.stack.paused():
        erasure = erase_eve(alone)
        assert ok(alone.http.get(erasure))["status"] == "pending"

    assert_only_bob_is_left(alone, erasure)
    assert MARK not in stored(alone)
    assert "eve-id" not in stored(alone)
    assert alone.load({"feedbackUserId": "eve-id", "comment": MARK})["skipped"] == 1
    ok(alone.http.post(MASTRA, json={"feedback": {"feedbackType": "thumbs", "value": 1, "feedbackUserId": "eve-id"}}))
    assert len(alone.live()) == 2


@pytest.mark.parametrize("lands", [False, True])
@pytest.mark.slow
def test_an_erasure_survives_a_crash_at_each_of_its_writes(new_tenant, lands):
    for fatal in itertools.count():
        tenant, crash = new_tenant(), CrashAtWrite(fatal, lands)
        give_eve_a_past(tenant)

        with tenant.stack.paused(), intercepted(crash):
            erasure = erase_eve(tenant)
            sweep(tenant.stack)
        assert_only_bob_is_left(tenant, erasure)
        assert receipt(tenant, erasure) == {"records": 7, "messages": 4, "conversations": 1}
        if not crash.struck:
            break
    assert fatal > 5


def test_an_erasure_wins_a_race_with_the_users_own_votes(tenant):
    give_eve_a_past(tenant)
    voting = threading.Barrier(5)

    def vote_until_shut_out(conversation):
        ok(tenant.vote(1, "eve-id", conversation))
        voting.wait()
        while (status := tenant.vote(0, "eve-id", conversation, comment=MARK).status_code) == 201:
            pass
        return status

    with ThreadPoolExecutor(4) as pool:
        endings = pool.map(vote_until_shut_out, ["shared", "solo"] * 2)
        voting.wait()
        erasure = erase_eve(tenant)
    assert list(endings) == [404] * 4
    assert_only_bob_is_left(tenant, erasure)
    assert MARK not in stored(tenant)


def test_a_long_conversation_is_deleted_with_its_votes(alone):
    for start in (0, 100):
        messages = [{"id": f"m{start + n}", "role": "assistant", "content": MARK} for n in range(100)]
        ok(alone.http.post("/v1/conversations/c1/messages", json={"members": ["alice"], "messages": messages}))
    for number in range(0, 200, 20):
        ok(alone.vote(message=f"m{number}", comment=MARK))
    assert len(alone.live()) == 10

    ok(alone.http.delete("/v1/conversations/c1"))

    assert alone.live() == []
    assert MARK not in stored(alone)


def test_a_deletion_is_finished_when_its_job_shows_before_the_deletion_does(tenant):
    tenant.register()
    ok(tenant.vote())
    old_headers = []

    def half_visible(call, operation, params):
        answer = call(operation, params)
        items = answer.get("Responses", {}).get("FeedbackTable", [])
        for header in (item for item in items if item["sk"] == {"S": "conversation"}):
            if running_function.get() != SWEEPER:
                old_headers.append(header)
            elif old_headers:
                header.update(old_headers.pop())
        return answer

    with tenant.stack.paused(), intercepted(half_visible):
        ok(tenant.http.delete("/v1/conversations/c1"))
        assert old_headers
        sweep(tenant.stack)
    assert old_headers == []
    assert tenant.live() == []
