"""What a person's data is. Access and erasure both ask here, so that what one shows is what the other removes.

It is the records that name them, their messages and the answers to those, and all of each conversation of which they
are the only member, with the free-standing records that go when that conversation is deleted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from thumbtally.model.identity import id_digest
from thumbtally.model.messages import MessageInfo
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback.attached_records import AttachedRecords
from thumbtally.storage.feedback.swept_conversation import SweptConversation


@dataclass(frozen=True)
class Person:
    digest: str

    def has_id(self, user_id: str | None) -> bool:
        return user_id is not None and id_digest(user_id) == self.digest

    def is_named_in(self, record: Record) -> bool:
        return self.has_id(record.feedback_user_id) or self.has_id(record.user_id)

    def gave(self, record: Record) -> bool:
        return self.has_id(record.feedback_user_id or record.user_id)

    def is_alone_in(self, conversation: SweptConversation) -> bool:
        if conversation.is_deleted() or not conversation.has_member(self.digest):
            return False
        return not conversation.has_member_besides(self.digest)

    def messages_among(self, infos: Sequence[MessageInfo], is_alone: bool = False) -> list[MessageInfo]:
        """Those with their `userId`, and the assistant and tool messages that follow from a user message of theirs.

        Where the person is the only member, a user message that names nobody is theirs too.
        """

        def wrote(info: MessageInfo) -> bool:
            return self.has_id(info.user_id) or (is_alone and info.role == "user" and info.user_id is None)

        replies: dict[str | None, list[MessageInfo]] = {}
        for info in infos:
            if info.role != "user":
                replies.setdefault(info.parent_id, []).append(info)
        found = {info.id for info in infos if wrote(info)}
        leading = [info for info in infos if info.role == "user" and wrote(info)]
        while leading:
            following = replies.pop(leading.pop().id, [])
            found.update(info.id for info in following if info.role != "system")
            leading += following
        return [info for info in infos if info.id in found]


def records_deleted_with_trace(
    attached: AttachedRecords, trace_id: str, goes: Callable[[str], bool] = lambda _: False
) -> Iterator[StoredRecord]:
    """A trace's records go with the last of its conversations. `goes` names those that are about to be deleted."""
    records = attached.of_trace(trace_id)
    if (first := next(records, None)) and all(map(goes, attached.live_conversations_of(trace_id))):
        yield from chain([first], records)
