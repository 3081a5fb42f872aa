"""The browser of the quick tests, on the Settings page."""

import pytest

from tests.dashboard.settings.settings_page import SettingsPage


@pytest.fixture
def settings(board):
    return SettingsPage(board)
