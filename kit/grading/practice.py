"""The weeks that the reader was developed on, known by what they hold and not by where they are kept."""

from collections.abc import Iterable

from kit.base.files import read_text, shipped
from kit.base.json_text import digest
from kit.rules.week import StoreWeek

LIST = "data/practice-weeks.txt"


def mark_of(week: StoreWeek) -> str:
    """The same under another file name or store."""
    readings = sorted(float(entry.reading) for entry in week.entries)
    return digest([str(week.start), sorted(note.words for note in week.notes), readings])[:10]


def count_practice(weeks: Iterable[StoreWeek]) -> int:
    marks = set(read_text(shipped(LIST)).split())
    return sum(mark_of(week) in marks for week in weeks)
