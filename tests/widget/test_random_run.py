"""Clicks in two tabs, outages of the API and of the token route, reloads and remounts, in a seeded random order."""

import os
from random import Random

import pytest

from tests.widget.host import DELAYED, GIVES_UP, SAVING, Host
from tests.widget.network import DROP, EMPTY_200, HOLD, LOSE_ANSWER, MUTE, PLAIN_404, SLOW

pytestmark = pytest.mark.slow

SEEDS = int(os.environ.get("WIDGET_SEEDS", "3"))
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

    def __init__(self, tabs, seed):
        self.tabs, self.host, self.random = tabs, tabs[0], Random(seed)
        self.promised, self.held_for, self.clicks = {}, 0, 0

    def step(self):
        actions = {self.click: 12, self.wait: 5, self.break_network: 3, self.mend: 3, self.go_offline: 0.5}
        actions |= {self.host.reload: 1.5, self.host.remount: 1.5, self.deliver: 1}
        actions |= {self.switch_tab: 3, self.break_token_route: 1.5}
        self.random.choices(list(actions), list(actions.values()))[0]()
        self.pass_time(0.01)

    def click(self):
        index = self.random.randrange(len(WIDGETS))
        screen = self.host.screen(index)
        if screen.form and self.random.random() < 0.6:
            self.host.write(f"Comment {self.random.randrange(3)}", index=index)
            name = "Send"
        elif screen.pressed and self.random.random() < 0.3:
            name = screen.pressed
        elif screen.buttons:
            name = self.random.choice(screen.buttons)
        else:
            return
        self.host.click(name, index=index)
        events = [event for event in self.host.read("events") if event["feedbackType"] == TYPES[index]]
        if events:
            self.promised[TYPES[index]] = {**events[0], "tab": self.host}
            self.clicks += 1

    def hear(self):
        """A failure counts as reported only in the tab where the reader clicked."""
        for tab in self.tabs:
            for event in tab.read("events.splice(0)"):
                promised = self.promised.get(event["feedbackType"])
                if event["name"] == "error" and promised and promised["tab"] is tab:
                    del self.promised[event["feedbackType"]]

    def pass_time(self, seconds):
        """Each tab has a clock of its own. They move in turn, and are never far apart."""
        whole, rest = divmod(seconds, 2)
        for part in [2] * int(whole) + [rest]:
            for tab in self.tabs:
                tab.wait(part)
        self.held_for += seconds
        self.hear()

    def wait(self):
        seconds = self.random.choice([0.3, 1, 4, GIVES_UP, 34])
        if self.held_for + seconds > LONGEST_HOLD:
            self.deliver()
        self.pass_time(seconds)

    def switch_tab(self):
        self.host = self.tabs[1 - self.tabs.index(self.host)]

    def break_network(self):
        self.host.network.heal()
        fate = self.random.choice([DROP, HOLD, HOLD, LOSE_ANSWER, MUTE, SLOW, PLAIN_404, EMPTY_200, 503, 429, 403])
        methods = self.random.choice([(), ("POST", "DELETE"), ("POST", "DELETE"), ("GET",)])
        self.host.network.fail(fate, *methods, times=self.random.choice([1, 3, 1000]))

    def break_token_route(self):
        behaviour = self.random.choice(["throws", "hangs", "slow"])
        for tab in self.tabs:
            tab.token_route(behaviour)

    def go_offline(self):
        for tab in self.tabs:
            tab.set_online(False)

    def mend(self):
        self.host.network.heal()
        for tab in self.tabs:
            tab.token_route("works")
            tab.set_online(True)

    def deliver(self):
        self.host.network.deliver_held()
        self.held_for = 0


def shown_vote(tab, index):
    """The value and the comment, as a reader would find them."""
    if tab.screen(index).form:  # It may hold the words of a failed vote.
        tab.click("Skip", index=index)
    screen = tab.screen(index)
    assert screen.status not in (SAVING, DELAYED)
    if "Edit comment" not in screen.buttons:
        return screen.value, None
    tab.click("Edit comment", index=index)
    return screen.value, tab.screen(index).form["comment"] or None


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("open_page", [Host.open, Host.open_with_tickets], ids=["token", "ticket"])
def test_the_screens_end_equal_to_the_api_and_no_vote_is_lost_in_silence(host, second_tab, define, open_page, seed):
    host.tenant.register(message="m2")
    define("tone", kind="category", categories=["Warm", "Cold"])
    tabs = [host, second_tab]
    for tab in tabs:
        open_page(tab, *WIDGETS)
    host.wait((second_tab.read("Date.now()") - host.read("Date.now()")) / 1000)
    reader = Reader(tabs, seed)
    for _ in range(STEPS):
        reader.step()
    reader.mend()
    reader.pass_time(GIVES_UP)
    reader.deliver()
    reader.pass_time(60)

    assert reader.clicks >= 5
    for index, name in enumerate(TYPES):
        value, _, comment = host.stored(message=WIDGETS[index]["message"], feedbackType=name) or (None, [], None)
        assert [shown_vote(tab, index) for tab in tabs] == [(value, comment)] * 2
        promised = reader.promised.get(name)
        if promised:
            assert (value, promised["comment"] and comment) == (promised["value"], promised["comment"])
