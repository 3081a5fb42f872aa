import json

from tests.support.command import run
from tests.support.tenants import ok


def test_keys_are_made_listed_and_revoked_through_the_api(command, tenant, live_url, monkeypatch):
    made = command("keys", "create", "--user=dana", "--scope=feedback:review", "--label=Dana's\tlaptop\x1b")
    dana = tenant.client({"X-API-Key": made.out.strip()})
    key_id = ok(dana.get("/v1/me"))["keyId"]
    assert key_id in made.err
    usual = tenant.client({"X-API-Key": command("keys", "create", f"--tenant={tenant.name}").out.strip()})
    assert len(scopes := ok(usual.get("/v1/me"))["scopes"]) == 5
    assert {"admin", "feedback:review"}.isdisjoint(scopes)

    command("keys", "revoke", key_id)
    assert dana.get("/v1/me").status_code == 401
    monkeypatch.setenv("THUMBTALLY_URL", live_url)
    monkeypatch.setenv("THUMBTALLY_KEY", tenant.key)
    rows = {cells[0]: cells for cells in (line.split("\t") for line in run("keys", "list").out.splitlines())}
    assert len(rows) == 3
    assert rows[key_id][1:3] + rows[key_id][4:] == [
        tenant.name,
        "revoked",
        "feedback:review",
        r"Dana's laptop\x1b",
        "dana",
    ]
    assert f"belongs to the tenant {tenant.name}" in run("keys", "create", "--tenant=another").err
    assert tenant.key not in run("keys", "revoke", tenant.key).err
    personal = run("keys", "create", "--user=erik")
    assert "with feedback:write, observability:read. " in personal.err
    assert "No key has the id" in run("keys", "revoke", "key_unknown").err


def test_agreement_leads_with_its_reading(command, tenant):
    scores = {"user": [1, 5, 9], "judge": [2, 5, 8]}
    tenant.load(
        *(
            {"conversationId": "c", "messageId": f"m{n}", "feedbackType": "scale", "value": value}
            | {"feedbackSource": source, "feedbackUserId": source}
            for source in scores
            for n, value in enumerate(scores[source])
        )
    )
    asked = ["agreement", "--filter=feedbackType=scale"]
    reading, _, *rows = command(*asked).out.splitlines()
    assert reading.startswith("The raters agree well enough")
    assert [" ".join(row.split()) for row in rows] == [
        "Messages 3",
        "Raters 2",
        "Votes 6",
        "Krippendorff's alpha 0.967",
    ]
    between = tenant.http.get("/v1/analytics/agreement?feedbackType=scale&a=user&b=judge").json()
    assert json.loads(command(*asked, "--a=user", "--b=judge", "--json").out) == between
    assert "Spearman's correlation 1.000" in " ".join(command(*asked, "--a=user", "--b=judge").out.split())
    assert run(*asked, "--a=user").status == 2
