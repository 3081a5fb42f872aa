"""Registering the messages of one request: which of them are stored already, and where the new ones go.

A message with an id is found by that id. Those without one are matched by their roles and texts, so a host can send a
chat's history with every answer and nothing is stored twice.
"""

from collections.abc import Sequence
from datetime import datetime

from thumbtally.model import revising
from thumbtally.model.identity import random_id, require_url_safe
from thumbtally.model.matching import matches_any_text
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage
from thumbtally.storage.retry import TransactionConflict
from thumbtally.usecases.registering.histories import HistoryMatcher, Match
from thumbtally.usecases.registering.late_answers import LateAnswers
from thumbtally.usecases.registering.readers import Readers
from thumbtally.usecases.registering.sent_messages import Sent, in_storing_order, run_starting_at
from thumbtally.usecases.registering.system_prompts import SystemPrompts


class Registration:
    """The messages of one request, inside one transaction."""

    def __init__(self, readers: Readers, messages: Sequence[NewMessage], now: datetime) -> None:
        self._readers = readers
        self._transcript = readers.transcript
        self._items = readers.transcript.items
        self._tree = readers.tree
        self._digests = readers.digests
        self._now = now
        self._sent = in_storing_order(messages, now)
        self._system_prompts = SystemPrompts(self._items, self._tree)
        self._late_answers = LateAnswers(self._transcript, self._tree, readers, self._digests)

        self._registered: list[StoredMessage] = []
        self._last_added: StoredMessage | None = None
        self._last_turn_id: str | None = None
        self._matches: dict[int, Match | None] = {}
        """By position, for each message of the runs that were matched so far."""
        stored_messages = [self._items.message(new.id) for new in messages if new.id]
        self._names_unattached_answer = any(stored and stored.awaits_parent for stored in stored_messages)
        """Whether the request holds an answer that an import stored without a parent."""

    def run(self) -> list[Message]:
        """Return the messages in the request's order, with their ids and sequences. Each is one atomic step."""
        for sent in self._sent:
            self._note_system_prompts_before(sent)
            if sent.new.id:
                stored = self._register_with_id(sent, sent.new.id)
            else:
                stored = self._register_without_id(sent)
            self._passed(sent, stored)
            self._readers.end_step()
        if self._registered and self._registered[-1].erased and self._last_turn_id is not None:
            self._readers.erase_system_prompts_of_erased_turns()
        by_index = {sent.number: stored.message for sent, stored in zip(self._sent, self._registered, strict=True)}
        return [by_index[index] for index in range(len(by_index))]

    def _note_system_prompts_before(self, sent: Sent) -> None:
        new = sent.new
        if new.names_parent and (not self._registered or new.parent_id != self._registered[-1].message.id):
            self._system_prompts.continue_under(new.parent_id)
            self._last_turn_id = None
        elif sent.position == 0 and not new.id:
            self._system_prompts.state_those_in_request()
        self._system_prompts.state_those_named_by(new, sent.field_path("systemIds"))

    def _passed(self, sent: Sent, stored: StoredMessage) -> None:
        message = stored.message
        self._tree.remember(message)
        self._registered.append(stored)
        opens_with_system_prompt = sent.position == 0 and message.role == "system" and message.parent_id is None
        if opens_with_system_prompt and not self._system_prompts.are_stated:
            self._system_prompts.state_those_in_request()
        self._system_prompts.passed(message)
        if message.role == "system":
            return
        self._last_turn_id = message.id
        if self._last_added is not None and self._last_added.message.role == "system":
            self._transcript.set_default_parent(message.id)

    def _implied_parent_id(self) -> str | None:
        """The message before in the request, unless that is a system prompt which is stored in another place."""
        if not self._registered:
            return None
        previous_id = self._registered[-1].message.id
        if self._last_turn_id is not None and self._tree.turn_at(previous_id) != self._last_turn_id:
            return self._last_turn_id
        return previous_id

    def _register_with_id(self, sent: Sent, message_id: str) -> StoredMessage:
        known = self._items.message(message_id)
        if known is None:
            require_url_safe(sent.field_path("id"), message_id)
            return self._add_with_id(sent, message_id)
        if known.awaits_recording and sent.new.role == "assistant":
            self._transcript.remove_placeholder(known)
            return self._add_with_id(sent, message_id, placeholder=known)
        new = sent.new
        if sent.follows_message_without_id and self._is_misplaced(known):
            new = new.under(self._implied_parent_id())
        if known.awaits_parent:
            known = self._attach_imported_answer(known, new)
        if sent.is_first_turn and self._registered and known.message.parent_id != self._registered[-1].message.id:
            self._system_prompts.state_those_in_request()
        updated = self._with_system_prompts_if_last(sent, self._late_answers.revised(known, new))
        if updated != known and (new.content or new.tool_calls):
            answer = self._late_answers.take_over_twin(known, updated, new)
            if answer is not None:
                return answer
        return self._readers.update(known, updated, sent.said_by)

    def _is_misplaced(self, known: StoredMessage) -> bool:
        """Whether the request has another turn before this message than the stored tree has."""
        if known.awaits_parent:
            return True
        if self._last_turn_id is None or known.message.role == "system":
            return False
        return self._tree.turn_at(known.message.parent_id) != self._last_turn_id

    def _add_with_id(self, sent: Sent, message_id: str, placeholder: StoredMessage | None = None) -> StoredMessage:
        new = sent.new
        if sent.follows_message_without_id:
            new = new.under(self._implied_parent_id())
        elif not new.names_parent and not new.sequence:
            new = self._under_default_parent(sent)
        stored = self._placed(sent, new, message_id)
        if placeholder is not None:
            stored = self._readers.prepared_in_place_of(placeholder, stored)
        stored = self._readers.prepared(stored, sent.said_by)
        answer = self._late_answers.take_over_twin(None, stored, new) or self._readers.add(stored)
        self._last_added = answer
        return answer

    def _under_default_parent(self, sent: Sent) -> NewMessage:
        """The default is the conversation's latest message, except where that would be wrong."""
        if sent.position == 0 and sent.new.role == "system" and self._first_turn_is_stored():
            return sent.new.under(None)
        if not self._names_unattached_answer:
            return sent.new
        # The latest message may be the very answer that this message comes before.
        if self._registered:
            return sent.new.under(self._registered[-1].message.id)
        return sent.new.under(self._transcript.latest_attached_message_id())

    def _first_turn_is_stored(self) -> bool:
        first = next((sent for sent in self._sent if sent.is_first_turn), None)
        if first is None or first.new.names_parent:
            return False
        if first.new.id:
            info = self._items.info(first.new.id)
            return info is not None and not info.awaits_recording
        return bool(self._matcher(run_starting_at(self._sent, first.position)).match(None, may_be_window=True))

    def _attach_imported_answer(self, known: StoredMessage, new: NewMessage) -> StoredMessage:
        """Its parent is the one that the request names, or else the message before it in the request."""
        if not new.names_parent and self._registered and self._transcript.can_be_parent(self._registered[-1], known):
            new = new.under(self._registered[-1].message.id)
        if not new.parent_id:
            return known
        attached = self._transcript.attached_to_parent(known, new)
        attached = attached.with_fields(system_ids=self._system_prompts.system_ids_under(new.parent_id))
        return self._readers.update(known, attached)

    def _register_without_id(self, sent: Sent) -> StoredMessage:
        new = sent.new
        if not new.names_parent:
            new = new.under(self._implied_parent_id())
        if sent.position not in self._matches:
            self._match_run(sent, new.parent_id)
        match = self._matches[sent.position]
        if new.role == "system":
            match = self._match_system_prompt(new)
        if match is None:
            return self._add_without_id(sent, new)

        self._system_prompts.state_those_so_far()
        # An earlier message of the request may have changed it since it was matched.
        known = self._tree.get(match.stored.message.id)
        updated = self._completed(sent, known, match.is_exact)
        if updated == known and not self._readers.is_shown_to_predate_erasure(known, sent.said_by):
            return known
        if self._items.info(known.message.id) is None:
            # Only one of the message's two items is visible, so we read half of another writer's transaction.
            raise TransactionConflict
        return self._readers.update(known, updated, sent.said_by)

    def _match_run(self, first: Sent, parent_id: str | None) -> None:
        """Match the turns from this message on, for as long as they follow each other without ids."""
        run = run_starting_at(self._sent, first.position)
        self._matches |= dict.fromkeys(sent.position for sent in run)
        turns = [sent for sent in run if sent.new.role != "system"]
        if not turns or turns[0].new.id:
            return
        after_turn_id = self._tree.turn_at(parent_id)
        may_be_window = turns[0].is_first_turn and after_turn_id is None and not first.new.names_parent
        matches = self._matcher(run).match(after_turn_id, may_be_window)
        to_complete = []
        for sent, match in zip(turns, matches, strict=False):
            self._matches[sent.position] = match
            if not sent.new.id and revising.gaps_filled(match.stored, sent.new) != match.stored:
                to_complete.append(match.stored.message.id)
        self._items.read_for_registering((), to_complete)

    def _matcher(self, run: list[Sent]) -> HistoryMatcher:
        turns = [sent for sent in run if sent.new.role != "system"]
        return HistoryMatcher(self._tree, self._digests, turns, self._readers.erased_people.times.keys())

    def _match_system_prompt(self, new: NewMessage) -> Match | None:
        """An equal system prompt after the same turn. One that has the same parent too is preferred."""
        candidates = self._tree.system_prompts_after(self._tree.turn_at(new.parent_id))
        found = [known for known in candidates if self._digests.is_same(known, new)]
        found = found or [known for known in candidates if matches_any_text(known, new)]
        if not found:
            return None
        known = max(found, key=lambda known: (known.message.parent_id == new.parent_id, known.message.sequence))
        return Match(known, is_exact=True, before=None, length=1, is_from_start=True)

    def _completed(self, sent: Sent, stored: StoredMessage, is_exact: bool) -> StoredMessage:
        """The matched message, with what only the sent one has."""
        if not is_exact:
            stored = self._late_answers.with_text_of_history(stored, sent.new)
        return self._with_system_prompts_if_last(sent, revising.gaps_filled(stored, sent.new))

    def _with_system_prompts_if_last(self, sent: Sent, stored: StoredMessage) -> StoredMessage:
        """The answer to a request's last turn may come in a request of its own, and inherits that turn's prompts."""
        message = stored.message
        if sent.is_followed or message.role not in ("user", "tool") or not self._system_prompts.are_stated:
            return stored
        return stored.with_fields(system_ids=self._system_prompts.system_ids_under(message.parent_id))

    def _add_without_id(self, sent: Sent, new: NewMessage) -> StoredMessage:
        stored = self._placed(sent, new, random_id())
        if sent.is_history or new.role == "system":
            stored = self._without_lost_text(stored)
        if new.role == "assistant":
            self._transcript.note_history_answer()
            if sent.is_history and stored.message.system_ids:
                # This request's system prompts came later. Those that the answer was given are not known.
                stored = stored.with_fields(system_ids=())
        stored = self._readers.add(stored, sent.said_by)
        self._last_added = stored
        return stored

    def _placed(self, sent: Sent, new: NewMessage, message_id: str) -> StoredMessage:
        stored = self._transcript.placed(new, message_id, self._now, named=sent.new.id is not None)
        if new.role == "system":
            return stored.with_fields(system_ids=None)
        return stored.with_fields(system_ids=self._system_prompts.system_ids_under(stored.message.parent_id))

    def _without_lost_text(self, stored: StoredMessage) -> StoredMessage:
        """Text that was patched, expired or erased anywhere in the conversation does not return as history."""
        if self._transcript.header.text_is_whole:
            return stored
        for known in self._tree.everything():
            if self._digests.repeats_lost_text(known, stored.message):
                return revising.with_text_as_in(stored, known, self._digests)
        return stored
