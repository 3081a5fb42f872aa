"""Retention, access and erasure reach what release 2 stored."""

import pytest

from tests.compatibility.recordings import KEYS_2
from tests.support.retention import daily_pass, erase, keep, personal_data, stored
from tests.support.tenants import Tenant, ok
from thumbtally_cli.recovery.verify import verify

pytestmark = pytest.mark.slow


@pytest.fixture
def tenants(open_release):
    with open_release(2) as stack:
        yield {name: Tenant(stack, name, key) for name, key in KEYS_2.items()}
        stack.settle()
        assert verify(stack.services, 0).differences == []


def still_stored(tenant, texts):
    everything = stored(tenant)
    return [text for text in texts if text in everything]


def test_its_unfinished_jobs_end(tenants):
    assert still_stored(tenants["acme"], ["Pat's secret", "Erin's secret"]) == []
    assert still_stored(tenants["midway"], ["Overdue comment", "An answer"]) == []


def test_its_markers_expire_text_when_it_is_due_and_no_sooner(tenants):
    expiring = tenants["expiring"]
    rated = ["Rated question", "Rated answer", "Recent comment", "locate"]
    unrated = ["Ignored question", "Ignored answer"]
    for days, left in ((6, rated + unrated), (8, rated), (31, [])):
        daily_pass(expiring, days)
        assert still_stored(expiring, rated + unrated) == left


def test_a_new_period_reaches_every_branch_and_every_kind_of_text(tenants):
    texts = {
        "chats": ["Be brief", "Blue.", "To Quito", "Retrieved passage", "Ben's", "Dev's", "Peru", "locate", "step"],
        "acme": ["More", "Because 7.", "@SUM(A1)", "About Bob"],
    }
    for name, own in texts.items():
        tenant = tenants[name]
        figures = tenant.analytics(groupBy="modelId", include="raters,answers")
        assert still_stored(tenant, own) == own
        keep(tenant, text=1)
        daily_pass(tenant, 2)
        assert still_stored(tenant, own) == []
        assert tenant.analytics(groupBy="modelId", include="raters,answers") == figures


@pytest.mark.parametrize(
    ("name", "person", "theirs", "of_others"),
    [
        ("chats", "ben", ["Ben's question", "Ben's answer", "Ben's correction", "Retrieved passage"], ["Blue."]),
        ("chats", "dev", ["Dev's question", "For Dev.", "Dev's comment"], ["Cleo's question", "For Cleo."]),
        ("acme", "bob", ["More", "About Bob"], ["Because 7."]),
    ],
)
def test_a_person_gets_what_their_erasure_then_removes(tenants, name, person, theirs, of_others):
    tenant = tenants[name]
    assert still_stored(tenant, theirs) == theirs
    found = personal_data(tenant, person)
    assert erase(tenant, person) == found["total"]
    assert still_stored(tenant, theirs + of_others) == of_others


def test_a_deleted_conversation_takes_the_records_of_its_thread_and_its_trace(tenants):
    acme, attached = tenants["acme"], {"own", "on-thread"}
    assert attached <= {record["feedbackId"] for record in acme.live()}
    ok(acme.http.delete("/v1/conversations/c1"))
    assert attached.isdisjoint(record["feedbackId"] for record in acme.live())
