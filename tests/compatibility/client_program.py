"""A program written against the client of release 3302945, with every public name, method and argument.

It runs unchanged on that release when the recordings are made. Never edit it to make a test pass.
"""

from datetime import UTC, date, datetime

import httpx
import pytest

from thumbtally.client import (
    Aggregate,
    Analytics,
    ApiError,
    Breakdown,
    Client,
    Comparison,
    Feedback,
    FeedbackList,
    History,
    ImportCounts,
    ImportRow,
    Message,
    NewMessage,
    Percentiles,
    Record,
    Registered,
    Stats,
    ThumbtallyError,
    TimeSeries,
    Token,
    Unreachable,
)

URL = "http://127.0.0.1:8080"
NOON = datetime(2026, 8, 5, 12, tzinfo=UTC)


def run(key, transport):
    """The transport leads to an empty tenant, and lets every write be counted before the next call."""
    with Client(url=URL, key=key, timeout=30, retries=0, transport=transport) as client:
        assert client.health() == "ok"
        register(client)
        vote(client, transport)
        count(client)
        store_as_mastra(client)
        query_as_mastra(client)
        remove(client)
        fail(client)


def register(client):
    answer = NewMessage(id="a1", role="assistant", content="5", parent_id="q1", model_id="small", trace_id="t1")
    messages = [{"id": "q1", "role": "user", "content": "2 + 2?", "createdAt": "2026-08-05T10:00:00Z"}, answer]
    registered = client.register_messages("c1", messages, members=["ann", "bob"])
    assert [(type(each), each.id, each.sequence) for each in registered] == [
        (Registered, "q1", 1),
        (Registered, "a1", 2),
    ]
    question, stored = client.iter_messages("c1")
    assert isinstance(stored, Message)
    assert (stored.parent_id, stored.model_id, stored.content, question.created_at.hour) == ("q1", "small", "5", 10)


def vote(client, transport):
    opinion = {"reasons": ["wrong"], "comment": "No", "correction": "4", "metadata": {"a": [0.5]}}
    first = client.rate(
        "c1",
        "a1",
        0,
        rater="ann",
        reasons=["wrong"],
        comment="No",
        correction="4",
        metadata={"a": [0.5]},
        idempotency_key="click-1",
    )
    assert isinstance(first, Record)
    assert (first.value, first.reasons, first.model_id, first.source) == (0, ("wrong",), "small", "user")
    assert client.rate("c1", "a1", 0, rater="ann", idempotency_key="click-1", **opinion) == first
    review = client.rate("c1", "a1", 7, rater="rita", feedback_type="scale", feedback_source="reviewer")
    assert (review.feedback_type, review.feedback_source) == ("scale", "reviewer")

    token = client.create_token("bob", ttl_seconds=600)
    assert isinstance(token, Token)
    assert token.expires_at > first.timestamp
    bob = Client(URL, token.token, transport=transport)
    assert bob.rate("c1", "a1", 1).feedback_user_id == "bob"
    bob.close()

    assert client.withdraw("c1", "a1", rater="bob") is True
    assert client.withdraw("c1", "a1", rater="bob") is False
    history = client.get_history("c1", "a1", rater="bob")
    assert isinstance(history, History)
    assert ([each.value for each in history.feedback], history.selected) == ([1], None)
    assert client.get_selections("c1", rater="ann") == [first]
    (listed,) = client.iter_feedback(content=True, value=0, reason="wrong", model_id="small")
    assert (listed.feedback_id, listed.prompt, listed.completion) == (first.feedback_id, "2 + 2?", "5")


def count(client):
    rows = [
        ImportRow(
            feedback_id=f"{model}-{n}",
            feedback_type="thumbs",
            value=int(n < liked),
            timestamp=NOON,
            model_id=model,
            tags=["beta"],
        )
        for model, liked in (("old", 1), ("new", 11))
        for n in range(12)
    ]
    counts = client.import_feedback(rows) + ImportCounts.zero()
    assert (counts.imported, counts.unchanged, counts.skipped) == (24, 0, 0)
    assert len(list(client.iter_feedback(tag="beta", limit=10))) == 24

    day = date(2026, 8, 5)
    answer = client.analytics(group_by=["model_id"], interval="1d", from_=day, to=day, time_zone="Asia/Tokyo")
    assert isinstance(answer, Analytics)
    assert isinstance(answer.totals, Stats)
    assert {group.dimensions["modelId"]: group.positive for group in answer.groups} == {"old": 1, "new": 11}
    assert [(each.timestamp, each.positive_rate) for each in answer.totals.series] == [
        (datetime(2026, 8, 4, 15, tzinfo=UTC), 0.5)
    ]
    comparison = client.compare("model_id", "old", "new", tag="beta")
    assert isinstance(comparison, Comparison)
    assert (comparison.verdict, comparison.a.negative, comparison.b.count) == ("b_better", 11, 12)
    assert comparison.confidence_interval[0] < comparison.difference < comparison.confidence_interval[1]


def store_as_mastra(client):
    cursor = client.list_feedback(mode="delta").delta_cursor
    note = Feedback(feedback_type="note", value="3")
    added = client.add_feedback(note, trace_id="t1", span_id="s1", correlation_context={"run_id": "r1"}, rater="ann")
    created = client.create_feedback({"feedbackType": "note", "value": 3, "feedbackId": "n2"}, rater="bob")
    with pytest.warns(UserWarning, match="modelId"):
        client.create_feedback({"feedback_type": "note", "value": 4, "model_id": "dropped"})

    delta = client.list_feedback(mode="delta", after=cursor, limit=2)
    assert ([each.feedback_id for each in delta.feedback], delta.delta.has_more) == ([added, created], True)
    page = client.list_feedback(filters={"feedback_type": "note"}, page=0, per_page=1, direction="ASC", rater="ann")
    assert isinstance(page, FeedbackList)
    assert (page.pagination.total, page.pagination.has_more) == (3, True)
    assert [(each.value, each.run_id, each.span_id) for each in page.feedback] == [("3", "r1", "s1")]

    reviewed = client.set_review_status("n2", "reviewed")
    assert (reviewed.feedback_id, reviewed.review_status, reviewed.value) == ("n2", "reviewed", 3)
    assert client.delete_feedback([added]) is None
    assert [each.value for each in client.iter_feedback(feedback_type="note")] == [4, 3]


def query_as_mastra(client):
    score = {"feedback_type": "quality", "feedback_source": "judge", "entity_name": "bot"}
    rows = [{**score, "feedback_id": f"q{value}", "value": value, "timestamp": NOON} for value in (2, 4)]
    assert client.batch_create_feedback(rows).imported == 2
    assert client.create_feedback({**score, "feedback_id": "q1", "value": 1, "timestamp": "2026-08-04T12:00Z"}) == "q1"

    day = {"timestamp": {"start": "2026-08-05T00:00:00Z", "end": "2026-08-05T23:00:00Z"}}
    mean = client.get_feedback_aggregate(
        "quality", "avg", compare_period="previous_day", feedback_source="judge", filters=day
    )
    assert mean == Aggregate(value=3, previous_value=1, change_percent=200)
    sums = client.get_feedback_breakdown("quality", "sum", group_by="entity_name", feedback_source="judge", filters=day)
    assert isinstance(sums, Breakdown)
    assert [(group.dimensions, group.value) for group in sums.groups] == [({"entityName": "bot"}, 6)]
    series = client.get_feedback_time_series(
        "quality", "max", interval="1h", group_by=["entityName"], feedback_source="judge", filters=day
    )
    assert isinstance(series, TimeSeries)
    assert [(each.name, each.points[0].timestamp, each.points[0].value) for each in series.series] == [("bot", NOON, 4)]
    middle = client.get_feedback_percentiles("quality", [0.5], interval="1d", feedback_source="judge", filters=day)
    assert isinstance(middle, Percentiles)
    assert [(each.percentile, each.points[0].value) for each in middle.series] == [(0.5, 3)]


def remove(client):
    erasure_id = client.erase("ann")
    assert client.get_erasure_status(erasure_id) == "done"
    assert list(client.iter_feedback(feedback_user_id="ann")) == []
    assert client.delete_conversation("c1") is None
    assert list(client.iter_feedback(conversation_id="c1")) == []


def fail(client):
    with pytest.raises(ApiError) as refusal:
        client.rate("c1", "a1", 1, rater="bob")
    assert (refusal.value.status, refusal.value.code, refusal.value.message) == (404, "not_found", str(refusal.value))
    with pytest.raises(ApiError) as refusal:
        client.set_review_status("unknown", "reviewed")
    assert refusal.value.status == 404

    def refuse(request):
        raise httpx.ConnectError("refused")

    with pytest.raises(Unreachable):
        Client(URL, "sk_any", retries=0, transport=httpx.MockTransport(refuse)).health()
    assert issubclass(ApiError, ThumbtallyError)
    assert issubclass(Unreachable, ThumbtallyError)
