"""The tables of release 3302945 under today's code, before and during their rebuild, as on a deployed stack."""

from unittest.mock import patch

import pytest

from tests.compatibility.recordings import KEYS, read_json, replay, unpack_folder
from tests.support.copies import Copy
from tests.support.tenants import Tenant, ok
from tests.support.wsgi import http_client
from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.recovery import rebuild as rebuilding
from thumbtally_cli.recovery.verify import verify


@pytest.fixture
def deployed(tmp_path):
    with patch.object(LocalStack, "_upgrade"), LocalStack(unpack_folder(tmp_path)) as stack:
        stack.settle()
        yield stack


@pytest.mark.slow
def test_the_old_epoch_gives_the_released_answers_until_the_rebuild_ends(deployed, monkeypatch):
    acme, switch, losses = Tenant(deployed, "acme", KEYS["acme"]), rebuilding._switch, []
    copy = Copy(acme)
    for path in ("/v1/analytics?include=answers", "/v1/analytics/decision?split=2026-08-05"):
        refused = acme.http.get(path)
        assert (refused.status_code, refused.json()["code"], "thumbtally rebuild" in refused.text) == (
            503,
            "rebuild_needed",
            True,
        )

    def read_then_switch(*given):
        if not losses:
            losses.append(replay(read_json("reads"), http_client(deployed.app), deployed.settle))
        switch(*given)

    monkeypatch.setattr(rebuilding, "_switch", read_then_switch)
    rebuilding.rebuild(deployed.services, 0)

    assert (losses, copy.follow(), verify(deployed.services, 0).differences) == ([[]], [], [])
    assert Tenant(deployed, "unrated", KEYS["unrated"]).analytics(include="answers")["totals"]["answers"] > 0


@pytest.mark.slow
def test_the_old_epoch_takes_the_released_writes_and_the_new_kinds_of_record(deployed):
    assert replay(read_json("writes"), http_client(deployed.app), deployed.settle) == []
    acme = Tenant(deployed, "acme", KEYS["acme"])
    before = acme.analytics()
    ok(acme.as_user("eve").post("/v1/feedback", json={"feedbackType": "thumbs", "value": 0}))
    assert acme.analytics() == before | {"leftOut": before["leftOut"] + 1}
    assert [each for each in verify(deployed.services, 0).differences if not each.startswith("unrated#")] == []
