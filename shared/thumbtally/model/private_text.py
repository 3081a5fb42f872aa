"""The one mark for fields that hold what a person wrote.

    note: Annotated[Comment | None, Text] = None

A marked field is left out of the analytics table and of webhooks without text, and retention and erasure remove it.
Add a record's field to `FeedbackContent` and a message's to `MessageText`. The field needs a default that is empty.
"""

from functools import cache
from typing import Any

from pydantic import BaseModel


class Text:
    """Marks a field as private text. Removing the text resets the field to its default."""


@cache
def text_fields(model: type[BaseModel]) -> tuple[str, ...]:
    """The names of the model's marked fields."""
    return tuple(name for name, field in model.model_fields.items() if Text in field.metadata)


def holds_text(value: BaseModel) -> bool:
    """Whether any marked field is filled."""
    return any(getattr(value, name) for name in text_fields(type(value)))


def blank_text(model: type[BaseModel]) -> dict[str, Any]:
    """The value that each marked field has once its text is removed."""
    return {name: model.model_fields[name].default for name in text_fields(model)}
