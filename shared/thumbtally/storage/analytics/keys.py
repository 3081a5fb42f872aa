"""The analytics table's keys."""

from dataclasses import dataclass
from typing import Any

from thumbtally.model.analytics import (
    BlockColumn,
    BlockPart,
    Counter,
    CounterId,
    Fact,
    FactKind,
    Head,
    LogEntry,
    SeenType,
    WakeUp,
)
from thumbtally.model.identity import id_digest
from thumbtally.storage.feedback.keys import conversation
from thumbtally.storage.item_key import ItemKey, stamp

HEAD = "head"
UNPACKED = "#unpacked"
"""The partition of the time index that holds the counters which wait for a block, of every tenant."""


def head(tenant: str) -> ItemKey[Head]:
    return ItemKey(f"{tenant}#head", HEAD)


def wake_up(tenant: str) -> ItemKey[WakeUp]:
    """The template's stream filter and policies name this key too."""
    return ItemKey(f"{tenant}#wake-up", "wake-up")


def log_entry(tenant: str, log: int, last: int) -> ItemKey[LogEntry]:
    """An entry goes by the number of its last change, so that a query from any number finds the entry that holds it."""
    return ItemKey(f"{tenant}#log#{log}", f"changes#{last:016d}")


@dataclass(frozen=True)
class EpochKeys:
    """One epoch of a tenant's facts and counters."""

    tenant: str
    epoch: int

    @property
    def prefix(self) -> str:
        return f"{self.tenant}#{self.epoch}"

    def _under(self, source_pk: str) -> str:
        return self.prefix + source_pk.removeprefix(self.tenant)

    def fact(self, source_key: ItemKey[Any]) -> ItemKey[Fact]:
        """Mirrors its source's key, so a conversation's facts are one partition and need no index."""
        return ItemKey(self._under(source_key.pk), source_key.sk)

    def source_of(self, fact_key: ItemKey[Any]) -> ItemKey[Any]:
        return ItemKey(self.tenant + fact_key.pk.removeprefix(self.prefix), fact_key.sk)

    def facts_of(self, conversation_id: str) -> str:
        return self._under(conversation(self.tenant, conversation_id).pk)

    def of_kind(self, kind: FactKind) -> str:
        """The partition of the time index, and the start of whatever else is kept apart for each kind."""
        return self.prefix if kind is FactKind.RECORD else f"{self.prefix}#{kind}"

    def indexed(self, kind: FactKind, value: str) -> str:
        return self.indexed_by_digest(kind, id_digest(value))

    def indexed_by_digest(self, kind: FactKind, value_digest: str) -> str:
        return f"{self.of_kind(kind)}#{value_digest}"

    def counter(self, counter: CounterId) -> ItemKey[Counter]:
        (name, type_name), period, start = counter
        series = "" if name == "records" else f"#{name}"
        return ItemKey(f"{self.prefix}#counters{series}#{period}#{id_digest(type_name)}", stamp(start))

    def block_part(self, column: BlockColumn, type_name: str, start: int, number: int) -> ItemKey[BlockPart]:
        """Each column has a partition of its own, so that a series reads no raters."""
        return ItemKey(f"{self.prefix}#blocks#{column}#{id_digest(type_name)}", f"{stamp(start)}#{number:03d}")

    def holds_counter(self, key: ItemKey[Any]) -> bool:
        return key.pk.startswith(f"{self.prefix}#counters#")

    def seen_types(self, kind: FactKind) -> str:
        return f"{self.of_kind(kind)}#types"

    def seen_type(self, kind: FactKind, name: str) -> ItemKey[SeenType]:
        return ItemKey(self.seen_types(kind), id_digest(name))


def epoch_of(key: ItemKey[Any]) -> EpochKeys | None:
    """None for the head and the log, which outlive epochs."""
    tenant, epoch = key.pk.split("#")[:2]
    return EpochKeys(tenant, int(epoch)) if epoch.isdigit() else None


def position(millis: int, feedback_id: str) -> str:
    """The sort key of every index of facts."""
    return f"{stamp(millis)}#{feedback_id}"
