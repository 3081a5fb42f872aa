"""Whatever an end user sends, they move a native figure by no more than their votes, and cannot make it slow."""

import random
from dataclasses import replace

import pytest

from tests.support.meter import metered
from tests.support.tenants import MASTRA, ok
from thumbtally.model.instants import DAY

THUMB = {"feedbackType": "thumbs", "value": 0, "traceId": "own"}
SIDES = "by=modelId&a=small&b=large"
FIGURES = [
    "/v1/analytics?groupBy=modelId&include=raters,answers",
    "/v1/analytics?groupBy=tag&interval=1d&timeZone=Asia/Kolkata",
    "/v1/analytics?interval=1m",
    f"/v1/analytics/decision?{SIDES}",
]


def long_tags(seed):
    chance = random.Random(seed)
    return [chance.randbytes(100).hex() for _ in range(50)]


ATTACKS = {
    "thumbs down": [THUMB] * 100,
    "a huge value": [THUMB | {"value": 1e300}],
    "long tags": [THUMB | {"tags": long_tags(seed)} for seed in range(6)],
    "invented types": [THUMB | {"feedbackType": f"made-up-{n}"} for n in range(101)],
}


@pytest.fixture
def rated(tenant, keys_stay_cached):
    raters = [f"u{n}" for n in range(12)]
    for model in ("small", "large"):
        tenant.register(
            members=["eve", *raters], message=model, modelId=model, traceId="own" if model == "large" else None
        )
        for rater in raters:
            ok(tenant.vote(int(model == "large"), rater, message=model))
    return tenant


def figures_and_units(tenant):
    tenant.settle()
    with tenant.stack.paused(), metered(tenant.stack) as usage:
        answers = [ok(tenant.http.get(path)) for path in FIGURES]
    return (
        [answer | {"leftOut": None} for answer in answers],
        usage.read_units,
        [answer["leftOut"] for answer in answers],
    )


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_attack_changes_no_figure_and_no_cost(rated, monkeypatch, attack):
    services, eve = rated.stack.services, rated.as_user("eve")
    *before, none = figures_and_units(rated)
    for record in ATTACKS[attack]:
        ok(eve.post(MASTRA, json={"feedback": record}))

    *after, left_out = figures_and_units(rated)
    assert after == before
    assert (set(none), set(left_out)) == ({0}, {sum(each["feedbackType"] == "thumbs" for each in ATTACKS[attack])})
    # A budget that the honest votes alone would exceed shows that the list counts them from their counters.
    monkeypatch.setattr(services, "queries", replace(services.queries, budget=20))
    assert ok(rated.http.get(MASTRA, params={"perPage": 1}))["pagination"]["total"] == 24 + len(ATTACKS[attack])

    ok(rated.http.post("/v1/erasures", json={"userId": "eve"}))
    rated.settle()
    assert len(ok(rated.http.get("/v1/types"))["types"]) == 2


def test_the_mark_is_shown_filtered_by_and_kept_by_an_import(rated, new_tenant):
    eve = rated.as_user("eve")
    ok(eve.post("/v1/feedback", json=THUMB))
    ok(eve.post("/v1/feedback", json=THUMB | {"feedbackType": "undefined"}))
    ok(rated.on_behalf_of("eve").post("/v1/feedback", json=THUMB))

    def counted(**filters):
        answer = rated.analytics(**filters)
        return answer["totals"]["count"], answer["leftOut"]

    assert [counted(), counted(selfReported="true"), counted(selfReported="any")] == [(25, 1), (1, 0), (26, 0)]
    assert [counted(modelId="small"), counted(traceId="own"), counted(entityName="x")] == [(12, 0), (13, 1), (0, 0)]
    assert counted(feedbackType="undefined") == (1, 0)
    groups = rated.analytics(selfReported="any", groupBy="selfReported")["groups"]
    assert [(group["dimensions"]["selfReported"], group["count"]) for group in groups] == [(False, 25), (True, 1)]
    marks = {"selfReported": "any", "by": "selfReported", "a": "false", "b": "true"}
    decision = ok(rated.http.get("/v1/analytics/decision", params=marks))
    assert (decision["a"]["votes"], decision["b"]["votes"]) == (25, 1)
    for aggregation, value in [("count", 26), ("last", 0)]:
        olap = {"feedbackType": "thumbs", "aggregation": aggregation}
        assert ok(rated.http.post(f"{MASTRA}/aggregate", json=olap))["value"] == value
    assert [len(rated.live(**filters)) for filters in ({}, {"selfReported": "true"}, {"feedbackUserId": "eve"})] == [
        27,
        2,
        3,
    ]

    other = new_tenant()
    other.load(*rated.live(feedbackUserId="eve"))
    assert other.live() == rated.live(feedbackUserId="eve")


def test_a_record_on_both_sides_is_left_out_once(tenant):
    tenant.load(*({"selfReported": True, "tags": tags} for tags in (["x"], ["x", "y"], ["z"])))
    tenant.settle()
    for sides, expected in {"by=tag&a=x&b=y": 2, "by=selfReported&a=true&b=false": 3}.items():
        assert ok(tenant.http.get(f"/v1/analytics/decision?{sides}"))["leftOut"] == expected


def test_left_out_is_a_bound_where_an_exact_count_would_be_slow(tenant):
    tenant.load(*({"feedbackId": str(n), "selfReported": True, "runId": f"run-{n % 2}"} for n in range(260)))
    answer = tenant.analytics(runId="run-0")
    assert (answer["leftOut"], answer["leftOutIsBound"]) == (260, True)
    assert "leftOutIsBound" not in tenant.analytics()


def test_a_rater_has_a_daily_limit_that_a_replay_and_a_key_do_not_use(tenant, monkeypatch):
    services, eve = tenant.stack.services, tenant.as_user("eve")
    midnight = services.clock() // DAY * DAY

    def create(client, name, now=midnight - 90_500):
        monkeypatch.setattr(services, "records", replace(services.records, daily_limit=2, clock=lambda: now))
        return client.post("/v1/feedback", json=THUMB | {"feedbackId": name})

    assert [create(eve, name).status_code for name in "aabb"] == [201, 200, 201, 200]
    refused = create(eve, "c")
    assert (refused.status_code, refused.headers["Retry-After"], refused.json()["code"]) == (
        429,
        "91",
        "too_many_requests",
    )
    assert eve.post(MASTRA, json={"feedback": THUMB}).status_code == 429
    assert create(tenant.as_user("bob"), "d").status_code == create(tenant.on_behalf_of("eve"), "e").status_code == 201
    assert create(eve, "c", now=midnight).status_code == 201
