"""One store-week as a grid of days by dayparts, with the findings, notes and readings behind it."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple

from kit.base.dates import DAY, clock
from kit.base.scales import shown
from kit.rules.counting import MISKEYED, TIME, UNIT, Placed, governing
from kit.rules.facts import describe
from kit.rules.findings import Outcome, why_not
from kit.rules.judge import Result
from kit.rules.week import RangeRow, Slot, StoreWeek
from kit.view.markup import render

# A state has a sign and a word as well as a colour.
STATES = {
    "fine": ("✓", "fine"),
    "waived": ("–", "waived"),
    "late": ("◔", "outside its window"),
    "missing": ("✕", "missing"),
    "range": ("▲", "out of range"),
    "run": ("=", "identical run"),
}
STATE_OF_RULE = {"W-1": "missing", "W-2": "missing", "W-3": "late", "W-4": "range", "W-5": "run"}


class Cell(NamedTuple):
    state: str
    value: str
    word: str
    entries: str


class Strip(NamedTuple):
    """One series' readings against its range, as SVG paths in a box 700 wide and 100 high."""

    name: str
    bounds: str
    band: str
    inside: str
    outside: str
    summary: str


def week_css() -> str:
    """The styles of `week_html`. They take their text colour from the page, so they suit light and dark."""
    return files("kit.view").joinpath("templates/week.css").read_text(encoding="utf-8")


def week_html(result: Result) -> str:
    """Escaped HTML with no script and no ids, so that a page can hold any number of weeks."""
    week, outcome = result.week, result.outcome
    if week is None or outcome is None:
        return str(render("kit.view", "week.html", result=result, week=week, outcome=None))
    cells = _cells(week, outcome)
    return str(
        render(
            "kit.view",
            "week.html",
            result=result,
            week=week,
            outcome=outcome,
            states=STATES,
            state_of_rule=STATE_OF_RULE,
            tally=Counter(cell.state for cell in cells.values()),
            grid=_grid(week, cells),
            strips=list(_strips(week, outcome)),
            discounted=[
                why_not(placed, outcome.readings)
                for placed in outcome.readings.placed
                if placed.entry.id in outcome.readings.not_counted
            ],
            remarks=result.as_dict()["remarks"],
            describe=describe,
        )
    )


def week_grid(week: StoreWeek, outcome: Outcome) -> list[tuple[str, str, dict[str, dict[date, Cell]]]]:
    """The grid without its markup, for a workbook."""
    return _grid(week, _cells(week, outcome))


def _cells(week: StoreWeek, outcome: Outcome) -> dict[str, Cell]:
    logged: dict[str, list[Placed]] = {}
    for placed in sorted(outcome.readings.placed, key=lambda placed: placed.minute):
        if placed.slot:
            logged.setdefault(placed.slot.id, []).append(placed)
    return {slot.id: _cell(slot, logged.get(slot.id, []), week, outcome) for slot in week.slots}


def _cell(slot: Slot, logged: list[Placed], week: StoreWeek, outcome: Outcome) -> Cell:
    faults = outcome.readings.not_counted
    rules = {finding.rule: finding for finding in outcome.findings if slot.id in finding.slots}
    counting = [placed for placed in logged if placed.entry.id not in faults]
    entries = ", ".join(
        p.entry.id if p.entry.id in week.untimed else f"{p.entry.id} at {clock(p.minute)}" for p in logged
    )
    if slot.id in outcome.readings.waived:
        return Cell("waived", "", "waived", entries)
    if "W-4" in rules:
        reading = next(p.entry.reading for p in counting if p.entry.id in rules["W-4"].entries)
        low = governing(week.schedule, outcome.readings.ranges)[slot.day, slot.check][0].low
        return Cell("range", shown(reading), "low" if low is not None and reading < low else "high", entries)
    if "W-3" in rules:
        minute = next(placed.minute for placed in logged if faults[placed.entry.id] == (TIME,))
        return Cell("late", clock(minute), "early" if minute < slot.opens else "late", entries)
    if not counting:
        reasons = {reason for placed in logged for reason in faults[placed.entry.id]}
        word = "wrong unit" if UNIT in reasons else "mis-keyed" if MISKEYED in reasons else "missing"
        return Cell("missing", "", word, entries)
    value = shown(counting[-1].entry.reading)
    if "W-5" in rules:
        return Cell("run", value, "same", entries)
    if any(MISKEYED in faults.get(placed.entry.id, ()) for placed in logged):
        return Cell("fine", value, "re-take", entries)
    on_time_as_printed = any(slot.opens <= placed.entry.minute <= slot.closes for placed in counting)
    return Cell(
        "fine",
        value,
        "" if on_time_as_printed or counting[-1].minute == counting[-1].entry.minute else "clock",
        entries,
    )


def _label(slot: Slot) -> str:
    return slot.check if slot.series == slot.check else f"{slot.check} {', '.join(slot.units)}"


def _grid(week: StoreWeek, cells: dict[str, Cell]) -> list[tuple[str, str, dict[str, dict[date, Cell]]]]:
    """For each daypart: its name, its window, and a row of days for each check."""
    grid = []
    for daypart in week.schedule.dayparts:
        slots = [slot for slot in week.slots if slot.daypart == daypart]
        rows: dict[str, dict[date, Cell]] = {}
        for slot in slots:
            rows.setdefault(_label(slot), {})[slot.day] = cells[slot.id]
        windows = {slot.window for slot in slots}
        grid.append((daypart, windows.pop() if len(windows) == 1 else "hours vary", rows))
    return grid


def _strips(week: StoreWeek, outcome: Outcome) -> Iterator[Strip]:
    rows = governing(week.schedule, outcome.readings.ranges)
    series: dict[str, list[tuple[Slot, Placed]]] = {}
    for placed in outcome.readings.placed:
        if placed.slot and placed.entry.id not in outcome.readings.not_counted:
            series.setdefault(_label(placed.slot), []).append((placed.slot, placed))
    for name, members in sorted(series.items()):
        check = members[0][0].check
        by_day = {day: rows[day, check][0] for day in week.days if rows.get((day, check))}
        if by_day:
            yield _strip(name, week.start, by_day, members)


def _strip(name: str, start: date, rows: dict[date, RangeRow], members: list[tuple[Slot, Placed]]) -> Strip:
    readings = [placed.entry.reading for _, placed in members]
    bounds = [bound for row in rows.values() for bound in (row.low, row.high) if bound is not None]
    least, most = Fraction(min(readings + bounds)), Fraction(max(readings + bounds))

    def y(value: object, otherwise: int = 0) -> int:
        if value is None:
            return otherwise
        return 50 if most == least else round(88 - 76 * (Fraction(str(value)) - least) / (most - least))

    band = "".join(f"M{(d - start).days * 100} {y(r.high)}h99V{y(r.low, 100)}h-99z" for d, r in rows.items())
    dots: dict[bool, list[str]] = {True: [], False: []}
    for slot, placed in members:
        x = (slot.day - start).days * 100 + max(0, min(placed.minute, DAY)) * 100 // DAY
        holds = slot.day not in rows or rows[slot.day].holds(placed.entry.reading)
        dots[holds].append(f"M{x} {y(placed.entry.reading)}h0")
    first_days = {row.bounds: day for day, row in reversed(rows.items())}
    said = [
        b + (f" from {day:%a}" if n else "")
        for n, (b, day) in enumerate(sorted(first_days.items(), key=lambda each: each[1]))
    ]
    summary = f"{len(dots[False])} of {len(members)} outside"
    return Strip(name, ", then ".join(said), band, "".join(dots[True]), "".join(dots[False]), summary)
