"""The rules of one conversation: who may enter it, and how members and messages are added."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic_core import to_json

from thumbtally.errors import Conflict, ConversationNotFound, InvalidInput
from thumbtally.model.limits import CONTENT_BYTES, EXACT_INTEGERS, MESSAGE_BYTES
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import Conversation, StoredMessage, Tools
from thumbtally.storage.feedback.conversations import ConversationItems
from thumbtally.storage.retry import TransactionConflict


def require_url_safe(field: str, new_id: str) -> None:
    if new_id in (".", ".."):
        raise InvalidInput(field, "must not be . or .., which cannot travel in a URL")


def _require_room(message: Message) -> None:
    """Each field has a limit of its own, but fields can come in separate calls and are stored in one item."""
    if message.tool_calls is None and message.metadata is None and message.name is None and not message.tool_call_id:
        return
    content = len((message.content or "").encode())
    if message.tool_calls and content + len(to_json(message.tool_calls)) > CONTENT_BYTES:
        raise InvalidInput("toolCalls", f"with the message's content, must be at most 256 KB ({CONTENT_BYTES} bytes)")
    others = message.model_dump_json(by_alias=True, exclude_defaults=True, exclude={"content"})
    if content + len(others.encode()) > MESSAGE_BYTES:
        raise InvalidInput("content", f"with the message's other fields, must be at most {MESSAGE_BYTES} bytes")


@dataclass(frozen=True)
class Transcript:
    items: ConversationItems

    @property
    def header(self) -> Conversation:
        return self.items.header() or Conversation()

    def require_live(self) -> None:
        header = self.items.header()
        if header is None or header.deleted:
            raise ConversationNotFound

    def enter(self, rater: str, as_reviewer: bool) -> None:
        """Let a rater in, and make the transaction depend on that."""
        self.items.read_for_entry(rater)
        self.require_live()
        # Depending on the membership also covers a deletion, since the sweeper removes members before anything else.
        if not self.items.has_member(rater):
            if not as_reviewer:
                raise ConversationNotFound
            self.items.depend_on_header()

    def admit(self, user_id: str) -> None:
        self.touch()
        if not self.items.has_member(user_id):
            self.items.add_member(user_id)

    def set_tools(self, tools: Tools, with_a_message: bool) -> None:
        """Tools are as old as the newest message, so those that have expired come back only with a new one."""
        known = self.items.tools()
        if known and known.expired and not with_a_message:
            return
        # They are compared as JSON, because in Python 1 equals 1.0 and True.
        if known is None or to_json(known.definitions) != to_json(tools.definitions):
            self.touch()
            self.items.put_tools(tools)

    def add(
        self, new: NewMessage, message_id: str, now: datetime, named: bool = True, awaits_parent: bool = False
    ) -> StoredMessage:
        sequence = self._take_sequence(new.sequence, message_id)
        parent_id = new.parent_id if new.names_parent else self._id_before(sequence)
        if new.parent_id:
            self._require_earlier(new.parent_id, sequence, new.id)
        settled: dict[str, Any] = {"id": message_id, "sequence": sequence, "parent_id": parent_id}
        settled["created_at"] = new.created_at or now
        message = Message.unchecked(**vars(new) | settled)
        _require_room(message)
        self._extend(message)
        self.items.put_message(stored := StoredMessage(message, named=named, awaits_parent=awaits_parent))
        return stored

    def revise(self, known: StoredMessage, stored: StoredMessage, always: bool = False) -> StoredMessage:
        """This needs no check of the header: a deletion sweeps the message whether it comes before or after."""
        if always or stored != known:
            _require_room(stored.message)
            self.items.put_message(stored, was=known.message)
        return stored

    def give_parent(self, known: StoredMessage, new: NewMessage) -> StoredMessage:
        """Put an imported answer after its ancestors. Its time was only that of a vote, so the host's replaces it."""
        answer = known.message
        assert new.parent_id
        if self._descends_from(new.parent_id, answer.id):
            raise InvalidInput("parentId", f"the parent of message {answer.id} must not be itself, or follow from it")
        parent = self.items.sequence_of(new.parent_id)
        stays = new.sequence == answer.sequence if new.sequence else parent and parent < answer.sequence
        sequence = answer.sequence if stays else self._take_sequence(new.sequence, answer.id)
        self._require_earlier(new.parent_id, sequence, answer.id)
        if not stays and any(each.message.parent_id == answer.id for each in self.items.all_stored()):
            self.items.set_header(replace(self.header, reordered=True))
        place = {"parent_id": new.parent_id, "sequence": sequence, "created_at": new.created_at or answer.created_at}
        moved = replace(known, message=answer.model_copy(update=place), awaits_parent=False)
        self._extend(moved.message)
        return self.revise(known, moved)

    def can_lead_to(self, before: StoredMessage, answer: StoredMessage) -> bool:
        """Whether a message that a call has just before an imported answer can be meant as its parent."""
        return not before.awaits_parent and not self._descends_from(before.message.id, answer.message.id)

    def latest_attached_message_id(self) -> str | None:
        """The id of the latest message, but for imported answers that wait for their ancestors, and their replies."""
        latest, waiting = None, set[str]()
        for stored in sorted(self.items.all_stored(), key=lambda stored: stored.message.sequence):
            if stored.awaits_parent or stored.message.parent_id in waiting:
                waiting.add(stored.message.id)
            else:
                latest = stored.message.id
        return latest

    def touch(self) -> None:
        """Create the conversation, or depend on its not having been deleted meanwhile."""
        if self.items.header():
            self.items.depend_on_header()
        else:
            self.items.set_header(Conversation())

    def _take_sequence(self, wanted: int | None, message_id: str) -> int:
        last = self.header.last_sequence
        sequence = wanted or last + 1
        if sequence >= EXACT_INTEGERS:
            raise InvalidInput("sequence", f"must be less than {EXACT_INTEGERS}")
        if sequence <= last and (taken := self.items.message_at(sequence)):
            if taken.message.id == message_id:
                raise TransactionConflict
            raise Conflict(f"Sequence {sequence} is taken by message {taken.message.id}. Leave sequence out.")
        return sequence

    def _require_earlier(self, parent_id: str, sequence: int, child_id: str | None) -> None:
        if not ((parent := self.items.sequence_of(parent_id)) and parent < sequence):
            child = f"message {child_id}" if child_id else "a message"
            raise InvalidInput("parentId", f"the parent of {child} must be an earlier message")

    def _extend(self, message: Message) -> None:
        """The header is rewritten for every new place, so that two writers cannot settle on one sequence or parent."""
        header = self.header
        if message.sequence > header.last_sequence:
            header = replace(header, last_sequence=message.sequence, last_message_id=message.id)
        self.items.set_header(header)

    def _descends_from(self, message_id: str, ancestor_id: str) -> bool:
        parents = {stored.message.id: stored.message.parent_id for stored in self.items.all_stored()}
        climbing: str | None = message_id
        while climbing and climbing != ancestor_id:
            climbing = parents.pop(climbing, None)
        return climbing is not None

    def _id_before(self, sequence: int) -> str | None:
        if sequence > self.header.last_sequence:
            return self.header.last_message_id
        before = self.items.message_before(sequence)
        return before.id if before else None
