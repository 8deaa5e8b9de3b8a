"""chain.yml, and `kit init`."""

import re
import shutil
from pathlib import Path

import pytest

import kit
from kit.base.errors import InputError
from kit.chain.config.chain_yml import read_chain
from tests.chain.desk import CLEAN, COLD, brief, rows


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("timezone:", "timezon:", "the key 'timezon'; expected 'timezone', the nearest"),
        ("America/Chicago", "America/Chicgo", "timezone: 'America/Chicgo'; expected 'America/Chicago'"),
        ("pattern: diner", "pattern: dinner", r"stores.ST-1.pattern: 'dinner'; expected 'diner'"),
        (
            "serves: COLD-HOLD-TEMP",
            "serves: COLD-HOLD-TMP",
            r"patterns.diner.units.EQ-C1.serves\[1\]: .*'COLD-HOLD-TEMP'",
        ),
        ("05:30-10:30", "05:30-25:30", "patterns.diner.dayparts.OPENING.window: the time '25:30'"),
        ("high: 41", "high: 31", "checks.COLD-HOLD-TEMP.low: 33, above the high"),
        ("high: 41", "high: 1,200", "checks.COLD-HOLD-TEMP.high: '1,200'"),
        ("pattern: diner", "closed: [Sundy]", r"closed\[1\]: 'Sundy'; expected 'Sunday'"),
        ("pattern: diner", "closed: [03/04/2026]", "date_order"),
        ("pattern: diner", "{opens: 2026-06-01, closes: 2026-05-01}", "dates out of order"),
        ("brand:", "format: 2\nnew_key: 1\nbrand:", "format 2; expected format 1; a newer one"),
        ("  ST-1:", "\tST-1:", "a tab, where YAML indents with spaces"),
        ("low: 33", "low: [33]", "a single value"),
    ],
)
def test_a_mistake_is_reported_by_key_with_the_nearest_valid_name(desk, old, new, said):
    path = desk.chain()
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=said):
        read_chain(path)


def test_stores_can_come_from_a_table_and_keep_their_zeros(desk):
    desk.settings["stores"] = desk.write(
        "stores.csv", "Store No;Region;Closed;Manager\n0123;North;Sunday, 2026-06-03;Ann\n"
    )
    row = desk.week(rows("123", without=[9, 10, 11, 12, 25, 26, 27, 28]))
    assert (row["store"], *brief(row)) == ("0123", "decided", "COMPLETE", 20)


def test_anchors_and_merge_keys_work(desk):
    path = desk.chain()
    path.write_text(path.read_text() + "  ST-2: &north {area: North}\n  ST-3: {<<: *north, closed: Sunday}\n")
    assert read_chain(path).stores["ST-3"].area == "North"


def test_init_writes_an_example_that_works_and_replaces_nothing(desk):
    assert desk.command("init", "new").exit_code == 0
    found = kit.verify("new/log.csv", chain="new/chain.yml")
    assert found.all_read and [row["verdict"] for row in found.rows] == [
        "NOT-RECORDED",
        "OUT-OF-WINDOW",
        "NOT-RECORDED",
    ]
    assert "already there" in str(desk.command("init", "new").exception)


def test_init_drafts_from_a_log_and_leaves_windows_and_limits_to_be_declared(desk):
    log = [row | {"Cost Centre": row.pop("store")} for row in rows(E5={"unit": "EQ-X9"}) + rows("St: 2")]
    assert (
        desk.command("init", "new", "--log", desk.write("log.csv", log), "--column", "store=Cost Centre").exit_code == 0
    )
    path = desk.folder / "new/chain.yml"
    with pytest.raises(InputError, match="DECLARE.*still to be declared: lines 3, 4, "):
        read_chain(path)
    values = iter(["Ours", "UTC", "degF", "33", "41", "degF", "135", "", "05:30-10:30", "19:00-23:30"])
    path.write_text(re.sub("(?<=: )DECLARE", lambda _: next(values), path.read_text()))
    found = kit.verify("log.csv", chain=path).rows
    assert [brief(row) for row in found] == [("decided", "NOT-RECORDED", 27), CLEAN] and found[0]["findings"][0][
        "check"
    ] == COLD


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "--chain"),
        (["--notes", "log.csv"], "--notes without --chain"),
        (["--chain", "chain.yml", "--week", "June"], "--week"),
        (["--chain", "chain.yml", "--store", "ST-11"], "'ST-1', the nearest"),
        (["--chain", "chain.yml", "--cut", "area"], "--report"),
        (["--chain", "chain.yml", "--out", "log.csv"], "a file that this run reads"),
        (["--chain", "chain.yml", "--report", "."], "would hold the answers"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(desk, arguments, said):
    error = desk.command("verify", desk.write("log.csv", rows()), *arguments).exception
    assert isinstance(error, InputError) and said in str(error)


def test_the_walk_through_goes_as_the_manual_says(desk):
    sample = Path(__file__).parents[3] / "docs/sample"
    assert '"store=Your Heading" --column "reading=' in str(
        desk.command("init", "new", "--log", sample / "week.xlsx").exception
    )
    options = {
        "chain": shutil.copy(sample / "chain.yml", "ours.yml"),
        "report": "report",
    }
    assert [row["slots_satisfied"] for row in kit.verify(sample / "week.xlsx", **options).rows] == [40, 35, 41]
    desk.answer("reads", 38.5)
    desk.answer("waive slot", desk.sheet("Review")[-1]["empty slots"], row=len(desk.sheet("Review")) - 1)
    found = kit.verify(sample / "week.xlsx", **options)
    assert found.all_read and [row["verdict"] for row in found.rows] == ["COMPLETE", "OUT-OF-WINDOW", "COMPLETE"]


def test_a_table_of_stores_can_change_a_stores_hours_from_a_date(desk):
    desk.settings["stores"] = desk.write("stores.csv", "store,closed,from\nST-1,,\nST-1,Wednesday,2026-06-08\n")
    found = desk.verify(rows(days=14, without=range(37, 41))).rows
    assert list(map(brief, found)) == [CLEAN, ("decided", "COMPLETE", 24)]
