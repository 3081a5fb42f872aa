"""Makes sure that text which was removed from the tables also leaves the files of the data folder.

SQLite overwrites a deleted row with zeros, so emptying its write-ahead log removes the text at once. Stray copies can
remain where SQLite has moved rows. Only a rewrite of the whole file removes those, and that takes time in proportion
to the file's size. So rewrites are spaced out, except before the API tells someone that a removal is complete.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from thumbtally.errors import Unavailable
from thumbtally_cli.local.database import Database
from thumbtally_cli.local.dynamodb.rows import delete_expired
from thumbtally_cli.local.folder import removals
from thumbtally_cli.local.functions import Event

_PAUSE_AFTER_A_REWRITE = 20
"""In multiples of the time that the rewrite took, so that many removals in a row leave the server most of its time."""


class Scrubber:
    def __init__(
        self, database: Database, tables: dict[str, dict[str, Any]], update_analytics: Callable[[], None]
    ) -> None:
        """`update_analytics` must apply all the changes that are waiting to reach the analytics table."""
        self._database = database
        self._tables = tables
        self._update_analytics = update_analytics
        self._scrubbed_erasures: set[str] = set()
        self._next_rewrite_at = 0.0
        self._saw_removal = threading.Event()

    def after_dynamodb_request(self, operation: str, body: bytes) -> None:
        if removals.stores_item_without_its_text(operation, body):
            self._saw_removal.set()

    def after_invocation(self, function: str, event: Event, result: Any) -> None:
        """Call this after every invocation, before the result is returned to the caller."""
        is_daily_sweep = function == removals.SWEEPER and event.get("detail-type") == "Scheduled Event"
        if is_daily_sweep:
            self._delete_expired_items()
        elif self._saw_removal.is_set() or removals.may_have_removed_text(function, event, result):
            self._saw_removal.clear()
            self._database.note_removal()

        if removals.reports_finished_erasure(event, result) and event["rawPath"] not in self._scrubbed_erasures:
            # The analytics table has its own copy of the erased user's id, which must be deleted first.
            self._update_analytics()
            self._rewrite()
            self._scrubbed_erasures.add(event["rawPath"])
            return

        if not self._database.needs_rewrite:
            return
        if time.monotonic() >= self._next_rewrite_at or removals.reports_applied_retention(event, result):
            # A disk with no space for the rewrite must not fail a request that succeeded.
            with suppress(Unavailable):
                self._rewrite()

    def _rewrite(self) -> None:
        started = time.monotonic()
        try:
            self._database.rewrite()
        finally:
            duration = time.monotonic() - started
            self._next_rewrite_at = time.monotonic() + _PAUSE_AFTER_A_REWRITE * duration

    def _delete_expired_items(self) -> None:
        """DynamoDB deletes an item whose time to live has passed, but moto does not."""
        now = int(time.time())
        deleted = 0
        with self._database.transaction() as sql:
            for name, properties in self._tables.items():
                time_to_live = properties.get("TimeToLiveSpecification")
                if time_to_live:
                    deleted += delete_expired(sql, name, time_to_live["AttributeName"], now)
        if deleted:
            self._database.note_removal()
