"""Putting a sketch to the real rules."""

from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from kit.rules.answer import Answer
from kit.rules.facts import ClockDrift, Fact, Miskeyed, OutOfService
from kit.rules.judge import judge
from kit.rules.standard import Standard, load_standard
from kit.rules.week import Entry, RangeRow, Schedule, Slot, StoreWeek, Unit
from tools.census.spaces import HIGH, LOW, Sketch

DAY = date(2026, 6, 8)


class Trial(NamedTuple):
    week: StoreWeek
    facts: tuple[Fact, ...]
    standard: Standard
    review: tuple[str, ...] = ()

    def result(self) -> dict[str, Any]:
        return judge(self.week, Answer(facts=self.facts, review=self.review), self.standard).as_dict()


def _tenths(reading: int) -> Decimal:
    return Decimal(reading) / 10


def trial_of(sketch: Sketch) -> Trial:
    """Each slot has a unit of its own, so that an outage waives it alone."""
    slots, units, entries = [], [], []
    facts: list[Fact] = [ClockDrift(sketch.fast, (DAY,))] if sketch.fast else []
    for place in sketch.places:
        unit = f"EQ-{place.id}"
        slots.append(Slot(place.id, DAY, place.daypart, place.check, *place.window, (unit,), place.check))
        units.append(Unit(unit, "fridge", place.check))
        facts += [OutOfService(unit, (DAY,))] * place.waived
        for row in place.rows:
            used = unit if row.registered else "EQ-X"
            entries.append(Entry(row.id, DAY, row.printed, place.daypart, place.check, used, _tenths(row.reading)))
            facts += [Miskeyed(row.id)] * row.miskeyed
    ranges = tuple(RangeRow(f"RG-{check}", check, "degF", _tenths(LOW), _tenths(HIGH), DAY) for check in "AB")
    previous = {} if sketch.last_week is None else dict.fromkeys("AB", _tenths(sketch.last_week))
    schedule = Schedule(tuple(slots), tuple(units), ranges)
    return Trial(StoreWeek("CENSUS", "ST-1", DAY, schedule, (*entries,), previous=previous), (*facts,), load_standard())
