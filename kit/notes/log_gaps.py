"""The log as a source of doubt. It can make the reader stricter, and never supplies a fact."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import dropwhile, takewhile

from kit.base.dates import DAY
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.rows import is_fine
from kit.notes.tagging import Tagged
from kit.rules.facts import Fact, NotTraded, OutOfService, Waiver, is_timed
from kit.rules.waivers import Cover, cover
from kit.rules.week import Slot, StoreWeek


def log_disagrees(facts: Sequence[Fact], week: StoreWeek) -> bool:
    """Checks were logged where a fact says that none could be, or the gap runs on past the fact."""
    waivers = [fact for fact in facts if isinstance(fact, OutOfService | NotTraded)]
    waived = {slot for fact in waivers for slot in _slots(fact, week)}
    if any(_logged(slot, week) for slot in waived):
        return True
    for fact in (fact for fact in waivers if not is_timed(fact)):
        beside = {day + timedelta(step) for day in fact.days for step in (-1, 1)}.difference(fact.days)
        wider: list[OutOfService | NotTraded] = [replace(fact, days=(day,)) for day in beside]
        if isinstance(fact, NotTraded):
            wider += [NotTraded((part,), fact.days) for part in week.schedule.dayparts if part not in fact.dayparts]
        if any(_blank(set(_slots(more, week)) - waived, week) for more in wider):
            return True
    return False


def was_logged(fact: Waiver, week: StoreWeek) -> bool:
    return any(_logged(slot, week) for slot in _slots(fact, week))


def log_agrees(facts: Sequence[Fact], week: StoreWeek) -> bool:
    """Each fact is an outage or closure that accounts for a gap, and for all of it."""
    each_has_a_gap = all(isinstance(fact, Waiver) and _blank(_slots(fact, week), week) for fact in facts)
    return each_has_a_gap and not log_disagrees(facts, week)


def log_points_elsewhere(facts: Sequence[Fact], week: StoreWeek) -> bool:
    """A fact's own slots were logged in full, while they are blank on another day, or for another unit."""
    out = {fact.unit for fact in facts if isinstance(fact, OutOfService)}
    for outage in (fact for fact in facts if isinstance(fact, OutOfService)):
        own, others = _slots(outage, week), (replace(outage, unit=u.code) for u in week.units if u.code not in out)
        if own and all(_logged(s, week) for s in own) and any(_blank(_slots(each, week), week) for each in others):
            return True
    for fact in (fact for fact in facts if isinstance(fact, OutOfService | NotTraded) and not is_timed(fact)):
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


def _slots(fact: Waiver, week: StoreWeek) -> list[Slot]:
    own = (slot for slot in week.slots if isinstance(fact, NotTraded) or slot.units == (fact.unit,))
    return [slot for slot in own if cover(fact, slot) > Cover.PART]


def _blank(slots: Collection[Slot], week: StoreWeek) -> bool:
    return bool(slots) and not any(_logged(slot, week) for slot in slots)


def _logged(slot: Slot, week: StoreWeek) -> bool:
    closes = slot.closes + week.schedule.plan.grace.get(slot.id, 0)
    return any(
        entry.unit in slot.units
        and (entry.daypart == slot.daypart if entry.daypart else slot.opens <= entry.minute <= closes)
        for entry in week.entries_by_check.get((slot.day, slot.check), ())
    )


def gap_on(days: Collection[int], tagged: Tagged, week: StoreWeek) -> bool:
    """As `log_has_gap`, on other days than those that the note was taken to name."""
    others = (m for m in tagged.mentions if m.tag not in DAY_TAGS)
    return log_has_gap(tagged._replace(mentions=(*others, Mention(0, 0, Tag.DAYS, tuple(days), ""))), week)


def could_be_excused(days: Collection[int], units: Collection[str], week: StoreWeek) -> bool:
    """Whether a waiver on these days and units, or on any where none is given, could remove a finding."""
    if week.schedule.plan.followed:  # which slots its entries open is for the rules to say
        return True
    slots = [s for s in week.slots if (s.day - week.start).days in days and (not units or set(units) & set(s.units))]
    entries = [e for s in slots for e in week.entries_by_check.get((s.day, s.check), ()) if e.unit in s.units]
    return not all(_logged(slot, week) for slot in slots) or not all(is_fine(entry, week) for entry in entries)


def until_next_logged(outage: OutOfService, week: StoreWeek) -> OutOfService:
    """An outage with no end, as far as the unit's first entry after the gap that it began."""
    own = sorted(
        (s for s in week.slots if outage.unit in s.units and s.day >= outage.days[0]), key=lambda s: (s.day, s.opens)
    )
    gap = list(takewhile(lambda slot: not _logged(slot, week), dropwhile(lambda slot: _logged(slot, week), own)))
    if not gap or gap[0].day > outage.days[-1] + timedelta(1):
        return outage
    first, last = gap[0], gap[-1]
    days = tuple(day for day in week.days if first.day <= day <= last.day)
    begins_late = any(slot.day == first.day for slot in own[: own.index(first)])
    ends_early = any(slot.day == last.day for slot in own[own.index(last) + 1 :])
    return OutOfService(
        outage.unit, days, first.opens if begins_late else None, last.closes % DAY if ends_early else None
    )
