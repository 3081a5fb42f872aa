"""Installs with no lock, at both ends of the declared versions, each used from outside the checkout."""

import json
import os
import sys
import tomllib

import httpx
import pytest
from packaging.requirements import Requirement

from tests.support.samples import ROOT
from tests.support.serve import served
from tests.support.tenants import feedback_path, ok

pytestmark = pytest.mark.slow


def lower_bounds():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for requirement in map(Requirement, declared):
        (bound,) = (each.version for each in requirement.specifier if each.operator in (">=", "=="))
        yield f"{requirement.name}=={bound}"


@pytest.mark.parametrize(("source", "versions"), [("wheel", "lowest"), ("git", "newest")])
def test_an_install_takes_a_vote_and_runs_the_commands(source, versions, tmp_path, run):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, command, package = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/thumbtally", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    run(pip, "install", "--no-compile", package, *(lower_bounds() if versions == "lowest" else ()))

    outside = {"cwd": tmp_path, "env": {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}}
    with served("--data", "data", command=command, **outside) as server:
        vote(server)
        connection = ("--url", server.url, "--key", server.key)
        row = {"feedbackType": "thumbs", "value": 0, "timestamp": "5 August 2026"}
        (tmp_path / "rows.json").write_text(json.dumps([row]))
        assert run(command, "import", "rows.json", *connection, **outside).startswith("1 imported")
        assert run(command, "report", "--interval", "1d", "--time-zone", "Asia/Kolkata", *connection, **outside)
    assert "Live records: 2" in run(command, "verify", "--data", "data", **outside)
    assert "--format" in run(command, "export", "--help", **outside)


def vote(server):
    with httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {server.key}"}, trust_env=False) as http:
        messages = {"members": ["alice"], "messages": [{"id": "m1", "role": "assistant"}]}
        ok(http.post("/v1/conversations/c1/messages", json=messages, timeout=60))
        token = ok(http.post("/v1/tokens", json={"userId": "alice"}, timeout=60))["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        ok(http.post(feedback_path(), json={"feedbackType": "thumbs", "value": 1}))
        assert ok(http.get(feedback_path()))["selected"]["value"] == 1
        assert ok(http.get("/openapi.json"))["paths"]
        assert "<title>Thumbtally" in http.get("/").text
        assert "customElements" in http.get("/widget.js").text
