"""Requests that used to lose or leak something unless their caller knew better."""

import pytest

from tests.support.chats import Chat, answer, user
from tests.support.retention import days_ago, keep, preview
from tests.support.tenants import MASTRA, feedback_path, ok


@pytest.mark.parametrize("path", ["/v1/feedback", MASTRA])
def test_a_personal_key_replaces_only_its_holders_records(tenant, path):
    def give(http, value):
        record = {"feedbackId": "f", "feedbackType": "thumbs", "value": value}
        return http.post(path, json={"feedback": record} if path == MASTRA else record)

    ann, bob = (tenant.personal(name, "feedback:write") for name in ("ann", "bob"))
    ok(give(ann, 1))
    assert give(bob, 0).status_code == 409
    ok(give(ann, 0))
    assert [(record["feedbackUserId"], record["value"]) for record in tenant.live()] == [("ann", 0)]


@pytest.mark.parametrize("source", ["judge", "reviewer"])
def test_a_vote_of_another_source_cannot_replace_a_users(tenant, source):
    tenant.register()
    ok(tenant.vote(1))
    row = {"feedbackType": "thumbs", "value": 0, "feedbackSource": source}
    imported = row | {
        "conversationId": "c1",
        "messageId": "m1",
        "feedbackUserId": "alice",
        "timestamp": days_ago(-0.001),
    }
    refusals = [
        tenant.on_behalf_of("alice").post(feedback_path(), json=row),
        tenant.http.post("/v1/import", json={"feedback": [imported]}),
    ]
    for refusal in refusals:
        assert (refusal.status_code, refusal.json()["code"]) == (409, "would_replace_user_vote")
        assert f"as a user, and a vote with the source {source}" in refusal.json()["error"]
    assert [(record["feedbackSource"], record["value"]) for record in tenant.live()] == [("user", 1)]
    ok(tenant.withdraw())
    ok(tenant.vote(0, feedbackSource=source))


def test_a_period_that_is_left_out_stays(tenant, client):
    Chat(tenant).send(user("Old", createdAt=days_ago(40)))

    def saved(**body):
        settings = ok(tenant.http.put("/v1/settings", json=body))
        return settings["textDays"], settings["unratedTextDays"]

    assert saved(textDays=90) == (90, None)
    assert saved(unratedTextDays=60) == saved() == (90, 60)
    assert saved(textDays=None) == (None, 60)
    assert client.save_settings(text_days=80).unrated_text_days == 60
    assert client.get_retention_preview(client.start_retention_preview(unrated_text_days=None)).text_before
    assert preview(tenant, text=None, unrated=30)["textBefore"] is None


def test_a_self_reported_record_keeps_no_conversation_from_expiring(tenant):
    chat = Chat(tenant)
    chat.send(answer("Old", traceId="t", createdAt=days_ago(9)))
    for about in ({"threadId": "c1"}, {"traceId": "t"}):
        ok(tenant.as_user("stranger").post("/v1/feedback", json={"feedbackType": "thumbs", "value": 1, **about}))
    keep(tenant, unrated=5)
    assert chat.contents() == [None]


@pytest.mark.slow
def test_invented_reasons_cannot_make_a_breakdown_too_large(tenant):
    def reasons(number):
        return ["common", *(f"{number} {extra} ".ljust(100, "x") for extra in range(9))]

    tenant.load(*({"feedbackId": str(number), "reasons": reasons(number)} for number in range(700)), {"value": 0})
    figures = tenant.analytics(groupBy="reason", interval="1d", include="raters")
    counts = {group["dimensions"]["reason"]: group["count"] for group in figures["groups"]}
    assert (len(counts), counts["common"], counts[None]) == (201, 700, 1)
    assert (figures["moreGroups"], figures["totals"]["count"]) == (700 * 9 - 199, 701)
    assert tenant.analytics(groupBy="reason", value=0)["moreGroups"] == 0
