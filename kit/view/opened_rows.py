"""The grid's cells for what entries open, and its rows for the checks that no daypart has."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from typing import NamedTuple

from kit.base.dates import clock
from kit.base.scales import shown
from kit.rules.findings import Outcome
from kit.rules.plan.opened import AFTER, DOUBT, FAILED, INTERVAL, LATE, MET, MISSED, OPEN, RECHECK, WAIVED, Opened
from kit.rules.plan.opened_findings import story
from kit.rules.week import StoreWeek

# Its state in the grid, and its word. The worst comes first.
OF_AN_OPENED_SLOT = {
    **dict.fromkeys((MISSED, DOUBT), ("missing", "missing")),
    **{FAILED: ("range", "failed"), LATE: ("late", "late"), WAIVED: ("waived", "waived")},
    **{OPEN: ("fine", "still open"), MET: ("fine", "")},
}


class Cell(NamedTuple):
    state: str
    value: str
    word: str
    entries: str
    then: str = ""  # what became of a failure's re-check
    slot: str = ""


def then(entry: str, outcome: Outcome) -> str:
    """The re-checks that followed a failure, one after another."""
    opened = (
        s for s in outcome.readings.followed.slots if s.kind == RECHECK and s.opener and s.opener.entry.id == entry
    )
    if (slot := next(opened, None)) is None:
        return ""
    if slot.state == MET:
        return f"→ {shown(slot.found[0].entry.reading)} {then(slot.found[0].entry.id, outcome)}".strip()
    return f"→ {OF_AN_OPENED_SLOT[slot.state][1]}"


def unslotted(week: StoreWeek, outcome: Outcome) -> Iterator[tuple[str, str, dict[str, dict[date, Cell]]]]:
    """Rows for the checks that no daypart has: by interval, after a start, and as needed."""
    sections: dict[tuple[str, str], dict[str, dict[date, Cell]]] = {}
    for title, hours, name, day, cell in _cells(week, outcome) if week.schedule.plan.followed else ():
        sections.setdefault((title, hours), {}).setdefault(name, {})[day] = cell
    yield from ((*title, rows) for title, rows in sections.items())


def _cells(week: StoreWeek, outcome: Outcome) -> Iterator[tuple[str, str, str, date, Cell]]:
    plan = week.schedule.plan

    def own(kind: str, check: str, day: date) -> list[Opened]:
        return [s for s in outcome.readings.followed.slots if (s.kind, s.check, s.day) == (kind, check, day)]

    for day, check, opens, closes, every, _ in plan.intervals:
        count, slots = len(week.entries_by_check.get((day, check), ())), own(INTERVAL, check, day)
        cell = _cell(check, day, slots, count, week, outcome) if count or slots else Cell("waived", "", "waived", "")
        yield f"Every {every} min", f"{clock(opens)}-{clock(closes)}", check, day, cell
    for (check, (start, within)), day in product(plan.after.items(), week.days):
        if slots := own(AFTER, check, day):
            cell = _cell(check, day, slots, len(slots), week, outcome)
            yield f"After {start}", "", f"{check}, in {within} min", day, cell
    for check, day in product(sorted(plan.as_needed), week.days):
        if found := week.entries_by_check.get((day, check)):
            yield "As needed", "", check, day, _cell(check, day, [], len(found), week, outcome)


def _cell(check: str, day: date, slots: list[Opened], count: int, week: StoreWeek, outcome: Outcome) -> Cell:
    states = {slot.state: slot for slot in reversed(slots)}
    worst = next((state for state in OF_AN_OPENED_SLOT if state in states and state != MET), None)
    failures = [
        each.entry for each, its in outcome.readings.followed.failures if (each.entry.check, its) == (check, day)
    ]
    about = "; ".join(story(slot, week) for slot in slots)
    if failures and worst not in (MISSED, DOUBT):
        return Cell("range", shown(failures[0].reading), "outside", about, then(failures[0].id, outcome))
    state, word = OF_AN_OPENED_SLOT[worst or MET]
    if worst and states[worst].kind == INTERVAL and worst != OPEN:
        word = f"{clock(states[worst].opens)}-{clock(states[worst].due)}"
    return Cell(state, "" if worst else f"×{count}", word, about)
