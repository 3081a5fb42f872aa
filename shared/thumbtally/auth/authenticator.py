"""The one place where a credential becomes a caller, for every API."""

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

KEY_CACHE = 30_000
"""How many milliseconds a revoked key can go on working."""


def _refused() -> Unauthenticated:
    return Unauthenticated("The key or token is unknown, revoked or expired.")


class Authenticator:
    def __init__(self, keys: KeyStore, make_tokens: Callable[[], "Tokens"], clock: Clock) -> None:
        self._keys, self._make_tokens, self._clock = keys, make_tokens, clock
        self._cached = lru_cache(maxsize=1024)(self._look_up)

    @cached_property
    def tokens(self) -> "Tokens":
        """Made on first use: a call with a secret key never pays for importing PyJWT or reading the signing secret."""
        return self._make_tokens()

    def identify(self, credential: str, on_behalf_of: Callable[[], str | None]) -> Caller:
        if credential.startswith("eyJ") and credential.count(".") == 2:
            if (bearer := self.tokens.read(credential)) is None:
                raise _refused()
            if bearer.key_id and self._live_key(bearer.key_id).tenant != bearer.tenant:
                raise _refused()
            return Caller.end_user(bearer.tenant, bearer.user_id)
        key = self._live_key(key_id_of(credential))
        if not is_secret_of(credential, key):
            raise _refused()
        return Caller.with_key(key, on_behalf_of)

    def forget_keys(self) -> None:
        self._cached.cache_clear()

    def _live_key(self, key_id: str) -> ApiKey:
        return self._cached(key_id, self._clock() // KEY_CACHE)

    def _look_up(self, key_id: str, _period: int) -> ApiKey:
        """A refusal is raised, so it is not cached, and a new key works at once."""
        key = self._keys.find(key_id)
        if key is None or key.revoked:
            raise _refused()
        return key
