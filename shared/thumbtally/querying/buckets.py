"""The buckets of time that a series is cut into, such as the days or the weeks of a time zone."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from thumbtally.model.instants import DAY, MONTH, WEEK, from_millis, to_millis


def start_of_day(day: date, zone: tzinfo) -> int:
    return to_millis(datetime.combine(day, time.min, zone))


@dataclass(frozen=True)
class Buckets:
    """Buckets follow the clocks of `zone`, where a day can have 23 or 25 hours, and an hour can be cut short."""

    size: int
    """In milliseconds. `WEEK` means weeks from Monday, and `MONTH` means calendar months."""
    zone: tzinfo = UTC

    def start_of(self, millis: int) -> int:
        """The start of the bucket that holds this moment."""
        if self.zone is UTC and self.size <= DAY:
            return millis - millis % self.size
        if self.size >= DAY:
            local_day = from_millis(millis).astimezone(self.zone).date()
            return start_of_day(self._first_day(local_day), self.zone)
        return self._start_within_day(millis)

    def holds(self, start: int, end: int) -> bool:
        """Whether all the time from `start` up to but not including `end` lies in one bucket."""
        return self.start_of(start) == self.start_of(end - 1)

    def _first_day(self, day: date) -> date:
        if self.size == MONTH:
            return day.replace(day=1)
        if self.size == WEEK:
            return day - timedelta(days=day.weekday())
        return day

    def _start_within_day(self, millis: int) -> int:
        offset = self._utc_offset(millis)
        start = millis - (millis + offset) % self.size
        if self._utc_offset(start) == offset:
            return start
        # The clocks changed within this bucket, so it starts at the first moment that has the present offset.
        moments = range(start, millis)
        return start + bisect_left(moments, True, key=lambda moment: self._utc_offset(moment) == offset)

    def _utc_offset(self, millis: int) -> int:
        offset = from_millis(millis).astimezone(self.zone).utcoffset() or timedelta()
        return offset // timedelta(milliseconds=1)
