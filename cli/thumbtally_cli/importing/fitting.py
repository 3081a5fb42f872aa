"""Text that has no room in its own field goes in the record's metadata."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from thumbtally.model.limits import COMMENT_LENGTH, METADATA_BYTES


def fit(fields: dict[str, Any], is_log: bool) -> Iterator[str]:
    """Changes the row, and yields a remark for each change."""
    if isinstance(comment := fields.get("comment"), str) and len(comment := comment.strip()) > COMMENT_LENGTH:
        fields["comment"] = comment[:COMMENT_LENGTH]
        yield f"the comment is cut to {COMMENT_LENGTH:,} characters, and {_keep(fields, 'fullComment', comment)}"
    if is_log and "messageId" not in fields and isinstance(fields.get("prompt"), str):
        yield f"with no answer, the prompt is no message, and {_keep(fields, 'prompt', fields.pop('prompt'))}"


def _keep(fields: dict[str, Any], key: str, text: str) -> str:
    metadata = fields.get("metadata", {})

    def size(length: int) -> int:
        written = json.dumps(metadata | {key: text[:length]}, ensure_ascii=False, separators=(",", ":"))
        return len(written.encode(errors="replace"))

    if not isinstance(metadata, dict) or key in metadata or size(1) > METADATA_BYTES:
        return "metadata has no room for it"
    longest = min(len(text), METADATA_BYTES)
    if size(longest) > METADATA_BYTES:
        longest = bisect_right(range(longest), METADATA_BYTES, key=size) - 1
    fields["metadata"] = metadata | {key: text[:longest]}
    return f"{'all of it' if longest == len(text) else 'as much as fits'} is in metadata.{key}"
