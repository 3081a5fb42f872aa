"""Looking up, downloading and erasing a person."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import MARKUP
from tests.dashboard.settings.settings_page import key_with
from tests.support.command import run
from tests.support.tenants import ok

pytestmark = pytest.mark.slow

ALICE = "alice-4711"


@pytest.fixture
def chatted(tenant):
    """Alice asks and rates in a conversation of her own, where a reviewer also rates. Bob rates elsewhere."""
    messages = [
        {"id": "q", "role": "user", "userId": ALICE, "content": MARKUP},
        {"id": "m1", "role": "assistant", "content": "An answer"},
    ]
    ok(tenant.http.post("/v1/conversations/c1/messages", json={"members": [ALICE], "messages": messages}))
    ok(tenant.vote(0, ALICE, comment=MARKUP))
    ok(tenant.vote(0, "dana", feedbackSource="reviewer", comment="A reviewer's note"))
    tenant.load({"feedbackUserId": "bob"})
    tenant.settle()
    return tenant


def counts(place):
    return place.locator(".counts b")


def look_up(settings, user):
    settings.field("User id").fill(user)
    settings.press("Enter")


def test_a_person_is_looked_up_downloaded_and_erased_by_keyboard(settings, page, chatted, violations):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    settings.visit(chatted.key, "people")
    settings.tab_to(settings.field("User id"))
    settings.press(*ALICE, "Enter")
    expect(counts(settings.section)).to_have_text(["2", "2", "1"])
    with page.expect_download() as downloading:
        settings.press("Tab", "Enter")
    saved = downloading.value.path().read_text()
    written = run("access", ALICE, "--url", settings.board.url, "--key", chatted.key).out
    assert len(saved.splitlines()) == 3
    assert "A reviewer's note" not in saved
    assert list(map(json.loads, saved.splitlines())) == list(map(json.loads, written.splitlines()))

    settings.press("Tab", "Tab", "Enter")
    expect(settings.entry("thumbs")).to_contain_text(MARKUP)
    assert violations() == []
    settings.press("Shift+Tab", "Enter")
    expect(counts(settings.dialog)).to_have_text(["2", "2", "1"])
    assert len(chatted.live()) == 3
    settings.press("Tab", "Enter")
    expect(page.get_by_role("heading", name=f"“{ALICE}” is erased")).to_be_focused()
    expect(counts(settings.section)).to_have_text(["2", "2", "1"])
    expect(settings.section).not_to_contain_text(MARKUP)
    assert [record["feedbackUserId"] for record in chatted.live()] == ["bob"]
    assert ALICE not in settings.kept() + " ".join(addresses) + downloading.value.suggested_filename


def test_a_mistyped_id_does_not_look_like_a_success(settings, chatted):
    settings.visit(chatted.key, "people")
    look_up(settings, ALICE)
    expect(settings.button("Erase")).to_be_visible()
    settings.field("User id").fill(f"{ALICE} ")
    expect(settings.button("Erase")).to_be_hidden()
    settings.press("Enter")
    expect(settings.section).to_contain_text("Nothing was found for")
    expect(settings.section).to_contain_text("begins or ends with a space")
    erasures = settings.requests("POST", "/v1/erasures")
    settings.button("Erase anyway").click()
    settings.button("Erase for good").dblclick()
    expect(settings.section).to_contain_text("so nothing was removed")
    assert (len(erasures), len(chatted.live())) == (1, 3)


def test_the_receipt_waits_for_someone_who_leaves_during_an_erasure(settings, page, chatted):
    pending = re.compile("/v1/erasures/")
    page.route(pending, lambda route: route.fulfill(json={"status": "pending", "removed": None}))
    settings.visit(chatted.key, "people")
    look_up(settings, ALICE)
    settings.button("Erase").click()
    settings.button("Erase for good").click()
    expect(settings.section).to_contain_text(f"Erasing “{ALICE}”")
    page.get_by_role("link", name="Feedback").click()
    expect(settings.section).to_be_hidden()
    page.unroute(pending)
    page.get_by_role("link", name="Settings").click()
    expect(settings.section).to_contain_text(f"“{ALICE}” is erased")
    page.reload()
    expect(settings.section).to_contain_text("This person is erased")
    expect(counts(settings.section)).to_have_text(["2", "2", "1"])
    assert ALICE not in settings.kept()


def test_every_page_of_a_persons_data_is_gathered(settings, page, tenant, monkeypatch):
    monkeypatch.setattr("thumbtally_functions.privacy.people._ENTRIES_IN_A_PAGE", 5)
    tenant.load(*({"feedbackUserId": ALICE, "comment": f"No. {n}"} for n in range(12)))
    settings.visit(key_with(tenant, "observability:read"), "people")
    pages = settings.requests("POST", "/v1/access")
    look_up(settings, ALICE)
    expect(counts(settings.section)).to_have_text(["12", "0", "0"])
    with page.expect_download() as downloading:
        settings.button("Download").click()
    assert len(set(downloading.value.path().read_text().splitlines())) == 12
    assert len(pages) > 1
    expect(settings.button("Erase")).to_be_hidden()
    expect(settings.section).to_contain_text("To erase someone")


def test_a_key_that_only_erases_gets_its_receipt_after_a_failed_read(settings, page, chatted):
    settings.visit(key_with(chatted, "observability:delete"), "people")
    expect(settings.menu).to_have_text(["People"])
    page.route(re.compile("/v1/erasures/"), lambda route: route.abort(), times=1)
    look_up(settings, "bob")
    settings.button("Erase for good").click()
    settings.button("Ask again").click()
    expect(settings.section).to_contain_text("“bob” is erased")
    expect(counts(settings.section)).to_have_text(["1", "0", "0"])
