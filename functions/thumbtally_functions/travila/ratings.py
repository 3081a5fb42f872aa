"""Rating as Travila has it: the message goes by its sequence, and comes back with its text and everyone's ratings."""

from typing import NamedTuple

from thumbtally.errors import ConversationNotFound
from thumbtally.model.feedback_types import SHARED_SELECTION
from thumbtally.model.identity import random_id
from thumbtally.model.messages import Message
from thumbtally.model.permissions import Caller
from thumbtally.model.records import Rating, Record
from thumbtally.model.subjects import SelectionId, Subject
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.transcript import Transcript
from thumbtally.usecases.voting import RaterAtMessage, ratable
from thumbtally.wiring import Services


class Outcome(NamedTuple):
    message: Message
    selections: list[Record]
    had_rating: bool
    """Whether the rater had a rating there, which the call replaced or removed."""


def _enter(data: TenantData, caller: Caller, conversation_id: str, sequence: int) -> tuple[RaterAtMessage, Outcome]:
    """The outcome is that of a call which leaves the rater with no rating."""
    items = data.conversation(conversation_id)
    items.read_for_entry(caller.rater, sequence=sequence)
    Transcript(items).enter(caller.rater, as_reviewer=False)
    if (stored := items.message_at(sequence)) is None:
        raise ConversationNotFound
    selection_id = SelectionId(Subject(conversation_id, stored.message.id), caller.rater, SHARED_SELECTION)
    rater = RaterAtMessage(data, caller, selection_id, ratable(stored.info()))
    others = [each.record for each in items.selections_beside(selection_id)]
    return rater, Outcome(stored.message, others, rater.selected() is not None)


def rate(services: Services, caller: Caller, conversation_id: str, sequence: int, rating: Rating) -> Outcome:
    click = random_id()
    replaced: bool | None = None

    def decide(data: TenantData) -> Outcome:
        nonlocal replaced
        rater, before = _enter(data, caller, conversation_id, sequence)
        feedback_id = rater.selection_id.vote_id(caller.tenant, click)
        if replaced is None:
            data.records.assume_new(feedback_id)
        vote = rater.vote(rating, feedback_id, services.clock())
        # A vote that is not new is an earlier attempt that landed unacknowledged, and what that one replaced holds.
        replaced = before.had_rating if vote.is_new else bool(replaced)
        return Outcome(before.message, [*before.selections, vote.stored.record], replaced)

    return services.feedback.transact(caller.tenant, decide)


def withdraw(services: Services, caller: Caller, conversation_id: str, sequence: int) -> Outcome:
    def decide(data: TenantData) -> Outcome:
        rater, outcome = _enter(data, caller, conversation_id, sequence)
        rater.withdraw(services.clock())
        return outcome

    return services.feedback.transact(caller.tenant, decide)
