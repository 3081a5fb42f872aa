import re

import pytest

from tests.support.calls import recorded_calls
from tests.support.tenants import TRAVILA, ok

ANSWER = {
    "role": "ROLE_ASSISTANT",
    "sequence": "2",
    "content": [{"type": "CONTENT_PART_TYPE_TEXT", "content": "An answer"}],
}
ADDRESS = {"conversationKey": "c1", "messageSequence": 2}
THUMB, SCALE = "FEEDBACK_KIND_THUMB", "FEEDBACK_KIND_SCALE"


@pytest.fixture
def alice(tenant):
    tenant.register()
    return tenant.on_behalf_of("alice")


def rate(client, kind=THUMB, **fields):
    return client.post(f"{TRAVILA}/rate-message", json={**ADDRESS, "kind": kind, **fields})


def withdraw(client):
    return ok(client.post(f"{TRAVILA}/delete-message-rating", json=ADDRESS))


def entries(answer):
    return [{k: v for k, v in entry.items() if k != "ratedAt"} for entry in answer["ratedMessage"]["feedback"]]


def test_a_first_thumb_returns_the_message_and_leaves_is_update_out(alice):
    answer = ok(rate(alice, thumbUp=True))
    rated_at = answer["ratedMessage"]["feedback"][0]["ratedAt"]
    entry = {"kind": THUMB, "thumbUp": True, "ratedAt": rated_at, "ratedBy": "alice"}
    assert answer == {"ratedMessage": {**ANSWER, "feedback": [entry]}}
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z", rated_at)


def test_rating_again_replaces_ones_own_entry_in_the_list_of_all_raters(tenant, alice):
    ok(rate(alice, thumbUp=True))
    assert "isUpdate" not in ok(rate(tenant.as_user("bob")))
    answer = ok(rate(alice, SCALE, rating=9, reason="Quoted the right rule."))
    assert answer["isUpdate"] is True
    assert entries(answer) == [
        {"kind": THUMB, "ratedBy": "bob"},
        {"kind": SCALE, "rating": 9, "reason": "Quoted the right rule.", "ratedBy": "alice"},
    ]
    assert [record["comment"] for record in tenant.live(feedbackType="scale")] == ["Quoted the right rule."]


@pytest.mark.parametrize("down", [{}, {"thumbUp": False}, {"thumbUp": None}, {"rating": 0, "reason": ""}])
def test_a_thumb_that_is_not_up_is_down(tenant, alice, down):
    assert entries(ok(rate(alice, **down))) == [{"kind": THUMB, "ratedBy": "alice"}]
    assert tenant.analytics()["totals"]["negative"] == 1


def test_names_may_be_snake_case_and_integers_strings(alice):
    body = {"conversation_key": "c1", "message_sequence": "2", "kind": SCALE, "rating": "10"}
    assert entries(ok(alice.post(f"{TRAVILA}/rate-message", json=body)))[0]["rating"] == 10


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"thumbsUp": True}, "thumbsUp"),
        ({"thumbsUp": None}, "thumbsUp"),
        ({"ratedBy": "bob"}, "ratedBy"),
        ({"thumbUp": "true"}, "thumbUp"),
        ({"rating": 9}, "rating"),
        ({"kind": "FEEDBACK_KIND_UNSPECIFIED"}, "kind"),
        ({"kind": None}, "kind"),
        ({"kind": SCALE}, "rating"),
        ({"kind": SCALE, "rating": 11}, "rating"),
        ({"kind": SCALE, "rating": 7.5}, "rating"),
        ({"kind": SCALE, "rating": True}, "rating"),
        ({"kind": SCALE, "rating": 7, "thumbUp": True}, "thumbUp"),
        ({"messageSequence": "two"}, "messageSequence"),
        ({"messageSequence": 1}, "assistant"),
    ],
)
def test_bad_input_is_named_and_never_becomes_a_thumbs_down(tenant, alice, fields, named):
    response = rate(alice, **fields)
    assert (response.status_code, response.json()["code"]) == (400, 3)
    assert named in response.json()["message"]
    assert tenant.live() == []


def test_a_client_cannot_name_the_rater(tenant, alice):
    forged = tenant.as_user("alice")
    forged.headers.update({"x-user-id": "bob", "X-On-Behalf-Of": "bob"})
    assert entries(ok(rate(forged)))[0]["ratedBy"] == "alice"
    assert rate(tenant.client({"X-API-Key": tenant.key, "x-user-id": "alice"})).status_code == 400


def test_withdrawing_removes_only_ones_own_entry_and_can_be_repeated(tenant, alice):
    bob = tenant.on_behalf_of("bob")
    assert withdraw(alice) == {"ratedMessage": ANSWER}
    ok(rate(alice))
    ok(rate(bob, thumbUp=True))
    answer = withdraw(alice)
    assert (answer["removed"], entries(answer)) == (True, [{"kind": THUMB, "thumbUp": True, "ratedBy": "bob"}])
    assert withdraw(bob) == {"ratedMessage": ANSWER, "removed": True}
    assert "isUpdate" not in ok(rate(alice))


def test_a_reviewers_rating_is_not_in_the_list(tenant, alice):
    ok(tenant.vote(0, "rita", feedbackSource="reviewer"))
    assert [entry["ratedBy"] for entry in entries(ok(rate(alice)))] == ["alice"]


def test_a_rating_makes_three_calls_and_so_does_its_replacement(tenant, alice, keys_stay_cached):
    ok(rate(tenant.on_behalf_of("bob")))  # the key is now cached, as on a warm function
    for _ in range(2):
        with recorded_calls("TravilaFunction") as calls:
            ok(rate(alice))
        assert [call.operation for call in calls] == ["BatchGetItem", "Query", "TransactWriteItems"]


@pytest.mark.parametrize(
    ("method", "route", "body", "status", "code"),
    [
        ("POST", "rate-message", b"{", 400, 3),
        ("POST", "delete-message-rating", b'{"conversationKey": "c1", "messageSequence": 2, "extra": 1}', 400, 3),
        ("POST", "delete-message-rating", b'{"conversationKey": "c1", "messageSequence": 9}', 404, 5),
        ("POST", "nothing", b"{}", 404, 5),
        ("GET", "rate-message", None, 405, 12),
    ],
)
def test_errors_carry_grpcs_numbers(alice, method, route, body, status, code):
    response = alice.request(method, f"{TRAVILA}/{route}", content=body)
    assert (response.status_code, response.json()) == (status, {"code": code, "message": response.json()["message"]})


def test_credentials_fail_with_grpcs_numbers(tenant):
    assert rate(tenant.client()).json()["code"] == 16
    assert rate(tenant.scoped("messages:write")).json()["code"] == 7
