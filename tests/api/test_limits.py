"""Each limit on both of its sides, and input that breaks JSON libraries and DynamoDB, through every API."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.tenants import MASTRA, TRAVILA, feedback_path, ok, viby_path

KB = 1024
THUMB = {"feedbackType": "thumbs", "value": 1}
MESSAGES = "/v1/conversations/c1/messages"
WAYS = {
    "native": lambda fields: (feedback_path(), THUMB | fields),
    "viby": lambda fields: (viby_path(), {"rating": "positive"} | fields),
    "travila": lambda fields: (
        f"{TRAVILA}/rate-message",
        {"conversationKey": "c1", "messageSequence": 2, "kind": "FEEDBACK_KIND_THUMB"} | fields,
    ),
    "mastra": lambda fields: (MASTRA, {"feedback": THUMB | fields}),
    "import": lambda fields: ("/v1/import", {"feedback": [THUMB | {"timestamp": "2026-08-05"} | fields]}),
    "register": lambda fields: (MESSAGES, {"messages": [{"id": "new", "role": "user"} | fields]}),
    "members": lambda fields: (MESSAGES, {"messages": []} | fields),
    "rows": lambda fields: ("/v1/import", fields),
    "send": lambda fields: (f"{TRAVILA}/send-message", {"conversationKey": "c1", "userMessage": {"content": [fields]}}),
    "token": lambda fields: ("/v1/tokens", {"userId": "alice"} | fields),
}


def nested(levels):
    return {"a": nested(levels - 1)} if levels > 1 else {}


def ahead(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes, seconds=-30)).isoformat()


def utf8(size):
    return "é" * (size // 2) + "x" * (size % 2)


LIMITS = [
    ("reasons", 10, lambda n: [str(each) for each in range(n)], "native viby mastra import"),
    ("reasons", 100, lambda n: ["👍" * n], "native viby mastra import"),
    ("comment", 4000, lambda n: "👍" * n, "native viby mastra import"),
    ("reason", 1000, lambda n: "👍" * n, "travila"),
    ("metadata", 64_000, lambda n: {"a": utf8(n - 8)}, "native viby mastra import"),
    ("metadata", 20, nested, "native viby mastra import"),
    ("idempotencyKey", 200, lambda n: "👍" * n, "native viby"),
    ("feedbackId", 200, lambda n: "👍" * n, "mastra import"),
    ("feedbackType", 200, lambda n: "👍" * n, "mastra import"),
    ("traceId", 200, lambda n: "👍" * n, "mastra import register"),
    ("userId", 200, lambda n: "👍" * n, "mastra import register token"),
    ("members", 200, lambda n: ["👍" * n], "members"),
    ("id", 200, lambda n: "x" * n, "register"),
    ("correction", 64 * KB, utf8, "native mastra import"),
    ("value", 64 * KB, utf8, "mastra import"),
    ("content", 256 * KB, utf8, "register send"),
    ("messages", 100, lambda n: [{"id": f"n{each}", "role": "user"} for each in range(n)], "members"),
    ("feedback", 100, lambda n: [THUMB | {"timestamp": "2026-08-05", "value": each} for each in range(n)], "rows"),
    ("timestamp", 5, ahead, "import"),
    ("createdAt", 5, ahead, "register"),
    ("ttlSeconds", 86_400, int, "token"),
]


@pytest.fixture
def alice(tenant):
    tenant.register()
    return tenant.on_behalf_of("alice")


def post(client, way, fields):
    path, body = WAYS[way](fields)
    return client.post(path, content=json.dumps(body))


@pytest.mark.parametrize(
    ("way", "field", "limit", "make"),
    [pytest.param(way, f, n, make, id=f"{way} {f} {n}") for f, n, make, ways in LIMITS for way in ways.split()],
)
def test_a_limit_is_named_past_it_and_accepted_at_it(tenant, alice, way, field, limit, make):
    refused = post(alice, way, {field: make(limit + 1)})
    assert (refused.status_code, field in refused.text, str(limit) in refused.text) == (400, True, True)
    assert tenant.live() == []
    ok(post(alice, way, {field: make(limit)}))
    tenant.settle()


@pytest.mark.parametrize("way", ["native", "viby", "travila", "mastra", "import"])
def test_a_body_may_be_one_megabyte(alice, way):
    path, body = WAYS[way]({})
    assert alice.post(path, content=json.dumps(body).ljust(KB * KB + 1)).status_code == 413
    ok(alice.post(path, content=json.dumps(body).ljust(KB * KB)))


@pytest.mark.parametrize(
    ("name", "status"), [("Az09._:@=+~-" * 16 + "12345678", 200), ("x" * 201, 400), ("a b", 400), ("é", 400)]
)
def test_a_conversation_id_has_one_rule_in_every_api(tenant, name, status):
    alice = tenant.on_behalf_of("alice")
    body = {"members": ["alice"], "messages": [{"id": "m1", "role": "assistant"}]}
    answers = [
        alice.post(f"/v1/conversations/{name}/messages", json=body),
        alice.get(feedback_path(name)),
        alice.get(viby_path(name)),
        alice.post(f"{TRAVILA}/conversation-state", json={"conversationKey": name}),
        post(alice, "import", {"conversationId": name, "messageId": "m1", "feedbackUserId": "alice"}),
    ]
    assert [answer.status_code for answer in answers] == [status] * 5


@pytest.mark.parametrize("way", ["native", "viby", "travila", "mastra"])
def test_a_raters_id_may_have_200_characters(tenant, way):
    tenant.register(members=["u" * 200])
    assert post(tenant.on_behalf_of("u" * 201), way, {}).status_code == 400
    ok(post(tenant.on_behalf_of("u" * 200), way, {}))


def test_a_record_with_every_field_at_its_limit_is_stored_and_counted(tenant):
    names = dict.fromkeys(["traceId", "entityName", "modelId", "userId", "threadId", "environment"], "👍" * 200)
    large = {"scope": {"a": utf8(15_992)}, "tags": [f"{n:02}" + "👍" * 198 for n in range(50)], **names}
    tenant.register(skills={"a": [utf8(15_990)]}, **large)
    said = {"comment": "👍" * 4000, "correction": '"' * 64 * KB, "metadata": {"a": '"' * 31_996}}
    vote = ok(tenant.vote(**said))["feedback"]
    tenant.load({"feedbackType": "essay", "value": "\x01" * 64 * KB, **large, **said})
    assert [record["feedbackType"] for record in tenant.live()] == ["thumbs", "essay"]
    assert tenant.live(feedbackType="thumbs") == [vote]


AWKWARD = [
    "NaN",
    "-Infinity",
    "1e999",
    "1e-200",
    "5e-324",
    "1.7e308",
    "9" * 400,
    "9" * 5000,
    r'"\ud83d"',
    r'"a\u0000b"',
]
AWKWARD += ["[" * 5000 + "]" * 5000, r'{"\ud83d": 1}', r'{"": "\u0000"}']
SLOTS = {
    "native": ["value", "comment", "correction", "idempotencyKey", "metadata", "reasons"],
    "viby": ["comment", "idempotencyKey", "metadata", "reasons"],
    "travila": ["reason", "rating", "messageSequence"],
    "mastra": ["value", "feedbackId", "feedbackType", "entityName", "traceId", "metadata", "tags"],
    "import": ["value", "feedbackId", "timestamp", "versionNumber", "feedbackUserId", "metadata"],
    "register": ["content", "sequence", "traceId", "createdAt"],
    "send": ["content"],
    "token": ["userId"],
}


@pytest.mark.parametrize("way", SLOTS)
def test_awkward_json_never_gives_a_5xx_or_stalls_the_aggregator(tenant, alice, way):
    for field in SLOTS[way]:
        holder = {"metadata": {"a": "@"}, "reasons": ["@"], "tags": ["@"]}.get(field, "@")
        path, body = WAYS[way]({field: holder})
        for text in AWKWARD:
            response = alice.post(path, content=json.dumps(body).replace('"@"', text))
            assert response.status_code in (200, 201, 400, 404, 409), (field, text[:20], response.text)
    path, body = WAYS[way]({"@": 1})
    assert alice.post(path, content=json.dumps(body).replace("@", r"\ud83d")).status_code < 500
    thumbs = [record for record in tenant.live(feedbackType="thumbs") if not isinstance(record["value"], str)]
    assert tenant.analytics()["totals"]["count"] == len(thumbs)
    for aggregation in ("sum", "avg", "max", "last"):
        ok(alice.post(f"{MASTRA}/aggregate", json={"feedbackType": "thumbs", "aggregation": aggregation}))
