"""A finding that a note removes is listed with its words, and can be held for a person."""

from datetime import date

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
