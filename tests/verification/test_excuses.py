"""A finding that a note removes is listed with its words, and can be held for a person."""

import json
from datetime import date

import kit
from kit.grading.scoring import restored_answer, stored_answer
from kit.rules.answer import NoteReading
from kit.rules.facts import Miskeyed, NotTraded, OutOfService
from tests.chain.desk import CLEAN, brief, reading_as, rows

WEDNESDAY = date(2026, 6, 3)
WORDS = "Well dead Weds."
NOTE = [("ST-1", "2026-06-01", WORDS)]


def saying(*facts, words=WORDS):
    return reading_as({words: {"reading": "applied", "facts": facts}})


OUTAGE = saying(OutOfService("EQ-H1", (WEDNESDAY,)))


def test_each_excused_finding_is_listed_with_its_words(desk):
    verified = desk.verify(rows(without=[10, 12, 14]), notes=NOTE, arm=OUTAGE, report="report")
    assert verified.excuses[["rule", "day", "words"]].values.tolist() == [["W-2", "2026-06-03", WORDS]] * 2
    assert [row["excused by the words"] for row in desk.sheet("Excuses")] == [WORDS] * 2
    assert "Findings that a note excused" in (desk.folder / "report/index.html").read_text()


def test_a_mis_key_excuses_its_reading(desk):
    log = [*rows(E5={"reading": "350", "comment": "typo"}), rows()[4] | {"entry": "X", "logged_at": "2026-06-02 07:12"}]
    row = desk.week(log, arm=saying(Miskeyed("E5"), words="typo"))
    assert brief(row) == CLEAN and [(each["rule"], each["words"]) for each in row["excuses"]] == [("W-4", "typo")]


def test_a_fact_that_removes_nothing_and_one_from_the_fact_table_are_no_excuse(desk):
    desk.settings["confirm_excuses"] = True
    assert desk.week(rows(), notes=NOTE, arm=OUTAGE)["status"] == "decided"
    row = desk.week(rows(without=[10, 12]), facts="ST-1,out of service,EQ-H1,2026-06-03,")
    assert (row["status"], row["excuses"]) == ("decided", [])


def test_confirm_excuses_applies_none_until_a_person_has(desk):
    desk.settings["confirm_excuses"] = True
    options = {"notes": NOTE, "arm": saying(NotTraded(("OPENING",), (WEDNESDAY,))), "report": "report"}
    held = desk.week(rows(without=[9, 10]), **options)
    assert (*brief(held), held["excuses"]) == ("needs_review", "DAYPART-MISSING", 26, [])
    desk.answer("as suggested")
    confirmed = desk.week(rows(without=[9, 10]), **options)
    assert brief(confirmed) == ("decided", "COMPLETE", 26) and confirmed["excuses"][0]["by"] == "person"


def test_an_arms_confidence_does_not_pass_an_excuse_unconfirmed(desk):
    desk.settings["confirm_excuses"] = True
    out = {"kind": "out_of_service", "unit": "EQ-H1", "days": ["2026-06-03"]}
    row = desk.week(rows(without=[10, 12]), arm=lambda week: kit.Answer(facts=[out], claimed={"confidence": 0.9}))
    assert row["status"] == "needs_review"


def test_an_arm_that_claims_only_some_readings_decides_nothing(desk):
    row = desk.week(rows(E1={"reading": "60"}), arm=lambda week: kit.Answer(claimed={"waived": []}))
    assert "must claim all" in row["error"]["message"]


def test_a_closure_from_a_time_until_midnight_leaves_the_next_day_due(desk):
    row = desk.week(rows(without=range(11, 17)), facts="ST-1,not traded,,2026-06-03 15:00,2026-06-04 00:00")
    assert [(each["rule"], each["day"]) for each in row["findings"]] == [("W-1", "2026-06-04")] * 2


def test_a_vocabulary_that_was_edited_is_read_again(desk):
    given = {"notes": [("ST-1", "2026-06-01", "The zorblat was out of service on Wednesday.")], "arm": "reader"}
    found = []
    for word in ("hatco", "zorblat"):
        desk.write("words.yml", f"equipment: {{hot: [[hot well, {word}]]}}")
        found.append(desk.week(rows(without=[10, 12]), vocabulary="words.yml", **given)["waived"])
    assert list(map(len, found)) == [0, 2]


def test_a_stored_answer_keeps_what_its_notes_say_of_later_weeks():
    note = NoteReading("Closed next Tuesday.", "no_effect", "is of later", later=True, later_days=(date(2026, 6, 9),))
    assert restored_answer(json.loads(json.dumps(stored_answer("F", kit.Answer(notes=[note]))))).notes == [note]
