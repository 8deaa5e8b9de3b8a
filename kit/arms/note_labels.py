"""A model's label for one note, such as `out: EQ-H1: Wed Thu`, read as facts and held against the week."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from kit.base.dates import DAY
from kit.notes.rows import commented_row
from kit.rules.answer import NoteReading
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, Waiver, describe, on_days
from kit.rules.fitting import misfit
from kit.rules.week import Note, StoreWeek

_MOMENT = re.compile(r"([A-Z][a-z]{2}) 0?(\d\d?)(?: (\d\d):(\d\d))?")
_FARTHEST = 180  # days from the week, so that a date needs no year


class _Unusable(Exception):
    """Why a label that fits the contract says nothing that can be applied."""


def read_label(week: StoreWeek, note: Note, label: str) -> NoteReading:
    parts = label.strip().split("; ")
    if "concern" in parts:
        return NoteReading(note.text, "unread", "is taken by the model to be a concern", by="model", concern=True)
    if "unclear" in parts:
        return NoteReading(note.text, "unread", "is unclear to the model", by="model")
    try:
        stated = [fact for part in parts if part != "none" for fact in _facts(week, note, part)]
    except _Unusable as why:
        return NoteReading(note.text, "unread", f"is labelled by the model with {why}", by="model")
    facts = tuple(dict.fromkeys(own for fact in stated for own in _of_this_week(fact, note, week)))
    if not facts:
        return NoteReading(note.text, "no_effect", "is taken by the model to change nothing", by="model")
    reason = f"is taken by the model to say that {' and '.join(map(describe, facts))}"
    if why_not := next(filter(None, (misfit(week, fact) for fact in facts)), None):
        return NoteReading(note.text, "unread", f"{reason}, but {why_not}", by="model")
    return NoteReading(note.text, "applied", reason, facts, by="model")


def _facts(week: StoreWeek, note: Note, label: str) -> list[Fact]:
    """A name that the week does not have is passed on as it is, for `misfit` to catch."""
    if label == "row out":
        return [_row_out(week, note)]
    kind, _, rest = label.partition(": ")
    subject, _, when = (part.strip() for part in rest.partition(":"))
    days, since, until = _when(week, when)
    spelt = {name.upper(): name for name in (*week.schedule.dayparts, *(unit.code for unit in week.units))}
    given = [subject] if subject.upper() in spelt else map(str.strip, subject.split(","))
    names = tuple(dict.fromkeys(spelt.get(name.upper(), name) for name in given))
    match kind:
        case "out":
            return [OutOfService(unit, days, since, until) for unit in names]
        case "closed":
            return [NotTraded(week.schedule.dayparts if subject == "ALL" else names, days, since, until)]
        case "fast" | "slow" if (since, until) != (None, None):
            raise _Unusable("a clock that was wrong for part of a day")
        case "fast" | "slow":
            return [ClockDrift(int(subject) * (1 if kind == "fast" else -1), days)]
        case "typo":
            return [Miskeyed(entry) for entry in names]
    rows = [row.id for row in week.ranges if subject in (row.id, *row.bulletin.split()[-1:])]
    return [Rescinded(row) for row in rows or [subject]]


def _row_out(week: StoreWeek, note: Note) -> Fact:
    row = commented_row(note, week)
    if row is None or row.slot is None:
        raise _Unusable("an outage at its row, which is no empty slot of this week")
    return OutOfService(row.unit, (row.slot.day,), row.slot.opens % DAY, row.slot.closes % DAY)


def _when(week: StoreWeek, text: str) -> tuple[tuple[date, ...], int | None, int | None]:
    """Days, and the times at which they begin and end: from `Wed Thu`, `Mar 4` or `Mar 4 15:00 to Mar 6`."""
    moments = _MOMENT.findall(text)
    if not moments:
        return tuple(day for day in week.days if f"{day:%a}" in text), None, None
    near = (week.start + timedelta(n) for n in range(-_FARTHEST, _FARTHEST))
    dates = {(f"{day:%b}", str(day.day)): day for day in near}
    first, last = dates.get(moments[0][:2]), dates.get(moments[-1][:2])
    if not (first and last and first <= last):
        raise _Unusable(f"days that cannot be: {text}")
    since, until = (int(hour) * 60 + int(minute) if hour else None for *_, hour, minute in (moments[0], moments[-1]))
    if until == 0 and first < last:
        last, until = last - timedelta(1), None
    days = tuple(first + timedelta(n) for n in range((last - first).days + 1))
    return days, since or None, None if len(moments) == 1 or until in (DAY - 1, DAY) else until


def _of_this_week(fact: Fact, note: Note, week: StoreWeek) -> Iterator[Fact]:
    """Without the days of earlier weeks. Later ones stay, to be carried, unless the note is read again in its own."""
    read_again = note.written is not None and note.written > week.days[-1]
    if not isinstance(fact, Waiver | ClockDrift):
        if not (note.later_entry and fact == Miskeyed(note.later_entry.id)):
            yield fact
    elif not fact.days:
        yield fact
    else:
        yield from on_days(fact, week.days if read_again else (day for day in fact.days if day >= week.start))
