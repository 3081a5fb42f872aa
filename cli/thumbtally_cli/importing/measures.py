"""An answer's measures in a file. A team's table may have a `status` or a `cost` that means something else."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from thumbtally.model.measures import AMOUNT_FIELDS, MEASURE_FIELDS, Measures

MEASURE_COLUMNS = tuple(map(to_camel, MEASURE_FIELDS))
AMOUNT_COLUMNS = tuple(map(to_camel, AMOUNT_FIELDS))


def take_measures(fields: dict[str, Any]) -> dict[str, Any]:
    """Remove the measures from the row, and return them."""
    return {name: fields.pop(name) for name in MEASURE_COLUMNS if name in fields}


def put_back_measures(fields: dict[str, Any], measures: dict[str, Any]) -> Iterator[str]:
    """Give the row those that it can have, and yield a remark for each of the others. The row is sound without them."""
    for name, value in measures.items():
        if "messageId" not in fields:
            yield f"with no answer, {name} is left out"
        elif _is_valid(name, value):
            fields[name] = value
        elif name in AMOUNT_COLUMNS:
            yield f"{name} is no plain number from 0, and is left out"
        else:
            yield f"{name} is not complete, stopped or failed, and is left out"


def _is_valid(name: str, value: object) -> bool:
    try:
        Measures.model_validate({name: value})
    except ValidationError:
        return False
    return True
