"""Analytics of an earlier layout: figures wait for the migration, while votes, the change log and webhooks go on."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import pytest

from tests.compatibility.recordings import KEYS, clock_set_to, unpack_folder
from tests.support.copies import Copy
from tests.support.faults import Crash
from tests.support.receivers import Receiver
from tests.support.streams import AGGREGATOR
from tests.support.tenants import MASTRA, Tenant, ok
from tests.support.webhooks import Hook, give
from thumbtally.storage import table
from thumbtally.storage.analytics.keys import epoch_of
from thumbtally.storage.table import key_of
from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.migrations.runner import migrate
from thumbtally_cli.recovery.rebuild import rebuild
from thumbtally_cli.recovery.verify import verify


def make_outdated(tenant):
    """Its counters become unreadable too, since no code may rely on what an earlier layout kept in them."""
    store = tenant.stack.services.analytics
    tenant.settle()

    def set_layout(items):
        head = items.head()
        items.set_head(replace(head, serving=head.serving._replace(layout=2, own_partitions=())))

    store.transact(tenant.name, set_layout)
    store.table.put([item | {"cells": b"unreadable"} for item in store.table.scan() if "records" in item])


@contextmanager
def crashing_after(writes):
    """Lets so many writes of any kind reach the analytics table, and then ends the process."""
    call, written = table._request, count()

    def counted(operation, **request):
        if operation.__name__ in ("put_item", "transact_write_items", "batch_write_item") and next(written) == writes:
            raise Crash
        return call(operation, **request)

    with patch.object(table, "_request", counted):
        yield


def assert_waits_for_the_migration(tenant):
    for path in ("/v1/analytics?include=answers", "/v1/analytics/decision?split=2026-08-05", "/v1/feedback"):
        refused = tenant.http.get(path)
        assert (refused.status_code, refused.json()["code"]) == (503, "rebuilding")
        assert "thumbtally migrate" in refused.text
    assert tenant.http.get(MASTRA).status_code == 503


def told(copy):
    return [(change["type"], change["feedbackId"]) for change in copy.follow()]


def delete(tenant, feedback_id):
    ok(tenant.http.post("/v1/deletions", json={"feedbackIds": [feedback_id]}))


def test_an_outdated_tenant_takes_votes_and_logs_each_change_once(alone):
    copy, services = Copy(alone), alone.stack.services
    alone.load({"feedbackId": "kept"}, {"feedbackId": "doomed"})
    make_outdated(alone)
    copy.follow()

    with alone.stack.paused():
        alone.register()
        vote = ok(alone.vote(0))["feedback"]["feedbackId"]
        delete(alone, "doomed")
        assert alone.stack.invoke(AGGREGATOR, {"Records": alone.stack.take(AGGREGATOR)})["batchItemFailures"] == []
    alone.load({"feedbackId": "new", "feedbackType": "first-seen-now"})
    alone.pack()

    assert_waits_for_the_migration(alone)
    assert told(copy) == [("removed", "doomed"), ("added", vote), ("added", "new")]
    assert "first-seen-now" in alone.http.get("/v1/types").text
    [difference] = verify(services, 0).differences
    assert "thumbtally migrate" in difference

    rebuild(services, 0)

    assert told(copy) == []
    totals = alone.analytics(include="answers")["totals"]
    assert (totals["count"], totals["positive"], totals["answers"]) == (2, 1, 1)
    copy.assert_is_the_live_list()
    assert verify(services, 0) == (3, [])


def test_a_webhook_gets_each_event_once_across_an_upgrade(alone):
    with Receiver() as receiver:
        hook = Hook(alone, receiver)
        give(alone, "before")
        make_outdated(alone)
        give(alone, "while outdated")
        assert hook.told() == [("added", "before"), ("added", "while outdated")]
        rebuild(alone.stack.services, 0)
        give(alone, "after")
        assert hook.told() == [("added", "before"), ("added", "while outdated"), ("added", "after")]


def test_an_upgrade_survives_a_crash_at_any_write(alone):
    copy, services = Copy(alone), alone.stack.services
    alone.register()
    alone.load(*({"feedbackId": f"old-{number}"} for number in range(20)))
    for writes in count():
        make_outdated(alone)
        copy.follow()
        with alone.stack.paused():
            # The stream loses one addition and one deletion, so only the upgrade can report them.
            alone.load({"feedbackId": f"lost-{writes}"})
            delete(alone, f"old-{writes}")
            alone.stack.take(AGGREGATOR)
            try:
                with crashing_after(writes):
                    rebuild(services, 0)
                break
            except Crash:
                pass
        alone.load({"feedbackId": f"meanwhile-{writes}"})
        alone.settle()
        between = alone.http.get("/v1/analytics")
        assert between.status_code == 503 or between.json()["totals"]["count"] == 21 + writes

        rebuild(services, 0)

        expected = [("added", f"lost-{writes}"), ("added", f"meanwhile-{writes}"), ("removed", f"old-{writes}")]
        assert sorted(told(copy)) == expected
        assert verify(services, 0) == (21 + writes, [])
        assert len({epoch_of(key_of(item)) for item in services.analytics.table.scan()} - {None}) == 1
    assert writes >= 6  # It starts an epoch, counts, removes a fact, switches, and deletes in two batches.
    copy.assert_is_the_live_list()


@pytest.mark.slow
@pytest.mark.parametrize("release", [1, 2])
def test_a_released_table_takes_votes_before_its_migration_and_keeps_its_log(tmp_path, release):
    with clock_set_to(), LocalStack(unpack_folder(tmp_path, release), migrates=False) as stack:
        stack.settle()
        acme = Tenant(stack, "acme", KEYS["acme"])
        copy = Copy(acme)
        assert_waits_for_the_migration(acme)
        acme.register("upgrading")
        first = ok(acme.vote(1, conversation="upgrading"))["feedback"]["feedbackId"]
        acme.settle()
        assert told(copy) == [("added", first)]

        with stack.paused(), crashing_after(8), pytest.raises(Crash):
            rebuild(stack.services, 0)
        second = ok(acme.vote(0, conversation="upgrading"))["feedback"]["feedbackId"]
        acme.settle()
        assert_waits_for_the_migration(acme)
        migrate(stack.services)
        acme.settle()

        assert told(copy) == [("removed", first), ("added", second)]
        assert [record["value"] for record in acme.live(conversationId="upgrading")] == [0]
        assert Tenant(stack, "unrated", KEYS["unrated"]).analytics(include="answers")["totals"]["answers"] > 0
        assert verify(stack.services, 0).differences == []
        serving = {(tenant, head.serving.number) for tenant, head in stack.services.analytics.scans.heads().items()}
        stored = {epoch_of(key_of(item)) for item in stack.services.analytics.table.scan()} - {None}
        assert {(keys.tenant, keys.epoch) for keys in stored} <= serving
