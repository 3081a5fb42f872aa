import io

import pytest

from thumbtally import telemetry


@pytest.fixture
def logged(monkeypatch):
    monkeypatch.setattr(telemetry.logger.registered_handler, "stream", lines := io.StringIO())
    level = telemetry.logger.log_level
    telemetry.logger.setLevel("INFO")
    yield lines
    telemetry.logger.setLevel(level)
