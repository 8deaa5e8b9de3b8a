from decimal import Decimal

import pytest

from kit import Answer
from kit.rules.answer import NoteReading
from kit.rules.facts import Miskeyed, OutOfService
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import RangeRow, Referral
from tests.builders import MON, week

TABLE = ["RG-1", "RG-2"]


def judged(store_week, **answer):
    return judge(store_week, Answer(**answer), load_standard()).as_dict()


def test_a_claimed_verdict_is_derived_again():
    row = judged(week(without=("E0",)), claimed={"ranges": TABLE, "verdict": "COMPLETE", "slots_satisfied": 28})
    assert (row["verdict"], row["slots_satisfied"]) == ("NOT-RECORDED", 27)


def test_ids_that_the_week_lacks_are_dropped_and_named():
    row = judged(week(), claimed={"not_counted": ["E99"], "waived": ["S99"], "ranges": TABLE})
    assert (row["not_counted"], row["waived"]) == ([], []) and "E99, S99" in row["remarks"][0]


def test_an_entry_that_an_arm_wrongly_counts_stays_counted():
    assert judged(week(change={"E0": {"minute": 700}}), claimed={"ranges": TABLE})["verdict"] == "COMPLETE"


@pytest.mark.parametrize(("change", "verdict"), [({}, "OUT-OF-WINDOW"), ({"unit": "EQ-X9"}, "NOT-RECORDED")])
def test_a_bare_discount_takes_its_reason_from_the_printed_row(change, verdict):
    assert judged(week(change={"E0": change}), claimed={"not_counted": ["E0"], "ranges": TABLE})["verdict"] == verdict


def test_a_range_row_that_an_arm_leaves_out_stays_out():
    assert judged(week(change={"E0": {"reading": Decimal(50)}}), claimed={"ranges": ["RG-2"]})["verdict"] == "COMPLETE"


@pytest.mark.parametrize(
    "answer", [{"failure": "timed out"}, {"claimed": {"waived": "S1"}}, {"facts": [{"kind": "x"}]}]
)
def test_a_failed_or_malformed_answer_is_an_error_with_no_fields(answer):
    row = judged(week(), **answer)
    assert (row["status"], row["verdict"], row["waived"], row["error"]["file"]) == ("error", None, None, "W-1")


@pytest.mark.parametrize("claimed", [{}, {"ranges": [*TABLE, "RG-3"]}])
def test_a_bulletin_in_a_scale_that_cannot_be_converted_is_an_error(claimed):
    odd = RangeRow("RG-3", "COLD-HOLD-TEMP", "ppm", Decimal(1), Decimal(2), MON, "BL-1")
    assert "RG-3 in ppm" in judged(week(ranges=[odd]), claimed=claimed)["error"]["found"]


def test_an_unread_note_is_quoted_with_what_its_likely_reading_would_give():
    note = NoteReading("Rail poorly Mon?", "unread", "is unclear", likely=(OutOfService("EQ-C1", (MON,)),))
    row = judged(week(without=("E0", "E2")), notes=[note])
    assert (row["status"], row["verdict"]) == ("needs_review", "NOT-RECORDED")
    assert "Rail poorly Mon?" in row["review"][0] and "the verdict is COMPLETE" in row["review"][0]


def test_the_sources_own_facts_and_questions_hold_for_any_arm():
    given = week(facts=(OutOfService("EQ-C1", (MON,)),), referrals=(Referral("sync", "ST-1", "Did it sync?"),))
    row = judged(given, review=["Is this right?"])
    assert (row["waived"], row["review"]) == (["S0", "S2"], ["Did it sync?", "Is this right?"])


def test_an_answer_survives_being_stored():
    note = NoteReading("E0 was a typo", "applied", "says so", (Miskeyed("E0"),), ("typo",))
    answer = Answer(facts=[OutOfService("EQ-H1", (MON,))], notes=[note], usage={"input": 3}, raw=["{}"])
    again = Answer.from_dict(answer.as_dict())
    assert (again.typed_facts(), again.as_dict()) == (answer.typed_facts(), answer.as_dict())
