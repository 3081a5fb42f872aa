import json
from dataclasses import replace

import pytest

from tests.support.tenants import MASTRA, ok
from thumbtally.model.instants import DAY


def listed(tenant, client=None, **params):
    tenant.settle()
    flat = {name: json.dumps(value) if isinstance(value, dict | list) else value for name, value in params.items()}
    return ok((client or tenant.http).get(MASTRA, params=flat))


def ids(answer):
    return "".join(record["feedbackId"] for record in answer["feedback"])


@pytest.fixture(scope="module")
def five(new_tenant):
    tenant = new_tenant()
    tenant.load(
        {"feedbackId": "a", "timestamp": "2026-08-01T00:00:00Z", "feedbackUserId": "ann", "feedbackSource": "user"},
        {"feedbackId": "b", "timestamp": "2026-08-02T00:00:00Z", "feedbackUserId": "ann", "feedbackSource": "qa"},
        {"feedbackId": "c", "timestamp": "2026-08-02T09:00:00Z", "tags": ["x", "y"], "modelId": "falcon"},
        {"feedbackId": "d", "timestamp": "2026-08-03T00:00:00Z", "tags": ["x"], "feedbackType": "rating"},
        {"feedbackId": "e", "timestamp": "2026-08-04T00:00:00Z", "feedbackType": "note", "value": "text"},
    )
    return tenant


@pytest.mark.parametrize(
    ("page", "direction", "expected", "has_more"),
    [
        (0, "DESC", "ed", True),
        (1, "DESC", "cb", True),
        (2, "DESC", "a", False),
        (1, "ASC", "cd", True),
        (9, "ASC", "", False),
    ],
)
def test_pages_have_exact_totals_in_both_orders(five, page, direction, expected, has_more):
    answer = listed(five, page=page, perPage=2, field="timestamp", direction=direction)
    assert (ids(answer), answer["pagination"]) == (
        expected,
        {"total": 5, "page": page, "perPage": 2, "hasMore": has_more},
    )


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"tags": ["x", "y"]}, "c"),
        ({"tags": "x"}, "dc"),
        ({"feedbackType": ["note", "rating"]}, "ed"),
        ({"feedbackType": "note"}, "e"),
        ({"source": "qa"}, "b"),
        ({"modelId": "falcon"}, "c"),
        ({"timestamp": {"start": "2026-08-02T00:00:00Z", "end": "2026-08-03T00:00:00Z"}}, "dcb"),
        ({"timestamp": {"start": "2026-08-02T00:00:00Z", "startExclusive": True}}, "edc"),
        ({"timestamp": {"end": 1785715200000, "endExclusive": True}}, "cba"),
    ],
)
def test_filters_arrive_as_flat_parameters(five, filters, expected):
    assert ids(listed(five, **filters)) == expected


def test_without_the_read_scope_a_rater_lists_only_their_own(five):
    key = five.scoped("feedback:write")
    assert key.get(MASTRA).status_code == 403
    key.headers["X-On-Behalf-Of"] = "ann"
    assert ids(listed(five, key)) == "ba"
    assert ids(listed(five, five.as_user("ann"))) == "a"
    assert ids(listed(five, five.as_user("bob"), feedbackUserId="ann")) == ""


@pytest.mark.parametrize(
    "query",
    [
        *("mode=delta&page=0", "mode=delta&direction=ASC", "limit=5", "after=x", "mode=delta&after=x", "mode=all"),
        *("perPage=0", "perPage=101", "page=-1", "mode=delta&limit=101", "field=value", "timestamp={", "timestamp=now"),
    ],
)
def test_a_bad_parameter_is_named(five, query):
    response = five.http.get(f"{MASTRA}?{query}")
    assert (response.status_code, response.json()["issues"][0]["field"]) == (400, query.split("&")[-1].split("=")[0])


def test_a_delta_starts_now_and_then_gives_each_arrival_once(tenant):
    tenant.load({"feedbackId": "0"})
    start = listed(tenant, mode="delta")
    assert (start["feedback"], start["delta"]) == ([], {"limit": 10, "hasMore": False})
    for name in "abc":
        tenant.load({"feedbackId": name, "timestamp": "2001-01-01T00:00:00Z"})
        tenant.settle()
    first = listed(tenant, mode="delta", after=start["deltaCursor"], limit=2)
    second = listed(tenant, mode="delta", after=first["deltaCursor"], limit=2)
    assert [(ids(each), each["delta"]["hasMore"]) for each in (first, second)] == [("ab", True), ("c", False)]
    assert ids(listed(tenant, mode="delta", after=second["deltaCursor"])) == ""


def test_a_replacement_is_an_arrival_and_a_review_or_a_deleted_record_is_not(tenant):
    tenant.load({"feedbackId": "a"}, {"feedbackId": "b"})
    cursor = listed(tenant)["deltaCursor"]
    tenant.load({"feedbackId": "a", "value": 0}, {"feedbackId": "c"})
    ok(tenant.http.patch(f"{MASTRA}/b/review-status", json={"reviewStatus": "reviewed"}))
    tenant.settle()
    ok(tenant.http.request("DELETE", MASTRA, json={"feedbackIds": ["c"]}))
    assert ids(listed(tenant, mode="delta", after=cursor)) == "a"


@pytest.mark.parametrize(("age", "status"), [(7 * DAY, 200), (8 * DAY, 410)])
def test_a_cursor_is_good_for_seven_days(tenant, monkeypatch, age, status):
    cursor, services = listed(tenant)["deltaCursor"], tenant.stack.services
    later = services.clock() + age
    monkeypatch.setattr(services, "queries", replace(services.queries, clock=lambda: later))
    assert tenant.http.get(MASTRA, params={"mode": "delta", "after": cursor}).status_code == status
