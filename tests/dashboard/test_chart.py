"""Reading the trend by key and by finger."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.dashboard.driver import JUNE, PHONE, load, record

pytestmark = pytest.mark.slow


def test_keys_read_a_day_open_it_and_split_its_hours(page, board, tenant):
    times = ["2023-06-27T16:00:00Z", "2023-06-28T02:00:00Z", "2023-06-29T19:00:00Z"]
    load(tenant, [record(n % 2, time) for n, time in enumerate(times)])
    board.visit(tenant.key, JUNE)
    board.chart.press("ArrowLeft")
    expect(page.locator(".tip")).to_contain_text("Jun 27, 202350.0% of 2 votes95% interval 9.5% – 90.5%")
    page.keyboard.press("Shift+Enter")
    assert board.days() == ("2023-06-27", "2023-06-27")
    page.get_by_role("application", name="Positive rate by hour").press("Enter")
    expect(board.side("B")).to_contain_text(re.compile(r"AfterJun 27, 2023, 7:00\sPM.*Positive rate100.0%"))
    expect(board.side("A")).to_contain_text("Positive rate0.0%")


def test_a_tap_shows_the_days_figures_and_what_can_be_done(other_board, voted):
    board = other_board(has_touch=True)
    page = board.page
    page.set_viewport_size(PHONE)
    board.visit(voted.key, JUNE)
    board.overview.scroll_into_view_if_needed()
    width = board.chart.bounding_box()["width"]
    for across, figures in (0.3, "Jun 26, 202393.3% of 15 votes"), (0.5, "Jun 27, 202320.0% of 15 votes"):
        board.chart.tap(position={"x": across * width, "y": 60})
        expect(page.locator(".readout")).to_contain_text(figures)
    assert "split" not in board.address()
    page.locator(".readout").get_by_role("button", name="Before and after").tap()
    expect(board.headline).to_have_text("Worse since Jun 27, 2023")
    expect(board.headline).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_long_range_shows_the_weeks_and_months_that_the_api_gives(page, board, tenant):
    days = [date(2023, 1, 1) + timedelta(days=n) for n in range(40)]
    load(tenant, [record(int(day.day % 3 > 0), f"{day}T20:00:00Z") for day in days])
    board.visit(tenant.key)
    for start, unit, opened in [
        ("2023-01-01", "week", {"from": "2023-01-30", "to": "2023-02-05"}),
        ("2020-01-01", "month", {"from": "2023-01-01", "to": "2023-01-31"}),
    ]:
        stats = tenant.analytics(**opened)["totals"]
        board.follow(f"from={start}&to=2023-02-09")
        page.get_by_role("application", name=f"Positive rate by {unit}").press("ArrowLeft")
        expect(page.locator(".tip")).to_contain_text(f"{stats['positiveRate']:.1%} of {stats['count']} votes")
        expect(page.locator(".tip")).to_contain_text("{:.1%} \u2013 {:.1%}".format(*stats["confidenceInterval"]))
        page.keyboard.press("Shift+Enter")
        expect(board.value("Votes")).to_have_text(str(stats["count"]))
        assert board.address().items() >= opened.items()


def test_a_click_on_the_day_of_a_fall_says_worse_though_it_was_mended_later(page, board, tenant):
    rows = []
    for day in range(1, 31):
        liked = 7 if day < 10 else 2 if day < 17 else 10
        time = f"2023-06-{day:02}T19:00:00Z"
        rows += [record(int(n < liked), time, feedbackUserId=f"{day}-{n}") for n in range(10)]
    board.visit(load(tenant, rows).key, "from=2023-06-01&to=2023-06-30")
    board.chart.click(position={"x": board.chart.bounding_box()["width"] * 9.5 / 30, "y": 60})
    expect(board.headline).to_have_text(re.compile(r"Worse in Jun 10\s\u2013\s16, 2023"))
    expect(board.side("B")).to_contain_text("Positive rate20.0%Raters70Votes70")
    page.get_by_label("After ends").fill("2023-06-30")
    expect(board.headline).to_have_text("No clear change since Jun 10, 2023")
    assert "until" not in board.address()
