"""The grid's cells for what entries open, and its rows for the checks that no daypart has."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from kit.base.dates import clock
from kit.base.scales import shown
from kit.rules.findings import Outcome
from kit.rules.opened import AFTER, DOUBT, FAILED, INTERVAL, LATE, MET, MISSED, OPEN, RECHECK, WAIVED, Opened
from kit.rules.opened_findings import story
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
    plan, followed = week.schedule.plan, outcome.readings.followed
    if not plan.followed:
        return

    def cell(check: str, day: date, slots: list[Opened], count: int) -> Cell:
        states = {slot.state: slot for slot in reversed(slots)}
        worst = next((state for state in OF_AN_OPENED_SLOT if state in states and state != MET), None)
        failures = [each.entry for each, its_day in followed.failures if (each.entry.check, its_day) == (check, day)]
        about = "; ".join(story(slot, week) for slot in slots)
        if failures and worst not in (MISSED, DOUBT):
            return Cell("range", shown(failures[0].reading), "outside", about, then(failures[0].id, outcome))
        if worst and states[worst].kind == INTERVAL and worst != OPEN:
            return Cell(
                OF_AN_OPENED_SLOT[worst][0], "", f"{clock(states[worst].opens)}-{clock(states[worst].due)}", about
            )
        state, word = OF_AN_OPENED_SLOT[worst or MET]
        return Cell(state, "" if worst else f"×{count}", word, about)

    def own(kind: str, check: str, day: date) -> list[Opened]:
        return [slot for slot in followed.slots if (slot.kind, slot.check, slot.day) == (kind, check, day)]

    sections: dict[tuple[str, str], dict[str, dict[date, Cell]]] = {}
    for each in plan.intervals:
        row = sections.setdefault((f"Every {each.every} min", f"{clock(each.opens)}-{clock(each.closes)}"), {})
        count, slots = len(week.entries_by_check.get((each.day, each.check), ())), own(INTERVAL, each.check, each.day)
        waived = Cell("waived", "", "waived", "")
        row.setdefault(each.check, {})[each.day] = (
            cell(each.check, each.day, slots, count) if count or slots else waived
        )
    for check, (start, within) in plan.after.items():
        steps = {day: slots for day in week.days if (slots := own(AFTER, check, day))}
        cells = {day: cell(check, day, slots, len(slots)) for day, slots in steps.items()}
        sections.setdefault((f"After {start}", ""), {})[f"{check}, in {within} min"] = cells
    for check in sorted(plan.as_needed):
        counts = {day: len(found) for day in week.days if (found := week.entries_by_check.get((day, check)))}
        sections.setdefault(("As needed", ""), {})[check] = {day: cell(check, day, [], n) for day, n in counts.items()}
    # A step or an as-needed check that never came up would be a row of empty cells.
    used = {title: {name: row for name, row in rows.items() if row} for title, rows in sections.items()}
    yield from ((*title, rows) for title, rows in used.items() if rows)
