"""R-1 to R-5: from a week and its facts to the three readings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from kit.base.dates import DAY
from kit.base.names import id_order
from kit.rules.facts import ClockDrift, Fact, Miskeyed, Rescinded
from kit.rules.limits import require_one_row
from kit.rules.opened import NOTHING_FOLLOWED, Followed, follow
from kit.rules.waivers import waived_slots
from kit.rules.week import Entry, Schedule, Slot, StoreWeek

# Why an entry does not count
TIME, UNIT, MISKEYED, NO_SLOT = "time", "unit", "miskeyed", "no_slot"


class Placed(NamedTuple):
    """An entry at its real time, in the slot that it was meant for."""

    entry: Entry
    slot: Slot | None
    minute: int


class Readings(NamedTuple):
    """The three readings, and where each entry was placed."""

    not_counted: Mapping[str, tuple[str, ...]]
    waived: frozenset[str]
    ranges: frozenset[str]
    placed: Sequence[Placed]
    followed: Followed = NOTHING_FOLLOWED


def count(week: StoreWeek, facts: Sequence[Fact] = ()) -> Readings:
    """Raises InputError where a day has no governing range row, or two."""
    drift = {day: f.minutes_fast for f in reversed(facts) if isinstance(f, ClockDrift) for day in f.days}
    miskeyed = {f.entry for f in facts if isinstance(f, Miskeyed)}
    rescinded = {f.row for f in facts if isinstance(f, Rescinded)}
    waived = waived_slots(week, facts) if facts else frozenset()
    ranges = frozenset(row.id for row in week.ranges if not (row.bulletin and row.id in rescinded))
    require_one_row(week, ranges)
    placed = _place(week, drift, miskeyed, waived)
    not_counted, grace = {}, week.schedule.plan.grace
    for entry, slot, minute in placed:
        if not miskeyed and slot and slot.opens <= minute <= slot.closes and entry.unit in slot.units:
            continue
        reasons = _faults(entry, slot, minute)
        if grace and TIME in reasons and slot and is_by_grace(slot, minute, grace):
            reasons = reasons[1:]
        if entry.id in miskeyed:
            reasons += (MISKEYED,)
        if reasons:
            not_counted[entry.id] = reasons
    if not week.schedule.plan.followed:
        return Readings(not_counted, waived, ranges, placed)
    counting = {p.entry.id: p.slot for p in placed if p.slot and p.entry.id not in not_counted}
    followed = follow(week, facts, ranges, counting, waived)
    served = {entry for entry in followed.used if entry in not_counted}
    placed = [each._replace(slot=None) if each.entry.id in served else each for each in placed]
    return Readings({e: why for e, why in not_counted.items() if e not in served}, waived, ranges, placed, followed)


def is_by_grace(slot: Slot, minute: int, grace: Mapping[str, int]) -> bool:
    return slot.closes < minute <= slot.closes + grace.get(slot.id, 0)


def take_as_given(
    week: StoreWeek, not_counted: Iterable[str], waived: Iterable[str], ranges: Iterable[str]
) -> Readings:
    """Readings from an arm's bare ids, with nothing repaired.

    The reason for a discount is what the printed row shows. Where the row shows none, an entry with a later one in
    its slot is taken as mis-keyed, and any other as moved out of its window by drift.
    """
    discounted, waived = set(not_counted), frozenset(waived)
    placed = _place(week, {}, set(), waived)
    reasons = {}
    for entry, slot, minute in placed:
        if entry.id in discounted:
            retaken = any(other.slot is slot and other.minute > minute for other in placed)
            reasons[entry.id] = _faults(entry, slot, minute) or (MISKEYED if retaken else TIME,)
    return Readings(reasons, waived, frozenset(ranges), placed)


def _faults(entry: Entry, slot: Slot | None, minute: int) -> tuple[str, ...]:
    if slot is None:
        return (NO_SLOT,)
    timing = () if slot.opens <= minute <= slot.closes else (TIME,)
    return timing if entry.unit in slot.units else (*timing, UNIT)


def _place(week: StoreWeek, drift: Mapping[date, int], miskeyed: set[str], waived: frozenset[str]) -> list[Placed]:
    by_check, known = week.schedule.by_check, {} if drift else week.schedule.holding
    placed: list[Placed] = []
    shared: list[tuple[Entry, list[Slot], int]] = []
    for entry in week.entries:
        if not drift and (only := known.get(entry[1:6])):
            placed.append(tuple.__new__(Placed, (entry, only, entry.minute)))  # the constructor is slow
            continue
        _, day, minute, daypart, check, unit, _ = entry
        if drift and entry.id not in week.untimed:
            minute -= drift.get(day, 0)
        slots = by_check.get((day, check), [])
        if daypart is not None:
            slots = [slot for slot in slots if slot.daypart == daypart]
            if (
                day in drift
                and entry.id not in week.untimed
                and slots
                and not slots[0].opens <= minute <= slots[0].closes
            ):
                # A clock that is many hours off can make a printed time look like the night before or after.
                plain = entry.minute % DAY - drift[day]
                minute = plain if slots[0].opens <= plain <= slots[0].closes else minute
        holding = [slot for slot in slots if slot.opens <= minute <= slot.closes and unit in slot.units]
        if len(holding) == 1:
            known[entry[1:6]] = holding[0]
            placed.append(Placed(entry, holding[0], minute))
        elif holding:
            shared.append((entry, holding, minute))
        elif late := [s for s in slots if unit in s.units and is_by_grace(s, minute, week.schedule.plan.grace)]:
            placed.append(Placed(entry, late[-1], minute))
        elif not slots and check in week.schedule.plan.followed:
            placed.append(Placed(entry, None, minute))
        else:
            placed.append(_nearest(week.schedule, entry, slots, minute))
    if shared:
        # On a minute that two windows share, the earlier slot that is still empty has the entry.
        taken = {p.slot.id for p in placed if p.slot and not _faults(*p) and p.entry.id not in miskeyed} | waived
        for entry, holding, minute in sorted(shared, key=lambda each: (each[2], id_order(each[0].id))):
            slot = next((slot for slot in holding if slot.id not in taken), holding[0])
            placed.append(Placed(entry, slot, minute))
            if entry.id not in miskeyed:
                taken.add(slot.id)
    return placed


def _nearest(schedule: Schedule, entry: Entry, slots: list[Slot], minute: int) -> Placed:
    """The closest slot of the entry's day, or one of the next or last day whose window drift has moved it into."""
    options = [Placed(entry, slot, minute) for slot in slots]
    if entry.daypart is None:
        for step in (-1, 1):
            for slot in schedule.by_check.get((date.fromordinal(entry.day.toordinal() + step), entry.check), []):
                if slot.opens <= minute - step * DAY <= slot.closes:
                    options.append(Placed(entry, slot, minute - step * DAY))

    def distance(option: Placed) -> tuple[bool, int]:
        slot = option.slot
        assert slot is not None
        return entry.unit not in slot.units, max(slot.opens - option.minute, option.minute - slot.closes, 0)

    return min(options, key=distance, default=Placed(entry, None, minute))


def follow_drift(week: StoreWeek, facts: Sequence[Fact]) -> StoreWeek:
    """An entry's trading day was chosen by its printed time. A known drift can make it the day before or after."""
    drift = {day: fact.minutes_fast for fact in facts if isinstance(fact, ClockDrift) for day in fact.days}
    if not drift or not week.dated_by_clock:
        return week

    def inside(entry: Entry) -> bool:
        real = entry.minute - drift.get(entry.day, 0)
        slots = week.schedule.by_check.get((entry.day, entry.check), ())
        return any(slot.opens <= real <= slot.closes and entry.daypart in (None, slot.daypart) for slot in slots)

    def moved(entry: Entry) -> Entry:
        if entry.id in week.untimed:
            return entry
        days = [(entry.day.fromordinal(entry.day.toordinal() + step), entry.minute - step * DAY) for step in (-1, 1)]
        options = [entry, *(entry._replace(day=day, minute=minute) for day, minute in days if day in drift)]
        return next(filter(inside, options), entry)

    def in_its_own_day(entry: Entry, fast: int) -> bool:
        """By this week's windows of the same weekday."""
        slots = week.schedule.by_check.get((week.days[(entry.day - week.start).days % 7], entry.check), ())
        return any(slot.opens <= entry.minute - fast <= slot.closes for slot in slots)

    ids = {entry.id for entry in week.entries}
    arrived = [
        there
        for entry in week.neighbours
        if entry.id not in ids and (there := moved(entry)) is not entry and not in_its_own_day(entry, drift[there.day])
    ]
    return replace(week, entries=(*map(moved, week.entries), *arrived))
