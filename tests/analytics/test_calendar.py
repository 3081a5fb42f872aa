"""Weeks and months in any time zone, and ranges of many months, against a plain recount of the rows."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.meter import metered
from tests.support.tenants import ok

EDGES = [
    "2023-10-01",  # Asunción has no midnight on this first of a month, and Lord Howe moves by half an hour.
    "2024-01-01",  # This is a Monday and a new year.
    "2024-03-01",  # It follows a leap day.
    "2024-03-11",  # New York's week has 167 hours.
    "2024-04-01",  # This is a Monday and a first, after Berlin's clocks went forward.
    "2024-11-04",  # New York's week has 169 hours, and Havana has had its midnight twice.
]
ZONES = [
    "UTC",
    "America/New_York",
    "America/Asuncion",
    "America/Havana",
    "Europe/Berlin",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
]


def generated_votes():
    """Each zone has a vote at its first moment of each edge, and one a millisecond earlier."""
    chance, moments = random.Random(1), []
    for edge in EDGES:
        for zone in ZONES:
            midnight = datetime.fromisoformat(edge).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
            moments += [midnight, midnight - timedelta(milliseconds=1)]
        noon = datetime.fromisoformat(f"{edge}T12:00Z")
        moments += [noon + timedelta(minutes=chance.randrange(-3000, 3000)) for _ in range(3)]
    return [(moment, chance.randrange(2)) for moment in moments]


VOTES = generated_votes()


def first_day(moment, zone, interval):
    day = moment.astimezone(ZoneInfo(zone)).date()
    while (day.weekday() != 0) if interval == "1w" else (day.day != 1):
        day -= timedelta(days=1)
    return day


def recount(zone, interval):
    values = defaultdict(list)
    for moment, value in VOTES:
        values[first_day(moment, zone, interval)].append(value)
    return [(day, len(values[day]), sum(values[day])) for day in sorted(values)]


def series(tenant, zone, interval, **filters):
    points = []
    for point in tenant.analytics(interval=interval, timeZone=zone, **filters)["totals"]["series"]:
        start = datetime.fromisoformat(point["timestamp"])
        day = start.astimezone(ZoneInfo(zone)).date()
        assert (start - timedelta(milliseconds=1)).astimezone(ZoneInfo(zone)).date() < day, "not the day's first moment"
        points.append((day, point["count"], point["positive"]))
    return points


def with_votes(tenant):
    rows = [{"timestamp": moment.isoformat(), "value": value, "runId": "all"} for moment, value in VOTES]
    tenant.load(*(row | {"feedbackId": str(number)} for number, row in enumerate(rows)))
    tenant.settle()
    return tenant


@pytest.fixture(scope="module")
def voted(new_tenant):
    return with_votes(new_tenant())


@pytest.mark.parametrize("way", ["facts", "counters", "blocks"])
def test_weeks_start_on_monday_and_months_on_the_first_in_any_zone(voted, new_tenant, monkeypatch, way):
    filters = {}
    if way == "facts":
        filters = {"runId": "all"}  # Neither counters nor blocks know this field.
    if way == "blocks":
        voted = with_votes(new_tenant())
        voted.pack()
        services = voted.stack.services
        monkeypatch.setattr(services, "queries", replace(services.queries, budget=0))
    for zone in ZONES:
        for interval in ("1w", "1mo"):
            assert series(voted, zone, interval, **filters) == recount(zone, interval), (zone, interval)


@pytest.mark.parametrize("seed", range(5))
def test_a_range_over_months_counts_each_vote_once(voted, seed):
    start, end = sorted(moment for moment, _ in random.Random(seed).sample(VOTES, 2))
    values = [value for moment, value in VOTES if start <= moment < end]
    just_before_end = end - timedelta(milliseconds=1)
    totals = voted.analytics(**{"from": start.isoformat(), "to": just_before_end.isoformat()})["totals"]
    assert (totals["count"], totals["positive"]) == (len(values), sum(values))


def test_a_year_is_read_from_the_counters_of_its_months(tenant, keys_stay_cached):
    def units_for_all_time():
        tenant.settle()
        with tenant.stack.paused(), metered(tenant.stack) as usage:
            ok(tenant.http.get("/v1/analytics"))
        return usage.read_units

    first = datetime(2025, 1, 1, tzinfo=UTC)
    tenant.load({"timestamp": first.isoformat()})
    for_one_day = units_for_all_time()
    tenant.load(*({"timestamp": (first + timedelta(days=day)).isoformat()} for day in range(1, 365, 4)))
    assert units_for_all_time() == for_one_day
