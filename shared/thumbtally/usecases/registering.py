"""One call that registers messages: which of them are stored already, and where the others go."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from thumbtally.model import revising
from thumbtally.model.identity import random_id
from thumbtally.model.matching import Digests, may_be_same
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage
from thumbtally.storage.retry import TransactionConflict
from thumbtally.usecases.transcript import Transcript, require_url_safe


class _Children:
    """Finds messages by their parent. A child comes after its parent, so one pass forward serves a whole history."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript, self._items, self._last = transcript, transcript.items, transcript.header.last_sequence
        self._sequences: defaultdict[str | None, set[int]] = defaultdict(set)
        self._read_after = self._last
        self._unread: Iterator[StoredMessage] = iter(())

    def note(self, message: Message) -> None:
        self._sequences[message.parent_id].add(message.sequence)

    def of(self, parent_id: str | None) -> Iterator[StoredMessage]:
        """Oldest first. Nothing is read for the conversation's latest message, or for one that this call added."""
        after = (self._items.sequence_of(parent_id) or 0) if parent_id and not self._transcript.header.reordered else 0
        if after < self._read_after:
            self._read_after, self._unread = after, self._items.messages_between(after, self._last)
        for sequence in sorted(self._sequences[parent_id]):
            if (known := self._items.message_at(sequence)) and known.message.parent_id == parent_id:
                yield known
        if after < self._last:
            for known in self._unread:
                self.note(known.message)
                if known.message.parent_id == parent_id:
                    yield known


class Registering:
    def __init__(self, transcript: Transcript, messages: Sequence[NewMessage], digests: Digests, now: datetime) -> None:
        self._transcript, self._items = transcript, transcript.items
        self._messages, self._digests, self._now = messages, digests, now
        self._children = _Children(transcript)
        self._with_gaps: list[tuple[str, NewMessage]] = []
        known = (self._items.message(new.id) for new in messages if new.id)
        self._brings_ancestors = any(each and each.awaits_parent for each in known)

    def run(self, end_step: Callable[[], None]) -> list[Message]:
        """Each message is a step. Returns them in the order of the call, with their ids and sequences."""
        in_order = list(enumerate(self._messages))
        if all(new.id and new.sequence for new in self._messages):
            in_order.sort(key=lambda placed: placed[1].sequence or 0)
        before: StoredMessage | None = None
        follows_unnamed = False
        placed: dict[int, Message] = {}
        for number, new in in_order:
            if not new.names_parent and (follows_unnamed or not new.id):
                new = new.under(before.message.id if before else None)
            before = self._named(number, new, new.id, before) if new.id else self._unnamed(new)
            follows_unnamed = not new.id
            self._children.note(before.message)
            placed[number] = before.message
            end_step()
        # The gaps of matched messages are filled last, so that one call reads what all of them need.
        self._items.read_for_registering((), [message_id for message_id, _ in self._with_gaps])
        for message_id, new in self._with_gaps:
            if (known := self._items.message(message_id)) is None:
                # Only one of the message's two items is visible, so half of a transaction was read.
                raise TransactionConflict
            self._transcript.revise(known, revising.gaps_filled(known, new))
            end_step()
        return [placed[number] for number in range(len(placed))]

    def _unnamed(self, new: NewMessage) -> StoredMessage:
        if known := self._match(new):
            if revising.gaps_filled(known, new) != known:
                self._with_gaps.append((known.message.id, new))
            return known
        return self._transcript.add(new, random_id(), self._now, named=False)

    def _match(self, new: NewMessage) -> StoredMessage | None:
        """Of equal messages the oldest is taken, so that a later twin never moves a history to another branch."""
        unsure = None
        for known in self._children.of(new.parent_id):
            if may_be_same(known, new):
                unsure = unsure or known
            elif self._digests.is_same(known, new):
                return known
        return unsure

    def _named(self, number: int, new: NewMessage, message_id: str, before: StoredMessage | None) -> StoredMessage:
        if (known := self._items.message(message_id)) is None:
            require_url_safe(f"messages[{number}].id", message_id)
            if self._brings_ancestors and not new.names_parent and not new.sequence:
                # The conversation's latest message may be the very answer that this one leads up to.
                new = new.under(before.message.id if before else self._transcript.latest_attached_message_id())
            return self._transcript.add(new, message_id, self._now)
        if known.awaits_parent:
            if new.parent_id:
                known = self._transcript.give_parent(known, new)
            elif not new.names_parent and before and self._transcript.can_lead_to(before, known):
                known = self._transcript.give_parent(known, new.under(before.message.id))
        return self._transcript.revise(known, revising.revised(known, new, self._digests))
