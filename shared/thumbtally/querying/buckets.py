"""The buckets of time that a series is cut into."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from thumbtally.model.instants import DAY, MONTH, WEEK, from_millis, to_millis


def start_of_day(day: date, zone: tzinfo) -> int:
    return to_millis(datetime.combine(day, time.min, zone))


@dataclass(frozen=True)
class Buckets:
    """Aligned to the clocks of `zone`, where a day can have 23 or 25 hours, and an hour can be cut short."""

    size: int
    zone: tzinfo = UTC

    def start_of(self, millis: int) -> int:
        if self.size in (WEEK, MONTH):
            day = from_millis(millis).astimezone(self.zone).date()
            return start_of_day(self._first_day(day), self.zone)
        if self.zone is UTC:
            return millis - millis % self.size
        if self.size == DAY:
            return start_of_day(from_millis(millis).astimezone(self.zone).date(), self.zone)
        offset = self._offset(millis)
        start = millis - (millis + offset) % self.size
        if self._offset(start) == offset:
            return start
        # The clocks changed within this bucket, so it starts at the moment that they did.
        return start + bisect_left(range(start, millis), True, key=lambda moment: self._offset(moment) == offset)

    def holds(self, start: int, length: int) -> bool:
        return self.start_of(start) == self.start_of(start + length - 1)

    def _first_day(self, day: date) -> date:
        """The Monday of the day's week, or the first of its month."""
        if self.size == WEEK:
            return day - timedelta(days=day.weekday())
        return day.replace(day=1)

    def _offset(self, millis: int) -> int:
        return (from_millis(millis).astimezone(self.zone).utcoffset() or timedelta()) // timedelta(milliseconds=1)
