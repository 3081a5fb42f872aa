"""The messages of one request, each with what its place in the request says about it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from thumbtally.model.messages import NewMessage


class Sent(NamedTuple):
    new: NewMessage
    number: int
    """Its place in the request."""
    position: int
    """Its place in the order in which the messages are stored."""
    said_by: datetime
    """Its `createdAt`, or else that of the next message that follows from it and has one, or else the present time."""
    follows_message_without_id: bool
    """It names no parent, so it is the child of that message."""
    is_first_turn: bool
    is_last_prompt: bool
    """It is the request's last user turn."""
    is_history: bool
    """It comes before the last prompt, or before the last message of a request that has no prompt."""
    is_followed: bool
    """It is not the request's last message."""

    def field_path(self, name: str) -> str:
        """How an error names a field of this message."""
        return f"messages[{self.number}].{name}"


def in_storing_order(messages: Sequence[NewMessage], now: datetime) -> list[Sent]:
    """If all of the messages have an id and a sequence, they go by sequence."""
    indexes = list(range(len(messages)))
    if all(new.id and new.sequence for new in messages):
        indexes.sort(key=lambda index: messages[index].sequence or 0)
    ordered = [messages[index] for index in indexes]

    last = len(ordered) - 1
    first_turn = min((position for position, new in enumerate(ordered) if new.role != "system"), default=None)
    last_prompt = max((position for position, new in enumerate(ordered) if new.role == "user"), default=last)
    times = _times_said_by(ordered, now)
    return [
        Sent(
            new,
            indexes[position],
            position,
            said_by=times[position],
            follows_message_without_id=position > 0 and not ordered[position - 1].id and not new.names_parent,
            is_first_turn=position == first_turn,
            is_last_prompt=position == last_prompt and new.role == "user",
            is_history=position < last_prompt,
            is_followed=position < last,
        )
        for position, new in enumerate(ordered)
    ]


def run_starting_at(messages: Sequence[Sent], position: int) -> list[Sent]:
    """A message and those that follow it by their order alone, up to and including the first that has an id."""
    run = [messages[position]]
    for sent in messages[position + 1 :]:
        if not sent.follows_message_without_id:
            break
        run.append(sent)
    return run


def _times_said_by(ordered: Sequence[NewMessage], now: datetime) -> list[datetime]:
    times = []
    time = now
    child: NewMessage | None = None
    for new in reversed(ordered):
        if child is not None and child.names_parent and (new.id is None or child.parent_id != new.id):
            time = now
        time = new.created_at or time
        times.append(time)
        child = new
    return times[::-1]
