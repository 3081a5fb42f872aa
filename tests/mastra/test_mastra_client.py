"""Mastra's own client from npm, unmodified, against `thumbtally serve`."""

import json
import subprocess
from pathlib import Path

from tests.support.serve import served
from tests.support.tools import missing

HERE = Path(__file__).with_name("node")
NODE = HERE / "node_modules/.bin/node"


def test_every_feedback_method_gets_its_answer():
    if not NODE.exists():
        missing("Mastra's client is not installed: npm ci --prefix tests/mastra/node")
    with served() as server:
        got = json.loads(subprocess.check_output([NODE, HERE / "drive.js", server.url, server.key], timeout=120))

    assert got["uncalled"] == []
    assert (got["reviewed"]["feedbackId"], got["reviewed"]["reviewStatus"]) == ("a b/é", "reviewed")
    assert got["page"]["feedback"] == [got["reviewed"]]
    assert got["page"]["pagination"] == {"total": 2, "page": 0, "perPage": 1, "hasMore": True}
    assert [record["value"] for record in got["delta"]["feedback"]] == [2, 4, 9]
    assert got["aggregate"] == {"value": 5, "previousValue": None, "changePercent": None}
    groups = [(group["dimensions"]["entityName"], group["value"]) for group in got["breakdown"]["groups"]]
    assert groups == [("guide", 9), ("chef", 2)]
    assert sum(point["value"] for point in got["timeSeries"]["series"][0]["points"]) == 15
    assert got["percentiles"]["series"][0]["points"][-1]["value"] == 9
    assert got["refused"] == 400
