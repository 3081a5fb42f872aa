"""Real threads, through the real handlers."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chats import Chat, answer, user
from tests.support.faults import intercepted
from tests.support.tenants import MASTRA, TRAVILA, feedback_path, ok


def at_once(count, action):
    start = threading.Barrier(count)

    def together(number):
        start.wait()
        return action(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(together, range(count)))


def test_one_key_sent_32_times_makes_one_record(tenant):
    tenant.register()
    responses = at_once(32, lambda _: tenant.vote(idempotencyKey="click"))

    assert sorted(response.status_code for response in responses) == [200] * 31 + [201]
    assert len({ok(response)["feedback"]["feedbackId"] for response in responses}) == 1
    assert len(ok(tenant.on_behalf_of("alice").get(feedback_path()))["feedback"]) == 1
    assert tenant.analytics()["totals"]["count"] == 1


def test_mixed_taps_leave_counts_equal_to_the_selections(tenant):
    users, messages = ["alice", "bob", "cai"], ["m1", "m2", "m3"]
    for message in messages:
        tenant.register(members=users, message=message)

    def tap(seed):
        chance, made = random.Random(seed), []
        for _ in range(40):
            where, value = {"user": chance.choice(users), "message": chance.choice(messages)}, chance.randrange(3)
            if value == 2:
                ok(tenant.withdraw(**where))
            else:
                made.append(ok(tenant.vote(value, **where))["feedback"]["feedbackId"])
        return made

    made = [feedback_id for ids in at_once(8, tap) for feedback_id in ids]

    histories = [ok(tenant.on_behalf_of(user).get(feedback_path(message=m))) for user in users for m in messages]
    selected = [history["selected"] for history in histories if history["selected"]]
    assert sorted(record["feedbackId"] for history in histories for record in history["feedback"]) == sorted(made)
    assert {record["feedbackId"] for record in tenant.live()} == {record["feedbackId"] for record in selected}
    totals = tenant.analytics()["totals"]
    assert (totals["count"], totals["positive"]) == (len(selected), sum(record["value"] for record in selected))


def test_withdrawing_one_type_leaves_the_others_while_all_four_are_raced(tenant):
    tenant.register()
    kept = {"thumbs": 1, "stars": 3, "tone": "warm"}
    tenant.define("stars", kind="number", min=1, max=5)
    tenant.define("tone", kind="category", categories=["warm", "flat"])
    tenant.define("unsafe", kind="binary")
    alice = tenant.on_behalf_of("alice")

    def act(number):
        name, value = [*kept.items(), ("unsafe", 1)][number % 4]
        for _ in range(5):
            ok(tenant.vote(value, feedbackType=name))
            if name == "unsafe":
                ok(alice.delete(feedback_path(), params={"feedbackType": name}))

    at_once(12, act)
    assert sorted((record["feedbackType"], record["value"]) for record in tenant.live()) == sorted(kept.items())
    assert [tenant.analytics(feedbackType=name)["totals"]["count"] for name in [*kept, "unsafe"]] == [1, 1, 1, 0]


def test_of_16_first_ratings_by_one_rater_15_are_updates(tenant):
    tenant.register()
    alice, body = tenant.on_behalf_of("alice"), {"conversationKey": "c1", "messageSequence": 2}
    body |= {"kind": "FEEDBACK_KIND_THUMB", "thumbUp": True}
    answers = at_once(16, lambda _: ok(alice.post(f"{TRAVILA}/rate-message", json=body)))

    assert sum(answer.get("isUpdate", False) for answer in answers) == 15
    assert tenant.analytics()["totals"]["count"] == 1


def test_a_poller_beside_six_writers_and_an_import_of_old_times_sees_each_record_once(tenant):
    first = ok(tenant.http.get(MASTRA, params={"mode": "delta"}))["deltaCursor"]
    written = threading.Event()

    def write(number):
        ids = [f"{number}-{each}" for each in range(25)]
        for day, feedback_id in enumerate(ids, 1):
            if number == 6:
                tenant.load({"feedbackId": feedback_id, "timestamp": f"2020-01-{day:02}T00:00:00Z"})
            else:
                record = {"feedbackId": feedback_id, "feedbackType": "thumbs", "value": 1}
                ok(tenant.http.post(MASTRA, json={"feedback": record}))
        return ids

    def poll():
        seen, cursor = [], first
        while True:
            last = written.wait(0.02)
            page = ok(tenant.http.get(MASTRA, params={"mode": "delta", "after": cursor, "limit": 7}))
            seen += [record["feedbackId"] for record in page["feedback"]]
            cursor = page["deltaCursor"]
            if last and not page["delta"]["hasMore"]:
                return seen

    with ThreadPoolExecutor(1) as pool:
        poller = pool.submit(poll)
        try:
            ids = [feedback_id for each in at_once(7, write) for feedback_id in each]
            tenant.settle()
        finally:
            written.set()
    assert sorted(poller.result()) == sorted(ids)


def test_one_history_sent_by_many_at_once_is_stored_once(tenant):
    chat, history = Chat(tenant), [turn(f"Turn {number}") for number in range(6) for turn in (user, answer)]
    placed = at_once(8, lambda number: chat.send(*history[: 5 + number]))

    assert all(ids == placed[-1][: len(ids)] for ids in placed)
    assert chat.tree() == [(number or None, message["content"]) for number, message in enumerate(history)]


@pytest.mark.parametrize("unseen", ["Question", "Answer"])
def test_a_history_does_not_double_a_message_that_is_stored_and_not_yet_visible(tenant, unseen):
    chat, history = Chat(tenant), [user("Question"), answer("Answer")]
    ids, blind_reads = chat.send(*history), [unseen]

    def half_visible(call, operation, params):
        found = call(operation, params)
        if operation == "Query" and params["TableName"] == "FeedbackTable" and blind_reads:
            hidden = {"S": blind_reads.pop()}
            found["Items"] = [item for item in found["Items"] if item.get("content") != hidden]
        return found

    with tenant.stack.paused(), intercepted(half_visible):
        assert (chat.send(*history), blind_reads) == (ids, [])


def test_patches_and_resent_histories_that_race_an_erasure_leave_none_of_its_text(tenant):
    chat, history = Chat(tenant), [user("SECRET", userId="ann"), answer("Hello")]
    question, _ = chat.send(*history, members=["ann", "bob"])

    def act(number):
        if number == 0:
            chat.erase("ann")
        for _ in range(4):
            ok(
                chat.patch(question, content="SECRET 2", metadata={"SECRET": number})
                if number % 2
                else chat.post(*history)
            )

    at_once(5, act)
    assert chat.stored("content", "metadata") == [(None, None), (None, None)]
