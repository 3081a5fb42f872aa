"""The keys that `thumbtally serve` installs: those that `--key` gives it, and those that it makes and prints."""

import hmac
import secrets
from collections.abc import Sequence

from thumbtally.model.api_keys import key_id_of
from thumbtally.model.permissions import ApiKey
from thumbtally_cli.failure import Failure
from thumbtally_cli.local.stack import LocalStack

_LABEL = "thumbtally serve"


def install_given_keys(stack: LocalStack, given: Sequence[tuple[str, str]]) -> list[ApiKey]:
    """Installs each tenant's secrets in place of those that an earlier start was given. Returns the revoked keys."""
    for tenant, secret in given:
        if _is_revoked(stack, secret):
            raise Failure(f"The key given for {tenant} was revoked. Choose another secret.")
    for tenant, secret in given:
        stack.services.keys.create(tenant, label=_LABEL, secret=secret)

    tenants = {tenant for tenant, _ in given}
    kept_secrets = [secret for _, secret in given] + [_printed_secret(stack, tenant) for tenant in tenants]
    replaced = [key for key in other_keys(stack, kept_secrets) if key.tenant in tenants]
    return [stack.services.keys.revoke(key.key_id) for key in replaced]


def printed_key(stack: LocalStack, tenant: str) -> str:
    """Installs a key that nobody gave, and returns its secret."""
    secret = _printed_secret(stack, tenant)
    stack.services.keys.create(tenant, label=_LABEL, secret=secret)
    return secret


def other_keys(stack: LocalStack, known_secrets: Sequence[str]) -> list[ApiKey]:
    """The working keys that any start installed, besides those with these secrets."""
    known_ids = set(map(key_id_of, known_secrets))
    installed = [key for key in stack.services.keys.list() if key.label == _LABEL and not key.revoked]
    return [key for key in installed if key.key_id not in known_ids]


def _printed_secret(stack: LocalStack, tenant: str) -> str:
    """Derived from a seed that the folder keeps, so that each start prints the same key until that one is revoked."""
    seed = stack.database.secret("printed keys", secrets.token_hex()).encode()
    number = 0
    while True:
        signature = hmac.digest(seed, f"{tenant} {number}".encode(), "sha256")
        secret = f"sk_{signature.hex()[:40]}"
        if not _is_revoked(stack, secret):
            return secret
        number += 1


def _is_revoked(stack: LocalStack, secret: str) -> bool:
    known = stack.services.keys.find(key_id_of(secret))
    return known is not None and known.revoked
