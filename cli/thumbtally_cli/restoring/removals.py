"""Carrying over to the backup's copy what must outlive a restore: removals, expiries, and what a tenant has set."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any

from thumbtally.model import revising
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.matching import Digests
from thumbtally.model.messages import MessagePatch
from thumbtally.model.private_text import text_fields
from thumbtally.model.retention import Periods, RetentionPass
from thumbtally.model.stored import (
    Conversation,
    DailyCount,
    Erased,
    ItemRef,
    Job,
    Receipt,
    StoredMessage,
    StoredRecord,
    Tombstone,
    Tools,
)
from thumbtally.storage.analytics.scans import DAMAGE
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import IdPointer, ImportGuard, TypeCount
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.table import key_of
from thumbtally.storage.transaction import Transaction, transact
from thumbtally_cli.restoring.tables import Tables

_REDACTABLE = text_fields(MessagePatch)
_NOT_REWOUND = FeedbackType | TypeCount | DailyCount | Periods | Receipt | Erased | ImportGuard
_CARRIED = Job | Tombstone | IdPointer | _NOT_REWOUND


class Carried(Enum):
    ERASURE = auto()
    CONVERSATION = auto()
    RECORD = auto()


def carry_removals(tables: Tables, undelete: bool, now: int, digests: Digests) -> Counter[Carried]:
    """Erasures and deleted conversations become jobs in the copy, which the caller must run."""
    counts: Counter[Carried] = Counter()
    for found in _in_live(tables):
        counts.update(transact(tables.copy, partial(_carry_all, found, undelete, now, digests)))
    return counts


def unrepeatable_jobs(tables: Tables) -> int:
    """Jobs since the backup that release 3302945 finished, and so left with no word of whom or what they removed."""
    count = 0
    for found in _in_live(tables):
        blank = [key for key, job in found.items() if isinstance(job, Job) and not (job.person or job.conversation)]
        count += len(blank) - len(tables.copy.get_many(blank))
    return count


def pending_jobs(tables: Tables) -> list[tuple[str, ItemRef]]:
    jobs = (item for batch in tables.batches(tables.copy) for item in batch if item["sk"].startswith(feedback_keys.JOB))
    return [(key_of(item).tenant, key_of(item).ref) for item in jobs if not tables.copy.decode(item).done]


def restart_retention(tables: Tables, now: int) -> dict[str, Periods]:
    """Start a pass in the copy for each tenant whose periods it has not yet applied, and give all that are in force.

    Such a pass scans, since the backup may be from before the periods and hold no markers.
    """
    found = (item for batch in tables.batches(tables.copy) for item in batch if item["kind"] == "periods")
    saved: dict[str, Periods] = {key_of(item).tenant: tables.copy.decode(item) for item in found}

    def restart(tenant: str, periods: Periods, transaction: Transaction) -> None:
        items = TenantData(transaction, tenant).retention
        if (latest := items.latest_pass()).started != now or latest.periods != periods:
            items.save(RetentionPass().under(periods, now))

    for tenant, periods in saved.items():
        transact(tables.copy, partial(restart, tenant, periods))
    return {tenant: periods for tenant, periods in saved.items() if periods.days}


def _in_live(tables: Tables) -> Iterator[dict[ItemKey[Any], Any]]:
    for batch in tables.batches(tables.live):
        values = {}
        for item in batch:
            with suppress(*DAMAGE):  # Damage may be the reason for the restore, and the backup then decides.
                values[key_of(item)] = tables.live.decode(item)
        # A pointer matters only as the way to a tombstone.
        targets: dict[ItemKey[Any], ItemKey[Any]] = {
            key: ItemKey(value.pk, value.sk) for key, value in values.items() if isinstance(value, IdPointer)
        }
        dead = {key_of(item) for item in tables.live.get_items(targets.values()) if item.get("kind") == "stub"}
        yield {
            key: value
            for key, value in values.items()
            if _matters(value) and (key not in targets or targets[key] in dead)
        }


def _matters(value: object) -> bool:
    match value:
        case (
            Conversation(deleted=True)
            | StoredMessage(text_removed=True)
            | StoredRecord(expired=True)
            | Tools(expired=True)
        ):
            return True
        case StoredMessage(patched=patched):
            return not patched.isdisjoint(_REDACTABLE)
    return isinstance(value, _CARRIED)


def _carry_all(
    found: dict[ItemKey[Any], Any], undelete: bool, now: int, digests: Digests, transaction: Transaction
) -> list[Carried]:
    transaction.load(found)
    carried = []
    for key, value in found.items():
        carried.append(_Carrier(transaction, key, undelete, now, digests).carry(value))
        transaction.end_step()
    return list(filter(None, carried))


@dataclass(frozen=True)
class _Carrier:
    """Brings one item of the live table to bear on the copy."""

    transaction: Transaction
    key: ItemKey[Any]
    undelete: bool
    now: int
    digests: Digests

    @property
    def data(self) -> TenantData:
        return TenantData(self.transaction, self.key.tenant)

    def carry(self, live: object) -> Carried | None:
        match live, self.transaction.get(self.key):
            case Job(requested, str(person), has_receipt=has_receipt), None:
                self.transaction.put(self.key, Job(requested, person, has_receipt=has_receipt))
                return Carried.ERASURE
            case Job() as job, None:
                # A conversation's header says that it was deleted, also where its job does not.
                self.transaction.put(self.key, replace(job, after=None, done=True))
            case Conversation(), Conversation(deleted=False) if not self.undelete:
                return self._delete_conversation()
            case Tombstone(fingerprint), StoredRecord() as stored if not self.undelete:
                self.data.records.remove([stored], keep_fingerprints=fingerprint is not None)
                return Carried.RECORD
            case StoredMessage() as message, _:
                self._remove_text(message)
            case StoredRecord() as expired, backed_up:
                if isinstance(backed_up, StoredRecord) and not backed_up.expired:
                    record = backed_up.record.without_text(keep_value=expired.record.value == backed_up.record.value)
                    self.data.records.rewrite(backed_up, replace(backed_up, record=record, expired=True))
            case Tools(), backed_up:
                if backed_up and backed_up != live:
                    self.transaction.put(self.key, live)
            case _, None:
                # What came and went since the backup leaves its mark, so that no replay or import revives it.
                self.transaction.put(self.key, live)
            case _, backed_up if isinstance(live, _NOT_REWOUND) and live != backed_up:
                self.transaction.put(self.key, live)
        return None

    def _delete_conversation(self) -> Carried:
        items, digest = self.data.removals, feedback_keys.conversation_of(self.key).digest
        items.conversation(digest).mark_deleted()
        items.job(ref := items.job_named(f"restore {digest}"))  # A write to an item that may exist must read it first.
        items.put_job(ref, Job(self.now, conversation=digest))
        return Carried.CONVERSATION

    def _remove_text(self, live: StoredMessage) -> None:
        """Repeats a redaction, an expiry or an erasure, whose job would miss a message that got its `userId` later."""
        conversation = self.data.removals.conversation(feedback_keys.conversation_of(self.key).digest)
        info = conversation.info(live.message.id)
        if info is None or (stored := conversation.text_of(info)) is None:
            return
        wanted = revising.expired(stored, self.digests) if live.expired else stored
        if live.erased:
            wanted = revising.erased(wanted, self.digests, with_user_id=live.message.user_id is None)
        texts = {name: getattr(live.message, name) for name in _REDACTABLE if name in live.patched}
        if any(text != getattr(wanted.message, name) for name, text in texts.items()):
            wanted = revising.patched(wanted, MessagePatch.model_construct(**texts), self.digests)
        if wanted != stored:
            conversation.rewrite(wanted)
