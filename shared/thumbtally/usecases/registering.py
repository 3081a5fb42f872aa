"""Registering the messages of one request: which of them are stored already, and where the new ones go.

A message with an id is found by that id. A message without one is matched against the children of its parent by its
role and text, so a host can send a chat's whole history with every answer and nothing is stored twice.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from thumbtally.model import revising
from thumbtally.model.identity import random_id, require_url_safe
from thumbtally.model.matching import Digests, matches_any_text
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage
from thumbtally.storage.retry import TransactionConflict
from thumbtally.usecases.transcript import Transcript


class _ChildFinder:
    """Finds messages by their parent. A child comes after its parent, so one query serves a whole history."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._items = transcript.items
        self._last_stored = transcript.header.last_sequence
        """The last sequence before this request added any message."""
        self._sequences_by_parent: defaultdict[str | None, set[int]] = defaultdict(set)
        self._query_starts_after = self._last_stored
        self._unread: Iterator[StoredMessage] = iter(())

    def remember(self, message: Message) -> None:
        self._sequences_by_parent[message.parent_id].add(message.sequence)

    def children_of(self, parent_id: str | None) -> Iterator[StoredMessage]:
        """Oldest first. Nothing is read for the conversation's latest message, or for one that this request added."""
        after = self._sequence_before_children(parent_id)
        if after < self._query_starts_after:
            self._query_starts_after = after
            self._unread = self._items.messages_between(after, self._last_stored)
        for sequence in sorted(self._sequences_by_parent[parent_id]):
            known = self._items.message_at(sequence)
            if known and known.message.parent_id == parent_id:
                yield known
        if after >= self._last_stored:
            return
        for known in self._unread:
            self.remember(known.message)
            if known.message.parent_id == parent_id:
                yield known

    def _sequence_before_children(self, parent_id: str | None) -> int:
        # In a reordered conversation a child can come before its parent.
        if not parent_id or self._transcript.header.reordered:
            return 0
        return self._items.sequence_of(parent_id) or 0


class Registration:
    """The messages of one request, inside one transaction."""

    def __init__(self, transcript: Transcript, messages: Sequence[NewMessage], digests: Digests, now: datetime) -> None:
        self._transcript = transcript
        self._items = transcript.items
        self._messages = messages
        self._digests = digests
        self._now = now
        self._child_finder = _ChildFinder(transcript)
        self._to_fill: list[tuple[str, NewMessage]] = []
        """The ids of matched messages that have empty fields, each with the message that can fill them."""
        stored_messages = [self._items.message(new.id) for new in messages if new.id]
        self._names_unattached_answer = any(stored and stored.awaits_parent for stored in stored_messages)
        """Whether the request holds an answer that an import stored without a parent."""

    def run(self, end_step: Callable[[], None]) -> list[Message]:
        """Return the messages in the request's order, with their ids and sequences. Each is one atomic step."""
        registered: dict[int, Message] = {}
        previous_id: str | None = None
        previous: StoredMessage | None = None
        previous_had_no_id = False
        for index, new in self._in_storing_order():
            if not new.names_parent and (previous_had_no_id or not new.id):
                new = new.under(previous_id)
            if new.id:
                stored = self._register_with_id(index, new, new.id, previous)
            else:
                stored = self._register_without_id(new)
            self._child_finder.remember(stored.message)
            registered[index] = stored.message
            end_step()
            previous = stored
            previous_id = stored.message.id
            previous_had_no_id = not new.id
        self._fill_matched_messages(end_step)
        return [registered[index] for index in range(len(registered))]

    def _in_storing_order(self) -> list[tuple[int, NewMessage]]:
        """Each message with its index in the request. If all have an id and a sequence, they go by sequence."""
        indexed = list(enumerate(self._messages))
        if all(new.id and new.sequence for new in self._messages):
            indexed.sort(key=lambda pair: pair[1].sequence or 0)
        return indexed

    def _register_with_id(
        self, index: int, new: NewMessage, message_id: str, previous: StoredMessage | None
    ) -> StoredMessage:
        known = self._items.message(message_id)
        if known is None:
            require_url_safe(f"messages[{index}].id", message_id)
            return self._add_with_id(new, message_id, previous)
        if known.awaits_parent:
            known = self._attach_imported_answer(known, new, previous)
        return self._transcript.update(known, revising.revised(known, new, self._digests))

    def _add_with_id(self, new: NewMessage, message_id: str, previous: StoredMessage | None) -> StoredMessage:
        if self._names_unattached_answer and not new.names_parent and not new.sequence:
            # The default parent is the latest message, which may be the very answer that this message comes before.
            if previous:
                new = new.under(previous.message.id)
            else:
                new = new.under(self._transcript.latest_attached_message_id())
        return self._transcript.add(new, message_id, self._now)

    def _attach_imported_answer(
        self, known: StoredMessage, new: NewMessage, previous: StoredMessage | None
    ) -> StoredMessage:
        """Its parent is the one that the request names, or else the message before it in the request."""
        if new.parent_id:
            return self._transcript.attach_to_parent(known, new)
        if not new.names_parent and previous and self._transcript.can_be_parent(previous, known):
            return self._transcript.attach_to_parent(known, new.under(previous.message.id))
        return known

    def _register_without_id(self, new: NewMessage) -> StoredMessage:
        known = self._find_match(new)
        if known is None:
            return self._transcript.add(new, random_id(), self._now, named=False)
        if revising.gaps_filled(known, new) != known:
            self._to_fill.append((known.message.id, new))
        return known

    def _find_match(self, new: NewMessage) -> StoredMessage | None:
        """The oldest equal message, so that a later copy never moves a history to another branch."""
        fallback = None
        for known in self._child_finder.children_of(new.parent_id):
            if matches_any_text(known, new):
                fallback = fallback or known
            elif self._digests.is_same(known, new):
                return known
        return fallback

    def _fill_matched_messages(self, end_step: Callable[[], None]) -> None:
        """This comes last, so that one read fetches what all of the messages need."""
        self._items.read_for_registering((), [message_id for message_id, _ in self._to_fill])
        for message_id, new in self._to_fill:
            known = self._items.message(message_id)
            if known is None:
                # Only one of the message's two items is visible, so we read half of another writer's transaction.
                raise TransactionConflict
            self._transcript.update(known, revising.gaps_filled(known, new))
            end_step()
