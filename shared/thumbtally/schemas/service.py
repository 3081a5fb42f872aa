"""What the service says of itself and of the caller."""

from typing import Annotated

from pydantic import ConfigDict, Field

from thumbtally.model.limits import Model
from thumbtally.schemas.base import Response, Sometimes
from thumbtally.schemas.feedback_types import TypePage
from thumbtally.schemas.records import RecordPage


class IdentityQuery(Model):
    """This route ignores a parameter that it does not know."""

    model_config = ConfigDict(extra="ignore")

    include: str = Field("", description="types, feedback, or both with a comma: the first page of each list.")


class Identity(Response):
    """`types` and `feedback` come with `include`, and `feedback` only with the scope observability:read."""

    tenant: str
    scopes: list[str]
    user_id: str | None = None
    label: str | None = None
    key_id: str | None = None
    types: Annotated[TypePage | None, Sometimes] = None
    feedback: Annotated[RecordPage | None, Sometimes] = None


class Health(Response):
    status: str
