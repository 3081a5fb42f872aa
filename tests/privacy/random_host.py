"""A generated host that has one shared chat, in which each piece of text is a mark of its own.

Its workers send what the recorder sends, one request at a time, so that a seed fixes the order of everything.
"""

import itertools
from collections import deque
from dataclasses import dataclass, field
from functools import partial

import httpx
import pytest

from tests.support.chats import Chat, system
from tests.support.tenants import ok
from thumbtally.client import Client
from thumbtally.client.recording.delivery import Delivery
from thumbtally.client.recording.histories import Histories
from thumbtally.client.recording.pending import PendingAnswer, Progress, Request
from thumbtally.client.recording.texts import TextPolicy

PEOPLE = ["person-ann", "person-bob", "person-cy"]
_NUMBERS = itertools.count()


def new_mark():
    return f"mark{next(_NUMBERS)}x"


@dataclass(eq=False)
class Turn:
    role: str
    person: str
    parent: "Turn | None"
    mark: str = field(default_factory=new_mark)
    calls_tool: bool = False
    id: str | None = None
    system_prompts: list = field(default_factory=list)
    """For an answer: the contents of those that it was given. Each mark among them was given to no other."""

    def branch(self):
        return [*(self.parent.branch() if self.parent else []), self]

    def prompt(self):
        return next(turn for turn in reversed(self.branch()) if turn.role == "user")

    def as_sent(self):
        if self.calls_tool:
            call = {"id": "call", "type": "function", "function": {"name": "find", "arguments": self.mark}}
            return {"role": self.role, "toolCalls": [call]}
        return {"role": self.role, "content": self.mark}


class _KeepsRequests(httpx.WSGITransport):
    def __init__(self, app):
        super().__init__(app)
        self.requests = []

    def handle_request(self, request):
        self.requests.append(request)
        return super().handle_request(request)


class RandomHost:
    def __init__(self, tenant, name, chance, window):
        self.chat, self.name, self._chance = Chat(tenant, name), name, chance
        self.turns, self._last = [], None
        self._transport = _KeepsRequests(tenant.stack.app)
        client = Client("http://127.0.0.1", tenant.key, transport=self._transport)
        self._workers = [(client, Histories(client)) for _ in range(chance.choice([1, 2, 3]))]
        self._places = chance.choice([[], ["fixed"], ["first"], ["middle"], ["fixed", "first", "middle"]])
        self._window = window
        self._late_requests = deque()
        self.late_turns = []
        """The turns of the exchange whose requests are held back."""
        self.chat.send(members=["someone-who-stays"])

    def exchange(self):
        """A new prompt, an edited one or a regenerated answer, perhaps with tool calls. Returns the new turns."""
        chance, known = self._chance, len(self.turns)
        prompts = [turn for turn in self._last.branch() if turn.role == "user"] if self._last else []
        way = chance.choice(["new"] * 6 + ["edit", "regenerate"]) if prompts else "new"
        if way == "regenerate":
            last = prompts[-1]
        else:
            last = self._add(
                "user", chance.choice(PEOPLE), chance.choice(prompts).parent if way == "edit" else self._last
            )
        worker, requests = chance.choice(self._workers), []
        for calls_tool in [True] * chance.choice([0, 0, 0, 1, 2]) + [False]:
            last = self._add("assistant", last.person, last, calls_tool=calls_tool)
            requests += self._requests_for(last, worker)
            if calls_tool:
                last = self._add("tool", last.person, last)
        self._last = last

        # A window must reach back to turns that have arrived, or nothing could say where it belongs.
        may_be_late = self._window > 10 and not self._late_requests
        on_time = chance.randrange(len(requests)) if may_be_late and chance.random() < 0.4 else len(requests)
        for request in requests[:on_time]:
            request()
        self.catch_up()
        if on_time < len(requests):
            self._late_requests.extend(requests[on_time:])
            self.late_turns = self.turns[known:]
        return self.turns[known:]

    def catch_up(self):
        while self._late_requests:
            self._late_requests.popleft()()
        self.late_turns = []

    def repeat_a_request(self):
        if self._transport.requests:
            request = self._chance.choice(self._transport.requests)
            ok(self.chat.http.post(request.url.path, content=request.content))

    def _add(self, role, person, parent, **more):
        self.turns.append(Turn(role, person, parent, **more))
        return self.turns[-1]

    def _requests_for(self, answer, worker):
        """The one at the answer's start, unless the answer ends first, and the one at its end."""
        history = [turn.as_sent() for turn in answer.parent.branch()][-self._window :]
        if "middle" in self._places:
            history.insert(len(history) - 1, system(new_mark()))
        if "first" in self._places:
            history.insert(0, system(new_mark()))
        if "fixed" in self._places:
            history.insert(0, system("Be brief."))
        answer.system_prompts = [message["content"] for message in history if message["role"] == "system"]
        answer.id = f"answer-{len(self.turns)}"
        pending = PendingAnswer(answer.id, self.name, answer.person, Request(history, None, 0), Progress({}))
        delivery = Delivery(pending, TextPolicy(True, None), report=lambda flaw: pytest.fail(str(flaw)))

        def end():
            said = answer.as_sent()
            text = "" if answer.calls_tool else answer.mark + self._chance.choice(["", "", "\n"])
            pending.progress = Progress({"toolCalls": said.get("toolCalls")}, {"content": text}, ending={})
            delivery.send(*worker)

        return [partial(delivery.send, *worker), end][self._chance.randrange(2) :]
