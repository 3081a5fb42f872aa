"""The main cases in Firefox."""

import pytest

from tests.widget.firefox import firefox

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened
