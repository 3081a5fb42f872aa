"""Creating, listing and revoking secret keys.

`asked_by` is the caller of the API. It is None for an operator's command, which works on the table directly.
"""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from thumbtally.errors import Conflict, InvalidInput, NotFound, Unauthenticated
from thumbtally.model.api_keys import hash_secret, key_id_of
from thumbtally.model.instants import Clock, from_millis
from thumbtally.model.permissions import ALL_SCOPES, SPEAK_FOR_OTHERS, ApiKey, Caller, Scope
from thumbtally.storage.api_keys.store import KeyItems, KeyStore

TENANT_NAME = re.compile(r"[A-Za-z0-9._-]{1,64}")


@dataclass(frozen=True)
class ApiKeys:
    store: KeyStore
    clock: Clock

    def find(self, key_id: str) -> ApiKey | None:
        return self.store.find(key_id)

    def create(
        self,
        tenant: str,
        scopes: Iterable[Scope] = ALL_SCOPES,
        label: str = "",
        secret: str | None = None,
        user_id: str | None = None,
        asked_by: Caller | None = None,
    ) -> tuple[ApiKey, str]:
        """Make a key, or install a known secret. The secret is returned, and never stored."""
        secret = secret or f"sk_{secrets.token_hex(32)}"
        key = ApiKey(
            key_id=key_id_of(secret),
            tenant=tenant,
            scopes=frozenset(scopes),
            label=label,
            created_at=from_millis(self.clock()),
            secret_hash=hash_secret(secret),
            user_id=user_id,
        )
        _require_valid(key)

        def install(items: KeyItems) -> ApiKey:
            _require_not_revoked(items, asked_by)
            known = items.get(key.key_id)
            if known and known.tenant != tenant:
                raise Conflict(f"That secret already belongs to the tenant {known.tenant}.")
            if known and not known.revoked and known.scopes == key.scopes and known.user_id == user_id:
                return known
            items.put(key)
            return key

        return self.store.transact(install), secret

    def revoke(self, key_id: str, asked_by: Caller | None = None) -> ApiKey:
        def mark_revoked(items: KeyItems) -> ApiKey:
            # DynamoDB refuses an empty key.
            known = items.get(key_id) if key_id else None
            if known is None or (asked_by and asked_by.tenant != known.tenant):
                raise NotFound(f"No key has the id {key_id}.")
            revoked = replace(known, revoked=True)
            if not known.revoked:
                _require_not_revoked(items, asked_by)
                items.put(revoked)
            return revoked

        return self.store.transact(mark_revoked)

    def of_tenant(self, tenant: str) -> list[ApiKey]:
        return _oldest_first(self.store.of_tenant(tenant))

    def list(self) -> list[ApiKey]:
        """Every tenant's keys, for an operator."""
        return _oldest_first(self.store.scan())


def _oldest_first(keys: Iterable[ApiKey]) -> list[ApiKey]:
    return sorted(keys, key=lambda key: (key.tenant, key.created_at))


def _require_valid(key: ApiKey) -> None:
    if not TENANT_NAME.fullmatch(key.tenant):
        raise InvalidInput("tenant", "must be 1 to 64 of A-Z a-z 0-9 . _ -")
    if key.user_id is None:
        return
    if not 1 <= len(key.user_id) <= 200:
        raise InvalidInput("userId", "must be 1 to 200 characters")
    forbidden = key.scopes & SPEAK_FOR_OTHERS
    if forbidden and Scope.ADMIN not in key.scopes:
        raise InvalidInput(
            "scopes", f"without admin, a personal key cannot have {min(forbidden)}, which can speak for others"
        )


def _require_not_revoked(items: KeyItems, caller: Caller | None) -> None:
    """A revoked key stays in other functions' caches for a while, and must not use that time to make a new key."""
    if caller and caller.key_id:
        own_key = items.get(caller.key_id)
        if own_key is None or own_key.revoked:
            raise Unauthenticated("The key is revoked.")
