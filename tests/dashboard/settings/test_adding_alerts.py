"""Previewing and adding an alert, and seeing it fire."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import MARKUP, PHONE, load
from tests.dashboard.held import Held
from tests.dashboard.settings.settings_page import key_with
from tests.support.tenants import ok

pytestmark = pytest.mark.slow


def votes(time, count, value, **fields):
    rows = [{"timestamp": time.isoformat(), "value": value, "modelId": "large", **fields} for _ in range(count)]
    return [row | {"feedbackUserId": f"{value}-{n}"} for n, row in enumerate(rows)]


def a_fall(time):
    """Twenty happy raters, and three days later fifteen unhappy ones."""
    return votes(time - timedelta(days=3), 20, 1, tags=["eu"]) + votes(time, 15, 0, tags=["eu"])


@pytest.fixture(scope="module")
def fell_in_june(new_tenant):
    """At 12:30 on 20 June in Los Angeles."""
    return load(new_tenant(), a_fall(datetime(2023, 6, 20, 19, 30, tzinfo=UTC)))


JUNE = "feedbackType=thumbs&from=2023-06-15&to=2023-06-24&modelId=large&tag=eu"


def alerts(tenant):
    return ok(tenant.http.get("/v1/alerts"))["alerts"]


def test_the_view_becomes_an_alert_whose_firings_are_drawn_first(settings, board, page, fell_in_june, violations):
    board.visit(fell_in_june.key, f"{JUNE}&minValue=0")
    with page.expect_response(re.compile("/v1/alerts/preview")) as previewing:
        board.overview.get_by_role("link", name="Add an alert").press("Enter")
    preview = page.locator(".preview")
    expect(preview).to_contain_text("It would have fired once")
    expect(preview).to_contain_text(f"a fall of {100 * previewing.value.json()['smallestFall']:.1f} points or more")
    expect(preview).to_contain_text(re.compile(r"Jun 20, 2023, 1:00\sPM until Jun 22.* from 100.0% to 0.0%"))
    expect(preview.locator(".plot .fired")).to_have_attribute("style", "left: 50%; width: 30%;")
    assert violations() == []
    page.set_viewport_size(PHONE)
    assert not settings.overflows()

    settings.button("30 days").click()
    expect(preview).to_contain_text("No votes match")
    assert alerts(fell_in_june) == []
    settings.field("Name").press("Enter")
    settings.says("is added.")
    [added] = alerts(fell_in_june)
    assert added["filters"] == {"feedbackType": "thumbs", "modelId": "large", "tag": ["eu"], "minValue": 0}
    expect(settings.section).to_contain_text("No webhook carries alerts")

    settings.tab_to(settings.button(f"Remove {added['name']}"))
    settings.press("Enter", "Tab", "Enter")
    settings.says("is removed.")
    assert alerts(fell_in_june) == []
    page.go_back()
    expect(board.overview).to_be_visible()


def test_a_late_preview_of_an_earlier_rule_is_not_shown(settings, page, fell_in_june):
    held = Held(page, re.compile("/v1/alerts/preview"), times=1)
    settings.board.visit(fell_in_june.key, f"page=settings&section=alerts&{JUNE}")
    earlier = held.next()
    settings.field("Value").first.fill("small")
    expect(page.locator(".preview")).to_contain_text("No votes match")
    with page.expect_request_finished(lambda request: "preview" in request.url):
        earlier.continue_()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert "would have fired" not in page.locator(".preview").inner_text()


def test_a_firing_alert_shows_on_the_feedback_page_and_leads_to_its_votes(settings, board, page, tenant, violations):
    load(tenant, a_fall(datetime.now(UTC) - timedelta(hours=3)))
    for name, model in ((MARKUP, "large"), ("Quiet", "small")):
        ok(tenant.http.post("/v1/alerts", json={"name": name, "filters": {"modelId": model}}))
    board.visit(key_with(tenant, "observability:read"))
    firing = page.get_by_role("list", name="Firing alerts").get_by_role("listitem")
    expect(firing).to_contain_text([f"Alert: {MARKUP} has been firing"])
    expect(firing).to_have_count(1)
    board.loaded()
    expect(page.get_by_role("link", name="Add an alert")).to_be_hidden()
    assert violations() == []
    firing.get_by_role("link").click()
    expect(board.headline).to_contain_text("Worse since")
    assert board.address()["modelId"] == "large"

    board.follow("page=settings&section=alerts")
    expect(settings.entry(MARKUP)).to_contain_text("Firing")
    expect(settings.entry("Quiet")).to_contain_text("Too few raters")
    expect(settings.section.get_by_role("button")).to_have_count(0)
    assert violations() == []
