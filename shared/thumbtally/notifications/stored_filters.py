"""The filters of a webhook or an alert: the list's query parameters, as a JSON object that can be stored."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from thumbtally.errors import InvalidInput, Issue
from thumbtally.http.request import checked
from thumbtally.model.analytics import Fact
from thumbtally.model.identity import id_digest
from thumbtally.model.records import FILTER_FIELDS
from thumbtally.querying.filters import Filter
from thumbtally_functions.api.queries import Filters

_MOST_BYTES = 8000
_PEOPLE = ("userId", "feedbackUserId")


def _hidden(user_id: str) -> str:
    return f"digest:{id_digest(user_id)}"


def _parameter(name: str, given: object) -> str | list[str]:
    if isinstance(given, list) and all(isinstance(each, str) for each in given):
        return given
    if not isinstance(given, str | int | float):
        raise InvalidInput(
            name[:80], "must be a string, a number, true or false; tag and reason can be lists of strings"
        )
    if isinstance(given, float) and not math.isfinite(given):  # Once stored, no answer could list it again.
        raise InvalidInput(name[:80], "must be a finite number or a string")
    # In a query, quotes tell the string "3" from the number.
    return given if isinstance(given, str) and name != "value" else json.dumps(given)


def _parsed(given: Mapping[str, Any]) -> tuple[Filters, Filter]:
    try:
        if isinstance(given.get("value"), bool):
            raise InvalidInput("value", "must be a finite number or a string")
        query = checked(Filters, {name: _parameter(name, each) for name, each in given.items()})
        return query, query.filters()
    except InvalidInput as error:
        first, *more = (Issue(f"filters.{field}", message) for field, message in error.issues)
        raise InvalidInput(*first, more) from None


def to_store(given: Mapping[str, Any]) -> dict[str, Any]:
    """Refuses what the list would. A user's id becomes a digest, so that no erasure has to find it here."""
    try:
        size = len(to_json(given))
    except PydanticSerializationError:
        raise InvalidInput("filters", "must be a flat object of valid Unicode") from None
    if size > _MOST_BYTES:
        raise InvalidInput("filters", f"must be at most {_MOST_BYTES} bytes as JSON")
    _parsed(given)
    return {name: _hidden(str(_parameter(name, each))) if name in _PEOPLE else each for name, each in given.items()}


@dataclass(frozen=True)
class StoredFilters:
    filters: Filter
    """All but the people."""
    people: dict[str, str]
    zone: tzinfo

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "StoredFilters":
        query, filters = _parsed({name: each for name, each in stored.items() if name not in _PEOPLE})
        return cls(filters, {FILTER_FIELDS[name]: stored[name] for name in _PEOPLE if name in stored}, query.zone())

    def names_its_people(self, fact: Fact) -> bool:
        return all(name in fact.fields and _hidden(fact.fields[name]) == each for name, each in self.people.items())

    def passes(self, fact: Fact) -> bool:
        return self.filters.passes(fact) and self.names_its_people(fact)
