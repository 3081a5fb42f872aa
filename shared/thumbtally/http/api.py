"""An HTTP API on Powertools' resolver. Every route passes through `_serve`, which denies by default.

A route is a function that asks for what it needs by the names of its parameters: `caller`, `services`, `body` and
`query` (annotated with their models), and the path's own, in snake_case.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from pydantic.alias_generators import to_snake

from thumbtally import deadline, errors, telemetry
from thumbtally.http import request
from thumbtally.model.limits import PATH_ID
from thumbtally.model.permissions import Scope
from thumbtally.wiring import get_services

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

STATUSES: dict[type[Exception], int] = {
    errors.InvalidInput: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.MethodNotAllowed: 405,
    errors.Conflict: 409,
    errors.CursorExpired: 410,
    errors.BodyTooLarge: 413,
    errors.QueryTooBroad: 422,
    errors.TooManyRequests: 429,
    errors.Unavailable: 503,
    Exception: 500,
}
MOST_ANSWER_BYTES = 6_000_000
_PARAMETER = re.compile(r"\{(\w+)(\+?)\}")


class Answer(NamedTuple, Generic[T]):
    status: int
    body: T


def size_in_transit(body: str) -> int:
    """An answer leaves Lambda as a string inside JSON, escaped a second time."""
    return len(json.dumps(body))


def entry_for(error: Exception, table: Mapping[type[Exception], T]) -> T:
    """The entry of the error's nearest class."""
    return next(table[kind] for kind in type(error).__mro__ if kind in table)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """`{name}` is a conversation's or a message's kind of id; `{name+}` is any text, slashes included."""
    scopes: tuple[Scope, ...] | None
    """Any one of them is enough. None makes the route public."""
    statuses: tuple[int, ...]
    function: Callable[..., Any]

    def rule(self, group: str) -> str:
        text = self.path.replace(".", r"\.")
        return _PARAMETER.sub(lambda found: group + (r"[\s\S]+)" if found[2] else "[^/]+)"), text)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.rule("("))

    @cached_property
    def _parameters(self) -> list[tuple[str, str, str]]:
        return [(name, to_snake(name), any_text) for name, any_text in _PARAMETER.findall(self.path)]

    def path_arguments(self, path: str) -> dict[str, str]:
        """Read here because Powertools finds no route for a value with `#`, an emoji or some scripts."""
        if (found := self.pattern.fullmatch(path)) is None:
            raise errors.NotFound("No such route.")
        arguments = {}
        for (name, argument, any_text), value in zip(self._parameters, found.groups(), strict=True):
            if not any_text and not PATH_ID.fullmatch(value):
                raise errors.InvalidInput(name, "must be 1 to 200 of A-Z a-z 0-9 . _ : @ = + ~ -")
            arguments[argument] = value
        return arguments


class Api:
    def __init__(
        self,
        render_error: Callable[[Exception], Answer[Any]],
        accept_snake_case: bool = False,
        rest: Callable[[], "Api"] | None = None,
    ) -> None:
        """`render_error` is given one of `errors`, or a plain `Exception` whose sentence says that we failed.

        `rest` imports the function's other routes. It waits until they are needed, to spare a vote's cold start.
        """
        self._render_error, self._accept_snake_case = render_error, accept_snake_case
        self._resolver = APIGatewayHttpResolver()
        self._resolver.not_found(lambda _: self._respond(None))
        self._routes: list[Route] = []
        self._rest = rest

    @property
    def routes(self) -> list[Route]:
        return self._routes + (self._rest().routes if self._rest else [])

    def route(
        self, method: str, path: str, *scopes: Scope, public: bool = False, statuses: tuple[int, ...] = (200,)
    ) -> Callable[[F], F]:
        """The function returns a body, which gets the first of `statuses`, or an `Answer`."""

        def register(function: F) -> F:
            route = Route(method, path, None if public else scopes, statuses, function)
            self._routes.append(route)
            self._resolver.route(route.rule("(?:"), method)(lambda: self._respond(route))
            return function

        return register

    def handle(self, event: request.Event, context: Any) -> dict[str, Any]:
        if self._rest and not self._has_route(event) and (rest := self._rest())._has_route(event):
            return rest.handle(event, context)
        with deadline.from_context(context):
            return self._resolver.resolve(event, context)

    def _has_route(self, event: request.Event) -> bool:
        method, path = event["requestContext"]["http"]["method"], event["rawPath"]
        return any(route.method == method and route.pattern.fullmatch(path) for route in self._routes)

    def _respond(self, route: Route | None) -> Response[str]:
        event = self._resolver.current_event.raw_event
        headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        about = {
            "route": f"{route.method} {route.path}" if route else None,
            "request": event["requestContext"].get("requestId"),
        }
        if event["requestContext"]["http"]["method"] == "OPTIONS":
            # A catch-all route takes preflights away from the gateway, which still adds the CORS headers.
            return Response(204, body="")
        try:
            status, body = self._serve(route, event, about) if route else self._refuse(event, headers)
            text = json.dumps(body, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
            if len(text) > MOST_ANSWER_BYTES // 12 and size_in_transit(text) > MOST_ANSWER_BYTES:
                raise errors.QueryTooBroad(
                    "The answer would be larger than 6 MB. Ask for fewer records or groups, a shorter time range "
                    "or a longer interval."
                )
        except Exception as error:
            told = (
                error if isinstance(error, errors.ThumbtallyError) else Exception("Thumbtally failed. Repeat the call.")
            )
            status, body = self._render_error(told)
            text = json.dumps(body)
            if status >= 500 and not isinstance(error, errors.Rebuilding):
                telemetry.log_failure("Request failed", error, **about)
                telemetry.count(ServerErrors=1)
            headers |= {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status, {})
            if isinstance(error, errors.TooManyRequests):
                headers["Retry-After"] = str(error.retry_after_seconds)
        telemetry.logger.info("Request", extra={**about, "status": status})
        return Response(status, "application/json", text, headers=dict(headers))

    def _serve(self, route: Route, event: request.Event, about: dict[str, Any]) -> Answer[Any]:
        wanted = route.function.__annotations__
        arguments: dict[str, Any] = {}
        if route.scopes is not None:
            services = get_services()
            caller = services.authenticator.identify(request.credential_in(event), partial(request.rater_in, event))
            about["tenant"] = caller.tenant
            caller.require(*route.scopes)
            arguments = {"services": services, "caller": caller}
        raw = request.bytes_in(event)
        arguments |= route.path_arguments(event["rawPath"])
        if "query" in wanted:
            arguments["query"] = request.checked(wanted["query"], request.query_in(event))
        if "body" in wanted:
            arguments["body"] = request.checked(wanted["body"], request.json_object(raw), self._accept_snake_case)
        outcome = route.function(**{name: value for name, value in arguments.items() if name in wanted})
        return outcome if isinstance(outcome, Answer) else Answer(route.statuses[0], outcome)

    def _refuse(self, event: request.Event, headers: dict[str, str]) -> Answer[Any]:
        if methods := [route.method for route in self.routes if route.pattern.fullmatch(event["rawPath"])]:
            headers["Allow"] = ", ".join(methods)
            raise errors.MethodNotAllowed(f"This path takes {headers['Allow']}.")
        raise errors.NotFound("No such route.")
