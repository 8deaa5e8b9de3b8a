"""Numbers that would pass their check, and yet look like no measurement in its scale."""

from kit.base.scales import Number, scale_named
from kit.chain.config.chain import Check
from kit.chain.review.questions import IMPOSSIBLE, SCALE

BOILING, FREEZING = 100, 32  # in degC, and in degF
A_MILE = {"degC": 35, "degF": 25}


def implausible(value: Number, check: Check) -> str:
    """The kind of question that the reading raises, if any. One that fails its check is a finding either way."""
    low, high, scale = check.low, check.high, scale_named(check.scale)
    if check.possible and not check.possible[0] <= value <= check.possible[1]:
        return IMPOSSIBLE
    if scale == "degC" and high is None and low is not None and low < BOILING <= value and value - A_MILE[scale] >= low:
        return SCALE
    if (
        scale == "degF"
        and not check.after
        and low is None
        and high is not None
        and high >= FREEZING
        and value + A_MILE[scale] <= high
    ):
        return SCALE
    return ""
