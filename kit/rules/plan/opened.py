"""An entry opens a slot: a re-check after a failure, a cooling step after its start, the next reading of an interval.

Times here are real minutes from the week's first midnight, so that a slot can cross a midnight or the week's end.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from kit.base.dates import DAY, clock
from kit.base.names import loose
from kit.rules.facts import Fact, Miskeyed, SlotWaived, Waiver, drift_by_day
from kit.rules.limits import row_for
from kit.rules.plan.stoppages import Stoppage, remaining, stoppages
from kit.rules.week import OPENED_KINDS, Entry, Interval, RangeRow, Slot, StoreWeek

RECHECK, AFTER, INTERVAL = OPENED_KINDS
# What became of a slot. One in DOUBT is empty, and a stoppage covers part of it. One that is OPEN outlasts the export.
MET, MISSED, LATE, FAILED, WAIVED, DOUBT, OPEN = "met", "missed", "late", "failed", "waived", "doubt", "open"


class Taken(NamedTuple):
    """An entry at its real time. `slot` is the scheduled one that it counts for, and `own` false for a neighbour."""

    at: int
    entry: Entry
    row: RangeRow | None
    passes: bool
    slot: Slot | None
    own: bool


class Opened(NamedTuple):
    """`found` has what was logged for it. A long stretch has no `opener` where it starts with its hours."""

    id: str
    kind: str
    day: date
    check: str
    unit: str
    opener: Taken | None
    opens: int
    due: int
    found: Sequence[Taken]
    state: str


class Followed(NamedTuple):
    """`used` has the entries that serve no daypart and yet count. `failures` has each bad one, with its finding's day.

    `on_the_way` has the readings of a cooling step that are neither findings nor signals.
    """

    slots: Sequence[Opened] = ()
    used: frozenset[str] = frozenset()
    failures: Sequence[tuple[Taken, date]] = ()
    on_the_way: frozenset[str] = frozenset()
    rechecks: frozenset[str] = frozenset()  # those that share their failure's slot, and so are no part of a run
    waived_failures: Sequence[Taken] = ()  # bad readings in the hours of an interval that a stoppage removes


NOTHING_FOLLOWED = Followed()
_loose = lru_cache(2**12)(loose)


def follow(
    week: StoreWeek,
    facts: Sequence[Fact],
    in_force: frozenset[str],
    counting: Mapping[str, Slot],
    waived: frozenset[str],
) -> Followed:
    """`counting` has the scheduled slot of each entry that counts for one."""
    plan, follower = week.schedule.plan, _Follower(week, facts, waived)
    taken = _taken(week, facts, in_force, counting)
    for check in sorted(plan.as_needed):
        for each in taken.get(check, ()):
            follower.count(each, each.entry.day)
    for interval in plan.intervals:
        follower.interval(interval, taken.get(interval.check, ()))
    for check, (start, within) in plan.after.items():
        readings = _by_unit(taken.get(check, ()))
        for unit, starts in _by_unit(taken.get(start, ())).items():
            follower.after(check, within, starts, readings.get(unit, ()))
    for check, within in plan.recheck.items():
        if not all(each.passes for each in taken.get(check, ())):
            for readings_of_a_unit in _by_unit(taken[check]).values():
                follower.recheck(within, readings_of_a_unit)
    found = follower.used, follower.on_the_way, follower.rechecks
    used, on_the_way, rechecks = map(frozenset, found)
    return Followed(follower.slots, used, list(follower.failures.values()), on_the_way, rechecks, follower.stopped)


def _taken(
    week: StoreWeek, facts: Sequence[Fact], in_force: frozenset[str], counting: Mapping[str, Slot]
) -> dict[str, list[Taken]]:
    """By check, in order, without the mis-keyed. On the same minute a failure comes before a pass."""
    schedule, first, last = week.schedule, week.start, week.days[-1]
    drift = drift_by_day(facts)
    passed_over = {fact.entry for fact in facts if isinstance(fact, Miskeyed)}
    ids = {entry.id for entry in week.entries} if week.neighbours else ()
    neighbours = [entry for entry in week.neighbours if entry.id not in ids]
    found: dict[str, list[Taken]] = {check: [] for check in schedule.plan.followed}
    midnights = {day: n * DAY - drift.get(day, 0) for n, day in enumerate(week.days)}
    for entry in (*week.entries, *neighbours):
        entry_id, day, minute, _, check, unit, reading = entry
        if check not in found or entry_id in passed_over:
            continue
        if own := day in midnights:
            near, at, slot = day, midnights[day] + minute, counting.get(entry_id)
        else:  # a neighbour goes by the nearest day's clock and limits
            near = min(max(day, first), last)
            at, slot = midnights[near] + (day - near).days * DAY + minute, _slot_like(entry, week)
        row = row_for(schedule, in_force, near, check, unit)
        found[check].append(tuple.__new__(Taken, (at, entry, row, row is None or row.holds(reading), slot, own)))
    for each in found.values():
        each.sort(key=attrgetter("at", "passes"))
    return found


def _slot_like(entry: Entry, week: StoreWeek) -> Slot | None:
    """A neighbour's own slot, going by this week's on the same weekday."""
    slots = week.schedule.by_check.get((week.days[(entry.day - week.start).days % 7], entry.check), ())
    holding = (slot for slot in slots if slot.opens <= entry.minute <= slot.closes and entry.unit in slot.units)
    return next((slot._replace(id=f"{entry.day}/{slot.daypart}", day=entry.day) for slot in holding), None)


def _by_unit(taken: Sequence[Taken]) -> dict[str, list[Taken]]:
    units: dict[str, list[Taken]] = {}
    for each in taken:
        units.setdefault(_loose(each.entry.unit), []).append(each)
    return units


class _Follower:
    def __init__(self, week: StoreWeek, facts: Sequence[Fact], waived: frozenset[str]) -> None:
        self.week, self.waived = week, waived
        self.waivers = [fact for fact in facts if isinstance(fact, Waiver)]
        self.by_a_person = {fact.slot.casefold() for fact in facts if isinstance(fact, SlotWaived)}
        self.slots: list[Opened] = []
        self.failures: dict[str, tuple[Taken, date]] = {}
        self.stopped: list[Taken] = []
        self.used, self.on_the_way, self.rechecks, self.counted = set[str](), set[str](), set[str](), set[str]()

    def count(self, taken: Taken, day: date) -> None:
        """It is held against its range, in the week of `day`. One that counts for a daypart already is."""
        self.counted.add(taken.entry.id)
        if taken.own:
            self.used.add(taken.entry.id)
        if not taken.passes and taken.slot is None and day in self.week.days:
            self.failures.setdefault(taken.entry.id, (taken, day))

    def stoppages(self, units: Sequence[str]) -> list[Stoppage]:
        return stoppages(self.week, self.waivers, units) if self.waivers else []

    def open(self, kind: str, check: str, opener: Taken, within: int, found: Sequence[Taken], state: str) -> str:
        """Records the slot, if its opener is this week's, and returns what became of it."""
        entry, due = opener.entry, opener.at + within
        slot_id = f"{entry.day}/{kind}/{check}/{entry.id}".replace(" ", "_")
        if state != MET and due > self.week.covered[1]:
            state = OPEN
        elif state in (MISSED, LATE):
            stops = self.stoppages([entry.unit])
            if slot_id.casefold() in self.by_a_person or not remaining(opener.at, due, [s for s in stops if s.waives]):
                state = WAIVED
            elif remaining(opener.at, due, stops) != [(opener.at, due)]:
                state = DOUBT
        if opener.own:
            self.slots.append(Opened(slot_id, kind, entry.day, check, entry.unit, opener, opener.at, due, found, state))
        return state

    def recheck(self, within: int, readings: Sequence[Taken]) -> None:
        for failure, following in zip(readings, [*readings[1:], None], strict=True):
            counts = failure.slot.id not in self.waived if failure.slot else failure.entry.id in self.counted
            if failure.passes or not counts:
                continue
            check, same_slot = failure.entry.check, following and following.slot in (None, failure.slot)
            if following and following.at <= failure.at + within:
                self.count(following, failure.entry.day)
                if same_slot:
                    self.rechecks.add(following.entry.id)
                self.open(RECHECK, check, failure, within, [following], MET)
            elif following and same_slot and following.entry.id not in self.counted:
                self.open(RECHECK, check, failure, within, [following], LATE)
            else:
                self.open(RECHECK, check, failure, within, [], MISSED)

    def after(self, check: str, within: int, starts: Sequence[Taken], readings: Sequence[Taken]) -> None:
        for start, next_start in zip(starts, [*starts[1:], None], strict=True):
            own = [each for each in readings if start.at <= each.at and (not next_start or each.at < next_start.at)]
            in_time = [each for each in own if each.at <= start.at + within]
            self.used.update(each.entry.id for each in in_time if each.own)
            self.on_the_way.update(each.entry.id for each in in_time)
            if not in_time:
                self.open(AFTER, check, start, within, own, LATE if own else MISSED)
                continue
            state = MET if any(each.passes for each in in_time) else FAILED
            if self.open(AFTER, check, start, within, in_time, state) == FAILED:
                self.on_the_way.remove(in_time[-1].entry.id)
                self.count(in_time[-1], start.entry.day)

    def interval(self, interval: Interval, readings: Sequence[Taken]) -> None:
        day, check, opens, closes, every, units = interval
        midnight = (day - self.week.start).days * DAY
        stops = [each for each in self.stoppages(units) if not each.days or day in each.days]
        hours = midnight + opens, midnight + closes
        due = [each for each in readings if hours[0] <= each.at <= hours[1] and each.entry.unit in units]
        left = [hours]
        if stops:
            left = [] if any(each.days for each in stops) else remaining(*hours, [s for s in stops if s.waives])
            bad = (each for each in due if each.own and not each.passes and each.slot is None)
            self.stopped += [each for each in bad if not any(begins <= each.at <= ends for begins, ends in left)]
        for begins, ends in left:
            inside = [each for each in due if begins <= each.at <= ends]
            for each in inside:
                self.count(each, day)
            ends_of_stretches = [(begins, None), *((each.at, each) for each in inside), (ends, None)]
            for (since, opener), (until, closer) in pairwise(ends_of_stretches):
                if until - since > every:
                    self._long_stretch(interval, since, until, opener, closer, stops)

    def _long_stretch(
        self,
        interval: Interval,
        since: int,
        until: int,
        opener: Taken | None,
        closer: Taken | None,
        stops: list[Stoppage],
    ) -> None:
        day, check, _, _, every, units = interval
        unit = units[0] if len(units) == 1 else ""
        parts = str(day), INTERVAL, check, clock(since % DAY).replace(":", ""), unit
        slot_id = "/".join(filter(None, parts)).replace(" ", "_")
        state = MISSED
        if slot_id.casefold() in self.by_a_person:
            state = WAIVED
        elif min(until, self.week.covered[1]) - max(since, self.week.covered[0]) <= every:
            state = OPEN
        elif all(ends - begins <= every for begins, ends in remaining(since, until, stops)):
            state = DOUBT
        found = [closer] if closer else []
        self.slots.append(Opened(slot_id, INTERVAL, day, check, unit, opener, since, until, found, state))
