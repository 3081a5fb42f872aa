"""The one place where a credential becomes a caller, for every API.

A credential is a secret key, a ticket or a user token from such a key, or a JWT of the deployer's own sign-in.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from thumbtally.errors import Unauthenticated
from thumbtally.model.api_keys import is_jwt, is_secret_of, key_id_of
from thumbtally.model.instants import DAY, Clock
from thumbtally.model.permissions import ApiKey, Caller, Scope
from thumbtally.model.tickets import LONGEST_TTL_SECONDS, TICKET_PREFIX, Ticket, is_signed_with
from thumbtally.storage.api_keys.store import KeyStore

if TYPE_CHECKING:
    from thumbtally.auth.tokens import Tokens

_KEY_CACHE_MILLIS = 30_000
"""How long a key is remembered, and so how long a revoked key can go on working."""


def _refused() -> Unauthenticated:
    return Unauthenticated("The key or token is unknown, revoked or expired.")


def _refused_ticket() -> Unauthenticated:
    return Unauthenticated("The ticket was altered, or the key that signed it is unknown or revoked.")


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
        if credential.startswith(TICKET_PREFIX):
            return self._identify_ticket_holder(credential)
        if is_jwt(credential):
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

    def _identify_ticket_holder(self, text: str) -> Caller:
        ticket = Ticket.parse_unverified(text)
        if ticket is None:
            raise _refused_ticket()
        try:
            key = self._live_key(ticket.key_id)
        except Unauthenticated:
            raise _refused_ticket() from None
        if not is_signed_with(text, key.secret_hash):
            raise _refused_ticket()
        if Scope.MESSAGES_WRITE not in key.scopes:
            raise Unauthenticated(f"The key that signed this ticket lacks the scope {Scope.MESSAGES_WRITE}.")
        millis_left = ticket.expires_at_seconds * 1000 - self._clock()
        if millis_left <= 0:
            raise Unauthenticated("The ticket has expired.")
        # The extra day allows for a host whose clock is ahead.
        if millis_left > LONGEST_TTL_SECONDS * 1000 + DAY:
            raise Unauthenticated("The ticket lasts longer than 400 days.")
        return Caller.with_ticket(key.tenant, ticket)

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
