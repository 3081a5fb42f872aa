"""The keys table. Only the keys function and an operator's commands write it."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from thumbtally.errors import Conflict, InvalidInput, NotFound, Unauthenticated
from thumbtally.model.instants import Clock, from_millis, to_millis
from thumbtally.model.permissions import ALL_SCOPES, SPEAK_FOR_OTHERS, ApiKey, Caller, Scope
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ItemKey
from thumbtally.storage.table import Index, Item, Table
from thumbtally.storage.transaction import Transaction, transact

TENANT_NAME = re.compile(r"[A-Za-z0-9._-]{1,64}")
_BY_TENANT = Index("by_tenant", "tenant", "pk")


def _hash(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def id_of(secret: str) -> str:
    return f"key_{_hash(secret)[:20]}"


def opens(secret: str, key: ApiKey) -> bool:
    return hmac.compare_digest(_hash(secret), key.secret_hash)


class _Codec:
    def encode(self, key: ItemKey[Any], value: ApiKey) -> Item:
        return {
            "tenant": value.tenant,
            "scopes": " ".join(sorted(value.scopes)),
            "label": value.label,
            "created": to_millis(value.created_at),
            "hash": value.secret_hash,
            "revoked": int(value.revoked),
            "user": value.user_id,
        }

    def decode(self, item: Item) -> ApiKey:
        scopes = frozenset(map(Scope, item["scopes"].split()))
        created = from_millis(item["created"])
        revoked, user_id = bool(item["revoked"]), item.get("user")
        return ApiKey(item["pk"], item["tenant"], scopes, item["label"], created, item["hash"], revoked, user_id)


class KeyStore:
    def __init__(self, client: Any, table_name: str, clock: Clock) -> None:
        self._table = Table(client, table_name, _Codec())
        self._clock = clock

    def find(self, key_id: str) -> ApiKey | None:
        return self._table.get(feedback_keys.api_key(key_id))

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
        if not TENANT_NAME.fullmatch(tenant):
            raise InvalidInput("tenant", "must be 1 to 64 of A-Z a-z 0-9 . _ -")
        secret = secret or f"sk_{secrets.token_hex(32)}"
        key = ApiKey(
            id_of(secret), tenant, frozenset(scopes), label, from_millis(self._clock()), _hash(secret), user_id=user_id
        )
        if user_id is not None and not 1 <= len(user_id) <= 200:
            raise InvalidInput("userId", "must be 1 to 200 characters")
        if user_id and Scope.ADMIN not in key.scopes and (too_wide := key.scopes & SPEAK_FOR_OTHERS):
            raise InvalidInput(
                "scopes", f"without admin, a personal key cannot have {min(too_wide)}, which can speak for others"
            )

        def install(transaction: Transaction) -> ApiKey:
            _require_live(transaction, asked_by)
            known = transaction.get(feedback_keys.api_key(key.key_id))
            if known and known.tenant != tenant:
                raise Conflict(f"That secret already belongs to the tenant {known.tenant}.")
            if known and not known.revoked and (known.scopes, known.user_id) == (key.scopes, user_id):
                return known
            transaction.put(feedback_keys.api_key(key.key_id), key)
            return key

        return transact(self._table, install), secret

    def revoke(self, key_id: str, asked_by: Caller | None = None) -> ApiKey:
        def mark(transaction: Transaction) -> ApiKey:
            known = transaction.get(feedback_keys.api_key(key_id)) if key_id else None
            if known is None or (asked_by and asked_by.tenant != known.tenant):
                raise NotFound(f"No key has the id {key_id}.")
            if not known.revoked:
                _require_live(transaction, asked_by)
                transaction.put(feedback_keys.api_key(key_id), replace(known, revoked=True))
            return replace(known, revoked=True)

        return transact(self._table, mark)

    def of_tenant(self, tenant: str) -> list[ApiKey]:
        return _in_order(map(self._table.decode, self._table.query(tenant, index=_BY_TENANT)))

    def list(self) -> list[ApiKey]:
        return _in_order(map(self._table.decode, self._table.scan()))


def _in_order(keys: Iterable[ApiKey]) -> list[ApiKey]:
    return sorted(keys, key=lambda key: (key.tenant, key.created_at))


def _require_live(transaction: Transaction, caller: Caller | None) -> None:
    """A revoked key stays in other functions' caches for a while, and must not use that time to make a successor."""
    if caller and caller.key_id:
        own = transaction.get(feedback_keys.api_key(caller.key_id))
        if own is None or own.revoked:
            raise Unauthenticated("The key is revoked.")
