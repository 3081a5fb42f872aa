"""What becomes of a click when the API, the token route or a proxy between them fails."""

import pytest

from tests.widget.host import DELAYED, DOWN, FAILED, GIVES_UP, THANKS, UP
from tests.widget.network import EMPTY_200, HOLD, PAGE_200, PLAIN_404, SLOW

pytestmark = pytest.mark.slow

COMPLAINT = (0, ["Incorrect"], "It is wrong")


def comments_ever_stored(host):
    return [record["comment"] for record in host.votes()["feedback"] if record["comment"]]


def fail_a_comment(host, fate=503):
    """The thumb is saved, and the comment is not."""
    host.open()
    host.click(DOWN, "Incorrect")
    host.write("It is wrong")
    host.network.fail(fate, "POST")
    host.click("Send")
    host.wait(GIVES_UP)
    assert (host.screen().pressed, host.screen().status) == (DOWN, FAILED)
    host.network.heal()


def test_a_click_that_a_reload_took_before_its_user_was_known_is_reported(host):
    host.open()
    host.network.fail(503)
    host.token_route("throws")
    host.click(UP)
    host.reload()
    host.complain()
    assert "It is wrong" not in "".join(host.waiting()), "it is not known whose words these are"
    host.reload()
    host.network.heal()
    host.token_route("works")
    host.wait(GIVES_UP)
    assert (host.screen().pressed, host.screen().status, host.stored()) == (UP, FAILED, (1, [], None))
    assert (host.read("events.at(-1).name"), host.waiting()) == ("error", [])
    host.complain()
    host.reload()
    assert (host.screen().status, host.stored()) == ("", COMPLAINT)


def test_a_click_that_waited_for_its_user_and_was_saved_is_not_reported(host):
    host.open()
    host.token_route("slow")
    host.reload()
    host.click(UP)
    host.wait(2)
    host.reload()
    assert (host.screen().status, host.history(), host.waiting()) == ("", [1], [])


@pytest.mark.parametrize("fate", [PLAIN_404, EMPTY_200, PAGE_200])
def test_a_read_that_a_proxy_answers_is_tried_again_and_no_click_wipes_the_comment(host, tenant, fate):
    tenant.vote(0, comment="Kept")
    host.network.fail(fate, "GET")
    host.open()
    host.click(DOWN)
    host.wait(GIVES_UP)
    assert (host.screen().status, host.stored()) == (FAILED, (0, [], "Kept"))
    host.network.heal()
    host.wait(30)
    assert (host.screen().pressed, host.screen().form["comment"], host.history()) == (DOWN, "Kept", [0])


@pytest.mark.parametrize("fate", [PLAIN_404, EMPTY_200, PAGE_200])
def test_a_vote_or_withdrawal_that_a_proxy_answers_is_tried_again_or_reported(host, fate):
    host.open()
    host.network.fail(fate, "POST", times=2)
    host.click(UP)
    host.wait(2)
    assert (host.screen().pressed, host.screen().status, host.history()) == (UP, "", [1])
    host.network.fail(fate, "DELETE")
    host.click(UP)
    host.wait(GIVES_UP)
    assert (host.screen().pressed, host.screen().status, host.stored()) == (UP, FAILED, (1, [], None))


def test_types_that_a_proxy_answers_for_are_read_again(host, define):
    define("solved", kind="binary")
    host.network.fail(EMPTY_200, times=1)
    host.network.fail(PLAIN_404, times=1)
    host.open(type="solved")
    host.wait(1)
    assert host.screen().buttons == ["Yes", "No"]


@pytest.mark.parametrize("fate", [503, HOLD])
@pytest.mark.parametrize(("clicks", "stored"), [([UP], (1, [], None)), ([DOWN, DOWN], (0, [], None))])
def test_a_comment_that_failed_and_was_skipped_stays_unsent(host, fate, clicks, stored):
    fail_a_comment(host, fate)
    host.click("Skip")
    host.remount()
    assert (host.screen().pressed, host.screen().status, host.screen().form) == (DOWN, "", None)
    host.click(*clicks)
    host.network.deliver_held()
    assert (host.stored(), comments_ever_stored(host), host.waiting()) == (stored, [], [])


def test_a_skipped_comment_stays_unsent_after_a_reload(host):
    fail_a_comment(host)
    host.press("Escape")
    host.reload()
    host.click(UP)
    assert (host.stored(), comments_ever_stored(host)) == ((1, [], None), [])


def test_a_comment_that_arrived_late_does_not_stop_the_next_vote(host):
    fail_a_comment(host, HOLD)
    host.click("Skip")
    host.network.deliver_held()
    host.click(UP)
    assert (host.screen().pressed, host.screen().status, host.stored()) == (UP, "", (1, [], None))


@pytest.mark.parametrize("fate", [503, HOLD])
def test_trying_a_failed_comment_again_by_its_thumb_sends_it_once(host, fate):
    fail_a_comment(host, fate)
    host.click(DOWN)
    host.network.deliver_held()
    assert (host.screen().status, host.stored(), host.history()) == (THANKS, COMPLAINT, [0, 0])


def test_trying_again_by_the_thumb_sends_a_comment_whose_vote_failed_too(host):
    host.open()
    host.network.fail(503)
    host.complain()
    host.wait(GIVES_UP)
    host.network.heal()
    host.click(DOWN)
    assert (host.screen().status, host.stored()) == (THANKS, COMPLAINT)


def test_trying_again_by_the_thumb_takes_back_a_comment_and_keeps_the_vote(host, tenant):
    tenant.vote(0, reasons=["Incorrect"])
    host.open()
    host.network.fail(503, "POST")
    host.click("Edit comment", "Incorrect", "Send")
    host.wait(GIVES_UP)
    host.network.heal()
    host.click(DOWN)
    assert (host.screen().pressed, host.stored()) == (DOWN, (0, [], None))


@pytest.mark.parametrize("what_fails", ["API", "token route"])
def test_a_vote_is_still_sent_after_its_answer_is_regenerated(host, what_fails):
    host.open()
    if what_fails == "API":
        host.network.fail(503)
    else:
        host.token_route("throws")
        host.remount()
    host.click(UP)
    host.set(message="regenerated")
    host.wait(60)
    host.network.heal()
    host.token_route("works")
    host.wait(10)
    assert (host.screen().pressed, host.history(), host.waiting()) == (None, [1], [])


def test_an_answer_that_is_shown_again_says_that_its_vote_is_still_being_sent(host):
    host.open()
    host.network.fail(503)
    host.click(UP)
    host.set(message="regenerated")
    host.wait(60)
    host.set(message="m1")
    assert (host.screen().pressed, host.screen().status) == (UP, DELAYED)


def test_a_slow_read_leaves_the_vote_its_ten_seconds(host):
    host.open()
    host.network.fail(SLOW, "GET")
    host.network.fail(503, "POST")
    host.click(UP)
    host.wait(11)
    host.network.heal()
    host.wait(2)
    assert (host.screen().status, host.read("events.length"), host.history()) == ("", 1, [1])
