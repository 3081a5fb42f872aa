"""How the votes of two groups differ. It takes votes as independent, so it describes them and decides nothing."""

from fractions import Fraction
from typing import Literal, NamedTuple

from thumbtally.counting.tally import Moments, nearest_double
from thumbtally.model.feedback_types import FeedbackType
from thumbtally.statistics.intervals import Bounds, newcombe, welch

Leader = Literal["a_better", "b_better", "inconclusive"]
Verdict = Literal[Leader, "too_few_votes"]

FEWEST_VOTES = 10


class Comparison(NamedTuple):
    difference: float | None
    interval: Bounds | None
    verdict: Verdict


def leader(feedback_type: FeedbackType, low: float | Fraction, high: float | Fraction) -> Leader:
    """The better side, given the interval of b minus a."""
    if low <= 0 <= high:
        return "inconclusive"
    return "b_better" if (low > 0) == feedback_type.higher_is_better else "a_better"


def compare(feedback_type: FeedbackType, a: Moments, b: Moments) -> Comparison:
    if not (a.n and b.n):
        return Comparison(None, None, "too_few_votes")
    exact: tuple[Fraction, Fraction] | Bounds
    if feedback_type.figures == "rate":
        difference: float | None = float(Fraction(b.positive, b.n) - Fraction(a.positive, a.n))
        interval: Bounds | None = (exact := newcombe(a, b))
    else:
        difference = nearest_double(Fraction(b.total, b.n) - Fraction(a.total, a.n))
        if min(a.n, b.n) < 2:
            return Comparison(difference, None, "too_few_votes")
        low, high = map(nearest_double, exact := welch(a, b))
        interval = None if low is None or high is None else (low, high)
    enough = min(a.n, b.n) >= FEWEST_VOTES
    return Comparison(difference, interval, leader(feedback_type, *exact) if enough else "too_few_votes")
