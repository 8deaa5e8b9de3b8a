"""One store-week as a grid of days by dayparts, with the findings, notes and readings behind it."""

from importlib.resources import files

from kit.rules.facts import describe
from kit.rules.findings import why_not
from kit.rules.judge import Result
from kit.rules.plan.opened import RECHECK
from kit.rules.plan.opened_findings import story
from kit.view.grid import grid_html, sections, slot_cells, tally_html
from kit.view.markup import render
from kit.view.opened_rows import OF_AN_OPENED_SLOT
from kit.view.strips import strips, strips_html

STATE_OF_RULE = {"W-1": "missing", "W-2": "missing", "W-3": "late", "W-4": "range", "W-5": "run"}


def week_css() -> str:
    """The styles of `week_html`. They take their text colour from the page, so they suit light and dark."""
    return files("kit.view").joinpath("templates/week.css").read_text(encoding="utf-8")


def week_html(result: Result) -> str:
    """Escaped HTML with no script and no ids, so that a page can hold any number of weeks."""
    week, outcome = result.week, result.outcome
    if week is None or outcome is None:
        return str(render("kit.view", "week.html", result=result, week=week, outcome=None))
    cells = slot_cells(week, outcome)
    return str(
        render(
            "kit.view",
            "week.html",
            result=result,
            week=week,
            outcome=outcome,
            state_of_rule=STATE_OF_RULE,
            tally=tally_html(cells),
            grid=grid_html(sections(week, outcome, cells), week.days),
            rechecks=[
                (OF_AN_OPENED_SLOT[slot.state][0], story(slot, week))
                for slot in outcome.readings.followed.slots
                if slot.kind == RECHECK
            ],
            strips=strips_html(strips(week, outcome)),
            discounted=[
                why_not(placed, outcome.readings)
                for placed in outcome.readings.placed
                if placed.entry.id in outcome.readings.not_counted
            ],
            remarks=[each for each in result.as_dict()["remarks"] if all(each != s.sentence for s in outcome.signals)],
            describe=describe,
        )
    )
