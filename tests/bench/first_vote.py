"""From `git clone` through `make serve` to a first vote. It needs pip's index."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from tests.bench.budgets import Budget
from tests.support.samples import ROOT
from tests.support.serve import served
from tests.support.tenants import feedback_path, ok

ROUNDS = 3
TOOLS = {"pytest", "ruff", "mypy", "playwright", "hypothesis", "duckdb"}


def _vote(server):
    headers = {"X-API-Key": server.key, "X-On-Behalf-Of": "ann"}
    with httpx.Client(base_url=server.url, headers=headers, timeout=60, trust_env=False) as http:
        answer = {"members": ["ann"], "messages": [{"id": "m1", "role": "assistant"}]}
        ok(http.post("/v1/conversations/c1/messages", json=answer))
        ok(http.post(feedback_path(), json={"feedbackType": "thumbs", "value": 1}))


def _first_vote():
    """The seconds that it takes, and the packages that it installs.

    The two steps of `make serve` are taken one by one, so that the server's greeting can be read.
    """
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["make", ".venv/serving"], cwd=folder, check=True, capture_output=True)
        with served("--demo", command=Path(folder, ".venv/bin/thumbtally"), stderr=subprocess.DEVNULL) as server:
            _vote(server)
            seconds = time.monotonic() - started
        return seconds, {each.name.split("-")[0] for each in Path(folder).glob(".venv/lib/*/*/*.dist-info")}


def _rows():
    rounds = [_first_vote() for _ in range(ROUNDS)]
    _, packages = rounds[-1]
    yield ["From `git clone` to a first vote, s", "Packages installed"]
    yield [f"{median(seconds for seconds, _ in rounds):.0f}", len(packages)]
    yield Budget("From `git clone` to a first vote: development tools installed", len(packages & TOOLS), 0)


def tables(_stack):
    return [_rows()]
