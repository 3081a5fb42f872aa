"""What a transaction reads, on which conditions it writes, and how it divides large work."""

from types import SimpleNamespace

import pytest

from thumbtally.storage.analytics import codec as analytics_codec
from thumbtally.storage.feedback import codec as feedback_codec
from thumbtally.storage.item_key import ItemKey
from thumbtally.storage.retry import TransactionConflict
from thumbtally.storage.table import FORMAT
from thumbtally.storage.transaction import Transaction, transact

OLD, NEW, OTHER = ItemKey("p", "old"), ItemKey("p", "new"), ItemKey("p", "other")


class RecordingTable:
    """Holds OLD and OTHER, and notes each call. The writes that `races` numbers are raced."""

    codec = SimpleNamespace(encode=lambda _, value: {"value": value})

    def __init__(self, races=()):
        self.reads, self.writes, self._races = [], [], races

    def decode(self, item):
        return item["value"]

    def get_items(self, keys):
        if keys:
            self.reads.append(keys)
        return [
            {"pk": key.pk, "sk": key.sk, "rev": f"{key.sk}-1", "value": key.sk} for key in keys if key in (OLD, OTHER)
        ]

    def write(self, writes):
        self.writes.append(writes)
        if len(self.writes) in self._races:
            raise TransactionConflict


def test_an_item_is_read_once_and_later_reads_see_earlier_writes():
    transaction = Transaction(table := RecordingTable())
    transaction.load([OLD, NEW])
    transaction.assume_absent(OTHER)
    assert [transaction.get(key) for key in (OLD, NEW, OTHER)] == ["old", None, None]
    transaction.put(NEW, "put")
    transaction.delete(OLD)
    assert ([transaction.get(key) for key in (OLD, NEW)], table.reads) == ([None, "put"], [[OLD, NEW]])


def test_each_write_depends_on_the_revision_that_was_read():
    transaction = Transaction(table := RecordingTable())
    transaction.load([OLD, OTHER])
    transaction.check(OTHER)
    transaction.put(OLD, "changed")
    transaction.check(OLD)
    transaction.put(NEW, "put")
    transaction.commit()
    [writes] = table.writes
    assert {w.key: (w.revision, w.item and w.item["value"]) for w in writes} == {
        OTHER: ("other-1", None),
        OLD: ("old-1", "changed"),
        NEW: (None, "put"),
    }


def test_checks_alone_write_nothing():
    transaction = Transaction(table := RecordingTable())
    transaction.check(OLD)
    transaction.commit()
    assert table.writes == []


@pytest.mark.parametrize(("text", "steps", "sizes"), [("small", 75, [99, 53]), ("x" * 390_000, 6, [9, 5])])
def test_steps_stay_whole_and_a_later_part_depends_on_the_earlier_one(text, steps, sizes):
    transaction = Transaction(table := RecordingTable())
    transaction.get(OLD)
    for step in range(steps):
        transaction.put(OLD, str(step))
        for half in "ab":
            transaction.put(ItemKey("p", f"{step}{half}"), text)
        transaction.end_step(step)
    transaction.commit()
    first, second = ({write.key: write for write in part} for part in table.writes)
    assert [len(first), len(second)] == sizes
    assert (second[OLD].revision, transaction.landed) == (first[OLD].item["rev"], list(range(steps)))


def test_a_raced_transaction_is_decided_again_from_fresh_reads():
    table = RecordingTable(races={1})
    transact(table, lambda transaction: transaction.put(OLD, transaction.get(OLD)))
    assert (table.reads, len(table.writes)) == ([[OLD], [OLD]], 2)


@pytest.mark.parametrize(
    ("read", "projected"),
    [
        (analytics_codec.decode, {"fact": f'[{FORMAT + 1},"v",{{}}]'}),
        (feedback_codec.captured_record_in, {"record": f'{{"v":{FORMAT + 1}}}'}),
    ],
)
def test_a_later_format_is_refused_through_an_index_too(read, projected):
    with pytest.raises(RuntimeError, match=f"format {FORMAT + 1}"):
        read(projected)
