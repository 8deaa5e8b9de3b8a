"""One store's seven days: what was required, what was logged and what people wrote.

A time is minutes from the midnight that starts its trading day, so it can pass 24:00.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from kit.base.dates import DAY, clock
from kit.base.scales import Number, shown
from kit.rules.facts import Fact

OPENED_KINDS = ("RECHECK", "AFTER", "INTERVAL")  # as they stand in an opened slot's id
AT_ONCE = 10  # minutes


class Unit(NamedTuple):
    code: str
    description: str
    serves: str


class Slot(NamedTuple):
    """One required check. Any of `units` satisfies it, and its readings join the run of `series`."""

    id: str
    day: date
    daypart: str
    check: str
    opens: int
    closes: int
    units: tuple[str, ...]
    series: str

    @property
    def window(self) -> str:
        return f"{clock(self.opens)}-{clock(self.closes)}"


class Entry(NamedTuple):
    """One row of the log, at its printed time. Where it has no daypart, the rules give it one."""

    id: str
    day: date
    minute: int
    daypart: str | None
    check: str
    unit: str
    reading: Number


class RangeRow(NamedTuple):
    """`bulletin` is the bulletin's name, and empty for a row of the standard's table."""

    id: str
    check: str
    scale: str
    low: Number | None
    high: Number | None
    effective: date
    bulletin: str = ""

    def holds(self, reading: Number) -> bool:
        return (self.low is None or self.low <= reading) and (self.high is None or reading <= self.high)

    @property
    def bounds(self) -> str:
        if self.low is not None and self.low == self.high:
            return f"{shown(self.low)} {self.scale}".strip()
        if self.low is not None and self.high is not None:
            return f"{shown(self.low)} to {shown(self.high)} {self.scale}".strip()
        if self.low is not None:
            return f"at least {shown(self.low)} {self.scale}".strip()
        return "any reading" if self.high is None else f"at most {shown(self.high)} {self.scale}".strip()


class BlankRow(NamedTuple):
    """A row of the log that has a comment and no reading."""

    minute: int
    daypart: str | None
    check: str
    unit: str
    comment: str


@dataclass(frozen=True, slots=True)
class Note:
    """`entry` is set where the note is a comment on that row of the log, and `blank` where its row has no reading.

    `written` is the trading day on which it was written, where that is known. It can be in the week after.
    A comment on a whole form has the form's entries, by id, and its blank answers in `form`.
    """

    text: str
    entry: str | None = None
    written: date | None = None
    blank: BlankRow | None = None
    form: tuple[str | BlankRow, ...] = ()
    later_entry: Entry | None = None  # the row of a comment from the week after

    @property
    def subject(self) -> str:
        """What a question about it is kept under. The same words can be the comment on several rows."""
        place = self.entry or (self.form and f"{self.written} {', '.join(e for e in self.form if isinstance(e, str))}")
        return f"{place}: {self.text}" if place else self.text

    @property
    def words(self) -> str:
        """What was typed. The text of a comment on a blank row also says which row."""
        return self.blank.comment if self.blank else self.text

    # Users' arms may unpack or copy a note as a named pair of its text and entry.
    _replace = replace

    def __iter__(self) -> Iterator[str | None]:
        return iter((self.text, self.entry))

    def __getitem__(self, index: int) -> str | None:
        return (self.text, self.entry)[index]


# The rules' own kinds of referral. People's answers are kept under them.
OF_A_NOTE, OF_THE_ARM, MISFIT, PART_DAY = "note", "arm", "misfit", "part_day"
WAIVED_READING, NO_RETAKE, DRIFT_CONFLICT = "waived_reading", "no_retake", "drift_conflict"


class Referral(NamedTuple):
    """Why a person is needed. `kind` and `subject` identify it from run to run, so that it can be answered."""

    kind: str
    subject: str
    question: str


class Interval(NamedTuple):
    """Hours of one day in which no stretch longer than `every` minutes may be without an entry on one of `units`."""

    day: date
    check: str
    opens: int
    closes: int
    every: int
    units: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    """What a chain asks for beyond its dayparts. Times are minutes.

    `grace` is by slot id, and `recheck` and `after` by check. `limits` is by day, check and unit, or "" for any unit.
    """

    grace: Mapping[str, int] = field(default_factory=dict)
    every_reading: bool = False
    as_needed: frozenset[str] = frozenset()
    recheck: Mapping[str, int] = field(default_factory=dict)
    after: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    intervals: tuple[Interval, ...] = ()
    limits: Mapping[tuple[date, str, str], RangeRow] = field(default_factory=dict)

    @cached_property
    def followed(self) -> frozenset[str]:
        """The checks whose entries open slots, fill opened ones, or need none."""
        starts = (start for start, _ in self.after.values())
        return self.as_needed.union(self.recheck, self.after, starts, (each.check for each in self.intervals))


NO_PLAN = Plan()


@dataclass(frozen=True)
class Schedule:
    """What a week requires. Stores that trade alike can share one, and its indexes with it."""

    slots: tuple[Slot, ...]
    units: tuple[Unit, ...]
    ranges: tuple[RangeRow, ...]
    waive_part_days: bool = False
    plan: Plan = NO_PLAN

    @cached_property
    def dayparts(self) -> tuple[str, ...]:
        """Names, in the order of the day."""
        return tuple(dict.fromkeys(slot.daypart for slot in sorted(self.slots, key=lambda slot: slot.opens)))

    @cached_property
    def windows(self) -> tuple[tuple[str, int, int], ...]:
        """Each daypart's name, and when it opens and closes on its first day."""
        first = {slot.daypart: (slot.daypart, slot.opens, slot.closes) for slot in reversed(self.slots)}
        return tuple(first[name] for name in self.dayparts)

    @cached_property
    def by_check(self) -> dict[tuple[date, str], list[Slot]]:
        """Each day's slots for a check, earliest first."""
        index: dict[tuple[date, str], list[Slot]] = {}
        for slot in sorted(self.slots, key=lambda slot: slot.opens):
            index.setdefault((slot.day, slot.check), []).append(slot)
        return index

    @cached_property
    def by_daypart(self) -> dict[tuple[date, str], list[Slot]]:
        index: dict[tuple[date, str], list[Slot]] = {}
        for slot in self.slots:
            index.setdefault((slot.day, slot.daypart), []).append(slot)
        return index

    @cached_property
    def sound(self) -> set[frozenset[str]]:
        """The rules' memo of the sets of rows in force that give each day and check one row."""
        return set()

    @cached_property
    def rows(self) -> dict[tuple[frozenset[str], date, str, str], RangeRow | None]:
        """The rules' memo of the row that governs each day, check and unit."""
        return {}

    @cached_property
    def of_slots(self) -> dict[frozenset[str], dict[str, RangeRow | None]]:
        """The same, for each slot's id."""
        return {}

    @cached_property
    def holding(self) -> dict[tuple[object, ...], Slot]:
        """The rules' memo of the one slot that holds an entry, by its day, minute, daypart, check and unit."""
        return {}

    @cached_property
    def has_close_dayparts(self) -> bool:
        """Whether entries that count for two dayparts can be minutes apart."""
        ends = {
            (slot.day, slot.daypart, slot.opens, slot.closes + self.plan.grace.get(slot.id, 0)) for slot in self.slots
        }
        return any(a[0] == b[0] and a[1] != b[1] and a[2] <= b[2] <= a[3] + AT_ONCE for a in ends for b in ends)


@dataclass(frozen=True)
class StoreWeek:
    """What an arm is given. It never carries its key.

    `previous` is last week's final reading for each series, or None where that is not known.
    `facts`, `referrals` and `remarks` come from the source itself and hold whichever arm answers.
    `dated_by_clock` is true where each entry's trading day was worked out from its printed time, as in an export.
    `untimed` has the entries that have no clock time, each of which stands where its window opens.
    `neighbours` are those printed on the day before and the day after, which a wrong clock may have put there.
    `covered` is what the export covers, in minutes from the week's first midnight.
    """

    file: str
    store: str
    start: date
    schedule: Schedule
    entries: tuple[Entry, ...]
    notes: tuple[Note, ...] = ()
    previous: Mapping[str, Number] | None = None
    facts: tuple[Fact, ...] = ()
    referrals: tuple[Referral, ...] = ()
    remarks: tuple[str, ...] = ()
    store_status: str | None = None
    text: str = field(default="", repr=False, compare=False)
    dated_by_clock: bool = False
    untimed: frozenset[str] = frozenset()
    neighbours: tuple[Entry, ...] = field(default=(), repr=False)
    covered: tuple[float, float] = (-math.inf, math.inf)

    @cached_property
    def days(self) -> tuple[date, ...]:
        return tuple(self.start + timedelta(n) for n in range(7))

    @cached_property
    def entries_by_check(self) -> dict[tuple[date, str], list[Entry]]:
        """Each day's entries for a check."""
        index: dict[tuple[date, str], list[Entry]] = {}
        for entry in self.entries:
            index.setdefault((entry.day, entry.check), []).append(entry)
        return index

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.schedule.slots

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.schedule.units

    @property
    def ranges(self) -> tuple[RangeRow, ...]:
        return self.schedule.ranges


def near_window(minute: int, opens: int, closes: int) -> int:
    """A clock time as minutes of the trading day: 00:30 under a window of 19:00-02:00 is 24:30."""
    return min((minute, minute + DAY, minute - DAY), key=lambda m: max(opens - m, m - closes, 0))
