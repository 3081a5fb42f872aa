"""Signs that a comparison of two sides is unfair in a way that no interval shows.

A side is one of the two groups of votes that are compared. Each message gives its figures and says what to do.
docs/decisions.md lists the thresholds.
"""

import math
from collections import Counter
from collections.abc import Sequence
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
    """How many answers could have been rated, or None if they are not counted for this side."""


def warnings_for(a: Evidence, b: Evidence, split_by_time: bool) -> list[DecisionWarning]:
    warnings = [_rated_shares_differ(a, b)]
    if not split_by_time:
        warnings.append(_periods_differ(a, b))
    warnings.append(_one_rater_dominates([a, b]))
    warnings.append(_sources_mixed(a.votes.sources + b.votes.sources))
    warnings.append(_raters_unknown(a.votes.anonymous + b.votes.anonymous, a.votes.total + b.votes.total))
    return [warning for warning in warnings if warning]


def _per_hundred(share: float) -> str:
    if share >= 0.1:
        return f"{100 * share:,.0f}"
    return f"{100 * share:.2g}"


def _rated_shares_differ(a: Evidence, b: Evidence) -> DecisionWarning | None:
    if not (a.answers and b.answers and a.votes.total and b.votes.total):
        return None
    share_a = a.votes.total / a.answers
    share_b = b.votes.total / b.answers
    smaller, larger = sorted((share_a, share_b))
    ratio = larger / smaller
    standard_error_of_log = math.sqrt(1 / a.votes.total + 1 / b.votes.total)
    if smaller >= 1 or ratio <= 1.2 or math.log(ratio) <= 3 * standard_error_of_log:
        return None
    return DecisionWarning(
        "rated_shares_differ",
        f"For each 100 answers, {a.name} got {_per_hundred(share_a)} votes and {b.name} got {_per_hundred(share_b)}. "
        "Silence may hide the difference: score a random sample of each side's answers.",
    )


def _periods_differ(a: Evidence, b: Evidence) -> DecisionWarning | None:
    if not a.votes.total or not b.votes.total:
        return None
    overlap_of_a = _share_on_common_days(a.votes, b.votes), a.name, b.name
    overlap_of_b = _share_on_common_days(b.votes, a.votes), b.name, a.name
    share, name, other_name = min(overlap_of_a, overlap_of_b)
    if share >= 0.5:
        return None
    return DecisionWarning(
        "periods_differ",
        f"Only {_per_hundred(share)}% of the votes for {name} fall on days on which {other_name} has any, so whatever "
        "else changed is in the difference too. Narrow the range to the days on which both ran.",
    )


def _share_on_common_days(votes: Votes, other: Votes) -> float:
    on_common_days = sum(count for day, count in votes.days.items() if day in other.days)
    return on_common_days / votes.total


def _one_rater_dominates(sides: Sequence[Evidence]) -> DecisionWarning | None:
    findings = []
    for name, votes, _ in sides:
        if len(votes.counts) < FEWEST_RATERS:
            continue
        most = max(votes.counts.values())
        if 5 * most > votes.total:
            findings.append(f"{most:,} of the {votes.total:,} votes for {name} ({_per_hundred(most / votes.total)}%)")
    if not findings:
        return None
    return DecisionWarning(
        "one_rater_dominates",
        f"One rater gave {', and one gave '.join(findings)}. That pulls the figures by vote away from the raters' "
        "mean. Go by the raters' mean, in which each counts once.",
    )


def _sources_mixed(sources: Counter[str | None]) -> DecisionWarning | None:
    if len(sources) <= 1:
        return None
    counts = [(name or "none", count) for name, count in sources.items()]
    largest_first = sorted(counts, key=lambda source: (-source[1], source[0]))
    listed = [f"{name} ({count:,})" for name, count in largest_first[:_SOURCES_NAMED]]
    if len(sources) > _SOURCES_NAMED:
        listed.append("…")
    return DecisionWarning(
        "sources_mixed",
        f"The votes have {len(sources):,} sources: {', '.join(listed)}. "
        "Each judges in its own way, so filter by one feedbackSource.",
    )


def _raters_unknown(anonymous: int, total: int) -> DecisionWarning | None:
    if 10 * anonymous <= total:
        return None
    return DecisionWarning(
        "raters_unknown",
        f"{anonymous:,} of the {total:,} votes ({_per_hundred(anonymous / total)}%) name no rater. Each counts as a "
        "rater of its own, so the interval may be too narrow. Send feedbackUserId with every record.",
    )
