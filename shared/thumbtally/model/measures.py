"""What an answer took, and how it ended. Measures are not text, so they outlive retention. No vote copies them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, WithJsonSchema

from thumbtally.model.limits import Model, Number

Status = Literal["complete", "stopped", "failed"]


def _not_negative(number: float) -> float:
    if number < 0:
        raise ValueError("must be 0 or more")
    return number


Amount = Annotated[Number, AfterValidator(_not_negative), WithJsonSchema({"type": "number", "minimum": 0})]


class Measures(Model):
    latency_ms: Amount | None = Field(None, description="How long the answer took, in milliseconds.")
    cost: Amount | None = Field(None, description="What the answer cost, in one currency of your choice.")
    input_tokens: Amount | None = None
    output_tokens: Amount | None = None
    status: Status | None = Field(None, description="How the answer ended.")

    def measures(self) -> dict[str, Any]:
        """The fields of this class that have a value."""
        values = vars(self)
        return {name: values[name] for name in MEASURE_FIELDS if values[name] is not None}


MEASURE_FIELDS = tuple(Measures.model_fields)
AMOUNT_FIELDS = tuple(name for name in MEASURE_FIELDS if name != "status")
