"""A save that hangs or fails. Every form and every question saves in the same way, so keys stand for all."""

import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.held import Held
from tests.dashboard.settings.settings_page import SettingsPage, key_with
from tests.support.tenants import ok

pytestmark = pytest.mark.slow


def test_a_save_that_hangs_says_so_and_the_list_shows_what_became_of_it(other_board, tenant):
    settings = SettingsPage(other_board())
    page = settings.page
    settings.board.stop_the_clock()
    settings.visit(tenant.key, "keys")
    held, saves = Held(page, re.compile("/v1/keys$"), method="POST"), settings.requests("POST", "/v1/keys")
    settings.button("Make a key").click()
    settings.field("Label").fill("Lost")
    settings.press("Enter", "Enter")
    held.next().fetch()
    page.clock.run_for(10_000)
    settings.says("Still waiting.")
    settings.board.button("Try again").click()
    settings.loaded()
    page.clock.run_for(25_000)
    settings.says("The server did not answer in time. It may have been saved all the same.")
    expect(settings.entry("Lost")).to_be_visible()
    expect(settings.field("Label")).to_have_value("Lost")
    assert len(saves) == 1


def test_a_secret_that_comes_while_another_section_is_shown_waits_there(settings, page, tenant):
    settings.visit(tenant.key, "keys")
    held = Held(page, re.compile("/v1/keys$"), method="POST")
    settings.button("Make a key").click()
    settings.button("Make key").click()
    settings.menu.get_by_text("Types").click()
    held.next().continue_()
    expect(settings.entry("thumbs")).to_be_visible()
    page.go_back()
    expect(settings.field("Secret")).to_have_value(re.compile("sk_"))


def test_a_question_stays_open_when_its_request_fails(settings, page, tenant):
    key_with(tenant, "observability:read")
    settings.visit(tenant.key, "keys")
    page.route(re.compile("/v1/keys/"), lambda route: route.abort(), times=1)
    settings.entry("Viewer").get_by_role("button").click()
    settings.button("Revoke key").click()
    expect(settings.dialog).to_contain_text("The server could not be reached.")
    settings.button("Revoke key").click()
    settings.says("is revoked.")
    assert sorted(key["revoked"] for key in ok(tenant.http.get("/v1/keys"))["keys"]) == [False, True]


def test_a_question_goes_with_its_section_unless_its_request_has_left(settings, page, tenant):
    key_with(tenant, "observability:read")
    settings.visit(tenant.key, "types")
    settings.menu.get_by_text("Keys").click()
    settings.entry("Viewer").get_by_role("button").click()
    page.go_back()
    expect(settings.dialog).to_be_hidden()
    page.go_forward()
    held = Held(page, re.compile("/v1/keys/"))
    settings.entry("Viewer").get_by_role("button").click()
    settings.button("Revoke key").click()
    settings.press("Escape", "Escape")
    expect(settings.dialog).to_be_visible()
    held.next().continue_()
    settings.says("is revoked.")
    expect(settings.dialog).to_be_hidden()
