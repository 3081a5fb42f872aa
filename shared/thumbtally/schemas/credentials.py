"""Secret keys and user tokens."""

from typing import Annotated, Self

from pydantic import Field, Strict

from thumbtally.model.limits import Instant, Model, Name
from thumbtally.model.permissions import ApiKey, Scope
from thumbtally.schemas.base import Response


class TokenRequest(Model):
    user_id: Name
    ttl_seconds: Annotated[int, Strict(), Field(ge=1, le=86_400)] = 3600


class Token(Response):
    token: str
    expires_at: Instant


class KeyRequest(Model):
    scopes: Annotated[list[Scope], Field(min_length=1, max_length=len(Scope))]
    label: Annotated[str, Field(max_length=200)] | None = None
    user_id: Name | None = Field(None, description="Makes the key personal: this user is its rater.")


class NewKey(Response):
    """The secret is in no later response."""

    key_id: str
    secret: str


class KeyResponse(Response):
    key_id: str
    label: str | None = None
    user_id: str | None = None
    scopes: list[str]
    created_at: Instant
    revoked: bool

    @classmethod
    def from_key(cls, key: ApiKey) -> Self:
        return cls(
            key_id=key.key_id,
            label=key.label or None,
            user_id=key.user_id,
            scopes=sorted(key.scopes),
            created_at=key.created_at,
            revoked=key.revoked,
        )


class OneKey(Response):
    key: KeyResponse


class KeyList(Response):
    keys: list[KeyResponse]
