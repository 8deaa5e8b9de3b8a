"""A spreadsheet that opens 06/01 in the wrong order makes a date of it, and leaves 25/05 as text."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from kit.base.dates import read_date
from kit.base.errors import InputError

TIGHTER = 3  # times, for the dates to be taken as swapped


def swapped_by_a_spreadsheet(texts: Iterable[str]) -> date | None:
    """One such date, if every date cell could be swapped and the log would then lie far closer together."""
    cells, others = set[date](), set[date]()
    for text in filter(None, texts):
        with suppress(InputError):
            (cells if text[:4].isdecimal() else others).add(read_date(text, None))
    swappable = sorted(day for day in cells if day.day != day.month)
    if not swappable or any(day.day > 12 for day in cells) or len(cells | others) < 3:
        return None
    as_read, swapped = cells | others, {date(day.year, day.day, day.month) for day in cells} | others
    return swappable[0] if (max(swapped) - min(swapped)) * TIGHTER < max(as_read) - min(as_read) else None
