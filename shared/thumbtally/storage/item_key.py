"""The key of an item in any table, and the parts that keys are made of."""

from typing import Any, Generic, NamedTuple, TypeVar

from thumbtally.model.stored import ItemRef

T_co = TypeVar("T_co", covariant=True)

LAST = "~"
"""Sorts after every sort key."""
_YEAR_ONE = 10**14


class ItemKey(NamedTuple, Generic[T_co]):
    """Where an item is, and the type of the value in it."""

    pk: str
    sk: str

    @property
    def tenant(self) -> str:
        """A partition key starts with the tenant. One that starts with `#` lists tenants, by their sort keys."""
        return self.pk.partition("#")[0] or self.sk

    @property
    def ref(self) -> ItemRef:
        return ItemRef(f"{self.pk} {self.sk}")


def key_at(ref: ItemRef) -> ItemKey[Any]:
    return ItemKey(*ref.split(" "))


def stamp(millis: int) -> str:
    """A time as text that sorts as time does, before 1970 too."""
    return f"{millis + _YEAR_ONE:015d}"


def millis_of(stamped: str) -> int:
    return int(stamped) - _YEAR_ONE
