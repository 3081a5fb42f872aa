from urllib.parse import quote

import pytest

from tests.support.tenants import MASTRA, feedback_path, ok
from thumbtally.model.attribution import Context


def create(client, **fields):
    return client.post(MASTRA, json={"feedback": {"feedbackType": "rating", "value": 4, **fields}})


def delete(client, *ids, **scope):
    assert ok(client.request("DELETE", MASTRA, json={"feedbackIds": ids, **scope})) == {"success": True}


def review(client, feedback_id, status="reviewed"):
    return client.patch(f"{MASTRA}/{quote(feedback_id, safe='')}/review-status", json={"reviewStatus": status})


def test_every_context_field_comes_back(tenant):
    fields = {field.alias: f"my {name}" for name, field in Context.model_fields.items()}
    fields |= {"scope": {"core": "1.0"}, "tags": ["a"], "metadata": {"a": [0.7, 2]}, "comment": "Fine", "sourceId": "s"}
    assert ok(create(tenant.http, **fields)) == {"success": True}
    tenant.settle()
    [record] = ok(tenant.http.get(MASTRA))["feedback"]
    assert {name: record[name] for name in fields} == fields
    assert record["reviewStatus"] == "needs-review"


def test_the_server_sets_the_time_and_the_generation_fields(tenant):
    ok(create(tenant.http, timestamp="2020-01-01T00:00:00Z", modelId="forged", messageId="m1", traceId=None))
    [record] = tenant.live()
    assert record["timestamp"] > "2026"
    assert (record["modelId"], record["messageId"]) == (None, None)


def test_both_deprecated_aliases_fill_their_fields(tenant):
    ok(create(tenant.http, source="qa", userId="ann"))
    assert "source" not in tenant.live()[0]
    [record] = ok(tenant.http.get(MASTRA))["feedback"]
    assert (record["source"], record["feedbackSource"], record["feedbackUserId"]) == ("qa", "qa", "ann")


def test_a_verified_rater_overrides_the_named_one(tenant):
    ok(create(tenant.as_user("alice"), feedbackUserId="bob"))
    ok(create(tenant.on_behalf_of("alice"), feedbackUserId="bob"))
    assert [record["feedbackUserId"] for record in tenant.live()] == ["alice", "alice"]


def test_an_id_never_makes_a_second_record(tenant):
    ok(create(tenant.http, feedbackId="f"))
    first = tenant.live()
    ok(create(tenant.http, feedbackId="f"))
    assert tenant.live() == first
    ok(create(tenant.http, feedbackId="f", value="four"))
    assert [record["value"] for record in tenant.live()] == ["four"]


def test_only_ones_own_free_standing_record_can_be_replaced(tenant):
    tenant.register()
    alice, vote = tenant.as_user("alice"), ok(tenant.vote())["feedback"]
    ok(create(alice, feedbackId="f"))
    ok(create(alice, feedbackId="f", value=5))
    assert create(tenant.as_user("bob"), feedbackId="f").status_code == 409
    assert create(tenant.http, feedbackId=vote["feedbackId"]).status_code == 409


@pytest.mark.parametrize("fields", [{"feedbackSource": "qa"}, {"source": "qa"}, {"reviewStatus": "reviewed"}])
def test_an_end_user_cannot_act_as_a_reviewer(tenant, fields):
    assert create(tenant.as_user(), **fields).status_code == 403


def test_a_registered_trace_fills_what_is_missing_for_a_key_or_a_member(tenant):
    tenant.register(traceId="t", spanId="s", modelId="falcon", entityName="helper", environment="prod")
    ok(create(tenant.http, feedbackId="key", traceId="t", spanId="s", environment="test"))
    ok(create(tenant.as_user("alice"), feedbackId="member", traceId="t"))
    ok(create(tenant.as_user("eve"), feedbackId="stranger", traceId="t"))
    ok(create(tenant.http, feedbackId="other span", traceId="t", spanId="x"))
    ok(create(tenant.http, feedbackId="unknown", traceId="u"))
    assert {r["feedbackId"]: (r["modelId"], r["entityName"], r["environment"]) for r in tenant.live()} == {
        "key": ("falcon", "helper", "test"),
        "member": ("falcon", "helper", "prod"),
        **dict.fromkeys(["stranger", "other span", "unknown"], (None, None, None)),
    }


def test_deleting_keeps_to_the_given_organization_and_passes_over_unknown_ids(tenant):
    ok(create(tenant.http, feedbackId="ours", organizationId="o1"))
    ok(create(tenant.http, feedbackId="theirs", organizationId="o2"))
    delete(tenant.http, "ours", "theirs", "unknown", "ours", organizationId="o1")
    delete(tenant.http, "theirs", resourceId="r1")
    delete(tenant.http)
    assert [record["feedbackId"] for record in tenant.live()] == ["theirs"]


def test_a_deleted_selection_leaves_the_message_unrated_and_open_to_a_new_vote(tenant):
    tenant.register()
    ok(tenant.vote(0))
    delete(tenant.http, ok(tenant.vote(1))["feedback"]["feedbackId"])
    assert ok(tenant.on_behalf_of("alice").get(feedback_path()))["selected"] is None
    assert tenant.analytics()["totals"]["count"] == 0
    ok(tenant.vote(1))
    assert tenant.analytics()["totals"]["count"] == 1


@pytest.mark.parametrize("feedback_id", ["plain", "a/b#c?d %41 👍", "aggregate"])
def test_a_review_returns_the_record_and_moves_it_between_filters(tenant, feedback_id):
    ok(create(tenant.http, feedbackId=feedback_id))
    [before] = tenant.live()
    assert ok(review(tenant.http, feedback_id)) == {**before, "source": None, "reviewStatus": "reviewed"}
    assert (len(tenant.live(reviewStatus="reviewed")), tenant.live(reviewStatus="needs-review")) == (1, [])


def test_bad_input_lists_its_issues(tenant):
    response = create(tenant.http, value=True, feedbackType=None)
    assert response.status_code == 400
    assert {issue["field"] for issue in response.json()["issues"]} == {"feedback.value", "feedback.feedbackType"}
    assert review(tenant.http, "f", "done").json()["issues"][0]["field"] == "reviewStatus"
    assert tenant.http.post(MASTRA, content=b"<xml/>").json()["issues"][0]["field"] == "body"


def test_other_errors_are_a_sentence_alone(tenant):
    answers = [
        review(tenant.http, "f"),
        tenant.http.get(f"{MASTRA}/x"),
        tenant.http.put(MASTRA),
        create(tenant.client()),
    ]
    assert [(each.status_code, list(each.json())) for each in answers] == [(n, ["error"]) for n in (404, 404, 405, 401)]
