import pytest

from tests.support.tenants import ok

PATH = "/api/viby/feedback/analytics"
FALCON = {"modelProvider": "acme", "modelId": "falcon", "framework": "astro", "versionId": "v1", "versionNumber": 1}
HERON = {"modelProvider": "zeta", "modelId": "heron", "executor": "engine", "runtimeAlias": "fast"}


@pytest.fixture(scope="module")
def alice(new_tenant):
    """She changed her mind on m1. Bob's thumb, her scale rating and her free-standing record are not to count."""
    tenant = new_tenant()

    def row(message, value, day, **more):
        vote = {"conversationId": "c1", "messageId": message, "feedbackUserId": "alice"}
        return {**vote, "value": value, "timestamp": f"2026-08-0{day}T10:00:00Z", **more}

    tenant.load(
        row("m1", 0, 1, **FALCON, skills={"ui": ["grids"], "api": []}),
        row("m1", 1, 2),
        row("m2", 1, 3, **FALCON, skills={"api": [], "ui": ["grids"]}),
        row("m3", 0, 4, **HERON),
        row("m3", 1, 4, feedbackUserId="bob"),
        row("m4", 9, 5, feedbackType="scale"),
        {"feedbackUserId": "alice", **FALCON},
    )
    return tenant.as_user("alice")


def analytics(client, **params):
    return ok(client.get(PATH, params=params))["analytics"]


def counts(positive, negative):
    total = positive + negative
    return {"positive": positive, "negative": negative, "total": total, "positiveRate": positive / total}


def test_every_thumb_of_the_caller_counts_by_model(alice):
    assert analytics(alice) == {
        "groupBy": ["model"],
        "totals": counts(2, 2),
        "buckets": [
            {
                "key": '{"model":{"id":"falcon","provider":"acme"}}',
                "dimensions": {"model": {"provider": "acme", "id": "falcon"}},
                **counts(2, 1),
            },
            {
                "key": '{"model":{"id":"heron","provider":"zeta"}}',
                "dimensions": {"model": {"provider": "zeta", "id": "heron"}},
                **counts(0, 1),
            },
        ],
    }


def test_current_counts_selections_only(alice):
    assert analytics(alice, counting="current")["totals"] == counts(2, 1)


def test_the_other_four_dimensions_combine(alice):
    buckets = analytics(alice, groupBy="engine,skill-set,framework,generation-version")["buckets"]
    assert [(bucket["total"], bucket["dimensions"]) for bucket in buckets] == [
        (
            3,
            {
                "engine": {"executor": "model", "alias": "default"},
                "skillSet": {"api": [], "ui": ["grids"]},
                "framework": "astro",
                "generationVersion": {"id": "v1", "number": 1},
            },
        ),
        (
            1,
            {
                "engine": {"executor": "engine", "alias": "fast"},
                "skillSet": {},
                "framework": None,
                "generationVersion": {"id": None, "number": None},
            },
        ),
    ]


@pytest.mark.parametrize(
    ("params", "total"),
    [
        ({"framework": "astro"}, 3),
        ({"modelProvider": "zeta"}, 1),
        ({"modelId": "falcon"}, 3),
        ({"runtimeAlias": "fast"}, 1),
        ({"runtimeAlias": "default"}, 3),
        ({"from": "2026-08-02T10:00:00.000Z", "to": "2026-08-03T10:00:00.000Z"}, 2),
        ({"from": "2026-08-02T10:00:00.001Z", "to": "2026-08-04T09:59:59.999Z"}, 1),
    ],
)
def test_filters_narrow_and_both_bounds_are_inclusive(alice, params, total):
    assert analytics(alice, **params)["totals"]["total"] == total


def test_totals_come_before_the_limit_and_ties_go_by_key(alice):
    found = analytics(alice, limit=1, **{"from": "2026-08-03T00:00:00Z"})
    assert found["totals"] == counts(1, 1)
    assert [bucket["dimensions"]["model"]["id"] for bucket in found["buckets"]] == ["falcon"]


def test_no_votes_have_no_rate(alice):
    found = analytics(alice, modelId="none")
    assert (found["totals"], found["buckets"]) == ({"positive": 0, "negative": 0, "total": 0, "positiveRate": None}, [])


@pytest.mark.parametrize(
    "query", ["groupBy=colour", "limit=0", "limit=201", "from=soon", "counting=some", "from=2026-08-02&to=2026-08-01"]
)
def test_a_bad_parameter_is_named(alice, query):
    response = alice.get(f"{PATH}?{query}")
    assert (response.status_code, response.json()["code"]) == (400, "configuration_error")
    assert response.json()["error"].startswith(query.split("=")[0])
