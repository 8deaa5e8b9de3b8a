"""One small week that tests bend: two dayparts of two checks, every slot filled and in range."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from kit.rules.answer import Answer
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit

MON, TUE, WED, THU, FRI, SAT, SUN = DAYS = [date(2026, 6, 8) + timedelta(n) for n in range(7)]
UNITS = (
    Unit("EQ-C1", "cold rail, make line", "COLD-HOLD-TEMP"),
    Unit("EQ-H1", "hot well, front counter", "HOT-HOLD-TEMP"),
)
RANGES = (
    RangeRow("RG-1", "COLD-HOLD-TEMP", "degF", Decimal(33), Decimal(41), date(2026, 1, 1)),
    RangeRow("RG-2", "HOT-HOLD-TEMP", "degF", Decimal(135), Decimal(175), date(2026, 1, 1)),
)
WINDOWS = {"OPENING": (330, 630), "CLOSING": (1140, 1410)}


def week(*notes, without=(), change=None, add=(), ranges=(), **fields):
    """Slots are S0 to S27 and entries E0 to E27: four a day, cold before hot, opening before closing."""
    places = [(day, part, unit) for day in DAYS for part in WINDOWS for unit in UNITS]
    slots = [Slot(f"S{n}", d, p, u.serves, *WINDOWS[p], (u.code,), u.serves) for n, (d, p, u) in enumerate(places)]
    entries = [
        Entry(f"E{n}", s.day, s.opens + 60, s.daypart, s.check, s.units[0], (150 if n % 2 else 34) + Decimal(n) / 10)
        for n, s in enumerate(slots)
    ]
    entries = [e._replace(**(change or {}).get(e.id, {})) for e in entries if e.id not in without]
    schedule = Schedule(tuple(slots), UNITS, (*RANGES, *ranges))
    built = StoreWeek("W-1", "ST-1", MON, schedule, (*entries, *add), tuple(map(Note, notes)), previous={})
    return replace(built, **fields)


def result(store_week, *facts):
    """The result row of a week under the given facts."""
    return judge(store_week, Answer(facts=facts), load_standard()).as_dict()
