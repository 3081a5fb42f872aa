"""A script written against the command of release 3302945 keeps working."""

import json
import re

import httpx
import pytest

from tests.compatibility.recordings import KEYS, read_json, unpack_folder
from tests.support.command import run
from tests.support.serve import served

pytestmark = pytest.mark.slow

PERIOD = ("--from", "2026-08-02", "--to", "2026-08-03", "--time-zone", "Europe/Paris", "--filter", "source=user")


def succeed(*arguments):
    outcome = run(*arguments)
    assert outcome.status == 0, outcome.err
    return outcome.out


@pytest.mark.parametrize(("command", "words"), read_json("surface")["commands"].items())
def test_every_command_flag_and_choice_is_offered(command, words):
    assert set(words) <= set(re.findall(r"[\w-]+", succeed(*command.split(), "--help")))


def test_a_script_on_the_folder_of_the_release(tmp_path, monkeypatch):
    folder, file = unpack_folder(tmp_path), tmp_path / "rows.csv"
    secret = succeed(
        "keys", "create", "--tenant", "acme", "--scope", "observability:read", "--label", "x", "--data", folder
    )
    listed = [line.split("\t") for line in succeed("keys", "list", "--data", folder).splitlines()]
    keys = {label: (key_id, tenant, state, scopes) for key_id, tenant, state, _, scopes, label in listed}
    assert keys["reports"][1:] == keys["x"][1:] == ("acme", "active", "observability:read")
    succeed("keys", "revoke", keys["reports"][0], "--data", folder)

    with served("--host", "127.0.0.1", "--data", folder) as server:
        assert server.key == read_json("known")["printedKey"]
        revoked = httpx.get(f"{server.url}/v1/analytics", headers={"X-API-Key": "sk_released_reader"}, trust_env=False)
        assert revoked.status_code == 401
        reader = ("--url", server.url, "--key", secret.strip(), *PERIOD, "--filter", "conversationId=old-1")
        report = json.loads(succeed("report", "--group-by", "modelId", "--interval", "1d", "--json", *reader))
        assert (report["totals"]["count"], len(report["totals"]["series"]), len(report["groups"])) == (3, 2, 2)
        compared = json.loads(succeed("compare", "--by", "modelId", "small", "large", "--json", *reader))
        assert (compared["verdict"], compared["a"]["count"], compared["b"]["count"]) == ("too_few_votes", 2, 1)
        for flag in ("--output", "-o"):
            assert succeed("export", "--format", "jsonl", flag, file, *reader) == ""
            assert len(file.read_bytes().splitlines()) == 3
            file.unlink()

        monkeypatch.setenv("THUMBTALLY_URL", server.url)
        monkeypatch.setenv("THUMBTALLY_KEY", KEYS["unrated"])
        file.write_text("id,name,value,timestamp,remark\nlf-1,quality,0.5,01/02/2026,left out\n")
        importing = ("import", file, "--from", "langfuse", "--date-order", "dmy", "--ignore", "remark")
        assert "1 row, from 0.5 to 0.5" in succeed(*importing, "--dry-run")
        assert succeed(*importing).startswith("1 imported")

    counts = [re.search(r"Live records: (\d+)", succeed(name, "--data", folder))[1] for name in ("rebuild", "verify")]
    assert counts == ["91", "91"]  # 38 of acme, 52 of crowded, and the row just imported


def test_erase_waits_until_it_is_done(tenant, live_url):
    tenant.load({"feedbackUserId": "ann"})
    succeed("erase", "ann", "--url", live_url, "--key", tenant.key)
    assert tenant.live() == []
