"""The browser, and a window in it for a viewer in Los Angeles."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.tools import missing

PATIENCE_MS = 20_000  # for a busy machine; a passing test never waits it out

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or missing("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def new_window(browser, **options):
    usual = {"locale": "en-US", "timezone_id": "America/Los_Angeles", "reduced_motion": "reduce"}
    window = browser.new_context(**usual | options)
    window.set_default_timeout(PATIENCE_MS)
    return window
