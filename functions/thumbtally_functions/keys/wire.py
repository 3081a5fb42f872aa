"""The bodies and answers of the routes for keys."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from thumbtally.model.instants import iso
from thumbtally.model.limits import Model, Name
from thumbtally.model.permissions import ApiKey, Scope


class KeyRequest(Model):
    scopes: Annotated[list[Scope], Field(min_length=1, max_length=len(Scope))]
    label: Annotated[str, Field(max_length=200)] | None = None
    user_id: Name | None = Field(None, description="Makes the key personal: this user is its rater.")


class KeyCreated(TypedDict):
    """The secret is in no later answer."""

    keyId: str
    secret: str


class Key(TypedDict):
    keyId: str
    label: str | None
    userId: str | None
    scopes: list[str]
    createdAt: str
    revoked: bool


class Keys(TypedDict):
    keys: list[Key]


class KeyRevoked(TypedDict):
    key: Key


def key_json(key: ApiKey) -> Key:
    return {
        "keyId": key.key_id,
        "label": key.label or None,
        "userId": key.user_id,
        "scopes": sorted(key.scopes),
        "createdAt": iso(key.created_at),
        "revoked": key.revoked,
    }
