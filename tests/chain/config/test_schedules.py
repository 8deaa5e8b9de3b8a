"""Real schedules, and how far an export reaches into them."""

from datetime import date

import pytest

from tests.chain.desk import CLEAN, COLD, HOT, brief, drop, rows


def test_hours_can_differ_by_weekday_and_a_daypart_can_skip_days(desk):
    desk.dayparts["OPENING"]["except"] = {"Sat-Sun": "08:00-11:00"}
    desk.dayparts["CLOSING"]["days"] = ["Monday-Saturday"]
    row = desk.week(rows(without=[27, 28]), through="2026-06-07")
    assert brief(row) == ("decided", "DAYPART-MISSING", 22) and row["not_counted"] == ["E21", "E22", "E25", "E26"]


def test_a_week_can_start_on_any_day(desk):
    desk.settings["week_starts"] = "Thursday"
    row = desk.week(rows(start=date(2026, 6, 4)))
    assert (row["week_start"], *brief(row)) == ("2026-06-04", *CLEAN)


def test_each_fridge_has_its_own_slot_and_its_own_run(desk):
    desk.units["EQ-C2"] = {"serves": COLD}
    assert brief(desk.week(rows())) == CLEAN
    desk.checks[COLD]["each_unit"] = "yes"
    second = [row | {"unit": "EQ-C2", "reading": "36"} for row in rows(prefix="F", without=[5]) if row["check"] == COLD]
    row = desk.week(rows() + second)
    assert row["exceptions"] == ["NOT-RECORDED", "IDENTICAL-RUN"] and all(
        "EQ-C2" in f["sentence"] for f in row["findings"]
    )
    assert desk.week(drop(rows(), "unit"))["status"] == "needs_review"


def test_a_yes_or_no_check_needs_no_unit_and_makes_no_run(desk):
    desk.checks["SOAP"] = {"scale": "yes/no"}
    desk.dayparts["OPENING"]["checks"].append("SOAP")
    soap = [row | {"check": "SOAP", "unit": "", "reading": "Y"} for row in rows(prefix="S")[::4]]
    assert brief(desk.week(rows() + soap)) == ("decided", "COMPLETE", 35)
    soap[2]["reading"] = "FALSE"
    assert desk.week(rows() + soap)["findings"][0]["sentence"].endswith("S9 reads no; LIMITS/SOAP asks for yes.")


def test_a_bulletin_keeps_the_bound_that_it_does_not_give(desk):
    desk.settings["bulletins"] = [
        {"name": "BL-1", "check": COLD, "high": 2, "scale": "degC", "effective": "2026-06-05"}
    ]
    row = desk.week(rows(E17={"reading": "32"}, E1={"reading": "40"}))
    assert {f["entries"][0] for f in row["findings"]} == {"E17", "E19", "E21", "E23", "E25", "E27"}


def test_opening_closing_and_new_hours_leave_earlier_weeks_as_they_were(desk):
    before = desk.week(rows())
    desk.settings["patterns"]["mornings"] = {"dayparts": {"OPENING": desk.dayparts["OPENING"]}, "units": desk.units}
    desk.stores["ST-1"] |= {"changes": [{"from": "2026-06-10", "pattern": "mornings"}], "closes": "2026-06-13"}
    desk.stores["ST-2"] = {"pattern": "diner", "opens": "2026-06-12"}
    first, second, new = desk.verify(rows(days=14) + rows("ST-2", date(2026, 6, 12), 3)).rows
    assert first == before and brief(second) == ("decided", "COMPLETE", 16)
    assert (new["week_start"], *brief(new)) == ("2026-06-08", "decided", "COMPLETE", 12)


def test_a_store_has_its_own_time_zone(desk):
    desk.stores["ST-1"]["timezone"] = "Asia/Kolkata"
    assert brief(desk.week([row | {"logged_at": row["logged_at"] + "+05:30"} for row in rows()])) == CLEAN


def test_offsets_follow_daylight_saving(desk):
    table = rows(start=date(2026, 3, 2), E25={"logged_at": "2026-03-08T10:30Z"}, E21={"logged_at": "2026-03-07T10:30Z"})
    assert desk.week(table)["not_counted"] == ["E21"]


@pytest.mark.parametrize(
    ("start", "window", "time", "status"),
    [
        (date(2026, 10, 26), "19:00-02:00", "2026-11-01 01:15", "decided"),
        (date(2026, 10, 26), "19:00-01:30", "2026-11-01 01:15", "needs_review"),
        (date(2026, 10, 26), "19:00-01:30", "2026-11-01 01:15-05:00", "decided"),
        (date(2026, 3, 2), "19:00-03:00", "2026-03-08 02:30", "needs_review"),
        (date(2026, 3, 2), "19:00-04:00", "2026-03-08 02:30", "decided"),
    ],
)
def test_a_repeated_or_skipped_hour_is_referred_only_where_it_matters(desk, start, window, time, status):
    desk.dayparts["CLOSING"]["window"] = window
    assert brief(desk.week(rows(start=start, E23={"logged_at": time}))) == (status, "COMPLETE", 28)


def test_the_small_hours_close_last_week_and_open_no_week(desk):
    desk.dayparts["CLOSING"]["window"] = "19:00-02:00"
    desk.add_stores("ST-2")
    log = [row for store in desk.stores for row in rows(store, date(2026, 5, 31), 8, "01:30")[2:]]
    verification = desk.verify(log)
    assert [(row["week_start"], *brief(row), row["remarks"]) for row in verification.rows] == [
        ("2026-06-01", *CLEAN, [])
    ] * 2
    assert len(verification.unused_rows) == 4


def test_a_late_closing_after_midnight_is_that_nights(desk):
    row = desk.week(rows(E27={"logged_at": "2026-06-08 00:10"}))
    assert brief(row) == ("decided", "OUT-OF-WINDOW", 27) and row["findings"][0]["day"] == "2026-06-07"


def test_on_a_minute_that_two_days_share_the_earlier_empty_slot_has_the_entry(desk):
    desk.dayparts["CLOSING"]["window"] = "19:00-05:30"
    at = {"logged_at": "2026-06-02 05:30"}
    assert [brief(desk.week(rows(**dict.fromkeys(moved, at)))) for moved in (["E3"], ["E5"], ["E3", "E5"])] == [
        CLEAN
    ] * 3


def test_a_daypart_column_is_taken_at_its_word(desk):
    table = [
        row | {"daypart": "opening" if "07:10" in row["logged_at"] else "Closing"}
        for row in rows(E3={"logged_at": "2026-06-01 07:10"})
    ]
    table[2]["daypart"] = "CLOSING"
    table[2]["logged_at"] = "2026-06-01 10:00"
    assert brief(desk.week(table)) == ("decided", "OUT-OF-WINDOW", 27)
    assert (
        desk.week([row | {"daypart": row["daypart"].replace("opening", "AM")} for row in table])["status"]
        == "needs_review"
    )


def test_drift_can_move_an_entry_to_another_trading_day(desk):
    desk.dayparts["CLOSING"]["window"] = "19:00-02:00"
    log = rows(E5={"logged_at": "2026-06-02 03:35"}, E6={"logged_at": "2026-06-02 04:10"})
    assert brief(desk.week(log, facts="ST-1,clock slow,120,2026-06-02,")) == CLEAN


def test_last_weeks_final_reading_comes_from_the_log(desk):
    log = rows(days=14, **{f"E{n}": {"reading": "36"} for n in (27, 29, 31, 33, 35)})
    assert [row["verdict"] for row in desk.verify(log).rows] == ["COMPLETE", "IDENTICAL-RUN"]
    assert brief(desk.week(log, week="2026-06-10")) == ("decided", "IDENTICAL-RUN", 28)
    assert desk.week(log, week="2026-06-10", notes=[("ST-1", "2026-06-01", "E27?")])["status"] == "needs_review"


def test_a_store_with_no_rows_needs_review_unless_it_was_closed(desk):
    desk.add_stores("ST-2", "ST-10")
    desk.stores["ST-10"]["closed"] = ["2026-06-01 to 2026-06-07"]
    _, silent, closed = desk.verify(rows()).rows
    assert "synced" in silent["review"][0] and brief(closed) == ("decided", "COMPLETE", 0)


@pytest.mark.parametrize(
    ("through", "status"),
    [
        (None, "needs_review"),
        ("2026-06-07 23:29", "needs_review"),
        ("2026-06-07 23:30", "decided"),
        ("2026-06-07", "decided"),
    ]
    + [("2026-06-08T04:00Z", "needs_review")],
)
def test_empty_slots_after_the_last_row_need_through(desk, through, status):
    assert desk.week(rows(days=5), through=through)["status"] == status


def test_days_before_the_first_row_and_between_two_files_are_not_findings(desk):
    assert "before the export" in desk.week(rows()[8:])["review"][0]
    assert desk.week(rows()[8:], since="2026-06-01")["status"] == desk.week(rows()[2:])["status"] == "decided"
    assert "between two exports" in desk.week(rows()[:8], rows()[12:])["review"][0]
    assert brief(desk.week(rows()[:8] + rows()[12:])) == ("decided", "DAYPART-MISSING", 24)


def test_a_stores_export_ends_with_its_own_file(desk):
    desk.add_stores("ST-2")
    assert desk.verify(rows(days=5) + rows("ST-2", closing="23:30")).rows[0]["status"] == "decided"
    assert desk.verify(rows(days=5), rows("ST-2", closing="23:30")).rows[0]["status"] == "needs_review"


@pytest.mark.parametrize("stray", ["2062-06-02", "2026-06-16", "1970-01-01"])
def test_a_stray_date_opens_no_week_for_others_and_does_not_extend_the_export(desk, stray):
    desk.add_stores("ST-2")
    found = desk.verify(rows(E5={"logged_at": f"{stray} 07:10"}) + rows("ST-2")).rows
    assert [(row["store"], row["status"]) for row in found] == [("ST-1", "needs_review")] * 2 + [("ST-2", "decided")]
    found = desk.verify(rows(days=5, E5={"logged_at": f"{stray} 07:10"}) + rows("ST-2", days=5)).rows
    assert found[-1]["status"] == "needs_review"


def test_one_terminal_a_day_ahead_does_not_make_findings_for_a_whole_chain(desk):
    desk.add_stores(*(f"ST-{n}" for n in range(2, 21)))
    log = [row for store in desk.stores for row in rows(store, days=5)] + [
        rows()[-1] | {"logged_at": "2026-06-07 23:30"}
    ]
    assert {row["status"] for row in desk.verify(log).rows} == {"needs_review"}


def test_the_chain_can_name_its_own_standard_and_turn_a_run_off(desk):
    log = rows(**{f"E{n}": {"reading": "150"} for n in (2, 4, 6)})
    desk.settings["standard"] = desk.write("ours.yml", "run_length: 3")
    assert desk.week(log)["verdict"] == "IDENTICAL-RUN"
    desk.checks[HOT]["run_length"] = "off"
    assert brief(desk.week(log)) == CLEAN
