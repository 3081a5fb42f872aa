"""The two routes that Mastra's core has after 1.82.0: reading one record, and replacing it in place."""

from urllib.parse import quote

import pytest

from tests.support.tenants import MASTRA, ok

RATING = {"feedbackId": "f", "traceId": "t", "feedbackType": "rating", "value": 4}


def get(client, feedback_id="f"):
    return client.get(f"{MASTRA}/{quote(feedback_id, safe='')}")


def put(client, **fields):
    feedback = RATING | fields
    body = {"contextMode": "provided", "feedback": {"timestamp": "2026-08-05T12:00:00Z", **feedback}}
    return client.put(f"{MASTRA}/{quote(feedback['feedbackId'], safe='')}", json=body)


@pytest.mark.parametrize("feedback_id", ["plain", "a/b#c?d %41 👍", "aggregate"])
def test_a_missing_record_is_made_and_can_be_read_at_once(tenant, feedback_id):
    assert get(tenant.http, feedback_id).status_code == 404
    assert ok(put(tenant.http, feedbackId=feedback_id)) == {"success": True}
    record = ok(get(tenant.http, feedback_id))["feedback"]
    assert [record] == [listed | {"source": None} for listed in tenant.live()]


def test_a_replacement_keeps_the_time_clears_what_it_omits_and_counts_once(tenant):
    tenant.load(RATING | {"comment": "Fine", "timestamp": "2026-07-01T00:00:00Z"})
    [before] = tenant.live()
    for _ in range(2):
        ok(put(tenant.http, value=2))
        assert tenant.live() == [before | {"value": 2, "comment": None}]
    totals = tenant.analytics(feedbackType="rating", to="2026-07-01")["totals"]
    assert (totals["count"], totals["mean"]) == (1, 2)


@pytest.mark.parametrize("field", ["traceId", "organizationId", "resourceId"])
@pytest.mark.parametrize("other", ["other", None])
def test_a_replacement_cannot_move_a_record(tenant, field, other):
    ok(put(tenant.http, **{field: "mine"}))
    assert put(tenant.http, value=1, **{field: other}).status_code == 409
    assert ok(get(tenant.http))["feedback"]["value"] == 4


def test_fields_that_the_trace_fills_are_no_move(tenant):
    ok(put(tenant.http))
    tenant.register(traceId="t", organizationId="acme")
    for value in (1, 2):
        ok(put(tenant.http, value=value))
    assert [(record["value"], record["organizationId"]) for record in tenant.live()] == [(2, "acme")]


def test_the_two_ids_must_agree(tenant):
    answer = tenant.http.put(f"{MASTRA}/other", json={"feedback": RATING})
    assert (answer.status_code, answer.json()["issues"][0]["field"]) == (400, "feedback.feedbackId")


def test_a_user_replaces_only_their_own_record_and_no_vote(tenant):
    tenant.register()
    alice, vote = tenant.as_user("alice"), ok(tenant.vote())["feedback"]
    ok(put(alice))
    ok(put(alice, value=5))
    assert put(tenant.as_user("bob"), value=1).status_code == 409
    assert put(alice, feedbackId=vote["feedbackId"], traceId=None).status_code == 409
    assert {name: ok(get(tenant.http))["feedback"][name] for name in ("value", "selfReported")} == {
        "value": 5,
        "selfReported": True,
    }


def test_only_a_live_record_can_be_read(tenant):
    tenant.register()
    superseded, selected = (ok(tenant.vote(value))["feedback"]["feedbackId"] for value in (0, 1))
    assert [get(tenant.http, each).status_code for each in (superseded, selected)] == [404, 200]
    ok(tenant.http.delete("/v1/conversations/c1"))
    assert get(tenant.http, selected).status_code == 404
