"""Slots that entries open, across midnight and the week's end, and under each kind of fact."""

import re

import pytest

from kit import InputError
from tests.chain.desk import COLD, HOT, MONDAY, findings, rows

THROUGH = {"through": "2026-06-09"}
FAILED = [["W-4", "2026-06-03"]]


def entry(name, at, check=COLD, unit="EQ-C1", reading=38):
    return {
        "entry": name,
        "store": "ST-1",
        "logged_at": f"2026-06-{at}",
        "check": check,
        "unit": unit,
        "reading": reading,
    }


@pytest.fixture
def plan(desk):
    desk.checks[COLD]["recheck_within"] = 30
    desk.checks["START"] = {"scale": "degF", "as_needed": True}
    desk.checks["COOL"] = {"scale": "degF", "high": 70, "after": {"check": "start", "within": 120}}
    return desk


def first(desk, *logs, **options):
    return desk.verify(*logs, week="2026-06-01", **THROUGH | options).rows[0]


def test_a_finding_has_its_opener_when_it_was_due_and_what_was_found(plan):
    late = first(plan, [*rows(E9={"reading": "47"}), entry("X", "03 07:41")])["findings"][0]
    assert (late["rule"], late["entries"]) == ("W-3", ["E9", "X"])
    assert late["sentence"].endswith("E9 read 47 at 07:10, so a re-check was due by 07:40; X read 38 at 07:41.")


def test_cooling_crosses_the_weeks_end_into_another_file(plan):
    log, start = rows(), entry("S", "07 23:00", "START", "Chili", 140)
    later = [entry("C1", "08 00:10", "COOL", "chili", 90), entry("C2", "08 01:00", "COOL", "chili", 75)]
    assert findings(first(plan, [*log, start], later)) == [["W-4", "2026-06-07"]]
    later[1]["reading"] = 70
    one, two = plan.verify([*log, start], later + rows(start=MONDAY.replace(day=8), prefix="N")).rows
    assert (findings(one), findings(two), two["signals"]) == ([], [], [])


def test_a_slot_that_is_still_open_where_the_export_ends_is_no_finding(plan):
    log = [*rows(), entry("S", "07 23:00", "START", "chili", 140)]
    assert findings(first(plan, log, through="2026-06-08 00:59")) == []
    assert findings(first(plan, log, through="2026-06-08 01:00")) == [["W-2", "2026-06-07"]]


def test_a_mis_keyed_entry_opens_nothing_and_fills_nothing(plan):
    log = [*rows(E9={"reading": "47"}), entry("X", "03 07:15")]
    assert findings(first(plan, log, facts="ST-1,miskeyed,E9,2026-06-03,")) == []
    assert ["W-2", "2026-06-03"] in findings(first(plan, log, facts="ST-1,miskeyed,X,2026-06-03,"))


def test_a_wait_over_midnight_is_in_real_time(plan):
    log = [*rows(), entry("S", "02 23:00", "START", "rice", 140), entry("C", "03 01:20", "COOL", "rice", 60)]
    assert findings(first(plan, log)) == [["W-3", "2026-06-02"]]
    assert findings(first(plan, log, facts="ST-1,clock fast,30,2026-06-03,")) == []


@pytest.mark.parametrize(("since", "status", "found"), [("07:10", "decided", FAILED), ("07:20", "needs_review", None)])
def test_a_stoppage_waives_a_recheck_that_it_covers_whole(plan, since, status, found):
    plan.settings["waive_part_days"] = True
    row = first(plan, rows(E9={"reading": "47"}), facts=f"ST-1,out of service,EQ-C1,2026-06-03 {since},09:00")
    assert row["status"] == status and found in (None, findings(row))


def test_a_person_can_waive_an_opened_slot(plan):
    waiver = f"ST-1,waive slot,2026-06-03/RECHECK/{COLD}/E9,2026-06-03,"
    row = first(plan, rows(E9={"reading": "47"}), facts=waiver)
    assert (row["status"], findings(row)) == ("decided", FAILED)


def test_a_recheck_is_no_part_of_a_run(plan):
    same = {f"E{n}": {"reading": "38"} for n in (11, 13, 15, 17)}
    assert findings(first(plan, [*rows(E9={"reading": "47"}, **same), entry("X", "03 07:20")])) == FAILED


def test_an_interval_runs_past_midnight_and_stops_for_a_closure(desk):
    desk.checks["SOUP"] = {"scale": "degF", "low": 135}
    desk.settings["patterns"]["diner"]["intervals"] = [{"check": "SOUP", "hours": "21:00-02:00", "every": 120}]
    times = [at for day in range(1, 8) for at in (f"0{day} 23:00", f"0{day + 1} 00:30")]
    log = rows() + [entry(f"S{n}", at, "SOUP", "", 150) for n, at in enumerate(times) if n != 5]
    assert findings(first(desk, log)) == [["W-2", "2026-06-03"]]
    assert findings(first(desk, log, facts="ST-1,not traded,,2026-06-03 23:45,2026-06-04 03:00")) == []


def test_a_dayparts_grace_outranks_the_chains_and_a_bulletin_a_units_limit(desk):
    desk.settings["grace"], desk.dayparts["CLOSING"]["grace"] = 30, 0
    log = rows(E9={"logged_at": "2026-06-03 11:00"}, E11={"logged_at": "2026-06-03 23:31"})
    assert findings(first(desk, log)) == [["W-3", "2026-06-03"]]
    desk.units["EQ-H1"]["low"] = 120
    desk.settings["bulletins"] = [{"name": "B", "check": HOT, "low": 140, "effective": "2026-06-04"}]
    assert findings(first(desk, rows(E2={"reading": "125"}, E14={"reading": "125"}))) == [["W-4", "2026-06-04"]]


@pytest.mark.parametrize(
    ("check", "settings", "said"),
    [
        ("COOL", {"after": {"check": "STRAT", "within": 5}}, "checks.COOL.after.check: 'STRAT'"),
        ("START", {"after": {"check": "COOL", "within": 5}}, "after.check: a circle"),
        ("COOL", {"recheck_within": "soon"}, "checks.COOL.recheck_within: 'soon'"),
        (HOT, {"as_needed": True}, "patterns.diner.dayparts.OPENING.checks"),
    ],
)
def test_a_mistake_in_the_plan_is_reported_by_its_path(plan, check, settings, said):
    plan.checks[check] = settings
    with pytest.raises(InputError, match=re.escape(said)):
        plan.verify(rows())


def test_the_report_shows_a_failure_with_its_recheck_and_a_batch_with_its_limit(plan):
    more = [
        entry("X", "03 07:20"),
        entry("S", "04 14:00", "START", "chili", 140),
        entry("C", "04 15:00", "COOL", "chili", 68),
    ]
    verified = plan.verify(
        [*rows(E9={"reading": "47"}), *more, entry("Y", "05 14:00", HOT, "EQ-H1", 90)], report="report"
    )
    page = (plan.folder / "report/index.html").read_text()
    assert all(words in page for words in ("→ 38", "At most 70 °F by 16:00", "140 → 68", 'class="join"'))
    assert list(verified.signals["kind"]) == ["uncounted_bad_reading"] and len(plan.sheet("Signals")) == 1


@pytest.fixture
def soup(desk):
    desk.checks["SOUP"] = {"scale": "degF", "low": 135}
    desk.units["EQ-S1"] = {"serves": "SOUP"}
    desk.settings["patterns"]["diner"]["intervals"] = [{"check": "SOUP", "hours": "11:00-15:00", "every": 120}]
    return desk


def soups(days=range(1, 8), **readings):
    return [entry(f"S{day}", f"0{day} 13:00", "SOUP", "EQ-S1", readings.get(f"S{day}", 150)) for day in days]


def test_an_intervals_silence_is_not_taken_for_the_exports_end(soup):
    del soup.dayparts["CLOSING"]
    log = [row for row in rows() if "07:10" in row["logged_at"]] + soups(range(1, 7))
    assert "--through" in soup.week(log)["review"][0]
    assert findings(first(soup, log)) == [["W-2", "2026-06-07"]]
    assert first(soup, log, through="2026-06-07 12:00")["status"] == "decided"


@pytest.mark.parametrize("fact", ["out of service,EQ-S1", "not traded,"])
def test_a_waiver_over_an_intervals_bad_reading_is_asked_about(soup, fact):
    given = {"facts": f"ST-1,{fact},2026-06-03,", "report": "report"}
    assert "S3 reads 90" in first(soup, rows() + soups(S3=90), **given)["review"][0]
    soup.answer("counts")
    row = first(soup, "log.csv", **given)
    assert (row["status"], findings(row)) == ("decided", [["W-4", "2026-06-03"]])


def test_bad_readings_of_no_slot_under_an_unknown_store_hold_the_week(plan):
    plan.checks["START"]["high"] = 41
    stray = [entry(f"D{n}", f"0{n} 12:00", "START", "milk", 60) | {"store": "First"} for n in range(1, 6)]
    assert first(plan, rows() + stray)["status"] == "needs_review"
