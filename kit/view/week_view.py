"""One store-week as a grid of days by dayparts, with the findings, notes and readings behind it."""

from collections import Counter
from datetime import date
from importlib.resources import files

from kit.base.dates import clock
from kit.base.scales import shown
from kit.rules.counting import MISKEYED, TIME, UNIT, Placed
from kit.rules.facts import describe
from kit.rules.findings import Outcome, why_not
from kit.rules.judge import Result
from kit.rules.limits import row_for
from kit.rules.opened import RECHECK
from kit.rules.opened_findings import story
from kit.rules.week import Slot, StoreWeek
from kit.view.markup import render
from kit.view.opened_rows import OF_AN_OPENED_SLOT, Cell, then, unslotted
from kit.view.strips import label, strips

# A state has a sign and a word as well as a colour.
STATES = {
    "fine": ("✓", "fine"),
    "waived": ("–", "waived"),
    "grace": ("◕", "late, within grace"),
    "late": ("◔", "outside its window"),
    "missing": ("✕", "missing"),
    "range": ("▲", "out of range"),
    "run": ("=", "identical run"),
}
STATE_OF_RULE = {"W-1": "missing", "W-2": "missing", "W-3": "late", "W-4": "range", "W-5": "run"}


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
            grid=[*_grid(week, cells), *unslotted(week, outcome)],
            rechecks=[
                (OF_AN_OPENED_SLOT[slot.state][0], story(slot, week))
                for slot in outcome.readings.followed.slots
                if slot.kind == RECHECK
            ],
            strips=list(strips(week, outcome)),
            discounted=[
                why_not(placed, outcome.readings)
                for placed in outcome.readings.placed
                if placed.entry.id in outcome.readings.not_counted
            ],
            remarks=[each for each in result.as_dict()["remarks"] if all(each != s.sentence for s in outcome.signals)],
            describe=describe,
        )
    )


def week_grid(week: StoreWeek, outcome: Outcome) -> list[tuple[str, str, dict[str, dict[date, Cell]]]]:
    """The grid without its markup, for a workbook."""
    return [*_grid(week, _cells(week, outcome)), *unslotted(week, outcome)]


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
        bad = next(
            p.entry for p in counting if any(p.entry.id in f.entries for f in outcome.findings if f.rule == "W-4")
        )
        row = row_for(week.schedule, outcome.readings.ranges, slot.day, slot.check, bad.unit)
        word = "low" if row and row.low is not None and bad.reading < row.low else "high"
        return Cell("range", shown(bad.reading), word, entries, then(bad.id, outcome))
    if "W-3" in rules:
        minute = next(placed.minute for placed in logged if faults[placed.entry.id] == (TIME,))
        return Cell("late", clock(minute), "early" if minute < slot.opens else "late", entries)
    if not counting:
        reasons = {reason for placed in logged for reason in faults[placed.entry.id]}
        word = "wrong unit" if UNIT in reasons else "mis-keyed" if MISKEYED in reasons else "missing"
        return Cell("missing", "", word, entries)
    value = shown(counting[-1].entry.reading)
    if all(placed.minute > slot.closes for placed in counting):
        return Cell("grace", value, "late", entries)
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


def _grid(week: StoreWeek, cells: dict[str, Cell]) -> list[tuple[str, str, dict[str, dict[date, Cell]]]]:
    """For each daypart: its name, its window, and a row of days for each check."""
    grid = []
    for daypart in week.schedule.dayparts:
        slots = [slot for slot in week.slots if slot.daypart == daypart]
        rows: dict[str, dict[date, Cell]] = {}
        for slot in slots:
            rows.setdefault(label(slot), {})[slot.day] = cells[slot.id]
        windows = {slot.window for slot in slots}
        grid.append((daypart, windows.pop() if len(windows) == 1 else "hours vary", rows))
    return grid
