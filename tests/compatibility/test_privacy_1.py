"""Retention, access and erasure on what release 1 stored, which has no markers, links or conversation ids."""

import json

import pytest

from tests.compatibility.recordings import read_json, read_text
from tests.support.retention import daily_pass, erase, keep, personal_data, stored
from tests.support.tenants import Tenant, ok
from thumbtally_cli.recovery.verify import verify

pytestmark = pytest.mark.slow
TEXTS = ["More", "Why 3?", "Because 7.", "@SUM(A1)"]


@pytest.fixture
def acme(open_release):
    with open_release(1) as stack:
        yield Tenant(stack, "acme")


def differences(tenant):
    return verify(tenant.stack.services, 0).differences


def test_its_text_expires_and_no_figure_changes(acme):
    def figures():
        return [acme.analytics(feedbackType=each, groupBy="modelId,reason") for each in ("thumbs", "scale", "note")]

    before, unrated = figures(), Tenant(acme.stack, "unrated")
    assert [text for text in TEXTS if text not in stored(acme)] == []
    keep(acme, unrated=1)
    daily_pass(acme, 2)
    assert [text for text in TEXTS if text not in stored(acme)] == []  # Each of these is in a rated conversation.

    keep(acme, text=1)
    daily_pass(acme, 2)
    exported = [json.loads(line) for line in read_text("export.jsonl").splitlines()]
    assert acme.load(*exported)["imported"] == 0
    assert [text for text in TEXTS if text in stored(acme)] == []
    assert (figures(), differences(acme)) == (before, [])

    assert "An answer" in stored(unrated)
    keep(unrated, unrated=1)
    daily_pass(unrated, 2)
    assert "An answer" not in stored(unrated)


def test_a_person_gets_what_their_erasure_then_removes(acme):
    found = personal_data(acme, "bob")
    assert [(each["conversationId"], each["content"]) for each in found["messages"]] == [("c1", "More")]
    assert {each["feedbackUserId"] for each in found["records"]} == {"bob"}
    assert erase(acme, "bob") == found["total"]
    assert ("More" in stored(acme), differences(acme)) == (False, [])
    earlier = ok(acme.http.get(f"/v1/erasures/{read_json('known')['finishedErasure']}"))
    assert earlier == {"status": "done", "removed": None}


def test_a_deleted_conversation_takes_a_record_that_has_no_link(acme):
    assert "own" in {each["feedbackId"] for each in acme.live()}
    ok(acme.http.delete("/v1/conversations/c1"))
    assert "own" not in {each["feedbackId"] for each in acme.live()}
