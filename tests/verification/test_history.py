"""One week out of a folder of many gives what a run of them all gives, with or without the cache."""

import os
from datetime import timedelta
from pathlib import Path

import pytest

import kit
from kit.chain.exports.history import cache
from kit.chain.exports.loading import Loader
from tests.chain.desk import MONDAY, rows

WEEKS = [MONDAY + timedelta(weeks=n) for n in range(10)]
LAST = str(WEEKS[-1])
OUTAGE = "The hot well is out of service from Tuesday until further notice."
HOT_ROWS = range(2, 29, 2)


def write_week(desk, n, **changes):
    """ST-2's hot well has no readings after its first day."""
    own = rows("ST-1", WEEKS[n], prefix=f"A{n}-", **changes)
    other = rows("ST-2", WEEKS[n], prefix=f"B{n}-", without=HOT_ROWS[0 if n else 2 :])
    return desk.write(f"exports/{WEEKS[n]}.csv", [{"comment": ""} | row for row in own + other])


@pytest.fixture
def folder(desk):
    desk.add_stores("ST-2")
    Path("exports").mkdir()
    for n in range(len(WEEKS)):
        write_week(desk, n)
    desk.write("notes.csv", f"store,date,note\nST-2,2026-06-02,{OUTAGE}\n")
    return desk


def last_week(desk, **options):
    given = {"chain": desk.chain(), "notes": "notes.csv"} | options
    found = kit.verify("exports", week=LAST, **given).rows
    assert found == [row for row in kit.verify("exports", **given).rows if row["file"].endswith(LAST)]
    return found


def test_a_second_run_reads_no_export_again_and_a_note_still_reaches_from_the_first_week(folder, monkeypatch):
    first, loaded, load = last_week(folder), [], Loader.load
    assert OUTAGE in str(first[1])
    monkeypatch.setattr(Loader, "load", lambda self, paths: load(self, [loaded.append(p) or p for p in paths]))
    assert kit.verify("exports", week=LAST, chain="chain.yml", notes="notes.csv").rows == first
    assert loaded == []


def keeping_size_and_time(desk):
    path = Path(f"exports/{LAST}.csv")
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b",34.1", b",54.1", 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "a reading": keeping_size_and_time,
    "a limit": lambda desk: desk.checks["COLD-HOLD-TEMP"].update(high=35),
    "an old note": lambda desk: desk.write("notes.csv", "store,date,note\nST-2,2026-06-02,New menus came.\n"),
    "a later note": lambda desk: desk.write(
        "notes.csv", f"store,date,note\nST-2,2026-06-02,{OUTAGE}\nST-2,2026-06-16,The hot well is back in service.\n"
    ),
    "an old reading": lambda desk: desk.write("exports/more.csv", rows("ST-2", WEEKS[3], prefix="C")[1::2]),
    "a row of this week in an old file": lambda desk: write_week(
        desk, 1, E1={"logged_at": f"{LAST} 07:30", "reading": "50"}
    ),
    "a file removed": lambda desk: Path(f"exports/{LAST}.csv").unlink() or write_week(desk, 9, without=[1]),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_cache_is_never_stale(folder, change):
    before = last_week(folder)
    CHANGES[change](folder)
    assert last_week(folder) != before


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:5000] + b"x" * 9000)])
def test_the_cache_can_be_deleted_or_damaged(folder, spoil):
    before = last_week(folder)
    spoil(Path(cache.FILE))
    assert last_week(folder) == last_week(folder) == before


def test_no_cache_leaves_no_file(folder):
    assert last_week(folder, cache=False) and not Path(cache.FILE).exists()
