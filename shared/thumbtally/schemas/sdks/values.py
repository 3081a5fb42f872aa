"""Reads a value that may be a dict, a pydantic model or a dataclass, without importing the SDK that made it."""

import dataclasses
import json
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache, partial
from numbers import Real
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError, to_jsonable_python

Fields = Mapping[str, Any]
Turn = dict[str, Any]

FILE = "[file]"
UNREADABLE = "[unreadable]"


class Flaw(NamedTuple):
    """Something that is not stored as it was given. It never quotes a user's text."""

    path: str
    message: str
    is_malformed: bool = True
    """False for a type that a later SDK may have added. The server takes that, and refuses what is malformed."""


def fields_of(given: object) -> Fields | None:
    """The value's own fields, with their values not copied. None if it has no fields."""
    if isinstance(given, dict):
        return given
    if isinstance(given, BaseModel):
        return _fields_of_model(given)
    if isinstance(given, Mapping):
        return given
    if dataclasses.is_dataclass(given) and not isinstance(given, type):
        return {field.name: getattr(given, field.name, None) for field in dataclasses.fields(given)}
    return None


def _fields_of_model(model: BaseModel) -> Fields:
    """A default of None is left out, because a `parentId` of None that was given has a meaning."""
    values = vars(model)
    given_names = model.model_fields_set
    fields = {}
    for name, alias in _aliases_of(type(model)).items():
        value = values.get(name)
        if value is not None or name in given_names:
            fields[alias] = value
    return fields | (model.model_extra or {})


@lru_cache(maxsize=512)
def _aliases_of(model: type[BaseModel]) -> dict[str, str]:
    """The name under which the model dumps each of its fields."""
    return {name: field.serialization_alias or name for name, field in model.model_fields.items() if not field.exclude}


def text_in(fields: Fields, name: str) -> str:
    """The field if it is a string, and else an empty one."""
    value = fields.get(name)
    if isinstance(value, str):
        return value
    return ""


def json_text(value: object, path: str, flaws: list[Flaw]) -> str:
    """Compact JSON, in which bytes and whatever else JSON cannot hold have a stand-in."""
    convert = partial(_as_json_value, path=path, flaws=flaws)
    try:
        return json.dumps(value, default=convert, ensure_ascii=False, separators=(",", ":"))
    except Exception:
        flaws.append(Flaw(path, "must be JSON, with strings as keys and no cycle"))
        return json.dumps(UNREADABLE)


def _as_json_value(given: object, path: str, flaws: list[Flaw]) -> object:
    match given:
        case bytes() | bytearray() | memoryview():
            return FILE
        case date():
            return given.isoformat()
        case Decimal() | Real():
            return float(given)
        case set() | frozenset():
            return sorted(given, key=str)
        case deque():
            return list(given)
    fields = fields_of(given)
    if fields is not None:
        return dict(fields)
    # Reading an iterator would take its items from the host.
    if not isinstance(given, Iterator):
        with suppress(PydanticSerializationError):
            return to_jsonable_python(given)
    flaws.append(Flaw(path, f"holds a {type(given).__name__}, which is no JSON"))
    return UNREADABLE
