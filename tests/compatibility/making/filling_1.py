"""Fills a folder with every kind of item that release 1 stores. The data is generated.

This file runs only on a release's own code, so it may use that code's internals. Release 2's filling reuses its steps.
"""

import json
import random
import zlib
from base64 import b64decode
from dataclasses import replace

from thumbtally.access import Scope

from tests.compatibility.recordings import KEYS
from tests.support.tenants import MASTRA, TRAVILA, Tenant, feedback_path, ok, viby_path
from thumbtally.storage import feedback_items
from thumbtally.wiring import _tokens

CENTURY = 100 * 365 * 86400
CONTEXT = {
    "modelProvider": "local",
    "executor": "agent",
    "runtimeAlias": "main",
    "framework": "mastra",
    "skills": {"tools": ["search"]},
    "versionId": "v2",
    "versionNumber": 2,
    "entityType": "agent",
    "entityName": "support",
    "environment": "production",
    "scope": {"team": "a"},
    "tags": ["beta", "eu"],
}


def fill(stack):
    """The stack is paused. Returns the ids and tokens that only the filling can know."""
    stack.services.sweeper = replace(stack.services.sweeper, index_lag=0)
    acme, crowded, unrated = (Tenant(stack, name, key) for name, key in KEYS.items())
    unrated.register(modelId="small")
    unrated.register("c2", modelId="large")
    crowd(crowded)
    converse(acme)
    import_votes(acme)
    known = _credentials(acme) | remove(acme)
    stack.settle()
    known["deltaCursor"] = ok(acme.http.get(MASTRA, params={"mode": "delta"}))["deltaCursor"]
    return known | leave_unapplied(acme)


def check_kinds(stack):
    with stack.database.transaction() as sql:
        tables = [name for (name,) in sql.execute("SELECT name FROM sqlite_schema WHERE name LIKE 'table:%'")]
        items = [json.loads(item) for table in tables for (item,) in sql.execute(f'SELECT item FROM "{table}"')]
        assert len(sql.execute("SELECT DISTINCT function FROM stream").fetchall()) == 2, "a stream is empty"
    kinds = {item["kind"]["S"] for item in items if "kind" in item}
    assert kinds == {"record", "selection", "message", *feedback_items._SMALL}, kinds
    counters = [item for item in items if "records" in item]
    assert any("cells" not in counter and "reasons" not in counter for counter in counters), "none overflowed"
    cells = [json.loads(zlib.decompress(b64decode(each["cells"]["B"]))) for each in counters if "cells" in each]
    assert any(len(tally) > 3 for each in cells for tally in each.values()), "none gave up its histogram"


def crowd(tenant):
    """A small cap gives the same kinds of counter as the real one, from far fewer records."""
    services, chance = tenant.stack.services, random.Random(1)
    usual, services.aggregator = services.aggregator, replace(services.aggregator, counter_cap=400)
    tenant.load(*({"feedbackId": f"f{n}", "feedbackType": "quality", "value": chance.random()} for n in range(40)))
    tenant.load(
        *(
            {"feedbackId": f"t{n}", "value": n % 2, "modelId": f"m{n % 3}", "tags": [chance.randbytes(30).hex()]}
            | {"reasons": [chance.randbytes(20).hex()]}
            for n in range(12)
        )
    )
    tenant.settle()
    services.aggregator = usual


def converse(acme):
    acme.register(members=["alice", "bob", "auth0|c#d", "erin", "pat"], modelId="small", traceId="t1", **CONTEXT)
    again = {"id": "m2", "role": "assistant", "content": "Eine Antwort 🐢", "parentId": "m1-prompt", "modelId": "large"}
    ok(acme.http.post("/v1/conversations/c1/messages", json={"messages": [again]}))
    message = {
        "conversationKey": "c1",
        "userMessage": {"content": [{"type": "CONTENT_PART_TYPE_TEXT", "content": "More"}]},
    }
    ok(acme.on_behalf_of("bob").post(f"{TRAVILA}/send-message", json=message))

    ok(acme.vote(1, idempotencyKey="first"))
    ok(acme.vote(0, reasons=["long", "wrong"], comment="Zu lang 🐢", correction="=1+1", metadata={"a": [0.7, 2]}))
    ok(acme.vote(1, "bob", idempotencyKey="withdrawn"))
    ok(acme.withdraw("bob"))
    ok(acme.vote(7, "auth0|c#d", feedbackType="scale"))
    ok(acme.vote(3, "rita", feedbackType="scale", feedbackSource="reviewer", comment='Two\nlines, "quoted"'))
    ok(acme.on_behalf_of("alice").post(viby_path(message="m2"), json={"rating": "positive", "reasons": ["helpful"]}))
    thumb = {"conversationKey": "c1", "messageSequence": 3, "kind": "FEEDBACK_KIND_THUMB", "thumbUp": True}
    ok(acme.on_behalf_of("bob").post(f"{TRAVILA}/rate-message", json=thumb | {"reason": "Good"}))

    own = {"feedbackId": "own", "feedbackType": "thumbs", "value": 1, "traceId": "t1"}
    ok(acme.as_user("bob").post(MASTRA, json={"feedback": own}))
    for value in (0.25, -0.5):
        ok(
            acme.http.post(
                MASTRA, json={"feedback": {"feedbackId": "twice", "feedbackType": "quality", "value": value}}
            )
        )


def imported_vote(n):
    return {
        "feedbackId": f"imported-{n}",
        "feedbackType": "thumbs",
        "value": int(n % 2 == 0 or n % 5 == 0),
        "timestamp": f"2026-08-0{1 + n % 4}T{n % 24:02}:20:00Z",
        "conversationId": f"old-{n % 3}",
        "messageId": f"a{n}",
        "feedbackUserId": f"user-{n % 7}",
        "modelId": ("large", "small")[n % 2],
        "prompt": f"Why {n // 2}?",
        "completion": f"Because {n}.",
        "reasons": ["long"] if n % 6 == 1 else [],
    }


def import_votes(acme):
    acme.load(*map(imported_vote, range(24)))
    acme.load(imported_vote(0) | {"feedbackId": "superseded", "value": 0, "timestamp": "2026-07-01T00:00:00Z"})
    acme.load({"feedbackType": "quality", "value": 0.9, "feedbackSource": "judge", "entityName": "support"})
    values = {"text": "3", "number": 3, "formula": "@SUM(A1)", "tiny": 5e-324, "huge": 1e150, "deleted": 1}
    acme.load(*({"feedbackId": name, "feedbackType": "note", "value": value} for name, value in values.items()))
    acme.load({"feedbackId": "ancient", "feedbackType": "scale", "value": 42, "timestamp": "1969-12-31T23:59:59.999Z"})
    ok(acme.http.patch(f"{MASTRA}/imported-1/review-status", json={"reviewStatus": "reviewed"}))


def _credentials(acme):
    """The tokens are the release's own, with a life that outlasts this test."""
    services = acme.stack.services
    services.keys.create("acme", frozenset({Scope.OBSERVABILITY_READ}), "reports", secret="sk_released_reader")
    revoked, _ = services.keys.create("acme", secret="sk_released_revoked")
    keys = {"token": next(key for key in services.keys.list() if key.tenant == "acme" and len(key.scopes) == 5)}
    keys["revokedToken"] = revoked
    tokens = {name: _tokens(services.clock).mint(key, "alice", CENTURY)[0] for name, key in keys.items()}
    services.keys.revoke(revoked.key_id)
    return tokens | {"expiredToken": acme.token("alice", ttlSeconds=60)}


def remove(acme):
    ok(acme.http.request("DELETE", MASTRA, json={"feedbackIds": ["deleted", "imported-2"]}))
    acme.register("gone", traceId="t-gone")
    ok(acme.vote(conversation="gone"))
    acme.load(imported_vote(30) | {"conversationId": "gone"})
    assert acme.http.delete("/v1/conversations/gone").status_code == 202

    acme.register("erins", members=["erin"])
    said = {"id": "by-erin", "role": "user", "content": "Erin's secret", "userId": "erin"}
    ok(acme.http.post("/v1/conversations/c1/messages", json={"messages": [said]}))
    ok(acme.vote(0, "erin", comment="Erin's secret"))
    acme.load({"feedbackId": "erins", "feedbackUserId": "erin"})
    return {"finishedErasure": ok(acme.http.post("/v1/erasures", json={"userId": "erin"}))["erasureId"]}


def leave_unapplied(acme):
    acme.register("pats", members=["pat"])
    acme.register("going")
    ok(acme.vote(0, "pat", comment="Pat's secret"))
    ok(acme.vote(conversation="going"))
    acme.load({"feedbackId": "pats", "feedbackUserId": "pat"})
    acme.settle()

    acme.register("late", modelId="large")
    ok(acme.vote(0, conversation="late", reasons=["late"]))
    ok(acme.on_behalf_of("user-3").delete(feedback_path("old-0", "a3")))
    ok(acme.http.patch(f"{MASTRA}/imported-5/review-status", json={"reviewStatus": "reviewed"}))
    acme.load({"feedbackId": "uncounted", "feedbackType": "quality", "value": 0.1})
    assert acme.http.delete("/v1/conversations/going").status_code == 202
    return {"pendingErasure": ok(acme.http.post("/v1/erasures", json={"userId": "pat"}))["erasureId"]}
