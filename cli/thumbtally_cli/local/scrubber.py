"""Sees to it that what was removed from the tables also leaves the bytes of a --data folder.

SQLite overwrites a deleted row with zeros, so emptying its log removes the text at once, but for stray copies. Only a
rewrite of the file removes those, and that takes time in proportion to the file's size.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from thumbtally.errors import Unavailable
from thumbtally.http.request import bytes_in, json_object
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.store import StreamChange
from thumbtally_cli.local.database import Database
from thumbtally_cli.local.functions import Event
from thumbtally_cli.local.pump import Pump
from thumbtally_cli.local.rows import delete_expired
from thumbtally_cli.local.template import read_template

AGGREGATOR = "AggregatorFunction"
SWEEPER = "SweeperFunction"
_ERASURE_STATUS = "GET /v1/erasures/{erasureId}"
_SETTINGS = "GET /v1/settings"
_PATCH = "PATCH /v1/conversations/{conversationId}/messages/{messageId}"
_REMOVING = {
    "POST /v1/deletions",
    "DELETE /api/observability/feedback",
    "PUT /api/observability/feedback/{feedbackId}",
    "PUT /api/observability/feedback/{feedbackId+}",
}
_REST_AFTER_A_REWRITE = 20
"""In multiples of the time that it took, so that many removals in a row leave the server most of its time."""


class Scrubber:
    def __init__(self, database: Database, pumps: Mapping[str, Pump]) -> None:
        self._database = database
        self._pumps = pumps
        self._reported: set[str] = set()
        self._rests_until = 0.0

    def after(self, function: str, event: Event, result: Any) -> None:
        """Runs before the function's result reaches its caller."""
        if function == SWEEPER and "Records" not in event:
            self._apply_time_to_live()
        elif _may_have_removed(function, event, result):
            self._database.note_removal()
        if _answer(_ERASURE_STATUS, event, result).get("status") == "done" and event["rawPath"] not in self._reported:
            self._pumps[AGGREGATOR].catch_up()  # The analytics table has its own copy of the user's id.
            self._rewrite()
            self._reported.add(event["rawPath"])
        elif self._database.owes_a_rewrite and (
            time.monotonic() >= self._rests_until or _answer(_SETTINGS, event, result).get("appliedAt")
        ):
            with suppress(Unavailable):  # A disk with no room for the rewrite must not fail a call that succeeded.
                self._rewrite()

    def _rewrite(self) -> None:
        started = time.monotonic()
        try:
            self._database.rewrite()
        finally:
            self._rests_until = time.monotonic() + _REST_AFTER_A_REWRITE * (time.monotonic() - started)

    def _apply_time_to_live(self) -> None:
        """DynamoDB does this by itself, and moto does not."""
        lifetimes = {name: table.get("TimeToLiveSpecification") for name, table in read_template().tables.items()}
        with self._database.transaction() as sql:
            deleted = sum(
                delete_expired(sql, name, lifetime["AttributeName"], int(time.time()))
                for name, lifetime in lifetimes.items()
                if lifetime
            )
        if deleted:
            self._database.note_removal()


def _may_have_removed(function: str, event: Event, result: Any) -> bool:
    if function == SWEEPER:
        return any(
            job.ref != feedback_keys.preview(job.tenant).ref for job in map(StreamChange.in_stream, event["Records"])
        )
    if event.get("routeKey") not in (_PATCH, *_REMOVING) or result["statusCode"] >= 300:
        return False
    return event["routeKey"] != _PATCH or not json_object(bytes_in(event)).keys().isdisjoint(("content", "metadata"))


def _answer(route: str, event: Event, result: Any) -> dict[str, Any]:
    """The answer's body, if the call was to this route."""
    body: dict[str, Any] = json.loads(result["body"]) if event.get("routeKey") == route else {}
    return body
