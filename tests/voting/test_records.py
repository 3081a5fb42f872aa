"""Creating, reviewing and deleting records through the native API, and the filters that find them."""

import pytest

from tests.support.tenants import feedback_path, ok
from thumbtally.errors import InvalidInput
from thumbtally.model.permissions import Scope


def test_me_names_each_kind_of_caller(tenant):
    keys, scopes = tenant.stack.services.keys, {Scope.FEEDBACK_WRITE, Scope.OBSERVABILITY_READ}
    key, secret = keys.create(tenant.name, scopes, "Ann's", user_id="ann")
    personal = tenant.client({"X-API-Key": secret, "X-On-Behalf-Of": "bob"})
    assert ok(personal.get("/v1/me")) == {
        "tenant": tenant.name,
        "scopes": sorted(scopes),
        "userId": "ann",
        "label": "Ann's",
        "keyId": key.key_id,
    }
    assert ok(tenant.as_user().get("/v1/me")) == {
        "tenant": tenant.name,
        "scopes": ["feedback:write"],
        "userId": "alice",
        "label": None,
        "keyId": None,
    }
    assert ok(tenant.http.get("/v1/me"))["userId"] is None
    with pytest.raises(InvalidInput, match="speak for others"):
        keys.create(tenant.name, {Scope.MESSAGES_WRITE}, user_id="ann")


def test_a_record_is_created_replayed_replaced_and_deleted(tenant):
    tenant.register(traceId="t1", modelId="small")
    record = {"feedbackId": "r1", "feedbackType": "latency", "value": 0.5, "traceId": "t1", "feedbackSource": "judge"}

    def create(**changes):
        return tenant.http.post("/v1/feedback", json=record | changes)

    first, again, replaced = create(), create(), create(value=2)
    assert [each.status_code for each in (first, again, replaced)] == [201, 200, 201]
    assert first.json() == again.json()
    assert tenant.live() == [replaced.json()["feedback"]]
    assert (tenant.live()[0]["modelId"], tenant.live()[0]["feedbackSource"]) == ("small", "judge")
    for field in ("modelId", "timestamp", "selfReported", "conversationId"):
        assert create(**{field: "x"}).json()["error"] == f"{field}: is unknown"

    deletion = {"feedbackIds": ["r1", "r1", "unknown"]}
    assert [ok(tenant.http.post("/v1/deletions", json=deletion)) for _ in range(2)] == [{"deleted": 1}, {"deleted": 0}]
    assert (create(value=2).status_code, tenant.live()) == (409, [])


def test_a_review_reaches_only_live_records(tenant):
    tenant.register()
    tenant.register("gone")
    votes = [tenant.vote(1), tenant.vote(0), tenant.vote(user="bob"), tenant.vote(conversation="gone")]
    superseded, selected, withdrawn, hidden = (ok(vote)["feedback"]["feedbackId"] for vote in votes)
    ok(tenant.withdraw("bob"))
    ids = [superseded, selected, withdrawn, hidden, "unknown", selected]
    with tenant.stack.paused():
        ok(tenant.http.delete("/v1/conversations/gone"))
        for _ in range(2):
            answer = ok(tenant.http.post("/v1/reviews", json={"feedbackIds": ids, "reviewStatus": "reviewed"}))
            assert answer == {"updated": [selected], "notLive": [superseded, withdrawn, hidden, "unknown"]}
    history = ok(tenant.on_behalf_of("alice").get(feedback_path()))["feedback"]
    assert [record["reviewStatus"] for record in history] == ["needs-review", "reviewed"]


def test_a_withdrawal_with_an_id_clears_only_that_selection(tenant):
    tenant.register()
    first, second = (ok(tenant.vote(value))["feedback"]["feedbackId"] for value in (1, 0))
    alice = tenant.on_behalf_of("alice")
    assert ok(alice.delete(feedback_path(), params={"feedbackId": first, "_": "cache buster"})) == {"removed": False}
    assert len(tenant.live()) == 1
    assert ok(alice.delete(feedback_path(), params={"feedbackId": second})) == {"removed": True}


def test_deleting_a_conversation_again_succeeds(tenant):
    tenant.register()
    assert [tenant.http.delete(f"/v1/conversations/{c}").status_code for c in ("c1", "c1", "never")] == [202, 202, 404]


@pytest.mark.parametrize("dots", [".", ".."])
def test_a_new_id_that_cannot_travel_in_a_url_is_refused(tenant, dots):
    message = {"id": "m1", "role": "assistant"}
    row = {"feedbackType": "thumbs", "value": 1, "timestamp": "2026-08-05T12:00:00Z", "feedbackUserId": "ann"}
    calls = {
        "conversationId": (f"/v1/conversations/{'%2E' * len(dots)}/messages", {"messages": [message]}),
        "messages[1].id": ("/v1/conversations/c1/messages", {"messages": [message, message | {"id": dots}]}),
        "feedback[0].messageId": ("/v1/import", {"feedback": [row | {"conversationId": "c1", "messageId": dots}]}),
        "feedback[0].conversationId": ("/v1/import", {"feedback": [row | {"conversationId": dots, "messageId": "m"}]}),
    }
    for field, (path, body) in calls.items():
        assert tenant.http.post(path, json=body).json()["error"].startswith(f"{field}: must not be .")
    assert tenant.http.get("/v1/conversations/c1/messages").status_code == 404


@pytest.mark.parametrize("from_facts", [{}, {"threadId": "t"}])
def test_value_ranges_and_tags_filter_and_group(tenant, from_facts):
    rows = [(-1, []), (0, ["a"]), (2.5, ["a", "b"]), (3, ["b"]), ("2", ["a"])]
    tenant.load(*({"feedbackType": "n", "value": value, "tags": tags, "threadId": "t"} for value, tags in rows))

    def found(**filters):
        listed = sorted((record["value"] for record in tenant.live(**filters, **from_facts)), key=str)
        totals = tenant.analytics(feedbackType="n", **filters, **from_facts)["totals"]
        assert totals["count"] + totals["strings"] == len(listed)
        return listed

    assert found(minValue=0, maxValue=2.5) == [0, 2.5]
    assert found(maxValue=0) == [-1, 0]
    assert found(tag=["a", "b"]) == [2.5]
    answer = tenant.analytics(feedbackType="n", groupBy="tag", **from_facts)
    assert {group["dimensions"]["tag"]: group["count"] for group in answer["groups"]} == {"a": 2, "b": 2, None: 1}
    assert answer["totals"]["count"] == 4
    sides = {"feedbackType": "n", "by": "tag", "a": "a", "b": "b", **from_facts}
    assert ok(tenant.http.get("/v1/analytics/decision", params=sides))["difference"] == 1.5


@pytest.mark.parametrize(
    "query",
    ["minValue=x", "minValue=nan", "maxValue=1e999", "minValue=2&maxValue=1", "selfReported=yes", "include=all"],
)
def test_a_bad_filter_is_named(tenant, query):
    response = tenant.http.get(f"/v1/analytics?{query}")
    assert (response.status_code, response.json()["error"].split(":")[0]) == (400, query.split("=")[0])
