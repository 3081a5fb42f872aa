from datetime import UTC, datetime

import pytest

from thumbtally.client import ApiError, Feedback


def test_feedback_on_a_trace_is_followed_reviewed_and_deleted(client, tenant):
    tenant.register(traceId="t1", modelId="small")
    cursor = client.list_feedback(mode="delta").delta_cursor
    given = Feedback(feedback_id="a/b c", feedback_type="quality", value=0, tags=["x"])
    client.add_feedback(given, trace_id="t1", correlation_context={"entity_name": "agent"}, rater="ann")
    tenant.settle()

    [record] = client.list_feedback(mode="delta", after=cursor).feedback
    assert (record.value, record.model_id, record.entity_name, record.feedback_user_id) == (0, "small", "agent", "ann")
    assert client.list_feedback(filters={"tags": ["x"], "feedback_type": ["quality"]}).feedback == [record]
    assert client.set_review_status("a/b c", "reviewed").review_status == "reviewed"
    client.delete_feedback(["a/b c"])
    tenant.settle()
    assert client.list_feedback().pagination.total == 0


def test_the_four_questions(client, tenant):
    def row(day, value, agent):
        return {"timestamp": f"2026-03-0{day}T12:00Z", "feedback_type": "q", "value": value, "entity_name": agent}

    client.create_feedback(row(1, 2, "a"))
    assert client.batch_create_feedback([row(2, 1, "a"), row(2, 5, "b")]).imported == 2
    tenant.settle()
    second_day = {"timestamp": {"start": datetime(2026, 3, 2, tzinfo=UTC), "end": datetime(2026, 3, 3, tzinfo=UTC)}}

    mean = client.get_feedback_aggregate("q", "avg", compare_period="previous_day", filters=second_day)
    assert (mean.value, mean.previous_value, mean.change_percent) == (3, 2, 50)
    groups = client.get_feedback_breakdown("q", "sum", group_by="entity_name").groups
    assert [(group.dimensions["entityName"], group.value) for group in groups] == [("b", 5), ("a", 3)]
    [series] = client.get_feedback_time_series("q", "count", interval="1d").series
    assert [(point.timestamp.day, point.value) for point in series.points] == [(1, 1), (2, 2)]
    [quartile] = client.get_feedback_percentiles("q", [0.25], interval="1d", filters=second_day).series
    assert [point.value for point in quartile.points] == [2]
    assert client.list_feedback(filters=second_day, per_page=1).pagination.total == 2


def test_a_refusal_names_the_field(client):
    with pytest.raises(ApiError, match="value") as refused:
        client.create_feedback({"feedback_type": "q"})
    assert (refused.value.status, refused.value.code) == (400, "bad_request")


def test_a_field_that_the_route_would_drop_is_warned_of(client, tenant):
    with pytest.warns(UserWarning, match="modelId") as warned:
        client.create_feedback({"feedback_type": "q", "value": 1, "model_id": "small"})
    assert warned[0].filename == __file__
    tenant.settle()
    assert [record.model_id for record in client.iter_feedback()] == [None]
