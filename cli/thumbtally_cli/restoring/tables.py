"""The two tables of a restore, and the part of them that it covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from thumbtally.errors import ThumbtallyError
from thumbtally.storage.table import FORMAT, Item, Table, key_of

_BATCH = 100


@dataclass(frozen=True)
class Tables:
    live: Table
    copy: Table
    """A copy of the backup that nothing else uses. It is put right first, so that nothing erased is ever served."""
    tenant: str | None
    """None means every tenant."""

    def batches(self, table: Table) -> Iterator[list[Item]]:
        items = (
            item for item in table.scan() if self.tenant in (None, key_of(item).tenant) and item["pk"] != "#migrations"
        )
        while batch := list(islice(items, _BATCH)):
            if any(item.get("v", FORMAT) > FORMAT for item in batch):
                raise ThumbtallyError(f"A later release of Thumbtally wrote {table.name}. Upgrade this command.")
            yield batch

    def copy_is_empty(self) -> bool:
        return not any(self.batches(self.copy))
