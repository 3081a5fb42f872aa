"""Records inside one transaction. A record, the pointer from its id and its selection always change together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from thumbtally.model.identity import conversation_digest
from thumbtally.model.records import Record, ReviewStatus
from thumbtally.model.stored import DailyCount, Rank, Selection, StoredRecord, Tombstone
from thumbtally.model.subjects import SelectionId
from thumbtally.storage.feedback import keys as feedback_keys
from thumbtally.storage.feedback.keys import IdPointer, Listed, RecordKey
from thumbtally.storage.feedback.markers import Markers
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.retry import TransactionConflict
from thumbtally.storage.transaction import Transaction


@dataclass(frozen=True)
class RecordItems:
    _transaction: Transaction
    _tenant: str

    def find(self, feedback_id: str) -> StoredRecord | Tombstone | None:
        home = self._home_of(feedback_id)
        found = self._transaction.get(home)
        if found is None and home != feedback_keys.address(self._tenant, feedback_id):
            # The pointer is visible and its record is not, so half of a transaction was read.
            raise TransactionConflict
        assert not isinstance(found, IdPointer)
        return found

    def find_many(self, feedback_ids: Iterable[str]) -> list[StoredRecord]:
        """The records that exist, each once. Their selections are read too, ready for a change."""
        ids = list(dict.fromkeys(feedback_ids))
        self._transaction.load(feedback_keys.address(self._tenant, feedback_id) for feedback_id in ids)
        self._transaction.load(map(self._home_of, ids))
        found = [stored for stored in map(self.find, ids) if isinstance(stored, StoredRecord)]
        self._load_selections(found)
        return found

    def assume_new(self, feedback_id: str) -> None:
        """Spare the read of an id that was just drawn at random."""
        self._transaction.assume_absent(feedback_keys.address(self._tenant, feedback_id))

    def selection(self, selection_id: SelectionId) -> Selection | None:
        return self._transaction.get(feedback_keys.selection(self._tenant, selection_id))

    def select(self, selection_id: SelectionId, rank: Rank, stored: StoredRecord | None) -> None:
        self._transaction.put(feedback_keys.selection(self._tenant, selection_id), Selection(rank, stored))
        if stored is None:
            self._markers.selection_emptied(selection_id.subject.conversation_id)

    def is_live(self, stored: StoredRecord) -> bool:
        if (selection_id := stored.selection_id) is None:
            return True
        selection = self.selection(selection_id)
        return bool(selection and selection.stored and selection.stored.version == stored.version)

    def add(self, stored: StoredRecord) -> None:
        """Store a new record, or replace a free-standing one."""
        home, address = self._home(stored), feedback_keys.address(self._tenant, stored.record.feedback_id)
        if stored.selection_id is None and isinstance(replaced := self._transaction.get(home), StoredRecord):
            self._markers.record_detached(replaced)
        self._transaction.put(home, stored)
        if home != address:
            self._transaction.put(address, IdPointer(home.pk, home.sk))
        for link, listed in self.links_to(stored).items():
            self._transaction.overwrite(link, listed)
        self._markers.record_stored(home, stored)

    def links_to(self, stored: StoredRecord) -> dict[ItemKey[Listed], Listed]:
        """What leads to a free-standing record from its thread and its trace."""
        record, partitions = stored.record, []
        if record.thread_id and stored.selection_id is None:
            partitions.append(feedback_keys.thread(self._tenant, conversation_digest(record.thread_id)))
        if record.trace_id and stored.selection_id is None:
            partitions.append(feedback_keys.trace(self._tenant, record.trace_id))
        return {feedback_keys.record_link(partition, self._home(stored)): Listed() for partition in partitions}

    def depend_on(self, stored: StoredRecord) -> None:
        self._transaction.check(self._home(stored))

    def review(self, stored: StoredRecord, status: ReviewStatus) -> Record:
        reviewed = replace(stored, record=stored.record.model_copy(update={"review_status": status}))
        if reviewed != stored:
            self.rewrite(stored, reviewed)
        return reviewed.record

    def remove(self, records: Sequence[StoredRecord], keep_fingerprints: bool) -> None:
        """Leave a tombstone for each. Each is a step of its own, labelled with its id."""
        self._load_selections(records)
        for stored in records:
            self.rewrite(stored, Tombstone(stored.fingerprint if keep_fingerprints else None))
            if stored.selection_id is None:
                self._markers.record_detached(stored)
            self._transaction.end_step(stored.record.feedback_id)

    def read_for_purging(self, records: Sequence[StoredRecord]) -> None:
        self._load_selections(records)
        self._transaction.load(link for stored in records for link in self.links_to(stored))

    def purge(self, stored: StoredRecord) -> None:
        """Remove it with its links, and keep no fingerprint."""
        for link in filter(self._transaction.get, self.links_to(stored)):
            self._transaction.delete(link)
        self.remove([stored], keep_fingerprints=False)

    def daily_count(self, rater: str) -> DailyCount | None:
        return self._transaction.get(feedback_keys.daily_count(self._tenant, rater))

    def set_daily_count(self, rater: str, count: DailyCount) -> None:
        self._transaction.put(feedback_keys.daily_count(self._tenant, rater), count)

    def _load_selections(self, records: Iterable[StoredRecord]) -> None:
        self._transaction.load(
            feedback_keys.selection(self._tenant, each.selection_id) for each in records if each.selection_id
        )

    def rewrite(self, stored: StoredRecord, new: StoredRecord | Tombstone) -> None:
        """Its selection's copy changes with it."""
        self._transaction.put(self._home(stored), new)
        if selection_id := stored.selection_id:
            if (selection := self.selection(selection_id)) and self.is_live(stored):
                self.select(selection_id, selection.rank, new if isinstance(new, StoredRecord) else None)
            else:
                self._transaction.check(feedback_keys.selection(self._tenant, selection_id))

    @property
    def _markers(self) -> Markers:
        return Markers(self._transaction, self._tenant)

    def _home(self, stored: StoredRecord) -> RecordKey:
        return feedback_keys.home(self._tenant, stored.record.feedback_id, stored.selection_id)

    def _home_of(self, feedback_id: str) -> RecordKey:
        address = feedback_keys.address(self._tenant, feedback_id)
        found = self._transaction.get(address)
        return ItemKey(found.pk, found.sk) if isinstance(found, IdPointer) else address
