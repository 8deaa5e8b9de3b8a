"""Outages and closures with times."""

import pytest

from tests.chain.desk import CLEAN, brief, rows

WAIVED, ASKED = ("decided", "COMPLETE", 27), ("needs_review", "NOT-RECORDED", 27)
AFTERNOON_ON = "ST-1,out of service,EQ-H1,2026-06-03 14:00,2026-06-03"


@pytest.mark.parametrize(
    ("fact", "setting", "result"),
    [
        (AFTERNOON_ON, True, WAIVED),
        (AFTERNOON_ON, False, ASKED),
        ("ST-1,out of service,EQ-H1,2026-06-03 20:00,2026-06-04 04:00", True, ASKED),
        ("ST-1,out of service,EQ-H1,2026-06-03 11:00,17:00", True, ("decided", "NOT-RECORDED", 27)),
        ("ST-1,out of service,EQ-H1,2026-06-03 18:00,2026-06-04 05:00", True, WAIVED),
    ],
)
def test_an_outage_waives_the_windows_that_it_covers_whole_if_the_chain_allows(desk, fact, setting, result):
    desk.settings["waive_part_days"] = setting
    assert brief(desk.week(rows(without=[12]), facts=fact)) == result


def test_a_closure_needs_no_setting(desk):
    row = desk.week(rows(without=[11, 12]), facts="ST-1,not traded,,2026-06-03 15:00,")
    assert brief(row) == ("decided", "COMPLETE", 26)


def test_a_window_that_is_covered_in_part_is_no_question_if_it_was_logged(desk):
    assert brief(desk.week(rows(), facts="ST-1,not traded,,2026-06-03 23:00,")) == CLEAN


def test_midnight_is_the_whole_day(desk):
    row = desk.week(rows(without=[10, 12]), facts="ST-1,out of service,EQ-H1,2026-06-03 00:00,2026-06-03 00:00:00")
    assert brief(row) == ("decided", "COMPLETE", 26)
