import pytest

from kit import Answer
from kit.grading.corpus import Case
from kit.grading.scoring import restored_score, score_case, stored_score, summarise
from kit.rules.findings import SIX_FIELDS
from kit.rules.standard import load_standard
from tests.builders import MON, result, week

GAP = week(without=["E0"])
OUTAGE = {"kind": "out_of_service", "unit": "EQ-C1", "days": [str(MON)]}
FOR_A_PERSON = {"status": "needs_review"}


def key(*facts):
    row = result(GAP, *facts)
    return {"status": "decided", "case": "gap", "family": "log", "facts": list(facts)} | {f: row[f] for f in SIX_FIELDS}


def scored(answer, expected=None):
    return score_case(Case("W-1", GAP, expected or key()), answer, load_standard())


def claiming(**changes):
    return scored(Answer(claimed={name: key()[name] for name in SIX_FIELDS} | changes)).score


@pytest.mark.parametrize(
    ("answer", "expected", "graded"),
    [
        (Answer(), key(), ("right", False, False)),
        (Answer(review=["?"]), key(), ("referred", False, False)),
        (Answer(facts=[OUTAGE]), key(), ("wrong", True, False)),
        (Answer(facts=[OUTAGE], review=["?"]), key(), ("referred", False, False)),
        (Answer(), key(OUTAGE), ("wrong", False, True)),
        (Answer(failure="timed out"), key(), ("wrong", False, False)),
        (Answer(review=["?"]), FOR_A_PERSON, ("right", False, False)),
        (Answer(facts=[OUTAGE]), FOR_A_PERSON, ("wrong", True, False)),
        (Answer(failure="timed out"), FOR_A_PERSON, ("wrong", False, False)),
    ],
)
def test_every_week_is_right_referred_or_wrong(answer, expected, graded):
    score = scored(answer, expected).score
    assert (score["outcome"], score["false_complete"], score["false_finding"]) == graded
    assert restored_score(stored_score(score)) == score


def test_the_recheck_mends_arithmetic_and_the_raw_grade_shows_it():
    score = claiming(slots_satisfied=28, verdict="COMPLETE")
    assert (score["outcome"], score["raw_outcome"], score["raw_missed"]) == (
        "right",
        "wrong",
        ["slots_satisfied", "verdict"],
    )


def test_the_right_verdict_from_a_wrong_reading_is_wrong():
    score = claiming(waived=["S5"])
    assert (score["outcome"], score["verdict"], score["missed"]) == (
        "wrong",
        "NOT-RECORDED",
        ["waived", "slots_satisfied"],
    )


def test_an_id_that_is_not_in_the_pack_is_dropped_and_named():
    score = claiming(not_counted=["E99"])
    assert (score["outcome"], score["dropped"], score["raw_missed"]) == ("right", ["E99"], ["not_counted"])


def test_order_does_not_matter_but_type_does():
    assert claiming(ranges=["RG-2", "RG-1"], slots_satisfied="27")["raw_missed"] == ["slots_satisfied"]


def test_a_bare_verdict_is_not_lent_the_rules_readings():
    score = scored(Answer(claimed={"verdict": "NOT-RECORDED"})).score
    assert (score["outcome"], score["missed"]) == ("wrong", list(SIX_FIELDS[:5]))


def test_a_summary_counts_by_case_and_family_and_gives_a_referred_field_no_credit():
    summary = summarise([scored(answer) for answer in (Answer(), Answer(review=["?"]), Answer(failure="x"))])
    assert (
        summary["by_case"]["gap"] == summary["by_family"]["log"] == {"weeks": 3, "right": 1, "referred": 1, "wrong": 1}
    )
    assert summary["fields_right"] == dict.fromkeys(SIX_FIELDS, 1)
