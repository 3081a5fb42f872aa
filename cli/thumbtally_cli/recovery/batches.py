"""Sorting the rows of a table scan, in which tenants are mixed, into batches of one tenant each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def by_tenant(rows: Iterable[tuple[str, T]], size: int) -> Iterator[tuple[str, list[T]]]:
    """Yields each batch as soon as it is full, and at the end whatever each tenant has left."""
    waiting: dict[str, list[T]] = defaultdict(list)
    for tenant, row in rows:
        waiting[tenant].append(row)
        if len(waiting[tenant]) == size:
            yield tenant, waiting.pop(tenant)
    yield from waiting.items()
