import pytest

from thumbtally.client import Client


@pytest.fixture
def client(live_url, tenant):
    with Client(live_url, tenant.key) as connected:
        yield connected
