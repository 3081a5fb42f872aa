"""Counts what a page asks of its server, for the tests and for the benchmark."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.waiting import eventually

LAPTOP = {"width": 1440, "height": 900}
QUIET_MS = 500
# The browser's own events arrive late and out of step, so the calls that are open are counted inside the page.
COUNT_OPEN_CALLS = """
    const send = fetch;
    let open = 0;
    window.mostAtOnce = 0;
    window.fetch = (...request) => {
        mostAtOnce = Math.max(mostAtOnce, ++open);
        return send(...request).finally(() => open--);
    };
"""
NOTHING_ON_SCREEN_IS_LOADING = """() =>
    [...document.querySelectorAll("[aria-busy], .skeleton")].every(
        (part) => part.closest("section, main").getBoundingClientRect().top >= innerHeight)
"""


class Traffic:
    """Every request from now on, to whatever host. One that is not for `/v1` counts as static."""

    def __init__(self, page):
        self._page = page
        self.static_requests, self.api_calls = [], []
        page.add_init_script(COUNT_OPEN_CALLS)
        page.on("request", self._count)

    def _count(self, request):
        (self.api_calls if urlsplit(request.url).path.startswith("/v1/") else self.static_requests).append(request)

    def most_at_once(self):
        """Of the API calls. The page's script and stylesheet come before any of them."""
        return self._page.evaluate("mostAtOnce")

    def static_bytes(self):
        """The bodies as they travelled, which is compressed."""
        return sum(int(request.response().headers["content-length"]) for request in self.static_requests)


def first_screen(board, key, query=""):
    """The traffic from opening the page, through signing in, until a laptop's screen is complete and the page idle."""
    page, traffic, seen = board.page, Traffic(board.page), None
    page.set_viewport_size(LAPTOP)
    board.visit(key, query)
    expect(board.headline).to_be_visible()
    while seen != len(traffic.api_calls):
        seen = len(traffic.api_calls)
        eventually(lambda: page.evaluate(NOTHING_ON_SCREEN_IS_LOADING))
        page.wait_for_timeout(QUIET_MS)
    return traffic
