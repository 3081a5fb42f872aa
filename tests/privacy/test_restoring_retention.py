"""A restore keeps the periods that are in force, and brings back no text that expired or was erased."""

import shutil
from contextlib import contextmanager

import pytest

from tests.support.chats import Chat, answer, user
from tests.support.command import run
from tests.support.retention import days_ago, fire_schedule, keep, receipt, start_erasure, stored
from tests.support.tenants import Tenant, ok, without_index_lag
from thumbtally_cli.local.stack import LocalStack

pytestmark = pytest.mark.slow


@contextmanager
def opened(folder):
    with LocalStack(folder) as stack:
        without_index_lag(stack)
        yield Tenant(stack, "acme", "sk_acme")


def said(tenant, text, days):
    Chat(tenant, f"c{days}").send(user(text, createdAt=days_ago(days)), tools=[{"name": text}])
    tenant.load({"feedbackType": "note", "value": text, "timestamp": days_ago(days)})


def restore(root, *more):
    outcome = run("restore", "--data", root / "data", "--backup", root / "backup", "--yes", *more)
    assert outcome.status == 0, outcome.err
    return outcome.err


def period(tenant):
    return ok(tenant.http.get("/v1/settings"))["textDays"]


def test_what_expired_or_was_erased_since_the_backup_stays_away_under_a_longer_period(tmp_path):
    with opened(tmp_path / "data") as acme:
        keep(acme, text=50)
        said(acme, "has-expired", 40)
        said(acme, "is-lasting", 20)
        Chat(acme).send(user("by-eve", userId="eve"), answer("to-eve"))
    shutil.copytree(tmp_path / "data", tmp_path / "backup")
    with opened(tmp_path / "data") as acme:
        keep(acme, text=30)
        keep(acme)
        removed = receipt(acme, erasure := start_erasure(acme, "eve"))

    restore(tmp_path, "--undelete")

    with opened(tmp_path / "data") as acme:
        assert [text for text in ("has-expired", "by-eve", "to-eve", "is-lasting") if text in stored(acme)] == [
            "is-lasting"
        ]
        assert (period(acme), receipt(acme, erasure)) == (None, removed)
        assert acme.load({"feedbackUserId": "eve", "timestamp": days_ago(1)})["skipped"] == 1


def test_a_period_that_was_set_since_the_backup_is_applied_to_it_and_goes_on(tmp_path):
    with opened(tmp_path / "data") as acme:
        said(acme, "was-deleted", 40)
        said(acme, "is-lasting", 20)
    shutil.copytree(tmp_path / "data", tmp_path / "backup")
    with opened(tmp_path / "data") as acme:
        ok(acme.http.delete("/v1/conversations/c40"))
        keep(acme, text=30)

    assert "Retention of acme holds" in restore(tmp_path, "--undelete", "--tenant", "acme")

    with opened(tmp_path / "data") as acme:
        assert (period(acme), Chat(acme, "c40").stored("content")) == (30, [(None,)])
        assert ("was-deleted" in str(acme.live()), "is-lasting" in str(acme.live())) == (False, True)
        fire_schedule(acme.stack, 11)
        assert Chat(acme, "c20").stored("content") == [(None,)]


def test_a_lost_table_gets_the_backups_period_back_and_the_plan_says_so(tmp_path):
    with opened(tmp_path / "backup") as acme:
        said(acme, "is-lasting", 20)
        keep(acme, text=30)
    with opened(tmp_path / "data"):
        pass

    assert "text 30 days" in restore(tmp_path, "--tenant", "acme")

    with opened(tmp_path / "data") as acme:
        assert (period(acme), Chat(acme, "c20").stored("content")) == (30, [("is-lasting",)])
        fire_schedule(acme.stack, 11)
        assert Chat(acme, "c20").stored("content") == [(None,)]
