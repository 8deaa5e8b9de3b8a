"""What the encoder is asked about a note, and its answers as log-odds."""

from enum import IntEnum
from typing import NamedTuple


class Says(IntEnum):
    """Asked of the whole note. The first five mean: it states such a fact about this store.

    A note with no date must state it of this week. One with a date is read in the days up to that date.
    """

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
    PART_DAY = 11  # its outage or closure begins or ends within a day
    OPEN_END = 12  # its outage has begun, and it gives no end
    CONCERN = 13  # a number was not measured, or someone was ill
    BAD_READING = 14  # something really was out of range
    ROW_OUT = 15  # on a row with no reading: the unit is out of service
    FOREIGN = 16  # it is in neither English nor Spanish


KINDS = tuple(Says(n) for n in range(5))

# Asked of each mention, for each of the first three kinds: does the fact cover it, and the unnamed days (or dayparts)
# before and after it? For any other mention, COVERED means that it is the fact's unit, amount, entry or bulletin.
COVERED, BEFORE, AFTER = range(3)
PRINTED = BEFORE  # of a time in a drift: it is what the clock showed
# Asked of times and lengths of time: does the fact begin or end then, is it after noon, did the fact last so long?
BEGINS, ENDS, AFTER_NOON, LASTS = range(11, 15)
ROLES = 15


def role(kind: Says, side: int = COVERED) -> int:
    return 3 * kind + side if kind < Says.MISKEYED else 6 + kind


class Scores(NamedTuple):
    says: list[float]
    roles: list[list[float]]  # for each mention
