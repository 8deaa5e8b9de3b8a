"""When a store was shut or a unit out, as stretches of a week's minutes. They waive the slots that entries open."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from kit.base.dates import DAY
from kit.rules.facts import Fact, NotTraded, OutOfService, Waiver, is_timed
from kit.rules.week import StoreWeek


class Stoppage(NamedTuple):
    """One that `waives` needs no person where it covers a slot whole. `days` is set for one of whole trading days."""

    begins: int
    ends: int
    waives: bool
    days: Collection[date] = ()


def stoppages(week: StoreWeek, facts: Sequence[Fact], units: Collection[str]) -> list[Stoppage]:
    """Closures, and the times at which all of these units were out."""
    found = [each for fact in facts if isinstance(fact, NotTraded) for each in _of(fact, week)]
    outages = [
        [s for f in facts if isinstance(f, OutOfService) and f.unit == unit for s in _of(f, week)] for unit in units
    ]
    shared = outages[0] if outages else []
    for others in outages[1:]:
        pairs = (
            (one, other) for one in shared for other in others if one.begins < other.ends and other.begins < one.ends
        )
        shared = [
            Stoppage(max(a.begins, b.begins), min(a.ends, b.ends), a.waives and b.waives, set(a.days) & set(b.days))
            for a, b in pairs
        ]
    return found + shared


def _of(fact: Waiver, week: StoreWeek) -> Iterator[Stoppage]:
    midnights = [(day - week.start).days * DAY for day in fact.days]
    if isinstance(fact, NotTraded) and not set(fact.dayparts) >= set(week.schedule.dayparts):
        for slot in (slot for slot in week.slots if slot.day in fact.days and slot.daypart in fact.dayparts):
            midnight = (slot.day - week.start).days * DAY
            yield Stoppage(midnight + slot.opens, midnight + slot.closes, True)
    elif is_timed(fact) and midnights:
        begins, ends = midnights[0] + (fact.since or 0), midnights[-1] + (DAY if fact.until is None else fact.until)
        waives = isinstance(fact, NotTraded) or week.schedule.waive_part_days
        yield Stoppage(begins, ends + DAY * (ends <= begins), waives)
    else:
        yield from (Stoppage(at, at + DAY, True, (day,)) for at, day in zip(midnights, fact.days, strict=True))


def remaining(begins: int, ends: int, taken: Sequence[Stoppage]) -> list[tuple[int, int]]:
    """What is left of a stretch."""
    left = []
    for each in sorted(taken, key=lambda each: each.begins):
        if each.begins < ends and begins < each.ends:
            left.append((begins, each.begins))
            begins = each.ends
    return [(first, last) for first, last in (*left, (begins, ends)) if first < last]
