"""One week as trends count it, and as a store's record lists it."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from kit.base.dates import DAY, clock
from kit.base.json_text import Row
from kit.base.scales import shown
from kit.rules.answer import PERSON
from kit.rules.counting import MISKEYED, NO_SLOT, TIME, UNIT, Placed
from kit.rules.facts import Fact, describe
from kit.rules.findings import Outcome
from kit.rules.judge import Result
from kit.rules.limits import row_for
from kit.rules.opened import DOUBT, FAILED, LATE, MET, MISSED, OPEN, WAIVED
from kit.rules.opened_findings import story
from kit.rules.waivers import waived_slots
from kit.rules.week import Slot, StoreWeek
from kit.view.wording import Wording, capital

_NOT_COUNTED = {
    MISKEYED: ("void", "Keyed in error"),
    UNIT: ("void", "Taken on another unit"),
    TIME: ("late", "Outside its window"),
    NO_SLOT: ("void", "No check was due"),
}
_OPENED = {
    **dict.fromkeys((MISSED, DOUBT), ("missing", "Not recorded")),
    **{LATE: ("late", "Late"), WAIVED: ("waived", "Excused"), OPEN: ("void", "Still open when the export ends")},
}


class Counts(NamedTuple):
    """`late` checks came after their window, within grace or not. `failing` counts bad readings by unit."""

    on_time: int
    late: int
    missed: int
    out_of_range: int
    excused: int
    for_a_person: int
    failing: dict[str, int]


class Line(NamedTuple):
    """`day` counts from the week's start, and `series` is a place in the record's list of them."""

    day: int
    minute: int
    time: str
    daypart: str
    series: int | None
    reading: str
    state: str
    result: str
    comment: str


def counts(result: Result, week: StoreWeek, outcome: Outcome, words: Wording) -> Counts:
    readings, counting = outcome.readings, outcome.readings.counting
    on_time = {slot.id for _, slot, minute in counting if slot and minute <= slot.closes} - readings.waived
    tried = {slot for finding in outcome.findings if finding.rule == "W-3" for slot in finding.slots}
    tried |= {slot.id for _, slot, _ in counting if slot}
    rest = [slot.id in tried for slot in week.slots if slot.id not in on_time and slot.id not in readings.waived]
    opened = Counter(slot.state for slot in readings.followed.slots)
    failed = {finding.entries[-1] for finding in outcome.findings if finding.rule == "W-4"}
    return Counts(
        len(on_time) + opened[MET] + opened[FAILED],
        sum(rest) + opened[LATE],
        len(rest) - sum(rest) + opened[MISSED] + opened[DOUBT],
        len(failed),
        len({excuse.finding for excuse in result.excuses}),
        int(bool(result.referrals)),
        dict(Counter(capital(words.subject(e.check, e.unit)) for e in week.entries if e.id in failed)),
    )


class Record:
    """Every check of a week, with its reading or its gap, its comment and its excuse."""

    def __init__(self, result: Result, week: StoreWeek, outcome: Outcome, words: Wording) -> None:
        self.result, self.week, self.outcome, self.words = result, week, outcome, words
        self._series: dict[tuple[str, tuple[str, ...], object], int] = {}
        self._described: list[Row] = []
        self._found = {
            (f.rule, entry) for f in outcome.findings for entry in (f.entries[-1:] if f.rule == "W-4" else f.entries)
        }
        self._comments: dict[object, list[str]] = {}
        for note in week.notes:
            self._comments.setdefault(note.entry, []).append(note.words)

    def as_dict(self) -> Row:
        lines = sorted([*map(self._entry, self.outcome.readings.placed), *self._gaps(), *self._notes()], key=_by_time)
        return {"series": self._described, "lines": lines, "provisional": bool(self.result.referrals)}

    def _number(self, day: date, check: str, units: tuple[str, ...]) -> int:
        row = row_for(self.week.schedule, self.outcome.readings.ranges, day, check, units[0])
        if (check, units, row) not in self._series:
            self._series[check, units, row] = len(self._series)
            words, bounds = self.words, (row.low, row.high) if row else (None, None)
            low, high = (None if bound is None else float(bound) for bound in bounds)
            self._described.append(
                {
                    "name": capital(words.subject(check, *units)),
                    "check": words.check(check),
                    "scale": words.scale(check),
                }
                | {
                    "code": ", ".join(units) or check,
                    "limit": words.limit(row) if row else "",
                    "low": low,
                    "high": high,
                }
            )
        return self._series[check, units, row]

    def _entry(self, placed: Placed) -> Line:
        (entry, slot, minute), readings = placed, self.outcome.readings
        day, state, said = (slot or entry).day, "fine", "In range"
        row = row_for(self.week.schedule, readings.ranges, day, entry.check, entry.unit)
        outside = row and not row.holds(entry.reading)
        if why := readings.not_counted.get(entry.id):
            state, said = next(words for reason, words in _NOT_COUNTED.items() if reason in why)
            state, said = ("range", f"{said}, and out of range") if outside and MISKEYED not in why else (state, said)
        elif outside and entry.id in readings.followed.on_the_way:
            said = "Still cooling"
        elif outside:
            state, said = "range", "Out of range"
        elif ("W-5", entry.id) in self._found:
            state, said = "run", "Same reading repeated"
        elif slot and minute > slot.closes:
            state, said = "grace", "Late, within grace"
        return Line(
            (day - self.week.start).days,
            minute,
            "" if entry.id in self.week.untimed else clock(minute),
            self.words.daypart(slot.daypart) if slot else "",
            self._number(day, entry.check, (entry.unit,)),
            shown(entry.reading),
            state,
            said,
            " ".join(self._comments.get(entry.id, ())),
        )

    def _gaps(self) -> Iterator[Line]:
        readings, week = self.outcome.readings, self.week
        filled = {
            p.slot.id for p in readings.placed if p.slot and readings.not_counted.get(p.entry.id, (TIME,)) == (TIME,)
        }
        for slot in (slot for slot in week.slots if slot.id not in filled):
            said = (
                ("waived", "Excused", self._excuse(slot))
                if slot.id in readings.waived
                else ("missing", "Not recorded", "")
            )
            where = self.words.daypart(slot.daypart), self._number(slot.day, slot.check, slot.units)
            yield Line((slot.day - week.start).days, slot.closes, slot.window, *where, "", *said)
        for each in (each for each in readings.followed.slots if each.state in _OPENED):
            day, series = (each.day - week.start).days, self._number(each.day, each.check, (each.unit,))
            about = self.words.plain(f"{story(each, week)}.")
            yield Line(day, each.due - day * DAY, clock(each.due), "", series, "", *_OPENED[each.state], about)

    def _excuse(self, slot: Slot) -> str:
        told: list[tuple[Fact, str]] = [(fact, "") for fact in self.week.facts]
        told += [
            (fact, " (read by a person)" if note.by == PERSON else "")
            for note in self.result.notes
            for fact in note.facts
        ]
        reasons = (describe(fact) + by for fact, by in told if slot.id in waived_slots(self.week, [fact]))
        words = dict.fromkeys(f"“{excuse.words}”" for excuse in self.result.excuses if slot.id in excuse.finding.slots)
        return " ".join([*(self.words.plain(f"{reason}.") for reason in reasons), *filter("“”".__ne__, words)])

    def _notes(self) -> Iterator[Line]:
        """Those on no entry. One with no day stands at the week's start."""
        for note in (note for note in self.week.notes if not note.entry):
            day = (note.written - self.week.start).days if note.written else 0
            if day < 7:
                said = "Note" if note.written else "Note for the week"
                yield Line(day, 3 * DAY if note.written else -DAY, "", "", None, "", "note", said, note.text)


def _by_time(line: Line) -> tuple[int, int]:
    return line[:2]
