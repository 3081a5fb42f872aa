"""No vote is lost in silence. Slow tests run these cases again in Firefox and inside React."""

import pytest

from tests.widget.host import COMMENT, DOWN, FAILED, GIVES_UP, SAVING, THANKS, UP
from tests.widget.network import HOLD, LOSE_ANSWER, MUTE, SLOW

COMPLAINT = (0, ["Incorrect"], "It is wrong")
EMPTY_FORM = {"reasons": [], "comment": ""}


class TestMainCases:
    def test_a_click_votes_and_a_second_withdraws(self, host):
        host.open()
        host.click(UP)
        assert (host.screen().pressed, host.screen().status, host.stored()) == (UP, "", (1, [], None))
        host.click(UP)
        assert (host.screen().pressed, host.stored(), host.waiting()) == (None, None, [])
        assert host.read("events.map((event) => event.value)") == [1, None]

    def test_thanks_wait_until_the_vote_is_saved(self, host):
        host.open()
        host.network.fail(SLOW, "POST")
        host.complain()
        host.wait(5.9)
        assert (host.screen().pressed, host.screen().status) == (DOWN, SAVING)
        host.wait(0.1)
        assert (host.screen().status, host.stored()) == (THANKS, COMPLAINT)

    def test_a_pending_vote_outlives_a_reload_and_is_stored_once(self, host):
        host.open()
        host.network.fail(SLOW, "POST")
        host.complain()
        host.reload()
        assert (host.screen().pressed, host.screen().status) == (DOWN, SAVING)
        host.wait(6)
        assert (host.screen().status, host.stored(), host.history(), host.waiting()) == (THANKS, COMPLAINT, [0, 0], [])

    def test_an_offline_vote_waits_for_the_connection_across_a_reload(self, host):
        host.open()
        host.set_online(False)
        host.complain()
        host.reload()
        host.wait(30)
        assert (host.screen().pressed, host.screen().status) == (DOWN, "Waiting for a connection…")
        host.set_online(True)
        assert (host.screen().status, host.stored(), len(host.network.sent("POST"))) == (THANKS, COMPLAINT, 2)

    def test_a_get_token_that_hangs_fails_one_vote_and_not_the_next(self, host):
        host.open()
        host.token_route("hangs")
        host.remount()
        host.click(UP)
        host.wait(9.9)
        assert (host.screen().pressed, host.screen().status) == (UP, SAVING)
        host.wait(0.1)
        assert (host.screen().pressed, host.screen().status) == (None, FAILED)
        host.token_route("works")
        host.click(DOWN)
        host.wait(4)
        assert (host.screen().pressed, host.screen().status, host.history()) == (DOWN, "", [0])

    def test_an_api_that_hangs_fails_one_vote_and_not_the_next(self, host):
        host.open()
        host.network.fail(HOLD, "POST")
        host.click(UP)
        host.wait(GIVES_UP)
        assert (host.screen().pressed, host.screen().status) == (None, FAILED)
        host.network.heal()
        host.click(UP)
        host.network.deliver_held()
        assert (host.screen().pressed, host.screen().status, host.history()) == (UP, "", [1])

    def test_a_remounted_element_tells_of_the_failure_and_returns_the_comment(self, host):
        host.open()
        host.network.fail(503)
        host.complain()
        host.remount()
        assert (host.screen().pressed, host.screen().status) == (DOWN, SAVING)
        host.wait(GIVES_UP)
        assert (host.screen().pressed, host.screen().status) == (None, FAILED)
        assert host.screen().form == {"reasons": ["Incorrect"], "comment": "It is wrong"}
        host.remount()
        assert host.screen().status == FAILED
        assert host.read("events.filter((event) => event.name === 'error').map((event) => event.status)") == [503]

    @pytest.mark.parametrize("signs_out_first", [False, True])
    def test_another_users_get_token_shows_and_files_only_their_votes(self, host, tenant, signs_out_first):
        tenant.vote(0, comment="Alice's words")
        host.open()
        host.click("Edit comment")
        host.write("Alice's draft")
        if signs_out_first:
            host.sign_in(None)
            assert (host.screen().pressed, host.screen().form, host.screen().buttons) == (None, None, [])
        host.sign_in("bob")
        assert (host.screen().pressed, host.screen().form) == (None, None)
        host.click(DOWN)
        assert host.screen().form == EMPTY_FORM
        host.write("Bob's words")
        host.click("Send")
        assert (host.stored("alice"), host.stored("bob")) == ((0, [], "Alice's words"), (0, [], "Bob's words"))

    @pytest.mark.parametrize("fate", [LOSE_ANSWER, MUTE])
    def test_a_vote_whose_answers_are_all_lost_is_read_back(self, host, fate):
        host.open()
        host.network.fail(fate, "POST")
        host.click(UP)
        host.wait(GIVES_UP)
        assert (host.screen().pressed, host.screen().status, host.history()) == (UP, "", [1])
        assert (host.network.requests[-1].method, host.waiting()) == ("GET", [])
        assert host.read("events.map((event) => event.name)") == ["change"]

    @pytest.mark.parametrize("second_click_after", [1, 20])
    def test_a_request_held_for_34_seconds_cannot_undo_a_later_click(self, host, second_click_after):
        host.open()
        host.network.fail(HOLD, "POST", times=1 if second_click_after == 1 else 3)
        host.click(UP)
        host.wait(second_click_after)
        host.click(DOWN)
        host.wait(34 - second_click_after)
        host.network.deliver_held()
        assert (host.screen().pressed, host.stored(), host.history()) == (DOWN, (0, [], None), [1, 0])

    def test_a_held_withdrawal_cannot_undo_a_later_vote(self, host, tenant):
        tenant.vote(1)
        host.open()
        host.network.fail(HOLD, "DELETE", times=1)
        host.click(UP, DOWN)
        host.wait(34)
        host.network.deliver_held()
        assert (host.screen().pressed, host.stored()) == (DOWN, (0, [], None))

    def test_the_form_shows_what_is_stored_after_a_change_of_mind(self, host):
        host.open()
        host.complain()
        host.click(UP, DOWN)
        assert (host.screen().form, host.stored()) == (EMPTY_FORM, (0, [], None))

    def test_a_saved_comment_can_be_seen_and_edited_after_a_reload(self, host):
        host.open()
        host.complain()
        host.reload()
        host.click("Edit comment")
        assert (host.screen().form, host.screen().focus) == (
            {"reasons": ["Incorrect"], "comment": COMPLAINT[2]},
            COMMENT,
        )
        host.write("It is half wrong")
        host.click("Send")
        assert (host.screen().status, host.stored()) == (THANKS, (0, ["Incorrect"], "It is half wrong"))

    def test_earlier_votes_appear_once_the_api_is_back(self, host, tenant):
        tenant.vote(1)
        host.network.fail(503)
        host.open()
        host.wait(15)
        assert host.screen().pressed is None
        host.network.heal()
        host.wait(1)
        assert host.screen().pressed == UP

    def test_a_click_made_before_earlier_votes_are_read_keeps_their_comment(self, host, tenant):
        tenant.vote(0, comment="Kept")
        host.network.fail(503)
        host.open()
        host.click(DOWN)
        host.wait(6)
        host.network.heal()
        host.wait(3)
        assert (host.screen().form, host.stored()) == ({"reasons": [], "comment": "Kept"}, (0, [], "Kept"))
        assert (host.screen().pressed, host.screen().status) == (DOWN, "")

    def test_a_rollback_keeps_the_form_and_the_focus(self, host):
        host.open()
        host.network.fail(503)
        host.click(DOWN, "Incorrect")
        host.write("It is wrong")
        host.wait(GIVES_UP)
        screen = host.screen()
        assert (screen.pressed, screen.status, screen.focus) == (None, FAILED, COMMENT)
        host.network.heal()
        host.click("Send")
        assert (host.screen().pressed, host.screen().status, host.stored()) == (DOWN, THANKS, COMPLAINT)

    def test_enter_ticks_a_reason_and_escape_closes_the_form_from_the_thumb(self, host):
        host.open()
        host.click(DOWN)
        host.press("Tab", "Enter")
        assert host.screen().form == {"reasons": ["Incorrect"], "comment": ""}
        host.run("control(0, argument).focus()", DOWN)
        host.press("Escape")
        assert (host.screen().form, host.screen().focus, host.stored()) == (None, DOWN, (0, [], None))
