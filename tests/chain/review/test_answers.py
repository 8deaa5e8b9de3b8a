"""Every reason for review can be answered, and the answer sticks."""

import shutil
from datetime import date
from pathlib import Path

import pytest

import kit
from kit.base.errors import InputError
from kit.grading.corpus import load_corpus
from kit.rules.facts import OutOfService
from tests.chain.desk import CLEAN, brief, reading_as, rows

WEDNESDAY = date(2026, 6, 3)
NOTE = [("ST-1", "2026-06-01", "The well’s dead, Weds.")]
OUTAGE = (OutOfService("EQ-H1", (WEDNESDAY,)),)
WAIVED = ("decided", "COMPLETE", 26)
TWICE = rows() + [rows()[8] | {"reading": "45"}]
SLOT = "2026-06-03/OPENING/HOT-HOLD-TEMP"


def answered(desk, log, answer, sheet="Review", row=0, **options):
    """The rows before and after one answer is typed into the report."""
    before = desk.verify(log, report="report", **options).rows
    desk.answer(*answer, sheet=sheet, row=row)
    return before, desk.verify(log, report="report", **options).rows


@pytest.mark.parametrize(
    ("log", "options", "answer", "after"),
    [
        (rows(without=[10, 12]), {"notes": NOTE}, ["out of service", "hot well", WEDNESDAY], WAIVED),
        (rows(without=[10]), {"notes": NOTE}, ["waive slot", SLOT], ("decided", "COMPLETE", 27)),
        (rows(E5={"comment": "hm"}), {}, ["No Effect"], CLEAN),
        (TWICE, {}, ["keep", 1], CLEAN),
        (TWICE, {}, ["keep", 2], ("decided", "READING-OUT-OF-RANGE", 28)),
        (TWICE, {}, ["keep", "both"], ("decided", "READING-OUT-OF-RANGE", 28)),
        (rows(E5={"reading": "3B"}), {}, ["reads", 38], CLEAN),
        (rows(E5={"reading": "3B"}), {}, ["leave out"], ("decided", "NOT-RECORDED", 27)),
        (rows(E5={"store": "ST-l"}), {}, ["store is", "st-1"], CLEAN),
        (rows(E5={"logged_at": "2026-06-32 07:10"}), {}, ["time is", "2026-06-02 07:10"], CLEAN),
        (rows(days=6), {}, ["Yes"], ("decided", "DAYPART-MISSING", 24)),
        (rows(days=6), {}, ["closed", None, "2026-06-07"], ("decided", "COMPLETE", 24)),
        (rows(E5={"store": "?"}), {}, ["leave out"], ("decided", "NOT-RECORDED", 27)),
        (rows(), {"notes": [("ST-1", "?", "x")]}, ["leave out"], CLEAN),
        (rows(days=6), {}, ["stands"], ("decided", "DAYPART-MISSING", 24)),
        (rows(days=6), {}, ["not traded", None, "2026-06-07"], ("decided", "COMPLETE", 24)),
        (rows(E10={"reading": "90"}), {"facts": "ST-1,out of service,EQ-H1,2026-06-03,"}, ["stands"], WAIVED),
        (
            rows(E10={"reading": "90"}),
            {"facts": "ST-1,not traded,,2026-06-03,"},
            ["counts"],
            ("decided", "READING-OUT-OF-RANGE", 26),
        ),
        (rows(), {"facts": "ST-1,miskeyed,E5,2026-06-02,"}, ["counts"], CLEAN),
        (rows(), {"facts": "ST-1,miskeyed,E77,2026-06-02,"}, ["stands"], CLEAN),
        (
            rows(),
            {"facts": "ST-1,clock slow,90,2026-06-03,\nall,clock fast,5,2026-06-03,"},
            ["clock fast", 5, WEDNESDAY],
            CLEAN,
        ),
    ],
)
def test_each_kind_of_question_takes_an_answer_that_is_marked_as_a_persons(desk, log, options, answer, after):
    (before,), (row,) = answered(desk, log, answer, **options)
    assert before["status"] == "needs_review" and brief(row) == after
    assert any("person" in said for said in [*row["remarks"], *(note["by"] for note in row["notes"])])


def test_an_answer_outlives_the_report_and_a_respaced_note_but_not_a_changed_one(desk):
    log = rows(without=[10, 12])
    answered(desk, log, ["as suggested"], notes=NOTE, arm=reading_as({NOTE[0][2]: {"likely": OUTAGE}}))
    kept = Path("answers.jsonl").read_bytes()
    shutil.rmtree("report")
    again = desk.verify(log, notes=[("ST-1", "2026-06-05", "the well's  dead, Weds.")], report="report")
    assert brief(again.rows[0]) == WAIVED and again.all_read and Path("answers.jsonl").read_bytes() == kept
    assert desk.week(log, notes=[("ST-1", "2026-06-01", "The well’s dead, Thurs.")])["status"] == "needs_review"


def test_the_reader_can_be_corrected_and_the_correction_withdrawn(desk):
    options = {"notes": NOTE, "arm": reading_as({NOTE[0][2]: {"reading": "applied", "facts": OUTAGE}})}
    (before,), (after,) = answered(desk, rows(), ["no effect"], "Notes", **options)
    assert (brief(before), brief(after)) == (WAIVED, CLEAN)
    assert brief(answered(desk, rows(), ["withdraw"], "Kept answers", **options)[1][0]) == WAIVED


def test_a_slot_of_a_decided_week_can_be_waived(desk):
    desk.verify(rows(without=[10]), report="report")
    desk.answer("waive slot", SLOT, sheet="Corrections", store="ST-1", week=WEDNESDAY)
    assert desk.week("log.csv", report="report")["waived"] == [SLOT]


def test_an_open_ended_answer_carries_into_later_weeks(desk):
    log = rows(days=14, without=range(10, 57, 2))
    answered(desk, log, ["out of service", "EQ-H1", WEDNESDAY, "open"], notes=NOTE)
    assert brief(desk.week(log[-14:])) == ("decided", "COMPLETE", 14)


@pytest.mark.parametrize(("last", "status"), [("2026-06-07", "needs_review"), ("open", "decided")])
def test_an_answer_for_one_week_leaves_an_open_note_open(desk, last, status):
    options = {"notes": NOTE, "arm": reading_as({NOTE[0][2]: {"later": True}})}
    _, after = answered(
        desk, rows(days=14, without=range(10, 54, 2)), ["out of service", "EQ-H1", WEDNESDAY, last], **options
    )
    assert [row["status"] for row in after] == ["decided", status]


def test_an_answer_that_leaves_slots_unexplained_does_not_settle_the_question(desk):
    assert answered(desk, rows(days=5), ["not traded", None, "2026-06-06"])[1][0]["status"] == "needs_review"


@pytest.mark.parametrize(
    ("answer", "said"),
    [(["no efect"], "'no effect'"), (["as suggested"], "nothing is suggested"), ([None, "EQ-H1"], "the answer ''")]
    + [(["out of service", "EQ-H1", "2025-06-03"], "some day of that week"), (["keep", 1], "the answer 'keep'")],
)
def test_a_mistaken_answer_stops_the_run_and_is_not_overwritten(desk, answer, said):
    with pytest.raises(InputError, match=rf"report.xlsx \[Review\], line 2: .*{said}"):
        answered(desk, rows(), answer, notes=NOTE)
    assert desk.sheet("Review")[0]["answer"] == answer[0]


def test_two_workbooks_that_differ_are_both_shown_until_a_later_one_settles_it(desk):
    desk.verify(TWICE, report="report")
    for name, option in (("first.xlsx", 2), ("second.xlsx", 1)):
        shutil.copy("report/report.xlsx", name)
        desk.answer("keep", option, book=name)
    said = [desk.command("answer", name).stdout for name in ("first.xlsx", "second.xlsx", "first.xlsx")]
    assert "1 differ" in said[1] and said[2].endswith(": 0.\n")
    (before,), (after,) = answered(desk, TWICE, ["keep", 1])
    assert "'keep (2)' and 'keep (1)'" in before["review"][0] and brief(after) == CLEAN
    desk.command("answer", "first.xlsx")
    assert brief(desk.week(TWICE)) == CLEAN


def test_an_audit_can_confirm_a_week_or_send_it_back_and_lapses_when_the_week_changes(desk):
    assert answered(desk, rows(), ["wrong"], "Audit")[1][0]["status"] == "needs_review"
    assert "A person confirmed this result." in answered(desk, rows(), ["confirmed"])[1][0]["remarks"]
    assert "A person confirmed this result." not in desk.week(rows(without=[5]))["remarks"]


def test_confirmed_weeks_become_a_corpus_that_gives_the_same_results(desk):
    desk.add_stores("ST-2", "ST-3")
    log = rows(without=[10, 12], E6={"reading": "57.2 C"}) + rows("ST-2") + rows("ST-3")
    answered(desk, log, ["out of service", "EQ-H1", WEDNESDAY], notes=NOTE)
    answered(desk, log, ["confirmed"], "Audit", 1, notes=NOTE)
    desk.verify(log, notes=NOTE, corpus="ours")
    cases = load_corpus(Path("ours")).cases
    assert [(case.key["verdict"], len(case.key["facts"])) for case in cases] == [
        ("READING-OUT-OF-RANGE", 1),
        ("COMPLETE", 0),
    ]
    found = kit.verify("ours/packs", arm=reading_as({NOTE[0][2]: {"reading": "applied", "facts": OUTAGE}}))
    assert [row["waived"] for row in found.rows] == [case.key["waived"] for case in cases]


def test_answers_of_format_1_stay_readable_and_a_newer_format_is_refused(desk):
    sample = (Path(__file__).parent / "answers-v1.jsonl").read_text()
    desk.write("answers.jsonl", sample)
    assert brief(desk.week([row for row in TWICE if row["entry"] not in ("E10", "E12")], notes=NOTE)) == WAIVED
    desk.write("answers.jsonl", sample.replace('"format": 1', '"format": 3'))
    with pytest.raises(InputError, match="line 1: answers of format 3"):
        desk.week(rows())
    desk.write("sheet.csv", "store,week,answer,key\nST-1,2026-06-01,stands,v2/note/abc\n")
    assert "format 'v2'" in str(desk.command("answer", "sheet.csv").exception)


def test_a_note_for_every_store_is_asked_about_once_and_a_store_can_have_its_own_answer(desk):
    desk.add_stores("ST-2")
    log, notes = rows(without=[9, 10]) + rows("ST-2", without=[9, 10]), [("all", "2026-06-01", "Snow.")]
    desk.verify(log, notes=notes, report="report")
    assert [row["store"] for row in desk.sheet("Review")] == ["all"]
    _, after = answered(desk, log, ["not traded", "OPENING", WEDNESDAY], notes=notes)
    assert list(map(brief, after)) == [WAIVED, WAIVED]
    _, after = answered(desk, log, ["no effect"], sheet="Notes", row=1, notes=notes)
    assert list(map(brief, after)) == [WAIVED, ("decided", "DAYPART-MISSING", 26)]


def test_a_key_that_was_altered_is_refused_and_not_left_to_answer_nothing(desk):
    desk.write("sheet.csv", "store,week,answer,key\nST-1,2026-06-01,stands,v1/note/abc\n")
    assert "line 2: the key 'v1/note/abc'" in str(desk.command("answer", "sheet.csv").exception)
    desk.write("answers.jsonl", (Path(__file__).parent / "answers-v1.jsonl").read_text().replace('"note"', '"Note."'))
    with pytest.raises(InputError, match="no kept answer"):
        desk.week(rows())


def test_an_answer_can_give_times(desk):
    desk.settings["waive_part_days"] = True
    _, (after,) = answered(desk, rows(without=[12]), ["out of service", "EQ-H1", "2026-06-03 14:00"], notes=NOTE)
    assert brief(after) == ("decided", "COMPLETE", 27)


@pytest.mark.parametrize(("concern", "other"), [(False, "decided"), (True, "needs_review")])
def test_no_effect_anywhere_stands_for_the_same_words_unless_they_are_a_concern(desk, concern, other):
    desk.add_stores("ST-2")
    log = rows(E5={"comment": "tots"}) + rows("ST-2", E8={"comment": "Tots "})
    _, after = answered(desk, log, ["no effect anywhere"], arm=reading_as({"Tots": {"concern": concern}}))
    assert [row["status"] for row in after] == ["decided", other]
