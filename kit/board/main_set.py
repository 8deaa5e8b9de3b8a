"""The set whose weeks the pages open: its key, and one telling week of it."""

from typing import Any

import pandas as pd

from kit.base.json_text import Row
from kit.board.published import Published
from kit.board.wording import FOR_A_PERSON
from kit.grading.corpus import Case
from kit.grading.rescoring import cases_of
from kit.grading.scoring import Scored
from kit.rules.facts import describe

_MOST_SLOTS = 42  # of a week that can be taken in at a glance


def key_of(board: Published) -> pd.DataFrame:
    run = board.main_run
    verdicts = {score["file"]: score["key_verdict"] or FOR_A_PERSON for score in run.scores}
    cases = cases_of(run.manifest, board.inputs(run)[0])
    return pd.DataFrame({"file": case.file, "verdict": verdicts[case.file], **_about(case)} for case in cases)


def _about(case: Case) -> Row:
    key, week = case.key or {}, case.week
    planted = (note["text"] for note in key.get("planted_notes", ()) if note.get("role") in ("fact", "look_alike"))
    return {
        "case": key.get("case"),
        "family": key.get("family"),
        "traps": key.get("traps", []),
        "facts": len(key["facts"]) if isinstance(key.get("facts"), list) else None,
        "planted_note": next(planted, None),
        "store_says": week.store_status if week else None,
        "entries": len(week.entries) if week else None,
        "notes": len(week.notes) if week else None,
    }


def example_of(board: Published) -> "pd.Series[Any]":
    each = max(board.results(board.main_run).values(), key=_how_telling)
    week, row = each.case.week, each.result.as_dict()
    applied = [note.text for note in each.answer.notes if note.facts]
    findings = each.result.outcome.findings if each.result.outcome else ()
    return pd.Series(
        {
            "run_id": board.main_run.id,
            "file": each.case.file,
            **{name: len(getattr(week, name, ())) for name in ("slots", "entries", "notes")},
            "note": next(iter([*applied, *(note.text for note in (week.notes if week else ()))]), ""),
            "facts": "; ".join(map(describe, each.answer.typed_facts())) or "No fact",
            **{name: len(row[name] or ()) for name in ("not_counted", "waived", "review")},
            "finding": findings[0].sentence if findings else "Nothing is missing.",
            "verdict": each.score["verdict"] or "No verdict",
            "status": each.score["status"],
            "outcome": each.score["outcome"],
        }
    )


def _how_telling(each: Scored) -> tuple[bool, ...]:
    """A week that was got right, and if possible one in which a note excuses one gap and leaves another."""
    outcome, week = each.result.outcome, each.case.week
    if outcome is None or week is None:
        return ()
    waived, findings, right = bool(outcome.readings.waived), bool(outcome.findings), each.score["outcome"] == "right"
    return right, not each.result.referrals, waived and findings, waived, findings, len(week.slots) <= _MOST_SLOTS
