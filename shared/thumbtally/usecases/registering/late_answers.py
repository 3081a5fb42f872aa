"""An answer whose text a history brings before the answer itself does, as when two workers share a conversation.

If the answer is registered and still streaming, it "borrows" the history's text until its own arrives. If it is not
registered yet, the history stores an unnamed "twin", which the answer takes over. Either way the text is stored once.
"""

from dataclasses import dataclass, replace

from thumbtally.model import revising
from thumbtally.model.identity import random_id
from thumbtally.model.matching import Digests, comparable, is_start_of
from thumbtally.model.messages import Message, NewMessage
from thumbtally.model.stored import StoredMessage
from thumbtally.usecases.registering.readers import Readers
from thumbtally.usecases.registering.tree import MessageTree
from thumbtally.usecases.transcript import Transcript

_MOST_CHILDREN_MOVED = 8
"""They move in one atomic step, which holds at most 4 MB."""


@dataclass(frozen=True)
class LateAnswers:
    transcript: Transcript
    tree: MessageTree
    readers: Readers
    digests: Digests

    def with_text_of_history(self, known: StoredMessage, new: NewMessage) -> StoredMessage:
        """For an answer that a history holds as it was at another moment of its streaming."""
        if known.text_removed or not is_start_of(known.message, new):
            return self.digests.keep_text_of(known, new)
        own_length = known.borrowed_after
        if own_length is None:
            own_length = len(comparable(known.message.content))
        if known.message.content:
            known = self.digests.keep_text_of(known, known.message)
        self.transcript.note_history_answer()
        longer = known.with_fields(content=new.content, tool_calls=new.tool_calls)
        return replace(longer, borrowed_after=own_length)

    def revised(self, known: StoredMessage, new: NewMessage) -> StoredMessage:
        """As `revising.revised`. The answer's own text takes the place of any that it borrowed."""
        if known.borrowed_after is None or not (new.content or new.tool_calls):
            return revising.revised(known, new, self.digests)
        if is_start_of(known.message, new):
            if not is_start_of(new, known.message):
                known = self.digests.keep_text_of(known, known.message)
        elif is_start_of(new, known.message):
            return revising.revised(known, new.model_copy(update={"content": None, "tool_calls": None}), self.digests)
        else:
            self._give_back_text(known)
        emptied = replace(known.with_fields(content=None, tool_calls=None), borrowed_after=None)
        return revising.revised(emptied, new, self.digests)

    def take_over_twin(
        self, known: StoredMessage | None, answer: StoredMessage, new: NewMessage
    ) -> StoredMessage | None:
        """Store the answer in the place of its twin, if it has one. `known` is the answer as it is stored, if it is."""
        twin = self._find_twin(answer, new)
        if twin is None:
            return None
        children = self.tree.children(twin.message.id)
        if len(children) > _MOST_CHILDREN_MOVED:
            return None
        if twin.named:
            answer = self._store(known, answer)
            self._return_to_own_text(twin)
        elif new.sequence or self.transcript.items.has_been_rated(twin.message.id):
            return None  # The host wants another place for the answer, or a vote needs the twin's id.
        else:
            answer = self._replace_twin(twin, known, answer)
        self._move(children, answer.message)
        return answer

    def _find_twin(self, answer: StoredMessage, new: NewMessage) -> StoredMessage | None:
        if new.role != "assistant" or not self.transcript.header.has_history_answers:
            return None
        for sibling in reversed(self._siblings(answer.message)):
            is_from_a_history = not sibling.named or sibling.borrowed_after is not None
            if is_from_a_history and self.digests.is_same(sibling, new):
                return sibling
        return None

    def _siblings(self, answer: Message) -> list[StoredMessage]:
        turns = self.tree.turns_after(self.tree.turn_at(answer.parent_id))
        return [stored for stored in turns if stored.message.id != answer.id]

    def _store(self, known: StoredMessage | None, answer: StoredMessage) -> StoredMessage:
        if known is None:
            return self.readers.add(answer)
        return self.readers.update(known, answer)

    def _replace_twin(self, twin: StoredMessage, known: StoredMessage | None, answer: StoredMessage) -> StoredMessage:
        """The answer gets the twin's place, and whatever was done to the twin's text."""
        if twin.erased:
            answer = revising.erased(answer, self.digests)
        else:
            answer = revising.with_text_as_in(answer, twin, self.digests)
        parent_id = twin.message.parent_id
        system_ids = answer.message.system_ids
        if system_ids is None and parent_id != answer.message.parent_id:
            system_ids = self.tree.system_ancestors(answer.message.parent_id)
        answer = answer.with_fields(sequence=twin.message.sequence, parent_id=parent_id, system_ids=system_ids)

        self.transcript.items.delete_message(twin.message)
        self.tree.forget(twin.message.id)
        answer = self._store(known, answer)
        self.transcript.set_last_message(self.tree.latest().message.id)
        return answer

    def _return_to_own_text(self, borrower: StoredMessage) -> None:
        own_content = comparable(borrower.message.content)[: borrower.borrowed_after]
        own = borrower.with_fields(content=own_content or None, tool_calls=None)
        self.readers.update(borrower, replace(own, borrowed_after=None))

    def _give_back_text(self, borrower: StoredMessage) -> None:
        """The borrowed text was another answer's. That one gets it, with the turns that followed."""
        message = borrower.message
        children = self.tree.children(message.id)
        if len(children) > _MOST_CHILDREN_MOVED:
            return
        owners = [sibling for sibling in self._siblings(message) if self.digests.is_same(sibling, message)]
        if owners:
            self._move(children, owners[-1].message)
            return
        text = NewMessage(role="assistant", content=message.content, tool_calls=message.tool_calls)
        twin = self.transcript.placed(text.under(message.parent_id), random_id(), message.created_at, named=False)
        twin = self.readers.add(twin.with_fields(system_ids=()))
        self._move(children, twin.message)

    def _move(self, children: list[StoredMessage], parent: Message) -> None:
        for child in children:
            if child.message.sequence < parent.sequence:
                self.transcript.note_reordering()
            self.readers.update(child, child.with_fields(parent_id=parent.id))
        self.readers.pass_down(parent)
