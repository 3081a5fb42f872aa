"""The list of complaints on the Feedback page, as someone who works through it meets it."""

import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import JUNE, load, record, vote
from tests.dashboard.held import Held
from tests.dashboard.traffic import Traffic
from tests.support.tenants import ok

pytestmark = pytest.mark.slow

DAY = "2023-06-26T19:00:00Z"
# The room that an element leaves to the left and to the right of its text.
MARGINS = """(element) => {
    const [text, box] = [document.createRange(), element.getBoundingClientRect()];
    text.selectNodeContents(element);
    const { left, right } = text.getBoundingClientRect();
    return [Math.round(left - box.left), Math.round(box.right - right)];
}"""


def test_a_double_click_marks_reviewed_however_quick_the_server(page, board, tenant):
    board.visit(load(tenant, [record(0)]).key)
    board.button("Mark reviewed").hover()
    page.mouse.down()
    page.mouse.up()
    board.button("Reopen").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.get_by_role("article").get_by_role("status")).to_have_text("Reviewed")
    assert [each["reviewStatus"] for each in tenant.live()] == ["reviewed"]


def test_a_vote_that_was_changed_or_withdrawn_says_so_and_leaves_the_count(page, board, tenant):
    board.visit(load(tenant, [vote(1, 0, DAY), vote(2, 0, DAY), vote(3, 0, DAY)]).key)
    expect(page.get_by_role("article")).to_have_count(3)
    ok(tenant.vote(1, message="m1"))
    ok(tenant.withdraw(message="m2"))
    for card in page.get_by_role("article").all():
        card.get_by_role("button", name="Mark reviewed").click()
    expect(page.get_by_text("This vote has been changed, withdrawn or deleted.")).to_have_count(2)
    expect(board.queue).to_contain_text("0 of 1 still to review")


def test_a_save_that_hangs_gets_a_notice(other_board, tenant):
    board = other_board()
    board.visit(load(tenant, [record(0)]).key)
    status = board.page.get_by_role("article").get_by_role("status")
    board.loaded()
    board.stop_the_clock()
    held = Held(board.page, re.compile("/v1/reviews"), times=1)
    board.button("Mark reviewed").click()
    held.next()
    expect(status).to_have_text("Saving…")
    board.page.clock.run_for(3000)
    expect(status).to_have_text("Not saved yet. The server is slow to answer.")
    board.page.clock.run_for(32_000)
    expect(status).to_have_text("This may not have been saved. The server did not answer in time.")
    board.button("Mark reviewed").click()
    expect(status).to_have_text("Reviewed")


def test_saves_go_five_at_a_time_and_none_is_lost(page, board, tenant):
    traffic = Traffic(page)
    board.visit(load(tenant, [record(0, feedbackId=f"r{n}") for n in range(7)]).key)
    board.loaded()
    held = Held(page, re.compile("/v1/reviews"))
    for card in page.get_by_role("article").all():
        card.get_by_role("button", name="Mark reviewed").click()
    for _ in range(7):
        held.next().continue_()
    expect(board.queue).to_contain_text("0 of 7 still to review")
    assert traffic.most_at_once() == 5


def test_load_more_shows_nothing_of_an_erased_rater(page, board, tenant):
    raters = ["mallory" if n in (0, 12) else "bob" for n in range(14)]
    said = [record(0, f"2023-06-26T19:00:{n:02}Z", feedbackUserId=who, comment=who) for n, who in enumerate(raters)]
    board.visit(load(tenant, said).key)
    expect(page.locator(".comment", has_text="mallory")).to_have_count(1)
    ok(tenant.http.post("/v1/erasures", json={"userId": "mallory"}))
    tenant.settle()
    board.button("Load more").click()
    expect(page.locator(".comment")).to_have_text(["bob"] * 12)
    expect(board.queue).to_contain_text("12 of 12 still to review")
    expect(page.get_by_role("article").nth(9)).to_be_focused()


def test_complaints_before_the_period_are_counted(page, board, voted):
    board.visit(voted.key, "from=2023-06-23&to=2023-06-24")
    expect(board.queue).to_contain_text("10 complaints from before Jun 23, 2023 are still to review.")
    expect(board.queue).not_to_contain_text("Nothing to review")
    board.queue.get_by_role("button", name="Show all time").click()
    expect(board.queue).to_contain_text("24 of 24 still to review")


def test_a_reason_and_the_share_with_none_show_their_list_from_its_top(page, board, tenant):
    rows = [record(0, comment=f"Line {n}\n" * 5, reasons=["Wrong"] if n < 12 else []) for n in range(15)]
    page.set_viewport_size({"width": 1280, "height": 600})
    board.visit(load(tenant, rows).key)
    board.queue.scroll_into_view_if_needed()
    for name, progress, cards in ("Wrong", "12 of 12", 10), ("3 of 15 gave no reason", "3 of 3", 3):
        page.get_by_role("article").nth(7).scroll_into_view_if_needed()
        expect(board.queue.get_by_role("heading")).not_to_be_in_viewport()
        board.reasons.get_by_role("button", name=name).click()
        expect(board.queue).to_contain_text(progress)
        expect(page.get_by_role("article")).to_have_count(cards)
        expect(board.queue.get_by_role("heading")).to_be_in_viewport()
    expect(board.queue.get_by_text("Wrong", exact=True)).to_have_count(0)


def test_the_reasons_that_are_too_rare_to_list_are_counted(board, tenant):
    rows = [record(0, reasons=[f"Reason {row}-{n}" for n in range(7)]) for row in range(30)]
    board.visit(load(tenant, rows).key)
    expect(board.reasons).to_contain_text("10 rarer reasons are not listed.")


def test_text_keeps_its_indent_and_its_direction(page, board, tenant):
    code = "    return 1\n\nThat is all."
    hebrew = "GPT לא נכון"  # A browser would go by its first letter.
    board.visit(load(tenant, [vote(1, 0, DAY, prompt="ما هذا؟", completion=f"\n{code}", comment=hebrew)]).key)
    assert page.locator(".answer .prose").inner_text() == code
    for passage in ".prompt .prose", ".comment .prose":
        left, right = page.locator(passage).evaluate(MARGINS)
        assert (left > 100, right) == (True, 0)


@pytest.mark.parametrize("way", ["curl", "page"])
def test_the_first_steps_run_as_shown_and_the_page_notices_the_vote(page, board, tenant, tmp_path, way):
    board.visit(tenant.key)
    expect(page.locator("pre")).to_have_count(4)
    ask, register, by_curl, by_page = page.locator("pre").all_inner_texts()
    script = "\n".join([ask, register, by_curl if way == "curl" else by_page])
    typed = f"{tenant.key}\n".encode()
    subprocess.run(["bash", "-ec", script], input=typed, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    if way == "page":
        with page.context.new_page() as host:
            host.goto((tmp_path / "rate.html").as_uri())
            with host.expect_response(lambda response: response.status == 201):
                host.get_by_role("button").first.click()
    expect(board.value("Votes")).to_have_text("1")


@pytest.mark.parametrize("how", ["signing out", "signing out and Back", "a revoked key"])
def test_another_tenant_gets_a_clean_view(page, board, voted, tenant, how):
    board.visit(load(tenant, [record(0, modelId="theirs")]).key, f"{JUNE}&modelId=theirs")
    board.loaded()
    if how == "a revoked key":
        page.route(re.compile("/v1/me"), lambda route: route.fulfill(status=401, json={}), times=1)
    board.button("Refresh" if how == "a revoked key" else "Sign out").click()
    if how == "signing out and Back":
        page.go_back()
    page.get_by_label("API key").fill(voted.key)
    page.keyboard.press("Enter")
    expect(board.value("Votes")).to_have_text("41")
    assert "modelId" not in board.address()
