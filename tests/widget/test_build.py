"""The file that is served, against its source."""

import pytest

from thumbtally_functions.web import handler

pytestmark = pytest.mark.slow


def test_the_served_widget_is_built_from_the_current_source(run_in_widget_folder):
    served = (handler.STATIC / "widget.js").read_text(encoding="utf-8")
    is_current = served == run_in_widget_folder("node", "build.js")
    assert is_current, "Run `make widget`."
