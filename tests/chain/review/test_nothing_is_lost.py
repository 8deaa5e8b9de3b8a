"""What a person typed survives ordinary slips."""

import json
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.chain.report import folder
from kit.rules.facts import OutOfService
from tests.chain.desk import CLEAN, brief, reading_as, rows

NOTE = [("ST-1", "2026-06-01", "The well is poorly.")]
SUGGESTING = reading_as({NOTE[0][2]: {"likely": (OutOfService("EQ-H1", (date(2026, 6, 3),)),)}})
BOOK = "report/report.xlsx"


def run(desk, log=None, **options):
    return desk.verify(log or rows(days=5), report="report", **options).rows


def edit(sheet, **cells):
    book = load_workbook(BOOK)
    for place, value in cells.items():
        book[sheet][place] = value
    book.save(BOOK)


def kept():
    return list(map(json.loads, Path("answers.jsonl").read_text().splitlines()))


def test_a_run_without_chain_replaces_no_workbook_that_was_typed_in(desk):
    run(desk)
    desk.answer("stands")
    with pytest.raises(InputError, match="typed in; expected --chain"):
        kit.verify(shipped("corpus/packs/FSW-0001.txt"), arm="modal", report="report")
    assert desk.sheet("Review")[0]["answer"] == "stands"


@pytest.mark.parametrize("heading", ["E1", "G1"])
def test_a_renamed_heading_stops_the_run(desk, heading):
    run(desk)
    edit("Review", **{heading: "mine", "E2": "stands"})
    with pytest.raises(InputError, match=r"\[Review\]: no column"):
        run(desk)


def test_a_reason_a_name_and_an_added_column_stay_with_the_answer_and_out_of_the_report(desk):
    run(desk)
    desk.answer("stands", "terminal was stolen", by="Ana Ruiz")
    edit("Review", T1="ticket", T2="IT-7")
    edit("Findings", M2="ring the store")
    (row,) = run(desk)
    assert [(each["why"], each["by"], each["at"][:2]) for each in kept()] == [
        ("terminal was stolen; IT-7", "Ana Ruiz", "20")
    ]
    assert "Ruiz" not in f"{row}{Path('report/index.html').read_text()}{desk.sheet('Kept answers')}"
    (copy,) = Path(".answers-workbooks").iterdir()
    assert load_workbook(copy)["Findings"]["M2"].value == "ring the store"


def test_a_workbook_that_is_saved_while_the_report_is_written_is_kept(desk, monkeypatch):
    run(desk)
    write = folder.workbook_bytes
    monkeypatch.setattr(folder, "workbook_bytes", lambda contents: desk.answer("stands") or write(contents))
    run(desk)
    assert kept()[0]["said"][0]["answer"] == "stands"


def test_facts_and_a_later_stands_for_the_rest_all_hold(desk):
    log = rows("ST-2")
    desk.add_stores("ST-2")
    for answer in (["not traded", None, "2026-06-01"], ["not traded", None, "2026-06-02"], ["stands"]):
        assert run(desk, log)[0]["status"] == "needs_review"
        desk.answer(*answer)
    row = run(desk, log)[0]
    assert (row["status"], len(row["waived"])) == ("decided", 8)


def test_an_answer_that_does_not_settle_its_question_says_so(desk):
    run(desk, log := rows(E5={"logged_at": "2026-06-32 07:10"}))
    desk.answer("reads", "38")
    assert "The answer 'reads (38)' is kept, and does not account" in run(desk, log)[0]["review"][0]


def test_a_withdrawn_answer_stays_withdrawn_when_its_workbook_is_saved_and_handed_in_again(desk):
    run(desk)
    desk.answer("stands")
    shutil.copy(BOOK, "old.xlsx")
    run(desk)
    desk.answer("withdraw", sheet="Kept answers")
    run(desk)
    desk.answer("stands", why="as I said", book="old.xlsx")
    desk.command("answer", "old.xlsx")
    assert run(desk)[0]["status"] == "needs_review"
    desk.answer("stands")
    assert run(desk)[0]["status"] == "decided"


def test_a_cut_workbook_answers_only_for_its_own_stores(desk):
    desk.add_stores("ST-2")
    log, notes, book = rows() + rows("ST-2"), [("all", "2026-06-01", "Snow.")], "report/store-ST-1.xlsx"
    run(desk, log, notes=notes, cut="store")
    desk.answer("no effect", book=book)
    assert [row["status"] for row in run(desk, log, notes=notes, cut="store")] == ["decided", "needs_review"]
    desk.answer("not traded", None, "2026-06-03", sheet="Corrections", book=book, store="ST-2", week="2026-06-01")
    with pytest.raises(InputError, match="an answer for ST-2 in the workbook of store ST-1"):
        run(desk, log, notes=notes)


def test_days_beside_as_suggested_are_used_and_yes_takes_it_as_it_is(desk):
    options = {"log": rows(without=[10, 12, 14, 16]), "notes": NOTE, "arm": SUGGESTING}
    run(desk, **options)
    desk.answer("yes")
    assert len(run(desk, **options)[0]["waived"]) == 2
    desk.answer("no effect", sheet="Notes")
    run(desk, **options)
    desk.answer("withdraw", sheet="Kept answers")
    run(desk, **options)
    desk.answer("as suggested", None, "2026-06-03", "2026-06-04")
    assert brief(run(desk, **options)[0]) == ("decided", "COMPLETE", 24)


def test_every_mistake_is_named_at_once(desk):
    run(desk, notes=NOTE)
    desk.answer("not traded", None, "2026-07-06")
    desk.answer("out of service", "EQ-H7", "2026-06-03", row=1)
    desk.answer("maybe", sheet="Notes")
    with pytest.raises(InputError, match="(?s)3 mistakes.*some day of that week.*EQ-H7.*maybe"):
        run(desk, notes=NOTE)


def test_a_note_with_a_mistyped_store_can_be_given_its_own(desk):
    options = {"log": rows(), "notes": [("ST-l", "2026-06-01", "Quiet.")], "arm": "modal"}
    run(desk, **options)
    desk.answer("store is", "ST-1")
    (row,) = run(desk, **options)
    assert brief(row) == CLEAN and row["notes"][0]["text"] == "Quiet."


def test_a_narrower_run_removes_nothing_and_marks_what_it_did_not_write(desk):
    run(desk, cut="store")
    said = desk.command("verify", "log.csv", "--chain", "chain.yml", "--report", "report").output
    assert "not up to date: store-ST-1.html" in said and Path("report/store-ST-1.xlsx").exists()
    assert folder.EARLIER in Path("report/store-ST-1.html").read_text()
    run(desk, cut="store")
    assert folder.EARLIER not in Path("report/store-ST-1.html").read_text()


def test_an_open_workbook_stops_the_run_and_a_replaced_one_keeps_its_permissions(desk):
    run(desk)
    Path(BOOK).chmod(0o660)
    Path("report/~$report.xlsx").touch()
    with pytest.raises(InputError, match="a workbook is open"):
        run(desk)
    Path("report/~$report.xlsx").unlink()
    run(desk)
    assert Path(BOOK).stat().st_mode & 0o777 == 0o660


def test_lack_of_room_is_one_line_and_leaves_nothing_behind(desk):
    resource = pytest.importorskip("resource")
    run(desk)
    before = {path.name: path.read_bytes() for path in Path("report").glob("[!.]*")}
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "kit",
            "verify",
            "log.csv",
            "--chain",
            "chain.yml",
            "--arm",
            "modal",
            "--report",
            "report",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9_000, 9_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "report.xlsx: File too large" in done.stderr
    assert {path.name: path.read_bytes() for path in Path("report").iterdir() if path.name != folder.MANIFEST} == before


def test_a_row_whose_zone_cannot_be_read_is_mended_by_its_time(desk):
    assert "When was it taken" in run(desk, rows(E5={"logged_at": "2026-06-02 07:10 JST"}))[0]["review"][0]
    desk.answer("time is", "2026-06-02 07:10")
    assert run(desk, "log.csv")[0]["status"] == "decided"
