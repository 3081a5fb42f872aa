"""The requests whose answers by release 1 are recorded, through all four APIs."""

import json

from tests.compatibility.making.filling_1 import imported_vote
from tests.compatibility.recordings import KEYS
from tests.support.tenants import MASTRA, TRAVILA, feedback_path, viby_path

DAYS = {"timestamp": {"start": "2026-08-03T00:00:00Z", "end": "2026-08-04T12:30:00Z"}}
GROUPS = ("modelId", "reason", "modelId,reviewStatus", "feedbackUserId", "entityName,environment", "conversationId")


def reads(call, known):
    """`call(method, path, key=, rater=, json=, params=)` records an exchange and returns the answer's body."""
    for key in KEYS.values():
        _native_figures(call, key)
        _mastra_figures(call, key)
    _lists(call)
    _conversations(call)
    for name in ("finishedErasure", "pendingErasure"):
        call("GET", f"/v1/erasures/{known[name]}")


def credentials(call, known):
    for key in (known["token"], known["revokedToken"], known["expiredToken"], "sk_released_revoked"):
        call("GET", feedback_path(), key=key)
        call("GET", viby_path(), key=key)
        call("GET", MASTRA, key=key)
        call("POST", f"{TRAVILA}/conversation-state", key=key, json={"conversationKey": "c1"})
        call("GET", "/v1/analytics", key=key)
    call("GET", "/v1/analytics", key="sk_released_reader")
    call("POST", "/v1/erasures", key="sk_released_reader", json={"userId": "alice"})
    call("GET", feedback_path(), key=KEYS["crowded"], rater="alice")


def _native_figures(call, key):
    queries = [{"feedbackType": name} for name in ("thumbs", "scale", "quality", "note", "unknown")]
    queries += [{"groupBy": fields} for fields in GROUPS]
    queries += [{"interval": "1d", "groupBy": "modelId", "timeZone": zone} for zone in ("UTC", "Asia/Kolkata")]
    queries += [{"interval": interval, "from": "2026-08-02", "to": "2026-08-05"} for interval in ("15m", "1h")]
    queries += [{"traceId": "t1"}, {"tag": "beta"}, {"reason": "long"}, {"value": 0}, {"from": "2026-08-03T06:10Z"}]
    for query in queries:
        call("GET", "/v1/analytics", key=key, params=query)
    call("GET", "/v1/analytics/compare", key=key, params={"by": "modelId", "a": "small", "b": "large"})
    call("GET", "/v1/feedback", key=key, params={"limit": 100, "include": "content"})


def _mastra_figures(call, key):
    def ask(route, **body):
        call("POST", f"{MASTRA}/{route}", key=key, json=body)

    for name in ("thumbs", "quality", "note"):
        for aggregation in ("sum", "avg", "min", "max", "count", "count_distinct"):
            ask("aggregate", feedbackType=name, aggregation=aggregation)
        ask("breakdown", feedbackType=name, aggregation="avg", groupBy=["modelId", "feedbackSource"])
        ask("timeseries", feedbackType=name, aggregation="count", interval="1d", groupBy=["entityName"])
        ask("percentiles", feedbackType=name, percentiles=[0.1, 0.5, 0.99], interval="1d")
    ask("aggregate", feedbackType="thumbs", aggregation="last", filters=DAYS)
    ask("aggregate", feedbackType="thumbs", aggregation="sum", comparePeriod="previous_day", filters=DAYS)
    call("GET", MASTRA, key=key, params={"perPage": 5, "page": 1, "direction": "ASC"})


def _lists(call):
    filters = {"value": '"3"', "reviewStatus": "reviewed", "feedbackUserId": "alice", "conversationId": "old-1"}
    for name, value in (filters | {"traceId": "t1", "tag": "eu", "to": "1970-01-01", "typo": "x"}).items():
        call("GET", "/v1/feedback", params={name: value})
    cursor = call("GET", "/v1/feedback", params={"limit": 3})["nextCursor"]
    call("GET", "/v1/feedback", params={"limit": 3, "cursor": cursor})
    for query in ({"timestamp": json.dumps(DAYS["timestamp"])}, {"tags": '["eu"]'}, {"feedbackType": '["note"]'}):
        call("GET", MASTRA, params=query)
    call("GET", MASTRA, params={"perPage": 0})
    scores = "/api/v1/evals/list-scores"
    token = call("POST", scores, json={"pageSize": 3})["nextPageToken"]
    for body in ({"pageSize": 3, "pageToken": token}, {"conversationKey": "c1"}, {"source": "SCORE_SOURCE_REVIEWER"}):
        call("POST", scores, json=body)


def _conversations(call):
    for conversation in ("c1", "old-0", "late", "gone", "going", "erins", "pats"):
        call("GET", f"/v1/conversations/{conversation}/messages")
    call("GET", "/v1/conversations/c2/messages", key=KEYS["unrated"])
    call("GET", feedback_path("old-0", "a0"), rater="user-0")
    call("GET", feedback_path("old-2", "a2"), rater="user-2")
    for rater in ("alice", "bob", "auth0|c#d", "rita", "erin", "pat"):
        call("GET", feedback_path(), rater=rater)
        call("GET", "/v1/conversations/c1/feedback", rater=rater)
        call("GET", viby_path(), rater=rater)
        call("POST", f"{TRAVILA}/conversation-state", rater=rater, json={"conversationKey": "c1"})
    for counting in ({}, {"counting": "current"}):
        for groups in ("model", "engine,skill-set,framework,generation-version"):
            call("GET", "/api/viby/feedback/analytics", rater="alice", params={"groupBy": groups, **counting})


def writes(call, known):
    """Each leans on something that the release stored: a key, a stub, a claim, a link or a counter."""
    thumb = {"feedbackType": "thumbs", "value": 1}
    row = thumb | {"timestamp": "2026-08-05T12:00:00Z"}
    call("POST", feedback_path(), rater="alice", json=thumb | {"idempotencyKey": "first"})
    call("POST", feedback_path(), rater="alice", json=thumb | {"idempotencyKey": "first", "value": 0})
    call("POST", feedback_path(), rater="bob", json=thumb | {"idempotencyKey": "withdrawn"})
    for rows in (
        [row | {"feedbackId": "deleted"}, row | {"feedbackId": "erins"}, row | {"feedbackId": "pats"}],
        [imported_vote(2), imported_vote(30) | {"conversationId": "gone"}],
        [imported_vote(4), imported_vote(3) | {"feedbackId": "before-the-withdrawal"}],
        [row | {"feedbackType": "quality", "value": 0.9, "feedbackSource": "judge", "entityName": "support"}],
        [row | {"feedbackId": "imported-6"}],
        [imported_vote(7) | {"feedbackId": "same-prompt", "messageId": "another"}],
    ):
        call("POST", "/v1/import", json={"feedback": rows})
    said = {"id": "by-erin", "role": "user", "content": "Erin's secret", "userId": "erin"}
    for conversation, message in (("gone", said), ("c1", said), ("c1", {"id": "next", "role": "assistant"})):
        call("POST", f"/v1/conversations/{conversation}/messages", json={"messages": [message]})

    call("POST", feedback_path(), key=known["token"], json=thumb)
    call("POST", viby_path(message="m2"), rater="alice", json={"rating": "negative"})
    address = {"conversationKey": "c1", "messageSequence": "3"}
    call("POST", f"{TRAVILA}/rate-message", rater="bob", json=address | {"kind": "FEEDBACK_KIND_THUMB"})
    call("POST", f"{TRAVILA}/delete-message-rating", rater="auth0|c#d", json=address | {"messageSequence": 2})
    call("DELETE", feedback_path("old-1", "a1"), rater="user-1")
    call("POST", MASTRA, json={"feedback": thumb | {"feedbackId": "linked", "traceId": "t1"}})
    call("POST", MASTRA, json={"feedback": {"feedbackId": "twice", "feedbackType": "quality", "value": 0.75}})
    call("PATCH", f"{MASTRA}/imported-9/review-status", json={"reviewStatus": "reviewed"})
    call("DELETE", MASTRA, json={"feedbackIds": ["imported-11", "text"]})
    call("DELETE", "/v1/conversations/old-2")
    call("DELETE", MASTRA, key=KEYS["crowded"], json={"feedbackIds": ["f1", "t1"]})
    call("POST", feedback_path(), key=KEYS["unrated"], rater="alice", json=thumb)
    call("POST", "/v1/erasures", json={"userId": "user-4"})

    for conversation in ("c1", "old-1"):
        call("GET", f"/v1/conversations/{conversation}/messages")
    call("GET", feedback_path(), rater="alice")
    for key in KEYS.values():
        call("GET", "/v1/feedback", key=key, params={"limit": 100})
        for name in ("thumbs", "scale", "quality"):
            call("GET", "/v1/analytics", key=key, params={"feedbackType": name, "groupBy": "modelId,reviewStatus"})
