"""The week that a plant describes: a log that fits its facts, with faults of its own."""

import random
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from corpus.wordings.plant import CHECKS, Plant, layouts, minutes
from kit.base.dates import DAY
from kit.rules.counting import count
from kit.rules.facts import ClockDrift, Fact, NotTraded, OutOfService, fact_from_dict
from kit.rules.week import Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit, near_window

TABLE_DATE = date(2025, 1, 1)


def facts_in_week(plant: Plant, which: str = "facts") -> list[Fact]:
    start = date.fromisoformat(plant["week_start"])
    week = {str(start + timedelta(n)) for n in range(7)}
    cut = [fact | {"days": sorted(week.intersection(fact.get("days", [])))} for fact in plant.get(which, [])]
    return [fact_from_dict(fact) for fact in cut]


def build_week(plant: Plant, notes: list[str], file: str = "FSW-0") -> StoreWeek:
    rng = random.Random(plant["id"])
    start = date.fromisoformat(plant["week_start"])
    schedule = _schedule(plant, start)
    empty = StoreWeek(file, f"ST-{file[4:]}", start, schedule, (), tuple(map(Note, notes)))
    facts = facts_in_week(plant)
    # What a note only seems to say shows in the log too, so that the log never tells a fact from a look-alike.
    seeming = [*facts, *facts_in_week(plant, "first_said"), *map(fact_from_dict, filter(None, [plant.get("seems")]))]
    seeming += [_day_longer(fact, rng) for fact in facts if rng.random() < 0.15]
    gaps = set(count(empty, seeming).waived) if rng.random() < 0.93 else set()
    gaps |= {rng.choice(schedule.slots).id} if rng.random() < 0.2 else set()
    drift = {day: f.minutes_fast for f in facts if isinstance(f, ClockDrift) for day in f.days}
    edgy = {day: f.minutes_fast for f in seeming if isinstance(f, ClockDrift) for day in f.days} | drift
    pair, entries = plant.get("pair"), []
    for number, slot in enumerate(schedule.slots):
        if pair and (str(slot.day), slot.daypart, slot.units[0]) == (pair["day"], pair["daypart"], pair["unit"]):
            for entry_id, time, reading in pair["entries"]:
                at = near_window(minutes(time), slot.opens, slot.closes)
                entries.append(Entry(entry_id, slot.day, at, slot.daypart, slot.check, slot.units[0], Decimal(reading)))
        elif slot.id not in gaps:
            real = rng.randint(slot.opens + 20, slot.closes - 20)
            if slot.day in edgy and slot is schedule.by_check[slot.day, slot.check][0]:
                real = (slot.closes if edgy[slot.day] > 0 else slot.opens) + rng.randint(-6, 6)
            at = real + drift.get(slot.day, 0)
            entries.append(
                Entry(f"CK-{100 + number}", slot.day, at, slot.daypart, slot.check, slot.units[0], _reading(slot, rng))
            )
    return StoreWeek(empty.file, empty.store, start, schedule, tuple(entries), empty.notes)


def _day_longer(fact: Fact, rng: random.Random) -> Fact:
    if not isinstance(fact, OutOfService | NotTraded):
        return fact
    days = (rng.choice([fact.days[0] - timedelta(1), fact.days[-1] + timedelta(1)]),)
    return OutOfService(fact.unit, days) if isinstance(fact, OutOfService) else NotTraded(fact.dayparts, days)


def _reading(slot: Slot, rng: random.Random) -> Decimal:
    """Inside the table's range, which may be outside a bulletin's; now and then outside both."""
    _, low, high, _, _ = CHECKS[slot.check]
    return Decimal(high * 10 + 15 if rng.random() < 0.003 else rng.randint(low * 10, high * 10)).scaleb(-1)


def _schedule(plant: Plant, start: date) -> Schedule:
    layout: dict[str, Any] = layouts()[plant["layout"]]
    units = tuple(Unit(*unit) for unit in layout["units"])
    slots: list[Slot] = []
    for day in (start + timedelta(n) for n in range(7)):
        for name, window, positions in layout["dayparts"]:
            opens, closes = map(minutes, window.split("-"))
            for code, _, check in (units[position] for position in positions):
                times = opens, closes + DAY * (closes < opens)
                slots.append(Slot(f"RQ-{100 + len(slots)}", day, name, check, *times, (code,), check))
    ranges = []
    for number, unit in enumerate(units, 1):
        scale, low, high, _, _ = CHECKS[unit.serves]
        ranges.append(RangeRow(f"RG-{number}", unit.serves, scale, Decimal(low), Decimal(high), TABLE_DATE))
    if bulletin := plant.get("bulletin"):
        scale, _, _, low, high = CHECKS[bulletin["check"]]
        effective = date.fromisoformat(bulletin["effective"])
        ranges.append(
            RangeRow("RG-4", bulletin["check"], scale, Decimal(low), Decimal(high), effective, bulletin["name"])
        )
    return Schedule(tuple(slots), units, tuple(ranges))
