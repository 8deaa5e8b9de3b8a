"""One answer against one row of the key. Pure code: nothing here calls a model."""

from collections.abc import Mapping
from typing import Any

from kit.base.json_text import Row
from kit.grading.formats import Grade, Graded
from kit.rules.answer import THREE_READINGS, Answer
from kit.rules.findings import SIX_FIELDS
from kit.rules.judge import Result
from kit.rules.standard import COMPLETE, Standard

GRADER_VERSION = 1  # raise it when a change here can move a score; runs of two versions are not subtracted
OUTCOMES = ("right", "referred", "wrong")


def same(given: Any, expected: Any) -> bool:
    """Lists are sets of ids or words. Anything else must be equal and of the same type: true is not 1."""
    if isinstance(expected, list):
        return isinstance(given, list | tuple) and set(map(str, given)) == set(map(str, expected))
    return type(given) is type(expected) and given == expected


def missed(fields: Mapping[str, Any], key: Row) -> list[str]:
    return [name for name in SIX_FIELDS if not same(fields.get(name), key[name])]


def graded_fields(score: Mapping[str, Any]) -> tuple[str, ...]:
    """A live week is graded on its findings, one by one."""
    return ("findings",) if "hidden" in score else SIX_FIELDS


def answered_fields(answer: Answer, result: Result) -> tuple[Row, Row]:
    """The raw fields and the rechecked ones.

    An arm that gives only facts leaves all six to the rules, so the two are the same. One that states fields but
    offers no reading and no fact gives the recheck nothing to work on, and is not lent the rules' own answer.
    """
    if result.outcome is None:
        return {}, {}
    stated = {name: answer.claimed[name] for name in SIX_FIELDS if name in answer.claimed}
    rechecked = result.outcome.six_fields()
    if stated and not (answer.facts or answer.notes or any(name in stated for name in THREE_READINGS)):
        return stated, stated
    return stated or rechecked, rechecked


def grade(answer: Answer, result: Result, key: Row) -> Graded:
    """Every week is right, referred or wrong. One with no usable answer is wrong."""
    raw, rechecked = answered_fields(answer, result)
    decided, decidable = result.status == "decided", key["status"] == "decided"
    missed_rechecked, missed_raw = (missed(rechecked, key), missed(raw, key)) if decidable else ([], [])

    def outcome(misses: list[str]) -> Grade:
        if result.status == "needs_review":
            return "referred" if decidable else "right"
        return "right" if decided and decidable and not misses else "wrong"

    key_verdict = key["verdict"] if decidable else None
    verdict, exceptions = rechecked.get("verdict"), rechecked.get("exceptions")
    found = {str(word) for word in (*(exceptions if isinstance(exceptions, list) else ()), verdict) if word}
    return {
        "key_verdict": key_verdict,
        "outcome": outcome(missed_rechecked),
        "raw_outcome": outcome(missed_raw),
        "missed": missed_rechecked,
        "raw_missed": missed_raw,
        "false_complete": decided and verdict == COMPLETE and key_verdict != COMPLETE,
        "false_finding": decided and decidable and bool(found - {COMPLETE, *map(str, key["exceptions"])}),
    }


def grade_live(result: Result, key: Row, standard: Standard) -> Graded:
    """A decided week hides if it lacks a finding or was for a person, and invents if it only adds one."""
    decided, decidable = result.status == "decided", key["status"] == "decided"
    findings = result.outcome.findings if result.outcome else ()
    found = {(each.rule, str(each.day), each.daypart or "", each.check or "") for each in findings}
    expected = set(map(tuple, key["findings"]))
    hidden, added = decided and (not decidable or not found >= expected), decided and decidable and found > expected
    misses = ["findings"] if decidable and found != expected else []
    referred: Grade = "referred" if decidable else "right"
    outcome = referred if result.status == "needs_review" else "wrong" if hidden or added or not decided else "right"
    return {
        "key_verdict": verdict_of(key, standard) if decidable else None,
        "outcome": outcome,
        "raw_outcome": outcome,
        "missed": misses,
        "raw_missed": misses,
        "false_complete": hidden and not found,
        "false_finding": decided and decidable and not found <= expected,
        "hidden": hidden,
        "invented": added,
    }


def verdict_of(key: Row, standard: Standard) -> str:
    """Of a live week's row."""
    rules = {finding[0] for finding in key["findings"]}
    return next((each.word for each in standard.findings if each.rule in rules), COMPLETE)
