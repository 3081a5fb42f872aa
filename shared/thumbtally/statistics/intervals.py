"""95% intervals: Wilson's for a rate, Newcombe's for a difference of rates, Welch's for a difference of means."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

from thumbtally.counting.tally import Moments

Bounds = tuple[float, float]

Z = 1.959963984540054
"""The 97.5th percentile of the normal distribution."""


def wilson(moments: Moments) -> Bounds:
    n, positive = moments.n, moments.positive
    centre = (positive + Z**2 / 2) / (n + Z**2)
    reach = Z * math.sqrt(positive * (n - positive) / n + Z**2 / 4) / (n + Z**2)
    return (centre - reach if positive else 0.0), (centre + reach if positive < n else 1.0)


def newcombe(a: Moments, b: Moments) -> Bounds:
    """Of b's rate minus a's."""
    rate_a, rate_b = a.positive / a.n, b.positive / b.n
    (low_a, high_a), (low_b, high_b) = wilson(a), wilson(b)
    difference = rate_b - rate_a
    return (
        difference - math.hypot(rate_b - low_b, high_a - rate_a),
        difference + math.hypot(high_b - rate_b, rate_a - low_a),
    )


def welch(a: Moments, b: Moments) -> tuple[Fraction, Fraction]:
    """Of b's mean minus a's, each of two values or more. Exact fractions, since squares can pass a double's range."""
    difference = Fraction(b.total, b.n) - Fraction(a.total, a.n)
    of_a, of_b = ((side.squares - Fraction(side.total**2, side.n)) / (side.n * (side.n - 1)) for side in (a, b))
    if not (variance := of_a + of_b):
        return difference, difference
    freedom = variance**2 / (of_a**2 / (a.n - 1) + of_b**2 / (b.n - 1))
    error = (Decimal(variance.numerator) / variance.denominator).sqrt()
    reach = Fraction(student_t(float(freedom))) * Fraction(error)
    return difference - reach, difference + reach


@lru_cache(maxsize=8192)
def student_t(freedom: float, share: float = 0.975) -> float:
    """The point below which this share of the distribution lies. SciPy has it, and is too heavy for a Lambda bundle.

    With t = sqrt(freedom) * tan(angle), the density is proportional to cos(angle) ** (freedom - 1). Newton's method
    finds the angle below which Simpson's rule gathers the share, less the negative half.
    """
    whole = math.sqrt(math.pi) * math.exp(math.lgamma(freedom / 2) - math.lgamma((freedom + 1) / 2))
    steps = 400
    weights = [1, *[4, 2] * (steps // 2 - 1), 4, 1]
    angle = math.atan(NormalDist().inv_cdf(share) / math.sqrt(freedom))
    for _ in range(8 if share <= 0.975 else 12):
        heights = [math.cos(angle * step / steps) ** (freedom - 1) for step in range(steps + 1)]
        area = math.fsum(weight * height for weight, height in zip(weights, heights, strict=True)) * angle / steps / 3
        angle += ((share - 0.5) * whole - area) / heights[-1]
    return math.sqrt(freedom) * math.tan(angle)
