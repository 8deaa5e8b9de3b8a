"""The week that a live plant describes: a log that fits its truth, with faults of its own."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from itertools import product
from random import Random
from typing import Any

from corpus.live.kitchens import Kitchen, kitchen_named
from corpus.live.situations import Plant
from kit.base.dates import DAY
from kit.rules.facts import ClockDrift, Fact, Miskeyed, OutOfService, fact_from_dict
from kit.rules.waivers import waived_slots
from kit.rules.week import BlankRow, Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit


@cache
def schedule_of(name: str, start: date) -> Schedule:
    """As chain.yml would give it, with a slot for each unit."""
    kitchen, slots = kitchen_named(name), []
    for day, each in product((start + timedelta(n) for n in range(7)), kitchen.rounds):
        for unit in each.units:
            check = kitchen.units[unit]
            slot_id = f"{day}/{each.name}/{check}/{unit}".replace(" ", "_")
            slots.append(Slot(slot_id, day, each.name, check, each.opens, each.closes, (unit,), f"{check} on {unit}"))
    units = tuple(Unit(unit, unit.casefold(), check) for unit, check in kitchen.units.items())
    ranges = tuple(
        RangeRow(f"LIMITS/{check}".replace(" ", "_"), check, measure.scale, measure.low, measure.high, date.min)
        for check, measure in kitchen.checks.items()
    )
    return Schedule(tuple(slots), units, ranges, waive_part_days=True)


def planted_part(plant: Plant) -> tuple[StoreWeek, list[Fact]]:
    """A week with only the plant's own rows and text, and the facts that the text states."""
    kitchen, start = kitchen_named(plant["kitchen"]), date.fromisoformat(plant["week_start"])
    schedule, facts = schedule_of(kitchen.name, start), list(map(fact_from_dict, plant.get("facts", ())))
    entries, notes = [], []
    for number, row in enumerate(plant.get("rows", ())):
        entry, note = _row(f"E{number}", row, plant["text"] if number == plant.get("on") else "", kitchen, start)
        entries += [entry] if entry else []
        notes += [note] if note else []
        if plant.get("row_out"):
            slot = _slot_of(row, schedule, start)
            facts.append(OutOfService(row[2], (slot.day,), slot.opens, slot.closes % DAY))
    if "written" in plant:
        notes.append(Note(plant["text"], written=start + timedelta(plant["written"])))
    if "miskeyed" in plant:
        facts.append(Miskeyed(f"E{plant['miskeyed']}"))
    week = StoreWeek(plant["id"], plant["id"], start, schedule, tuple(entries), tuple(notes), dated_by_clock=True)
    return week, facts


def whole_week(plant: Plant) -> tuple[StoreWeek, list[Fact]]:
    """With every other slot logged, but for a slip now and then that no text speaks of."""
    week, facts = planted_part(plant)
    kitchen, rng = kitchen_named(plant["kitchen"]), Random(plant["id"])
    entries, notes = list(week.entries), list(week.notes)
    chatter = list(zip(plant.get("chatter", ()), plant.get("chatter_texts", ()), strict=True))
    for number, (place, text) in enumerate(chatter, 10):
        if len(place) == 1:
            notes.append(Note(text, written=week.days[place[0]]))
        else:
            entry, note = _row(f"E{number}", place, text, kitchen, week.start)
            assert entry and note
            entries.append(entry)
            notes.append(note)
    rows = [*plant.get("rows", ()), *(place for place, _ in chatter if len(place) > 1)]
    left = {_slot_of(row, week.schedule, week.start).id for row in rows} | waived_slots(week, facts)
    gaps = {(week.days[day], daypart, unit) for day, daypart, unit in plant.get("gaps", ())}
    usual = [slot for slot in week.slots if slot.id not in left and (slot.day, slot.daypart, slot.units[0]) not in gaps]
    missed, failed = (rng.choice(usual) if usual and rng.random() < share else None for share in (0.2, 0.12))
    drift = {day: fact.minutes_fast for fact in facts if isinstance(fact, ClockDrift) for day in fact.days}
    for number, slot in enumerate((slot for slot in usual if slot is not missed), 100):
        measure, fast = kitchen.measure(slot.units[0]), drift.get(slot.day, 0)
        real = rng.randint(slot.opens + 3, slot.closes - 3)
        if fast and rng.random() < 0.4:  # near enough to the window's edge for the clock to matter
            real = slot.closes - rng.randint(1, 12) if fast > 0 else slot.opens + rng.randint(1, 12)
        reading = measure.bad(rng) if slot is failed else measure.good(rng)
        entries.append(Entry(f"E{number}", slot.day, real + fast, None, slot.check, slot.units[0], reading))
    return replace(week, entries=tuple(entries), notes=tuple(notes)), facts


def _row(entry_id: str, row: list[Any], text: str, kitchen: Kitchen, start: date) -> tuple[Entry | None, Note | None]:
    (offset, minute, unit, reading), check = row, kitchen.units[row[2]]
    day = start + timedelta(offset)
    if reading is None:
        return None, Note(text, written=day, blank=BlankRow(minute, None, check, unit, text))
    entry = Entry(entry_id, day, minute, None, check, unit, Decimal(reading))
    return entry, Note(text, entry_id, day) if text else None


def _slot_of(row: list[Any], schedule: Schedule, start: date) -> Slot:
    day, minute, unit, _ = row
    own = (slot for slot in schedule.slots if slot.day == start + timedelta(day) and slot.units == (unit,))
    return min(own, key=lambda slot: max(slot.opens - minute, minute - slot.closes))
