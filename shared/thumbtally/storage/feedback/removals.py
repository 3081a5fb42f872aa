"""Deletions and erasures inside one transaction: their jobs and receipts, and whatever names a person.

A job knows people and conversations only by their digests, and so do these methods.
"""

import random
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from thumbtally.errors import InvalidInput
from thumbtally.model.messages import MessageInfo
from thumbtally.model.retention import Preview, RetentionPass
from thumbtally.model.stored import Erased, ItemRef, Job, Receipt, StoredRecord
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.codec import BY_RATER, BY_SUBJECT, MEMBERSHIPS, MESSAGES
from thumbtally.storage.feedback.keys import ConversationKeys, ImportGuard
from thumbtally.storage.feedback.swept_conversation import PAGE, SweptConversation
from thumbtally.storage.item_key import ItemKey, key_at
from thumbtally.storage.table import Item, key_of
from thumbtally.storage.transaction import Transaction

_GUARDS = 8
"""An import depends on one of these and an erasure rewrites all, so that imports seldom conflict with each other."""
_INDEXES = (BY_SUBJECT, BY_RATER)
_PLACE = re.compile(r"([01]) (\d{15}) (#[a-z2-7#]{1,99}) ([a-z2-7#]{1,99})")


@dataclass(frozen=True)
class RemovalItems:
    _transaction: Transaction
    _tenant: str

    def job_named(self, job_id: str) -> ItemRef:
        return feedback_keys.job(self._tenant, job_id).ref

    def job(self, ref: ItemRef) -> Job | RetentionPass | Preview | None:
        job: Job | RetentionPass | Preview | None = self._transaction.get(key_at(ref))
        return job

    def put_job(self, ref: ItemRef, job: Job | RetentionPass | Preview) -> None:
        self._transaction.put(key_at(ref), job)

    def receipt(self, job: ItemRef) -> Receipt:
        return self._transaction.get(feedback_keys.receipt(job)) or Receipt()

    def add_to_receipt(self, job: ItemRef, removed: Receipt) -> None:
        """Call it in the step that removes, so that a crash or a repeat can neither lose a count nor double it."""
        self._transaction.put(feedback_keys.receipt(job), self.receipt(job) + removed)

    def note_erasure(self, person: str, now: int) -> None:
        key = feedback_keys.erased(self._tenant, person)
        earlier = self._transaction.get(key)
        self._transaction.put(key, Erased(max(now, earlier.requested if earlier else now)))

    def invalidate_running_imports(self) -> None:
        """Make each import that is under way decide again. What `note_erasure` wrote must be stored by then."""
        for number in range(_GUARDS):
            self._transaction.overwrite(feedback_keys.import_guard(self._tenant, number), ImportGuard())

    @cached_property
    def guard(self) -> ItemKey[ImportGuard]:
        return feedback_keys.import_guard(self._tenant, random.randrange(_GUARDS))

    def depend_on_erasures(self) -> None:
        """This step is stored only if no erasure has begun since `erasure_times`."""
        self._transaction.check(self.guard)

    def erasure_times(self, user_ids: Collection[str]) -> dict[str, int]:
        """When each of these people was last erased. A tenant that never erased anyone has no guard, and no read."""
        if self._transaction.get(self.guard) is None:
            return {}
        keys = {user_id: feedback_keys.erased(self._tenant, feedback_keys.person(user_id)) for user_id in user_ids}
        self._transaction.load(keys.values())
        return {user_id: erased.requested for user_id, key in keys.items() if (erased := self._transaction.get(key))}

    def conversation(self, digest: str) -> SweptConversation:
        return SweptConversation(self._transaction, ConversationKeys(self._tenant, digest))

    def next_membership_of(self, person: str) -> str | None:
        """The index lags, so each membership that it names is confirmed in the table."""
        items = self._transaction.table.query(self._in_index(person), prefix=MEMBERSHIPS, index=BY_RATER, expect=10)
        membership = next(filter(self._transaction.get, map(key_of, items)), None)
        return feedback_keys.conversation_of(membership).digest if membership else None

    def next_conversation_naming(self, person: str) -> str | None:
        """One that has a message with the person's `userId`."""
        items = self._transaction.table.query(self._in_index(person), prefix=MESSAGES, index=BY_SUBJECT, expect=10)
        for key in map(key_of, items):
            info = self._transaction.get(key)
            if isinstance(info, MessageInfo) and info.user_id and feedback_keys.person(info.user_id) == person:
                return feedback_keys.conversation_of(key).digest
        return None

    def conversations_of(self, person: str) -> list[str]:
        """In order, those in which the indexes give the person a membership or a message."""
        table, partition = self._transaction.table, self._in_index(person)
        found = (
            feedback_keys.conversation_of(key_of(item)).digest
            for prefix, index in ((MEMBERSHIPS, BY_RATER), (MESSAGES, BY_SUBJECT))
            for item in table.query(partition, prefix=prefix, index=index)
        )
        return sorted(set(found))

    def records_naming(self, person: str, after: str | None = None) -> Iterator[list[tuple[str, StoredRecord]]]:
        """Pages of records, each with the place to go on after. The indexes lag, and may name others' records."""
        first, start = (0, None) if after is None else self._start(person, after)
        for number, index in list(enumerate(_INDEXES))[first:]:
            items = self._transaction.table.query(
                self._in_index(person), "0", ":", index=index, expect=PAGE, start=start if number == first else None
            )
            while page := {key_of(item): self._place(number, item) for item in islice(items, PAGE)}:
                self._transaction.load(page)
                found = ((place, self._transaction.get(key)) for key, place in page.items())
                yield [(place, stored) for place, stored in found if isinstance(stored, StoredRecord)]

    def _in_index(self, person: str) -> str:
        return feedback_keys.in_index(self._tenant, person)

    def _place(self, index: int, item: Item) -> str:
        return f"{index} {item['time']} {item['pk'].removeprefix(self._tenant)} {item['sk']}"

    def _start(self, person: str, place: str) -> tuple[int, dict[str, Any]]:
        if (found := _PLACE.fullmatch(place)) is None or not place.isascii():
            raise InvalidInput("cursor", "must be a cursor from an earlier answer to this call")
        number, time, pk, sk = found.groups()
        partition = _INDEXES[int(number)].partition
        return int(number), {"pk": self._tenant + pk, "sk": sk, "time": time, partition: self._in_index(person)}
