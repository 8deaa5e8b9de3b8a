"""A clean week, and the things that can be planted in it.

Each planting changes the log and writes down what that does to the key. No rule and no reader is asked.
"""

from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple, Self

from corpus.patterns import SUN, Pattern
from kit.base.dates import DAY
from kit.rules.week import Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit

MISSING, UNRECORDED, LATE, OUT_OF_RANGE, RUN = LADDER = (
    "DAYPART-MISSING",
    "NOT-RECORDED",
    "OUT-OF-WINDOW",
    "READING-OUT-OF-RANGE",
    "IDENTICAL-RUN",
)
FIRST, SECOND, LAST = 0, 1, -1
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Spoken(NamedTuple):
    """A date as a note writes it."""

    iso: str
    dm: str
    md: str


def _minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:])


class Plant:
    """Ordinary readings stay between 30% and 70% of their range, and ordinary times near mid-window."""

    def __init__(self, number: int, pattern: Pattern, monday: date, random: Random) -> None:
        self.number, self.pattern, self.random = number, pattern, random
        self.start = monday - timedelta(pattern.first_day == SUN)
        self.dates = {day.weekday(): day for day in (self.start + timedelta(n) for n in range(7))}
        self.slots: list[Slot] = []
        for day in (day for day in self.dates.values() if day.weekday() not in pattern.closed):
            for daypart, (opens, closes, checks) in pattern.dayparts.items():
                window = _minutes(opens), _minutes(closes) + DAY * (closes < opens)
                for check in checks:
                    slot_id, unit = f"RQ-{100 + number}{len(self.slots):02}", pattern.checks[check].unit
                    self.slots.append(Slot(slot_id, day, daypart, check, *window, (unit,), check))
        self.ranges = [
            RangeRow(f"RG-{number:04}-{n}", name, check.scale, check.low, check.high, date(2026, 1, 1))
            for n, (name, check) in enumerate(pattern.checks.items(), 1)
        ]
        self.previous = {name: check.at(self._between(30, 70)) for name, check in pattern.checks.items()}
        self.log = {slot: self._entry(n, slot) for n, slot in enumerate(self.slots)}
        self.second_entries: list[Entry] = []
        self.notes: list[dict[str, str]] = []
        self.words: dict[str, Any] = {}  # what a note's wording may refer to
        self.facts: list[dict[str, Any]] = []
        self.not_counted: set[str] = set()
        self.waived: set[Slot] = set()
        self.unsatisfied: set[Slot] = set()
        self.rescinded_rows: set[str] = set()
        self.found: set[str] = set()
        self.traps: list[str] = []

    def _between(self, low: int, high: int) -> int:
        """Only `random()` is promised to give the same numbers in every version of Python."""
        return low + int(self.random.random() * (high - low + 1))

    def _entry(self, n: int, slot: Slot) -> Entry:
        minute = (slot.opens + slot.closes) // 2 + self._between(-35, 35)
        unit, reading = slot.units[0], self._reading(slot.check, self._between(30, 70))
        return Entry(f"CK-{700 + self.number}{n:02}", slot.day, minute, slot.daypart, slot.check, unit, reading)

    def _reading(self, check: str, percent: int) -> Decimal:
        return self.pattern.checks[check].at(percent)

    def _slot(self, check: str, day: int, which: int = FIRST) -> Slot:
        slot = [slot for slot in self.slots if (slot.check, slot.day) == (check, self.dates[day])][which]
        self._mention(check)
        self.words |= {"part": slot.daypart.lower(), "entry": self.log[slot].id}
        return slot

    def _daypart(self, which: int, days: tuple[int, ...]) -> list[Slot]:
        name = list(self.pattern.dayparts)[which]
        self.words["part"] = name.lower()
        return [slot for slot in self.slots if slot.daypart == name and slot.day.weekday() in days]

    def _mention(self, check: str) -> None:
        unit = self.pattern.checks[check]
        self.words |= {"code": unit.unit, "unit": unit.description.split(",")[0]}

    def _change(self, slot: Slot, **values: Any) -> None:
        self.log[slot] = self.log[slot]._replace(**values)

    def _remove(self, slots: list[Slot], found: str | None) -> None:
        """The slots lose their entries: with a finding, or else under a waiver."""
        for slot in slots:
            del self.log[slot]
        if found:
            self.found.add(found)
        (self.unsatisfied if found else self.waived).update(slots)

    def _discount(self, slot: Slot, found: str) -> None:
        self.not_counted.add(self.log[slot].id)
        self.unsatisfied.add(slot)
        self.found.add(found)

    def _iso(self, days: tuple[int, ...]) -> list[str]:
        return sorted(str(self.dates[day]) for day in days)

    # What the log alone shows

    def empty_daypart(self, which: int, *days: int) -> Self:
        self._remove(self._daypart(which, days), MISSING)
        return self

    def late_daypart(self, which: int, day: int) -> Self:
        for slot in self._daypart(which, (day,)):
            self._change(slot, minute=slot.closes + self._between(5, 25))
            self._discount(slot, LATE)
        self.found.add(MISSING)
        return self

    def gap(self, check: str, *days: int) -> Self:
        self._mention(check)
        self._remove([s for s in self.slots if s.check == check and s.day.weekday() in days], UNRECORDED)
        return self

    def wrong_unit(self, check: str, day: int) -> Self:
        self._change(slot := self._slot(check, day), unit="EQ-X9")
        self._discount(slot, UNRECORDED)
        return self.trap("wrong_unit")

    def late(self, check: str, day: int, minutes: int, which: int = FIRST) -> Self:
        """Minutes after the window closes; if negative, before it opens."""
        slot = self._slot(check, day, which)
        self._change(slot, minute=(slot.closes if minutes > 0 else slot.opens) + minutes)
        self._discount(slot, LATE)
        return self

    def on_edges(self, check: str, day: int) -> Self:
        first, last = self._slot(check, day), self._slot(check, day, LAST)
        self._change(first, minute=first.opens)
        self._change(last, minute=last.closes)
        return self.trap("on_window_edge")

    def reads(self, check: str, day: int, percent: int, *, out_of_range: bool) -> Self:
        self._change(self._slot(check, day), reading=self._reading(check, percent))
        if out_of_range:
            self.found.add(OUT_OF_RANGE)
        return self.trap("on_bound") if percent in (0, 100) else self

    def one_step_over(self, check: str, day: int) -> Self:
        limits = self.pattern.checks[check]
        self._change(self._slot(check, day), reading=limits.high + limits.step)
        self.found.add(OUT_OF_RANGE)
        return self.trap("one_step_over")

    def equal_readings(self, check: str, count: int, *, run: bool, from_last_week: bool = False) -> Self:
        skip, reading = 0 if from_last_week else 1, self._reading(check, 25)
        for slot in [slot for slot in self.slots if slot.check == check][skip : skip + count]:
            self._change(slot, reading=reading)
        if from_last_week:
            self.previous[check] = reading
            self.trap("run_from_last_week")
        if run:
            self.found.add(RUN)
        return self if run else self.trap("one_short_of_a_run")

    def bulletin(self, check: str, day: int, weeks_on: int = 0) -> Self:
        """It narrows the range to the part between 20% and 80%."""
        name, limits = f"BL-{10 + self.number}", self.pattern.checks[check]
        row, effective = f"RG-{self.number:04}-{len(self.ranges) + 1}", self.dates[day] + timedelta(7 * weeks_on)
        self.ranges.append(RangeRow(row, check, limits.scale, limits.at(20), limits.at(80), effective, name))
        self.words |= {"bulletin": name, "row": row}
        return self

    def second_entry(self, check: str, day: int, percent: int, *, miskeyed: bool) -> Self:
        """The slot's first entry reads out of range, and a second one follows it in range."""
        slot = self._slot(check, day)
        second = self._entry(90, slot)._replace(minute=self.log[slot].minute + self._between(3, 12))
        self._change(slot, reading=self._reading(check, percent))
        self.second_entries.append(second)
        self.words["retake"] = second.id
        if miskeyed:
            self.not_counted.add(self.log[slot].id)
            self.facts.append({"kind": "miskeyed", "entry": self.log[slot].id})
        else:
            self.found.add(OUT_OF_RANGE)
        return self

    # What only a note can tell

    def outage(self, check: str, *days: int) -> Self:
        self._mention(check)
        self._remove([s for s in self.slots if s.check == check and s.day.weekday() in days], None)
        self.facts.append({"kind": "out_of_service", "unit": self.words["code"], "days": self._iso(days)})
        return self

    def not_traded(self, which: int | None, *days: int) -> Self:
        """One daypart, or with None the whole day."""
        whole = [slot for slot in self.slots if slot.day.weekday() in days]
        self._remove(slots := whole if which is None else self._daypart(which, days), None)
        dayparts = list(dict.fromkeys(slot.daypart for slot in slots))
        self.facts.append({"kind": "not_traded", "dayparts": dayparts, "days": self._iso(days)})
        return self

    def drift(self, fast: int, *days: int, into: str | None = None, out_of: str | None = None) -> Self:
        """On the first day, putting the clock right moves an entry of one check into its window, or out of it."""
        sign = 1 if fast > 0 else -1
        if into:
            slot = self._slot(into, days[0])
            self._change(slot, minute=(slot.closes if fast > 0 else slot.opens) - 8 * sign)
            self.trap("drift_moves_in")
        if out_of:
            self.late(out_of, days[0], -8 * sign).trap("drift_moves_out")
        for slot in (slot for slot in self.slots if slot.day.weekday() in days):
            self._change(slot, minute=self.log[slot].minute + fast)
        self.facts.append({"kind": "clock_drift", "minutes_fast": fast, "days": self._iso(days)})
        return self

    def rescinded(self) -> Self:
        self.rescinded_rows.add(self.words["row"])
        self.facts.append({"kind": "rescinded", "row": self.words["row"]})
        return self

    def trap(self, name: str) -> Self:
        self.traps += [name] * (name not in self.traps)
        return self

    def note(self, wording: str, role: str = "", **labels: str) -> Self:
        days = {
            f"{prefix}{_WEEKDAYS[weekday]}": day + timedelta(offset)
            for weekday, day in self.dates.items()
            for prefix, offset in (("last_", -7), ("", 0), ("next_", 7))
        }
        spoken = {name: Spoken(str(d), f"{d.day} {d:%B}", f"{d:%B} {d.day}") for name, d in days.items()}
        role = role or ("fact" if self.facts else "look_alike")
        self.notes.append({"text": wording.format(**spoken, **self.words), "role": role, **labels})
        return self

    # What comes out

    def week(self) -> StoreWeek:
        units = tuple(Unit(check.unit, check.description, name) for name, check in self.pattern.checks.items())
        entries = sorted([*self.log.values(), *self.second_entries], key=lambda e: (e.day, e.minute, e.id))
        schedule = Schedule(tuple(self.slots), units, tuple(self.ranges))
        notes = tuple(Note(note["text"]) for note in self.notes)
        return StoreWeek(f"FSW-{self.number:04}", f"ST-{400 + self.number}", self.start, schedule, (*entries,), notes)

    def key(self) -> dict[str, Any]:
        exceptions = [word for word in LADDER if word in self.found]
        return {
            "status": "decided",
            "facts": self.facts,
            "not_counted": sorted(self.not_counted),
            "waived": sorted(slot.id for slot in self.waived),
            "ranges": sorted(row.id for row in self.ranges if row.id not in self.rescinded_rows),
            "slots_satisfied": len(self.slots) - len(self.waived) - len(self.unsatisfied),
            "exceptions": exceptions,
            "verdict": exceptions[0] if exceptions else "COMPLETE",
            "traps": self.traps + ["two_findings"] * (len(exceptions) == 2),
            "planted_notes": self.notes,
        }
