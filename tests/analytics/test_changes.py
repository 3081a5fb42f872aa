"""The change log, as `/v1/changes` tells it."""

from dataclasses import replace

import pytest

from tests.support.copies import Copy
from tests.support.tenants import ok
from thumbtally.model.instants import DAY


def review(tenant, feedback_id, status="reviewed"):
    ok(tenant.http.post("/v1/reviews", json={"feedbackIds": [feedback_id], "reviewStatus": status}))


def test_each_kind_of_change_is_told_in_order_and_once(tenant):
    tenant.register()
    copy = Copy(tenant)

    def told():
        tenant.settle()
        return [(change["type"], change["feedbackId"], "feedback" in change) for change in copy.follow()]

    up = ok(tenant.vote(1))["feedback"]["feedbackId"]
    assert told() == [("added", up, True)]
    review(tenant, up)
    assert told() == [("reviewed", up, True)]
    down = ok(tenant.vote(0))["feedback"]["feedbackId"]
    assert told() == [("removed", up, False), ("added", down, True)]
    ok(tenant.withdraw())
    assert told() == [("removed", down, False)]
    for value in (1, 0):
        tenant.load({"feedbackId": "free", "value": value})
        assert told() == [("added", "free", True)]
    assert told() == []


def test_a_review_that_is_undone_before_it_is_counted_leaves_the_copy_right(tenant):
    copy = Copy(tenant)
    tenant.load({"feedbackId": "r"})
    tenant.settle()
    with tenant.stack.paused():
        review(tenant, "r")
        copy.follow()
        review(tenant, "r", "needs-review")
    copy.assert_is_the_live_list()


def test_pages_follow_each_other_and_ids_are_stable(tenant):
    start = ok(tenant.http.get("/v1/changes"))
    assert (start["changes"], start["hasMore"]) == ([], False)
    tenant.load(*({"feedbackId": str(n)} for n in range(5)))
    tenant.settle()
    whole = ok(tenant.http.get("/v1/changes", params={"after": start["cursor"]}))
    first = ok(tenant.http.get("/v1/changes", params={"after": start["cursor"], "limit": 3}))
    rest = ok(tenant.http.get("/v1/changes", params={"after": first["cursor"], "limit": 3}))
    assert (first["hasMore"], rest["hasMore"], first["changes"] + rest["changes"]) == (True, False, whole["changes"])
    assert len({change["id"] for change in whole["changes"]}) == 5


@pytest.mark.parametrize(("days", "status"), [(7, 200), (8, 410)])
def test_a_cursor_lasts_seven_days(tenant, monkeypatch, days, status):
    cursor, services = ok(tenant.http.get("/v1/changes"))["cursor"], tenant.stack.services
    later = services.clock() + days * DAY - 60_000
    monkeypatch.setattr(services, "queries", replace(services.queries, clock=lambda: later))
    assert tenant.http.get("/v1/changes", params={"after": cursor}).status_code == status


def test_a_made_up_cursor_is_refused(tenant):
    assert tenant.http.get("/v1/changes?after=nonsense").json()["error"].startswith("after: ")
