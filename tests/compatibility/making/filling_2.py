"""Fills a folder with every kind of item that release 2 stores. The data is generated.

This file runs only on that release, so it may use its internals.
"""

import time
from datetime import datetime
from unittest.mock import patch

from thumbtally.access import Scope

from tests.compatibility.making import filling_1
from tests.compatibility.making.recorded_chats import record_chats
from tests.compatibility.recordings import KEYS_2, clock_set_to
from tests.support.chats import CALL, TOOLS, Chat, answer, user
from tests.support.receivers import Receiver
from tests.support.retention import keep, save
from tests.support.tenants import MASTRA, Tenant, feedback_path, ok, viby_path, without_index_lag
from thumbtally.model import counted
from thumbtally.storage import analytics_items, feedback_items, notifications
from thumbtally_cli.local.server import listen, serving

WEBHOOKS = {
    "all": {
        "events": ["feedback.added", "feedback.removed", "feedback.reviewed", "alert.fired", "alert.resolved"],
        "includeText": True,
    },
    "alias": {"events": ["feedback.added"], "filters": {"source": "reviewer"}},
    "person": {"events": ["feedback.added"], "filters": {"feedbackUserId": "wendy", "value": 0}, "format": "slack"},
    "delayed": {"events": ["feedback.added"], "delaySeconds": 60},
    "failing": {"events": ["alert.fired", "alert.resolved"]},
    "disabled": {},
}
ALERTS = {
    "resolved": {"filters": {"modelId": "mended"}},
    "firing": {"filters": {"modelId": "falling"}},
    "alias": {"filters": {"source": "reviewer"}},
    "person": {"filters": {"feedbackUserId": "wendy", "tag": ["beta"]}, "hours": 48},
}


class ShiftedDatetime(datetime):
    """The recorder stamps answers by `datetime.now`, which the shifted clock does not reach."""

    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(time.time(), tz)


def fill(stack):
    """The stack is paused. Returns the ids, secrets and cursors that only the filling can know."""
    without_index_lag(stack)
    tenants = {name: Tenant(stack, name, key) for name, key in KEYS_2.items()}
    acme = tenants["acme"]
    known = _watch(tenants["watched"])

    tenants["unrated"].register(modelId="small")
    tenants["unrated"].register("c2", modelId="large")
    filling_1.crowd(tenants["crowded"])
    filling_1.converse(acme)
    filling_1.import_votes(acme)
    _use_defined_types(acme)
    known |= _credentials(acme) | filling_1.remove(acme) | _expire(tenants["expiring"])
    with (
        patch("thumbtally.client.recording.delivery.datetime", ShiftedDatetime),
        serving(stack.app, listen("127.0.0.1", 0)) as url,
    ):
        known["branches"] = record_chats(tenants["chats"], url)

    for tenant in tenants.values():
        tenant.pack()
    known["idsAtCursor"] = sorted(record["feedbackId"] for record in acme.live())
    known["changesCursor"] = ok(acme.http.get("/v1/changes"))["cursor"]
    acme.load(filling_1.imported_vote(41))  # This outdates one day's block.
    return known | _leave_unfinished(acme, tenants["midway"])


def _thumbs(model, day, value, **fields):
    """A dozen raters agree, which is enough for one side of an alert."""
    common = {"modelId": model, "value": value, "timestamp": f"{day}T09:30:00Z", **fields}
    return [{"feedbackId": f"{model}-{day}-{n}", "feedbackUserId": f"rater-{n}", **common} for n in range(12)]


def _watch(tenant):
    """One alert fires and resolves, another fires and stays so, and the webhooks end in each of their states."""
    stack = tenant.stack
    statuses = {"/hook/failing": 503, "/hook/disabled": 410}

    def notify():
        stack.settle()
        stack.fire("NotifierFunction")
        stack.settle()

    def add_alert(name):
        return ok(tenant.http.post("/v1/alerts", json={"name": name, "idempotencyKey": name, **ALERTS[name]}))

    with Receiver(lambda request: statuses.get(request.path, 204)) as receiver:
        with patch.object(stack, "_is_on_schedule", True):
            with clock_set_to("2026-08-04T12:10:00Z"):
                tenant.load(*_thumbs("mended", "2026-07-30", 1), *_thumbs("mended", "2026-08-04", 0))
                tenant.load(*_thumbs("falling", "2026-07-31", 1, feedbackSource="user"))
                tenant.settle()
                made = {}
                for name, fields in WEBHOOKS.items():
                    body = {"url": f"{receiver.url}/{name}", "idempotencyKey": name, **fields}
                    made[name] = ok(tenant.http.post("/v1/webhooks", json=body))
                add_alert("resolved")
                notify()
            with clock_set_to("2026-08-06T11:10:00Z"):
                notify()
            tenant.load(*_thumbs("falling", "2026-08-06", 0, feedbackSource="user"))
            tenant.settle()
            cursors = {
                "watchedCursor": ok(tenant.http.get("/v1/changes"))["cursor"],
                "deltaCursor": ok(tenant.http.get(MASTRA, params={"mode": "delta"}))["deltaCursor"],
            }
            for name in ("firing", "alias", "person"):
                add_alert(name)
            tenant.register(members=["wendy", "walt"], modelId="other")
            ok(tenant.vote(1, "walt", idempotencyKey="delivered"))
            notify()
        assert receiver.deliveries

    # No courier runs from here on, so these events wait in the change log.
    ok(tenant.withdraw("walt"))
    tenant.settle()
    complaint = ok(tenant.vote(0, "wendy", comment="Wendy's complaint"))["feedback"]["feedbackId"]
    tenant.settle()
    ok(tenant.vote(1, "rita", feedbackSource="reviewer"))
    tenant.settle()
    ok(tenant.http.post("/v1/reviews", json={"feedbackIds": [complaint], "reviewStatus": "reviewed"}))
    tenant.settle()
    return cursors | {"webhooks": made, "receiverUrl": receiver.url}


def _use_defined_types(acme):
    acme.define("helpful", kind="number", min=1, max=5, integer=True, openToUsers=True, description="Hilfreich 🐢")
    acme.define("unsafe", kind="binary", higherIsBetter=False)
    acme.define("tone", kind="category", categories=["warm", "cold"])
    dana = acme.personal("dana")
    for message, score in (("m1", 2), ("m2", 5)):
        ok(acme.vote(score, message=message, feedbackType="helpful"))
        ok(acme.vote(score - 1, "a-judge", message=message, feedbackType="helpful", feedbackSource="judge"))
        ok(dana.post(feedback_path(message=message), json={"feedbackType": "helpful", "value": score}))
    ok(dana.post(feedback_path(), json={"feedbackType": "tone", "value": "cold"}))
    ok(dana.post(feedback_path(), json={"feedbackType": "unsafe", "value": 1}))
    ok(dana.delete(feedback_path(), params={"feedbackType": "unsafe"}))
    ok(dana.post(feedback_path(), json={"feedbackType": "thumbs", "value": 0, "correction": "A better answer"}))
    ok(acme.on_behalf_of("bob").post(viby_path(message="m2"), json={"rating": "negative", "idempotencyKey": "viby"}))

    ok(acme.as_user("sam").post("/v1/feedback", json={"feedbackId": "sams", "feedbackType": "helpful", "value": 1}))
    on_thread = {"feedbackId": "on-thread", "feedbackType": "unsafe", "value": 0, "threadId": "c1", "userId": "bob"}
    ok(acme.http.post("/v1/feedback", json=on_thread | {"comment": "About Bob"}))
    acme.load({"feedbackId": "versioned", "feedbackType": "quality", "updatedAt": "2026-08-05T18:00:00Z"})
    acme.load(filling_1.imported_vote(40) | {"conversationId": "bare", "prompt": None, "completion": None})
    ok(acme.http.post("/v1/reviews", json={"feedbackIds": ["on-thread", "imported-4"], "reviewStatus": "reviewed"}))


def _credentials(acme):
    keys = acme.stack.services.keys
    keys.create("acme", frozenset({Scope.OBSERVABILITY_READ}), "reports", secret="sk_released_reader")
    reviewing = frozenset({Scope.OBSERVABILITY_READ, Scope("feedback:review")})
    keys.create("acme", reviewing, "Dana", secret="sk_released_dana", user_id="dana")
    revoked, _ = keys.create("acme", secret="sk_released_revoked")
    tokens = {
        "token": acme.token("alice", ttlSeconds=86400),
        "expiredToken": acme.token("alice", ttlSeconds=60),
        "revokedToken": ok(
            acme.client({"X-API-Key": "sk_released_revoked"}).post("/v1/tokens", json={"userId": "alice"})
        )["token"],
    }
    ok(acme.http.delete(f"/v1/keys/{revoked.key_id}"))
    return tokens


def _expire(tenant):
    """Some text has expired, and the rest has markers that are not yet due."""
    long_ago = "2026-06-01T00:00:00Z"
    Chat(tenant, "old").send(
        user("Expired question", userId="alice", createdAt=long_ago),
        answer(id="call", toolCalls=[CALL], createdAt=long_ago),
        {"role": "tool", "toolCallId": CALL["id"], "content": "Expired result", "createdAt": long_ago},
        answer("Expired answer", id="m1", createdAt=long_ago),
        tools=TOOLS,
    )
    tenant.load({"feedbackId": "expired", "comment": "Expired comment", "timestamp": long_ago})
    keep(tenant, text=30, unrated=7)
    Chat(tenant, "rated").send(user("Rated question"), answer("Rated answer", id="m1"), tools=TOOLS)
    Chat(tenant, "ignored").send(user("Ignored question"), answer("Ignored answer", id="m1"))
    ok(tenant.vote(0, conversation="rated", comment="Recent comment"))
    preview = ok(tenant.http.post("/v1/settings/previews", json={"textDays": 1}))
    tenant.settle()
    return {"finishedPreview": preview["previewId"]}


def _leave_unfinished(acme, midway):
    """The sweeper has made one step of most jobs, and the streams hold records that no function has seen."""
    stack = acme.stack
    midway.load({"feedbackId": "overdue", "comment": "Overdue comment", "timestamp": "2026-06-01T00:00:00Z"})
    known = filling_1.leave_unapplied(acme)
    save(midway, text=30)
    stack.invoke("SweeperFunction", {"Records": stack.take("SweeperFunction")})
    preview = ok(midway.http.post("/v1/settings/previews", json={"textDays": 3650}))
    midway.register("just-deleted")
    assert midway.http.delete("/v1/conversations/just-deleted").status_code == 202
    return known | {"pendingPreview": preview["previewId"]}


def check_kinds(stack):
    """Each table holds every kind of item that the release's own codecs know."""
    services = stack.services
    feedback = list(services.feedback.table.scan())
    kinds = {item["kind"] for item in feedback}
    assert kinds == {"record", "selection", "message", "tools", "type", *feedback_items._SMALL}, kinds
    for mark in ("erased", "expired", "unnamed", "awaits", "patched", "digests", "key", "subject"):
        assert any(mark in item for item in feedback), mark
    for kind in ("job", "pass", "preview"):
        states = {feedback_items.decode(item).done for item in feedback if item["kind"] == kind}
        assert states == {True, False}, kind

    analytics = [analytics_items.decode(item) for item in services.analytics.table.scan()]
    classes = {type(value).__name__ for value in analytics}
    assert classes == {"Fact", "Counter", "BlockPart", "Head", "WakeUp", "SeenType", "LogEntry"}, classes
    assert {value.kind for value in analytics if isinstance(value, counted.Fact)} == set(counted.FactKind)
    counters = [value for value in analytics if isinstance(value, counted.Counter)]
    assert any(counter.cells is None for counter in counters), "none overflowed"
    assert {counter.packing.block is None for counter in counters if counter.packing} == {True, False}
    partitions = " ".join(item["pk"] for item in services.analytics.table.scan())
    for series in ("counters#self-reported", "counters#left-out", "counters#answers", "blocks#values", "blocks#raters"):
        assert series in partitions, series

    store = services.notifications
    assert {item["kind"] for item in store._table.scan()} == set(notifications._KINDS)
    assert {alert.state for alert in store.alerts("watched")} >= {"firing", "too_few_raters"}
    assert [store.notice_after("watched", n).type for n in range(3)] == ["alert.fired", "alert.resolved", "alert.fired"]
    assert any(each.disabled for each in store.progress("watched"))
    assert any(each.failures and not each.disabled for each in store.progress("watched"))

    keys = services.keys.list()
    assert any(key.revoked for key in keys)
    assert any(key.user_id for key in keys)
    with stack.database.transaction() as sql:
        waiting = {function for (function,) in sql.execute("SELECT function FROM stream")}
    assert waiting >= {"AggregatorFunction", "SweeperFunction"}, waiting
