"""What the other tests imitate, on the browser's own clock and sockets."""

import threading

import pytest
from playwright.sync_api import expect

from tests.widget.host import DOWN, FAILED, THANKS, UP

pytestmark = pytest.mark.slow


def test_sockets_that_hang_and_a_browser_that_is_offline(host, page):
    host.url += "/real-time"
    status = page.get_by_role("status")
    with page.expect_request_finished(lambda request: "/v1/" in request.url):
        host.open()
    release = threading.Event()
    host.network.fail(release.wait, "POST")
    try:
        host.click(UP)
        expect(status).to_have_text(FAILED, timeout=60_000)
        host.network.heal()
        page.context.set_offline(True)
        host.complain()
        expect(status).to_have_text("Waiting for a connection…")
        page.context.set_offline(False)
        expect(status).to_have_text(THANKS)
    finally:
        page.context.set_offline(False)
        release.set()
    assert (host.screen().pressed, host.history()) == (DOWN, [1, 0, 0])
