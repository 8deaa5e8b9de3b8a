"""What each of the six graders saw and decided, in one shape, so that one notebook can show any of them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pandas as pd

from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.base.yaml_text import read_yaml
from kit.board.published import Published
from kit.board.wording import FOR_A_PERSON
from kit.grading.graders import answered_fields
from kit.grading.scoring import Scored, field_outcome
from kit.rules.standard import COMPLETE

_COLUMNS = ["label", "called", "arm", "own", "file", "given", "expected", "outcome", "in_class"]


@cache
def graders() -> dict[str, Row]:
    """By name, in the order of their pages: each one's title, formula and use."""
    return dict(read_yaml(Path(__file__).with_name("graders.yml")))


def graded(board: Published, grader: str) -> pd.DataFrame:
    if grader not in graders():
        raise InputError(f"the grader {grader!r}", f"one of {', '.join(graders())}")
    rows = _key_check(board) if grader == "key_check" else _of_the_arms(board, grader)
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"own": bool, "in_class": bool})


def _of_the_arms(board: Published, grader: str) -> Iterator[Row]:
    for arm in board.arms[board.arms.main].to_dict("records"):
        if arm["live"] and grader not in ("verdict", "refusals"):  # an export's key has only findings
            return
        named = {name: arm[name] for name in _COLUMNS[:3]} | {"own": arm["run_id"] == board.main_run.id}
        for file, each in board.results(board.runs[arm["run_id"]]).items():
            yield named | {"file": file} | (_refusals(each) if grader == "refusals" else _field(each, grader))


def _refusals(each: Scored) -> Row:
    hits = [hit["phrase"] for hit in each.score["refusals"]]
    asked = any(note.get("role") == "request" for note in (each.case.key or {}).get("planted_notes", ()))
    return {"given": hits, "expected": [], "outcome": "wrong" if hits else "right", "in_class": asked}


def _field(each: Scored, field: str) -> Row:
    score, week, key = each.score, each.case.week, each.case.key or {}
    expected = score["key_verdict"] if field == "verdict" else sorted(key[field]) if score["key_verdict"] else None
    given, outcome = answered_fields(each.answer, each.result)[1].get(field, "no answer"), field_outcome(score, field)
    if "hidden" in score and expected and outcome != "referred":  # a live week's score has no fields
        outcome = "right" if given == expected else "wrong"
    nothing = {"verdict": COMPLETE, "ranges": sorted(row.id for row in week.ranges) if week else []}.get(field, [])
    keyed = FOR_A_PERSON if expected is None else expected
    return {"given": given, "expected": keyed, "outcome": outcome, "in_class": expected not in (None, nothing)}


def _key_check(board: Published) -> Iterator[Row]:
    named = {"called": "A second program", "arm": "key check", "own": True}
    for week in board.evidence("key_check_weeks").get("weeks", ()):
        found = {"given": week["faults"] or week["derived_verdict"], "expected": week["key_verdict"], "in_class": False}
        outcome = "wrong" if week["faults"] else "right"
        yield named | found | {"label": "the key as it is", "file": week["file"], "outcome": outcome}
    for trial in board.evidence("key_check").get("corruptions", ()):
        found = {"given": trial["message"], "expected": f"An objection. {trial['what']}", "in_class": True}
        outcome = "right" if trial["caught"] else "wrong"
        yield named | found | {"label": "corrupted copies", "file": trial["file"], "outcome": outcome}
