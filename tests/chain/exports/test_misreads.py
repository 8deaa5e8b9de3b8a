"""Exports that could be read wrongly without any error: each is read rightly, or goes to a person."""

from datetime import datetime, timedelta

import pytest
from openpyxl import Workbook

from kit.base.errors import InputError
from kit.chain.exports import large_files
from tests.chain.desk import CLEAN, COLD, HOT, MONDAY, brief, drop, rows


def renamed(table, **headings):
    return [{headings.get(name, name): cell for name, cell in row.items()} for row in table]


def retimed(table, write):
    return [row | {"logged_at": write(datetime.fromisoformat(row["logged_at"]))} for row in table]


def in_celsius(table):
    return [row | {"reading": f"{(float(row['reading']) - 32) / 1.8:.2f}"} for row in table]


def book(desk, name, **sheets):
    workbook = Workbook()
    for title, table in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in [table[0], *(row.values() for row in table)]:
            sheet.append(list(row))
    workbook.save(desk.folder / name)
    return name


@pytest.mark.parametrize(
    ("log", "asked"),
    [
        (retimed(rows(), lambda at: f"{at + timedelta(hours=5):%F %H:%M}"), "in UTC"),
        (retimed(rows(), lambda at: f"{at:%F %I:%M}".replace("10:30", "10:45")), "12-hour clock"),
        (in_celsius(rows()), "would be as degC"),
    ],
)
def test_findings_that_another_clock_or_scale_would_explain_are_asked_about(desk, log, asked):
    options = {"week": MONDAY, "through": "2026-06-08", "report": "report"}
    before = desk.week(log, **options)
    assert before["review"] and all(asked in question for question in before["review"])
    for row in range(len(before["review"])):
        desk.answer("stands", row=row)
    assert brief(desk.week(log, **options)) == ("decided", *brief(before)[1:])


def test_a_week_that_is_simply_late_or_warm_is_decided(desk):
    late = [row | {"logged_at": row["logged_at"].replace("07:10", "10:50")} for row in rows()]
    warm = [row | {"reading": str(float(row["reading"]) + 10)} for row in rows()]
    assert brief(desk.week(late)) == ("decided", "DAYPART-MISSING", 14)
    assert brief(desk.week(warm)) == ("decided", "READING-OUT-OF-RANGE", 28)


@pytest.mark.parametrize("heading", ["TempC", "Temp ºC", "Temperature in Celsius", "temp_deg_c", "Temp [deg. C]"])
def test_a_heading_can_name_its_scale_in_many_ways(desk, heading):
    assert brief(desk.week(renamed(in_celsius(rows()), reading=heading))) == CLEAN


@pytest.mark.parametrize(("day", "time"), [("Completed", "Time"), ("Date", "Completed At"), ("Date", "Timestamp")])
def test_a_heading_that_could_be_over_dates_or_times_is_settled_by_its_cells(desk, day, time):
    log = [row | {day: row["logged_at"][:10], time: row["logged_at"][11:]} for row in rows()]
    assert brief(desk.week(drop(log, "logged_at"))) == CLEAN


def test_the_column_that_holds_the_declared_names_is_the_one_that_is_read(desk):
    log = renamed(
        [row | {"Site": "Harbour Street", "Task": "Probe it"} for row in rows()], store="Location", check="Item"
    )
    assert brief(desk.week(log)) == CLEAN
    wrong_unit = renamed(rows(E5={"unit": "EQ-H1"}), unit="Probe point")
    assert brief(desk.week(wrong_unit)) == ("decided", "NOT-RECORDED", 27)
    scaled = [row | {"unit": "°C"} for row in in_celsius(rows())]
    assert brief(desk.week(scaled)) == CLEAN


@pytest.mark.parametrize("large", [False, True])
def test_every_column_of_comments_is_read(desk, monkeypatch, large):
    monkeypatch.setattr(large_files, "LARGE_FILE_BYTES", 0 if large else 2**20)
    log = rows(E5={"Comment": "one", "Manager notes": "two"}, E6={"Manager notes": "three"})
    assert [note["text"] for note in desk.week(log)["notes"]] == ["one; two", "three"]


def test_a_yes_or_no_can_have_a_column_of_its_own_but_a_pass_is_no_temperature(desk):
    desk.checks[HOT] = {"scale": "yes/no"}
    log = [
        row | {"Result": "Pass"} | ({"reading": ""} if row["check"] == HOT else {}) for row in rows(E5={"reading": ""})
    ]
    assert brief(desk.week(log)) == ("decided", "NOT-RECORDED", 27)


def test_a_check_that_is_always_blank_beside_an_unknown_column_is_asked_about(desk):
    log = [row | {"reading": "", "Hot probe": row["reading"]} if row["check"] == HOT else row for row in rows()]
    assert "Hot probe" in desk.week(log, through="2026-06-07")["review"][0]


@pytest.mark.parametrize("missing", ["N/A", "NULL", "-"])
def test_a_placeholder_for_an_id_joins_no_rows(desk, missing):
    assert brief(desk.week([row | {"entry": missing} for row in rows()])) == CLEAN


def test_a_sheet_that_is_a_log_but_for_one_heading_is_not_passed_over(desk):
    found = desk.verify(book(desk, "log.xlsx", first=rows()[:20], second=renamed(rows()[20:], store="Whose")))
    assert [row["status"] for row in found.rows] == ["error", "needs_review"]
    assert "[second]: no column for the store" in found.rows[0]["error"]["message"]


def test_a_store_that_is_merged_over_its_rows_is_on_each(desk):
    workbook = Workbook()
    for row in [rows()[0], *(row.values() for row in rows())]:
        workbook.active.append(list(row))
    workbook.active.merge_cells("B2:B29")
    workbook.save("log.xlsx")
    assert brief(desk.week("log.xlsx")) == CLEAN


def test_a_folder_may_hold_the_other_tables_but_no_export_is_passed_over(desk):
    (desk.folder / "in").mkdir()
    note = [{"store": "ST-1", "week": "2026-06-01", "note": "a word"}]
    desk.write("in/log.csv", rows()[:20])
    desk.settings["stores"] = desk.write("in/stores.csv", "store\nST-1\n")
    tables = [
        desk.write("in/notes.csv", note),
        book(desk, "in/notes.xlsx", notes=note),
        book(desk, "in/both.xlsx", notes=note, log=rows()[20:]),
    ]
    options = ["verify", "in", "--chain", "chain.yml", "--arm", "vocab", *(f"--notes={name}" for name in tables)]
    result = desk.command(*options)
    assert result.exit_code == 0 and "28 used" in result.output
    (desk.folder / "in/old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    assert desk.command(*options).exit_code == 1


def test_a_missing_export_between_two_others_is_seen_by_a_store_that_has_rows_in_only_one(desk):
    desk.add_stores("ST-2")
    first, last = rows(days=7) + rows("ST-2", days=7), rows(start=MONDAY + timedelta(9), days=5, prefix="F")
    assert [row["status"] for row in desk.verify(first, last).rows] == ["decided", "needs_review"] * 2


def test_a_description_for_every_store_is_refused_where_its_id_is_another_unit_in_some(desk):
    swapped = {
        "EQ-H1": {"description": "cold rail", "serves": COLD},
        "EQ-C1": {"description": "hot well", "serves": HOT},
    }
    desk.settings["patterns"]["kiosk"] = {"dayparts": desk.dayparts, "units": swapped}
    with pytest.raises(InputError, match="something else's in another"):
        desk.verify(rows(), facts="all,out of service,hot well,2026-06-03,")
    assert desk.week(rows(), facts="ST-1,out of service,hot well,2026-06-03,")["slots_satisfied"] == 26


@pytest.mark.parametrize("named", [{}, {"sheets": ["log"]}])
def test_a_sheet_of_notes_beside_the_log_is_read_unless_the_sheets_are_named(desk, named):
    desk.settings["exports"] = named | {"columns": {"store": "Whose"}}
    written = [{"Whose": "ST-1", "Date": "2026-06-03", "Note": "a word"}]
    row = desk.week(book(desk, "log.xlsx", log=renamed(rows(), store="Whose"), notes=written))
    assert [note["text"] for note in row["notes"]] == ([] if named else ["a word"])


def test_a_column_that_is_not_each_rows_own_id_gets_a_short_question_that_names_the_setting(desk):
    log = [row | {"entry": "Form 7"} for row in rows()]
    found = desk.verify(log, log)
    question = found.rows[0]["review"][0]
    assert "28 in all" in question and "(21)" not in question and "`entry: none`" in question
    assert len(found.unused_rows) == 28
    desk.settings["exports"] = {"columns": {"entry": "none"}}
    assert brief(desk.week(log, log)) == CLEAN


def test_a_log_with_no_time_that_can_be_read_shows_the_first(desk):
    log = retimed(rows(), lambda at: f"{at:%d/%b/%Y:%H:%M:%S}")
    assert "line 2: the date and time '01/Jun/2026:07" in desk.week(log)["error"]["found"]
