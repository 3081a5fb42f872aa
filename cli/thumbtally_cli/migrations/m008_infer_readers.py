"""Gives each reply the `userId` of its prompt, which formats before 4 did not infer, and brings its votes up to date.

An erased message's copy without text learns that it is erased. Live votes then take their answer's reader, and whatever
was patched there since they were cast. A vote on an erased answer loses its correction, which is usually a copy of the
answer. It keeps its comment, which its rater wrote and no erasure of that time was asked to remove.
"""

from dataclasses import replace
from functools import partial

from thumbtally.model import revising
from thumbtally.model.message_outline import MessageOutline
from thumbtally.model.private_text import holds_text
from thumbtally.model.stored import StoredRecord
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.usecases.following import update_votes_among
from thumbtally_cli.migrations.context import Context, conversations_of


def run(context: Context) -> None:
    for tenant, digest in conversations_of(context.items_of_kind("conversation")):
        context.feedback.transact(tenant, partial(_update_conversation, digest))


def _update_conversation(digest: str, data: TenantData) -> None:
    conversation = data.conversation_by_digest(digest)
    if conversation.is_deleted():
        return
    infos = conversation.infos
    readers = MessageOutline(infos).inferred_readers()
    for info, stored in zip(infos, conversation.messages_with_text(infos), strict=True):
        updated = stored
        if info.id in readers and info.user_id is None and not stored.erased:
            updated = revising.with_inferred_reader(stored, readers[info.id])
        if updated is not stored or info.erased != stored.erased:
            conversation.rewrite_message(updated)
            conversation.rewrite_header()  # A reply that is being added takes its reader from this message.
            data.end_step()
    answers = conversation.infos_by_id(info.id for info in infos if info.role == "assistant")
    _remove_corrections(data, list(conversation.votes()), {answer.id for answer in answers if answer.erased})
    update_votes_among(data, conversation, list(conversation.votes()), answers)


def _remove_corrections(data: TenantData, votes: list[StoredRecord], erased_ids: set[str]) -> None:
    on_erased = [vote for vote in votes if vote.record.message_id in erased_ids]
    with_text = [vote for vote in on_erased if holds_text(vote.record) and not vote.reader_erased]
    data.records.read_for_rewriting(with_text)
    for vote in with_text:
        record = vote.record.model_copy(update={"correction": None})
        updates = vote.updates + int(record != vote.record)
        data.records.rewrite(vote, replace(vote, record=record, reader_erased=True, updates=updates))
        data.end_step()
