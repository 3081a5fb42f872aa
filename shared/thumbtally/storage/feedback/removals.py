"""The items that track deletions and erasures, inside one transaction: jobs, receipts and the times of erasures.

An import must not store a row of a person who is erased while it runs. So each import depends on one of a few "guard"
items, and each erasure rewrites all of them, which makes every running import read again.
"""

import random
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from thumbtally.model.retention import Preview, RetentionPass
from thumbtally.model.stored import Erased, ItemRef, Job, Receipt, SecondLook
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import ImportGuard
from thumbtally.storage.item_key import ItemKey, key_at
from thumbtally.storage.transaction import Transaction

# Two transactions that check one item can conflict, so imports spread themselves over several guards.
_GUARDS = 8

SweeperJob = Job | RetentionPass | Preview


@dataclass(frozen=True)
class RemovalItems:
    _transaction: Transaction
    _tenant: str

    def job_ref(self, job_id: str) -> ItemRef:
        return feedback_keys.job(self._tenant, job_id).ref

    def job(self, ref: ItemRef) -> SweeperJob | None:
        job: SweeperJob | None = self._transaction.get(key_at(ref))
        return job

    def put_job(self, ref: ItemRef, job: SweeperJob) -> None:
        """The write wakes the sweeper through the table's stream."""
        self._transaction.put(key_at(ref), job)

    def put_second_look(self, look: SecondLook) -> None:
        self._transaction.overwrite(feedback_keys.second_look(look.job), look)

    def second_look(self, job: ItemRef) -> SecondLook | None:
        return self._transaction.get(feedback_keys.second_look(job))

    def delete_second_look(self, job: ItemRef) -> None:
        if self.second_look(job) is not None:
            self._transaction.delete(feedback_keys.second_look(job))

    def receipt(self, job: ItemRef) -> Receipt:
        return self._transaction.get(feedback_keys.receipt(job)) or Receipt()

    def add_to_receipt(self, job: ItemRef, removed: Receipt) -> None:
        """Call it in the step that removes, so that a crash or a repeat can neither lose a count nor double it."""
        self._transaction.put(feedback_keys.receipt(job), self.receipt(job) + removed)

    def note_erasure(self, person: str, requested: int) -> None:
        """Stores when the erasure of the person with this digest was requested, unless a later time is stored."""
        key = feedback_keys.erased(self._tenant, person)
        earlier = self._transaction.get(key)
        if earlier is None or earlier.requested < requested:
            self._transaction.put(key, Erased(requested))

    def invalidate_running_imports(self) -> None:
        """Makes each import that is under way decide again. What `note_erasure` wrote must be stored by then."""
        for number in range(_GUARDS):
            self._transaction.overwrite(feedback_keys.import_guard(self._tenant, number), ImportGuard())

    @cached_property
    def guard(self) -> ItemKey[ImportGuard]:
        """The guard that this transaction depends on."""
        return feedback_keys.import_guard(self._tenant, random.randrange(_GUARDS))

    def depend_on_erasures(self) -> None:
        """This step is stored only if no erasure has begun since `erasure_times` was read."""
        self._transaction.check(self.guard)

    def erasure_time(self, user_id: str) -> int | None:
        """When the person was last erased, if they ever were."""
        erased = self._transaction.get(self._erased_key(user_id))
        if erased is None:
            return None
        return erased.requested

    def depend_on_erasure_time(self, user_id: str) -> None:
        """This step is stored only if no erasure of the person has begun since `erasure_time` was read."""
        self._transaction.check(self._erased_key(user_id))

    def erasure_times(self, user_ids: Collection[str]) -> dict[str, int]:
        """When each of these people was last erased. Those who never were are left out."""
        if not user_ids or self._transaction.get(self.guard) is None:
            return {}  # Only an erasure writes the guards, so this tenant has never erased anyone.
        self._transaction.load(map(self._erased_key, user_ids))
        times = {user_id: self.erasure_time(user_id) for user_id in user_ids}
        return {user_id: time for user_id, time in times.items() if time is not None}

    def _erased_key(self, user_id: str) -> ItemKey[Erased]:
        return feedback_keys.erased(self._tenant, feedback_keys.person(user_id))
