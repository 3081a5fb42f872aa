"""Each kind of field, with its limit. Every API builds its input from these."""

import json
import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainSerializer,
    PlainValidator,
    Strict,
    StringConstraints,
    WithJsonSchema,
)
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema, PydanticSerializationError, to_json

from thumbtally.model import instants

BODY_BYTES = 1024 * 1024
PATH_ID = re.compile(r"[A-Za-z0-9._:@=+~-]{1,200}")
BATCH = 100
PAGE = 100
MOST_DELETED = 1000
COMMENT_LENGTH = 4000
METADATA_BYTES = 64_000
LONG_TEXT_BYTES = 64 * 1024
CONTENT_BYTES = 256 * 1024
MESSAGE_BYTES = 400_000
"""All fields of a message together. With the keys beside them, this fits in one DynamoDB item."""
JSON_LEVELS = 20
EXACT_INTEGERS = 2**53
CLOCK_SKEW = 5 * instants.MINUTE
EARLIEST = instants.to_millis(instants.parse("1900-01-01"))
MOST_REASONS = 10

_Json = TypeVar("_Json")

_TOO_DEEP = f"must be nested at most {JSON_LEVELS} levels deep"
_INNER_SCHEMAS = {"schema", "items_schema", "values_schema", "choices"}
_AS_SQUARE_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NEITHER_BRACKET_NOR_QUOTE = bytes(set(range(256)) - set(b'[]{}"'))


class Model(BaseModel):
    """camelCase outside, snake_case inside. Built on first use, so a cold start pays only for its own route."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        frozen=True,
        extra="forbid",
        defer_build=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /) -> CoreSchema:
        schema = handler(source)
        _stop_at_first_bad_item(handler.resolve_ref_schema(schema))
        return schema

    @classmethod
    def unchecked(cls, **fields: Any) -> Self:
        """From fields that were already checked. Copying a blank is several times faster than `model_construct`."""
        blank: Self = _blank(cls)
        return blank.model_copy(update=fields)


@cache
def _blank(model: type[Model]) -> Any:
    required: dict[str, Any] = {name: None for name, field in model.model_fields.items() if field.is_required()}
    return model.model_construct(**required)


def _stop_at_first_bad_item(schema: Any) -> None:
    """pydantic would make an error for each item of a list or map, and a body can hold half a million of them."""
    if isinstance(schema, list | tuple):
        inside = list(schema)
    elif isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "set", "frozenset", "dict"):
            schema["fail_fast"] = True
        inside = [*schema.get("fields", {}).values(), *(schema[key] for key in _INNER_SCHEMAS & schema.keys())]
    else:
        return
    for inner in inside:
        _stop_at_first_bad_item(inner)


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise ValueError("must be valid Unicode, and this holds half a surrogate pair") from None


def _at_most(limit: int) -> Callable[[str], str]:
    def check(text: str) -> str:
        if len(text) > limit or len(_encoded(text)) > limit:
            raise ValueError(f"must be at most {limit // 1024} KB ({limit} bytes)")
        return text

    return check


check_content_size = _at_most(CONTENT_BYTES)


def _is_too_deep(text: bytes) -> bool:
    """Read from the JSON's brackets, because a walk over its values takes several times as long as parsing them."""
    if text.count(b"[") + text.count(b"{") <= JSON_LEVELS:
        return False
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_AS_SQUARE_BRACKETS, _NEITHER_BRACKET_NOR_QUOTE)
    outside_strings = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    for _ in range(JSON_LEVELS):
        outside_strings = outside_strings.replace(b"[]", b"")  # This takes away the innermost level.
    return bool(outside_strings)


def _as_json(document: object, limit: int) -> bytes:
    """pydantic writes JSON three times as fast. Python's own writer has the last word, and can say what is wrong."""
    with suppress(PydanticSerializationError):
        text = to_json(document, inf_nan_mode="constants")
        # The two spell some floats a little differently, as 1e-7 and 1e-07, which matters only just past the limit.
        if len(text) > 2 * limit or (len(text) <= limit and b"NaN" not in text and b"Infinity" not in text):
            return text
    try:
        written = json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except (TypeError, ValueError):
        raise ValueError("must be JSON, with finite numbers only") from None
    return _encoded(written)


def _json_of_at_most(limit: int) -> Callable[[_Json], _Json]:
    def check(document: _Json) -> _Json:
        if len(text := _as_json(document, limit)) > limit:
            raise ValueError(f"must be at most {limit} bytes as JSON")
        if _is_too_deep(text):
            raise ValueError(_TOO_DEEP)
        return document

    return check


def canonical_number(number: float) -> int | float:
    """One spelling for each double, so that 3 and 3.0 are one value."""
    try:
        double = float(number)
    except OverflowError:
        double = math.inf
    if not math.isfinite(double):
        raise ValueError("must be a finite number")
    return int(double) if double.is_integer() and abs(double) <= EXACT_INTEGERS else double


def _value(given: object) -> int | float | str:
    if isinstance(given, str):
        return _at_most(LONG_TEXT_BYTES)(given)
    if isinstance(given, bool) or not isinstance(given, int | float):
        raise ValueError("must be a number or a string")
    return canonical_number(given)


def _number(given: object) -> int | float:
    if isinstance(given, bool) or not isinstance(given, int | float):
        raise ValueError("must be a number")
    return canonical_number(given)


def _timestamp(given: object) -> datetime:
    millis = instants.to_millis(instants.parse(given))
    if millis < EARLIEST:
        raise ValueError("must be in the year 1900 or later")
    if millis > instants.system_clock() + CLOCK_SKEW:
        raise ValueError("must be at most 5 minutes ahead")
    return instants.from_millis(millis)


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(labels))
    if len(distinct) > MOST_REASONS:
        raise ValueError(f"must be at most {MOST_REASONS} labels")
    return distinct


def _thinned(given: object) -> object:
    """A list of any length may come down to ten labels, so a long one loses its repeats before it is checked."""
    if not isinstance(given, list) or len(given) <= BATCH:
        return given
    spellings: list[str] = []
    labels: tuple[str, ...] = ()
    try:
        for start in range(0, len(given), 1000):
            part = dict.fromkeys(given[start : start + 1000])
            labels = _distinct([*labels, *map(str.strip, part)])
            spellings += part
    except TypeError:
        raise ValueError("must hold strings only") from None
    return spellings


_ISO = (PlainSerializer(instants.iso, when_used="json"), WithJsonSchema({"type": "string", "format": "date-time"}))

PathId = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=f"^{PATH_ID.pattern}$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Tags = Annotated[tuple[Name, ...], Field(max_length=50)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Reasons = Annotated[tuple[Reason, ...], BeforeValidator(_thinned), AfterValidator(_distinct)]
Comment = Annotated[str, StringConstraints(strip_whitespace=True, max_length=COMMENT_LENGTH)]
Correction = Annotated[str, AfterValidator(_at_most(LONG_TEXT_BYTES))]
Content = Annotated[str, AfterValidator(check_content_size)]
ToolList = Annotated[list[dict[str, Any]], Field(max_length=1000), AfterValidator(_json_of_at_most(CONTENT_BYTES))]
Metadata = Annotated[dict[str, Any], AfterValidator(_json_of_at_most(METADATA_BYTES))]
TraceScope = Annotated[dict[str, Any], AfterValidator(_json_of_at_most(16_000))]
Skills = Annotated[dict[str, list[Any]], AfterValidator(_json_of_at_most(16_000))]
Ordinal = Annotated[int, Strict(), Field(ge=0, lt=EXACT_INTEGERS)]
Position = Annotated[int, Strict(), Field(ge=1, lt=EXACT_INTEGERS)]
Value = Annotated[
    int | float | str,
    PlainValidator(_value),
    PlainSerializer(lambda value: value),
    WithJsonSchema({"type": ["number", "string"]}),
]
Number = Annotated[
    int | float, PlainValidator(_number), PlainSerializer(lambda value: value), WithJsonSchema({"type": "number"})
]
Instant = Annotated[datetime, PlainValidator(instants.parse), *_ISO]
"""Any time: the bound of a query, or one that was checked when it was stored."""
Timestamp = Annotated[datetime, PlainValidator(_timestamp), *_ISO]
"""A time that a caller gives for something that has happened."""
