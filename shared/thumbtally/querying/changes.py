"""Following the change log from a cursor: each change in order, and once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from thumbtally.counting.change_log import LOG_KEPT
from thumbtally.errors import CursorExpired
from thumbtally.model.analytics import NO_LOG, Change, ChangeType, Fact, Head, RecordChanged, RecordRemoved
from thumbtally.model.instants import DAY, HOUR
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord
from thumbtally.querying.filters import Filter
from thumbtally.storage.analytics.store import AnalyticsStore
from thumbtally.storage.feedback.store import FeedbackStore

_GOOD_FOR = 7 * DAY
_MOST_LOOKED_AT = 5000
_CHUNK = 100


class Cursor(NamedTuple):
    log: int
    number: int
    """The number of the last change that its holder is done with."""
    issued: int
    since: int
    """No later change was logged before this, so it tells whether the log still has them all."""


class ChangeEvent(NamedTuple):
    """A change as a reader gets it. A removed record is known only by its id."""

    type: ChangeType
    feedback_id: str
    record: Record | None
    cursor: Cursor
    """The cursor that follows it, for a caller who can take only some."""

    @property
    def id(self) -> str:
        return f"chg_{self.cursor.log}_{self.cursor.number}"


class ChangePage(NamedTuple):
    events: list[ChangeEvent]
    cursor: Cursor
    has_more: bool


_Reader = Callable[[Change, StoredRecord | None, Cursor], ChangeEvent | None]
Wanted = Callable[[ChangeType, StoredRecord | None], bool]


@dataclass(frozen=True)
class ChangeLog:
    """One tenant's log, up to the head that was read when the request began."""

    analytics: AnalyticsStore
    feedback: FeedbackStore
    tenant: str
    head: Head
    now: int

    def cursor_of_now(self) -> Cursor:
        """Its times are whole hours, so that polling an idle tenant gives the same cursor again."""
        hour = self.now - self.now % HOUR
        return Cursor(self.head.log, self.head.changes, hour + HOUR, hour)

    def nearest_cursor(self, log: int, number: int) -> Cursor:
        """For a reader that keeps its place for good: that place, or else the first that the log still has."""
        number = number if log == self.head.log and number <= self.head.changes else 0
        entry = next(self.analytics.log(self.tenant, self.head, number), None)
        return Cursor(self.head.log, max(number, entry.first - 1) if entry else number, self.now, self.now)

    def logged_after(self, number: int) -> int | None:
        """When the change after this one was logged."""
        return next((entry.written for entry in self.analytics.log(self.tenant, self.head, number)), None)

    def changes(self, after: Cursor, limit: int, wanted: Wanted = lambda *_: True) -> ChangePage:
        """Every wanted change, but for those of a record that has gone again."""

        def read(change: Change, stored: StoredRecord | None, cursor: Cursor) -> ChangeEvent | None:
            if isinstance(change, RecordRemoved):
                return ChangeEvent(change.type, change.feedback_id, None, cursor) if wanted(change.type, None) else None
            if stored is None:
                return None
            # The status is the logged one. A newer one could be undone before it is counted, and then is never logged.
            record = stored.record.model_copy(update={"review_status": change.review_status})
            is_wanted = wanted(change.type, replace(stored, record=record))
            return ChangeEvent(change.type, record.feedback_id, record, cursor) if is_wanted else None

        return self._follow(after, limit, read)

    def added(self, filters: Filter, after: Cursor, limit: int) -> ChangePage:
        """Each record that became live, still is, and passes the filter, as it is now."""

        def read(change: Change, stored: StoredRecord | None, cursor: Cursor) -> ChangeEvent | None:
            if change.type != "added" or stored is None or not filters.passes(Fact.of(stored)):
                return None
            return ChangeEvent(change.type, stored.record.feedback_id, stored.record, cursor)

        return self._follow(after, limit, read)

    def _follow(self, after: Cursor, limit: int, read: _Reader) -> ChangePage:
        newest = self.cursor_of_now()
        cursor = self._renewed(after, newest)
        logged = islice(self._logged(cursor), _MOST_LOOKED_AT)
        events: list[ChangeEvent] = []
        size = limit + 1
        while chunk := list(islice(logged, size)):
            # The source, not its fact, says whether the record is still live: it was whole before the log named it.
            live = self.feedback.live_records(change.source for change, _ in chunk if isinstance(change, RecordChanged))
            for change, following in chunk:
                stored = live.get(change.source) if isinstance(change, RecordChanged) else None
                is_the_same = stored and isinstance(change, RecordChanged) and stored.version == change.version
                if event := read(change, stored if is_the_same else None, following):
                    if len(events) == limit:
                        return ChangePage(events, cursor, True)
                    events.append(event)
                cursor = following
            size = _CHUNK
        caught_up = cursor.number == newest.number
        return ChangePage(events, newest if caught_up else cursor, not caught_up)

    def _renewed(self, cursor: Cursor, newest: Cursor) -> Cursor:
        is_old = self.now > cursor.issued + _GOOD_FOR or self.now > cursor.since + LOG_KEPT - DAY
        before_any_log = cursor[:2] == (NO_LOG, 0)
        if is_old or not (before_any_log or (cursor.log == newest.log and 0 <= cursor.number <= newest.number)):
            raise CursorExpired(
                "This cursor is older than 7 days, or than the change log. Ask for a new one, then list the records."
            )
        return cursor._replace(log=newest.log, issued=newest.issued)

    def _logged(self, after: Cursor) -> Iterator[tuple[Change, Cursor]]:
        number = after.number
        for entry in self.analytics.log(self.tenant, self.head, number):
            if entry.first > number + 1:
                return  # A commit is only half visible. The next poll will find it.
            for change in entry.changes[number + 1 - entry.first :]:
                number += 1
                yield change, after._replace(number=number, since=entry.written)
