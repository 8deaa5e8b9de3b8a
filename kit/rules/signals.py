"""Things in a log that a desk wants to see, and that change no verdict."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations

from kit.base.dates import clock
from kit.base.text import some
from kit.rules.counting import Placed, Readings
from kit.rules.facts import say_days
from kit.rules.finding import Signal
from kit.rules.week import AT_ONCE, Entry, StoreWeek

FAILING_DAYS, DAYS_AT_ONCE = 3, 2


def late(week: StoreWeek, readings: Readings) -> Iterator[Signal]:
    """An entry counts only by grace. There is one signal for each daypart."""
    dayparts: dict[tuple[date, str, int], list[Placed]] = {}
    for placed in readings.placed if week.schedule.plan.grace else ():
        entry, slot, minute = placed
        if slot and minute > slot.closes and entry.id not in readings.not_counted:
            dayparts.setdefault((slot.day, slot.daypart, slot.closes), []).append(placed)
    for (day, daypart, closes), members in dayparts.items():
        entries, minutes = tuple(each.entry.id for each in members), max(each.minute for each in members) - closes
        came = f"{some(entries)} came up to {minutes} minutes after {clock(closes)}"
        sentence = f"{day:%a} {day} {daypart}: {came}, within grace."
        yield Signal("late", day, entries, sentence)


def repeat_failures(bad: Sequence[Entry]) -> Iterator[Signal]:
    units: dict[str, list[Entry]] = {}
    for entry in bad if len(bad) >= FAILING_DAYS else ():
        units.setdefault(entry.unit or entry.check, []).append(entry)
    for unit, entries in units.items():
        if len(days := sorted({entry.day for entry in entries})) >= FAILING_DAYS:
            sentence = f"{unit} has a reading out of range on {len(days)} days: {say_days(days)}."
            in_turn = sorted(entries, key=lambda entry: (entry.day, entry.minute, entry.id))
            yield Signal("repeat_failure", days[0], tuple(entry.id for entry in in_turn), sentence)


def filled_at_once(week: StoreWeek, readings: Readings) -> Iterator[Signal]:
    if not (week.schedule.has_close_dayparts or len(readings.not_counted) >= DAYS_AT_ONCE):
        return
    by_slot: dict[str, list[Placed]] = {}
    for placed in sorted(readings.placed, key=lambda placed: (placed.minute, placed.entry.id)):
        if placed.slot and placed.entry.id not in week.untimed:
            by_slot.setdefault(placed.slot.id, []).append(placed)
    days: dict[date, list[str]] = {}
    for ((day, _), one), ((other_day, _), other) in combinations(week.schedule.by_daypart.items(), 2):
        if (
            day == other_day
            and day not in days
            and (ids := _within_minutes([by_slot.get(s.id, []) for s in (*one, *other)]))
        ):
            days[day] = ids
    if len(days) >= DAYS_AT_ONCE:
        sentence = f"On {say_days(sorted(days))}, every check of two dayparts was entered within {AT_ONCE} minutes."
        yield Signal("filled_at_once", min(days), tuple(entry for ids in days.values() for entry in ids), sentence)


def _within_minutes(slots: Sequence[Sequence[Placed]]) -> list[str]:
    """An entry of each slot, if some ten minutes have one of them all."""
    for first in sorted({placed.minute for logged in slots for placed in logged}) if all(slots) else ():
        found = [next((p.entry.id for p in logged if first <= p.minute <= first + AT_ONCE), "") for logged in slots]
        if all(found):
            return found
    return []
