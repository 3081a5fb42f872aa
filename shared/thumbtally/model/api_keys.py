"""The hash and the id that are derived from an API key's secret. The secret itself is never stored."""

import hashlib
import hmac

from thumbtally.model.permissions import ApiKey


def hash_secret(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def key_id_of(secret: str) -> str:
    return f"key_{hash_secret(secret)[:20]}"


def is_jwt(credential: str) -> bool:
    return credential.startswith("eyJ") and credential.count(".") == 2


def is_secret_of(secret: str, key: ApiKey) -> bool:
    return hmac.compare_digest(hash_secret(secret), key.secret_hash)
