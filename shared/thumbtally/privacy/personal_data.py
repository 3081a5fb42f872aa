"""Defines what a person's data is. Access and erasure both ask here, so that what one shows is what the other removes.

A person's data is:

- the records that name them;
- their messages, and the answers to those;
- all of each conversation of which they are the only member, with the free-standing records about it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from thumbtally.model.identity import id_digest
from thumbtally.model.messages import MessageInfo
from thumbtally.model.records import Record
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback.attached_records import AttachedRecords
from thumbtally.storage.feedback.conversation_by_digest import ConversationByDigest


@dataclass(frozen=True)
class Person:
    """An erasure's job must not hold the user's id, so a person is known by the id's digest."""

    digest: str

    def has_id(self, user_id: str | None) -> bool:
        return user_id is not None and id_digest(user_id) == self.digest

    def is_named_in(self, record: Record) -> bool:
        return self.has_id(record.feedback_user_id) or self.has_id(record.user_id)

    def gave(self, record: Record) -> bool:
        return self.has_id(record.feedback_user_id or record.user_id)

    def is_only_member_of(self, conversation: ConversationByDigest) -> bool:
        if conversation.is_deleted() or not conversation.has_member(self.digest):
            return False
        return not conversation.has_member_besides(self.digest)

    def messages_among(self, infos: Sequence[MessageInfo], is_only_member: bool = False) -> list[MessageInfo]:
        """The messages that the person wrote, and the assistant and tool messages that answer their user messages."""
        written = [info for info in infos if self._wrote(info, is_only_member)]
        prompts = [info for info in written if info.role == "user"]
        their_ids = {info.id for info in written} | _ids_of_answers(prompts, infos)
        return [info for info in infos if info.id in their_ids]

    def _wrote(self, info: MessageInfo, is_only_member: bool) -> bool:
        """Where the person is the only member, a user message that names nobody is theirs too."""
        if info.user_id is None:
            return is_only_member and info.role == "user"
        return self.has_id(info.user_id)


def _ids_of_answers(prompts: Sequence[MessageInfo], infos: Sequence[MessageInfo]) -> set[str]:
    """The assistant and tool messages that descend from the prompts, up to the next user message."""
    replies_by_parent = defaultdict(list)
    for info in infos:
        if info.role != "user":
            replies_by_parent[info.parent_id].append(info)
    answer_ids = set()
    to_visit = list(prompts)
    while to_visit:
        parent = to_visit.pop()
        for reply in replies_by_parent.pop(parent.id, []):
            to_visit.append(reply)
            if reply.role != "system":
                answer_ids.add(reply.id)
    return answer_ids


def records_deleted_with_trace(
    attached: AttachedRecords, trace_id: str, will_be_deleted: Callable[[str], bool] = lambda conversation: False
) -> Iterator[StoredRecord]:
    """The trace's free-standing records, if none of its conversations stays. Otherwise none.

    `will_be_deleted` says, from its digest, whether a conversation that is still live is about to be deleted.
    """
    records = attached.of_trace(trace_id)
    # Most traces have no record, and then their conversations need not be read.
    first = next(records, None)
    if first is None:
        return
    if all(will_be_deleted(conversation) for conversation in attached.live_conversations_of_trace(trace_id)):
        yield first
        yield from records
