"""What a feedback type means: its values, its direction, its selection, its figures and its complaints.

Each kind of type is one subclass of `FeedbackType`, listed in `_KINDS`.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field, StrictBool, StringConstraints
from pydantic.alias_generators import to_camel

from thumbtally.errors import Conflict, InvalidInput
from thumbtally.model.limits import Model, Number, Reason

MOST_DEFINED = 100
SHARED_SELECTION = ""
"""The name of the one selection that the built-in types share."""

Kind = Literal["binary", "number", "category"]


class Definition(Model):
    """What a tenant says about a type. `min`, `max` and `integer` are for a number, and `categories` for a category."""

    kind: Kind
    min: Number | None = None
    max: Number | None = None
    integer: StrictBool | None = None
    categories: Annotated[tuple[Reason, ...], Field(min_length=2, max_length=20)] | None = None
    higher_is_better: StrictBool = True
    open_to_users: StrictBool = False
    description: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] | None = None


class Range(NamedTuple):
    """Both ends are included. None leaves an end open."""

    low: float | None
    high: float | None


@dataclass(frozen=True)
class FeedbackType:
    """By itself, this is a type that nobody has defined: it takes any value, and the higher mean is the better."""

    name: str
    definition: Definition | None = None

    figures: ClassVar[Literal["rate", "mean", "categories"]] = "mean"
    _own_fields: ClassVar[tuple[str, ...]] = ()

    @property
    def is_built_in(self) -> bool:
        return self.name in BUILT_IN

    @property
    def is_open_to_users(self) -> bool:
        return self.definition is None or self.definition.open_to_users

    @property
    def higher_is_better(self) -> bool:
        return self.definition is None or self.definition.higher_is_better

    @property
    def labels(self) -> tuple[str, ...]:
        return (self.definition and self.definition.categories) or ()

    @property
    def range(self) -> tuple[float, float] | None:
        return None

    @property
    def complaints(self) -> Range | None:
        """The values on the worse side of the range's midpoint."""
        return None

    def score(self, value: float) -> float:
        """What a number counts as in a rater's mean."""
        return value

    def fault(self, value: object) -> str | None:
        """Why the value does not fit, if it does not."""
        return None

    def require_valid_value(self, value: object, on_message: bool, field: str = "value") -> None:
        """A free-standing record of a built-in type takes any value, as Mastra's API has it."""
        if (on_message or not self.is_built_in) and (fault := self.fault(value)):
            raise InvalidInput(field, fault)

    def require_compatible(self, new: "FeedbackType") -> None:
        """Every value that fitted must go on fitting, and mean the same."""
        if type(new) is not type(self) or not self._fits_into(new):
            raise Conflict(
                f"The type {self.name} is defined otherwise. A definition can widen its range, add labels, and change "
                "higherIsBetter, openToUsers and description. For anything else, define a type with a new name."
            )

    def _fits_into(self, new: "FeedbackType") -> bool:
        return True

    def _check_definition(self) -> None:
        """Refuse a definition that does not make a type of this kind."""


class _Binary(FeedbackType):
    figures = "rate"

    @property
    def range(self) -> tuple[float, float]:
        return 0, 1

    @property
    def complaints(self) -> Range:
        return Range(None, 0) if self.higher_is_better else Range(1, None)

    def score(self, value: float) -> float:
        return int(value > 0)

    def fault(self, value: object) -> str | None:
        return None if value in (0, 1) else f"must be the number 1 or 0 for {self.name}"


class _Number(FeedbackType):
    _own_fields = ("min", "max", "integer")

    @property
    def range(self) -> tuple[float, float]:
        assert self.definition
        return self.definition.min or 0, self.definition.max or 0

    @property
    def _is_whole(self) -> bool:
        return bool(self.definition and self.definition.integer)

    @property
    def complaints(self) -> Range:
        middle = sum(map(Fraction, self.range)) / 2
        if self._is_whole:
            below, above = float(math.ceil(middle) - 1), float(math.floor(middle) + 1)
        else:
            below, above = (math.nextafter(float(middle), towards) for towards in (-math.inf, math.inf))
        return Range(None, below) if self.higher_is_better else Range(above, None)

    def fault(self, value: object) -> str | None:
        low, high = self.range
        if isinstance(value, int | float) and low <= value <= high and not (self._is_whole and value % 1):
            return None
        return f"must be {'an integer' if self._is_whole else 'a number'} from {low} to {high} for {self.name}"

    def _fits_into(self, new: FeedbackType) -> bool:
        assert isinstance(new, _Number)
        return new._is_whole == self._is_whole and new.range[0] <= self.range[0] and self.range[1] <= new.range[1]

    def _check_definition(self) -> None:
        for name in ("min", "max"):
            if (end := getattr(self.definition, name)) is None:
                raise InvalidInput(name, "is required for a number")
            if self._is_whole and end % 1:
                raise InvalidInput(name, "must be an integer, since integer is true")
        if self.range[0] >= self.range[1]:
            raise InvalidInput("max", "must be greater than min")


class _Category(FeedbackType):
    figures = "categories"
    _own_fields = ("categories",)

    def fault(self, value: object) -> str | None:
        # The labels are not listed, since an end user may meet this error for a type that is closed to them.
        return None if value in self.labels else f"must be one of the labels of {self.name}, as a string"

    def _fits_into(self, new: FeedbackType) -> bool:
        return set(self.labels) <= set(new.labels)

    def _check_definition(self) -> None:
        if not self.labels:
            raise InvalidInput("categories", "is required for a category")
        if len(set(self.labels)) < len(self.labels):
            raise InvalidInput("categories", "must not hold a label twice")


_KINDS: dict[Kind, type[FeedbackType]] = {"binary": _Binary, "number": _Number, "category": _Category}


def defined(name: str, definition: Definition) -> FeedbackType:
    """Refuses a definition that lacks a field of its kind, or has one of another kind."""
    feedback_type = _KINDS[definition.kind](name, definition)
    for kind, other in _KINDS.items():
        for field in other._own_fields:
            if kind != definition.kind and getattr(definition, field) is not None:
                raise InvalidInput(to_camel(field), f"goes with the kind {kind} only")
    feedback_type._check_definition()
    return feedback_type


THUMBS = _Binary("thumbs", Definition.model_construct(kind="binary", open_to_users=True))
SCALE = _Number("scale", Definition.model_construct(kind="number", min=1, max=10, integer=True, open_to_users=True))
BUILT_IN = {THUMBS.name: THUMBS, SCALE.name: SCALE}


def selection_of(type_name: str | None) -> str:
    """Which of a rater's selections on a message holds this type. With no type, it is that of the built-in ones."""
    return SHARED_SELECTION if type_name is None or type_name in BUILT_IN else type_name
