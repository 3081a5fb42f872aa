from dataclasses import replace

import pytest

from tests.support.tenants import MASTRA, ok

SECOND_DAY = {"timestamp": {"start": "2026-08-02T00:00:00Z", "end": "2026-08-02T23:00:00Z"}}


@pytest.fixture(scope="module")
def rated(new_tenant):
    tenant = new_tenant()
    rows = [("01T10", -2, "a"), ("02T10", 1, "a"), ("02T11", 4, None), ("02T12", 1, "b"), ("02T13", "9", "text")]
    tenant.load(
        *(
            {"feedbackType": "score", "timestamp": f"2026-08-{hour}:00:00Z", "value": value, "entityName": entity}
            for hour, value, entity in rows
        )
    )
    tenant.settle()
    return tenant


def ask(tenant, kind, **body):
    return tenant.http.post(f"{MASTRA}/{kind}", json={"feedbackType": "score", **body})


@pytest.mark.parametrize(
    ("aggregation", "value", "without_rows"),
    [
        *[("sum", 4, None), ("avg", 1, None), ("min", -2, None), ("max", 4, None), ("last", 1, None)],
        *[("count", 4, 0), ("count_distinct", 3, 0)],
    ],
)
def test_aggregations_cover_numbers_only(rated, aggregation, value, without_rows):
    assert ok(ask(rated, "aggregate", aggregation=aggregation)) == {"value": value}
    only_text = {"entityName": "text"}
    assert ok(ask(rated, "aggregate", aggregation=aggregation, filters=only_text)) == {"value": without_rows}


@pytest.mark.parametrize(
    ("period", "previous", "change"),
    [("previous_day", -2, 400), ("previous_period", -2, 400), ("previous_week", None, None)],
)
def test_a_change_is_relative_to_the_size_of_the_previous_value(rated, period, previous, change):
    answer = ok(ask(rated, "aggregate", aggregation="sum", filters=SECOND_DAY, comparePeriod=period))
    assert answer == {"value": 6, "previousValue": previous, "changePercent": change}


def test_there_is_no_comparison_without_both_bounds(rated):
    assert ok(ask(rated, "aggregate", aggregation="sum", comparePeriod="previous_day")) == {"value": 4}


def test_groups_go_by_value_and_their_dimensions_are_strings_or_null(rated):
    groups = ok(ask(rated, "breakdown", aggregation="sum", groupBy=["entityName"]))["groups"]
    assert [(group["dimensions"]["entityName"], group["value"]) for group in groups] == [(None, 4), ("b", 1), ("a", -1)]
    by_value = ok(ask(rated, "breakdown", aggregation="count", groupBy=["value"]))["groups"]
    assert by_value[0] == {"dimensions": {"value": "1"}, "value": 2}


def test_series_are_named_by_their_group_or_their_type(rated):
    def names(**body):
        series = ok(ask(rated, "timeseries", aggregation="count", interval="1d", **body))["series"]
        return {each["name"]: len(each["points"]) for each in series}

    assert names() == {"score": 2}
    assert names(groupBy=["entityName", "feedbackType"]) == {"a|score": 2, "b|score": 1, "|score": 1}
    assert names(feedbackSource="none") == {"score|none": 0}
    assert names(feedbackSource="none", groupBy=["entityName"]) == {}


def test_percentiles_interpolate(rated):
    answer = ok(ask(rated, "percentiles", percentiles=[0.75, 1], interval="1d", filters=SECOND_DAY))
    assert answer["series"] == [
        {"percentile": share, "points": [{"timestamp": "2026-08-02T00:00:00.000Z", "value": value}]}
        for share, value in [(0.75, 2.5), (1, 4)]
    ]


@pytest.mark.parametrize(
    ("kind", "body", "field"),
    [
        ("aggregate", {"aggregation": "median"}, "aggregation"),
        ("breakdown", {"aggregation": "sum", "groupBy": ["colour"]}, "groupBy[0]"),
        ("breakdown", {"aggregation": "sum", "groupBy": []}, "groupBy"),
        ("timeseries", {"aggregation": "sum", "interval": "2h"}, "interval"),
        ("percentiles", {"percentiles": [95], "interval": "1d"}, "percentiles[0]"),
    ],
)
def test_a_bad_query_is_named(rated, kind, body, field):
    response = ask(rated, kind, **body)
    assert (response.status_code, response.json()["issues"][0]["field"]) == (400, field)


def test_past_the_budget_only_a_query_that_counters_can_answer_is_answered(rated, monkeypatch):
    services = rated.stack.services
    monkeypatch.setattr(services, "queries", replace(services.queries, budget=3))
    assert ok(ask(rated, "aggregate", aggregation="count")) == {"value": 4}
    refused = ask(rated, "breakdown", aggregation="count", groupBy=["runId"])
    assert refused.status_code == 422
    assert "narrow" in refused.json()["error"].lower()
