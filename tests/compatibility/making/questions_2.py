"""The requests whose answers by release 2 are recorded: those asked of release 1, and some for its new parts."""

from tests.compatibility.making import questions_1
from tests.compatibility.making.filling_1 import imported_vote
from tests.compatibility.making.filling_2 import ALERTS
from tests.compatibility.recordings import KEYS_2
from tests.support.tenants import MASTRA, feedback_path, viby_path

CHATS, WATCHED, EXPIRING, MIDWAY = (KEYS_2[name] for name in ("chats", "watched", "expiring", "midway"))
DANA = "sk_released_dana"


def reads(call, known):
    """`call(method, path, key=, rater=, json=, params=)` records an exchange and returns the answer's body."""
    questions_1.reads(call, known)
    for key in KEYS_2.values():
        for path in ("/v1/types", "/v1/settings", "/v1/answers"):
            call("GET", path, key=key)
        call("GET", "/v1/analytics", key=key, params={"groupBy": "modelId", "include": "raters,answers"})
    for key in (CHATS, WATCHED, EXPIRING, MIDWAY):
        call("GET", "/v1/feedback", key=key, params={"limit": 100, "include": "content"})
    _defined_types(call)
    _notifications(call)

    for conversation in sorted({branch["conversation"] for branch in known["branches"]} | {"textless"}):
        call("GET", f"/v1/conversations/{conversation}/messages", key=CHATS, params={"include": "feedback"})
    for conversation in ("old", "rated", "ignored"):
        call("GET", f"/v1/conversations/{conversation}/messages", key=EXPIRING)
    call("GET", f"/v1/settings/previews/{known['finishedPreview']}", key=EXPIRING)
    call("GET", f"/v1/settings/previews/{known['pendingPreview']}", key=MIDWAY)
    for key, user_id in ((KEYS_2["acme"], "bob"), (KEYS_2["acme"], "erin"), (CHATS, "ben"), (CHATS, "cleo")):
        _all_pages_of_access(call, key, user_id)


def _all_pages_of_access(call, key, user_id):
    page = call("POST", "/v1/access", key=key, json={"userId": user_id})
    while page["nextCursor"]:
        page = call("POST", "/v1/access", key=key, json={"userId": user_id, "cursor": page["nextCursor"]})


def _defined_types(call):
    for name in ("helpful", "unsafe", "tone"):
        call("GET", "/v1/analytics", params={"feedbackType": name, "groupBy": "feedbackSource"})
        call("GET", feedback_path(), key=DANA, params={"feedbackType": name})
    call("GET", "/v1/analytics", params={"feedbackType": "helpful", "selfReported": "true"})
    call("GET", "/v1/analytics/agreement", params={"feedbackType": "helpful"})
    call("GET", "/v1/analytics/agreement", params={"feedbackType": "helpful", "a": "reviewer", "b": "judge"})
    call("GET", "/v1/analytics/decision", params={"by": "modelId", "a": "small", "b": "large"})
    for query in ({"q": "LANG"}, {"selfReported": "true"}, {"threadId": "c1"}, {"hasReason": "true"}, {"minValue": 4}):
        call("GET", "/v1/feedback", params=query)
    call("GET", "/v1/conversations/c1/messages", params={"include": "feedback"})


def _notifications(call):
    call("GET", "/v1/webhooks", key=WATCHED)
    call("GET", "/v1/alerts", key=WATCHED)
    call("GET", "/v1/analytics/decision", key=WATCHED, params={"modelId": "falling", "split": "2026-08-05"})
    preview = {"filters": {"modelId": "mended"}, "from": "2026-08-01", "to": "2026-08-05"}
    call("POST", "/v1/alerts/preview", key=WATCHED, json=preview)


def credentials(call, known):
    questions_1.credentials(call, known)
    call("GET", "/v1/keys")
    for key in (KEYS_2["acme"], DANA, "sk_released_reader", known["token"], known["printedKey"]):
        call("GET", "/v1/me", key=key)
    call("GET", "/v1/changes", key=WATCHED, params={"after": known["watchedCursor"]})
    call("GET", MASTRA, key=WATCHED, params={"mode": "delta", "after": known["deltaCursor"]})
    cursor = call("GET", "/v1/answers", params={"limit": 3})["nextCursor"]
    call("GET", "/v1/answers", params={"limit": 3, "cursor": cursor})


def writes(call, known):
    """Each depends on something that the release stored, such as an idempotency key or the digest of removed text."""
    call("POST", viby_path(message="m2"), rater="bob", json={"rating": "negative", "idempotencyKey": "viby"})
    on_thread = {"feedbackId": "on-thread", "feedbackType": "unsafe", "value": 0, "threadId": "c1", "userId": "bob"}
    call("POST", "/v1/feedback", json=on_thread | {"comment": "About Bob"})
    older = {"feedbackId": "versioned", "feedbackType": "quality", "value": 0, "updatedAt": "2026-08-05T13:00:00Z"}
    unseen = {"feedbackId": "unseen", "feedbackType": "thumbs", "value": 1, "feedbackUserId": "erin"}
    for row in (older, unseen):
        call("POST", "/v1/import", json={"feedback": [row | {"timestamp": "2026-08-05T12:00:00Z"}]})
    with_prompt = imported_vote(40) | {"conversationId": "bare", "feedbackId": "with-prompt", "feedbackUserId": "zoe"}
    call("POST", "/v1/import", json={"feedback": [with_prompt]})
    call("GET", "/v1/conversations/bare/messages")

    call("PUT", "/v1/types/tone", json={"kind": "category", "categories": ["warm", "flat"]})
    call("PUT", "/v1/types/tone", json={"kind": "category", "categories": ["warm", "cold", "flat"]})
    for value in (6, 3):
        call("POST", feedback_path(), key=DANA, json={"feedbackType": "helpful", "value": value})
    call("GET", "/v1/analytics", params={"feedbackType": "helpful", "groupBy": "feedbackSource"})

    for name in ("firing", "person"):
        call("POST", "/v1/alerts", key=WATCHED, json={"name": name, "idempotencyKey": name, **ALERTS[name]})
    call("POST", "/v1/alerts", key=WATCHED, json={"name": "Another", "idempotencyKey": "firing"})
    call("DELETE", f"/v1/webhooks/{known['webhooks']['disabled']['webhookId']}", key=WATCHED)
    call("GET", "/v1/webhooks", key=WATCHED)

    expired = {"feedbackId": "expired", "feedbackType": "thumbs", "value": 1, "timestamp": "2026-06-01T00:00:00Z"}
    call("POST", "/v1/import", key=EXPIRING, json={"feedback": [expired | {"comment": "Expired comment"}]})
    resent = [{"role": "user", "content": "Expired question"}]
    call("POST", "/v1/conversations/old/messages", key=EXPIRING, json={"messages": resent})
    call("GET", "/v1/conversations/old/messages", key=EXPIRING)
    questions_1.writes(call, known)
