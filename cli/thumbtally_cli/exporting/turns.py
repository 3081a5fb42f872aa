"""A conversation's messages as the turns that a chat template takes."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from thumbtally.client import ApiError, Client, Message
from thumbtally_cli.importing.rows import LeftOut

Turn = dict[str, Any]

_NOT_TEXT = "had a part that is not text, such as an image"


class Remark(NamedTuple):
    """What one rater said of an answer. `thumb` is 1, -1, or None for another type."""

    thumb: int | None
    reasons: list[str]
    comment: str | None
    correction: str | None


class Answer(NamedTuple):
    """A rated message. `lead` is its thumbs up less its thumbs down, and None where it has no thumb."""

    conversation: str
    id: str
    turns: list[Turn]
    """Its ancestors, and then itself."""
    lead: int | None
    remarks: list[Remark]
    """Oldest first."""

    @property
    def corrections(self) -> list[str]:
        return [remark.correction for remark in self.remarks if remark.correction and remark.correction.strip()]

    def corrected(self, correction: str) -> list[Turn]:
        return [*self.turns[:-1], {"role": "assistant", "content": correction}]

    @property
    def why_unlabelled(self) -> str | None:
        return "no thumbs" if self.lead is None else None if self.lead else "as many thumbs up as down"


class TimePosition(NamedTuple):
    sequence: int
    parent: str | None
    role: str


class Tree:
    """One conversation at a time. It waits in a database on disk, since its text has no bound."""

    def __init__(self, client: Client, store: sqlite3.Connection) -> None:
        self.tools: list[dict[str, Any]] | None = None
        self._client, self._store = client, store
        store.execute("CREATE TABLE messages (id PRIMARY KEY, sequence, parent, role, has_stand_ins, turn)")

    def fetch(self, conversation: str) -> None:
        """A conversation that was deleted has no messages."""
        self._store.execute("DELETE FROM messages")
        try:
            for page in self._client.iter_message_pages(conversation):
                self.tools = page.tools
                rows = map(_row, page.messages)
                self._store.executemany("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?)", rows)
        except ApiError as error:
            if error.status != 404:
                raise
            self._store.execute("DELETE FROM messages")

    def place(self, message: str | None) -> TimePosition | None:
        found = self._store.execute("SELECT sequence, parent, role FROM messages WHERE id = ?", [message]).fetchone()
        return TimePosition(*found) if found else None

    def question_of(self, answer: TimePosition) -> str | None:
        """The nearest user ancestor, or the parent if there is none."""
        ancestor = answer.parent
        while place := self.place(ancestor):
            if place.role == "user":
                return ancestor
            ancestor = place.parent
        return answer.parent

    def turns_to(self, answer: str) -> list[Turn]:
        """The answer's ancestors, and then the answer. Raises `LeftOut` if a trainer could not learn from them."""
        climbing = self._climb(answer)
        said, has_stand_ins = next(climbing)
        if _is_blank(said):
            raise LeftOut("the answer is blank" if said["content"] else "the answer's text is not stored")
        if has_stand_ins:
            raise LeftOut(f"the answer {_NOT_TEXT}")
        turns = [said]
        for turn, has_stand_ins in climbing:
            if turn["content"] is None or (turn["role"] == "user" and not turn["content"]):
                raise LeftOut("part of the prompt's text is not stored")
            if has_stand_ins:
                raise LeftOut(f"the prompt {_NOT_TEXT}")
            if not _is_blank(turn):
                turns.append(turn)
            elif turn["role"] != "system":  # A blank system message says nothing, so the prompt is whole without it.
                raise LeftOut("a turn of the prompt is blank")
        if len(turns) == 1:
            raise LeftOut("no message comes before the answer")
        if turns[1]["role"] == "system":
            raise LeftOut("the prompt ends in a system message, which TRL refuses")
        return _with_tools_named(turns[::-1])

    def _climb(self, message: str | None) -> Iterator[tuple[Turn, bool]]:
        query = "SELECT parent, turn, has_stand_ins FROM messages WHERE id = ?"
        while found := self._store.execute(query, [message]).fetchone():
            message, turn, has_stand_ins = found
            yield json.loads(turn), has_stand_ins


def _is_blank(turn: Turn) -> bool:
    return not ((turn["content"] or "").strip() or turn.get("tool_calls"))


def _row(message: Message) -> tuple[object, ...]:
    turn: Turn = {"role": message.role, "content": message.content}
    if message.tool_calls:
        # Chat templates add the content to a string, and fail on a null.
        turn |= {"content": message.content or "", "tool_calls": list(map(_tool_call, message.tool_calls))}
    if message.role == "tool":
        turn |= {key: value for key, value in [("name", message.name), ("tool_call_id", message.tool_call_id)] if value}
    return message.id, message.sequence, message.parent_id, message.role, message.has_stand_ins, json.dumps(turn)


def _tool_call(call: dict[str, Any]) -> dict[str, Any]:
    """OpenAI gives the arguments as JSON text, which a chat template would quote a second time."""
    match call:
        case {"function": {"name": name, "arguments": arguments}}:
            named = {"id": call["id"]} if call.get("id") else {}
            return {**named, "type": "function", "function": {"name": name, "arguments": _parsed(arguments)}}
    return call


def _parsed(arguments: object) -> object:
    """Arguments that are no JSON object stay as the model wrote them, since that may be why it was disliked."""
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(arguments or "{}"), dict):
                # Python reads NaN and half a surrogate pair, and the file could hold neither.
                json.dumps(parsed, allow_nan=False, ensure_ascii=False).encode()
                return parsed
    return arguments


def _with_tools_named(turns: list[Turn]) -> list[Turn]:
    """OpenAI ties a tool's result to its call by id, and some chat templates need the tool's name."""
    names: dict[str, object] = {}
    for turn in turns:
        for call in turn.get("tool_calls", ()):
            match call:
                case {"id": str(call_id), "function": {"name": name}}:
                    names[call_id] = name
        if turn.get("tool_call_id") in names:
            turn.setdefault("name", names[turn["tool_call_id"]])
    return turns
