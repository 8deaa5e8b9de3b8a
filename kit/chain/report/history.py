"""One week as trends count it, and as a store's record lists it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from kit.base.dates import DAY, clock
from kit.base.json_text import Row
from kit.base.scales import shown
from kit.chain.review.applying import CONFIRMATION, is_a_persons
from kit.rules.answer import PERSON
from kit.rules.counting import MISKEYED, NO_SLOT, TIME, UNIT, Placed
from kit.rules.facts import describe
from kit.rules.findings import Outcome
from kit.rules.judge import Result
from kit.rules.limits import row_for
from kit.rules.plan.opened import DOUBT, LATE, MISSED, OPEN, WAIVED
from kit.rules.plan.opened_findings import story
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
    WAIVED: ("waived", "Excused"),
    OPEN: ("void", "Still open when the export ends"),
}


class Counts(NamedTuple):
    """`late` checks came after their window, within grace or not. `failing` counts bad readings by unit.

    `needed_a_person` stays 1 once a week's questions are answered, and `provisional` does not.
    """

    on_time: int
    late: int
    missed: int
    out_of_range: int
    excused: int
    needed_a_person: int
    provisional: int
    failing: dict[str, int]


class RecordLine(NamedTuple):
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


class WeekRecord:
    """Every check of a week, with its reading or its gap, its comment and its excuse."""

    def __init__(
        self, result: Result, week: StoreWeek, outcome: Outcome, words: Wording, remarks: Sequence[str]
    ) -> None:
        self.result, self.week, self.outcome, self.words = result, week, outcome, words
        self.remarks = [remark for remark in remarks if remark != CONFIRMATION]
        opened = outcome.readings.followed.slots
        self._late = {slot.found[0].entry.id for slot in opened if slot.state == LATE}
        self._series: dict[tuple[str, tuple[str, ...], object], int] = {}
        self._described: list[Row] = []
        self._repeated = {entry for f in outcome.findings if f.rule == "W-5" for entry in f.entries}
        self._comments: dict[object, list[str]] = {}
        for note in week.notes:
            self._comments.setdefault(note.entry, []).append(note.words)
        self.lines = sorted([*map(self._entry, outcome.readings.placed), *self._gaps(), *self._notes()], key=_by_time)

    def as_dict(self) -> Row:
        return {"series": self._described, "lines": self.lines, "provisional": bool(self.result.referrals)}

    def counts(self) -> Counts:
        readings, findings = self.outcome.readings, self.outcome.findings
        counting = readings.counting
        on_time = {slot.id for _, slot, minute in counting if slot and minute <= slot.closes}
        tried = readings.filled | {slot for finding in findings if finding.rule == "W-3" for slot in finding.slots}
        rest = [
            slot.id in tried for slot in self.week.slots if slot.id not in on_time and slot.id not in readings.waived
        ]
        opened = Counter(slot.state for slot in readings.followed.slots)
        bad = [self._described[line.series or 0]["name"] for line in self.lines if line.state == "range"]
        others = {excuse.finding for excuse in self.result.excuses if excuse.finding.rule not in ("W-1", "W-2")}
        answered = any(map(is_a_persons, self.remarks)) or any(note.by == PERSON for note in self.result.notes)
        return Counts(
            on_time=len(on_time) + sum(slot is None for _, slot, _ in counting),
            late=sum(rest) + opened[LATE],
            missed=len(rest) - sum(rest) + opened[MISSED] + opened[DOUBT],
            out_of_range=len(bad),
            excused=sum(line.state == "waived" for line in self.lines) + len(others),
            needed_a_person=int(answered or bool(self.result.referrals)),
            provisional=int(bool(self.result.referrals)),
            failing=dict(Counter(bad)),
        )

    def _number(self, day: date, check: str, units: tuple[str, ...]) -> int:
        row = row_for(self.week.schedule, self.outcome.readings.ranges, day, check, units[0])
        if (check, units, row) not in self._series:
            self._series[check, units, row] = len(self._series)
            words, bounds = self.words, (row.low, row.high) if row else (None, None)
            low, high = (None if bound is None else float(bound) for bound in bounds)
            # A dish or a delivery is named by its check too, and all of a check's share a chart.
            is_a_dish = any(units) and not words.is_a_unit(units[0])
            name = f"{words.check(check)}: {units[0]}" if is_a_dish else words.subject(check, *units)
            self._described.append(
                {
                    "name": capital(name),
                    "check": capital(words.check(check)),
                    "code": "" if is_a_dish else ", ".join(units) or check,
                    "scale": words.scale(check),
                    "limit": words.limit(row) if row and bounds != (None, None) else "",
                    "low": low,
                    "high": high,
                }
            )
        return self._series[check, units, row]

    def _entry(self, placed: Placed) -> RecordLine:
        (entry, slot, minute), readings = placed, self.outcome.readings
        day, state, said = (slot or entry).day, "fine", "In range"
        row = row_for(self.week.schedule, readings.ranges, day, entry.check, entry.unit)
        outside = row and not row.holds(entry.reading)
        if entry.id in self._late:
            state, said = ("range", "Late, and out of range") if outside else ("late", "Late")
        elif why := readings.not_counted.get(entry.id):
            state, said = next(words for reason, words in _NOT_COUNTED.items() if reason in why)
            state, said = ("range", f"{said}, and out of range") if outside and MISKEYED not in why else (state, said)
        elif outside and entry.id in readings.followed.on_the_way:
            said = "Still cooling"
        elif outside:
            state, said = "range", "Out of range"
        elif entry.id in self._repeated:
            state, said = "run", "Same reading repeated"
        elif slot and minute > slot.closes:
            state, said = "grace", "Late, within grace"
        moved = (
            [f"Counted as {clock(minute)}, since the clock was said to be wrong."]
            if (minute - entry.minute) % DAY
            else []
        )
        return RecordLine(
            (day - self.week.start).days,
            minute,
            "" if entry.id in self.week.untimed else clock(entry.minute),
            self.words.daypart(slot.daypart) if slot else "",
            self._number(day, entry.check, (entry.unit,)),
            shown(entry.reading),
            state,
            said,
            " ".join([*self._comments.get(entry.id, ()), *moved]),
        )

    def _gaps(self) -> Iterator[RecordLine]:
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
            yield RecordLine((slot.day - week.start).days, slot.closes, slot.window, *where, "", *said)
        for each in (each for each in readings.followed.slots if each.state in _OPENED):
            day, series = (each.day - week.start).days, self._number(each.day, each.check, (each.unit,))
            about = self.words.plain(f"{story(each, week)}.")
            yield RecordLine(day, each.due - day * DAY, clock(each.due), "", series, "", *_OPENED[each.state], about)

    def _excuse(self, slot: Slot) -> str:
        """A fact that no note of this week gave has a remark, which says whose it is."""
        told = [(f, next((r for r in self.remarks if describe(f) in r), f"{describe(f)}.")) for f in self.week.facts]
        for note in self.result.notes:
            by = " (read by a person)" if note.by == PERSON else ""
            told += [(fact, f"{describe(fact)}{by}.") for fact in note.facts]
        reasons = dict.fromkeys(said for fact, said in told if slot.id in waived_slots(self.week, [fact]))
        words = dict.fromkeys(f"“{excuse.words}”" for excuse in self.result.excuses if slot.id in excuse.finding.slots)
        return " ".join([*map(self.words.plain, reasons), *filter("“”".__ne__, words)])

    def _notes(self) -> Iterator[RecordLine]:
        """Those on no entry. One with no day stands at the week's start, as does what a person has said."""
        for remark in self.remarks:
            yield RecordLine(0, -DAY, "", "", None, "", "note", "Remark on the week", self.words.plain(remark))
        for note in (note for note in self.week.notes if not note.entry):
            day = (note.written - self.week.start).days if note.written else 0
            if day < 7:
                said = "Note" if note.written else "Note for the week"
                yield RecordLine(day, 3 * DAY if note.written else -DAY, "", "", None, "", "note", said, note.text)


def _by_time(line: RecordLine) -> tuple[int, int]:
    return line[:2]
