"""Printing a store-week as a pack. `parse_pack` reads the same week back."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal

from kit.base.dates import clock
from kit.base.errors import InputError
from kit.base.scales import Number, shown
from kit.packs import blocks
from kit.rules.week import RangeRow, StoreWeek

_WIDTH = 80
_Cells = Sequence[str]


def print_pack(
    week: StoreWeek,
    *,
    brand: str = "Coppergate Kitchens",
    standard: str = "BSS-2026 rev 4",
    place: str = "high street, area R-2",
    terminal: str = "LT-1",
) -> str:
    """The pack's text, with each note on one line and singly spaced. A week has no recorders, so they are made up."""
    code, last = standard.split()[0], week.days[-1]
    header = {
        "FILE": week.file,
        "BRAND": brand,
        "STORE": f"{week.store}  {place}",
        "WEEK": f"{week.start} to {last}",
        "STANDARD": standard,
        "LOG SOURCE": f"line terminal {terminal} (export taken {last + timedelta(1)} 07:05)",
        "PACK COMPILED": last + timedelta(2),
    }
    sections = {
        f"{blocks.SCHEDULE} ({code}, this store's trading pattern)": _schedule(week),
        f"{blocks.UNITS} (the unit each check is taken on)": _table(
            {"UNIT": 6, "DESCRIPTION": 35, "SERVES": 0}, week.units
        ),
        f"{blocks.RANGES} ({code} table 3 and every bulletin printed on it)": _table(
            {"ROW": 10, "CHECK": 15, "SCALE": 5, "LOW": -7, "HIGH": -7, "EFFECTIVE": 10, "SOURCE": 0},
            (_range_row(row, code) for row in week.ranges),
        ),
        f"{blocks.SLOTS} (the schedule above, expanded)": _table(
            {"SLOT": 8, "DAY": 10, "DAYPART": 8, "CHECK": 16, "WINDOW": 0},
            ((s.id, str(s.day), s.daypart, s.check, s.window) for s in week.slots),
        ),
        f"{blocks.LOG} (as exported from the line terminal)": _log(week),
        f"{blocks.REPORT} (what the store's own report shows today)": _report(week),
        blocks.NOTES: [f"NOTE: {' '.join(note.text.split())}" for note in week.notes],
    }
    lines = ["=" * _WIDTH, "FOOD-SAFETY CHECKLIST VERIFICATION -- ONE STORE, ONE TRADING WEEK", "=" * _WIDTH]
    lines += [f"{name:<18}{value}".rstrip() for name, value in header.items()]
    for title, rows in sections.items():
        lines += ["", f"-- {title} ---".ljust(_WIDTH, "-"), *rows]
    return "\n".join(lines) + "\n"


def _table(widths: dict[str, int], rows: Iterable[_Cells]) -> list[str]:
    """Columns grow to fit. A negative width sets its column to the right."""
    cells = [tuple(widths), *rows]
    formats = [
        f"{'>' if least < 0 else '<'}{max(abs(least), *map(len, column))}"
        for least, column in zip(widths.values(), zip(*cells, strict=True), strict=True)
    ]
    return ["  ".join(map(format, row, formats)).rstrip() for row in cells]


def _schedule(week: StoreWeek) -> list[str]:
    checks: dict[tuple[str, str, str], dict[str, None]] = {}
    for slot in week.slots:
        checks.setdefault((slot.daypart, clock(slot.opens), clock(slot.closes)), {})[slot.check] = None
    if len(checks) > len(week.schedule.dayparts):
        raise InputError("a daypart with more than one window", "one, which is all that a pack can hold", week.file)
    widths = {"DAYPART": 8, "OPENS": 5, "CLOSES": 6, "REQUIRED CHECKS": 0}
    return _table(widths, ((*line, ", ".join(names)) for line, names in checks.items()))


def _range_row(row: RangeRow, code: str) -> _Cells:
    source = f"{code} table 3"
    if row.bulletin:
        source = row.bulletin if "bulletin" in row.bulletin.casefold() else f"bulletin {row.bulletin}"
    return row.id, row.check, row.scale, _number(row.low), _number(row.high), str(row.effective), source


def _number(value: Number | None) -> str:
    if value is None:
        return "-"
    if Decimal(shown(value).removeprefix("about ")) != value:
        raise InputError(f"the value {shown(value)}", "one that a pack can print exactly")
    return shown(value)


def _log(week: StoreWeek) -> list[str]:
    rows = []
    for entry in week.entries:
        if entry.daypart is None:
            raise InputError(f"{entry.id} has no daypart", "one for each entry of a pack", week.file)
        recorder = f"U-{110 + (entry.day - week.start).days % 7}"
        when = str(entry.day), clock(entry.minute), entry.daypart
        rows.append((entry.id, *when, entry.check, entry.unit, _number(entry.reading), recorder))
    widths = {"ENTRY": 8, "DAY": 10, "LOGGED": 6, "DAYPART": 8, "CHECK": 16, "UNIT": 6, "READING": -7, "RECORDER": 0}
    return _table(widths, rows)


def _report(week: StoreWeek) -> list[str]:
    """A store's own report only counts rows: it looks at no time, unit, reading or note."""
    logged = {(entry.day, entry.daypart, entry.check) for entry in week.entries}
    filled = {slot.id for slot in week.slots if (slot.day, slot.daypart, slot.check) in logged}
    status = "COMPLETE" if len(filled) == len(week.slots) else "NOT-RECORDED"
    if any(filled.isdisjoint(slot.id for slot in slots) for slots in week.schedule.by_daypart.values()):
        status = "DAYPART-MISSING"
    report = {
        "SLOTS REQUIRED": len(week.slots),
        "ENTRIES RECORDED": len(week.entries),
        "SLOTS WITH AN ENTRY": len(filled),
        "COMPLETION": f"{len(filled) / max(len(week.slots), 1):.1%}",
        "STATUS": week.store_status or status,
    }
    return [f"{name:<32}{value}" for name, value in report.items()]
