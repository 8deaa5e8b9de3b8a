"""A week's checks as a grid of days by dayparts. Reports draw it by the thousand, and so without a template."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from kit.base.dates import clock
from kit.base.readings import YesOrNo
from kit.base.scales import shown
from kit.rules.counting import MISKEYED, TIME, UNIT, Placed
from kit.rules.findings import Outcome
from kit.rules.limits import row_for
from kit.rules.week import Slot, StoreWeek
from kit.view.markup import as_text
from kit.view.opened_rows import Cell, then, unslotted
from kit.view.strips import label
from kit.view.wording import Wording, capital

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


class GridSection(NamedTuple):
    """A daypart, with a row of days for each check."""

    title: str
    window: str
    rows: dict[str, dict[date, Cell]]


def slot_cells(week: StoreWeek, outcome: Outcome) -> dict[str, Cell]:
    logged: dict[str, list[Placed]] = {}
    for placed in sorted(outcome.readings.placed, key=lambda placed: placed.minute):
        if placed.slot:
            logged.setdefault(placed.slot.id, []).append(placed)
    return {slot.id: _cell(slot, logged.get(slot.id, []), week, outcome) for slot in week.slots}


def sections(
    week: StoreWeek, outcome: Outcome, cells: dict[str, Cell], words: Wording | None = None
) -> list[GridSection]:
    found = []
    for daypart in week.schedule.dayparts:
        slots = [slot for slot in week.slots if slot.daypart == daypart]
        rows: dict[str, dict[date, Cell]] = {}
        for slot in slots:
            name = label(slot)
            if words:
                name = capital(words.what(slot)) + (f"\n{words.check(slot.check)}" if any(slot.units) else "")
            rows.setdefault(name, {})[slot.day] = cells[slot.id]._replace(slot=slot.id)
        windows = {slot.window for slot in slots}
        title = words.daypart(daypart) if words else daypart
        found.append(GridSection(title, windows.pop() if len(windows) == 1 else "hours vary", rows))
    for title, window, rows in unslotted(week, outcome):
        named = {words.plain(name): row for name, row in rows.items()} if words else rows
        found.append(GridSection(words.plain(title) if words else title, window, named))
    return found


def rows_with(grid: Sequence[GridSection], slots: Container[str]) -> list[GridSection]:
    kept = (
        section._replace(
            rows={name: row for name, row in section.rows.items() if any(cell.slot in slots for cell in row.values())}
        )
        for section in grid
    )
    return [section for section in kept if section.rows]


def tally_html(cells: dict[str, Cell]) -> Markup:
    tally = Counter(cell.state for cell in cells.values())
    counts = "".join(
        f'<span class="{state}"><i aria-hidden="true">{sign}</i> {tally[state]} {word}</span>'
        for state, (sign, word) in STATES.items()
        if tally[state]
    )
    return Markup(f'<p class="sw-tally"><span>{len(cells)} checks required:</span>{counts}</p>')


def grid_html(grid: Sequence[GridSection], days: Sequence[date], marked: Container[str] = ()) -> Markup:
    """The slots that are `marked` stand out."""
    parts = ['<table class="sw-grid" data-quarto-disable-processing="true"><thead><tr><td></td>']
    parts += (f'<th scope="col">{day:%a} <small>{day.day}</small></th>' for day in days)
    parts.append("</tr></thead>")
    for title, window, rows in grid:
        parts.append(f'<tbody><tr><th colspan="8" scope="rowgroup">{as_text(title)} <small>{as_text(window)}</small>')
        parts.append("</th></tr>")
        for name, cells in rows.items():
            first, _, second = name.partition("\n")
            parts.append(f'<tr><th scope="row">{as_text(first)}{_small(second, " ")}</th>')
            parts += (_cell_html(cells.get(day), marked) for day in days)
            parts.append("</tr>")
        parts.append("</tbody>")
    return Markup("".join(parts) + "</table>")


def _small(text: str, before: str = "") -> str:
    return f"{before}<small>{as_text(text)}</small>" if text else ""


def _cell_html(cell: Cell | None, marked: Container[str]) -> str:
    if cell is None:
        return '<td class="none" title="No check is required"></td>'
    state = "" if cell.state == "fine" else f' class="{cell.state}{" low" if cell.word == "low" else ""}"'
    title = f' title="{as_text(cell.entries)}"' if cell.entries else ""
    mark = " data-marked" if cell.slot in marked else ""
    return f"<td{state}{title}{mark}>{as_text(cell.value)}{_small(cell.word)}{_small(cell.then)}</td>"


def _cell(slot: Slot, logged: list[Placed], week: StoreWeek, outcome: Outcome) -> Cell:
    faults = outcome.readings.not_counted
    rules = {finding.rule for finding in outcome.findings if slot.id in finding.slots}
    counting = [placed for placed in logged if placed.entry.id not in faults]
    if slot.id in outcome.readings.waived:
        cell = Cell("waived", "", "waived", "")
    elif "W-4" in rules:
        cell = _out_of_range(slot, counting, week, outcome)
    elif counting:
        retaken = any(MISKEYED in faults.get(placed.entry.id, ()) for placed in logged)
        cell = _filled(slot, counting, "W-5" in rules, retaken)
    else:
        cell = _unfilled(slot, logged, faults)
    named = (p.entry.id if p.entry.id in week.untimed else f"{p.entry.id} at {clock(p.minute)}" for p in logged)
    return cell._replace(entries=", ".join(named))


def _out_of_range(slot: Slot, counting: list[Placed], week: StoreWeek, outcome: Outcome) -> Cell:
    failed = {entry for finding in outcome.findings if finding.rule == "W-4" for entry in finding.entries}
    bad = next(placed.entry for placed in counting if placed.entry.id in failed)
    row = row_for(week.schedule, outcome.readings.ranges, slot.day, slot.check, bad.unit)
    word = "low" if row and row.low is not None and bad.reading < row.low else "high"
    word = "wrong" if isinstance(bad.reading, YesOrNo) else word
    return Cell("range", shown(bad.reading), word, "", then(bad.id, outcome))


def _filled(slot: Slot, counting: list[Placed], in_a_run: bool, retaken: bool) -> Cell:
    last = counting[-1]
    value = shown(last.entry.reading)
    if all(placed.minute > slot.closes for placed in counting):
        return Cell("grace", value, "late", "")
    if in_a_run:
        return Cell("run", value, "same", "")
    as_printed = last.minute == last.entry.minute or any(slot.opens <= p.entry.minute <= slot.closes for p in counting)
    return Cell("fine", value, "re-take" if retaken else "" if as_printed else "clock", "")


def _unfilled(slot: Slot, logged: list[Placed], faults: Mapping[str, tuple[str, ...]]) -> Cell:
    for placed in (placed for placed in logged if faults[placed.entry.id] == (TIME,)):
        return Cell("late", clock(placed.minute), "early" if placed.minute < slot.opens else "late", "")
    reasons = {reason for placed in logged for reason in faults[placed.entry.id]}
    return Cell(
        "missing", "", "wrong unit" if UNIT in reasons else "mis-keyed" if MISKEYED in reasons else "missing", ""
    )
