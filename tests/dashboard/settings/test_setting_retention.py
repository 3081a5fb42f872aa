"""Setting how long text is kept."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.dashboard.settings.settings_page import key_with
from tests.support.tenants import ok

pytestmark = pytest.mark.slow

ALL_TEXT, UNRATED = "Days to keep all text", "Days to keep unrated conversations"


@pytest.fixture
def aged(tenant):
    """Two comments from 100 days ago, and one from yesterday."""
    now = datetime.now(UTC)
    ages = {"old": 100, "older": 101, "young": 1}
    tenant.load(*({"comment": text, "timestamp": (now - timedelta(days)).isoformat()} for text, days in ages.items()))
    return tenant


def periods(tenant):
    saved = ok(tenant.http.get("/v1/settings"))
    return saved["textDays"], saved["unratedTextDays"]


def test_a_shorter_period_is_saved_only_after_what_it_removes_was_shown(settings, page, aged, violations):
    settings.visit(aged.key, "retention")
    settings.says("Text is kept for ever.")
    settings.tab_to(settings.field(ALL_TEXT))
    settings.press(*"90", "Enter")
    expect(settings.dialog).to_contain_text("The text of 2 feedback records goes at once.")
    assert violations() == []
    settings.press("Enter")
    expect(settings.field(ALL_TEXT)).to_be_focused()
    assert periods(aged) == (None, None)

    settings.press("Enter")
    expect(settings.button("Cancel")).to_be_focused()
    settings.press("Tab", "Enter")
    settings.says("Text is kept for 90 days.Last applied")
    assert [record.get("comment") for record in aged.live()] == ["young", None, None]
    assert violations() == []

    settings.field(ALL_TEXT).clear()
    settings.press("Enter")
    settings.says("Text is kept for ever.")
    assert periods(aged) == (None, None)


def test_a_period_out_of_range_is_not_sent_and_a_refresh_keeps_what_was_typed(settings, tenant):
    settings.visit(tenant.key, "retention")
    previews = settings.requests("POST", "/v1/settings/previews")
    for days in ("0", "3651", "1.5", "30"):
        settings.field(UNRATED).fill(days)
        settings.board.button("Refresh").click()
        settings.loaded()
        settings.button("Save periods").click()
    expect(settings.dialog).to_contain_text("none goes today")
    assert [sent.post_data_json for sent in previews] == [{"textDays": None, "unratedTextDays": 30}]


@pytest.mark.parametrize("scopes", [["admin"], ["admin", "observability:read"]])
def test_a_key_that_may_not_delete_can_only_lengthen(settings, aged, scopes):
    ok(aged.http.put("/v1/settings", json={"textDays": 200}))
    settings.visit(key_with(aged, *scopes), "retention")
    expect(settings.section).to_contain_text("To shorten a period")
    settings.field(ALL_TEXT).fill("90")
    settings.press("Enter")
    settings.says("observability:delete")
    assert periods(aged) == (200, None)
    settings.field(ALL_TEXT).fill("365")
    settings.press("Enter")
    settings.says("Saved.")
    assert periods(aged) == (365, None)
