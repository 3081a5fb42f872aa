"""The quantiles of Student's t distribution."""

import math
from functools import lru_cache
from statistics import NormalDist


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
