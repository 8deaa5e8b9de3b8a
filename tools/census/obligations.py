"""What any right result must satisfy, written from the standard's words. Nothing here comes from `kit`."""

from collections.abc import Iterator
from typing import Any

from tools.census.spaces import HIGH, LOW, Place, Row, Sketch

Result = dict[str, Any]
LADDER = {
    "W-1": "DAYPART-MISSING",
    "W-2": "NOT-RECORDED",
    "W-3": "OUT-OF-WINDOW",
    "W-4": "READING-OUT-OF-RANGE",
    "W-5": "IDENTICAL-RUN",
}


def _rows(sketch: Sketch) -> Iterator[tuple[Place, Row]]:
    return ((place, row) for place in sketch.places for row in place.rows)


def _counts(sketch: Sketch, place: Place, row: Row) -> bool:
    on_time = row.printed - sketch.fast in range(place.window[0], place.window[1] + 1)
    return on_time and row.registered and not row.miskeyed


def _filled(sketch: Sketch, place: Place) -> bool:
    return any(_counts(sketch, place, row) for row in place.rows)


def _bad(row: Row) -> bool:
    return row.reading not in range(LOW, HIGH + 1)


def _rules_naming(result: Result, evidence: str) -> list[str]:
    return [finding["rule"] for finding in result["findings"] if evidence in finding["evidence"]]


def entries_count(sketch: Sketch, result: Result) -> bool:
    """An entry is discounted exactly when it is outside its window, on the wrong unit or mis-keyed."""
    return set(result["not_counted"]) == {row.id for place, row in _rows(sketch) if not _counts(sketch, place, row)}


def slots_are_accounted_for(sketch: Sketch, result: Result) -> bool:
    """Every unwaived slot is satisfied or named in a finding."""
    required = [place for place in sketch.places if not place.waived]
    empty = [place for place in required if not _filled(sketch, place)]
    named = all(_rules_naming(result, place.id) for place in empty)
    return named and result["slots_satisfied"] == len(required) - len(empty)


def waivers_hold(sketch: Sketch, result: Result) -> bool:
    """Only a slot with a waiver is waived, and it has no finding."""
    waived = {place.id for place in sketch.places if place.waived}
    return set(result["waived"]) == waived and not any(_rules_naming(result, slot) for slot in waived)


def gaps_have_their_word(sketch: Sketch, result: Result) -> bool:
    """An empty slot is part of a missing daypart, out of window or not recorded, as the standard tells them apart."""
    alive = {place.daypart for place in sketch.places if place.waived or _filled(sketch, place)}
    for place in sketch.places:
        due = []
        if not place.waived and not _filled(sketch, place):
            due += ["W-1"] * (place.daypart not in alive)
            due += ["W-3"] * any(row.registered and not row.miskeyed for row in place.rows)
            due = due or ["W-2"]
        if sorted(rule for rule in _rules_naming(result, place.id) if rule < "W-4") != due:
            return False
    return True


def no_bad_reading_vanishes(sketch: Sketch, result: Result) -> bool:
    """A reading out of range is a finding if it counts on an unwaived slot, and a remark otherwise."""
    for place, row in _rows(sketch):
        tested = _counts(sketch, place, row) and not place.waived
        shown = "W-4" in _rules_naming(result, row.id), any(f"{row.id} reads" in r for r in result["remarks"])
        if shown != (_bad(row) and tested, _bad(row) and not tested):
            return False
    return True


def runs_are_found(sketch: Sketch, result: Result) -> bool:
    """There is a run exactly when five counting readings in a row are equal, last week's being the first."""
    counting = [(place.check, row) for place, row in _rows(sketch) if _counts(sketch, place, row)]
    counting.sort(key=lambda each: (each[1].printed, int(each[1].id[1:])))
    run = False
    for check in {place.check for place in sketch.places}:
        readings = [sketch.last_week, *(row.reading for of, row in counting if of == check)]
        run |= any(readings[n : n + 5] == [reading] * 5 for n, reading in enumerate(readings))
    return run == any(finding["rule"] == "W-5" for finding in result["findings"])


def the_verdict_is_first(sketch: Sketch, result: Result) -> bool:
    """The exceptions are the findings' words in the standard's order, and the verdict is the first rule matched."""
    words = [LADDER[rule] for rule in sorted({finding["rule"] for finding in result["findings"]})]
    return bool(result["exceptions"] == words and result["verdict"] == [*words, "COMPLETE"][0])


def referrals_have_cause(sketch: Sketch, result: Result) -> bool:
    """A week is referred exactly when a waiver hides a bad reading, or a mis-keyed entry has no re-take."""
    hidden = any(place.waived and _bad(row) and _counts(sketch, place, row) for place, row in _rows(sketch))
    alone = any(place.rows and all(row.miskeyed for row in place.rows) for place in sketch.places)
    return bool(result["status"] == ("needs_review" if hidden or alone else "decided"))


OBLIGATIONS = (
    entries_count,
    slots_are_accounted_for,
    waivers_hold,
    gaps_have_their_word,
    no_bad_reading_vanishes,
    runs_are_found,
    the_verdict_is_first,
    referrals_have_cause,
)


def unmet(sketch: Sketch, result: Result) -> list[str]:
    return [obligation.__name__ for obligation in OBLIGATIONS if not obligation(sketch, result)]
