"""Finishes the erasures of formats before 4, which left the copies of a person's turns that named nobody.

Nothing says whose copies they are. So in each conversation that holds such an erased message, the turns that name
nobody lose their text, with their replies and their system prompts. Migration 8 sees to the votes on them.
"""

from functools import partial

from thumbtally.model import revising
from thumbtally.model.matching import Digests
from thumbtally.privacy.personal_data import Person
from thumbtally.storage.feedback.conversation_by_digest import ConversationByDigest
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally_cli.migrations.context import Context, conversations_of

_NOBODY = Person(digest="")


def run(context: Context) -> None:
    digests = context.services.sweeper.digests
    erased_messages = (item for item in context.items_of_kind("message") if "erased" in item)
    for tenant, digest in conversations_of(erased_messages):
        context.feedback.transact(tenant, partial(_finish, digest, digests))


def _finish(digest: str, digests: Digests, data: TenantData) -> None:
    conversation = data.conversation_by_digest(digest)
    if conversation.is_deleted() or not _has_earlier_erasure(conversation):
        return
    for stored in conversation.messages_with_text(_NOBODY.messages_in(conversation, is_member=True)):
        if not stored.erased:
            conversation.rewrite_message(revising.erased(stored, digests))
            conversation.rewrite_header()
            data.end_step()


def _has_earlier_erasure(conversation: ConversationByDigest) -> bool:
    """From format 4 on, an erased message's copy without text says so too. Migration 8 marks the earlier ones."""
    unmarked = [info for info in conversation.infos if not info.erased]
    return any(stored.erased for stored in conversation.messages_with_text(unmarked))
