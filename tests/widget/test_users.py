"""Tokens, and whose votes an element shows and sends."""

import pytest

from tests.widget.host import COMMENT, DOWN, FAILED, SAVING, UP
from tests.widget.network import SLOW

pytestmark = pytest.mark.slow

WIDGET = "document.querySelector('thumbtally-rating')"


def spoiled(token):
    """Names its user as an expired token does, and gets the same 401."""
    return f"{token}-expired"


def test_get_token_is_asked_again_after_a_401(host, tenant):
    host.open(user=None)
    tokens = [spoiled(tenant.token()), tenant.token()]
    host.run(f"window.tokens = argument; {WIDGET}.getToken = async () => tokens.shift()", tokens)
    host.click(UP)
    assert (host.history(), host.read("tokens")) == ([1], [])


def test_get_token_is_asked_only_when_the_token_attribute_is_refused(host, tenant):
    host.open(token=tenant.token())
    host.click(UP)
    assert host.read("tokenCalls") == 0
    for token, history in [(spoiled(tenant.token()), [1, 0]), ("nonsense", [1, 0, 1])]:
        host.reload(token=token)
        host.click([DOWN, UP][history[-1]])
        assert (host.read("tokenCalls"), host.history()) == (1, history)


def test_an_error_page_in_place_of_a_token_is_a_vote_not_saved(host, tenant):
    host.open(user=None)
    host.run(f"window.token = argument; {WIDGET}.getToken = () => token", tenant.token())
    host.run("window.token = argument", "<!doctype html>\n<title>500</title>")
    host.network.fail(401)
    host.click(UP)
    host.wait(15)
    assert (host.screen().status, host.history()) == (FAILED, [])


def test_a_get_token_set_before_the_script_ran_is_used(host, tenant):
    tenant.vote(1)
    host.open(user=None)
    host.run(
        """const early = document.implementation.createHTMLDocument().createElement("thumbtally-rating");
        early.setAttribute("conversation", "c1");
        early.setAttribute("message", "m1");
        early.getToken = () => argument;
        chat.replaceChildren(early)""",
        tenant.token(),
    )
    assert host.screen().pressed == UP


def test_it_follows_its_attributes(host, tenant):
    tenant.register(message="m2")
    tenant.vote(1)
    tenant.vote(0, message="m2")
    tenant.vote(1, user="bob", message="m2")
    host.open(user=None, token=tenant.token())
    assert host.screen().value == 1
    host.set(message="m2")
    assert host.screen().value == 0
    host.set(token=tenant.token(ttlSeconds=600))
    host.set(token=tenant.token("bob"))
    assert host.screen().value == 1
    assert len(host.network.requests) == 2, "one read for each user, and none for a renewed token"


def test_a_namesake_in_another_tenant_is_another_user(host, tenant, new_tenant):
    tenant.vote(1)
    host.open(user=None, token=tenant.token())
    host.set(token=new_tenant().token())
    assert host.screen().pressed is None


def test_earlier_votes_appear_once_the_token_is_good(host, tenant):
    tenant.vote(1)
    host.open(user=None, token=spoiled(tenant.token()))
    host.click(DOWN)
    host.wait(1)
    assert (host.screen().pressed, host.screen().status) == (None, "Not saved.")
    host.set(token=tenant.token())
    assert host.screen().pressed == UP


def test_earlier_votes_appear_once_get_token_works(host, tenant):
    tenant.vote(1)
    host.open(user=None)
    host.token_route("throws")
    host.sign_in("alice")
    host.wait(15)
    host.token_route("works")
    host.wait(1)
    assert host.screen().pressed == UP


def test_one_widgets_mistake_does_not_stop_its_neighbours(host, tenant):
    mistakes = [
        {"texts": "{not json"},
        {"texts": '{"score": 5, "up": null}', "kind": "scale"},
        {"token": "nonsense"},
        {"token": spoiled(tenant.token(ttlSeconds=7200))},
        {"endpoint": "http://["},
    ]
    tenant.register(message="m2")
    host.open(mistakes[0], {"message": "m2"}, *mistakes[1:], user=None, token=tenant.token())
    host.click(UP, index=1)
    host.click(DOWN)
    assert (host.history(message="m2"), host.history(), host.screen(1).status) == ([1], [0], "")


def test_a_remount_asks_who_is_there(host, tenant):
    tenant.vote(1)
    host.open(user=None)
    host.run(f"window.token = argument; {WIDGET}.getToken = () => token", tenant.token())
    assert host.screen().pressed == UP
    host.run(f"token = argument; chat.append({WIDGET})", tenant.token("bob"))
    assert host.screen().pressed is None
    host.click(DOWN)
    assert (host.history(), host.history("bob")) == ([1], [0])


def test_a_vote_is_retried_as_its_own_user_and_not_shown_to_the_next(host):
    host.open()
    host.network.fail(503, "POST", times=1)
    host.click(UP)
    host.sign_in("bob")
    host.wait(1)
    assert (host.history(), host.history("bob"), host.screen().pressed) == ([1], [], None)


def test_a_slow_read_does_not_reach_the_next_user(host, tenant):
    tenant.vote(1)
    host.network.fail(SLOW, times=1)
    host.open()
    host.sign_in("bob")
    host.wait(3)
    assert host.screen().pressed is None


def test_a_click_while_the_next_users_token_is_on_its_way_is_theirs(host, tenant):
    tenant.vote(1)
    host.open()
    host.token_route("slow")
    host.sign_in("bob")
    host.click(UP)
    assert host.screen().status == SAVING
    host.wait(2)
    assert (host.screen().pressed, host.stored(), host.stored("bob")) == (UP, (1, [], None), (1, [], None))


def test_the_last_users_form_is_never_sent_as_the_next_user(host, tenant):
    tenant.vote(0, comment="Alice's words")
    host.open()
    host.click("Edit comment", "Incorrect")
    host.token_route("slow")
    host.sign_in("bob")
    host.click("Send")
    host.wait(2)
    assert (host.screen().status, host.screen().form, host.history(), host.history("bob")) == (FAILED, None, [0], [])


def test_a_click_whose_user_signed_out_unknown_goes_to_nobody(host):
    host.open(user=None)
    host.token_route("hangs")
    host.sign_in("alice")
    host.click(UP)
    host.token_route("works")
    host.sign_in(None)
    host.sign_in("bob")
    host.wait(15)
    assert (host.screen().pressed, host.screen().status, host.history("bob")) == (None, "", [])


def test_a_new_get_token_at_every_render_is_called_about_once_a_second_and_spares_the_form(host, tenant):
    host.open()
    host.token_route("slow")
    host.click(DOWN)
    host.write("Still typing")
    host.run(
        f"""const user = argument;
        for (let render = 0; render < 50; render++) {{
          {WIDGET}.getToken = () => window.fetchToken(user);
          await pass(100);
        }}""",
        tenant.token(),
    )
    assert (host.screen().form["comment"], host.screen().focus) == ("Still typing", COMMENT)
    assert 5 <= host.read("tokenCalls") <= 10


@pytest.mark.parametrize("signs_out_first", [False, True])
def test_a_token_attribute_does_not_outlast_the_get_token_beside_it(host, tenant, signs_out_first):
    tenant.vote(1)
    host.open(token=tenant.token())
    assert host.screen().pressed == UP
    if signs_out_first:
        host.sign_in(None)
        assert (host.screen().pressed, host.screen().buttons) == (None, [])
    host.sign_in("bob")
    host.remount()
    assert host.screen().pressed is None
    host.click(DOWN)
    assert (host.history(), host.history("bob")) == ([1], [0])


def test_a_new_get_token_for_the_token_attributes_user_spares_the_form(host, tenant):
    host.open(token=tenant.token())
    host.click(DOWN)
    host.write("Still typing")
    host.token_route("slow")
    host.run(f"{WIDGET}.getToken = () => window.fetchToken(argument)", tenant.token())
    host.wait(2)
    assert (host.screen().pressed, host.screen().form["comment"]) == (DOWN, "Still typing")
