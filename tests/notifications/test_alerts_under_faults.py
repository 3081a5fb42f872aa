"""Two notifiers and crashes between any two calls make an alert fire neither twice nor never."""

from itertools import groupby

import pytest

from tests.support.faults import Faults, intercepted
from tests.support.receivers import Receiver
from tests.support.streams import rival_notifiers
from tests.support.tenants import ok
from tests.support.waiting import eventually
from tests.support.webhooks import Clock, Hook
from thumbtally.model.instants import DAY, HOUR, parse, to_millis

FALLS = ["2026-08-05T12:30:00Z", "2026-08-07T12:30:00Z"]


@pytest.mark.slow
def test_each_firing_and_its_end_are_told_once_and_in_order(alone):
    stack, faults, clock = alone.stack, Faults(seed=3, rate=0.25), Clock(alone.stack)
    alone.load(*[{"timestamp": "2026-08-01T12:00:00Z", "feedbackUserId": f"u{n}"} for n in range(60)])
    alone.load(*({"timestamp": fall, "value": 0, "feedbackUserId": f"v{n}"} for fall in FALLS for n in range(12)))
    clock.tick(to_millis(parse(FALLS[0])) - HOUR - clock())
    with Receiver() as receiver:
        hook = Hook(alone, receiver)
        ok(alone.http.post("/v1/alerts", json={"name": "Thumbs", "hours": 2}))
        with stack.paused(), intercepted(faults):
            for _ in range(4):
                clock.ahead += DAY
                with rival_notifiers(stack, clock):
                    eventually(lambda: stack.services.notifications.alerts(alone.name)[0].checked > clock() - 2 * HOUR)
        clock.tick(HOUR)
        sent = zip(receiver.deliveries, hook.events(), strict=True)
        told = [each[1:] for each, _ in groupby((one.id, event["type"], event["timestamp"]) for one, event in sent)]

    asked = {"from": "2026-08-05", "to": "2026-08-10", "hours": 2}
    firings = ok(alone.http.post("/v1/alerts/preview", json=asked))["firings"]
    turns = {"alert.fired": "at", "alert.resolved": "resolvedAt"}
    assert told == [(turn, firing[field]) for firing in firings for turn, field in turns.items()]
    assert len(told) == 4
    assert faults.seen["crash"]
