"""Four APIs over one model."""

import csv
import io

from tests.support import command
from tests.support.tenants import MASTRA, TRAVILA, feedback_path, ok, viby_path

THUMB = {"conversationKey": "c1", "messageSequence": 2, "kind": "FEEDBACK_KIND_THUMB"}


def test_a_vote_through_viby_is_replaced_through_travila_and_counted_once(tenant):
    tenant.register()
    alice = tenant.on_behalf_of("alice")
    ok(alice.post(viby_path(), json={"rating": "positive"}))

    assert ok(alice.post(f"{TRAVILA}/rate-message", json=THUMB | {"thumbUp": False}))["isUpdate"] is True

    history = ok(alice.get(feedback_path()))
    assert ([record["value"] for record in history["feedback"]], history["selected"]["value"]) == ([1, 0], 0)
    assert ok(alice.get(viby_path()))["selected"]["rating"] == "negative"
    totals = tenant.analytics()["totals"]
    assert (totals["count"], totals["negative"]) == (1, 1)


def test_a_vote_through_any_api_by_key_or_token_shows_everywhere(tenant, live_url):
    votes = {
        "native": (feedback_path(), {"feedbackType": "thumbs", "value": 1}),
        "viby": (viby_path(), {"rating": "positive"}),
        "travila": (f"{TRAVILA}/rate-message", THUMB | {"thumbUp": True}),
        "mastra": (MASTRA, {"feedback": {"feedbackType": "thumbs", "value": 1}}),
    }
    raters = sorted(f"{api}-{way}" for api in votes for way in ("key", "token"))
    tenant.register(members=raters)
    cursor = ok(tenant.http.get(MASTRA, params={"mode": "delta"}))["deltaCursor"]
    for api, (path, body) in votes.items():
        ok(tenant.on_behalf_of(f"{api}-key").post(path, json=body))
        ok(tenant.as_user(f"{api}-token").post(path, json=body))

    native = tenant.live()
    page = ok(tenant.http.get(MASTRA))["feedback"]
    delta = ok(tenant.http.get(MASTRA, params={"mode": "delta", "after": cursor}))["feedback"]
    exported = csv.DictReader(
        io.StringIO(command.run("export", "--format", "csv", "--url", live_url, "--key", tenant.key).out)
    )
    for records in (native, page, delta, exported):
        assert sorted(record["feedbackUserId"] for record in records) == raters
    assert (tenant.analytics()["totals"]["positive"], tenant.analytics()["leftOut"]) == (7, 1)
    assert tenant.analytics(selfReported="any")["totals"]["positive"] == 8
    assert ok(tenant.http.post(f"{MASTRA}/aggregate", json={"feedbackType": "thumbs", "aggregation": "sum"})) == {
        "value": 8
    }
