"""The indexes keep each type's records apart, so a query reads no other type, and a list of all types misses none."""

from dataclasses import replace

import pytest

from tests.support.tenants import MASTRA, ok
from thumbtally.model import analytics
from thumbtally_cli.recovery.verify import verify


def rows(type_name, count, **fields):
    return [
        {"feedbackId": f"{type_name}-{number}", "feedbackType": type_name, "feedbackUserId": "judge", "runId": "run"}
        | {"timestamp": f"2026-08-0{1 + number % 3}T12:{number:02}:00Z", **fields}
        for number in range(count)
    ]


@pytest.mark.parametrize("needs_facts", [{"runId": "run"}, {"feedbackUserId": "judge"}, {"interval": "1m"}])
def test_many_records_of_another_type_do_not_make_a_query_too_broad(tenant, monkeypatch, needs_facts):
    tenant.load(*rows("thumbs", 30), *rows("rubric", 4))
    services = tenant.stack.services
    monkeypatch.setattr(services, "queries", replace(services.queries, budget=5))
    assert tenant.analytics(feedbackType="rubric", **needs_facts)["totals"]["count"] == 4
    assert len(tenant.live(feedbackType="rubric")) == 4
    assert tenant.http.get("/v1/analytics", params=needs_facts).status_code == 422


@pytest.mark.parametrize("most_indexed_types", [100, 2])
def test_lists_have_every_type_in_time_order_also_where_types_share_a_partition(alone, monkeypatch, most_indexed_types):
    monkeypatch.setattr(analytics, "MOST_INDEXED_TYPES", most_indexed_types)
    loaded = [*rows("a", 7), *rows("b", 2), *rows("c", 5), *rows("d", 3), *rows("e", 2, selfReported=True)]
    alone.load(*loaded)
    alone.pack()
    newest_first = sorted(((row["timestamp"], row["feedbackId"]) for row in loaded), reverse=True)
    ids = [feedback_id for _, feedback_id in newest_first]

    assert len(alone.stack.services.analytics.head(alone.name).serving.own_partitions) == min(4, most_indexed_types)
    for filters in ({}, {"feedbackUserId": "judge"}):
        assert [record["feedbackId"] for record in alone.live(limit=4, **filters)] == ids
    pages = [ok(alone.http.get(MASTRA, params={"page": page, "perPage": 5}))["feedback"] for page in range(4)]
    assert [record["feedbackId"] for page in pages for record in page] == ids
    for name, count in {"a": 7, "c": 5, "d": 3, "unknown": 0}.items():
        assert len(alone.live(feedbackType=name)) == count
        assert alone.analytics(feedbackType=name, include="raters")["totals"]["count"] == count
    assert list(alone.stack.services.packer.changed_days()) == []
    assert verify(alone.stack.services, 0).differences == []


def test_verify_finds_a_record_in_another_types_partition(alone):
    alone.load(*rows("a", 1), *rows("b", 1))
    alone.settle()
    table = alone.stack.services.analytics.table
    one, other = (item for item in table.scan() if "fact" in item)
    table.put([one | {"tenant": other["tenant"]}])
    [difference] = verify(alone.stack.services, 0).differences
    assert difference == f"{one['pk']} {one['sk']} is in the wrong place in an index"
