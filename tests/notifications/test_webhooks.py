"""What a webhook is told, and what its routes answer."""

import json

import boto3
import pytest

from tests.support.calls import recorded_calls
from tests.support.receivers import Receiver
from tests.support.tenants import ok
from tests.support.webhooks import COURIER, NOTIFIER, Hook, give
from thumbtally.model.instants import HOUR, MINUTE, from_millis, iso, system_clock

ALL = ["feedback.added", "feedback.removed", "feedback.reviewed"]
TEXT = {"comment": "words-1", "correction": "words-2", "metadata": {"note": "words-3"}}


def test_each_change_arrives_as_the_changes_route_gives_it(tenant, new_tenant, receiver):
    tenant.register()
    with tenant.stack.paused():
        ok(tenant.vote(user="bob"))  # before the webhook, though counted after it
        hook = Hook(tenant, receiver, events=ALL, includeText=True)
    tenant.settle()
    cursor = ok(tenant.http.get("/v1/changes"))["cursor"]
    vote = ok(tenant.vote(0, **TEXT))["feedback"]["feedbackId"]
    give(new_tenant(), "another tenant's")
    [added] = ok(tenant.http.get("/v1/changes", params={"after": cursor}))["changes"]
    ok(tenant.http.post("/v1/reviews", json={"feedbackIds": [vote], "reviewStatus": "reviewed"}))
    tenant.settle()
    ok(tenant.withdraw())

    assert hook.told() == [("added", vote), ("reviewed", vote), ("removed", vote)]
    added["feedback"] |= {"prompt": "A question", "completion": "An answer"}
    assert hook.events()[0]["data"] == added
    assert hook.listed.items() >= {"status": "active", "lastError": None, "skipped": 0, "url": receiver.url}.items()


def test_text_is_sent_only_when_asked_for(tenant, receiver):
    tenant.register()
    with Receiver() as slack:
        hook, _ = Hook(tenant, receiver), Hook(tenant, slack, format="slack")
        ok(tenant.vote(0, reasons=["wrong"], **TEXT))
        give(tenant, "note", feedbackType="note", value="words-4")
        assert [event["data"]["feedback"].get("value") for event in hook.events()] == [0, None]
    assert [list(event) for event in slack.events] == [["text"]] * 2
    assert "Reasons: wrong" in slack.events[0]["text"]
    sent = json.dumps([receiver.events, slack.events])
    assert not any(words in sent for words in ("words-", "A question", "An answer"))


def test_filters_narrow_all_but_removals_and_keep_no_users_id(tenant, receiver):
    wanted = {"tags": ["a", "b"], "feedbackUserId": "ursula"}
    hook = Hook(tenant, receiver, events=ALL, filters={"value": 0, "tag": ["a", "b"], "feedbackUserId": "ursula"})
    give(tenant, "wanted", **wanted)
    for number, other in enumerate([{"value": "0"}, {"tags": ["a"]}, {"feedbackUserId": "bob"}]):
        give(tenant, f"other-{number}", **wanted | other)
    ok(tenant.http.post("/v1/reviews", json={"feedbackIds": ["wanted", "other-0"], "reviewStatus": "reviewed"}))
    tenant.settle()
    ok(tenant.http.post("/v1/deletions", json={"feedbackIds": ["other-1"]}))
    ok(tenant.http.post("/v1/alerts", json={"name": "One person", "filters": {"userId": "ursula"}}))

    assert hook.told() == [("added", "wanted"), ("reviewed", "wanted"), ("removed", "other-1")]
    assert "ursula" not in repr(boto3.client("dynamodb").scan(TableName="NotificationsTable")["Items"])


def test_a_record_stored_over_an_hour_after_its_time_is_history(tenant, receiver):
    hook = Hook(tenant, receiver)
    ages = {"old": HOUR + MINUTE, "recent": 50 * MINUTE}
    tenant.load(*({"feedbackId": name, "timestamp": iso(from_millis(system_clock() - ages[name]))} for name in ages))
    assert hook.told() == [("added", "recent")]


@pytest.mark.usefixtures("keys_stay_cached")
def test_a_tenant_with_no_webhook_never_wakes_the_notifier(tenant, receiver):
    def calls_for(feedback_id):
        tenant.settle()
        with recorded_calls() as calls:
            give(tenant, feedback_id)
        return [call for call in calls if call.function in (NOTIFIER, COURIER)]

    ok(tenant.http.post("/v1/alerts", json={"name": "Any"}))
    assert calls_for("first") == []
    hook = Hook(tenant, receiver)
    calls = calls_for("second")
    assert {call.function for call in calls} == {NOTIFIER, COURIER}
    assert hook.secret not in repr([call for call in calls if call.function == NOTIFIER])
    ok(tenant.http.delete(hook.path))
    calls_for("third")  # this one finds that the webhook has gone
    assert calls_for("fourth") == []
    assert hook.told() == [("added", "second")]


def test_a_test_says_how_it_went_and_no_later_answer_or_log_holds_a_secret(tenant, receiver, capfd):
    hook = Hook(tenant, receiver, url=receiver.url + "?token=hidden")
    Hook(tenant, receiver, url=receiver.url + "/hidden", format="slack")
    assert ok(tenant.http.post(f"{hook.path}/test")) == {"delivered": True, "status": 204, "error": None}
    receiver.answer = 500
    failed = ok(tenant.http.post(f"{hook.path}/test"))
    assert (failed["delivered"], failed["status"], failed["error"]) == (False, 500, hook.listed["lastError"])
    assert [event["type"] for event in hook.events()] == ["webhook.test"] * 2
    seen = tenant.http.get("/v1/webhooks").text + "".join(capfd.readouterr())
    assert hook.secret[6:] not in seen
    assert "hidden" not in seen
    assert [tenant.http.delete(hook.path).status_code for _ in range(2)] == [200, 404]


def test_a_repeat_makes_no_second_webhook_and_the_eleventh_is_refused(tenant, receiver):
    first, again = (Hook(tenant, receiver, idempotencyKey="once") for _ in range(2))
    assert (first.id, first.secret != again.secret) == (again.id, True)
    give(tenant, "vote")
    assert again.told() == [("added", "vote")]
    other = {"url": receiver.url, "delaySeconds": 5}
    assert tenant.http.post("/v1/webhooks", json=other | {"idempotencyKey": "once"}).status_code == 409
    assert [tenant.http.post("/v1/webhooks", json=other).status_code for _ in range(10)] == [201] * 9 + [400]


def test_bad_input_is_refused_by_name_and_nothing_is_stored(tenant, receiver):
    cases = [
        ({"url": "https://10.0.0.1/"}, "url: must lead to a public address"),
        ({"url": "http://example.com/"}, "url: must be HTTPS"),
        ({"events": []}, "events"),
        ({"events": ["vote"]}, "events[0]"),
        ({"format": "xml"}, "format"),
        ({"delaySeconds": 601}, "delaySeconds"),
        ({"filters": {"model": "x"}}, "filters.model"),
        *(({"filters": {"value": each}}, "filters.value") for each in (None, True, [0], {}, 1e999, 10**400)),
        ({"filters": {"modelId": ["a", "b"]}}, "filters.modelId"),
        *(({"filters": {name: 1e999}}, f"filters.{name}") for name in ("modelId", "tag", "userId")),
        ({"filters": {"userId": ""}}, "filters.userId"),
        ({"filters": {"tag": ["x" * 200] * 50}}, "filters: must be at most"),
        ({"filters": {"tag": "\ud800"}}, "filters"),
        ({"filters": {"\ud800": "a"}}, "filters"),
        ({"filters": {"tag": ["a"] * 2000}}, "filters"),
        ({"filters": {"tag": json.loads("[" * 400 + "]" * 400)}}, "filters"),
    ]
    for fields, named in cases:
        refusal = tenant.http.post("/v1/webhooks", content=json.dumps({"url": receiver.url, **fields}))
        assert (refusal.status_code, refusal.json()["error"][: len(named)]) == (400, named)
    assert ok(tenant.http.get("/v1/webhooks")) == {"webhooks": []}


@pytest.mark.slow
def test_importing_ten_thousand_old_votes_sends_nothing(alone, receiver):
    hook = Hook(alone, receiver)
    with alone.stack.paused():
        alone.load(*({"feedbackId": f"old-{number}"} for number in range(10_000)))
        alone.stack.settle(900)
    give(alone, "new")
    assert hook.told() == [("added", "new")]
    assert alone.analytics()["totals"]["count"] == 10_001
