"""The main cases in Firefox."""

import pytest

from tests.widget.firefox import firefox
from tests.widget.test_main_cases import TestMainCases  # noqa: F401  (pytest runs it here too)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened
