"""A faulty proxy between the widget and the API."""

from dataclasses import dataclass
from math import inf

from werkzeug import Request, Response
from werkzeug.test import EnvironBuilder

DELAYED = 598
"""The status of an answer that the page must hold back on its own clock. See clock.js."""

DROP = "the request is lost"
LOSE_ANSWER = "the request arrives, and the connection breaks"
MUTE = "the request arrives, and no answer does"
HOLD = "the request waits until the test delivers it, and no answer comes"
SLOW = "the answer takes three seconds"
PLAIN_404 = "a proxy answers that there is no such page"
EMPTY_200 = "a proxy answers with an empty object"
PAGE_200 = "a proxy answers with a page of its own"
_PROXY_ANSWERS = {PLAIN_404: ("Not Found", 404), EMPTY_200: ("{}", 200), PAGE_200: ("<h1>Sign in</h1>", 200)}


@dataclass
class Fault:
    fate: str | int
    methods: tuple[str, ...]
    path: str
    times: float


class Network:
    def __init__(self, app):
        self._app = app
        self.reset()

    def reset(self):
        self._faults, self.held, self.requests = [], [], []

    def fail(self, fate, *methods, path="", times=inf):
        """A fate is one of the above, a status, or a function to call before the request goes on."""
        self._faults.append(Fault(fate, methods, path, times))

    def heal(self):
        self._faults = []

    def deliver_held(self):
        """The oldest last, which is the order that does most harm."""
        while self.held:
            self._forward(self.held.pop())

    def sent(self, method):
        return [request for request in self.requests if request.method == method]

    def __call__(self, environ, start_response):
        request = Request(environ)
        if request.method == "OPTIONS" or not request.path.startswith("/v1/"):
            return self._app(environ, start_response)
        request.get_data()
        self.requests.append(request)
        return self._answer(request, self._fate_of(request))(environ, start_response)

    def _fate_of(self, request):
        for fault in self._faults:
            if fault.times and request.method in (fault.methods or [request.method]) and fault.path in request.path:
                fault.times -= 1
                return fault.fate
        return None

    def _answer(self, request, fate):
        if isinstance(fate, int):
            return _readable('{"error": "Refused by the test."}', fate)
        if fate in _PROXY_ANSWERS:
            return _readable(*_PROXY_ANSWERS[fate])
        if callable(fate):
            fate()
        if fate == HOLD:
            self.held.append(request)
        answer = None if fate in (DROP, HOLD) else self._forward(request)
        if fate in (DROP, LOSE_ANSWER):
            return Response(status=502)  # Without CORS headers the page sees this as a network error.
        if fate in (HOLD, MUTE):
            return _readable("{}", DELAYED)
        if fate == SLOW:
            return _readable(f'{{"ms": 3000, "status": {answer.status_code}, "body": {answer.text}}}', DELAYED)
        return answer

    def _forward(self, request):
        copy = EnvironBuilder(
            request.path,
            method=request.method,
            query_string=request.query_string.decode(),
            headers=list(request.headers),
            data=request.get_data(),
        )
        answer = Response.from_app(self._app, copy.get_environ(), buffered=True)
        answer.text = answer.get_data(as_text=True)
        return answer


def _readable(body, status):
    return Response(body, status, {"Access-Control-Allow-Origin": "*"}, content_type="application/json")
