"""Evaluates the filter patterns with which a function chooses its stream records.

This is the part of Lambda's event filtering that keys need. A pattern is a JSON object shaped like the record. A list
in it holds alternatives, each of which is an exact value or `{"prefix": "text"}`.
"""

from collections.abc import Callable
from typing import Any

Predicate = Callable[[Any], bool]


def compile_pattern(pattern: Any) -> Predicate:
    """Returns a function that tells whether a value matches. It reads the pattern once, as every write is tested."""
    match pattern:
        case [only_alternative]:
            return compile_pattern(only_alternative)
        case list():
            return _any_alternative(pattern)
        case {"prefix": str(prefix)}:
            return lambda value: isinstance(value, str) and value.startswith(prefix)
        case dict():
            return _all_fields(pattern)
    return lambda value: bool(value == pattern)


def _any_alternative(patterns: list[Any]) -> Predicate:
    alternatives = [compile_pattern(pattern) for pattern in patterns]
    return lambda value: any(matches(value) for matches in alternatives)


def _all_fields(pattern: dict[str, Any]) -> Predicate:
    fields = [(name, compile_pattern(inner)) for name, inner in pattern.items()]

    def matches(value: Any) -> bool:
        if value is None:
            return False
        if isinstance(value, str):
            # An object that is compared with text is an operator, such as `{"suffix": ...}`, that we do not know.
            raise ValueError(f"The local stack cannot evaluate the stream filter {pattern}.")
        return all(field_matches(value.get(name)) for name, field_matches in fields)

    return matches
