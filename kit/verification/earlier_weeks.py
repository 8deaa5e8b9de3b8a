"""What a store's earlier weeks hand on: final readings, plain facts, and notes that are still open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from kit.base.dates import WEEK
from kit.base.names import id_order, loose
from kit.base.scales import Number
from kit.chain.review.answers import NO_EFFECT, Answers
from kit.chain.review.fact_table import Statement, as_stated
from kit.chain.review.questions import CARRIED, LAST_WEEK, NOT_REACHED, STRAY, text_key
from kit.rules.answer import PERSON, NoteReading
from kit.rules.facts import Fact, NotTraded, OutOfService, Rescinded, Waiver
from kit.rules.judge import Result, empty_slots, paired_notes, same_result
from kit.rules.source import Rejudge
from kit.rules.waivers import waived_slots
from kit.rules.week import Entry, Referral, Slot, StoreWeek

_ON_LAST_WEEK = Referral(
    LAST_WEEK,
    "",
    "A run depends on last week's final reading, and that week needs review first. Does this result stand?",
)


class OpenNote(NamedTuple):
    """`gap` has the series that were without an entry at the end of the week of `seen`."""

    note: NoteReading
    written: date
    endless: bool
    seen: date
    gap: frozenset[str]


class Carried(NamedTuple):
    """A plain fact that reaches past its note's week: a rescinded bulletin, or days that the note names."""

    said: Statement
    written: date
    words: str
    by: str


@cache
def _handed_on() -> TypeAdapter[Any]:
    return TypeAdapter(tuple[list[Carried], list[tuple[dict[str, Any], date, bool, date, frozenset[str]]]])


class EarlierWeeks:
    """A plain fact is carried. Anything else that a note leaves open is asked about."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.carried: list[Carried] = []
        self.open: list[OpenNote] = []
        self.last: Result | None = None

    def as_cached(self) -> bytes:
        still_open = [(NoteReading.as_stored(each.note), *each[1:]) for each in self.open]
        return _handed_on().dump_json((self.carried, still_open))

    @classmethod
    def from_cached(cls, answers: Answers, handed_on: bytes | None) -> "EarlierWeeks":
        earlier = cls(answers)
        if handed_on:
            earlier.carried, still_open = _handed_on().validate_json(handed_on)
            earlier.open = [OpenNote(NoteReading.from_dict(note), *rest) for note, *rest in still_open]
        return earlier

    def final_readings(self, start: date) -> dict[str, Number] | None:
        """Each series' last counting reading of the week before, if the source has that week."""
        last = self.last
        if not (last and last.week and last.outcome and last.week.start == start - WEEK and last.week.entries):
            return None
        return _end_readings(last, max)

    def carried_into(self, week: StoreWeek) -> list[Carried]:
        """An end that was only planned is not taken at its word where the log shows that it came sooner."""
        return [each for each in self.carried if not _logged_despite(each.said.facts_in(week), week)]

    def hand_on(self, result: Result) -> None:
        week, self.last = result.week, result
        assert week
        for written, note in paired_notes(week, result.notes):
            if written.written and written.written > week.days[-1]:
                continue  # it is read again in its own week
            runs_on = [f for f in note.facts if isinstance(f, Waiver) and f.days and f.days[-1] > week.days[-1]]
            rescinded = [fact for fact in note.facts if isinstance(fact, Rescinded)]
            if note.by != PERSON:  # a kept answer holds for other weeks by itself
                plain = (said for fact in (*rescinded, *runs_on) for said in as_stated(fact))
                self.carried += [Carried(said, week.start, note.text, note.by) for said in plain]
            unread = note.reading == "unread"
            later = note.later and not (rescinded and len(rescinded) == len(note.facts))
            if not (later or unread):
                continue
            names_bulletin = any(r.bulletin and loose(r.bulletin) in loose(note.text) for r in week.ranges)
            doubts_bulletin = unread and (names_bulletin or any(isinstance(f, Rescinded) for f in note.likely))
            endless = doubts_bulletin or (later and not note.later_days)
            self.open.append(OpenNote(note, week.start, endless, week.start, _without_entry(result, at_end=True)))

    def questions(self, result: Result, rejudge: Rejudge) -> list[Referral]:
        if result.week is None or result.outcome is None:
            return []
        asked = [_ON_LAST_WEEK] if result.week.previous and self._hangs_on_last_week(result, rejudge) else []
        return asked + self._about_open_notes(result) if self.open else asked

    def _hangs_on_last_week(self, result: Result, rejudge: Rejudge) -> bool:
        """Whether an open question of last week could change its final reading, and with it this week's runs."""
        last, week = self.last, result.week
        if not (last and last.week and week and last.week.start == week.start - WEEK):
            return False
        ending = [slot.id for slot in last.week.slots[-1:]]
        if all(r.kind in (NOT_REACHED, STRAY, LAST_WEEK) and r.subject.split()[-1:] != ending for r in last.referrals):
            return False
        firsts = _end_readings(result, min)
        return not same_result(*(rejudge(replace(week, previous=other)) for other in ({}, firsts)))

    def _about_open_notes(self, result: Result) -> list[Referral]:
        assert result.week and result.outcome
        week, asked, still_open = result.week, [], []
        has_gaps = bool(empty_slots(result) or result.outcome.readings.waived)
        opening, closing = (_without_entry(result, at_end) for at_end in (False, True))
        for each in self.open:
            note = each.note
            if self._ended_before(note, each.written, week):
                continue
            # Whatever the reader made of a note, a gap that runs on from its week may be the same trouble.
            gap = each.gap & opening if note.later or each.seen + WEEK == week.start else frozenset()
            # An outage or closure has nothing left to explain once a week has every check.
            meanings = (*note.facts, *note.likely)
            resumed = meanings and not has_gaps and all(isinstance(f, OutOfService | NotTraded) for f in meanings)
            endless = each.endless and not resumed
            unexplained = not gap.isdisjoint(slot.series for slot in empty_slots(result))
            applied = any(c.words == note.text and c.said.facts_in(week) for c in self.carried_into(week))
            if not applied and (endless or unexplained or not set(note.later_days).isdisjoint(week.days)):
                said = f'A note of the week of {each.written} says "{note.text[:400]}"'
                asked.append(Referral(CARRIED, note.text, f"{said} What does it mean for this week?"))
            ahead = any(day > week.days[-1] for day in note.later_days)
            gap = closing if set(note.later_days) & set(week.days) else gap & closing
            if endless or gap or ahead:
                still_open.append(each._replace(seen=week.start, gap=gap))
        self.open = still_open
        return asked

    def _ended_before(self, note: NoteReading, written: date, week: StoreWeek) -> bool:
        """A person said so in an earlier week, which this run's log need not have."""
        if any(day >= week.start for day in note.later_days):
            return False
        key = text_key(note.text)
        return any(
            said.answer == NO_EFFECT or said.last == date.max
            for kept in self.answers.of(week.store)
            if (kept.kind, kept.key) == (CARRIED, key) and kept.week and written < kept.week < week.start
            for said in kept.said
        )


def _logged_despite(facts: Sequence[Fact], week: StoreWeek) -> bool:
    waived = waived_slots(week, facts) if facts else frozenset()
    return any(
        entry.unit in slot.units and slot.opens <= entry.minute <= slot.closes
        for slot in week.slots
        if slot.id in waived
        for entry in week.entries_by_check.get((slot.day, slot.check), ())
    )


def _without_entry(result: Result, at_end: bool) -> frozenset[str]:
    """The series whose first or last slot of the week is empty, waived or not."""
    if result.week is None or result.outcome is None:
        return frozenset()
    filled = result.outcome.readings.filled
    ends: dict[str, Slot] = {}
    for slot in sorted(result.week.slots, key=lambda slot: (slot.day, slot.opens), reverse=at_end):
        ends.setdefault(slot.series, slot)
    return frozenset(series for series, slot in ends.items() if slot.id not in filled)


def _end_readings(result: Result, pick: Callable[..., Any]) -> dict[str, Number]:
    """Each series' first (`min`) or last (`max`) counting reading."""
    by_series: dict[str, list[tuple[date, int, Entry]]] = {}
    for entry, slot, minute in result.outcome.readings.in_runs if result.outcome else ():
        if slot:
            by_series.setdefault(slot.series, []).append((slot.day, minute, entry))
    ends = {}
    for series, members in by_series.items():
        day, minute, entry = pick(members)
        if len(tied := [m[2] for m in members if m[1] == minute and m[0] == day]) > 1:
            entry = pick(tied, key=lambda entry: id_order(entry.id))
        ends[series] = entry.reading
    return ends
