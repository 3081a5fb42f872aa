"""`<thumbtally-rating ticket="...">`, with nothing else."""

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response

from tests.support.tenants import feedback_path, ok
from tests.support.waiting import eventually
from tests.widget.host import DELAYED, DOWN, GIVES_UP, THANKS, UP
from tests.widget.network import DROP, HOLD, LOSE_ANSWER, PLAIN_404
from thumbtally_cli.local.server import listen, serving
from thumbtally_functions.web.handler import FILES

COMPLAINT = (0, ["Incorrect"], "It is wrong")
DAY = 24 * 60 * 60


def test_a_ticket_votes_comments_and_withdraws_on_an_answer_that_is_not_recorded(host):
    host.open_with_tickets({"message": "unrecorded"})
    host.complain()
    assert (host.screen().status, host.stored(message="unrecorded")) == (THANKS, COMPLAINT)
    assert host.read("[events[0].conversationId, events[0].messageId]") == ["c1", "unrecorded"]
    host.reload()
    host.click(DOWN)
    assert (host.screen().pressed, host.stored(message="unrecorded"), host.waiting()) == (None, None, [])


@pytest.mark.slow
@pytest.mark.parametrize("fate", [503, DROP, PLAIN_404, HOLD, LOSE_ANSWER])
def test_a_click_is_kept_through_an_outage_and_a_reload_and_stored_once(host, fate):
    host.network.fail(fate)
    host.open_with_tickets()
    host.complain()
    host.wait(30)
    assert (host.screen().pressed, host.screen().status) == (DOWN, DELAYED)
    host.reload()
    host.wait(30)
    assert (host.screen().pressed, host.screen().status) == (DOWN, DELAYED)
    host.network.heal()
    host.wait(10)
    host.network.deliver_held()
    assert (host.screen().status, host.stored(), host.history(), host.waiting()) == (THANKS, COMPLAINT, [0, 0], [])


def test_a_page_that_does_not_show_the_answer_sends_its_click_days_later(host, tenant):
    host.network.fail(503)
    host.open_with_tickets()
    host.click(UP)
    host.run("sessionStorage.now -= -argument; pass = () => {}", 5 * DAY * 1000)
    host.network.heal()
    host.reload(ticket=tenant.ticket("bob", "c2"))
    assert (host.screen().pressed, host.history(), host.history("bob"), host.waiting()) == (None, [1], [], [])


def test_fifty_answers_take_one_read_and_each_complaint_one_more_with_its_own_ticket(host, tenant):
    for number in range(1, 6):
        tenant.register(message=f"m{number}")
        tenant.vote(1, message=f"m{number}")
    tenant.register(message="m40")
    tenant.vote(0, message="m40", comment="Too vague", correction="Paris")
    host.open_with_tickets(*({"message": f"m{number}"} for number in range(50)))
    host.remount()
    assert [host.screen(index).pressed for index in (0, 1, 5, 40)] == [None, UP, UP, DOWN]
    paths = [request.path for request in host.network.requests]
    assert paths == ["/v1/conversations/c1/feedback", feedback_path(message="m40")]

    host.click("Edit comment", "Incorrect", "Send", index=40)
    record = host.votes(message="m40")["selected"]
    assert (record["reasons"], record["comment"], record["correction"]) == (["Incorrect"], "Too vague", "Paris")
    host.click(UP, index=1)
    assert host.stored() is None


def test_a_vote_whose_comment_cannot_be_read_offers_no_form_that_would_replace_it(host, tenant):
    tenant.vote(0, comment="Kept")
    host.network.fail(503, path="/messages/")
    host.open_with_tickets({"message": "m2"}, {})
    assert (host.screen(1).pressed, host.screen(1).buttons) == (DOWN, [UP, DOWN])
    host.network.heal()
    host.wait(1)
    assert host.screen(1).buttons == [UP, DOWN, "Edit comment"]


def test_a_new_ticket_for_the_same_answer_keeps_the_draft_and_another_users_clears_it(host, tenant, new_tenant):
    host.open_with_tickets()
    host.click(DOWN)
    host.write("Half a thought")
    host.set(ticket=tenant.ticket(ttl_seconds=600))
    assert host.screen().form["comment"] == "Half a thought"
    for ticket in (tenant.ticket("bob"), new_tenant().ticket("alice")):
        host.set(ticket=ticket)
        assert (host.screen().pressed, host.screen().form) == (None, None)
    host.set(ticket="")
    assert host.screen().buttons == []


def test_a_refused_ticket_says_so_at_once_and_does_not_stop_its_neighbour(host, tenant):
    altered = tenant.ticket(message="m2")[:-43] + "A" * 43
    host.open_with_tickets({}, {"ticket": altered}, {"ticket": "nonsense"})
    host.click(UP, index=1)
    host.click(UP)
    assert [host.screen(index).status for index in range(2)] == ["", "Not saved."]
    assert (host.screen(2).buttons, host.history(), host.waiting()) == ([], [1], [])


def test_a_click_in_a_deleted_conversation_is_not_kept(host, tenant):
    host.open_with_tickets()
    ok(tenant.http.delete("/v1/conversations/c1"))
    host.click(UP)
    assert (host.screen().pressed, host.screen().status, host.waiting()) == (None, "Not saved.", [])
    host.wait(GIVES_UP)
    assert len(host.network.sent("POST")) == 1


def test_a_ticket_rates_a_defined_type(host, define):
    define("solved", kind="binary")
    host.open_with_tickets({"type": "solved"})
    host.click("Yes")
    assert host.stored(feedbackType="solved") == (1, [], None)


def test_a_hosts_own_copy_of_the_script_finds_the_api_by_the_pages_meta_tag(page, tenant, live_url):
    html = f"""<meta name="thumbtally-endpoint" content="{live_url}/"><link rel="icon" href="data:,">
    <script type="module" src="/widget.js"></script><thumbtally-rating ticket="{tenant.ticket()}">"""

    @Request.application
    def site(request):
        if request.path == "/widget.js":
            return Response(FILES["/widget.js"].read_bytes(), content_type="text/javascript; charset=utf-8")
        return Response(html, content_type="text/html")

    with serving(site, listen("127.0.0.1", 0)) as url:
        page.goto(url)
        page.get_by_role("button", name=UP).click()
        expect(page.get_by_role("status")).to_have_text("")
    assert [vote["value"] for vote in eventually(tenant.live)] == [1]
