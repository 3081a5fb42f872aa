"""The one place where a credential becomes a caller, for every API.

A credential is a secret key, a user token that such a key minted, or a JWT of the deployer's own sign-in.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from thumbtally.errors import Unauthenticated
from thumbtally.model.api_keys import is_secret_of, key_id_of
from thumbtally.model.instants import Clock
from thumbtally.model.permissions import ApiKey, Caller
from thumbtally.storage.api_keys.store import KeyStore

if TYPE_CHECKING:
    from thumbtally.auth.tokens import Tokens

_KEY_CACHE_MILLIS = 30_000
"""How long a key is remembered, and so how long a revoked key can go on working."""


def _refused() -> Unauthenticated:
    return Unauthenticated("The key or token is unknown, revoked or expired.")


class Authenticator:
    def __init__(self, keys: KeyStore, make_tokens: Callable[[], "Tokens"], clock: Clock) -> None:
        self._keys = keys
        self._make_tokens = make_tokens
        self._clock = clock
        self._cached_look_up = lru_cache(maxsize=1024)(self._look_up)

    @cached_property
    def tokens(self) -> "Tokens":
        """This is made on first use, so a request with a secret key neither imports PyJWT nor reads the secret."""
        return self._make_tokens()

    def identify(self, credential: str, on_behalf_of: Callable[[], str | None]) -> Caller:
        is_jwt = credential.startswith("eyJ") and credential.count(".") == 2
        if is_jwt:
            return self._identify_end_user(credential)
        key = self._live_key(key_id_of(credential))
        if not is_secret_of(credential, key):
            raise _refused()
        return Caller.with_key(key, on_behalf_of)

    def forget_keys(self) -> None:
        self._cached_look_up.cache_clear()

    def _identify_end_user(self, token: str) -> Caller:
        holder = self.tokens.read(token)
        if holder is None:
            raise _refused()
        if holder.key_id:
            minting_key = self._live_key(holder.key_id)
            if minting_key.tenant != holder.tenant:
                raise _refused()
        return Caller.end_user(holder.tenant, holder.user_id)

    def _live_key(self, key_id: str) -> ApiKey:
        # The period is part of the cache's key, so an entry is not used after its period has ended.
        period = self._clock() // _KEY_CACHE_MILLIS
        return self._cached_look_up(key_id, period)

    def _look_up(self, key_id: str, _period: int) -> ApiKey:
        """A refusal is raised, so it is not cached, and a new key works at once."""
        key = self._keys.find(key_id)
        if key is None or key.revoked:
            raise _refused()
        return key
