"""Numbers as a sentence has them. A rate never stands without its count."""

from collections.abc import Iterable
from decimal import Decimal

from kit.grading.statistics import wilson

FOR_A_PERSON = "for a person"  # in a verdict's place


def percent(share: float) -> str:
    """One decimal near either end, so that a few is never shown as none, nor most as all."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def of(count: float, total: float) -> str:
    return f"{count:,.0f} of {total:,.0f}"


def rate(count: float, total: float) -> str:
    return f"{of(count, total)} ({percent(count / total)})" if total else "no cases"


def interval(count: int, total: int) -> str:
    """Wilson's 95% interval."""
    return " to ".join(percent(round(end, 9)) for end in wilson(count, total))


def counted(count: float, thing: str) -> str:
    return f"{count:,.0f} {thing}{'' if count == 1 else 's'}"


def listed(names: Iterable[object], mark: str = "") -> str:
    """Each once, as in "a, b and c". `mark` goes on both sides of each."""
    *first, last = [f"{mark}{name}{mark}" for name in dict.fromkeys(names)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def lower(title: str) -> str:
    """A set's title inside a sentence. One that starts with a code keeps its capitals."""
    return title[0].lower() + title[1:] if title[1:3].islower() else title


def dollars(amount: float | Decimal) -> str:
    """Two figures at least, however small the sum."""
    if amount == 0 or amount >= 100:
        return f"${amount:,.0f}"
    return f"${amount:.{max(2, 1 - Decimal(str(amount)).adjusted())}f}"


def duration(seconds: float) -> str:
    units = (("h", 3600, 5400), ("min", 60, 90), ("s", 1, 1), ("ms", 1e-3, 1e-3), ("µs", 1e-6, 0))
    unit, size = next((unit, size) for unit, size, least in units if seconds >= least)
    return f"{seconds / size:,.{0 if seconds / size >= 10 else 1}f} {unit}"
