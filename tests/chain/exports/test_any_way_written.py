"""One week, written in many ways and with a fault planted, gives its own result or is not decided."""

import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.chain.desk import brief, drop, findings, rows

HOME = ZoneInfo("America/Chicago")
HEADINGS = {
    "store": ("Store", "Site ID", "LOCATION"),
    "logged_at": ("Timestamp", "Completed At", "date_time"),
    "check": ("Task", "Check name"),
    "unit": ("Equipment", "Asset"),
    "reading": ("Value", "Temp (°F)", "Temperature"),
}
STAMPS = (
    lambda at: {"logged_at": f"{at:%Y-%m-%d %H:%M:%S}"},
    lambda at: {"logged_at": f"{at:%d %b %Y %I:%M %p}"},
    lambda at: {"logged_at": at.isoformat()},
    lambda at: {"logged_at": f"{at.astimezone(UTC):%Y-%m-%dT%H:%MZ}"},
    lambda at: {"logged_at": f"{at.astimezone(ZoneInfo('Asia/Tokyo')):%Y-%m-%d %H:%M}", "TZ": "Asia/Tokyo"},
    lambda at: {"logged_at": f"{at:%Y-%m-%d %H:%M}", "Synced": f"{at + timedelta(hours=9):%Y-%m-%d %H:%M}"},
)


def no_fault(log, rng):
    return log


def a_rejected_row_in_the_gap(log, rng):
    return [*log, log[7] | {"entry": "X", "at": log[7]["at"] + timedelta(hours=9), "ReviewState": "rejected"}]


def a_probes_error_code(log, rng):
    return [row | {"reading": "9999"} if row["reading"] == "120" else row for row in log]


def a_number_in_words(log, rng):
    return [row | {"reading": "one twenty"} if row["reading"] == "120" else row for row in log]


def a_mistyped_store(log, rng):
    wrong = rng.choice(log)
    return [row | {"store": "ST-l"} if row is wrong else row for row in log]


def a_renamed_unit(log, rng):
    return [row | {"unit": "Bain"} if row["unit"] == "EQ-H1" else row for row in log]


def an_export_cut_short(log, rng):
    return log[: rng.randrange(12, 24)]


FAULTS = (
    *(no_fault, a_rejected_row_in_the_gap, a_probes_error_code, a_number_in_words),
    *(a_mistyped_store, a_renamed_unit, an_export_cut_short),
)


def written(log, rng):
    """One file or two that overlap, long or wide, in any order and under any of its headings."""
    stamp, names = rng.choice(STAMPS), {role: rng.choice(each) for role, each in HEADINGS.items()}
    log = [row | stamp(row["at"]) for row in log]
    if rng.random() < 0.3:
        log = drop([row | {row["unit"]: row["reading"]} for row in log], "check", "unit", "reading")
    log = drop(log, "at", *["entry"] * (rng.random() < 0.5))
    log = [{names.get(role, role): cell for role, cell in row.items()} for row in log]
    if rng.random() < 0.3:
        return [log[: len(log) * 2 // 3], log[len(log) // 3 :]]
    return [rng.sample(log, len(log))]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_the_result_is_the_clean_weeks_or_is_not_decided(desk, fault):
    week = rows(without=[10], E18={"reading": "120"})
    clean = desk.week(week)
    assert findings(clean) == [["W-2", "2026-06-03"], ["W-4", "2026-06-05"]]
    week = [row | {"at": datetime.fromisoformat(row["logged_at"]).replace(tzinfo=HOME)} for row in week]
    for rng in map(random.Random, range(12)):
        found = desk.verify(*written(fault(week, rng), rng)).rows
        decided = [(brief(row), findings(row)) for row in found if row["status"] == "decided"]
        assert decided == [(brief(clean), findings(clean))] or (not decided and fault is not no_fault)
