"""What one store's notes leave for later weeks. A plain fact is carried; anything else is asked about."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kit.answer import NoteReading
from kit.chain.answers import NO_EFFECT, Answers
from kit.chain.names import loose
from kit.chain.questions import CARRIED, digest, empty_slots
from kit.chain.reach import WEEK
from kit.chain.stated import Stated, as_stated
from kit.facts import NotTraded, OutOfService, Rescinded
from kit.judge import Result
from kit.week import Referral, Slot


class OpenNote(NamedTuple):
    """`gap` has the series that were without an entry at the end of the week of `seen`."""

    note: NoteReading
    written: date
    endless: bool
    seen: date
    gap: frozenset[str]


class Carry:
    def __init__(self, store: str, answers: Answers) -> None:
        self.store, self.answers = store, answers
        self.facts: list[tuple[Stated, date]] = []
        self.open: list[OpenNote] = []

    def take(self, result: Result, readings: Sequence[NoteReading]) -> None:
        week = result.week
        assert week
        for note in readings:
            rescinded = [fact for fact in note.facts if isinstance(fact, Rescinded)]
            if note.by != "person":  # a kept answer holds for other weeks by itself
                self.facts += [(said, week.start) for fact in rescinded for said in as_stated(fact)]
            unread = note.reading == "unread"
            later = note.later and not (rescinded and len(rescinded) == len(note.facts))
            if not (later or unread):
                continue
            names_bulletin = any(r.bulletin and loose(r.bulletin) in loose(note.text) for r in week.ranges)
            doubts_bulletin = unread and (names_bulletin or any(isinstance(f, Rescinded) for f in note.likely))
            endless = doubts_bulletin or (later and not note.later_days)
            self.open.append(OpenNote(note, week.start, endless, week.start, _without_entry(result, at_end=True)))

    def questions(self, result: Result) -> list[Referral]:
        if not self.open or result.week is None or result.outcome is None:
            return []
        week, asked, still_open = result.week, [], []
        has_gaps = bool(empty_slots(result) or result.outcome.readings.waived)
        opening, closing = (_without_entry(result, at_end) for at_end in (False, True))
        for each in self.open:
            note = each.note
            if self._ended_before(note, each.written, week.start):
                continue
            # Whatever the reader made of a note, a gap that runs on from its week may be the same trouble.
            gap = each.gap & opening if note.later or each.seen + WEEK == week.start else frozenset()
            # An outage or closure has nothing left to explain once a week has every check.
            meanings = (*note.facts, *note.likely)
            resumed = meanings and not has_gaps and all(isinstance(f, OutOfService | NotTraded) for f in meanings)
            endless = each.endless and not resumed
            unexplained = not gap.isdisjoint(slot.series for slot in empty_slots(result))
            if endless or unexplained or not set(note.later_days).isdisjoint(week.days):
                said = f'A note of the week of {each.written} says "{note.text[:400]}"'
                asked.append(Referral(CARRIED, note.text, f"{said} What does it mean for this week?"))
            ahead = any(day > week.days[-1] for day in note.later_days)
            gap = closing if set(note.later_days) & set(week.days) else gap & closing
            if endless or gap or ahead:
                still_open.append(each._replace(seen=week.start, gap=gap))
        self.open = still_open
        return asked

    def _ended_before(self, note: NoteReading, written: date, start: date) -> bool:
        """A person said so in an earlier week, which this run's log need not have."""
        if any(day >= start for day in note.later_days):
            return False
        key = digest(note.text)
        return any(
            said.answer == NO_EFFECT or said.last == date.max
            for kept in self.answers.of(self.store)
            if (kept.kind, kept.key) == (CARRIED, key) and kept.week and written < kept.week < start
            for said in kept.said
        )


def _without_entry(result: Result, at_end: bool) -> frozenset[str]:
    """The series whose first or last slot of the week is empty, waived or not."""
    if result.week is None or result.outcome is None:
        return frozenset()
    readings = result.outcome.readings
    filled = {p.slot.id for p in readings.placed if p.slot and p.entry.id not in readings.not_counted}
    ends: dict[str, Slot] = {}
    for slot in sorted(result.week.slots, key=lambda slot: (slot.day, slot.opens), reverse=at_end):
        ends.setdefault(slot.series, slot)
    return frozenset(series for series, slot in ends.items() if slot.id not in filled)
