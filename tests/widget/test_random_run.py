"""Clicks, outages, reloads and remounts in a seeded random order."""

import os
from random import Random

import pytest

from tests.support.tenants import ok
from tests.widget.host import GIVES_UP
from tests.widget.network import DROP, HOLD, LOSE_ANSWER, MUTE, SLOW

pytestmark = pytest.mark.slow

SEEDS = int(os.environ.get("WIDGET_SEEDS", "4"))
STEPS = 60
WIDGETS = [
    {"message": "m1", "details": "always"},
    {"message": "m2", "kind": "scale"},
    {"message": "m1", "type": "tone"},
]
TYPES = ["thumbs", "scale", "tone"]
LONGEST_HOLD = 90
"""Seconds. The widget watches for two minutes for a request that got no answer."""


class Reader:
    """Acts at random, and remembers the last vote of each type that was not reported as failed."""

    def __init__(self, host, seed):
        self.host, self.random = host, Random(seed)
        self.promised, self.held_for, self.clicks = {}, 0, 0

    def step(self):
        actions = {self.click: 10, self.wait: 5, self.break_network: 3, self.mend: 2, self.go_offline: 0.5}
        actions |= {self.host.reload: 1.5, self.host.remount: 1.5, self.deliver: 1}
        self.random.choices(list(actions), list(actions.values()))[0]()
        self.hear()

    def click(self):
        index = self.random.randrange(len(WIDGETS))
        screen = self.host.screen(index)
        if screen.form and self.random.random() < 0.6:
            self.host.write(f"Comment {self.random.randrange(3)}", index=index)
            name = "Send"
        elif screen.buttons:
            name = (
                screen.pressed if screen.pressed and self.random.random() < 0.3 else self.random.choice(screen.buttons)
            )
        else:
            return
        self.host.click(name, index=index)
        if events := [event for event in self.host.read("events") if event["feedbackType"] == TYPES[index]]:
            self.promised[TYPES[index]] = events[0]
            self.clicks += 1

    def hear(self):
        for event in self.host.read("events.splice(0)"):
            if event["name"] == "error":
                self.promised.pop(event["feedbackType"], None)

    def wait(self):
        seconds = self.random.choice([0.3, 1, 4, GIVES_UP, 34])
        if self.held_for + seconds > LONGEST_HOLD:
            self.deliver()
        self.host.wait(seconds)
        self.held_for += seconds

    def break_network(self):
        self.host.network.heal()
        fate = self.random.choice([DROP, HOLD, HOLD, LOSE_ANSWER, MUTE, SLOW, 503, 429, 403])
        methods = self.random.choice([(), ("POST", "DELETE"), ("POST", "DELETE"), ("GET",)])
        self.host.network.fail(fate, *methods, times=self.random.choice([1, 3, 1000]))

    def go_offline(self):
        self.host.set_online(False)

    def mend(self):
        self.host.network.heal()
        self.host.set_online(True)

    def deliver(self):
        self.host.network.deliver_held()
        self.held_for = 0


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_screen_ends_equal_to_the_api_and_no_vote_is_lost_in_silence(host, tenant, seed):
    tenant.register(message="m2")
    ok(
        tenant.http.put(
            "/v1/types/tone", json={"kind": "category", "categories": ["Warm", "Cold"], "openToUsers": True}
        )
    )
    host.open(*WIDGETS)
    reader = Reader(host, seed)
    for _ in range(STEPS):
        reader.step()
    reader.mend()
    host.wait(GIVES_UP)
    reader.deliver()
    host.wait(60)
    reader.hear()

    assert reader.clicks >= 5
    host.remount()
    for index, name in enumerate(TYPES):
        value, _, comment = host.stored(message=WIDGETS[index]["message"], feedbackType=name) or (None, [], None)
        if host.screen(index).form:  # It holds the words of a failed vote.
            host.click("Skip", index=index)
        if "Edit comment" in host.screen(index).buttons:
            host.click("Edit comment", index=index)
        screen = host.screen(index)
        assert (screen.value, screen.form and screen.form["comment"]) == (value, comment)
        assert screen.status != "Saving…"
        if promised := reader.promised.get(name):
            assert (value, promised["comment"] and comment) == (promised["value"], promised["comment"])
