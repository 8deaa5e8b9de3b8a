"""In the builder's week, day n has entries 4n to 4n+3: opening cold, opening hot, closing cold, closing hot."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.week import Entry, RangeRow, Unit
from tests.builders import DAYS, MON, SUN, TUE, WED, result, week

COLD = "COLD-HOLD-TEMP"
BAD = {"reading": Decimal(50)}


def cold(entry_id, minute=400, reading="36", day=MON, daypart="OPENING", unit="EQ-C1"):
    return Entry(entry_id, day, minute, daypart, COLD, unit, Decimal(reading))


def bulletin(low="33", high="38", effective=WED, row_id="RG-3", scale="degF"):
    return RangeRow(row_id, COLD, scale, low and Decimal(low), high and Decimal(high), effective, f"BL-{row_id}")


def reading(value, *numbers):
    return {f"E{n}": {"reading": Decimal(value)} for n in numbers}


def rules(row):
    return [finding["rule"] for finding in row["findings"]]


def test_a_full_log_is_complete():
    row = result(week())
    assert (row["status"], row["verdict"], row["slots_satisfied"], row["findings"]) == ("decided", "COMPLETE", 28, [])


@pytest.mark.parametrize(("minute", "discounted"), [(329, ["E0"]), (330, []), (630, []), (631, ["E0"])])
def test_both_ends_of_a_window_are_inside(minute, discounted):
    assert result(week(change={"E0": {"minute": minute}}))["not_counted"] == discounted


@pytest.mark.parametrize(
    ("value", "found"), [("32.9", ["W-4"]), ("33", []), ("41.000", []), ("41.00000000000000000001", ["W-4"])]
)
def test_both_bounds_of_a_range_are_inside_with_no_rounding(value, found):
    assert rules(result(week(change=reading(value, 0)))) == found


def test_a_reading_out_of_range_still_satisfies_its_slot():
    assert result(week(change={"E0": BAD}))["slots_satisfied"] == 28


def test_an_empty_daypart_is_one_finding():
    assert rules(result(week(without=("E0", "E1")))) == ["W-1"]


def test_a_daypart_whose_entries_are_all_late_is_missing_and_each_slot_is_out_of_window():
    assert rules(result(week(change={"E0": {"minute": 700}, "E1": {"minute": 700}}))) == ["W-1", "W-3", "W-3"]


def test_a_daypart_with_a_waived_slot_is_not_missing():
    assert rules(result(week(without=("E0", "E1")), OutOfService("EQ-C1", (MON,)))) == ["W-2"]


@pytest.mark.parametrize("unit", ["EQ-X9", "EQ-H1"])
def test_an_entry_on_the_wrong_unit_is_not_recorded_and_the_finding_says_why(unit):
    (finding,) = result(week(change={"E0": {"unit": unit}}))["findings"]
    assert finding["rule"] == "W-2" and f"E0 was taken on {unit}" in finding["sentence"]


def test_an_entry_both_late_and_on_the_wrong_unit_is_not_recorded():
    assert rules(result(week(change={"E0": {"unit": "EQ-X9", "minute": 700}}))) == ["W-2"]


def test_a_late_second_entry_leaves_a_satisfied_slot_alone():
    row = result(week(add=[cold("E90", 700)]))
    assert (row["not_counted"], row["verdict"]) == (["E90"], "COMPLETE")


def test_an_entry_counts_only_for_the_daypart_that_it_is_logged_under():
    assert rules(result(week(without=("E2",), change={"E0": {"minute": 1200}}))) == ["W-2", "W-3"]


@pytest.mark.parametrize("stray", [{"day": SUN + timedelta(1)}, {"day": MON - timedelta(1)}, {"daypart": "BRUNCH"}])
def test_an_entry_with_no_slot_does_not_count_but_its_bad_reading_is_shown(stray):
    row = result(week(add=[cold("E90", reading="50", **stray)]))
    assert (row["not_counted"], row["verdict"]) == (["E90"], "COMPLETE")
    assert "E90 reads 50" in row["remarks"][0]


def test_the_verdict_is_the_first_rule_matched_whatever_the_day():
    change = {"E0": BAD, "E4": {"minute": 700}} | reading("150", 1, 3, 5, 7, 9)
    row = result(week(without=("E20", "E24", "E25"), change=change))
    assert rules(row) == ["W-1", "W-2", "W-3", "W-4", "W-5"] and row["verdict"] == "DAYPART-MISSING"


def test_a_finding_carries_its_evidence():
    (finding,) = result(week(change={"E4": BAD}))["findings"]
    assert (finding["day"], finding["daypart"], finding["check"]) == ("2026-06-09", "OPENING", COLD)
    assert (finding["evidence"], finding["schedule"]) == (["S4", "E4", "RG-1"], f"OPENING 05:30-10:30 {COLD}")


@pytest.mark.parametrize(
    ("printed", "fast", "discounted"),
    [(660, 30, []), (661, 30, ["E0"]), (340, 11, ["E0"]), (300, -30, []), (620, -11, ["E0"])],
)
def test_drift_moves_an_entry_into_its_window_or_out_of_it(printed, fast, discounted):
    assert result(week(change={"E0": {"minute": printed}}), ClockDrift(fast, (MON,)))["not_counted"] == discounted


def test_drift_holds_only_on_its_days():
    assert result(week(change={"E0": {"minute": 640}}), ClockDrift(30, (TUE,)))["not_counted"] == ["E0"]


def test_two_entries_with_no_note_both_count():
    assert rules(result(week(change={"E0": BAD}, add=[cold("E90")]))) == ["W-4"]


def test_a_miskeyed_entry_gives_way_to_its_retake():
    row = result(week(change={"E0": BAD}, add=[cold("E90")]), Miskeyed("E0"))
    assert (row["status"], row["not_counted"], row["verdict"]) == ("decided", ["E0"], "COMPLETE")


def test_a_miskey_with_no_retake_is_not_recorded_and_referred():
    row = result(week(), Miskeyed("E0"))
    assert (row["status"], rules(row)) == ("needs_review", ["W-2"]) and "no re-take" in row["review"][0]


def test_an_outage_waives_its_units_slots_on_its_days():
    row = result(week(without=("E4", "E6")), OutOfService("EQ-C1", (TUE,)))
    assert (row["waived"], row["slots_satisfied"], row["verdict"]) == (["S4", "S6"], 26, "COMPLETE")


def test_a_daypart_that_did_not_trade_is_waived_though_it_has_entries():
    row = result(week(), NotTraded(("CLOSING",), (MON,)))
    assert (row["waived"], row["not_counted"], row["slots_satisfied"]) == (["S2", "S3"], [], 26)


def test_a_day_of_another_week_changes_nothing():
    assert result(week(), OutOfService("EQ-C1", (MON - timedelta(7),))) == result(week())


def test_a_waiver_over_a_bad_reading_needs_review():
    row = result(week(change={"E0": BAD}), OutOfService("EQ-C1", (MON,)))
    assert (row["status"], row["findings"]) == ("needs_review", []) and "E0 reads 50" in row["remarks"][0]


def test_a_late_bad_reading_is_a_remark():
    row = result(week(change={"E0": BAD | {"minute": 700}}))
    assert (row["status"], rules(row)) == ("decided", ["W-3"]) and "E0 reads 50" in row["remarks"][0]


def test_where_two_units_serve_a_check_either_will_do_and_both_must_be_out():
    plain = week(change={"E0": {"unit": "EQ-C2"}})
    slots = tuple(s._replace(units=("EQ-C1", "EQ-C2")) if s.check == COLD else s for s in plain.slots)
    units = (*plain.units, Unit("EQ-C2", "fridge", COLD))
    both = replace(plain, schedule=replace(plain.schedule, slots=slots, units=units))
    first, second = OutOfService("EQ-C1", (TUE,)), OutOfService("EQ-C2", (TUE,))
    assert (result(both, first)["verdict"], result(both, first)["waived"]) == ("COMPLETE", [])
    assert result(both, first, second)["waived"] == ["S4", "S6"]


@pytest.mark.parametrize(("entry", "found"), [(6, []), (8, ["W-4"])])
def test_a_bulletin_governs_from_its_date_and_not_before(entry, found):
    assert rules(result(week(ranges=[bulletin()], change=reading("40", entry)))) == found


def test_a_rescinded_bulletin_governs_nothing():
    row = result(week(ranges=[bulletin()], change=reading("40", 8)), Rescinded("RG-3"))
    assert (row["ranges"], row["verdict"]) == (["RG-1", "RG-2"], "COMPLETE")


def test_a_bulletin_dated_after_the_week_is_listed():
    assert "RG-3" in result(week(ranges=[bulletin(effective=date(2027, 1, 1))]))["ranges"]


def test_the_latest_of_two_bulletins_governs():
    rows = [bulletin(high="45", effective=SUN, row_id="RG-4"), bulletin()]
    assert [f["entries"] for f in result(week(ranges=rows, change=reading("44", 20, 24)))["findings"]] == [["E20"]]


def test_a_bulletin_with_one_bound_keeps_the_other_from_the_table():
    assert rules(result(week(ranges=[bulletin(low=None)], change=reading("32", 8)))) == ["W-4"]


@pytest.mark.parametrize(("value", "found"), [("39.2", []), ("39.21", ["W-4"])])
def test_a_bulletin_in_another_scale_is_converted_exactly(value, found):
    assert rules(result(week(ranges=[bulletin("1", "4", scale="degC")], change=reading(value, 8)))) == found


def test_two_rows_that_would_both_govern_are_an_error_that_names_them():
    row = result(week(ranges=[bulletin(), bulletin(row_id="RG-4")]))
    assert (row["status"], row["verdict"]) == ("error", None) and "RG-3 and RG-4" in row["error"]["found"]


def test_a_check_with_no_governing_row_is_an_error_that_names_its_rows():
    plain = week()
    ranges = (plain.ranges[0]._replace(effective=DAYS[1]), plain.ranges[1])
    assert "RG-1" in result(replace(plain, schedule=replace(plain.schedule, ranges=ranges)))["error"]["found"]


@pytest.mark.parametrize(
    ("entries", "found"), [((2, 4, 6, 8), []), ((2, 4, 6, 8, 10), ["W-5"]), ((2, 4, 6, 8, 12), [])]
)
def test_a_run_takes_five_equal_readings_in_a_row(entries, found):
    assert rules(result(week(change=reading("40", *entries)))) == found


def test_readings_are_equal_by_value_not_by_spelling():
    assert rules(result(week(change=reading("40", 2, 4, 6) | reading("40.0", 8, 10)))) == ["W-5"]


@pytest.mark.parametrize(("entries", "found"), [((0, 2, 4), []), ((0, 2, 4, 6), ["W-5"]), ((2, 4, 6, 8), [])])
def test_last_weeks_reading_is_a_runs_first_member(entries, found):
    assert rules(result(week(change=reading("40", *entries), previous={COLD: Decimal(40)}))) == found


def test_without_last_weeks_readings_the_result_says_that_runs_start_afresh():
    assert "afresh" in result(week(previous=None))["remarks"][0]


def test_an_entry_that_does_not_count_neither_breaks_a_run_nor_extends_it():
    assert rules(result(week(change=reading("40", 0, 2, 4, 6, 8), add=[cold("E90", 700)]))) == ["W-5"]
    assert rules(result(week(change=reading("40", 0, 2, 4, 6), add=[cold("E90", 700, "40")]))) == []


def test_counting_entries_on_waived_slots_take_part_in_a_run():
    assert rules(result(week(change=reading("40", 0, 2, 4, 6, 8)), OutOfService("EQ-C1", (TUE,)))) == ["W-5"]


def test_entries_of_one_minute_join_a_run_with_9_before_10():
    same_minute = [cold("X10", reading="40"), cold("X9", reading="39")]
    assert rules(result(week(change=reading("40", 2, 4, 6, 8), add=same_minute))) == ["W-5"]
