"""`serve --data`, started again with other keys."""

import shlex

import httpx
import pytest

from tests.support.command import run
from tests.support.serve import served
from thumbtally.model.api_keys import key_id_of

pytestmark = pytest.mark.slow


def status_for(server, key):
    return httpx.get(f"{server.url}/v1/analytics", headers={"X-API-Key": key}, trust_env=False).status_code


def test_a_given_key_replaces_its_tenants_earlier_one_and_the_greeting_names_the_others(tmp_path):
    data = ("--data", tmp_path / "my data")
    with served(*data, "--key", "acme=sk_old", "--key", "other=sk_other", "--key", "kept=sk_kept") as server:
        assert "earlier starts" not in server.greeting
    made_by_hand = run("keys", "create", "--tenant", "acme", *data).out.strip()

    again = (*data, "--key", "acme=sk_new", "--key", "kept=sk_kept")
    with served(*again) as server:
        assert status_for(server, "sk_old") == 401
        assert f"Revoked {key_id_of('sk_old')}, which an earlier --key gave the tenant acme." in server.greeting
        assert "Keys from earlier starts still work" in server.greeting
        advice = [line for line in server.greeting.splitlines() if "keys revoke" in line]
    assert [line.split()[-1] for line in advice] == ["other"]
    for line in advice:
        assert run(*shlex.split(line, comments=True)[1:]).status == 0

    with served(*again) as server:
        assert "earlier starts" not in server.greeting
        keys = ("sk_old", "sk_other", "sk_new", "sk_kept", made_by_hand)
        assert [status_for(server, key) for key in keys] == [401, 401, 200, 200, 200]


def test_a_given_key_leaves_the_printed_one(tmp_path):
    with served("--data", tmp_path) as first:
        printed = first.key
    with served("--data", tmp_path, "--key", "default=sk_given") as second:
        assert [status_for(second, key) for key in (printed, "sk_given")] == [200, 200]
