"""Reading a gateway event: the credential, the rater, the query and the body."""

import base64
import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from thumbtally.errors import BodyTooLarge, InvalidInput, Unauthenticated
from thumbtally.model.limits import BODY_BYTES

Event = Mapping[str, Any]


def credential_in(event: Event) -> str:
    credential: str = event["headers"].get("x-api-key") or _bearer_token_in(event)
    if not credential.strip():
        raise Unauthenticated("Send a key or a token, as X-API-Key or as Authorization: Bearer.")
    return credential.strip()


def _bearer_token_in(event: Event) -> str:
    authorization: str = event["headers"].get("authorization", "")
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return ""
    return token


def rater_in(event: Event) -> str | None:
    rater: str = event["headers"].get("x-on-behalf-of", "")
    if len(rater) > 200:
        raise InvalidInput("X-On-Behalf-Of", "must be at most 200 characters")
    return rater or None


def query_in(event: Event) -> dict[str, str | list[str]]:
    """A repeated parameter is a list. The raw string is read because the gateway joins repeats with commas."""
    try:
        parsed = parse_qs(event.get("rawQueryString", ""), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise InvalidInput("query", "must be percent-encoded UTF-8") from None
    return {name: values[0] if len(values) == 1 else values for name, values in parsed.items()}


def bytes_in(event: Event) -> bytes:
    body: str = event.get("body") or ""
    raw = base64.b64decode(body) if event.get("isBase64Encoded") else body.encode(errors="surrogatepass")
    if len(raw) > BODY_BYTES:
        raise BodyTooLarge(f"body: must be at most 1 MB ({BODY_BYTES} bytes)")
    return raw


def json_object(raw: bytes) -> dict[str, Any]:
    try:
        document = json.loads(raw.decode("utf-8-sig"))
    except RecursionError:
        raise InvalidInput("body", "is nested too deeply; metadata may have at most 20 levels") from None
    except ValueError:
        raise InvalidInput("body", "must be JSON, in UTF-8") from None
    if not isinstance(document, dict):
        raise InvalidInput("body", "must be a JSON object")
    return document
