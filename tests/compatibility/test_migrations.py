"""The migrations end in the same data wherever a crash interrupts them.

`analytics/test_upgrade.py` crashes the recount of the analytics at each of its writes. This covers the other tables.
"""

from contextlib import contextmanager, suppress
from itertools import count
from unittest.mock import patch

import pytest

from tests.compatibility.recordings import clock_set_to, unpack_folder
from tests.support.faults import Crash
from thumbtally.storage.table import Table
from thumbtally_cli.failure import Failure
from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.migrations import context, runner

NOT_ANALYTICS = tuple(each for each in runner.MIGRATIONS if "analytics" not in each.title)


@contextmanager
def unmigrated(folder, release):
    """One item goes in each transaction, so that a crash can fall between any two."""
    with (
        clock_set_to(),
        patch("thumbtally_cli.local.stack.StreamPoller", autospec=True),
        patch.object(runner, "MIGRATIONS", NOT_ANALYTICS),
        patch.object(context, "_ITEMS_PER_TRANSACTION", 1),
        LocalStack(unpack_folder(folder, release), migrates=False) as stack,
    ):
        yield stack.services


@contextmanager
def crashing_after(writes):
    """The process ends just after so many writes have been stored."""
    write, numbers = Table.write, count(1)

    def write_and_crash(table, actions):
        write(table, actions)
        if next(numbers) == writes:
            raise Crash

    with patch.object(Table, "write", write_and_crash), suppress(Crash):
        yield


def contents(services):
    """Every item but for its revision, which is random. So is the key of digests in a folder of release 1."""
    tables = [services.feedback.table, services.notifications.table]
    items = (item | {"rev": None, "digests": "digests" in item} for table in tables for item in table.scan())
    return {(item["pk"], item["sk"]): item for item in items}


@pytest.mark.slow
@pytest.mark.parametrize("release", [1, 2])
def test_a_crash_after_each_write_changes_nothing_in_the_end(tmp_path_factory, release):
    with unmigrated(tmp_path_factory.mktemp("calm"), release) as services:
        before = contents(services)
        runner.migrate(services)
        expected = contents(services)
    assert len([key for key in expected if expected[key] != before.get(key)]) > 1

    with unmigrated(tmp_path_factory.mktemp("crashing"), release) as services:
        runs = 0
        writes = 1
        while runner.pending_migrations(services.feedback):
            state = contents(services)
            with crashing_after(writes):
                runner.migrate(services)
            runs += 1
            # A write that changes nothing, such as a repeated one, must not be the only one that a run ever gets to.
            writes = 1 if contents(services) != state else writes + 1
        assert contents(services) == expected
    assert runs > len(NOT_ANALYTICS)


def test_migrating_again_changes_nothing(tmp_path):
    with unmigrated(tmp_path, 2) as services:
        runner.migrate(services)
        migrated = contents(services)
        for migration in NOT_ANALYTICS:
            migration.run(context.Context(services.feedback, services))
        assert contents(services) == migrated


def test_a_table_that_a_later_release_migrated_is_refused(alone):
    services = alone.stack.services
    services.feedback.record_migration(len(runner.MIGRATIONS) + 1)
    with pytest.raises(Failure, match="later release"):
        runner.migrate(services)
