"""Registering conversations, and reading them back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from thumbtally.errors import Conflict, ConversationNotFound
from thumbtally.model import revising
from thumbtally.model.identity import random_id
from thumbtally.model.instants import Clock, from_millis
from thumbtally.model.matching import Digests
from thumbtally.model.messages import Message, MessageInfo, MessagePatch, NewMessage, PlacedMessage
from thumbtally.model.permissions import Caller
from thumbtally.model.records import Record
from thumbtally.model.stored import Tools
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import MessageRef, TenantData
from thumbtally.usecases.registering import Registering
from thumbtally.usecases.transcript import Transcript, require_url_safe


class Exchange(NamedTuple):
    prompt: str | None = None
    completion: str | None = None


def _message_of(record: Record) -> MessageRef | None:
    return (record.conversation_id, record.message_id) if record.conversation_id and record.message_id else None


@dataclass(frozen=True)
class Conversations:
    store: FeedbackStore
    clock: Clock
    digests: Digests

    def register(
        self,
        tenant: str,
        conversation_id: str,
        members: Sequence[str],
        messages: Sequence[NewMessage],
        tools: list[dict[str, Any]] | None = None,
    ) -> list[Message]:
        """The whole batch is checked before any of it is written. Returns the messages with their ids and sequences."""
        ids, parents = [new.id for new in messages if new.id], [new.parent_id for new in messages if new.parent_id]

        def decide(data: TenantData) -> list[Message]:
            transcript = Transcript(items := data.conversation(conversation_id))
            items.read_for_registering(members, ids, parents, tools=tools is not None)
            if transcript.header.deleted:
                raise Conflict("This conversation was deleted, and its id is not used again. Register under a new id.")
            if items.header() is None:
                require_url_safe("conversationId", conversation_id)
                transcript.touch()
            for member in members:
                transcript.admit(member)
                data.end_step()
            last = transcript.header.last_sequence
            placed = Registering(transcript, messages, self.digests, from_millis(self.clock())).run(data.end_step)
            if tools is not None:
                transcript.set_tools(Tools(tools), with_a_message=transcript.header.last_sequence > last)
            return placed

        return self.store.transact(tenant, decide)

    def patch(self, tenant: str, conversation_id: str, message_id: str, patch: MessagePatch) -> Message:
        def decide(data: TenantData) -> Message:
            transcript = Transcript(items := data.conversation(conversation_id))
            items.read_for_registering((), [message_id])
            transcript.require_live()
            if (known := items.message(message_id)) is None:
                raise ConversationNotFound
            # It is always written, since Python takes metadata of 1 and of true for equal.
            return transcript.revise(known, revising.patched(known, patch, self.digests), always=True).message

        return self.store.transact(tenant, decide)

    def say(self, caller: Caller, conversation_id: str, text: str) -> PlacedMessage:
        """Append a member's own message."""
        message_id, new = random_id(), NewMessage(role="user", content=text, user_id=caller.rater)

        def decide(data: TenantData) -> PlacedMessage:
            transcript = Transcript(items := data.conversation(conversation_id))
            items.read_for_entry(caller.rater, message_id=message_id)
            transcript.enter(caller.rater, as_reviewer=False)
            # The message is already there if an earlier attempt landed unacknowledged.
            return items.info(message_id) or transcript.add(new, message_id, from_millis(self.clock())).message

        return self.store.transact(caller.tenant, decide)

    def messages(self, tenant: str, conversation_id: str, after: int = 0) -> tuple[Iterator[Message], Tools | None]:
        """The messages by sequence, and the tools, for the host."""
        items = self.store.reading(tenant).conversation(conversation_id)
        items.read_for_registering((), (), tools=True)
        Transcript(items).require_live()
        tools = items.tools()
        return items.messages_after(after), None if tools and tools.expired else tools

    def as_member(self, caller: Caller, conversation_id: str, after: int = 0) -> tuple[Iterator[Message], list[Record]]:
        """The messages by sequence, and every rater's selections, oldest first."""
        items = self.store.reading(caller.tenant).conversation(conversation_id)
        Transcript(items).enter(caller.rater, as_reviewer=False)
        selections = [stored.record for stored in items.selections()]
        return items.messages_after(after), selections

    def rated_messages(self, tenant: str, records: Sequence[Record]) -> list[MessageInfo | None]:
        """The message of each record."""
        refs = list(map(_message_of, records))
        found = self.store.reading(tenant).infos(filter(None, refs))
        return [found.get(ref) if ref else None for ref in refs]

    def exchanges(self, tenant: str, records: Sequence[Record]) -> list[Exchange]:
        """The text of each record's message and of its nearest user ancestor. Each step up takes one call."""
        data, refs = self.store.reading(tenant), list(map(_message_of, records))
        climbing = data.infos(filter(None, refs))
        answers, prompts = list(climbing), dict[MessageRef | None, MessageRef]()
        while climbing:
            steps = {ref: (ref[0], info.parent_id) for ref, info in climbing.items() if info.parent_id}
            parents = data.infos(steps.values())
            prompts |= {ref: step for ref, step in steps.items() if step in parents and parents[step].role == "user"}
            climbing = {ref: parents[step] for ref, step in steps.items() if step in parents and ref not in prompts}
        texts: dict[MessageRef | None, str | None] = {
            ref: message.content for ref, message in data.messages([*answers, *prompts.values()]).items()
        }
        return [Exchange(texts.get(prompts.get(ref)), texts.get(ref)) for ref in refs]
