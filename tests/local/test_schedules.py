"""A schedule fires by hand, or by itself while the stack is on schedule."""

import queue
from dataclasses import replace

import pytest

from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.local.template import Schedule, read_template


def stack_with(handler, *schedules):
    class Stack(LocalStack):
        def invoke(self, function, event):
            return handler(function, event)

    return Stack(template=replace(read_template(), schedules=list(schedules)))


def test_a_schedule_fired_by_hand_sends_its_input_or_eventbridges_event():
    stack = stack_with(lambda _, event: event, Schedule("A", "One", 60, None), Schedule("B", "Two", 60, {"pass": 1}))
    assert stack.fire("A")[0]["detail-type"] == "Scheduled Event"
    assert stack.fire("B") == [{"pass": 1}]
    with pytest.raises(ValueError, match="has no schedule"):
        stack.fire("C")


def test_schedules_fire_at_the_start_then_at_their_rate_and_outlive_a_failure():
    fired = queue.Queue()

    def fail(function, _):
        fired.put(function)
        raise RuntimeError

    seen = []
    with stack_with(fail, Schedule("Often", "A", 0.01, None), Schedule("Daily", "B", 86_400, None)).on_schedule():
        while seen.count("Often") < 3 or "Daily" not in seen:
            seen.append(fired.get(timeout=20))
    assert seen.count("Daily") == 1
