"""The browser of the quick tests, and further windows in it."""

from contextlib import ExitStack

import pytest

from tests.dashboard.driver import Dashboard
from tests.support.browser.chromium import new_window


@pytest.fixture
def other_board(window, live_url):
    """A clock, a time zone and a touch screen belong to a window, so a test that sets one opens its own."""
    faults = []
    with ExitStack() as windows:

        def opened(**options):
            tab = windows.enter_context(new_window(window.browser, **options)).new_page()
            tab.on("pageerror", lambda error: faults.append(error.message))
            return Dashboard(tab, live_url)

        yield opened
    assert faults == []
