"""Defining feedback types."""

from thumbtally.http.native import NATIVE
from thumbtally.http.routes import Router
from thumbtally.model.feedback_types import Definition
from thumbtally.model.permissions import Caller, Scope
from thumbtally.schemas.feedback_types import OneType, TypeResponse
from thumbtally.wiring import Services

router = Router(NATIVE)


@router.route(
    "PUT",
    "/v1/types/{name}",
    Scope.OBSERVABILITY_WRITE,
    example={"name": "helpful", "kind": "number", "min": 1, "max": 5, "integer": True},
)
def define_type(services: Services, caller: Caller, name: str, body: Definition) -> OneType:
    """Define a feedback type, or widen its definition."""
    feedback_type = services.types.define(caller.tenant, name, body)
    return OneType(type=TypeResponse.from_type(feedback_type))
