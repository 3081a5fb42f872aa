"""The rules of protobuf's JSON mapping that Travila's requests depend on."""

import re
from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, model_validator

from thumbtally.model.instants import iso
from thumbtally.model.limits import Model

_INTEGER = re.compile(r"-?[0-9]{1,19}")


def _integer(given: object) -> int:
    if isinstance(given, str) and _INTEGER.fullmatch(given):
        return int(given)
    if type(given) is int or (isinstance(given, float) and given.is_integer()):
        return int(given)
    raise ValueError("must be an integer, as a number or a string")


Integer = Annotated[int, BeforeValidator(_integer)]


class Request(Model):
    """A field that is null or an empty string counts as left out."""

    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _without_empty_fields(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        spellings = {*cls.model_fields, *(field.alias for field in cls.model_fields.values())}
        empty = {name for name in spellings if given.get(name) in (None, "")}
        return {name: value for name, value in given.items() if name not in empty}


def message(**fields: Any) -> dict[str, Any]:
    """False, zero and empty fields are left out."""
    return {name: value for name, value in fields.items() if value}


def timestamp(moment: datetime) -> str:
    return iso(moment).replace(".000Z", "Z")
