"""Exact arithmetic on a bag of values that can also be taken out again."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple, TypedDict

Exact = int | Fraction


class Moments(NamedTuple):
    n: int = 0
    positive: int = 0
    total: Exact = 0
    squares: Exact = 0

    @classmethod
    def sum(cls, parts: Iterable["Moments"]) -> "Moments":
        return cls(*map(sum, zip(*parts, strict=True)))


def nearest_double(exact: Exact) -> float | None:
    """The one rounding that a number undergoes. None past the range of a double, which JSON cannot carry."""
    try:
        double = float(exact)
    except OverflowError:
        return None
    return int(double) if double.is_integer() and abs(double) <= 2**53 else double


class Packed(TypedDict, total=False):
    """A tally as a counter stores it. Empty parts are left out."""

    values: list[float]
    counts: list[int]
    """How often each of `values` was given."""
    sums: dict[str, str]
    """The fields of `Moments`, as text because they can be fractions."""
    labels: dict[str, int]
    unlabelled: int


def packed_from_layout_1(cell: list[Any]) -> Packed:
    """Layout 1 stored a list: the number of strings, the values, their counts, and then any sums."""
    strings, values, counts, *sums = cell
    packed = Packed(values=values, counts=counts, unlabelled=strings)
    if sums:
        packed["sums"] = dict(zip(Moments._fields, map(str, sums), strict=True))
    return packed


class Tally:
    """A histogram of numbers, and one of strings, which are called labels here.

    To stay small it can give either up. Count, sum and variance stay exact, and so does the number of strings.
    """

    __slots__ = ("histogram", "labels", "sums", "unlabelled")

    def __init__(self) -> None:
        self.histogram: dict[float, int] = {}
        self.sums: Moments | None = None
        """Of the numbers that are not in the histogram."""
        self.labels: dict[str, int] = {}
        self.unlabelled = 0
        """How many strings are not in `labels`."""

    def add(self, value: float | str, times: int = 1) -> None:
        counts: dict[Any, int] = self.labels if isinstance(value, str) else self.histogram
        if count := counts.get(value, 0) + times:
            counts[value] = count
        else:
            del counts[value]

    @classmethod
    def of(cls, packs: Iterable[Packed]) -> "Tally":
        """The sum of packed tallies. Most hold the same few values, so their counts are added a column at a time."""
        tally, vote_group = cls(), defaultdict(list)
        for packed in packs:
            if "values" in packed:
                vote_group[tuple(packed["values"])].append(packed["counts"])
                if len(packed) == 2:
                    continue
            tally.unlabelled += packed.get("unlabelled", 0)
            for label, count in packed.get("labels", {}).items():
                tally.add(label, count)
            if sums := packed.get("sums"):
                moments = Moments(
                    int(sums["n"]), int(sums["positive"]), Fraction(sums["total"]), Fraction(sums["squares"])
                )
                tally.sums = Moments.sum([moments, tally.sums or Moments()])
        histogram = tally.histogram
        for values, rows in vote_group.items():
            for value, count in zip(values, map(sum, zip(*rows, strict=True)) if rows[1:] else rows[0], strict=True):
                histogram[value] = histogram.get(value, 0) + count
        return tally

    def packed(self) -> Packed:
        packed = Packed()
        if values := sorted(self.histogram):
            packed.update({"values": values, "counts": [self.histogram[value] for value in values]})
        if self.sums:
            packed["sums"] = {name: str(part) for name, part in self.sums._asdict().items()}
        if self.labels:
            packed["labels"] = dict(sorted(self.labels.items()))
        if self.unlabelled:
            packed["unlabelled"] = self.unlabelled
        return packed

    def keep_only_sums(self) -> None:
        moments = self.moments()
        self.histogram, self.sums = {}, moments if moments.n else None

    def forget_labels(self) -> None:
        self.labels, self.unlabelled = {}, self.strings

    @property
    def numbers(self) -> int:
        return sum(self.histogram.values()) + (self.sums.n if self.sums else 0)

    @property
    def strings(self) -> int:
        return sum(self.labels.values()) + self.unlabelled

    @property
    def records(self) -> int:
        return self.numbers + self.strings

    def moments(self) -> Moments:
        # A double is an integer over a power of two, so the largest denominator is common to all.
        ratios = [(*value.as_integer_ratio(), count) for value, count in self.histogram.items()]
        scale = max((denominator for _, denominator, _ in ratios), default=1)
        n = positive = total = squares = 0
        for numerator, denominator, count in ratios:
            scaled = numerator * (scale // denominator)
            n += count
            positive += count if scaled > 0 else 0
            total += scaled * count
            squares += scaled * scaled * count
        if scale == 1:
            own = Moments(n, positive, total, squares)
        else:
            own = Moments(n, positive, Fraction(total, scale), Fraction(squares, scale * scale))
        return Moments.sum([own, self.sums]) if self.sums else own

    def percentiles(self, shares: Sequence[float]) -> list[float]:
        """Each interpolated linearly between its two nearest values."""
        values = sorted(self.histogram)
        ends = list(accumulate(self.histogram[value] for value in values))
        found = []
        for share in shares:
            rank = share * (ends[-1] - 1)
            below, above = (values[bisect_right(ends, whole(rank))] for whole in (math.floor, math.ceil))
            if below != above:
                below = float(Fraction(below) + (Fraction(above) - Fraction(below)) * Fraction(rank % 1))
            found.append(below)
        return found


def mean(moments: Moments) -> float | None:
    return float(moments.total / moments.n) if moments.n else None
