"""Reading a pack: one store-week as a text file. Names match in any case, and keep their declared spelling."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.packs import blocks
from kit.packs.blocks import Line
from kit.packs.fields import (
    CLOCK,
    NOTHING,
    NUMBER,
    DeclaredNames,
    read_date,
    read_minute,
    read_number,
    read_window,
    rows_of,
)
from kit.packs.register import Register
from kit.rules.week import Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit, near_window

MAX_PACK_BYTES = 2 * 2**20
MAX_NOTE_LENGTH = 20_000
MAX_CHECKS = 200

_NO_BOUND = ("-", "--", "n/a", "none")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ANOTHER_ROW = re.compile(rf" [-\d.]+ [-\d.]+ {_DATE.pattern} ")
_AMENDS = re.compile(r"\b(bulletin|BL-|memo|notice|circular)", re.IGNORECASE)
_NOTE = re.compile(r"note\s*:\s*", re.IGNORECASE)

Windows = dict[tuple[str, str], tuple[int, int]]


def pack_paths(paths: Iterable[Path]) -> list[Path]:
    """Each path, with a folder standing for its .txt files. A folder with none stays, to be reported."""
    found = []
    for path in paths:
        inside = sorted(path.glob("[!.]*.[tT][xX][tT]")) if path.is_dir() else []
        found += inside or [path]
    return found


def pack_name(path: Path) -> str:
    """The FILE value of a pack that may be broken, or else its path."""
    try:
        named = blocks.header_field(read_text(path, MAX_PACK_BYTES), "FILE")
    except InputError:
        named = None
    return named.text if named else str(path)


def read_pack(path: Path, register: Register | None = None) -> StoreWeek:
    if path.is_dir():
        raise InputError("a folder with no .txt packs", "a pack, or a folder of them", str(path))
    return parse_pack(read_text(path, MAX_PACK_BYTES), register, str(path))


def parse_pack(text: str, register: Register | None = None, path: str = "") -> StoreWeek:
    try:
        week = _week(text, path)
    except InputError as error:
        raise error.at(path) from None
    last = (register or {}).get((week.store.upper(), week.start))
    if last is None:
        return week
    checks = {slot.check for slot in week.slots}
    strays = sorted(last.keys() - {check.upper() for check in checks})
    remarks = tuple(f"The store register has a reading for {c}, which this week does not require." for c in strays)
    return replace(week, previous={c: last[c.upper()] for c in checks if c.upper() in last}, remarks=remarks)


def _week(text: str, path: str) -> StoreWeek:
    lines = blocks.split_blocks(text)
    file, store, span = (blocks.header_field(text, name) for name in ("FILE", "STORE", "WEEK"))
    if store is None or span is None:
        raise InputError(f"no {'WEEK' if store else 'STORE'} line", "one in the header", line=1)
    days = [read_date(span, day) for day in _DATE.findall(span.text)]
    if len(days) != 2 or days[1] - days[0] != timedelta(6):
        raise span.error(f"the week {span.text!r}", "seven days, such as 2026-06-08 to 2026-06-14")
    windows = _schedule(rows_of(lines[blocks.SCHEDULE], "DAYPART"))
    dayparts, checks = DeclaredNames(part for part, _ in windows), DeclaredNames(check for _, check in windows)
    units = _units(rows_of(lines[blocks.UNITS], "UNIT"), checks)
    slots = _slots(rows_of(lines[blocks.SLOTS], "SLOT"), days[0], windows, dayparts, checks, units)
    for line in lines[blocks.REPORT]:
        if _NOTE.match(line.text.lstrip()):
            raise line.error("a note outside the notes block", f"it under '-- {blocks.NOTES}'")
    statuses = (line.text.upper().replace(":", " ").split() for line in lines[blocks.REPORT])
    return StoreWeek(
        file=file.text if file else path,
        store=store.text.split()[0].rstrip(","),
        start=days[0],
        schedule=Schedule(slots, units, _ranges(lines[blocks.RANGES], checks)),
        entries=_entries(lines[blocks.LOG], windows, dayparts, checks, DeclaredNames(unit.code for unit in units)),
        notes=_notes(lines[blocks.NOTES]),
        store_status=next((words[1] for words in statuses if len(words) > 1 and words[0] == "STATUS"), None),
        text=text,
    )


def _schedule(rows: list[Line]) -> Windows:
    windows: Windows = {}
    spelling: dict[str, str] = {}
    for line in rows:
        found = re.fullmatch(r"(.+?) (\S+:\S+) (\S+:\S+) (.+)", " ".join(line.text.split()))
        if not found:
            raise line.error(repr(line.text), "daypart, opens, closes, checks")
        if any(daypart.casefold() == found[1].casefold() for daypart, _ in windows):
            raise line.error(f"{found[1]} again", "each daypart once")
        for check in filter(None, map(str.strip, found[4].split(","))):
            windows[found[1], spelling.setdefault(check.casefold(), check)] = read_window(line, found[2], found[3])
        if len(spelling) > MAX_CHECKS:
            raise line.error("very many checks", f"at most {MAX_CHECKS} different ones")
    return windows


def _units(rows: list[Line], checks: DeclaredNames) -> tuple[Unit, ...]:
    units: dict[tuple[str, str], Unit] = {}
    known = "|".join(map(re.escape, sorted(checks.declared, key=len, reverse=True)))
    margin = min((line.indent for line in rows), default=0)
    above = None
    for line in rows:
        row = " ".join(line.text.split())
        # The tail of a wrapped row, or a row without its code, would register a word as a unit.
        cut_short = above and above.serves.casefold() not in checks.declared and re.search(r"\d", above.code)
        if (cut_short or line.indent > margin + 2) and not re.match(r"\S*\d", row):
            raise line.error(repr(line.text), "a unit's code first, and each unit on one line")
        found = re.fullmatch(rf"(\S+) (.*?) ?(?<= )((?:(?:{known}), ?)*(?:{known}))", row, re.IGNORECASE)
        if not (found := found or re.fullmatch(r"(\S+) (.+) (\S+)", row)):
            raise line.error(repr(line.text), "unit, description, the check that it serves")
        for check in (checks.spelt(name.strip()) for name in found[3].split(",")):
            if (found[1].casefold(), check) in units:
                raise line.error(f"{found[1]} again for {check}", "each unit once")
            units[found[1].casefold(), check] = above = Unit(found[1], found[2], check)
    return tuple(units.values())


def _ranges(lines: list[Line], checks: DeclaredNames) -> tuple[RangeRow, ...]:
    heading = lines[0].text.upper() if lines else ""
    rows = []
    for line in rows_of(lines, "ROW"):
        row_id, *words = line.text.split()
        check = checks.take(words)
        at = next((n for n, word in enumerate(words) if re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", word)), 0)
        bounds = [w for w in words[1:at][-2:] if w.casefold() not in ("f", "c")]
        source = " ".join(words[at + 1 :])
        if not bounds or not source or NUMBER.fullmatch(words[0]) or _ANOTHER_ROW.search(source):
            raise line.error(repr(line.text), "row, check, scale, low, high, effective, source")
        scale = " ".join(words[: at - len(bounds)])
        if len(bounds) == 1:
            bounds = _lone_bound(line, heading, bounds[0])
        low, high = (None if text.casefold() in _NO_BOUND else read_number(line, text) for text in bounds)
        if low is not None and high is not None and low > high:
            raise line.error(f"a low of {low} and a high of {high}", "a low that is not above the high")
        rows.append(RangeRow(row_id, check, scale, low, high, read_date(line, words[at]), _bulletin(source)))
        if (
            rows[-1].bulletin
            and check.casefold() not in checks.declared
            and not any(row.check == check and not row.bulletin for row in rows)
        ):
            raise line.error(f"a bulletin for {check!r}", f"one of {', '.join(checks.declared.values())}")
    return tuple(rows)


def _lone_bound(line: Line, heading: str, bound: str) -> list[str]:
    """One bound left blank: the column that the other stands under says which it is."""
    place = re.search(rf"(?<=\s){re.escape(bound)}(?=\s)", line.text)
    under = [
        bool(
            place
            and name in heading
            and place.start() < heading.index(name) + len(name)
            and heading.index(name) < place.end()
        )
        for name in ("LOW", "HIGH")
    ]
    if "\t" in line.text or sum(under) != 1:
        raise line.error(f"one bound, {bound}", "a low and a high, with - for one that is left out")
    return [bound, "-"] if under[0] else ["-", bound]


def _bulletin(source: str) -> str:
    """The bulletin's name, or nothing where the source is a table of the standard."""
    if re.search(r"\btable\b", source, re.IGNORECASE) and not _AMENDS.search(source):
        return ""
    named = re.search(r"\bbulletin ([\w./-]*\d[\w/-]*)", source, re.IGNORECASE)
    return named[1] if named else source


def _slots(
    rows: list[Line],
    start: date,
    windows: Windows,
    dayparts: DeclaredNames,
    checks: DeclaredNames,
    units: tuple[Unit, ...],
) -> tuple[Slot, ...]:
    slots: dict[tuple[date, str, str], Slot] = {}
    first_lines: dict[date, Line] = {}
    serving = {check: tuple(unit.code for unit in units if unit.serves == check) for _, check in windows}
    for line in rows:
        if len(words := line.text.split()) < 5:
            raise line.error(repr(line.text), "slot, day, daypart, check, window")
        slot_id, day, words = words[0], read_date(line, words[1]), words[2:]
        daypart, check = dayparts.take(words), checks.take(words)
        if (daypart, check) not in windows:
            raise line.error(f"a slot for {daypart} {check}", "a daypart and check that the schedule declares")
        opens, _, closes = "".join(words).partition("-")
        if read_window(line, opens, closes) != windows[daypart, check]:
            raise line.error(f"the window {''.join(words)}", f"the schedule's window for {daypart}")
        if not 0 <= (day - start).days < 7:
            raise line.error(f"a slot on {day}", f"a day of the week of {start}")
        if (day, daypart, check) in slots:
            raise line.error(f"a second slot for {day} {daypart} {check}", "one")
        if not serving[check]:
            raise line.error(f"a slot for {check}, which no unit serves", "a unit for it in the unit register")
        first_lines.setdefault(day, line)
        slots[day, daypart, check] = Slot(slot_id, day, daypart, check, *windows[daypart, check], serving[check], check)
    for day, line in first_lines.items():
        for daypart, check in windows:
            if (day, daypart, check) not in slots:
                raise line.error(f"no slot for {day} {daypart} {check}", "one, as the schedule declares")
    if not slots:
        raise InputError(f"no rows under {blocks.SLOTS}", "the slots of at least one trading day")
    return tuple(slots.values())


def _entries(
    lines: list[Line], windows: Windows, dayparts: DeclaredNames, checks: DeclaredNames, units: DeclaredNames
) -> tuple[Entry, ...]:
    recorder_column = lines[0].text.upper().find("RECORDER") if lines else -1
    spans = {daypart: window for (daypart, _), window in windows.items()}
    entries = []
    rows = rows_of(lines, "ENTRY")
    numbered_recorders = any(
        len(words := line.text.split()) > 7 and words[-1].isdigit() and NUMBER.fullmatch(words[-2]) for line in rows
    )
    for line in rows:
        words = line.text.split()
        head, words = words[:3], words[3:]
        if words and words[0].casefold() in ("am", "pm") and words[0].casefold() not in dayparts.declared:
            raise line.error(f"the time '{head[2]} {words[0]}'", "a 24-hour time as HH:MM")
        daypart, check, unit = dayparts.take(words), checks.take(words), units.take(words)
        # A lone value may be the recorder, a number may be split by a space, and two rows may share a line.
        lone = len(words) == 1 and (
            0 <= recorder_column <= line.text.rindex(words[0]) or (numbered_recorders and words[0].isdigit())
        )
        if not words or lone or (len(words) > 2 and (NUMBER.fullmatch(words[1]) or any(map(CLOCK.fullmatch, words)))):
            raise line.error(repr(line.text), "entry, day, time, daypart, check, unit, reading, recorder")
        if len(words) > 1 and words[1].casefold().lstrip("°deg") in ("c", "f"):
            raise line.error(f"the value '{words[0]} {words[1]}'", "a number alone, in the range row's scale")
        minute = read_minute(line, head[2])
        if daypart in spans:
            minute = near_window(minute, *spans[daypart])
        entries.append(
            Entry(head[0], read_date(line, head[1]), minute, daypart, check, unit, read_number(line, words[0]))
        )
    return tuple(entries)


def _notes(lines: list[Line]) -> tuple[Note, ...]:
    notes: list[list[str]] = []
    for line in lines:
        if prefix := _NOTE.match(line.text):
            notes.append([line.text[prefix.end() :]])
        elif notes:
            notes[-1].append(line.text)
        elif not NOTHING.fullmatch(line.text):
            notes.append([line.text])
        if notes and sum(map(len, notes[-1])) > MAX_NOTE_LENGTH:
            raise line.error("a very long note", f"at most {MAX_NOTE_LENGTH:,} characters")
    return tuple(Note(text) for parts in notes if (text := " ".join(parts).strip()))
