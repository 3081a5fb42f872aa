"""Digests, and the ids made from them. Stored data depends on every byte of these."""

import base64
import hashlib
import json
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

_VOTE_ID = re.compile(r"fb_([a-z2-7]{20})([a-z2-7]{16})([a-z2-7]{16})")
_STAND_IN = re.compile(r"thumbtally-digest:([a-z2-7]{20})")
_as_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def digest(*parts: object, length: int = 20) -> str:
    """The parts go in as a JSON array, so `a#b` + `c` never meets `a` + `b#c`, and key order does not count."""
    return base64.b32encode(hashlib.sha256(_as_json(parts).encode()).digest()[:20]).decode().lower()[:length]


@lru_cache(maxsize=4096)
def id_digest(*ids: str, length: int = 20) -> str:
    """The digest of short ids, cached because one vote asks for the same few two dozen times."""
    return digest(*ids, length=length)


def placeholder_conversation_id(conversation: str) -> str:
    """An id that leads to a conversation whose own id was never stored, as was so before format 3."""
    return f"thumbtally-digest:{conversation}"


def is_placeholder_conversation_id(conversation_id: str) -> bool:
    return _STAND_IN.fullmatch(conversation_id) is not None


def conversation_digest(conversation_id: str) -> str:
    stand_in = _STAND_IN.fullmatch(conversation_id)
    return stand_in[1] if stand_in else id_digest(conversation_id)


def random_id() -> str:
    return secrets.token_hex(16)


class VoteAddress(NamedTuple):
    conversation: str
    history: str
    vote: str


def vote_address(feedback_id: str) -> VoteAddress | None:
    match = _VOTE_ID.fullmatch(feedback_id)
    return VoteAddress(*match.groups()) if match else None
