"""The quantiles of Student's t distribution."""

import math
from functools import lru_cache
from statistics import NormalDist

_SIMPSON_STEPS = 400
_SIMPSON_WEIGHTS = [1, *[4, 2] * (_SIMPSON_STEPS // 2 - 1), 4, 1]


@lru_cache(maxsize=8192)
def student_t(degrees_of_freedom: float, share: float = 0.975) -> float:
    """The point below which this share of the distribution lies. SciPy has it, but is too heavy for a Lambda bundle.

    With t = sqrt(degrees) * tan(angle), the density is proportional to cos(angle) ** (degrees - 1). Newton's method
    finds the angle up to which the area under that curve is the wanted share, less the half that lies below zero.
    """
    log_gamma_ratio = math.lgamma(degrees_of_freedom / 2) - math.lgamma((degrees_of_freedom + 1) / 2)
    whole_area = math.sqrt(math.pi) * math.exp(log_gamma_ratio)
    wanted_area = (share - 0.5) * whole_area
    # The normal distribution gives the first guess, which is worse far out in the tail.
    angle = math.atan(NormalDist().inv_cdf(share) / math.sqrt(degrees_of_freedom))
    iterations = 8 if share <= 0.975 else 12
    for _ in range(iterations):
        angles = [angle * step / _SIMPSON_STEPS for step in range(_SIMPSON_STEPS + 1)]
        heights = [math.cos(each) ** (degrees_of_freedom - 1) for each in angles]
        weighted_sum = math.fsum(weight * height for weight, height in zip(_SIMPSON_WEIGHTS, heights, strict=True))
        area = weighted_sum * angle / _SIMPSON_STEPS / 3
        angle += (wanted_area - area) / heights[-1]
    return math.sqrt(degrees_of_freedom) * math.tan(angle)
