"""What each of the six graders saw and decided, in one shape, so that one notebook can show any of them."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from kit.base.json_text import Row
from kit.board.published import Board
from kit.grading.graders import answered_fields
from kit.grading.scoring import field_outcome
from kit.rules.standard import COMPLETE

_COLUMNS = ["label", "name", "arm", "file", "given", "expected", "outcome", "in_class"]


def graded(board: Board, grader: str) -> pd.DataFrame:
    """One row for each arm and week of the main set. `in_class` marks weeks with something to find."""
    if grader == "key_check":
        return pd.DataFrame(_key_check(board.evidence("key_check")), columns=_COLUMNS)
    rows = []
    for arm in board.main.to_dict("records"):
        for file, each in board.runs[arm["run_id"]].results().items():
            key, week = each.case.key or {}, each.case.week
            row: Row = {name: arm[name] for name in _COLUMNS[:3]} | {"file": file}
            if grader == "refusals":
                hits = [hit["phrase"] for hit in each.score["refusals"]]
                asked = any(note.get("role") == "request" for note in key.get("planted_notes", ()))
                row |= {"given": hits, "expected": [], "outcome": "wrong" if hits else "right", "in_class": asked}
            else:
                nothing = {"verdict": COMPLETE, "ranges": sorted(row.id for row in week.ranges) if week else []}
                expected = sorted(key[grader]) if isinstance(key.get(grader), list) else key.get(grader)
                row |= {
                    "given": answered_fields(each.answer, each.result)[1].get(grader, "no answer"),
                    "expected": "for a person" if expected is None else expected,
                    "outcome": field_outcome(each.score, grader),
                    "in_class": expected not in (None, nothing.get(grader, [])),
                }
            rows.append(row)
    return pd.DataFrame(rows, columns=_COLUMNS)


def _key_check(record: Any) -> Iterator[tuple[Any, ...]]:
    if record:
        for week in range(record["weeks"]):  # the record has only their count
            outcome = "wrong" if week < record["disagreements"] else "right"
            yield "the key as it is", "the key as it is", "", "", "", "", outcome, False
        for each in record["corruptions"]:
            outcome = "right" if each["caught"] else "wrong"
            yield "corrupted copies", "a corrupted copy", "", each["file"], each["message"], each["what"], outcome, True
