"""Sign-in: verifying the JWTs of the deployer's own OpenID Connect issuer, with the keys that it publishes.

`jwt.PyJWKClient` could fetch the keys, but it reads no discovery document, follows no redirect, and has only a fixed
time-out for its socket, which cannot hold a request's deadline.
"""

import json
import urllib.request
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any, NamedTuple

import jwt
from pydantic import TypeAdapter, ValidationError

from thumbtally import deadline
from thumbtally.auth.tokens import SignInVerifier, TokenHolder
from thumbtally.errors import Unavailable
from thumbtally.model.instants import MINUTE, Clock
from thumbtally.model.limits import Name

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
_KEY_CACHE_MILLIS = 10 * MINUTE
_REFETCH_AFTER_MILLIS = 1000
_TIMEOUT_SECONDS = 5
_USER_ID = TypeAdapter(Name)
# Each required parameter of the template, and the environment variable that holds it.
_PARAMETERS = {"OidcIssuer": "OIDC_ISSUER", "OidcAudience": "OIDC_AUDIENCE", "OidcTenant": "OIDC_TENANT"}
# The front ends of some issuers refuse urllib's own user agent.
_HEADERS = {"User-Agent": "Thumbtally", "Accept": "application/json"}


class SignInSettings(NamedTuple):
    issuer: str
    audience: str
    tenant: str
    audience_claim: str
    """The name of the claim that must hold the audience."""


def sign_in_from(environment: Mapping[str, str], clock: Clock) -> SignInVerifier | None:
    """None if sign-in is off. An incomplete configuration fails only the issuer's JWTs, so user tokens still work."""
    missing = [parameter for parameter, variable in _PARAMETERS.items() if not environment.get(variable)]
    if len(missing) == len(_PARAMETERS):
        return None

    def half_configured(_token: str) -> None:
        raise Unavailable(f"Sign-in is only half configured. Deploy with {' and '.join(missing)} set.")

    if missing:
        return half_configured
    settings = SignInSettings(
        issuer=environment["OIDC_ISSUER"],
        audience=environment["OIDC_AUDIENCE"],
        tenant=environment["OIDC_TENANT"],
        audience_claim=environment.get("OIDC_AUDIENCE_CLAIM") or "aud",
    )
    return SignIn(settings, clock).verify


class SignIn:
    def __init__(self, settings: SignInSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        listed_audiences = {audience.strip() for audience in settings.audience.split(",")}
        # The whole text counts too, since one audience may have a comma in it.
        self._audiences = {settings.audience, *listed_audiences} - {""}
        self._issuer = settings.issuer
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched_at = -_KEY_CACHE_MILLIS

    def verify(self, token: str) -> TokenHolder | None:
        """For a token that is not valid, this returns None or raises PyJWT's `InvalidTokenError`."""
        key_id = jwt.get_unverified_header(token).get("kid")
        key = self._key(key_id)
        if key is None:
            return None
        try:
            claims = jwt.decode(
                token,
                key.key,
                _ALGORITHMS,
                issuer=self._issuer,
                options={"require": ["exp", "sub"], "verify_iat": False, "verify_aud": False},
            )
            user_id = _USER_ID.validate_python(claims["sub"])
        except ValidationError:
            return None
        except (jwt.InvalidKeyError, TypeError):
            # The token names an algorithm that does not fit the key.
            return None
        if not self._has_our_audience(claims):
            return None
        return TokenHolder(self._settings.tenant, user_id)

    def _has_our_audience(self, claims: Mapping[str, Any]) -> bool:
        """PyJWT can check only `aud`, which Cognito's access tokens and Clerk's session tokens lack."""
        claimed = claims.get(self._settings.audience_claim)
        if not isinstance(claimed, list):
            claimed = [claimed]
        return any(audience in claimed for audience in self._audiences)

    def _key(self, key_id: str | None) -> jwt.PyJWK | None:
        age = self._clock() - self._fetched_at
        # An unknown id may be that of a new key. Anyone can make one up, so it causes at most one fetch a second.
        may_be_new = key_id not in self._keys and age >= _REFETCH_AFTER_MILLIS
        if age >= _KEY_CACHE_MILLIS or may_be_new:
            try:
                self._fetch_keys()
            except (OSError, HTTPException, ValueError, KeyError, TypeError, AttributeError, jwt.PyJWTError) as error:
                raise Unavailable(
                    "The sign-in issuer's keys could not be read. Repeat the call, and if this lasts, check OidcIssuer."
                ) from error
        return self._keys.get(key_id)

    def _fetch_keys(self) -> None:
        base = self._settings.issuer.rstrip("/")
        discovery = _fetch_json(f"{base}/.well-known/openid-configuration")
        key_set = jwt.PyJWKSet.from_dict(_fetch_json(discovery["jwks_uri"]))
        # `iss` must match exactly, and only the issuer knows whether its name ends in a slash, as Auth0's does.
        if discovery.get("issuer") in (base, base + "/"):
            self._issuer = discovery["issuer"]
        self._keys = {key.key_id: key for key in key_set.keys}
        self._fetched_at = self._clock()


def _fetch_json(url: str) -> Any:
    """Read JSON from the URL within the request's deadline."""
    seconds = deadline.at_most(_TIMEOUT_SECONDS)

    def read() -> Any:
        request = urllib.request.Request(url, headers=_HEADERS)
        with urllib.request.urlopen(request, timeout=seconds) as response:
            return json.load(response)

    # A thread does the reading, because a socket's time-out covers neither a slow name server nor a slow response.
    executor = ThreadPoolExecutor(1)
    future = executor.submit(read)
    executor.shutdown(wait=False)
    return future.result(seconds)
