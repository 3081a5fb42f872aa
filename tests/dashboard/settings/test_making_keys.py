"""Making and revoking keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import MARKUP
from tests.dashboard.settings.settings_page import key_with
from tests.support.tenants import ok
from thumbtally.model.permissions import Scope

pytestmark = pytest.mark.slow


def me(tenant, secret):
    return tenant.client({"X-API-Key": secret}).get("/v1/me")


def test_a_personal_key_is_made_shown_once_and_revoked_by_keyboard(settings, page, tenant, violations):
    settings.visit(tenant.key, "keys")
    settings.tab_to(settings.button("Make a key"))
    settings.press("Enter")
    page.keyboard.type(MARKUP)
    settings.press("Tab", *"dana", "Tab")
    settings.press("ArrowDown")
    assert violations() == []
    settings.press("Enter")
    expect(settings.field("Secret")).to_be_focused()
    secret = settings.field("Secret").input_value()
    holder = ok(me(tenant, secret))
    assert (holder["userId"], holder["scopes"]) == ("dana", ["feedback:review", "observability:read"])
    expect(settings.entry(MARKUP)).to_contain_text("ReviewerPersonal key of dana")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    settings.press("Tab", "Enter")
    settings.says("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == secret
    settings.press("Tab", "Enter")
    expect(settings.button("Make a key")).to_be_focused()
    assert secret not in page.content() + settings.kept()

    settings.tab_to(settings.button(f"Revoke {MARKUP}"))
    settings.press("Enter", "Escape")
    expect(page.locator("dialog")).to_have_count(0)
    assert me(tenant, secret).status_code == 200
    settings.press("Enter")
    expect(settings.button("Cancel")).to_be_focused()
    assert violations() == []
    settings.press("Tab", "Enter")
    settings.says("is revoked.")
    expect(page.get_by_role("heading", name="Keys")).to_be_focused()
    assert me(tenant, secret).status_code == 401


@pytest.mark.parametrize(("role", "scopes"), [("Viewer", ["observability:read"]), ("Admin", sorted(Scope))])
def test_a_role_stands_for_its_scopes_and_a_double_click_makes_one_key(settings, tenant, role, scopes):
    settings.visit(tenant.key, "keys")
    settings.button("Make a key").click()
    settings.field(role).check()
    settings.button("Make key").dblclick()
    assert ok(me(tenant, settings.field("Secret").input_value()))["scopes"] == scopes
    assert len(ok(tenant.http.get("/v1/keys"))["keys"]) == 2


def test_a_key_gives_only_what_it_has(settings, tenant):
    settings.visit(key_with(tenant, "admin", "messages:write"), "keys")
    settings.button("Make a key").click()
    expect(settings.field("Viewer")).to_be_disabled()
    expect(settings.field("Viewer")).to_have_accessible_description(re.compile("lacks: observability:read"))
    expect(settings.form.get_by_role("checkbox")).to_have_count(2)
    settings.field("messages:write").check()
    settings.field("Teammate’s user id").fill("dana")
    settings.button("Make key").click()
    settings.says("personal")
    settings.field("Teammate’s user id").clear()
    settings.button("Make key").click()
    assert ok(me(tenant, settings.field("Secret").input_value()))["scopes"] == ["messages:write"]


def test_revoking_the_key_in_use_warns_and_signs_out(settings, page, tenant):
    settings.visit(tenant.key, "keys")
    settings.entry("You are using this key").get_by_role("button").dblclick()
    expect(settings.dialog).to_contain_text("This is the key that you are using.")
    expect(settings.dialog).to_contain_text("No other key has admin.")
    settings.button("Revoke key").click()
    expect(page.get_by_label("API key")).to_be_visible()
    assert tenant.key not in settings.kept()
    assert me(tenant, tenant.key).status_code == 401
