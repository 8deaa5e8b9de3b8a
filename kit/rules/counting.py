"""R-1 to R-5: from a week and its facts to the three readings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from kit.base.dates import DAY
from kit.base.names import id_order
from kit.rules.facts import Fact, Miskeyed, Rescinded, drift_by_day
from kit.rules.limits import require_one_row
from kit.rules.plan.opened import NOTHING_FOLLOWED, Followed, follow
from kit.rules.waivers import waived_slots
from kit.rules.week import Entry, Schedule, Slot, StoreWeek

# Why an entry does not count
TIME, UNIT, MISKEYED, NO_SLOT = "time", "unit", "miskeyed", "no_slot"
_Shared = tuple[Entry, list[Slot], int]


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

    @property
    def counting(self) -> Sequence[Placed]:
        return [p for p in self.placed if p.entry.id not in self.not_counted] if self.not_counted else self.placed

    @property
    def filled(self) -> set[str]:
        """The slots that have a counting entry."""
        return {slot.id for _, slot, _ in self.counting if slot}

    @property
    def in_runs(self) -> Sequence[Placed]:
        """The counting entries, but for a re-check in its failure's own slot."""
        rechecks = self.followed.rechecks
        return [p for p in self.counting if p.entry.id not in rechecks] if rechecks else self.counting


def count(week: StoreWeek, facts: Sequence[Fact] = ()) -> Readings:
    """Raises InputError where a day has no governing range row, or two."""
    drift = drift_by_day(facts)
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
    placed = [each._replace(slot=None) if each.slot and each.entry.id in served else each for each in placed]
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
    schedule, known = week.schedule, {} if drift else week.schedule.holding
    followed = schedule.plan.followed
    placed: list[Placed] = []
    shared: list[_Shared] = []
    for entry in week.entries:
        when_and_what = entry[1:6]  # all but its id and reading
        if not drift and (only := known.get(when_and_what)):
            placed.append(tuple.__new__(Placed, (entry, only, entry.minute)))  # the constructor is slow
            continue
        if not drift and entry.check in followed and (entry.day, entry.check) not in schedule.by_check:
            placed.append(tuple.__new__(Placed, (entry, None, entry.minute)))
            continue
        slots = [s for s in schedule.by_check.get((entry.day, entry.check), ()) if entry.daypart in (None, s.daypart)]
        is_drifting = entry.day in drift and entry.id not in week.untimed
        minute = _real_minute(entry, slots, drift[entry.day]) if is_drifting else entry.minute
        holding = [slot for slot in slots if slot.opens <= minute <= slot.closes and entry.unit in slot.units]
        if len(holding) == 1:
            known[when_and_what] = holding[0]
            placed.append(Placed(entry, holding[0], minute))
        elif holding:
            shared.append((entry, holding, minute))
        else:
            placed.append(_outside_every_window(schedule, entry, slots, minute))
    if shared:
        taken = {p.slot.id for p in placed if p.slot and not _faults(*p) and p.entry.id not in miskeyed}
        placed += _shared_out(shared, taken | waived, miskeyed)
    return placed


def _real_minute(entry: Entry, slots: Sequence[Slot], fast: int) -> int:
    """A clock that is many hours off can make a printed time look like the night before or after its daypart."""
    minute, plain = entry.minute - fast, entry.minute % DAY - fast
    if entry.daypart is None or not slots or slots[0].opens <= minute <= slots[0].closes:
        return minute
    return plain if slots[0].opens <= plain <= slots[0].closes else minute


def _shared_out(shared: Sequence[_Shared], taken: set[str], miskeyed: set[str]) -> Iterator[Placed]:
    """On a minute that two windows share, the earlier slot that is still empty has the entry."""
    for entry, holding, minute in sorted(shared, key=lambda each: (each[2], id_order(each[0].id))):
        slot = next((slot for slot in holding if slot.id not in taken), holding[0])
        if entry.id not in miskeyed:
            taken.add(slot.id)
        yield Placed(entry, slot, minute)


def _outside_every_window(schedule: Schedule, entry: Entry, slots: list[Slot], minute: int) -> Placed:
    if late := [s for s in slots if entry.unit in s.units and is_by_grace(s, minute, schedule.plan.grace)]:
        return Placed(entry, late[-1], minute)
    if not slots and entry.check in schedule.plan.followed:
        return Placed(entry, None, minute)
    return _nearest(schedule, entry, slots, minute)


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
    drift = drift_by_day(facts)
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
