"""How far raters agree on the same messages, and how far two sources do. Sums are exact fractions until the end."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from thumbtally.model.analytics import Fact, value_or_digest
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.identity import conversation_digest

Exact = int | Fraction


class _Vote(NamedTuple):
    rater: str
    source: str | None
    value: Exact
    """A label is its place among the labels."""


class AmongRaters(NamedTuple):
    """Of the messages that have two raters or more."""

    messages: int
    raters: int
    votes: int
    alpha: float | None


class BetweenSources(NamedTuple):
    """Of the messages that both rated."""

    messages: int
    pearson: float | None = None
    spearman: float | None = None
    rmse: float | None = None
    mean_difference: float | None = None
    exact: float | None = None


class RatedMessages:
    """One type's votes, by message. Free-standing records have no message, and take no part."""

    def __init__(self, feedback_type: FeedbackType, facts: Iterable[Fact]) -> None:
        numbers, strings = defaultdict[Hashable, list[_Vote]](list), []
        for fact in facts:
            if selection_id := fact.selection_id:
                message = conversation_digest(selection_id.subject.conversation_id), selection_id.subject.message_id
                who = selection_id.rater, fact.fields.get("feedback_source")
                if isinstance(value := fact.value, str):
                    strings.append((message, who, value))
                else:
                    score = feedback_type.score(value)
                    numbers[message].append(_Vote(*who, score if isinstance(score, int) else Fraction(score)))
        # A type that nobody defined is taken for a category if it has had nothing but strings.
        self.are_labels = bool(feedback_type.categories) or not (feedback_type.definition or numbers)
        self._votes = defaultdict[Hashable, list[_Vote]](list) if self.are_labels else numbers
        if self.are_labels:
            labels = list(map(value_or_digest, feedback_type.categories)) or sorted({value for *_, value in strings})
            places = {label: place for place, label in enumerate(labels)}
            for message, who, label in strings:
                if label in places:
                    self._votes[message].append(_Vote(*who, places[label]))

    def among_raters(self) -> AmongRaters:
        shared = [votes for votes in self._votes.values() if len(votes) > 1]
        raters = {vote.rater for votes in shared for vote in votes}
        units = [[vote.value for vote in votes] for votes in shared]
        return AmongRaters(len(units), len(raters), sum(map(len, units)), alpha(units, nominal=self.are_labels))

    def between(self, a: str, b: str) -> BetweenSources:
        summary = _commonest if self.are_labels else _mean
        sides = (
            [[v.value for v in votes if v.source == source] for source in (a, b)] for votes in self._votes.values()
        )
        pairs = [(summary(of_a), summary(of_b)) for of_a, of_b in sides if of_a and of_b]
        if not pairs:
            return BetweenSources(0)
        exact = sum(x == y for x, y in pairs) / len(pairs)
        if self.are_labels:
            return BetweenSources(len(pairs), exact=exact)
        xs, ys = zip(*pairs, strict=True)
        return BetweenSources(
            messages=len(pairs),
            pearson=_correlation(xs, ys),
            spearman=_correlation(_ranks(xs), _ranks(ys)),
            rmse=_double(_decimal(_mean([(y - x) ** 2 for x, y in pairs])).sqrt()),
            mean_difference=_double(_decimal(_mean([y - x for x, y in pairs]))),
            exact=exact,
        )


def alpha(units: Sequence[Sequence[Exact]], nominal: bool) -> float | None:
    """Krippendorff's, of units that each have two values or more. It is undefined where all values are the same."""

    def disagreement(values: Sequence[Exact]) -> Fraction:
        """The distances between all ordered pairs of the values, added up, over one less than their number."""
        if nominal:
            distances: Exact = len(values) ** 2 - sum(count**2 for count in Counter(values).values())
        else:
            distances = 2 * _co_spread(values, values)
        return Fraction(distances, len(values) - 1)

    by_chance = disagreement([value for values in units for value in values])
    return float(1 - sum(map(disagreement, units)) / by_chance) if by_chance else None


def _mean(values: Sequence[Exact]) -> Exact:
    return values[0] if len(values) == 1 else Fraction(sum(values), len(values))


def _commonest(labels: Sequence[Exact]) -> Exact:
    """Of labels that are equally common, it is the one that the type lists first."""
    return min(Counter(labels).items(), key=lambda item: (-item[1], item[0]))[0]


def _co_spread(xs: Sequence[Exact], ys: Sequence[Exact]) -> Exact:
    """The covariance, times the square of the number of pairs."""
    return len(xs) * sum(x * y for x, y in zip(xs, ys, strict=True)) - sum(xs) * sum(ys)


def _correlation(xs: Sequence[Exact], ys: Sequence[Exact]) -> float | None:
    if not (spreads := _co_spread(xs, xs) * _co_spread(ys, ys)):
        return None
    together = _co_spread(xs, ys)
    return math.sqrt(Fraction(together**2, spreads)) * (-1 if together < 0 else 1)


def _ranks(values: Sequence[Exact]) -> list[Exact]:
    """Equal values share the mean of their ranks. All are doubled, which keeps them whole and moves no correlation."""
    doubled, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        doubled[value] = 2 * below + count
        below += count
    return [doubled[value] for value in values]


def _decimal(number: Exact) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _double(number: Decimal) -> float | None:
    """None past the range of a double."""
    return value if math.isfinite(value := float(number)) else None
