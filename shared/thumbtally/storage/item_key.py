"""The key of an item in any table, and the parts that keys are made of."""

from typing import Any, Generic, NamedTuple, TypeVar

from thumbtally.model.stored import ItemRef

T_co = TypeVar("T_co", covariant=True)

LAST = "~"
"""This sorts after every sort key."""
_TIME_OFFSET = 10**14
"""More milliseconds than lie between the year 1 and 1970, so that every time is stored as a positive number."""


class ItemKey(NamedTuple, Generic[T_co]):
    """An item's partition key and sort key. The type parameter is the type of the value that the item holds."""

    pk: str
    sk: str

    @property
    def tenant(self) -> str:
        """A partition key starts with the tenant. In a partition that starts with `#`, the sort key does."""
        tenant, _, _ = self.pk.partition("#")
        if not tenant:
            tenant, _, _ = self.sk.partition("#")
        return tenant

    @property
    def ref(self) -> ItemRef:
        """The key as one opaque string, which code outside storage can hold and hand back."""
        return ItemRef(f"{self.pk} {self.sk}")


def key_at(ref: ItemRef) -> ItemKey[Any]:
    return ItemKey(*ref.split(" "))


def stamp(millis: int) -> str:
    """A time as text that sorts as time does, before 1970 too."""
    return f"{millis + _TIME_OFFSET:015d}"


def millis_of(stamped: str) -> int:
    return int(stamped) - _TIME_OFFSET
