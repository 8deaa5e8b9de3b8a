"""Against values published by Newcombe (1998) and by Fagerland, Lydersen and Laake."""

import pytest
from scipy.stats import binom, binomtest

from kit.grading.statistics import mcnemar_mid_p, paired_difference, wilson


@pytest.mark.parametrize(
    ("count", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_intervals(count, total, interval):
    assert wilson(count, total) == pytest.approx(interval, abs=5e-5)


def test_mcnemars_mid_p():
    assert mcnemar_mid_p(6, 16) == mcnemar_mid_p(16, 6) == pytest.approx(0.034690, abs=5e-7)


def test_newcombes_interval_for_a_paired_difference():
    assert paired_difference(59, 6, 16, 80) == pytest.approx((-0.0621, -0.1186, -0.0046), abs=5e-5)


def test_runs_that_never_disagree_show_nothing_but_still_have_an_interval():
    difference, low, high = paired_difference(64, 0, 0, 0)
    assert (mcnemar_mid_p(0, 0), difference) == (1, 0) and low < 0 < high


def test_the_closed_forms_agree_with_scipy():
    for count, total in [(k, n) for n in (1, 7, 64, 2000) for k in (0, 1, n // 3, n)]:
        assert wilson(count, total) == pytest.approx(tuple(binomtest(count, total).proportion_ci(method="wilson")))
        fewer = min(count, total - count)
        expected = 2 * binom.cdf(fewer, total, 0.5) - binom.pmf(fewer, total, 0.5)
        assert mcnemar_mid_p(count, total - count) == pytest.approx(expected)
