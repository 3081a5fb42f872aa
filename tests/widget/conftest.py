"""A host page with the widget, in Chromium, behind a proxy that a test can break."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.tools import missing
from tests.widget.host import ChromiumTab, Host, host_site
from tests.widget.network import Network
from thumbtally_cli.local.server import listen, serving


@pytest.fixture(scope="module")
def network(stack):
    return Network(stack.app)


@pytest.fixture(scope="module")
def api_url(network):
    with serving(network, listen("127.0.0.1", 0)) as url:
        yield url


@pytest.fixture(scope="module")
def host_url(api_url):
    with host_site(api_url) as url:
        yield url


@pytest.fixture(scope="module")
def shared_page(window):
    return window.new_page()


@pytest.fixture
def tab(request):
    """A tab costs more than most tests do, so only a test that asks for `page`, and may change it, gets its own."""
    if "page" in request.fixturenames:
        return ChromiumTab(request.getfixturevalue("page"))
    return ChromiumTab(request.getfixturevalue("shared_page"))


@pytest.fixture
def host(tab, host_url, tenant, network):
    opened = Host(tab, host_url, tenant, network)
    yield opened
    opened.close()


@pytest.fixture
def second_tab(host, window):
    """Opens the host's page again, in the same browser and for the same user."""
    with window.new_page() as page:
        other = Host(ChromiumTab(page), host.url, host.tenant, host.network)
        yield other
        other.close()


@pytest.fixture
def define(tenant):
    return lambda name, **fields: tenant.define(name, **{"openToUsers": True, **fields})


WIDGET = Path(__file__).parents[2] / "widget"


@pytest.fixture(scope="module")
def run_in_widget_folder():
    if not (shutil.which("node") and (WIDGET / "node_modules").is_dir()):
        missing("needs Node and `npm ci --prefix widget`")
    return lambda *command, stdin=b"": subprocess.check_output(command, cwd=WIDGET, input=stdin).decode()
