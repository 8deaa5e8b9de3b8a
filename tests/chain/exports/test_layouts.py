"""Exports that are not one row for each reading, and `kit init` on them."""

import re
import shlex

import pytest

import kit
from kit import InputError
from kit.chain.exports import large_files
from tests.chain import tool_exports
from tests.chain.desk import CLEAN, COLD, HOT, brief, drop, findings, reading_as, rows

WINDOWS = {"DAYPART-1": "05:30-10:30", "Morning": "05:30-10:30", "DAYPART-2": "19:00-23:30", "Evening": "19:00-23:30"}


def declared(draft):
    """What a user types over each DECLARE. Stamps in UTC put the evening's round first."""
    lines = []
    for line in draft.splitlines():
        name = line.split(":")[0].strip()
        low, high = ("33", "41") if "rail" in name else ("135", "212")
        values = {"brand": "Harbour Grill", "timezone": "America/Chicago", "date_order": "month-day-year"}
        values |= {"scale": "degF", "low": low, "high": high, "window": WINDOWS.get(name)}
        lines.append(re.sub(r"(\w+): DECLARE", lambda found, values=values: f"{found[1]}: {values[found[1]]}", line))
    return "\n".join(lines)


@pytest.mark.parametrize("export", tool_exports.ALL, ids=lambda export: export.__name__)
def test_a_tools_export_goes_from_init_to_a_report(desk, export):
    logs = [part for path in export(desk.folder) for part in ("--log", path)]
    said = desk.command("init", "new", *logs).stdout
    chain = desk.folder / "new/chain.yml"
    chain.write_text(declared(chain.read_text()))
    assert desk.command(*shlex.split(said.splitlines()[-1])[1:], "--through", "2026-06-07").exit_code == 0
    (row,) = kit.verify(logs[1::2], chain=chain, through="2026-06-07").rows
    assert (*brief(row), findings(row)) == (
        "decided",
        "NOT-RECORDED",
        27,
        [["W-2", "2026-06-03"], ["W-4", "2026-06-05"]],
    )
    assert (desk.folder / "new/report/index.html").exists()


def test_init_says_what_it_took_each_column_for(desk):
    said = desk.command("init", "new", "--log", *tool_exports.google_forms(desk.folder)).stdout
    assert re.search(r"Which restaurant are you in\? +the store", said)
    assert re.search(r"cold rail read\? \(°F\) +readings of Cold rail, in degF", said)
    assert "Passed over: Your name\n" in said


def test_init_names_the_setting_for_what_it_cannot_tell(desk):
    log = [{"Cost centre": row.pop("store")} | row for row in rows()]
    assert '--column "store=' in str(desk.command("init", "new", "--log", desk.write("log.csv", log)).exception)


def wide(cold="Cold rail", hot="Hot well", **changes):
    """The desk's week with a row for each round, F1 to F14."""
    long = rows()
    return [
        {"id": f"F{n}", "store": "ST-1", "logged_at": one["logged_at"], cold: one["reading"], hot: other["reading"]}
        | changes.get(f"F{n}", {})
        for n, (one, other) in enumerate(zip(long[::2], long[1::2], strict=True), 1)
    ]


@pytest.fixture(params=[0, 2**30], ids=["large", "small"])
def any_size(request, monkeypatch):
    monkeypatch.setattr(large_files, "LARGE_FILE_BYTES", request.param)


@pytest.mark.parametrize("cold", ["EQ-C1", "cold rail (°F)", "Cold Rail Temp", COLD, "Temperatures [Cold rail]"])
def test_a_heading_that_chain_yml_explains_needs_no_setting(desk, any_size, cold):
    assert brief(desk.week(wide(cold))) == CLEAN


def test_a_headings_scale_is_that_of_its_column_alone(desk, any_size):
    log = [row | {"Cold rail °C": f"{2 + n / 10}"} for n, row in enumerate(wide("Cold rail °C"))]
    assert brief(desk.week(log)) == CLEAN


def test_every_cell_of_a_wide_row_is_accounted_for_by_file_and_line(desk, any_size):
    verified = desk.verify(wide(F2={"Hot well": ""}, F3={"Cold rail": "4o.5"}))
    aside = verified.unused_rows
    assert (list(aside["file"]), list(aside["line"])) == (["log.csv"] * 2, [3, 4])
    assert verified.rows[0]["status"] == "needs_review"


def test_an_entry_of_a_wide_row_has_the_rows_id_and_its_column(desk, any_size):
    row = desk.week(wide(F3={"Cold rail": "47"}))
    assert [each["entries"] for each in row["findings"]] == [["F3/Cold-rail"]]


def test_a_corrective_action_reaches_the_reader_as_its_own_entrys_comment(desk, any_size):
    given = []
    log = wide(F3={"Hot well - Corrective Action": "stirred", "Comments": "busy"})
    desk.week(log, arm=lambda week: given.extend(week.notes) or reading_as({})(week))
    assert {note.text: note.entry or note.form for note in given} == {
        "stirred": "F3/Hot-well",
        "busy": ("F3/Cold-rail", "F3/Hot-well"),
    }


def test_a_column_that_may_be_a_units_is_asked_about_when_that_unit_has_nothing(desk):
    row = desk.week(wide(hot="Bain marie"), through="2026-06-07")
    assert row["status"] == "needs_review" and "Bain marie" in row["review"][0]
    desk.settings["exports"] = {"readings": {"Bain marie": {"unit": "EQ-H1"}}}
    assert brief(desk.week(wide(hot="Bain marie"))) == CLEAN


def test_a_row_that_joins_to_nothing_is_one_that_cannot_be_read(desk, any_size):
    desk.settings["exports"] = {"join": [{"file": "forms.csv", "on": "form"}]}
    desk.write("forms.csv", [{"form": row["entry"], "logged_at": row["logged_at"]} for row in rows(without=[9])])
    verified = desk.verify([row | {"form": row["entry"]} for row in drop(rows(), "logged_at")])
    assert list(verified.unused_rows["line"]) == [10] and verified.rows[0]["status"] == "needs_review"


def test_a_skipped_row_is_accounted_for_and_a_misspelt_column_to_skip_is_refused(desk, any_size):
    log = rows(E9={"Inactive": "TRUE"})
    desk.settings["exports"] = {"skip": {"inactive": [True]}}
    verified = desk.verify(log)
    assert brief(verified.rows[0]) == ("decided", "NOT-RECORDED", 27) and list(verified.unused_rows["line"]) == [10]
    desk.settings["exports"] = {"skip": {"inactiv": [True]}}
    assert "'Inactive', the nearest" in desk.verify(log).rows[0]["error"]["message"]


def test_a_log_with_no_clock_says_that_no_window_was_tested(desk):
    desk.settings["exports"] = {"times": "none"}
    log = [
        row | {"logged_at": row["logged_at"][:10], "shift": "opening" if "07:10" in row["logged_at"] else "closing"}
        for row in rows()
    ]
    row = desk.week(log, through="2026-06-07")
    assert brief(row) == CLEAN and "no clock times" in row["remarks"][0]


def test_a_unit_of_two_checks_needs_the_check_to_be_named(desk):
    desk.units["EQ-C1"]["serves"] = [COLD, HOT]
    assert desk.week(drop(rows(), "check"))["status"] == "needs_review"


def test_a_setting_for_some_files_names_its_mistake(desk):
    desk.settings["exports"] = {"files": [{"match": "rail*", "fixed": {"unit": "EQ-C9"}}]}
    with pytest.raises(InputError, match=r"files.1..fixed.unit: .*EQ-C1"):
        desk.verify(rows())


def test_a_column_of_rechecks_is_of_its_units_readings(desk, any_size):
    assert brief(desk.week(wide(F3={"Cold rail recheck": "52"}))) == ("decided", "READING-OUT-OF-RANGE", 28)
