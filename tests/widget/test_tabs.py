"""One reader in two tabs, or on two devices."""

import pytest

from tests.support.waiting import eventually
from tests.widget.host import DOWN, FAILED, GIVES_UP, UP, Host
from tests.widget.network import HOLD

pytestmark = pytest.mark.slow

COMPLAINT = (0, ["Incorrect"], "It is wrong")


@pytest.fixture(params=[Host.open, Host.open_with_tickets], ids=["token", "ticket"])
def open_page(request):
    return request.param


def test_a_tab_catches_up_with_a_comment_made_in_another(host, second_tab, tenant, open_page):
    tenant.vote(1)
    open_page(second_tab)
    open_page(host)
    host.complain()
    eventually(lambda: second_tab.screen().buttons == [UP, DOWN, "Edit comment"])
    assert (second_tab.screen().pressed, host.stored()) == (DOWN, COMPLAINT)


@pytest.mark.parametrize(("value", "name"), [(0, DOWN), (1, UP)])
def test_a_click_on_a_stale_screen_keeps_the_comment_from_another_device(host, tenant, open_page, value, name):
    tenant.vote(1 - value)
    open_page(host)
    tenant.vote(value, comment="From the phone")
    host.click(name)
    assert (host.screen().pressed, host.stored()) == (name, (value, [], "From the phone"))


def test_a_click_that_waited_over_a_reload_keeps_a_comment_made_meanwhile(host, tenant, open_page):
    open_page(host)
    host.network.fail(503, "POST")
    host.click(DOWN)
    tenant.vote(0, comment="From the phone")
    host.network.heal()
    host.reload()
    assert (host.screen().pressed, host.stored(), host.waiting()) == (DOWN, (0, [], "From the phone"), [])


def test_the_form_of_a_stale_screen_opens_with_the_comment_from_another_device(host, tenant, open_page):
    tenant.vote(0)
    open_page(host)
    tenant.vote(0, comment="From the phone")
    host.click("Add comment")
    assert host.screen().form["comment"] == "From the phone"


def test_a_reader_who_leaves_during_the_read_before_a_vote_has_still_voted(host, open_page):
    open_page(host)
    host.network.fail(HOLD, "GET")
    host.click(UP)
    host.tab.visit("about:blank")
    eventually(lambda: host.history() == [1])


@pytest.mark.parametrize("first_to_recover", [0, 1])
def test_the_last_click_in_either_tab_wins_after_an_outage(host, second_tab, first_to_recover):
    tabs = [host, second_tab]
    for tab in tabs:
        tab.open_with_tickets({"kind": "scale"})
    host.network.fail(503)
    for tab, score in [(host, 7), (second_tab, 8), (host, 9)]:
        tab.click(f"{score} out of 10")
        for each in tabs:
            each.wait(GIVES_UP)
    host.network.heal()
    tabs[first_to_recover].wait(30)
    tabs[1 - first_to_recover].wait(30)
    eventually(lambda: [tab.screen().value for tab in tabs] == [9, 9])
    assert (host.history(), host.waiting()) == ([7, 8, 9], [])


def test_another_tab_does_not_send_a_comment_that_the_reader_was_told_is_not_saved(host, second_tab):
    second_tab.open()
    host.open()
    host.click(DOWN)
    host.network.fail(503, "POST")
    host.click("Incorrect", "Send")
    second_tab.reload()
    host.wait(GIVES_UP)
    assert host.screen().status == FAILED
    host.network.heal()
    second_tab.wait(2)
    assert host.stored() == (0, [], None)
    host.click("Send")
    assert host.stored() == (0, ["Incorrect"], None)


def test_a_withdrawal_beats_a_vote_that_is_waiting_in_another_tab(host, second_tab, tenant, open_page):
    tenant.vote(1)
    open_page(second_tab)
    open_page(host)
    host.set_online(False)
    host.click(DOWN)
    second_tab.click(UP)
    host.set_online(True)
    assert (host.screen().pressed, second_tab.screen().pressed, host.stored()) == (None, None, None)


def test_a_click_that_waited_for_its_user_does_not_undo_a_later_one_in_another_tab(host, second_tab):
    second_tab.open()
    host.open()
    host.token_route("throws")
    host.reload()
    host.click(UP)
    second_tab.wait((host.read("Date.now()") - second_tab.read("Date.now()")) / 1000 + 1)
    second_tab.click(DOWN)
    host.token_route("works")
    host.wait(2)
    assert (host.screen().pressed, host.history(), host.waiting()) == (DOWN, [0], [])
