"""What the encoder is asked about a note, and its answers as log-odds."""

from enum import IntEnum
from typing import NamedTuple


class Says(IntEnum):
    """Asked of the whole note. The first five mean: it states such a fact about this store and this week."""

    OUTAGE = 0
    NOT_TRADED = 1
    DRIFT = 2
    MISKEYED = 3
    RESCINDED = 4
    UNCLEAR = 5
    SEVERAL = 6  # two facts of one kind
    AMENDS = 7  # corrects an earlier note
    LATER = 8  # reaches past this week
    FAST = 9
    WHOLE_DAY = 10


KINDS = tuple(Says(n) for n in range(5))

# Asked of each mention, for each of the first three kinds: does the fact cover it, and the unnamed days (or dayparts)
# before and after it? For any other mention, COVERED means that it is the fact's unit, amount, entry or bulletin.
COVERED, BEFORE, AFTER = range(3)
PRINTED = BEFORE  # of a time in a drift: it is what the clock showed
ROLES = 11


def role(kind: Says, side: int = COVERED) -> int:
    return 3 * kind + side if kind < Says.MISKEYED else 6 + kind


class Scores(NamedTuple):
    says: list[float]
    roles: list[list[float]]  # for each mention
