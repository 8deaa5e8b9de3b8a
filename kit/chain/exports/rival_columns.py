"""Columns that may overrule a row: another time for it, or a mark that it was withdrawn."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from kit.base.names import loose
from kit.chain.tables.headings import heading_key

MARK = "!"  # before a row's `otherwise`, where that is the cell which marks it as withdrawn
_GONE = ("rejected", "not approved", "validation_status_not_approved", "void", "voided", "deleted", "withdrawn")
WITHDRAWN = {
    **dict.fromkeys(("inactive", "deleted", "isdeleted", "void", "voided", "rejected"), ("true", "yes", "1")),
    **dict.fromkeys(("reviewstate", "validationstatus", "status", "state", "reviewstatus", "approvalstatus"), _GONE),
}
DATED = re.compile(r"\d[-/. ]\w+[-/., ]+\d{2}|^\d{5}")
TIMED = re.compile(r"(?<!\d)(?!00:00(?::00)?$)\d?\d:\d\d(?<!00:00)|^\d{5}[.,]\d|^\d{10}")


class Trust(IntEnum):
    """How far a heading says that its time is that of the check itself."""

    OF_SOMETHING_ELSE = 0
    PLAIN = 1
    TAKEN = 2


_ELSE = re.compile(
    r"due|schedul|planned|expect|expir|target|deadline|submi|upload|sync|receiv|creat|export|modif|updat|edit|import"
    r"|review|approv|verif|print|next|prev|useby|calibrat|deliver|week|sign|opened|closed|discard|prep"
)
_OF_ANY_TIME = frozenset(
    re.findall(
        r"\w+",
        "date time timestamp datetime stamp day when today s todays what is was it the of at on and local utc device "
        "log entry check reading form start started starttime finish finished done",
    )
)
_TAKEN = re.compile(r"logged|recorded|taken|checked|collected|measured|observ|complet|conducted|performed|actual|^end")


def trust(heading: str) -> Trust:
    key = heading_key(heading)
    return Trust.OF_SOMETHING_ELSE if _ELSE.search(key) else Trust.TAKEN if _TAKEN.search(key) else Trust.PLAIN


def may_be_the_checks_time(heading: str) -> bool:
    """Not "Best before" or "Batch date"."""
    words = loose(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading.partition("(")[0])).split()
    return trust(heading) == Trust.TAKEN or (trust(heading) == Trust.PLAIN and _OF_ANY_TIME.issuperset(words))


class Rivals(NamedTuple):
    """`times` are the columns that together give another time. `marks` has the values that withdraw a row."""

    times: Sequence[int] = ()
    marks: Mapping[int, Sequence[str]] = {}

    def otherwise(self, row: Sequence[str], headings: Sequence[str]) -> str:
        for index, values in self.marks.items():
            if index < len(row) and row[index].casefold() in values:
                return f"{MARK}{headings[index]}: {row[index].casefold()}"
        return " ".join(row[index] for index in self.times if index < len(row)).strip()


def marks_in(headings: Sequence[str], skipped: Mapping[int, object]) -> dict[int, Sequence[str]]:
    """A column under `skip` has been thought about."""
    named = ((index, WITHDRAWN.get(heading_key(heading))) for index, heading in enumerate(headings))
    return {index: values for index, values in named if values and index not in skipped and loose(headings[index])}
