"""Signs that a comparison is unfair, which no interval mends. Each message gives its figures and says what to do."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from thumbtally.statistics.raters import FEWEST_RATERS, Votes

Code = Literal["rated_shares_differ", "periods_differ", "one_rater_dominates", "sources_mixed", "raters_unknown"]

_SOURCES_NAMED = 5


class DecisionWarning(NamedTuple):
    code: Code
    message: str


class Evidence(NamedTuple):
    """All that is known of one side."""

    name: str
    votes: Votes
    answers: int | None


def warnings_for(a: Evidence, b: Evidence, split_by_time: bool) -> list[DecisionWarning]:
    return [
        *_rated_shares(a, b),
        *(() if split_by_time else _periods(a, b)),
        *_one_rater([a, b]),
        *_sources(a.votes.sources + b.votes.sources),
        *_unknown_raters(a.votes.anonymous + b.votes.anonymous, a.votes.total + b.votes.total),
    ]


def _in_100(share: float) -> str:
    return f"{100 * share:,.0f}" if share >= 0.1 else f"{100 * share:.2g}"


def _rated_shares(a: Evidence, b: Evidence) -> Iterator[DecisionWarning]:
    if not (a.answers and b.answers and a.votes.total and b.votes.total):
        return
    shares = a.votes.total / a.answers, b.votes.total / b.answers
    ratio, chance = max(shares) / min(shares), 3 * math.sqrt(1 / a.votes.total + 1 / b.votes.total)
    if min(shares) < 1 and ratio > 1.2 and math.log(ratio) > chance:
        yield DecisionWarning(
            "rated_shares_differ",
            f"For each 100 answers, {a.name} got {_in_100(shares[0])} votes and {b.name} got {_in_100(shares[1])}. "
            "Silence may hide the difference: score a random sample of each side's answers.",
        )


def _periods(a: Evidence, b: Evidence) -> Iterator[DecisionWarning]:
    if not (a.votes.total and b.votes.total):
        return
    share, one, other = min(
        (
            sum(count for day, count in one.votes.days.items() if day in other.votes.days) / one.votes.total,
            one.name,
            other.name,
        )
        for one, other in ((a, b), (b, a))
    )
    if share < 0.5:
        yield DecisionWarning(
            "periods_differ",
            f"Only {_in_100(share)}% of the votes for {one} fall on days on which {other} has any, so whatever else "
            "changed is in the difference too. Narrow the range to the days on which both ran.",
        )


def _one_rater(sides: Sequence[Evidence]) -> Iterator[DecisionWarning]:
    found = [
        f"{most:,} of the {votes.total:,} votes for {name} ({_in_100(most / votes.total)}%)"
        for name, votes, _ in sides
        if len(votes.means) >= FEWEST_RATERS and 5 * (most := max(votes.counts.values())) > votes.total
    ]
    if found:
        yield DecisionWarning(
            "one_rater_dominates",
            f"One rater gave {', and one gave '.join(found)}. That pulls the figures by vote away from the raters' "
            "mean. Go by the raters' mean, in which each counts once.",
        )


def _sources(sources: Counter[str | None]) -> Iterator[DecisionWarning]:
    if len(sources) > 1:
        in_order = sorted((-count, name or "none") for name, count in sources.items())
        named = [f"{name} ({-count:,})" for count, name in in_order[:_SOURCES_NAMED]]
        yield DecisionWarning(
            "sources_mixed",
            f"The votes have {len(sources):,} sources: {', '.join(named)}{', …' if len(sources) > len(named) else ''}. "
            "Each judges in its own way, so filter by one feedbackSource.",
        )


def _unknown_raters(anonymous: int, total: int) -> Iterator[DecisionWarning]:
    if 10 * anonymous > total:
        yield DecisionWarning(
            "raters_unknown",
            f"{anonymous:,} of the {total:,} votes ({_in_100(anonymous / total)}%) name no rater. Each counts as a "
            "rater of its own, so the interval may be too narrow. Send feedbackUserId with every record.",
        )
