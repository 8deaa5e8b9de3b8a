"""Intervals and the paired test. All intervals are 95%. The tests hold these closed forms against SciPy."""

from math import comb, sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's score interval (Newcombe 1998, method 3). With no trials it is the whole range."""
    if total == 0:
        return 0.0, 1.0
    centre, reach = 2 * count + _Z**2, _Z * sqrt(_Z**2 + 4 * count * (total - count) / total)
    low, high = (float((centre + side * reach) / (2 * (total + _Z**2))) for side in (-1, 1))
    return 0.0 if count == 0 else low, 1.0 if count == total else high


def mcnemar_mid_p(only_first: int, only_second: int) -> float:
    """Two-sided, on the pairs that disagree (Fagerland, Lydersen and Laake 2013)."""
    fewer, pairs = int(min(only_first, only_second)), int(only_first + only_second)
    if pairs == 0:
        return 1.0
    if only_first == only_second:
        return 1 - comb(pairs, fewer) / (2 << pairs)
    return (2 * sum(comb(pairs, k) for k in range(fewer)) + comb(pairs, fewer)) / (1 << pairs)


def paired_difference(both: int, only_first: int, only_second: int, neither: int) -> tuple[float, float, float]:
    """The first rate less the second, with Newcombe's square-and-add interval for paired rates (his method 10)."""
    total = both + only_first + only_second + neither
    first, second = both + only_first, both + only_second
    margins = first * (total - first) * second * (total - second)
    cross = both * neither - only_first * only_second
    phi = (max(cross - total / 2, 0) if cross > 0 else cross) / sqrt(margins) if margins else 0.0

    def reach(a: float, b: float) -> float:
        return sqrt(max(a * a + b * b - 2 * phi * a * b, 0))

    p, q = first / total, second / total
    (p_low, p_high), (q_low, q_high) = wilson(first, total), wilson(second, total)
    return p - q, p - q - reach(p - p_low, q_high - q), p - q + reach(p_high - p, q - q_low)
