"""What a model is shown of a week: its notes, and only what a note can refer to.

The rest of the log is left out, so that a gap in it can never supply a fact.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from kit.base.dates import clock
from kit.base.scales import shown
from kit.notes.rows import commented_row, is_fine
from kit.rules.week import BlankRow, Entry, Note, StoreWeek, Unit


def pack_lines(week: StoreWeek, notes: Sequence[Note]) -> Iterator[str]:
    yield "Dayparts: " + ", ".join(week.schedule.dayparts)
    yield "Units: " + "; ".join(f"{unit.code} {unit.description}" for unit in week.units)
    yield f"Week: {_day(week.days[0])} to {_day(week.days[-1])}"
    yield from _bulletins(week)
    for (day, daypart, _), entries in _repeated(week).items():
        yield f"Repeated, {day:%a} {daypart}: {', '.join(map(_row, entries))}"
    yield from (f"Note {n}: {note.words}" for n, note in enumerate(notes, 1))


def live_lines(week: StoreWeek, notes: Sequence[Note]) -> Iterator[str]:
    windows = (f"{name} {clock(opens)}-{clock(closes)}" for name, opens, closes in week.schedule.windows)
    yield "Dayparts: " + ", ".join(windows)
    yield "Units: " + "; ".join(_unit(unit, week) for unit in week.units)
    yield f"Week: {', '.join(map(_day, week.days))}. The next begins {_day(week.days[-1] + timedelta(1))}"
    yield from _bulletins(week)
    rows = (row.entries for note in notes if (row := commented_row(note, week)))
    odd = {entry for entries in (*rows, *_repeated(week).values()) if len(entries) > 1 for entry in entries}
    odd |= {entry for entry in week.entries if not is_fine(entry, week)}
    for entry in sorted(odd, key=lambda entry: (entry.day, entry.minute, entry.id)):
        yield f"Log, {_day(entry.day)}: {_judged(entry, week)}"
    yield from (f"Note {n}{_place(note, week)}: {note.words}" for n, note in enumerate(notes, 1))


def _bulletins(week: StoreWeek) -> Iterator[str]:
    if rows := [f"{r.id} {r.bulletin}, {r.check}, starts {_day(r.effective)}" for r in week.ranges if r.bulletin]:
        yield "Bulletins: " + "; ".join(rows)


def _repeated(week: StoreWeek) -> dict[tuple[date, str | None, str], list[Entry]]:
    by_slot: dict[tuple[date, str | None, str], list[Entry]] = {}
    for entry in sorted(week.entries, key=lambda entry: (entry.day, entry.minute)):
        slots = [] if entry.daypart else week.schedule.by_check.get((entry.day, entry.check), [])
        daypart = entry.daypart or next((s.daypart for s in slots if s.opens <= entry.minute <= s.closes), None)
        by_slot.setdefault((entry.day, daypart, entry.unit if slots else entry.check), []).append(entry)
    return {slot: entries for slot, entries in by_slot.items() if len(entries) > 1}


def _unit(unit: Unit, week: StoreWeek) -> str:
    description = [unit.description] if unit.description.casefold() not in ("", unit.code.casefold()) else []
    limits = [row.bounds for row in week.ranges if row.check == unit.serves and not row.bulletin]
    return f"{unit.code} ({', '.join([*description, unit.serves, *limits[-1:]])})"


def _place(note: Note, week: StoreWeek) -> str:
    """When a note was written, and on which row."""
    if not note.written:
        return ""
    entries = [e for e in week.entries if e.id in (note.entry, *note.form)] or filter(None, [note.later_entry])
    blanks = (row for row in (note.blank, *note.form) if isinstance(row, BlankRow))
    rows = [_judged(entry, week) for entry in entries]
    rows += [f"{row.unit or row.check} at {clock(row.minute)} with no reading" for row in blanks]
    return f" (written {_day(note.written)}{' on ' if rows else ''}{'; '.join(rows)})"


def _row(entry: Entry) -> str:
    return f"{entry.id} {entry.unit} at {clock(entry.minute)} read {shown(entry.reading)}"


def _judged(entry: Entry, week: StoreWeek) -> str:
    return _row(entry) if is_fine(entry, week) else f"{_row(entry)}, out of range"


def _day(day: date) -> str:
    return f"{day:%a %b} {day.day}"
