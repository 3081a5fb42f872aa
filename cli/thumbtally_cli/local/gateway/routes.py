"""Chooses the template's route for a request, by the rules of API Gateway's HTTP API.

A segment of a route's path is literal text, a variable such as `{id}`, which matches one segment, or a greedy
variable such as `{id+}`, which comes last and matches all the rest.

`werkzeug.routing` has other rules: it gives HEAD requests to GET routes, and it prefers a greedy route with a longer
literal start to a route that matches every segment.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from thumbtally_cli.local.template import Route

_LITERAL, _VARIABLE, _GREEDY = range(3)


class RouteMatch(NamedTuple):
    route: Route
    path_parameters: dict[str, str]


class RouteTable:
    def __init__(self, routes: Iterable[Route]) -> None:
        most_specific_first = sorted(routes, key=_precedence)
        self._patterns = {route: _path_pattern(route.path) for route in most_specific_first}

    def find(self, method: str, path: str) -> RouteMatch | None:
        """Returns the most specific route that takes this method and path, or None if no route does."""
        for route, pattern in self._patterns.items():
            if route.method not in (method, "ANY"):
                continue
            match = pattern.fullmatch(path)
            if match:
                return RouteMatch(route, match.groupdict())
        return None


def _precedence(route: Route) -> tuple[bool, list[int], bool]:
    """A route that sorts lower wins.

    Greedy routes come after all others. Then the segments decide from the left: a literal beats a variable, and a
    variable beats a greedy one. Last, a named method beats ANY.
    """
    segment_kinds = [_kind_of(segment) for segment in route.path.split("/")]
    return _GREEDY in segment_kinds, segment_kinds, route.method == "ANY"


def _kind_of(segment: str) -> int:
    if segment.endswith("+}"):
        return _GREEDY
    if segment.startswith("{"):
        return _VARIABLE
    return _LITERAL


def _path_pattern(path: str) -> re.Pattern[str]:
    segment_patterns = [_segment_pattern(segment) for segment in path.split("/")]
    # An id may hold a line break, which a dot matches only with DOTALL.
    return re.compile("/".join(segment_patterns), re.DOTALL)


def _segment_pattern(segment: str) -> str:
    kind = _kind_of(segment)
    if kind == _LITERAL:
        return re.escape(segment)
    name = segment.strip("{+}")
    if kind == _GREEDY:
        return f"(?P<{name}>.+)"
    return f"(?P<{name}>[^/]+)"
