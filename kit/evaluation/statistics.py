"""Intervals and the paired test. All intervals are 95%."""

from math import sqrt


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's score interval (Newcombe 1998, method 3). With no trials it is the whole range."""
    from scipy.stats import binomtest

    if total == 0:
        return 0.0, 1.0
    interval = binomtest(int(count), int(total)).proportion_ci(method="wilson")
    return float(interval.low), float(interval.high)


def mcnemar_mid_p(only_first: int, only_second: int) -> float:
    """Two-sided, on the pairs that disagree (Fagerland, Lydersen and Laake 2013)."""
    from scipy.stats import binom

    fewer, pairs = min(only_first, only_second), only_first + only_second
    if only_first == only_second:
        return 1.0 if pairs == 0 else float(1 - binom.pmf(fewer, pairs, 0.5) / 2)
    return float(2 * binom.cdf(fewer, pairs, 0.5) - binom.pmf(fewer, pairs, 0.5))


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
