"""`updatedAt` orders the versions of a free-standing record."""

from itertools import permutations

import pytest


def version(day, value):
    row = {"feedbackId": "score", "feedbackType": "q", "value": value, "timestamp": "2026-03-01T00:00:00Z"}
    return row | ({"updatedAt": f"2026-03-0{day}T00:00:00.000Z"} if day else {})


def outcome(tenant, row):
    [name] = [name for name, count in tenant.load(row).items() if count]
    return name


@pytest.mark.parametrize("in_one_call", [False, True])
def test_the_greatest_updated_at_wins_in_any_order(tenant, in_one_call):
    orders = permutations([version(1, 0.9), version(2, 0.2), version(3, 0.9)])
    rows = [row | {"feedbackId": f"score-{number}"} for number, order in enumerate(orders) for row in order]
    for call in [rows] if in_one_call else [[row] for row in rows]:
        tenant.load(*call)
    live = [(record["value"], record["updatedAt"]) for record in tenant.live()]
    assert live == [(0.9, "2026-03-03T00:00:00.000Z")] * 6
    assert tenant.analytics(feedbackType="q")["totals"] == {"count": 6, "mean": 0.9, "strings": 0}


def test_a_record_stored_without_the_time_is_unchanged_by_it_and_a_row_without_it_replaces(tenant):
    rows = [version(None, 1), version(2, 1), version(1, 5), version(None, 1), version(1, 5), version(None, 7)]
    assert [outcome(tenant, row) for row in rows] == [
        *("imported", "unchanged", "skipped", "unchanged", "skipped", "imported")
    ]
    assert [(record["value"], record["updatedAt"]) for record in tenant.live()] == [(7, None)]
