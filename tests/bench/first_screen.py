"""What the dashboard's first screen asks of the server: from an empty cache, with the sign-in. Needs Chromium."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

from tests.bench.budgets import Budget
from tests.dashboard.driver import Dashboard
from tests.dashboard.traffic import first_screen
from tests.support.browser.chromium import chromium, new_window
from tests.support.tenants import Tenant
from thumbtally.client import Client
from thumbtally_cli.demo.filling import fill
from thumbtally_cli.local.server import listen, serving


@contextmanager
def _traffic(tenant):
    with serving(tenant.stack.app, listen("127.0.0.1", 0)) as url, chromium() as browser:
        yield first_screen(Dashboard(new_window(browser).new_page(), url), tenant.key)


def paths_asked(tenant):
    with _traffic(tenant) as traffic:
        requests = [*traffic.static_requests, *traffic.api_calls]
        return [urlsplit(request.url)._replace(scheme="", netloc="").geturl() for request in requests]


def _rows(stack):
    tenant = Tenant(stack)
    fill(Client("http://127.0.0.1", tenant.key, transport=httpx.WSGITransport(stack.app)))
    tenant.settle()
    with _traffic(tenant) as traffic:
        yield Budget("The dashboard's first screen: KB, gzipped", round(traffic.static_bytes() / 1000), 120)
        yield Budget("The dashboard's first screen: static requests", len(traffic.static_requests), 3)
        yield Budget("The dashboard's first screen: API calls", len(traffic.api_calls), 6)
        yield Budget("The dashboard's first screen: calls at once", traffic.most_at_once(), 5)


def tables(stack):
    return [_rows(stack)]
