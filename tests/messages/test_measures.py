"""An answer's measures and status: stored, patched, listed, exported and imported."""

import pytest

from tests.support.chats import Chat, answer, user
from tests.support.retention import days_ago, keep
from tests.support.tenants import ok

MEASURES = {"latencyMs": 1250, "cost": 0.001, "inputTokens": 40, "outputTokens": 0, "status": "stopped"}
VOTE = {"conversationId": "c1", "messageId": "m1", "feedbackUserId": "ann"}


def measures_in(shown):
    return {name: shown[name] for name in MEASURES if shown.get(name) is not None}


def test_measures_are_shown_wherever_the_answer_is_and_a_patch_changes_them(tenant):
    chat = Chat(tenant)
    chat.send(user("Why?"), answer(id="m1"))
    ok(tenant.vote())
    chat.send(answer("Because.", id="m1", **MEASURES))
    assert chat.post(answer(id="m1", outputTokens=5)).status_code == 409
    [record] = tenant.live(include="content")
    [listed] = ok(tenant.http.get("/v1/answers"))["answers"]
    assert [measures_in(shown) for shown in (chat.page()["messages"][1], listed, record)] == [MEASURES] * 3

    patched = ok(chat.patch("m1", status="complete", cost=None, latencyMs=0.5))["message"]
    assert measures_in(patched) == {"latencyMs": 0.5, "inputTokens": 40, "outputTokens": 0, "status": "complete"}
    assert measures_in(tenant.live(include="content")[0]) == measures_in(patched)


@pytest.mark.parametrize(
    ("name", "value"),
    [("cost", -0.1), ("cost", "1"), ("latencyMs", True), ("inputTokens", 10**400), ("status", "done")],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_measure_is_named(tenant, name, value):
    chat = Chat(tenant)
    chat.send(answer(id="m1"))
    for response in (chat.post(answer(id="m1", **{name: value})), chat.patch("m1", **{name: value})):
        assert (response.status_code, f"{name}: " in response.json()["error"]) == (400, True)


def test_measures_outlive_retention(tenant):
    chat = Chat(tenant)
    chat.send(answer("Because.", id="m1", createdAt=days_ago(40), **MEASURES))
    keep(tenant, text=30)
    [message] = chat.page()["messages"]
    assert (message["content"], measures_in(message)) == (None, MEASURES)


@pytest.mark.parametrize("file_format", ["csv", "jsonl", "parquet"])
def test_an_export_takes_the_measures_to_another_tenant(file_format, tenant, new_tenant, command, tmp_path):
    tenant.register(**MEASURES)
    ok(tenant.vote())
    file, other = tmp_path / f"votes.{file_format}", new_tenant()
    command("export", "--format", file_format, "--output", file)
    command("import", file, of=other)
    assert measures_in(Chat(other).page()["messages"][-1]) == MEASURES


def test_a_row_that_gains_measures_fills_its_answer_and_counts_once(tenant):
    tenant.load(VOTE)
    assert tenant.load(VOTE | MEASURES) == {"imported": 0, "unchanged": 1, "skipped": 0}
    assert [measures_in(record) for record in tenant.live(include="content")] == [MEASURES]
    free_standing = {"feedbackType": "thumbs", "value": 1, "timestamp": "2026-08-05T12:00:00Z", "cost": 1}
    assert tenant.http.post("/v1/import", json={"feedback": [free_standing]}).status_code == 400


def test_a_log_keeps_its_ids_and_its_rows_whatever_such_columns_hold(load):
    lines = ["time,question,answer,rating,status,cost,latency_ms", "2026-08-05,Why?,Because.,yes,open,$3,120"]
    log = "\n".join(lines)
    with_measures = load(log)
    without = load(log, "--ignore", "status", "--ignore", "cost", "--ignore", "latency_ms")
    assert with_measures.rows == [without.rows[0] | {"latencyMs": 120}]
    assert "cost is no plain number from 0, and is left out" in with_measures.err + with_measures.out
