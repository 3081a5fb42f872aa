"""A conversation's messages by their parents, inside one transaction.

A child comes after its parent, so one query from a message on finds all that is below it. System prompts come and go
between the turns of a chat, so the turns are linked as if those were not there.
"""

from collections import defaultdict
from collections.abc import Iterator

from thumbtally.model.messages import Message
from thumbtally.model.stored import StoredMessage
from thumbtally.storage.retry import TransactionConflict
from thumbtally.usecases.transcript import Transcript


class MessageTree:
    """It holds only sequences, so it always gives a message as the transaction has it now."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._items = transcript.items
        self._read_after = transcript.header.last_sequence
        """Every message after this sequence has been read, or was added by this request."""
        self._sequences: dict[str, int] = {}
        self._child_ids: defaultdict[str | None, set[str]] = defaultdict(set)

    def remember(self, message: Message) -> None:
        """Call it for each message that is added or moved, or that gets another parent."""
        self._sequences[message.id] = message.sequence
        self._child_ids[message.parent_id].add(message.id)

    def forget(self, message_id: str) -> None:
        del self._sequences[message_id]

    def get(self, message_id: str) -> StoredMessage:
        """A message that is known to exist."""
        if message_id not in self._sequences:
            self._read_from(0)
        stored = self._find(message_id)
        if stored is None:
            # The message that names this one is visible and this one is not, so half of a transaction was read.
            raise TransactionConflict
        return stored

    def everything(self) -> list[StoredMessage]:
        self._read_from(0)
        return self._in_order(set(self._sequences))

    def latest(self) -> StoredMessage:
        """The last of the messages that were read or remembered."""
        return self.get(max(self._sequences, key=self._sequences.__getitem__))

    def children(self, parent_id: str | None) -> list[StoredMessage]:
        """Oldest first. Nothing is read for the conversation's latest message, or for one that this request added."""
        if self._read_after > 0:
            self._read_from(self._sequence_before_children(parent_id))
        candidates = self._in_order(self._child_ids[parent_id])
        return [stored for stored in candidates if stored.message.parent_id == parent_id]

    def turns_after(self, turn_id: str | None) -> list[StoredMessage]:
        """The turns that directly follow this one. None stands for the start of the conversation."""
        return [stored for stored in self._up_to_next_turns(turn_id) if stored.message.role != "system"]

    def system_prompts_after(self, turn_id: str | None) -> list[StoredMessage]:
        """The system prompts between this turn and any next one."""
        return [stored for stored in self._up_to_next_turns(turn_id) if stored.message.role == "system"]

    def turn_at(self, message_id: str | None) -> str | None:
        """The id of the message if that is a turn, or else that of the nearest turn above it."""
        while message_id is not None:
            info = self._items.known_info(message_id)
            if info is None or info.role != "system":
                break
            message_id = info.parent_id
        return message_id

    def system_ancestors(self, parent_id: str | None) -> tuple[str, ...]:
        """The ids of the system prompts above a child of this parent, oldest first."""
        system_ids = []
        while parent_id is not None:
            parent = self.get(parent_id).message
            if parent.role == "system":
                system_ids.append(parent.id)
            parent_id = parent.parent_id
        return tuple(reversed(system_ids))

    def _up_to_next_turns(self, turn_id: str | None) -> Iterator[StoredMessage]:
        parent_ids = [turn_id]
        while parent_ids:
            for stored in self.children(parent_ids.pop()):
                yield stored
                if stored.message.role == "system":
                    parent_ids.append(stored.message.id)

    def _sequence_before_children(self, parent_id: str | None) -> int:
        # In a reordered conversation a child can come before its parent.
        if parent_id is None or self._transcript.header.reordered:
            return 0
        return self._sequences.get(parent_id) or self._items.sequence_of(parent_id) or 0

    def _read_from(self, after: int) -> None:
        if after >= self._read_after:
            return
        for stored in self._items.messages_between(after, self._read_after):
            self.remember(stored.message)
        self._read_after = after

    def _find(self, message_id: str) -> StoredMessage | None:
        if message_id not in self._sequences:
            return None
        return self._items.message_at(self._sequences[message_id])

    def _in_order(self, message_ids: set[str]) -> list[StoredMessage]:
        found = [stored for stored in map(self._find, message_ids) if stored is not None]
        return sorted(found, key=lambda stored: stored.message.sequence)
