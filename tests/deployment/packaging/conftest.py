import subprocess

import pytest


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and returns what it printed."""

    def ran(*command, **options):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return ran
