"""User tokens: short-lived JWTs that a secret key mints for a browser."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import jwt
from botocore.exceptions import BotoCoreError, ClientError

from thumbtally.errors import Unavailable
from thumbtally.model.instants import MINUTE, Clock, from_millis
from thumbtally.model.permissions import Caller

_ISSUER = "thumbtally"
_ALGORITHM = "HS256"


class Bearer(NamedTuple):
    tenant: str
    user_id: str
    key_id: str | None = None
    """The key that minted the token, which dies with it. None for the deployer's own sign-in."""


class SigningSecret:
    """The secret in Secrets Manager. Its previous version still verifies, so replacing it signs nobody out."""

    def __init__(self, client: Any, secret_id: str, clock: Clock) -> None:
        self._client, self._secret_id, self._clock = client, secret_id, clock
        self._cached = lru_cache(maxsize=8)(self._read)

    def current(self) -> tuple[str, str]:
        """Its version id and its value."""
        found = self._cached("AWSCURRENT", self._clock() // (5 * MINUTE))
        assert found
        return found

    def of_version(self, version: object) -> str | None:
        if version == (current := self.current())[0]:
            return current[1]
        # Another function may have seen a replacement first. Looking again is limited, since anyone can name a version.
        staged = (self._cached(stage, self._clock() // 1000) for stage in ("AWSCURRENT", "AWSPREVIOUS"))
        return next((found[1] for found in staged if found and found[0] == version), None)

    def _read(self, stage: str, _period: int) -> tuple[str, str] | None:
        try:
            answer = self._client.get_secret_value(SecretId=self._secret_id, VersionStage=stage)
        except (BotoCoreError, ClientError) as error:
            if stage == "AWSPREVIOUS" and isinstance(error, self._client.exceptions.ResourceNotFoundException):
                return None
            raise Unavailable("The signing secret could not be read. Repeat the call.") from error
        return answer["VersionId"], answer["SecretString"]


class Tokens:
    def __init__(self, secret: SigningSecret, clock: Clock, sign_in: Callable[[str], Bearer | None] | None) -> None:
        self._secret, self._clock, self._sign_in = secret, clock, sign_in

    def mint(self, caller: Caller, user_id: str, ttl_seconds: int) -> tuple[str, datetime]:
        expires = self._clock() + ttl_seconds * 1000
        claims = {"iss": _ISSUER, "sub": user_id, "tenant": caller.tenant, "key": caller.key_id, "exp": expires / 1000}
        version, secret = self._secret.current()
        return jwt.encode(claims, secret, _ALGORITHM, headers={"kid": version}), from_millis(expires)

    def read(self, token: str) -> Bearer | None:
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") != _ALGORITHM:
                return self._sign_in(token) if self._sign_in else None
            if (secret := self._secret.of_version(header.get("kid"))) is None:
                return None
            # PyJWT would round the expiry down to a second, and read its own clock.
            claims = jwt.decode(token, secret, [_ALGORITHM], issuer=_ISSUER, options={"verify_exp": False})
        except (jwt.InvalidTokenError, RecursionError):
            return None
        return Bearer(claims["tenant"], claims["sub"], claims["key"]) if self._clock() < claims["exp"] * 1000 else None
