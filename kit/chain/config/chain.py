"""What chain.yml declares, and the schedule that follows from it for any store and week."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from kit.base.dates import DAY, week_start
from kit.base.names import Names
from kit.base.scales import Number
from kit.chain.config.exports import ExportSettings
from kit.rules.week import Interval, Plan, RangeRow, Schedule, Slot, Unit

Window = tuple[int, int]
REACH_FROM_CLOSED_DAY = 6 * 60  # a row further than this from any window stays on its closed day


class Check(NamedTuple):
    scale: str
    each_unit: bool
    low: Number | None
    high: Number | None
    possible: tuple[Number, Number] | None  # a reading outside these is no measurement
    as_needed: bool
    recheck_within: int | None
    after: tuple[str, int] | None  # the check that it follows, and within how many minutes
    description: str

    @property
    def has_no_slots(self) -> bool:
        return self.as_needed or self.after is not None


class Daypart(NamedTuple):
    """`windows` is by weekday, and lacks the days on which the daypart does not trade."""

    name: str
    windows: Mapping[int, Window]
    checks: tuple[str, ...]
    grace: int


class IntervalHours(NamedTuple):
    """A check that is due every so many minutes."""

    check: str
    window: Window
    every: int


@dataclass(frozen=True, eq=False)
class Pattern:
    dayparts: tuple[Daypart, ...]
    units: tuple[Unit, ...]
    daypart_names: Names
    unit_names: Names
    intervals: tuple[IntervalHours, ...]
    limits: Mapping[tuple[str, str], RangeRow]  # by check and unit, or "" for any unit

    def units_named(self, name: str) -> list[Unit]:
        return [unit for unit in self.units if unit.code == self.unit_names.find(name)]

    def serving(self, check: str) -> tuple[str, ...]:
        return tuple(unit.code for unit in self.units if unit.serves == check)


class Period(NamedTuple):
    """How a store trades from a date on. With no pattern it is not open."""

    since: date
    pattern: Pattern | None
    closed_weekdays: frozenset[int]


@dataclass(frozen=True, eq=False)
class Trading:
    """When a store trades. Stores that are declared alike share one, and so share their schedules."""

    zone: ZoneInfo
    periods: tuple[Period, ...]
    closed: tuple[tuple[date, date], ...]

    @property
    def patterns(self) -> list[Pattern]:
        return [period.pattern for period in self.periods if period.pattern]

    def period(self, day: date) -> Period:
        return next(period for period in reversed(self.periods) if period.since <= day)

    def pattern_on(self, day: date) -> Pattern | None:
        """None on a day without trade."""
        period = self.period(day)
        shut = day.weekday() in period.closed_weekdays or any(first <= day <= last for first, last in self.closed)
        return None if shut else period.pattern

    def pattern_near(self, day: date) -> Pattern:
        """The pattern whose names a row of that day uses, even if the store was closed."""
        return self.period(day).pattern or self.patterns[0]

    def is_open_in(self, start: date) -> bool:
        return any(self.period(start + timedelta(n)).pattern for n in range(7))


@lru_cache(maxsize=2**16)
def windows_on(trading: Trading, day: date, check: str, daypart: str | None) -> tuple[Window, ...]:
    pattern, weekday = trading.pattern_on(day), day.weekday()
    parts = [part for part in pattern.dayparts if weekday in part.windows] if pattern else []
    hours = (each.window for each in pattern.intervals if each.check == check) if pattern else ()
    return (*(part.windows[weekday] for part in parts if check in part.checks and daypart in (None, part.name)), *hours)


class Store(NamedTuple):
    id: str
    area: str
    trading: Trading
    name: str


@dataclass(frozen=True, eq=False)
class Chain:
    brand: str
    first_weekday: int
    checks: Mapping[str, Check]
    check_names: Names
    ranges: tuple[RangeRow, ...]
    run_lengths: Mapping[str, int | None]
    patterns: tuple[Pattern, ...]
    stores: Mapping[str, Store]
    store_names: Names
    exports: ExportSettings
    files: Mapping[str, Path]
    folder: Path
    waive_part_days: bool
    confirm_excuses: bool
    every_reading: bool
    _schedules: dict[tuple[date, Trading | tuple[Pattern | None, ...]], Schedule] = field(default_factory=dict)

    def week_of(self, day: date) -> date:
        return week_start(day, self.first_weekday)

    @cached_property
    def unit_names(self) -> Names:
        """Of every pattern."""
        return Names.of_all(pattern.unit_names for pattern in self.patterns)

    @cached_property
    def daypart_names(self) -> Names:
        return Names.of_all(pattern.daypart_names for pattern in self.patterns)

    @cached_property
    def overnight(self) -> int:
        """Minutes after midnight until which a row may still be the last trading day's."""
        closes = [closes for p in self.patterns for part in p.dayparts for _, closes in part.windows.values()]
        closes += [each.window[1] for pattern in self.patterns for each in pattern.intervals]
        return max(max(closes, default=0) - DAY, 0) + 3 * 60

    def trading_days(
        self, trading: Trading, day: date, minute: int, check: str, daypart: str | None
    ) -> list[tuple[date, int]]:
        """The trading day whose window is nearest to a calendar time, with the time from that day's midnight.

        There are two, the earlier first, where the windows of two days both hold it.
        """
        distances = {}
        early_for_tomorrow = daypart is None and (day.weekday() + 1) % 7 != self.first_weekday
        for step in (0, -1, 1) if early_for_tomorrow else (0, -1):
            at = minute - step * DAY
            if windows := windows_on(trading, day + timedelta(step), check, daypart):
                distances[step] = min(max(opens - at, at - closes, 0) for opens, closes in windows)
        distances.setdefault(0, REACH_FROM_CLOSED_DAY)
        steps = [-1, 0] if distances.get(-1) == distances[0] == 0 else [min(distances, key=distances.__getitem__)]
        return [(day + timedelta(step), minute - step * DAY) for step in steps]

    @cached_property
    def descriptions(self) -> dict[str, str]:
        return {name: check.description for name, check in self.checks.items()}

    def schedule(self, trading: Trading, start: date) -> Schedule:
        """Stores whose weeks have the same patterns share one."""
        if (start, trading) not in self._schedules:
            key = start, tuple(trading.pattern_on(start + timedelta(n)) for n in range(7))
            self._schedules[start, trading] = self._schedules[key] = self._schedules.get(key) or self._build_schedule(
                *key
            )
        return self._schedules[start, trading]

    def _build_schedule(self, start: date, patterns: tuple[Pattern | None, ...]) -> Schedule:
        days = [(start + timedelta(n), pattern) for n, pattern in enumerate(patterns) if pattern]
        slots = [
            slot
            for day, pattern in days
            for part in pattern.dayparts
            if day.weekday() in part.windows
            for check in part.checks
            for slot in self._slots(day, part, check, pattern.serving(check))
        ]
        units = dict.fromkeys(unit for _, pattern in days for unit in pattern.units)
        plan = self._plan(start, days, slots)
        required = plan.as_needed.union(plan.after, (s.check for s in slots), (i.check for i in plan.intervals))
        ranges = tuple(row for row in self.ranges if row.check in required)
        return Schedule(tuple(slots), tuple(units), ranges, self.waive_part_days, plan)

    def _plan(self, start: date, days: list[tuple[date, Pattern]], slots: list[Slot]) -> Plan:
        grace = {(day, part.name): part.grace for day, pattern in days for part in pattern.dayparts if part.grace}
        intervals = [
            Interval(day, check, *window, every, units)
            for day, pattern in days
            for check, window, every in pattern.intervals
            for serving in [pattern.serving(check) or ("",)]
            for units in ([(unit,) for unit in serving] if self.checks[check].each_unit else [serving])
        ]
        # A reading of a closed day is held against the limits of the nearest open one.
        week = [start + timedelta(n) for n in range(7)] if days else []
        nearest = {day: min(days, key=lambda each: abs(each[0] - day))[1] for day in week}
        return Plan(
            grace={slot.id: grace[slot.day, slot.daypart] for slot in slots if (slot.day, slot.daypart) in grace},
            every_reading=self.every_reading,
            as_needed=frozenset(name for name, check in self.checks.items() if check.as_needed),
            recheck={name: check.recheck_within for name, check in self.checks.items() if check.recheck_within},
            after={name: check.after for name, check in self.checks.items() if check.after},
            intervals=tuple(intervals),
            limits={(day, *of): row for day, pattern in nearest.items() for of, row in pattern.limits.items()},
        )

    def _slots(self, day: date, part: Daypart, check: str, units: tuple[str, ...]) -> list[Slot]:
        """A check that no unit serves has the unit "", which its entries are given too."""
        slot_id = f"{day}/{part.name}/{check}".replace(" ", "_")
        slot = Slot(slot_id, day, part.name, check, *part.windows[day.weekday()], units or ("",), check)
        if not (units and self.checks[check].each_unit):
            return [slot]
        return [
            slot._replace(id=f"{slot_id}/{u}".replace(" ", "_"), units=(u,), series=f"{check} on {u}") for u in units
        ]
