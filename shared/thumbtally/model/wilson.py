"""Wilson's 95% confidence interval for a rate, such as the share of thumbs that are up."""

import math

Z = 1.959963984540054
"""The 97.5th percentile of the normal distribution."""


def wilson_interval(positive: int, count: int) -> tuple[float, float]:
    centre = (positive + Z**2 / 2) / (count + Z**2)
    half_width = Z * math.sqrt(positive * (count - positive) / count + Z**2 / 4) / (count + Z**2)
    low, high = centre - half_width, centre + half_width
    # Rounding would otherwise leave these ends a little off.
    if positive == 0:
        low = 0.0
    if positive == count:
        high = 1.0
    return low, high
