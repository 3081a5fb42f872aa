"""What the TypeScript recorder costs its host, with the chats of the Python recorder's part."""

import json
import socket
import subprocess
import tempfile
from pathlib import Path
from statistics import mean, median, quantiles

from tests.bench.budgets import Budget
from tests.support.serve import served
from tests.typescript.node_app import install, pack


def _time_added(app, nowhere):
    yield ["Server", "ms added to an answer: median", "Mean", "99th percentile", "CPU ms, with sending"]
    with served(stderr=subprocess.DEVNULL) as server:
        for name, url, seconds in [("up", server.url, "120"), ("down", nowhere, "0")]:
            result = json.loads(app.node("recorder-time.mjs", seconds, THUMBTALLY_URL=url, THUMBTALLY_KEY=server.key))
            assert result["stored"] == (name == "up")
            spent = result["spent"]
            figures = median(spent), mean(spent), quantiles(spent, n=100)[98], result["cpu"]
            yield [name.title(), *(f"{milliseconds:.2f}" for milliseconds in figures)]
            yield Budget(f"The TypeScript recorder adds to an answer, server {name}", mean(spent), 1, "{:.2f} ms")


def tables(stack):
    with tempfile.TemporaryDirectory() as folder, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        app = install(pack(Path(folder)), Path(folder))
        app.add_programs()
        yield _time_added(app, f"http://127.0.0.1:{closed.getsockname()[1]}")
