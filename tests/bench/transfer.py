"""`import` and `export` on generated votes, against the local server."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from tests.bench.budgets import ratio
from tests.bench.files import RATERS, write_files
from tests.bench.growth import BREAKDOWN, ZONES
from tests.bench.timing import ms
from tests.support.serve import COMMAND, served
from tests.support.tenants import ok
from tests.support.votes import spread

STEPS = ["`import`", "`import`, until all is counted", "`export --format jsonl`"]
_POLL_SECONDS = 0.25
_PATIENCE_SECONDS = 1800


def _client(server):
    return httpx.Client(base_url=server.url, headers={"X-API-Key": server.key}, timeout=60, trust_env=False)


def wait_until_counted(server, expected):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    query = {"include": "answers"} if "answers" in expected else {}
    with _client(server) as http:
        while not expected.items() <= (totals := http.get("/v1/analytics", params=query).json()["totals"]).items():
            assert time.monotonic() < deadline, totals
            time.sleep(_POLL_SECONDS)


def _timed(folder, rows):
    """The seconds for each step."""
    with served(stderr=subprocess.DEVNULL) as server:
        environment = os.environ | {"THUMBTALLY_URL": server.url, "THUMBTALLY_KEY": server.key}

        def run(words):
            done = subprocess.run([COMMAND, *words.split()], cwd=folder, env=environment, capture_output=True)
            assert done.returncode == 0, done.stderr

        started = time.monotonic()
        run("import votes.csv")
        imported = time.monotonic()
        wait_until_counted(server, {"count": rows, "answers": len(range(0, rows, RATERS))})
        counted = time.monotonic()
        run("export --format jsonl --output out.jsonl")
        seconds = imported - started, counted - started, time.monotonic() - counted
    assert len((folder / "out.jsonl").read_text().splitlines()) == rows
    return seconds


def _table(rows, rounds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, rows)
        runs = [_timed(folder, rows) for _ in range(rounds)]
    yield [f"{rows:,} rows", "Whole time, s"]
    for step, seconds in zip(STEPS, zip(*runs, strict=True), strict=True):
        yield [step, f"{median(seconds):.1f}"]


def _zones_after_an_import():
    """Nothing is packed by hand here: the server's own schedule has two minutes."""
    rows, seconds = list(spread(0, 20_000)), {zone: [] for zone in ["UTC", *ZONES]}
    with served(stderr=subprocess.DEVNULL) as server, _client(server) as http:
        for start in range(0, len(rows), 100):
            ok(http.post("/v1/import", json={"feedback": rows[start : start + 100]}))
        time.sleep(120)
        for _ in range(21):
            for zone, its_own in seconds.items():
                response = http.get(f"{BREAKDOWN}&interval=1d&timeZone={zone}")
                assert ok(response)["totals"]["count"] > 0.98 * len(rows)  # A zone's days miss some hours of UTC's.
                its_own.append(response.elapsed.total_seconds())
    medians = {zone: median(each) for zone, each in seconds.items()}
    yield ["A daily series by model, two minutes after an import of 20,000", *medians]
    yield ["Whole local time, ms", *map(ms, medians.values())]
    worst = max(medians[zone] for zone in ZONES) / medians["UTC"]
    yield ratio("A series in the slowest zone, two minutes after an import: whole time, against UTC", worst, 3)


def tables(_stack):
    return _table(20_000, rounds=3), _zones_after_an_import(), _table(100_000, rounds=1)
