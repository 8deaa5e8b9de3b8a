"""One answer against one row of the key. Pure code: nothing here calls a model."""

from collections.abc import Mapping
from typing import Any

from kit.base.json_text import Row
from kit.grading.formats import Grade, Graded
from kit.rules.answer import Answer
from kit.rules.findings import SIX_FIELDS
from kit.rules.judge import THREE_READINGS, Result
from kit.rules.standard import COMPLETE

GRADER_VERSION = 1  # raise it when a change here can move a score; runs of two versions are not subtracted
OUTCOMES = ("right", "referred", "wrong")


def same(given: Any, expected: Any) -> bool:
    """Lists are sets of ids or words. Anything else must be equal and of the same type: true is not 1."""
    if isinstance(expected, list):
        return isinstance(given, list | tuple) and set(map(str, given)) == set(map(str, expected))
    return type(given) is type(expected) and given == expected


def missed(fields: Mapping[str, Any], key: Row) -> list[str]:
    return [name for name in SIX_FIELDS if not same(fields.get(name), key[name])]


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
