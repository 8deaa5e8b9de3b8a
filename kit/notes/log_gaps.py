"""The log as a source of doubt. It can make the reader stricter, and never supplies a fact."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS
from kit.notes.tagging import Tagged
from kit.rules.facts import Fact, NotTraded, OutOfService
from kit.rules.week import Slot, StoreWeek


def log_disagrees(facts: Sequence[Fact], week: StoreWeek) -> bool:
    """Checks were logged where a fact says that none could be, or the gap runs on past the fact."""
    waivers = [fact for fact in facts if isinstance(fact, OutOfService | NotTraded)]
    waived = {slot for fact in waivers for slot in _slots(fact, week)}
    if any(_logged(slot, week) for slot in waived):
        return True
    for fact in waivers:
        beside = {day + timedelta(step) for day in fact.days for step in (-1, 1)}.difference(fact.days)
        wider: list[OutOfService | NotTraded] = [replace(fact, days=(day,)) for day in beside]
        if isinstance(fact, NotTraded):
            wider += [NotTraded((part,), fact.days) for part in week.schedule.dayparts if part not in fact.dayparts]
        if any(_blank(set(_slots(more, week)) - waived, week) for more in wider):
            return True
    return False


def log_points_elsewhere(facts: Sequence[Fact], week: StoreWeek) -> bool:
    """A fact's own days were logged in full, while the same unit or daypart is blank on another day."""
    for fact in (fact for fact in facts if isinstance(fact, OutOfService | NotTraded)):
        days = (_slots(replace(fact, days=(day,)), week) for day in week.days if day not in fact.days)
        if all(_logged(slot, week) for slot in _slots(fact, week)) and any(_blank(slots, week) for slots in days):
            return True
    return False


def log_has_gap(tagged: Tagged, week: StoreWeek) -> bool:
    """Something is missing on a day that the note names, for a unit or daypart that it names or for the whole day."""
    days, units, dayparts = (tagged.meanings(*tags) for tags in (DAY_TAGS, UNIT_TAGS, DAYPART_TAGS))
    for day in (week.days[n] for n in days if 0 <= n <= 6):
        slots = [slot for slot in week.slots if slot.day == day]
        empty = [slot for slot in slots if not _logged(slot, week)]
        if len(empty) > len(slots) / 2 or any(
            units.intersection(slot.units) or week.schedule.dayparts.index(slot.daypart) in dayparts for slot in empty
        ):
            return True
    return False


def log_is_short(tagged: Tagged, week: StoreWeek) -> bool:
    """Anything at all is missing on a day that the note names."""
    days = {week.days[n] for n in tagged.meanings(*DAY_TAGS) if 0 <= n <= 6}
    return any(slot.day in days and not _logged(slot, week) for slot in week.slots)


def _slots(fact: OutOfService | NotTraded, week: StoreWeek) -> list[Slot]:
    if isinstance(fact, OutOfService):
        return [slot for slot in week.slots if slot.day in fact.days and slot.units == (fact.unit,)]
    return [slot for slot in week.slots if slot.day in fact.days and slot.daypart in fact.dayparts]


def _blank(slots: Collection[Slot], week: StoreWeek) -> bool:
    return bool(slots) and not any(_logged(slot, week) for slot in slots)


def _logged(slot: Slot, week: StoreWeek) -> bool:
    return any(
        entry.day == slot.day
        and entry.check == slot.check
        and entry.unit in slot.units
        and (entry.daypart == slot.daypart if entry.daypart else slot.opens <= entry.minute <= slot.closes)
        for entry in week.entries
    )
