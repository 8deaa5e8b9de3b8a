"""Notes, comments and the fact table."""

from datetime import date

import pytest

from kit.base.errors import InputError
from kit.rules.facts import Miskeyed, OutOfService, Rescinded
from tests.chain.desk import CLEAN, HOT, brief, reading_as, rows

SUNDAY = date(2026, 6, 7)
BULLETIN = {"name": "BL-14", "check": HOT, "low": 160, "effective": "2026-06-04"}


def applied(*facts, **more):
    return {"reading": "applied", "reason": "says so", "facts": facts, **more}


def statuses(verification):
    return [row["status"] for row in verification.rows]


def test_a_note_goes_to_its_store_and_week_or_to_every_store(desk):
    desk.add_stores("ST-2")
    log = rows(days=14) + rows("ST-2", days=14)
    found = desk.verify(
        log, notes=[("st-1", "4 June 2026", "one"), ("all", "2026-06-14", "two"), ("ST-2", "2026-06-01", "")]
    )
    assert [[note["text"] for note in row["notes"]] for row in found.rows] == [["one"], ["two"], [], ["two"]]


@pytest.mark.parametrize(
    ("note", "decided"),
    [(("ST-1", "soon", "x"), [0, 0, 1, 1]), (("ST-9", "2026-06-02", "x"), [0, 1, 0, 1]), (("", "", "x"), [0, 0, 0, 0])],
)
def test_a_note_that_cannot_be_placed_holds_up_the_weeks_that_it_may_be_about(desk, note, decided):
    desk.add_stores("ST-2")
    found = desk.verify(rows(days=14) + rows("ST-2", days=14), notes=[note])
    assert [status == "decided" for status in statuses(found)] == decided and not found.all_read


def test_a_comment_is_a_note_about_its_entry(desk):
    seen = []
    log = rows(E5={"reading": "83", "comment": "typo"}) + [rows()[4] | {"entry": "E99"}]
    row = desk.week(
        log, arm=lambda week: seen.extend(week.notes) or reading_as({"typo": applied(Miskeyed("E5"))})(week)
    )
    assert brief(row) == CLEAN and [tuple(note) for note in seen] == [("typo", "E5")]
    assert desk.week(log)["review"][0].startswith("On E5:")


def test_a_comment_on_a_row_with_no_reading_goes_to_a_person(desk):
    assert "unit broken" in desk.week(rows(E5={"reading": "N/A", "comment": "unit broken"}))["review"][0]


def test_a_very_long_note_is_not_given_to_the_reader(desk):
    note = "word " * 2000
    arm = reading_as({note.strip(): {"reading": "no_effect"}})
    assert "longer than 5,000" in desk.week(rows(), notes=[("ST-1", "2026-06-01", note)], arm=arm)["review"][0]


def test_a_rescinded_bulletin_stays_rescinded_in_later_weeks(desk):
    desk.settings["bulletins"] = [BULLETIN]
    options = {
        "notes": [("ST-1", "2026-05-27", "gone")],
        "arm": reading_as({"gone": applied(Rescinded("BL-14"), later=True)}),
    }
    assert [brief(row) for row in desk.verify(rows(days=14), **options).rows] == [CLEAN] * 2
    assert (
        statuses(desk.verify(rows(days=14), notes=[("ST-1", "2026-06-01", "BL-14 may be off")])) == ["needs_review"] * 2
    )


def test_an_open_ended_outage_is_raised_in_later_weeks_until_the_unit_is_logged_again(desk):
    arm = reading_as({"down": applied(OutOfService("EQ-H1", (SUNDAY,)), later=True)})
    log = rows(days=28, without=[*range(26, 58, 2), 90])
    assert statuses(desk.verify(log, notes=[("ST-1", SUNDAY, "down")], arm=arm)) == [
        "decided",
        "needs_review",
        "decided",
        "decided",
    ]


def test_a_note_that_names_later_days_is_raised_in_their_week_only(desk):
    arm = reading_as({"shut": {"reading": "no_effect", "later": True, "later_days": (date(2026, 6, 17),)}})
    found = desk.verify(rows(days=28), notes=[("ST-1", SUNDAY, "shut")], arm=arm)
    assert statuses(found) == ["decided", "decided", "needs_review", "decided"]


def test_facts_of_all_five_kinds_can_be_given_as_a_table(desk):
    desk.settings["bulletins"] = [BULLETIN]
    log = rows(without=[10, 12, 13, 14], E5={"logged_at": "2026-06-02 10:50"}) + [
        rows()[0] | {"entry": "E0", "reading": "83"}
    ]
    facts = (
        "ST-1,out_of_service,hot well,2026-06-03,\nall,not traded,opening,2026-06-04,2026-06-04\n"
        "ST-1,clock_drift,20,2026-06-02,\nST-1,mis-keyed,E0,2026-06-01,\nall,rescinded,BL-14,,\n"
    )
    row = desk.week(log, facts=facts)
    assert brief(row) == ("decided", "COMPLETE", 24) and sum("fact table" in remark for remark in row["remarks"]) == 5


def test_a_fact_can_span_weeks_or_have_no_end(desk):
    log = rows(days=21, without=range(26, 85, 2))
    assert [
        row["slots_satisfied"] for row in desk.verify(log, facts="ST-1,out of service,EQ-H1,2026-06-07,open").rows
    ] == [26, 14, 14]


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("ST-1,out of service,EQ-H2,2026-06-03,", "'EQ-H1', the nearest"),
        ("ST-1,out of servis,EQ-H1,2026-06-03,", "'out of service', the nearest"),
        ("ST-1,out of service,EQ-H1,,", "its first day"),
        ("ST-1,clock fast,10,2026-06-03 14:00,", "whole days"),
        ("ST-1,not traded,,2026-06-04,2026-06-03", "earlier day first"),
        (",not traded,,2026-06-04,", "no store"),
        ("ST-1,clock fast,-5,2026-06-04,", "whole number"),
    ],
)
def test_a_mistake_in_the_fact_table_is_reported_by_line(desk, fact, said):
    with pytest.raises(InputError, match=f"facts.csv, line 2: .*{said}"):
        desk.verify(rows(), facts=fact)


@pytest.mark.parametrize(("last_gap", "second"), [(28, "decided"), (32, "needs_review")])
def test_an_unread_note_is_raised_in_the_next_week_only_if_its_gap_runs_on(desk, last_gap, second):
    log = rows(days=21, without=[*range(26, last_gap + 1, 2), 42, 58])
    assert statuses(desk.verify(log, notes=[("ST-1", SUNDAY, "hm")])) == ["needs_review", second, "decided"]


def test_a_bulletin_cannot_be_rescinded_once_it_is_in_force(desk):
    desk.settings["bulletins"] = [BULLETIN]
    assert brief(desk.week(rows(), facts="all,rescinded,BL-14,2026-06-03,")) == CLEAN
    with pytest.raises(InputError, match="in force since 2026-06-04"):
        desk.verify(rows(), facts="all,rescinded,BL-14,2026-06-04,")
