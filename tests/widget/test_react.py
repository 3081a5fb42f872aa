"""The main cases inside React."""

from pathlib import Path

import pytest

from tests.widget.host import DOWN, UP, host_site
from tests.widget.test_main_cases import TestMainCases  # noqa: F401  (pytest runs it here too)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host_url(api_url, run_in_widget_folder):
    source = Path(__file__).with_name("react-host.js").read_bytes()
    with host_site(api_url, run_in_widget_folder("node_modules/.bin/esbuild", "--bundle", stdin=source)) as url:
        yield url


def test_react_hears_each_vote_and_renders_again(host):
    host.open()
    host.click(UP, DOWN)
    assert host.read("chat.firstChild.dataset.changes") == "2"
