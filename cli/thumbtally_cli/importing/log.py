"""Fills in what a team's own log lacks: reads thumbs from words, and derives ids from content."""

import re
import sqlite3
import unicodedata
from typing import Any

from pydantic.alias_generators import to_camel

from thumbtally.model.attribution import ATTRIBUTION_FIELDS
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.identity import digest
from thumbtally.model.instants import to_millis
from thumbtally.model.records import USER_SOURCE
from thumbtally_cli.importing.mapping import Mapping
from thumbtally_cli.importing.rows import BadFile, LeftOut

_WORDS = {
    1: "1, +1, yes, y, up, thumbs up, like, liked, good, positive, true, helpful, 👍",
    0: "0, -1, no, n, down, thumbs down, dislike, disliked, bad, negative, false, not helpful, unhelpful, 👎",
    None: "none, null, n/a",
}
# Spaces, joining marks, skin tones and the selector of an emoji's style do not change a word.
_IGNORED = re.compile(r"[\s_\U0001f3fb-\U0001f3ff\ufe0f]|(?<=[a-z])-")
_VALUE_OF_WORD = {_IGNORED.sub("", word): thumb for thumb, words in _WORDS.items() for word in words.split(",")}
_ANSWER_FIELDS = ("prompt", "completion", *map(to_camel, ATTRIBUTION_FIELDS))


def _word(value: object) -> str:
    return _IGNORED.sub("", str(value).casefold()).removesuffix(".0")


def _with_normalized_text(fields: dict[str, Any]) -> dict[str, Any]:
    """Saving a file again can change its line ends and its Unicode form, which must not make its rows new."""
    normalized = dict(fields)
    for name in ("prompt", "completion", "comment"):
        text = fields.get(name)
        if isinstance(text, str):
            normalized[name] = unicodedata.normalize("NFC", text).replace("\r\n", "\n")
    return normalized


class ThumbReader:
    """Reads the values of one file, which must agree on whether down is 0 or -1."""

    def __init__(self, mapping: Mapping) -> None:
        self._is_log = mapping.is_log
        self._is_untyped = mapping.is_log and not mapping.gives("feedbackType")
        self._downs: set[str] = set()

    def set_value(self, fields: dict[str, Any], place: str) -> None:
        if "feedbackId" in fields and "reviewStatus" in fields and not self._is_log:
            return  # An export has both, and says exactly what was stored.
        value = fields.get("value")
        if self._is_log and (value is None or not str(value).strip()):
            raise LeftOut("no verdict")
        if self._is_untyped or str(fields.get("feedbackType")).casefold() == THUMBS.name:
            fields["feedbackType"] = THUMBS.name
            if value is not None:
                fields["value"] = self._thumb(value, bool(fields.get("messageId") or fields.get("completion")), place)
        elif self._is_log and isinstance(value, bool):
            fields["value"] = int(value)

    def _thumb(self, value: object, is_vote: bool, place: str) -> object:
        word = _word(value)
        if word.startswith("'") and word[1:] in _VALUE_OF_WORD and not self._is_untyped:
            return str(value)[1:]
        if word not in _VALUE_OF_WORD:
            if self._is_untyped:
                advice = "name the type with --set feedbackType=NAME, or the file's tool with --from, or mend the cell"
                raise BadFile(f"{place}: value: {str(value)[:40]!r} is no thumb, and no column gives a type; {advice}")
            if self._is_log:
                raise ValueError(f"value: {str(value)[:40]!r} is no thumb, such as yes, no, up, down, 1 or 0")
            return value
        if not self._is_log:
            # In our own layout numbers are kept as they are, except that -1 in a vote is a thumbs-down.
            keeps_number = word[-1].isdigit() and not (is_vote and value == -1)
            if keeps_number or _VALUE_OF_WORD[word] is None:
                return value
        if _VALUE_OF_WORD[word] is None:
            raise LeftOut("no verdict")
        self._downs |= {word} & {"0", "-1"}
        if len(self._downs) > 1:
            advice = "empty the cells that are no verdict, or give --set feedbackType=NAME to keep the numbers"
            raise BadFile(f"{place}: value: the file has both 0 and -1, so 0 may not be a thumbs-down; {advice}")
        return _VALUE_OF_WORD[word]


class IdDeriver:
    """The same rows get the same ids in any order and in any longer copy. Stored data depends on every digest here."""

    def __init__(self, store: sqlite3.Connection, mapping: Mapping) -> None:
        self._store, self._is_log = store, mapping.is_log
        store.executescript("DROP TABLE IF EXISTS copies; CREATE TABLE copies (row PRIMARY KEY, count) WITHOUT ROWID")

    def set_ids(self, fields: dict[str, Any]) -> bool:
        """Returns whether the row names no rater, and so was given an anonymous one."""
        has_message_ids = "conversationId" in fields and "messageId" in fields
        has_answer_text = not has_message_ids and bool(str(fields.get("completion", "")).strip())
        if not (self._is_log or has_answer_text) or "timestamp" not in fields:
            return False
        rater = fields.get("feedbackUserId")
        if rater is None:
            fields["feedbackUserId"] = self._anonymous_rater(fields)
        if has_message_ids:
            return rater is None
        is_users = fields.get("feedbackSource", USER_SOURCE) == USER_SOURCE
        if rater and is_users and has_answer_text and "conversationId" in fields:
            # The log's conversation may have other members, and there an erasure finds a prompt only by its userId.
            fields.setdefault("userId", rater)
        # Without its conversation an id may be no more than a position, which many answers share.
        if "messageId" in fields:
            fields.setdefault("generationId", fields.pop("messageId"))
        if has_answer_text:
            content = _with_normalized_text({name: fields[name] for name in _ANSWER_FIELDS if name in fields})
            answer = digest(content)
            # The members of a conversation can read each other, so two named people never share one.
            conversation = digest(rater, fields.get("userId"), content.get("prompt", answer))
            fields.setdefault("conversationId", f"log-{conversation}")
            fields["messageId"] = f"answer-{answer}"
        else:
            fields.pop("completion", None)
            fields.setdefault("feedbackSource", USER_SOURCE)  # The server gives this to the log's other rows.
            if "conversationId" in fields:
                fields.setdefault("threadId", fields.pop("conversationId"))
        return rater is None

    def _anonymous_rater(self, fields: dict[str, Any]) -> str:
        """Identical rows are numbered, since each is a vote."""
        if "feedbackId" in fields:
            return f"anonymous-{digest(fields['feedbackId'])}"
        row = digest(_with_normalized_text(fields) | {"timestamp": to_millis(fields["timestamp"]), "updatedAt": None})
        count = "INSERT INTO copies VALUES (?, 1) ON CONFLICT (row) DO UPDATE SET count = count + 1"
        self._store.execute(count, [row])
        [number] = self._store.execute("SELECT count FROM copies WHERE row = ?", [row]).fetchone()
        return f"anonymous-{digest(row, number)}"
