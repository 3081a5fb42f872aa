"""Chromium, and what the tests load into it."""

from pathlib import Path

import pytest

from tests.dashboard.driver import Dashboard, with_known_votes
from tests.support.browser.chromium import chromium, new_window
from tests.support.tools import missing

NODE_MODULES = Path(__file__).with_name("node_modules")


# Not for the session: Playwright holds the thread's event loop for as long as it is open.
@pytest.fixture(scope="module")
def window():
    """Shared, since a window costs twice what a tab does. The pages keep nothing outside their tab."""
    with chromium() as browser, new_window(browser) as context:
        context.new_page()  # keeps the window open between tests
        yield context


@pytest.fixture
def page(window):
    """Fails its test on an uncaught error or a breach of the content security policy."""
    faults = []
    with window.new_page() as tab:
        tab.on("pageerror", lambda error: faults.append(error.message))
        tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield tab
    assert faults == []


@pytest.fixture
def npm_file():
    if not NODE_MODULES.is_dir():
        missing("needs `npm ci --prefix tests/support/browser`")
    return lambda path: (NODE_MODULES / path).read_text(encoding="utf-8")


@pytest.fixture
def violations(page, npm_file):
    """What axe-core finds on the page as it is now, of any severity, in light and in dark."""

    def find():
        page.evaluate(npm_file("axe-core/axe.min.js"))
        found = []
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            for rule in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
                found += [(scheme, rule["id"], node["html"], node["failureSummary"]) for node in rule["nodes"]]
        return found

    return find


@pytest.fixture
def board(page, live_url):
    return Dashboard(page, live_url)


@pytest.fixture(scope="session")
def voted(new_tenant):
    """Tests only read it."""
    return with_known_votes(new_tenant())
