"""The census of a chain's own plan: small spaces of one day, a second statement of each rule, and broken versions.

The statements share no code with the rules. They say what must be found, by counting over whole minutes.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import combinations, product
from typing import Any, NamedTuple

from kit.rules.answer import Answer
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Entry, Interval, Plan, RangeRow, Schedule, Slot, StoreWeek, Unit

DAY, HIGH = date(2026, 6, 8), 41
WINDOWS = {"EARLY": (360, 600), "LATE": (1080, 1200)}
Row = tuple[str, str, int, int]  # check, unit, minute and reading
CLEAN: list[Row] = [("A", "U", 400, 38), ("A", "U", 1100, 39)]


class Space(NamedTuple):
    """`expected` gives the rules that a log breaks, and its signals. `broken` are wrong plans that act out mistakes."""

    plan: Plan
    logs: Callable[[], Iterator[list[Row]]]
    expected: Callable[[list[Row]], list[str]]
    broken: dict[str, Plan]


def _some(check: str, minutes: tuple[int, ...], most: int, units: str = "U") -> Iterator[list[Row]]:
    for count in range(most + 1):
        for times, values in product(
            combinations(minutes, count), product(product(units, (HIGH, HIGH + 1)), repeat=count)
        ):
            yield [(check, unit, minute, reading) for minute, (unit, reading) in zip(times, values, strict=True)]


def _in_a_window(minute: int, grace: int = 0) -> bool:
    return any(minute in range(opens, closes + grace + 1) for opens, closes in WINDOWS.values())


def _with_grace(log: list[Row]) -> list[str]:
    (_, _, minute, reading), _ = log
    if minute not in range(360, 616):
        return ["W-1", "W-3", *["uncounted_bad_reading"] * (reading > HIGH)]
    return ["W-4"] * (reading > HIGH) + ["late"] * (minute > 600)


def _every_reading(log: list[Row]) -> list[str]:
    return ["W-4" for row in log if row[3] > HIGH]


def _rechecked(log: list[Row]) -> list[str]:
    found, called_until = [], -1
    log = sorted(log, key=lambda row: row[2])
    for (_, _, minute, reading), following in zip(log, [*log[1:], None], strict=True):
        counts, called_until = _in_a_window(minute) or minute <= called_until, -1
        if reading > HIGH and not counts:
            found.append("uncounted_bad_reading")
        elif reading > HIGH:
            found.append("W-4")
            called_until = minute + 30
            if following is None or following[2] > called_until:
                found.append("W-2" if following is None or following[2] >= 1080 else "W-3")
    return found


def _cooled(log: list[Row]) -> list[str]:
    found, starts = [], [row for row in log if row[0] == "START"]
    owner = {
        row: max((s for s in starts if s[1] == row[1] and s[2] <= row[2]), default=None) for row in log if row[0] == "B"
    }
    for start in starts:
        own = [row for row in owner if owner[row] == start]
        in_time = [row[3] for row in own if row[2] - start[2] <= 120]
        found += ["W-4"] * (min(in_time) > HIGH) if in_time else ["W-3" if own else "W-2"]
    stray = (row for row, start in owner.items() if start is None or row[2] - start[2] > 120)
    return found + ["uncounted_bad_reading" for row in stray if row[3] > HIGH]


def _every_two_hours(log: list[Row]) -> list[str]:
    logged, found, since = {row[2] for row in log if row[0] == "B"}, [], 0
    for minute in range(661, 1021):
        since += 1
        found += ["W-2"] * (since == 121)
        since = 0 if minute in logged else since
    return found + ["W-4" if 660 <= row[2] <= 1020 else "uncounted_bad_reading" for row in log if row[3] > HIGH]


def _cooling_logs() -> Iterator[list[Row]]:
    for starts in ((700,), (700, 800)):
        for readings in _some("B", (699, 700, 799, 820, 821, 921), 2, "UV"):
            yield [*CLEAN, *(("START", "U", minute, 0) for minute in starts), *readings]


def _limits(high: int, unit: str) -> dict[tuple[date, str, str], RangeRow]:
    return {(DAY, "A", unit): RangeRow("OWN", "A", "degF", None, Decimal(high), DAY)}


def _interval(closes: int = 1020, every: int = 120) -> Plan:
    return Plan(intervals=(Interval(DAY, "B", 660, closes, every, ("U",)),))


def _cooling(within: int) -> Plan:
    return Plan(as_needed=frozenset(["START"]), after={"B": ("START", within)})


SPACES = {
    "grace": Space(
        Plan(grace={"EARLY": 15}),
        lambda: ([*rows, CLEAN[1]] for rows in _some("A", (344, 359, 360, 600, 601, 615, 616), 1) if rows),
        _with_grace,
        {"a minute less": Plan(grace={"EARLY": 14}), "a minute more": Plan(grace={"EARLY": 16})},
    ),
    "every_reading": Space(
        Plan(every_reading=True),
        lambda: ([*CLEAN, *rows] for rows in _some("A", (359, 600, 601, 900), 2, "UV")),
        _every_reading,
        {"only those that count": Plan()},
    ),
    "as_needed": Space(
        Plan(as_needed=frozenset("B")),
        lambda: ([*CLEAN, *rows] for rows in _some("B", (0, 400, 900, 1439), 3, "UV")),
        _every_reading,
        {"none counts": Plan()},
    ),
    "recheck_within": Space(
        Plan(recheck={"A": 30}),
        lambda: ([*CLEAN, *rows] for rows in _some("A", (570, 590, 600, 620, 621, 650, 651, 1200, 1230), 3)),
        _rechecked,
        {"a minute less": Plan(recheck={"A": 29}), "a minute more": Plan(recheck={"A": 31})},
    ),
    "after": Space(
        _cooling(120), _cooling_logs, _cooled, {"a minute less": _cooling(119), "a minute more": _cooling(121)}
    ),
    "intervals": Space(
        _interval(),
        lambda: ([*CLEAN, *rows] for rows in _some("B", (659, 660, 779, 780, 781, 899, 900, 1020, 1021), 3)),
        _every_two_hours,
        {"a minute more": _interval(every=121), "its last stretch is free": _interval(closes=900)},
    ),
    "limits": Space(
        Plan(limits=_limits(45, "") | _limits(43, "U")),
        lambda: ([("A", "U", 400, reading), CLEAN[1]] for reading in range(40, 48)),
        lambda log: ["W-4"] * (log[0][3] > 43),
        {"the pattern outranks the unit": Plan(limits=_limits(45, "")), "the check outranks both": Plan()},
    ),
}


def _found(log: list[Row], plan: Plan) -> list[str]:
    slots = tuple(Slot(name, DAY, name, "A", *window, ("U",), "A") for name, window in WINDOWS.items())
    ranges = tuple(RangeRow(f"RG-{check}", check, "degF", None, Decimal(HIGH), DAY) for check in ("A", "B", "START"))
    entries = tuple(
        Entry(f"E{n}", DAY, at, None, check, unit, Decimal(value)) for n, (check, unit, at, value) in enumerate(log)
    )
    week = StoreWeek("CENSUS", "ST-1", DAY, replace(Schedule(slots, (Unit("U", "", "A"),), ranges), plan=plan), entries)
    row = judge(week, Answer(), load_standard()).as_dict()
    return sorted([each["rule"] for each in row["findings"]] + [each["kind"] for each in row["signals"]])


def plan_census() -> Iterator[dict[str, Any]]:
    for name, space in SPACES.items():
        logs = [(log, sorted(space.expected(log))) for log in space.logs()]
        unmet = {
            what: sum(_found(log, plan) != right for log, right in logs)
            for what, plan in {"": space.plan, **space.broken}.items()
        }
        yield {"key": name, "weeks": len(logs), "violations": unmet.pop(""), "broken_versions_caught_in": unmet}
