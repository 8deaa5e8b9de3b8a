"""Numbers as a sentence has them. A rate never stands without its count."""

from collections.abc import Iterable
from decimal import Decimal

import pandas as pd

from kit.grading.statistics import wilson

FOR_A_PERSON = "for a person"  # in a verdict's place
NOT_MEASURED = "not measured"
SECOND_LINE = " · "  # in an axis label, what follows this goes on a line of its own


def percent(share: float) -> str:
    """A share from 0 to 1. It has a decimal near either end, so that a few is never shown as none, nor most as all."""
    if pd.isna(share):
        return NOT_MEASURED
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def rate(count: float, total: float) -> str:
    """As in "3 of 64 (4.7%)"."""
    if pd.isna(count) or pd.isna(total):
        return NOT_MEASURED
    return f"{count:,.0f} of {total:,.0f} ({percent(count / total)})" if total else "no cases"


def interval(count: float, total: float) -> str:
    """Wilson's 95% interval, as in "1.6% to 13%"."""
    if pd.isna(count) or pd.isna(total) or not total:
        return NOT_MEASURED
    return " to ".join(percent(round(end, 9)) for end in wilson(int(count), int(total)))


def shares(frame: pd.DataFrame, count: str, total: str = "weeks") -> pd.DataFrame:
    """The frame with `share`, Wilson's `low` and `high`, and the rate as it is `said`. Rows with no count go."""
    known = frame[frame[count].notna() & (frame[total].fillna(0) > 0)]
    pairs = [(int(part), int(whole)) for part, whole in zip(known[count], known[total], strict=True)]
    rows = [(part / whole, *wilson(part, whole), rate(part, whole)) for part, whole in pairs]
    added = pd.DataFrame(rows, index=known.index, columns=["share", "low", "high", "said"])
    added = added.astype({"share": float, "low": float, "high": float, "said": str})
    return known.assign(**{name: added[name] for name in added.columns})


def listed(names: Iterable[object]) -> str:
    """Each once, as in "a, b and c"."""
    *first, last = [str(name) for name in dict.fromkeys(names)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def dollars(amount: float) -> str:
    """Two figures at least, however small the sum."""
    if pd.isna(amount):
        return NOT_MEASURED
    if amount == 0 or amount >= 100:
        return f"${amount:,.0f}"
    return f"${amount:.{max(2, 1 - Decimal(str(amount)).adjusted())}f}"


def duration(seconds: float) -> str:
    """In the unit that suits it, from microseconds to hours."""
    if pd.isna(seconds):
        return NOT_MEASURED
    units = (("h", 3600, 5400), ("min", 60, 90), ("s", 1, 1), ("ms", 1e-3, 1e-3), ("µs", 1e-6, 0))
    unit, size = next((unit, size) for unit, size, least in units if abs(seconds) >= least)
    return f"{seconds / size:,.{0 if seconds / size >= 10 else 1}f} {unit}"
