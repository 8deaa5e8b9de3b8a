from datetime import UTC, date, datetime
from decimal import Decimal
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.base.dates import DAY_FIRST, MONTH_FIRST, NoClockTime, date_order_of, read_date, read_moment, wall_clock
from kit.base.errors import InputError
from kit.base.names import Names
from kit.base.readings import decimal_mark_of, read_reading

CHICAGO = ZoneInfo("America/Chicago")


@pytest.mark.parametrize(
    "text",
    [
        "2026-06-15 19:10",
        "2026-06-15T19:10:59.999",
        "2026/6/15 7:10 PM",
        "6/15/2026 7:10:00 p.m.",
        "15/06/26 19:10",
        "15.06.2026 19.10",
        "Mon, 15 Jun 2026 19:10:00 -0500",
        "June 15th, 2026 at 7:10pm",
        "15-Jun-26 19h10",
        "2026-06-16T00:10:00Z",
        "2026-06-16 00:10:00+00",
        "2026-06-16 05:40 +05:30",
        "2026-06-16 00:10 UTC",
        "2026-06-15 19:10 CDT",
        "2026-06-15 19:10 (CDT)",
        "2026-06-15 19:10 hrs",
        "2026-06-15 1910",
        "7:10 PM, Jun 15, 2026",
        "19:10 15/06/2026",
        "Mon Jun 15 19:10:00 CDT 2026",
        "Tue Jun 16 2026 02:10:00 GMT+0200 (Central European Summer Time)",
        "2026-06-15T20:10:00-04:00[America/New_York]",
        "2026-06-16 00:10:00 +0000 UTC",
        "20260615T191000",
        "46188.798611111",
        "46188,7986",
        str(int(datetime(2026, 6, 16, 0, 10, tzinfo=UTC).timestamp())),
        "2026–06–15\u00a019:10",
    ],
)
def test_the_usual_spellings_give_one_wall_clock_time(text):
    assert wall_clock(read_moment(text, None, None, CHICAGO), CHICAGO) == datetime(2026, 6, 15, 19, 10)


@pytest.mark.parametrize(
    ("time", "hour", "minute"),
    [("7:10", 7, 10), ("0710", 7, 10), ("12:05 AM", 0, 5), ("12:05 PM", 12, 5), ("7pm", 19, 0), ("0.2986111", 7, 10)]
    + [("1899-12-30 07:10:00", 7, 10), ("07.10", 7, 10)],
)
def test_a_time_can_have_its_own_cell(time, hour, minute):
    assert read_moment("2026-06-15 00:00", time, None, CHICAGO) == datetime(2026, 6, 15, hour, minute)


@pytest.mark.parametrize(
    "text",
    ["2026-02-30 07:10", "2026-06-15 25:10", "2026-06-15 13:10 AM", "Tue 2026-06-15 07:10", "2026-06-15 07:10 EST"]
    + ["15/06 07:10", "07:10", "", "0001-01-01 07:10", "2026-06-15 07:10+99", "07:10 UTC 15 June 2026"],
)
def test_an_impossible_time_is_refused(text):
    with pytest.raises(InputError):
        read_moment(text, None, None, CHICAGO)


@pytest.mark.parametrize("text", ["2026-06-15", "46188", "15 June 2026", "15.06.2026"])
def test_a_date_alone_is_not_midnight(text):
    with pytest.raises(NoClockTime):
        read_moment(text, None, None, CHICAGO)


def test_day_and_month_are_never_guessed():
    with pytest.raises(InputError, match="date_order"):
        read_date("03/04/2026")
    assert (read_date("03/04/2026", DAY_FIRST), read_date("03/04/2026", MONTH_FIRST)) == (
        date(2026, 4, 3),
        date(2026, 3, 4),
    )
    assert date_order_of(["03/04/2026", "13/04/2026"]) == DAY_FIRST
    assert date_order_of(["04/13/2026", "13/04/2026"]) is None


@pytest.mark.parametrize(
    ("text", "value"),
    [("38°F", 38), ("38 deg F", 38), ("38°", 38), ("+2.0", 2), ("−3,5", Decimal("-3.5")), ("5 ℃", 41), ("3.8E+01", 38)]
    + [("5Â°C", 41), ("5*C", 41), ("5 (°C)", 41), ("38 deg. F.", 38)]
    + [("57.2°C", Fraction(13496, 100)), ("1,200.5", Decimal("1200.5")), ("0,125", Decimal("0.125")), ("1 200", 1200)],
)
def test_a_reading_is_exact_in_its_checks_scale(text, value):
    assert read_reading(text, "degF") == (value,)


@pytest.mark.parametrize("text", ["", " - ", "–", "N/A", "n/a", "#N/A", "NULL"])
def test_a_blank_reading_is_nothing(text):
    assert read_reading(text, "degF") == ()


@pytest.mark.parametrize("text", ["200 ppm", "38-40", "<41", "3 8", "38..5", "OK", "38?", "inf", "38/39", "(3)"])
def test_a_reading_that_is_not_one_number_is_refused(text):
    with pytest.raises(InputError):
        read_reading(text, "degF")


def test_a_thousands_mark_has_two_readings_until_the_file_settles_it():
    assert read_reading("1,200", "ppm", "") == (1200, Decimal("1.2"))
    assert read_reading("1,200", "ppm", decimal_mark_of(["1,200", "35.5"], "")) == (1200,)
    assert read_reading("1.200", "ppm", decimal_mark_of(["1.200", "35,5"], "")) == (1200,)
    assert len(read_reading("1.200", "ppm", decimal_mark_of(["35.5", "35,5"], ""))) == 2


def test_a_loose_spelling_matches_only_where_it_is_the_only_match():
    names = Names(["0123", "ST-1", "ST-01", "ST-11", "Café"])
    assert [names.find(text) for text in ("123", "123.0", "st 1", "ST–01", "CAFE")] == [
        "0123",
        "0123",
        "ST-1",
        "ST-01",
        "Café",
    ]
    assert [names.find(text) for text in ("ST1", "ST-1-1", "")] == [None] * 3


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789²٣ -/.:,+TZeapmJun°F'", max_size=30), st.none() | st.text("0123456789²:., ap", max_size=9))
def test_no_cell_gives_a_traceback(text, time):
    for read in (
        lambda: read_moment(text, time, None, CHICAGO).year > 1900,
        lambda: read_reading(text, "degC") is not None,
    ):
        try:
            assert read()
        except InputError as error:
            assert error.found


@pytest.mark.parametrize("time", ["20:10 -04:00", "8:10 PM UTC-0400", "20:10:00 -0400 (EDT)"])
def test_a_time_in_its_own_cell_keeps_its_offset(time):
    assert wall_clock(read_moment("2026-06-15", time, None, CHICAGO), CHICAGO) == datetime(2026, 6, 15, 19, 10)
