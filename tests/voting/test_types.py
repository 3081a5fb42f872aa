"""Feedback types: defining them, rating with them, and their figures."""

import pytest

from tests.support.tenants import MASTRA, TRAVILA, feedback_path, ok, viby_path

HELPFUL = {"kind": "number", "min": 1, "max": 5, "integer": True, "openToUsers": True}
TONE = {"kind": "category", "categories": ["warm", "flat", "3"]}
UNSAFE = {"kind": "binary", "higherIsBetter": False}


def types_of(client):
    found, cursor = [], {}
    while True:
        page = ok(client.get("/v1/types", params=cursor))
        found += page["types"]
        if not page["nextCursor"]:
            return found
        cursor = {"cursor": page["nextCursor"]}


@pytest.fixture
def rubric(tenant):
    tenant.register()
    for name, definition in {"helpful": HELPFUL, "tone": TONE, "unsafe": UNSAFE}.items():
        tenant.define(name, **definition)
    return tenant


def test_types_are_listed_built_in_then_defined_then_seen_and_a_user_sees_only_the_open_ones(rubric):
    rubric.load({"feedbackType": "latency"}, {"feedbackType": "helpful"})
    ok(rubric.as_user().post("/v1/feedback", json={"feedbackType": "latency", "value": 1}))
    rubric.settle()

    listed = types_of(rubric.http)
    assert [(each["name"], each["defined"], each["builtIn"], each["complaints"]) for each in listed] == [
        ("thumbs", True, True, {"maxValue": 0}),
        ("scale", True, True, {"maxValue": 5}),
        ("helpful", True, False, {"maxValue": 2}),
        ("tone", True, False, None),
        ("unsafe", True, False, {"minValue": 1}),
        ("latency", False, False, None),
    ]
    assert listed[2].items() >= {**HELPFUL, "higherIsBetter": True, "categories": None}.items()
    assert [each["name"] for each in types_of(rubric.as_user())] == ["thumbs", "scale", "helpful"]


def test_seen_types_page_without_a_gap_or_a_repeat(tenant):
    tenant.load(*({"feedbackType": f"t{n}", "selfReported": n % 2 == 0} for n in range(104)))
    tenant.settle()
    assert sorted(each["name"] for each in types_of(tenant.http)[2:]) == sorted(f"t{n}" for n in range(104))


@pytest.mark.parametrize(
    ("definition", "field"),
    [
        ({}, "kind"),
        ({"kind": "stars"}, "kind"),
        ({"kind": "number", "min": 1}, "max"),
        ({"kind": "number", "min": 2, "max": 2}, "max"),
        ({"kind": "number", "min": "1", "max": 2}, "min"),
        ({"kind": "number", "min": 0.5, "max": 2, "integer": True}, "min"),
        ({"kind": "binary", "min": 0}, "min"),
        ({"kind": "binary", "openToUsers": "yes"}, "openToUsers"),
        ({"kind": "binary", "colour": "red"}, "colour"),
        ({"kind": "category"}, "categories"),
        ({"kind": "category", "categories": ["one"]}, "categories"),
        ({"kind": "category", "categories": ["one", " one"]}, "categories"),
        ({"kind": "category", "categories": list(map(str, range(21)))}, "categories"),
    ],
)
def test_a_bad_definition_names_its_field_and_stores_nothing(tenant, definition, field):
    response = tenant.http.put("/v1/types/bad", json=definition)
    assert (response.status_code, response.json()["error"].split(":")[0]) == (400, field)
    assert len(types_of(tenant.http)) == 2


def test_a_definition_can_only_widen(rubric):
    def status(name, definition):
        return rubric.http.put(f"/v1/types/{name}", json=definition).status_code

    narrower = [{"max": 4}, {"min": 2}, {"integer": False}]
    assert [status("helpful", HELPFUL | change) for change in narrower] == [409] * 3
    assert [status("tone", TONE | {"categories": ["warm", "flat"]}), status("tone", UNSAFE)] == [409, 409]
    assert [status("thumbs", UNSAFE), status("scale", HELPFUL)] == [409, 409]
    assert rubric.vote(7, feedbackType="helpful").status_code == 400
    assert status("helpful", HELPFUL | {"max": 7, "higherIsBetter": False, "description": "Wider"}) == 200
    assert status("tone", TONE | {"categories": ["cold", *TONE["categories"]]}) == 200
    assert [rubric.vote(v, feedbackType=t).status_code for t, v in [("helpful", 7), ("tone", "cold")]] == [201, 201]


def test_a_tenant_defines_at_most_100(tenant):
    for number in range(100):
        tenant.define(f"t{number}", **UNSAFE)
    refused = tenant.http.put("/v1/types/more", json=UNSAFE)
    assert (refused.status_code, "100" in refused.text) == (400, True)
    tenant.define("t0", **UNSAFE, description="Still open to change")


@pytest.mark.parametrize(
    ("name", "value"),
    [("helpful", 0), ("helpful", 2.5), ("helpful", "3"), ("tone", 3), ("tone", "Warm"), ("unsafe", 2)],
)
def test_a_value_that_does_not_fit_is_refused_through_every_api(rubric, name, value):
    record = {"feedbackType": name, "value": value}
    fine = {"feedbackType": "other", "value": 1, "timestamp": "2026-08-05T12:00:00Z"}
    responses = [
        rubric.vote(**record),
        rubric.http.post("/v1/feedback", json=record),
        rubric.http.post(MASTRA, json={"feedback": record}),
        rubric.http.post("/v1/import", json={"feedback": [fine, fine | record]}),
    ]
    assert [(each.status_code, each.json()["error"].split(":")[0]) for each in responses] == [
        *[(400, "value")] * 3,
        (400, "feedback[1].value"),
    ]
    assert rubric.live() == []


def test_only_an_import_takes_an_undefined_type_on_a_message_and_older_records_stay(tenant):
    tenant.register()
    assert "feedbackType" in tenant.vote(9, feedbackType="helpful").json()["error"]
    row = {"feedbackType": "helpful", "value": 9, "conversationId": "c1", "messageId": "m1", "feedbackUserId": "alice"}
    tenant.load(row)
    tenant.define("helpful", **HELPFUL)
    assert tenant.load(row)["unchanged"] == 1
    assert tenant.analytics(feedbackType="helpful")["totals"]["mean"] == 9


def test_a_user_gives_only_the_types_that_are_open_to_users(rubric):
    alice = rubric.as_user()
    for path, wrap in [(feedback_path(), dict), ("/v1/feedback", dict), (MASTRA, lambda body: {"feedback": body})]:
        assert alice.post(path, json=wrap({"feedbackType": "unsafe", "value": 1})).status_code == 403
        assert alice.post(path, json=wrap({"feedbackType": "helpful", "value": 1})).is_success


def test_each_type_has_its_own_selection_and_the_dialects_see_only_the_thumb(rubric):
    given = {"scale": 3, "thumbs": 1, "helpful": 4, "tone": "warm", "unsafe": 0}
    for name, value in given.items():
        ok(rubric.vote(value, feedbackType=name))
    alice = rubric.on_behalf_of("alice")

    def said(path, **params):
        return [(each["feedbackType"], each["value"]) for each in ok(alice.get(path, params=params))["feedback"]]

    assert said(feedback_path()) == [("scale", 3), ("thumbs", 1)]
    assert said(feedback_path(), feedbackType="tone") == [("tone", "warm")]
    assert said("/v1/conversations/c1/feedback") == [("thumbs", 1)]
    assert said("/v1/conversations/c1/feedback", feedbackType="helpful") == [("helpful", 4)]
    assert [each["rating"] for each in ok(alice.get(viby_path()))["feedback"]] == ["positive"]
    assert ok(alice.get("/api/viby/feedback/analytics"))["analytics"]["totals"]["total"] == 1
    address = {"conversationKey": "c1", "messageSequence": 2}
    state = ok(alice.post(f"{TRAVILA}/conversation-state", json={"conversationKey": "c1"}))
    assert [each["kind"] for each in state["messageHistory"][1]["feedback"]] == ["FEEDBACK_KIND_THUMB"]
    rubric.settle()
    assert len(ok(rubric.http.post("/api/v1/evals/list-scores", json={}))["scores"]) == 1

    assert ok(alice.delete(feedback_path(), params={"feedbackType": "scale"})) == {"removed": False}
    assert alice.delete(feedback_path(), params={"feedback_type": "tone"}).status_code == 400
    assert ok(alice.delete(feedback_path(), params={"feedbackType": "tone"})) == {"removed": True}
    assert {each["feedbackType"] for each in rubric.live()} == {"thumbs", "helpful", "unsafe"}
    assert "feedback" not in ok(alice.post(f"{TRAVILA}/delete-message-rating", json=address))["ratedMessage"]
    assert {each["feedbackType"] for each in rubric.live()} == {"helpful", "unsafe"}


def test_an_idempotency_key_belongs_to_the_message_whatever_the_type(rubric):
    ok(rubric.vote(1, idempotencyKey="click"))
    assert rubric.vote(1, idempotencyKey="click", feedbackType="unsafe").status_code == 409


def test_a_category_counts_its_labels_and_other_types_count_their_strings(tenant):
    values = ["warm", "warm", "3", 3, "older text"]
    tenant.load(*({"feedbackId": str(n), "feedbackType": "tone", "value": value} for n, value in enumerate(values)))
    assert tenant.analytics(feedbackType="tone")["totals"] == {"count": 1, "mean": 3, "strings": 4}

    tenant.define("tone", **TONE)
    for from_facts in ({}, {"interval": "1m"}):
        answer = tenant.analytics(feedbackType="tone", groupBy="value", **from_facts)
        assert (answer["totals"]["count"], answer["totals"]["categories"]) == (3, {"warm": 2, "flat": 0, "3": 1})
        assert [(group["dimensions"]["value"], group["count"]) for group in answer["groups"]] == [("warm", 2), ("3", 1)]
    assert tenant.analytics(feedbackType="tone", value='"3"')["totals"]["count"] == 1
    sides = {"feedbackType": "tone", "by": "modelId", "a": "x", "b": "y"}
    assert tenant.http.get("/v1/analytics/decision", params=sides).status_code == 400


def test_labels_stay_exact_when_a_counter_has_forgotten_them(tenant):
    tenant.load(*({"feedbackId": str(n), "feedbackType": "tone", "value": f"note {n}"} for n in range(40)))
    tenant.load({"feedbackType": "tone", "value": "warm"})
    tenant.settle()
    ok(tenant.http.post("/v1/deletions", json={"feedbackIds": ["0", "1"]}))
    assert tenant.analytics(feedbackType="tone")["totals"]["strings"] == 39
    tenant.define("tone", **TONE)
    assert tenant.analytics(feedbackType="tone")["totals"]["categories"] == {"warm": 1, "flat": 0, "3": 0}


def test_better_follows_the_types_direction(rubric):
    rows = [(model, n) for model in ("safe", "risky") for n in range(30)]
    rubric.load(
        *(
            {"feedbackType": "unsafe", "value": int(model == "risky"), "entityName": model, "feedbackUserId": f"u{n}"}
            for model, n in rows
        )
    )
    assert rubric.analytics(feedbackType="unsafe")["totals"]["positiveRate"] == 0.5
    sides = {"feedbackType": "unsafe", "by": "entityName", "a": "safe", "b": "risky"}
    answer = ok(rubric.http.get("/v1/analytics/decision", params=sides))
    assert (answer["difference"], answer["verdict"]) == (1, "a_better")
