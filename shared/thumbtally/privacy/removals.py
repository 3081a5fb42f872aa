"""Asking for a conversation to be deleted or a person erased. Each stores a job, which the sweeper carries out."""

from dataclasses import dataclass
from typing import NamedTuple

from thumbtally.errors import ConversationNotFound, NotFound
from thumbtally.model.identity import conversation_digest, id_digest, random_id
from thumbtally.model.instants import Clock
from thumbtally.model.stored import Conversation, Job, Receipt
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally.storage.feedback.tenant import TenantData


class ErasureProgress(NamedTuple):
    done: bool
    removed: Receipt | None


@dataclass(frozen=True)
class Removals:
    store: FeedbackStore
    clock: Clock

    def delete_conversation(self, tenant: str, conversation_id: str) -> None:
        """Deleting it again changes nothing, so that a retry succeeds."""

        def decide(data: TenantData) -> None:
            items = data.conversation(conversation_id)
            if (header := items.header()) is None:
                raise ConversationNotFound
            if not header.deleted:
                items.set_header(Conversation(deleted=True))
                job = Job(self.clock(), conversation=conversation_digest(conversation_id))
                data.removals.put_job(data.removals.job_named(random_id()), job)

        self.store.transact(tenant, decide)

    def erase(self, tenant: str, user_id: str) -> str:
        erasure_id, person, now = random_id(), id_digest(user_id), self.clock()
        # This is stored first and alone, so that an import which has missed it is raced by the job's transaction.
        self.store.transact(tenant, lambda data: data.removals.note_erasure(person, now))

        def decide(data: TenantData) -> None:
            # The job is already there if an earlier attempt landed unacknowledged.
            if data.removals.job(ref := data.removals.job_named(erasure_id)) is None:
                data.removals.put_job(ref, Job(now, person, has_receipt=True))
                data.removals.invalidate_running_imports()

        self.store.transact(tenant, decide)
        return erasure_id

    def progress(self, tenant: str, erasure_id: str) -> ErasureProgress:
        """The job is read before its receipt, so that the receipt of a finished one is final."""
        items = self.store.reading(tenant).removals
        if not isinstance(job := items.job(ref := items.job_named(erasure_id)), Job):
            raise NotFound("No erasure has this id.")
        return ErasureProgress(job.done, items.receipt(ref) if job.has_receipt else None)
