"""Columns, zones and numbers that could be taken two ways are asked about only where that changes a result."""

from datetime import datetime, timedelta

import pytest
from openpyxl import Workbook

from kit.chain.exports import large_files
from tests.chain.desk import CLEAN, COLD, HOT, brief, drop, rows

ASKED = "needs_review"


@pytest.fixture(autouse=True, params=[0, 2**30], ids=["large", "small"])
def any_size(request, monkeypatch):
    monkeypatch.setattr(large_files, "LARGE_FILE_BYTES", request.param)


def later(row, **by):
    return f"{datetime.fromisoformat(row['logged_at']) + timedelta(**by):%Y-%m-%d %H:%M}"


def test_a_rival_time_is_a_question_only_where_it_changes_a_result_and_names_its_setting(desk):
    log = [row | {"Finished": later(row, minutes=3)} for row in rows()]
    assert brief(desk.week(log)) == CLEAN
    log[8]["Finished"] = later(log[8], hours=5)
    row = desk.week(log)
    assert row["status"] == ASKED and "'Finished'" in row["review"][0] and "exports.columns" in row["review"][0]
    desk.settings["exports"] = {"columns": {"logged_at": "logged_at"}}
    assert brief(desk.week(log)) == CLEAN


@pytest.mark.parametrize(
    ("heading", "hours"), [("Uploaded at", 30), ("Next due", 12), ("Best before", 50), ("Date completed", 5)]
)
def test_a_time_of_something_else_or_the_same_time_in_utc_is_no_rival(desk, heading, hours):
    assert brief(desk.week([row | {heading: later(row, hours=hours)} for row in rows()])) == CLEAN


def test_a_typed_date_can_be_the_trading_day_of_a_stamp_after_midnight(desk):
    desk.dayparts["CLOSING"]["window"] = "19:00-01:30"
    log = [row | {"Date": later(row, hours=-4)[:10]} for row in rows(closing="00:30")]
    assert brief(desk.week(log)) == CLEAN
    log[8]["Date"] = "2026-06-02"
    assert desk.week(log)["status"] == ASKED


@pytest.mark.parametrize(
    ("zone", "hours"), [("America/Los_Angeles", -2), ("UTC", 5), ("+02:00", 7), ("CDT", 0), ("", 0)]
)
def test_a_column_of_zones_is_used(desk, zone, hours):
    log = [row | {"logged_at": later(row, hours=hours), "Time zone": zone} for row in rows()]
    assert brief(desk.week(log)) == CLEAN


def test_a_zone_that_is_not_known_is_asked_about(desk):
    assert "the zone 'Mars'" in desk.week(rows(E5={"tz": "Mars"}))["review"][0]


def test_a_rejected_row_is_a_question_only_where_it_matters(desk):
    again = rows()[8] | {"entry": "X", "logged_at": "2026-06-03 07:20", "Status": "Rejected"}
    assert brief(desk.week([*rows(), again])) == CLEAN
    assert "skip: {Status: [rejected]}" in desk.week([*rows(without=[9]), again])["review"][0]


def test_a_checks_reach_is_that_of_the_files_that_hold_it(desk):
    cold, hot = ([row for row in rows() if row["check"] == check] for check in (COLD, HOT))
    assert "--through" in desk.week(cold[:8], hot)["review"][0]
    assert brief(desk.week(cold[:4] + cold[5:], hot)) == ("decided", "NOT-RECORDED", 27)


def test_overlapping_exports_with_their_own_ids_give_each_reading_once(desk):
    same = {f"E{n}": {"reading": "36"} for n in (1, 3, 5)}
    assert brief(desk.week(rows(**same), drop(rows(prefix="F", **same), "unit"))) == CLEAN


def test_a_number_that_cannot_be_a_measurement_never_passes_unless_the_check_says_that_it_can(desk):
    log = rows(E6={"reading": "1650"})
    assert "cannot be a measurement" in desk.week(log)["review"][0]
    assert brief(desk.week(rows(E5={"reading": "3500"}))) == ("decided", "READING-OUT-OF-RANGE", 28)
    desk.checks[HOT]["possible"] = [0, 2000]
    assert brief(desk.week(log)) == CLEAN


def test_celsius_that_passes_a_fahrenheit_high_limit_is_asked_about(desk):
    del desk.checks[COLD]["low"]
    assert brief(desk.week(rows())) == CLEAN
    assert "look like degC" in desk.week(rows(E5={"reading": "9"}))["review"][0]


def test_the_scale_is_queried_for_one_unit_of_several(desk):
    desk.units["EQ-C2"] = {"serves": COLD}
    other = [row | {"unit": "EQ-C2", "reading": f"{2 + n / 10}"} for n, row in enumerate(rows(prefix="F")[::2])]
    assert f"{COLD} on EQ-C2" in desk.week(rows() + other)["review"][0]


def test_an_unquoted_decimal_comma_under_a_column_that_is_passed_over_is_not_dropped(desk):
    text = "entry,store,logged_at,check,unit,reading,initials\n"
    text += "".join(",".join(row.values()) + "\n" for row in rows(E5={"reading": "41,8"}))
    assert desk.week(desk.write("log.csv", text))["status"] == ASKED


def test_a_workbooks_cell_past_the_last_heading_is_its_rows_comment(desk):
    book, log = Workbook(), rows(E5={"": "lid was off"})
    for cells in (log[0], *(row.values() for row in log)):
        book.active.append(list(cells))
    book.save("log.xlsx")
    assert [note["text"] for note in desk.week("log.xlsx")["notes"]] == ["lid was off"]


def test_a_check_that_was_renamed_midweek_is_asked_about_and_another_check_beside_it_is_not(desk):
    renamed = [
        row | {"check": "Chill v2"} if row["check"] == COLD and 8 < n < 24 else row for n, row in enumerate(rows())
    ]
    assert "'Chill v2'" in desk.week(renamed)["review"][0]
    beside = [row | {"check": "Product"} for row in rows(prefix="F")[::2]]
    assert brief(desk.week(rows(without=[9]) + beside)) == ("decided", "NOT-RECORDED", 27)


def test_a_failed_reading_under_nearly_the_checks_name_is_asked_about(desk):
    again = rows()[4] | {"entry": "X", "check": "Cold hold recheck"}
    assert brief(desk.week([*rows(), again])) == CLEAN
    assert desk.week([*rows(), again | {"reading": "52"}])["status"] == ASKED


def test_a_row_by_max_with_no_time_is_not_a_summary(desk):
    log = [{"Employee": "Max"} | row for row in rows(E5={"logged_at": ""})]
    assert "cannot be read" in desk.week(log)["review"][0]
