"""R-4: which slots an outage or a closure waives, and which it only touches."""

import math
from collections.abc import Iterator, Sequence
from datetime import timedelta
from enum import IntEnum

from kit.base.dates import DAY
from kit.rules.facts import Fact, NotTraded, OutOfService, SlotWaived, Waiver, describe, is_timed
from kit.rules.week import PART_DAY, Referral, Slot, StoreWeek


class Cover(IntEnum):
    """How much of a slot a fact takes away."""

    NONE = 0
    PART = 1  # some of its window
    WINDOW = 2  # all of its window, within part of a day
    DAY = 3


def cover(fact: Waiver, slot: Slot) -> Cover:
    if isinstance(fact, NotTraded) and slot.daypart not in fact.dayparts:
        return Cover.NONE
    if not is_timed(fact):
        return Cover.DAY if slot.day in fact.days else Cover.NONE
    # In minutes from the slot's own midnight, since last night's window can run on into the fact's first day.
    first, last = ((day - slot.day).days * DAY for day in (fact.days[0], fact.days[-1]))
    if (fact.since is None and first > 0) or (fact.until is None and last < 0):
        return Cover.NONE
    begins = -math.inf if fact.since is None else first + fact.since
    ends = math.inf if fact.until is None else last + fact.until
    ends += DAY if ends <= begins else 0
    if slot.closes <= begins or ends <= slot.opens or (first <= 0 <= last and slot.day not in fact.days):
        return Cover.NONE
    if slot.opens < begins or ends < slot.closes:
        return Cover.PART
    return Cover.DAY if begins <= 0 and ends >= DAY else Cover.WINDOW


def _covers(facts: Sequence[Fact], slot: Slot) -> tuple[Cover, Cover]:
    """By closures, and by outages. A slot that any of several units can satisfy is out only as far as all are."""
    closed = max((cover(fact, slot) for fact in facts if isinstance(fact, NotTraded)), default=Cover.NONE)
    outages = [fact for fact in facts if isinstance(fact, OutOfService)]
    each = (max((cover(f, slot) for f in outages if f.unit == unit), default=Cover.NONE) for unit in slot.units)
    return closed, min(each, default=Cover.NONE) if outages else Cover.NONE


def waived_slots(week: StoreWeek, facts: Sequence[Fact]) -> frozenset[str]:
    waived = {fact.slot for fact in facts if isinstance(fact, SlotWaived)}.intersection(s.id for s in week.slots)
    days = {day - timedelta(n) for fact in facts if isinstance(fact, Waiver) for day in fact.days for n in (0, 1)}
    enough = Cover.WINDOW if week.schedule.waive_part_days else Cover.DAY
    for slot in (slot for slot in week.slots if slot.day in days):
        closed, out = _covers(facts, slot)
        if closed >= Cover.WINDOW or out >= enough:
            waived.add(slot.id)
    return frozenset(waived)


def part_day_questions(facts: Sequence[Fact], empty: Sequence[Slot]) -> Iterator[Referral]:
    """A fact with times that touches a slot without waiving it needs a person only if that slot is empty."""
    for fact in (fact for fact in facts if isinstance(fact, Waiver) and is_timed(fact)):
        own = [slot for slot in empty if isinstance(fact, NotTraded) or fact.unit in slot.units]
        if touched := [slot for slot in own if cover(fact, slot) and max(_covers(facts, slot))]:
            whole = all(cover(fact, slot) > Cover.PART for slot in touched)
            why = "`waive_part_days` is not set" if whole else "that covers only part of a window"
            ids = ", ".join(slot.id for slot in touched)
            question = f"It is said that {describe(fact)}, but {why}. Are these empty slots waived: {ids}?"
            yield Referral(PART_DAY, f"{describe(fact)}: {ids}", question)
