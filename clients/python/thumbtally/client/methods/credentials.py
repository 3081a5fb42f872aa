"""The health check, the caller's identity, user tokens and secret keys."""

from collections.abc import Iterable

from thumbtally.client import wire
from thumbtally.client.calls import Steps
from thumbtally.client.generated import operations
from thumbtally.schemas.credentials import KeyResponse, NewKey, Token
from thumbtally.schemas.service import Identity


def health() -> Steps[str]:
    """The server's status, which is "ok"."""
    response = yield from operations.health().send()
    return response.status


def me() -> Steps[Identity]:
    """The tenant, scopes and user of this client's credential."""
    return operations.me({}).send()


def create_token(user_id: str, *, ttl_seconds: int | None = None) -> Steps[Token]:
    """Create a token with which a browser rates as this user."""
    return operations.create_token(wire.given_fields(user_id=user_id, ttl_seconds=ttl_seconds)).send()


def create_key(scopes: Iterable[str], *, label: str | None = None, user_id: str | None = None) -> Steps[NewKey]:
    """Create a key with some of this client's scopes. `user_id` makes it personal."""
    body = wire.given_fields(scopes=wire.string_list(scopes), label=label, user_id=user_id)
    return operations.create_key(body).send()


def list_keys() -> Steps[list[KeyResponse]]:
    """The tenant's keys, revoked ones too, oldest first."""
    response = yield from operations.list_keys().send()
    return response.keys


def revoke_key(key_id: str) -> Steps[KeyResponse]:
    """Revoke a key, and with it the tickets and user tokens that it created."""
    response = yield from operations.revoke_key(key_id).send()
    return response.key
