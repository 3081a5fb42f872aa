"""The files that are served, against their source."""

import pytest

from tests.dashboard.driver import SOURCES
from tests.widget.conftest import run_in_widget_folder  # noqa: F401
from thumbtally_functions.web.handler import STATIC

pytestmark = pytest.mark.slow


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*") if file.name != "widget.js"}


def test_the_served_dashboard_is_built_from_the_current_source(run_in_widget_folder, tmp_path):  # noqa: F811
    run_in_widget_folder("node", SOURCES.with_name("build.mjs"), tmp_path)
    is_current = files_in(STATIC) == files_in(tmp_path)
    assert is_current, "Run `make dashboard`."
