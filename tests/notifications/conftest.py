import pytest

from tests.support.webhooks import Clock


@pytest.fixture
def clock(alone):
    """It goes with a stack of its own, since a schedule works on every tenant."""
    return Clock(alone.stack)
