"""What goes wrong outside the command ends in one sentence, or in silence."""

import os
import socket
import subprocess

import pytest

from tests.support.command import run
from tests.support.serve import COMMAND
from thumbtally.client import connection

COMMANDS = ["report", "compare a b", "export --format csv", "export --format kto", "erase ann", "import saved"]


@pytest.fixture(autouse=True)
def _beside_a_file(saved, monkeypatch):
    monkeypatch.chdir(saved("timestamp,feedbackType,value\n2026-03-14,thumbs,1\n").parent)


def sentence(line, url, key):
    outcome = run(*line.split(), "--url", url, "--key", key)
    assert (outcome.status, outcome.out) == (1, "")
    [said] = outcome.err.removeprefix("Checked 1 row.\n").splitlines()
    return said


@pytest.mark.parametrize("line", COMMANDS)
def test_a_server_that_is_down(line, monkeypatch):
    monkeypatch.setattr(connection, "sleep", lambda _: None)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        assert sentence(line, url, "sk_any").startswith(f"No answer from {url}")


@pytest.mark.parametrize("line", COMMANDS)
def test_a_wrong_key(line, live_url):
    assert "does not accept this key" in sentence(line, live_url, "sk_wrong")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import absent.csv", "absent.csv: No such file or directory."),
        ("import .", "Is a directory."),
        ("export --format csv --output absent/votes.csv", "absent/votes.csv: No such file or directory."),
        ("report --from yesterday", "from"),
        ("report --time-zone Paris", "IANA"),
    ],
)
def test_an_argument_that_names_nothing(line, cause, live_url, tenant):
    assert cause in sentence(line, live_url, tenant.key)


def test_a_key_without_the_scope(live_url, tenant):
    assert "observability:read" in sentence("report", live_url, tenant.token())


@pytest.mark.parametrize("line", ["compare a b --json", "export --format csv"])
def test_a_closed_pipe(line, live_url, tenant):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        arguments = [COMMAND, *line.split(), "--url", live_url, "--key", tenant.key]
        ended = subprocess.run(arguments, stdout=closed, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (1, "")
