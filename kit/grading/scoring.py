"""From a run's stored answers to its scores. The same answers give the same bytes, with no network."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.grading.corpus import Case
from kit.grading.formats import Score
from kit.grading.graders import OUTCOMES, answered_fields, grade, grade_live, graded_fields, missed
from kit.grading.refusals import refusal_hits
from kit.rules.answer import Answer
from kit.rules.judge import Result, judge
from kit.rules.source import SourceWeek
from kit.rules.standard import Standard
from kit.verification.pipeline import verify_week

TOKENS = ("input_tokens", "cached_tokens", "output_tokens")
# A stored score leaves out the values that most weeks have.
USUAL_SCORE: Row = {
    **dict.fromkeys(("case", "family", "verdict", "key_verdict", "outcome", "failed_at", "failure", "cause")),
    **{name: [] for name in ("missed", "dropped", "refusals")},
    **dict.fromkeys(("false_complete", "false_finding"), False),
}
_AS_RECHECKED = {"raw_verdict": "verdict", "raw_outcome": "outcome", "raw_missed": "missed"}


class Scored(NamedTuple):
    case: Case
    answer: Answer
    result: Result
    score: Score
    seconds: dict[str, float]


def stored_answer(file: str, answer: Answer) -> Row:
    full = answer.as_dict()
    notes = (note.as_stored() for note in answer.notes)
    full["notes"] = [{name: value for name, value in note.items() if value not in ([], False)} for note in notes]
    return {"file": file} | {name: value for name, value in full.items() if value}


def restored_answer(row: Row) -> Answer:
    try:
        notes = [{"facts": [], "support": [], "likely": []} | note for note in row.get("notes", [])]
        return Answer.from_dict(Answer().as_dict() | row | {"notes": notes})
    except (KeyError, TypeError, ValueError):
        raise InputError(f"a damaged answer for {row.get('file')}") from None


def stored_score(score: Mapping[str, Any]) -> Row:
    usual = USUAL_SCORE | {raw: score[name] for raw, name in _AS_RECHECKED.items()}
    return {name: value for name, value in score.items() if name not in usual or value != usual[name]}


def restored_score(row: Row) -> Score:
    score = {"file": row["file"]} | USUAL_SCORE | row
    return cast(Score, score | {raw: score.get(raw, score[name]) for raw, name in _AS_RECHECKED.items()})


def score_case(case: Case, answer: Answer, standard: Standard, others: Mapping[str, Answer] | None = None) -> Scored:
    """`others` has the run's answers by file, since a week of an export can hang on earlier ones."""
    started = time.perf_counter()
    if case.week is None:
        result = Result(case.file, error=case.error)
    elif case.store:
        result = case.store.result(case.week, answer, others or {}, standard)
    else:
        result = verify_week(SourceWeek(case.week), lambda _: answer, standard)
    rechecked_at = time.perf_counter()
    raw, rechecked = answered_fields(answer, result)
    key = case.key or {}
    failed_at, failure = _failure(case, answer, result)
    score = restored_score(
        {
            "file": case.file,
            "case": key.get("case"),
            "family": key.get("family"),
            "status": result.status,
            "verdict": rechecked.get("verdict") and str(rechecked["verdict"]),
            "raw_verdict": raw.get("verdict") and str(raw["verdict"]),
            **({} if not key else grade_live(result, key, standard) if case.store else grade(answer, result, key)),
            "failed_at": failed_at,
            "failure": failure,
            "dropped": list(result.dropped),
            "refusals": [hit._asdict() for hit in refusal_hits(case.week, answer)] if case.week else [],
        }
    )
    if answer.traceback:
        score["traceback"] = answer.traceback
    if score["outcome"] == "wrong":
        score["cause"] = _cause(case, failed_at, standard)
    seconds = {"recheck": rechecked_at - started, "grade": time.perf_counter() - rechecked_at}
    return Scored(case, answer, result, score, seconds)


def _failure(case: Case, answer: Answer, result: Result) -> tuple[str | None, str | None]:
    """The station at which the week failed, and why. A cascade can outlive its call, which is still recorded."""
    usage = answer.usage or {}
    if case.error:
        return "parse", str(case.error)
    if usage.get("failure"):
        return usage.get("failed_at", "call"), usage["failure"]
    if answer.failure:
        return "arm", answer.failure
    return ("recheck", result.error.found) if result.error else (None, None)


def _cause(case: Case, failed_at: str | None, standard: Standard) -> str:
    """The harness, if no reply could be had. The key, if its own facts do not give its fields. Or else the arm."""
    key = case.key or {}
    if case.week is None or failed_at == "call":
        return "harness"
    if key["status"] == "decided" and isinstance(key.get("facts"), list) and not case.store:
        planted = judge(case.week, Answer(facts=key["facts"]), standard).outcome
        if planted is None or missed(planted.six_fields(), key):
            return "key"
    return "arm"


def field_outcome(score: Score, field: str, prefix: str = "") -> str:
    """A field is referred with its week, and right or wrong with it where the key asks for a person."""
    if score["key_verdict"] is None or score["outcome"] == "referred":
        return str(score["outcome"])
    return "wrong" if field in (score["raw_missed"] if prefix else score["missed"]) else "right"


def tally(outcomes: Iterable[str | None]) -> Row:
    counts = Counter(outcomes)
    return {"weeks": counts.total()} | {outcome: counts[outcome] for outcome in OUTCOMES}


def _of_live_weeks(scores: Sequence[Mapping[str, Any]]) -> Row:
    """`clear` counts the weeks that need no person, which are those that can be referred."""
    if "hidden" not in scores[0]:
        return {}
    counts = {name: sum(score[name] for score in scores) for name in ("hidden", "invented")}
    return counts | {"clear": sum(score["key_verdict"] is not None for score in scores)}


def summarise(scored: Sequence[Scored]) -> Row:
    """Counts only. Without a key there are no grades, and without a model there is no usage."""
    scores = [each.score for each in scored]
    by_name: Sequence[Mapping[str, Any]] = scores
    summary: Row = {
        "weeks": len(scores),
        **{status: sum(s["status"] == status for s in scores) for status in ("decided", "needs_review", "error")},
        "failed": sum(s["failed_at"] is not None for s in scores),
        "refusal_hits": sum(len(s["refusals"]) for s in scores),
    }
    if usages := [each.answer.usage for each in scored if each.answer.usage is not None]:
        known = [usage for usage in usages if all(type(usage.get(n)) is int for n in ("input_tokens", "output_tokens"))]
        summary["usage"] = {"calls": len(usages), "unknown": len(usages) - len(known)}
        summary["usage"] |= {name: sum(usage.get(name) or 0 for usage in known) if known else None for name in TOKENS}
    if all(each.case.key for each in scored):
        summary |= tally(s["outcome"] for s in scores)
        summary["raw_right"] = sum(s["raw_outcome"] == "right" for s in scores)
        summary |= {name: sum(s[name] for s in by_name) for name in ("false_complete", "false_finding")}
        fields = graded_fields(scores[0])
        for name, prefix in (("fields_right", ""), ("raw_fields_right", "raw_")):
            summary[name] = {f: sum(field_outcome(s, f, prefix) == "right" for s in scores) for f in fields}
        summary |= _of_live_weeks(by_name)
        for group in ("family", "case"):
            groups = {n: [s for s in by_name if s[group] == n] for n in sorted({s[group] for s in by_name if s[group]})}
            summary[f"by_{group}"] = {
                name: tally(s["outcome"] for s in each) | _of_live_weeks(each) for name, each in groups.items()
            }
    return summary
