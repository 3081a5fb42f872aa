import pytest

from tests.support.tenants import ok


@pytest.fixture(scope="module")
def scores(new_tenant):
    tenant = new_tenant()
    tenant.register(entityName="billing")
    tenant.register("c2", entityName="sales")
    vote = {"conversationId": "c1", "messageId": "m1"}
    tenant.load(
        {**vote, "feedbackUserId": "alice", "value": 0, "comment": "Wrong plan", "timestamp": "2026-08-01T00:00:00Z"},
        {**vote, "feedbackUserId": "rita", "feedbackSource": "qa", "timestamp": "2026-08-02T00:00:00.250Z"},
        {**vote, "conversationId": "c2", "feedbackUserId": "bob", "feedbackType": "scale", "value": 8},
        *({"feedbackId": f"free-{number}", "timestamp": "2026-08-03T00:00:00Z"} for number in range(5)),
    )
    tenant.settle()
    return lambda **body: ok(tenant.http.post("/api/v1/evals/list-scores", json=body))


def test_users_ratings_stand_beside_reviewers(scores):
    both = {"conversationKey": "c1", "messageSequence": "2", "profileId": "billing", "kind": "FEEDBACK_KIND_THUMB"}
    reviewer = {"source": "SCORE_SOURCE_REVIEWER", "value": 1, "ratedBy": "rita", "ratedAt": "2026-08-02T00:00:00.250Z"}
    user = {"source": "SCORE_SOURCE_USER", "value": 0, "ratedBy": "alice", "ratedAt": "2026-08-01T00:00:00Z"}
    assert scores(conversationKey="c1") == {"scores": [both | reviewer, both | user | {"reason": "Wrong plan"}]}


@pytest.mark.parametrize(
    ("body", "raters"),
    [
        ({}, ["bob", "rita", "alice"]),
        ({"source": "SCORE_SOURCE_UNSPECIFIED", "profileId": "", "pageSize": 5000}, ["bob", "rita", "alice"]),
        ({"source": "SCORE_SOURCE_USER"}, ["bob", "alice"]),
        ({"source": "SCORE_SOURCE_REVIEWER"}, ["rita"]),
        ({"profile_id": "sales"}, ["bob"]),
    ],
)
def test_scores_are_filtered(scores, body, raters):
    assert [score["ratedBy"] for score in scores(**body)["scores"]] == raters


def test_no_scores_is_an_empty_message(scores):
    assert scores(profileId="nobody") == {}


def test_pages_pass_over_free_standing_records(scores):
    first = scores(pageSize="2")
    second = scores(pageSize=2, pageToken=first["nextPageToken"])
    assert [[score["ratedBy"] for score in page["scores"]] for page in (first, second)] == [["bob", "rita"], ["alice"]]
    assert "nextPageToken" not in second
