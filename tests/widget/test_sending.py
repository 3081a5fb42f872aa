"""How clicks reach the API, and what waits in the browser until they have."""

import pytest

from tests.widget.host import DOWN, FAILED, GIVES_UP, SAVING, THANKS, UP
from tests.widget.network import DROP, HOLD, LOSE_ANSWER, SLOW

pytestmark = pytest.mark.slow

DAY = 24 * 60 * 60


def test_fast_taps_show_at_once_and_arrive_in_order(host):
    host.open()
    host.network.fail(SLOW, "POST", "DELETE")
    host.click(UP, DOWN, DOWN, UP, DOWN)
    assert (host.screen().pressed, host.history()) == (DOWN, [1])
    host.wait(15)
    assert (host.screen().status, host.history(), host.stored()) == ("", [1, 0, 1, 0], (0, [], None))
    assert len({request.json["idempotencyKey"] for request in host.network.sent("POST")}) == 4


def test_a_vote_whose_answer_is_lost_is_stored_once(host):
    host.open()
    host.network.fail(LOSE_ANSWER, "POST", times=1)
    host.click(UP)
    host.wait(1)
    first, retry = host.network.sent("POST")
    assert (first.json, host.history(), host.screen().status) == (retry.json, [1], "")


def test_a_vote_that_outruns_its_message_counts_once(host, tenant):
    host.open(message="late")
    host.click(UP)
    host.wait(8)
    tenant.register(message="late")
    host.wait(2)
    assert (host.screen().pressed, host.history(message="late")) == (UP, [1])


def test_a_vote_that_fails_for_ten_seconds_is_rolled_back(host):
    host.open(message="never-registered")
    host.click(UP)
    host.wait(9.9)
    assert host.screen().pressed == UP
    host.wait(0.1)
    assert (host.screen().pressed, host.screen().status, host.waiting()) == (None, FAILED, [])
    about = {"conversationId": "c1", "messageId": "never-registered", "feedbackType": "thumbs"}
    plain = {**about, "reasons": [], "comment": None}
    assert host.read("events") == [
        {"name": "change", **plain, "value": 1},
        {"name": "change", **plain, "value": None},
        {"name": "error", **plain, "value": None, "status": 404},
    ]


def test_a_refusal_returns_to_the_saved_vote_at_once_and_does_not_say_try_again(host, tenant):
    tenant.vote(1)
    host.open()
    for status in (400, 403, 409):
        host.network.fail(status, "POST", times=1)
        host.click(DOWN)
        assert (host.screen().pressed, host.screen().status) == (UP, "Not saved.")
        assert host.read("events.at(-1).status") == status
    host.wait(20)
    assert (len(host.network.sent("POST")), host.history()) == (3, [1])


def test_a_refused_click_does_not_stop_the_one_behind_it(host):
    host.open()
    host.network.fail(429, "POST", times=1)
    host.network.fail(400, "POST", times=1)
    host.click(UP, DOWN)
    host.wait(1)
    assert (host.screen().pressed, host.screen().status, host.history()) == (DOWN, "", [0])


@pytest.mark.parametrize("reloads", [False, True])
def test_a_vote_that_arrives_after_it_was_given_up_is_shown(host, reloads):
    host.open()
    host.network.fail(HOLD, "POST")
    host.click(UP)
    host.wait(34)
    assert (host.screen().pressed, host.screen().status) == (None, FAILED)
    if reloads:
        host.reload()
    host.network.deliver_held()
    host.wait(3)
    assert (host.screen().pressed, host.screen().status, host.waiting()) == (UP, "", [])
    assert host.read("[events.at(-1).name, events.at(-1).value]") == ["change", 1]


def test_a_vote_that_was_given_up_is_not_sent_again_and_is_forgotten(host):
    host.open()
    host.network.fail(DROP, "POST")
    host.click(UP)
    host.wait(GIVES_UP)
    host.network.heal()
    host.wait(125)
    requests = len(host.network.requests)
    host.wait(600)
    assert (host.history(), host.waiting(), len(host.network.requests)) == ([], [], requests)


def test_a_failure_that_no_element_showed_is_tried_again_by_the_next_page(host, tenant):
    tenant.register("c2")
    host.open()
    host.network.fail(503)
    host.click(UP)
    host.set(conversation="c2")
    host.wait(GIVES_UP)
    host.network.heal()
    host.reload()
    assert (host.screen().pressed, host.history(), host.waiting()) == (None, [1], [])


def test_what_waits_holds_no_token_and_is_sent_only_as_its_user(host):
    host.open()
    host.network.fail(503, "POST")
    host.complain()
    token = host.network.requests[0].authorization.token
    assert len(host.waiting()) == 2
    assert not [piece for piece in token.split(".") if piece in "".join(host.waiting())]
    host.sign_in("bob")
    host.reload()
    host.network.heal()
    host.wait(GIVES_UP)
    assert (host.screen().pressed, host.screen().form, host.history("bob"), host.history()) == (None, None, [], [])
    host.sign_in("alice")
    assert (host.screen().status, host.history(), host.history("bob")) == (THANKS, [0, 0], [])


def test_a_token_that_names_no_user_is_never_stored(host):
    host.open(user=None, token="opaque-secret")
    host.network.fail(503)
    host.click(UP)
    assert (host.screen().status, host.waiting()) == (SAVING, [])


def test_what_waits_expires_after_a_day_and_what_is_damaged_goes(host):
    host.open()
    host.network.fail(503, "POST")
    host.click(UP)
    host.run("localStorage['thumbtally-click:1'] = '{'; localStorage.theme = 'dark'")
    host.run("sessionStorage.now -= -argument; pass = () => {}", DAY * 1000)
    host.network.heal()
    host.reload()
    assert (host.screen().pressed, host.history(), host.waiting()) == (None, [], ["theme dark"])


def test_a_vote_is_sent_where_storage_is_blocked(host, page):
    page.add_init_script("""addEventListener('DOMContentLoaded', () =>
      Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('Blocked') } }))""")
    page.add_init_script("window.BroadcastChannel = function () { throw new DOMException('Blocked') }")
    host.open()
    host.complain()
    assert (host.screen().status, host.history()) == (THANKS, [0, 0])


def test_a_stale_tab_does_not_withdraw_a_newer_vote(host, tenant):
    host.open()
    host.click(UP)
    tenant.vote(0)
    host.click(UP)
    assert (host.screen().pressed, host.stored()) == (DOWN, (0, [], None))


def test_a_click_left_by_one_tab_cannot_undo_a_later_click_in_another(host, second_tab):
    second_tab.open()
    host.open()
    host.network.fail(HOLD, "POST", times=1)
    host.click(UP)
    second_tab.click(DOWN)
    host.network.deliver_held()
    host.wait(5)
    assert (host.screen().pressed, second_tab.screen().pressed, host.history()) == (DOWN, DOWN, [1, 0])


def test_a_slow_read_does_not_undo_a_click(host, tenant):
    tenant.vote(1)
    host.network.fail(SLOW, path="/c1/feedback")
    host.open()
    host.click(DOWN)
    host.wait(1)
    assert host.stored() == (0, [], None)
    host.wait(2)
    assert host.screen().pressed == DOWN


def test_fifty_widgets_share_one_token_and_one_read(host, tenant):
    tenant.register(message="m40")
    tenant.vote(1)
    tenant.vote(0, message="m40")
    host.open(*({"message": f"m{number}"} for number in range(50)))
    assert host.read("tokenCalls") == 1
    host.remount()
    assert [host.screen(index).pressed for index in (0, 1, 40)] == [None, UP, DOWN]
    assert len(host.network.requests) == 1
