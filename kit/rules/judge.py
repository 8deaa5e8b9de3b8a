"""The recheck: every arm's answer goes through the same rules to become a result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.rules.answer import THREE_READINGS, Answer, NoteReading
from kit.rules.counting import Readings, count, follow_drift, take_as_given
from kit.rules.facts import ClockDrift, Fact, describe, fact_as_dict, is_timed
from kit.rules.finding import Finding
from kit.rules.findings import GAP_RULES, SIX_FIELDS, Outcome, conclude
from kit.rules.fitting import fitting_facts
from kit.rules.standard import Standard
from kit.rules.waivers import part_day_questions
from kit.rules.week import OF_A_NOTE, OF_THE_ARM, Note, Referral, Slot, StoreWeek


class Excuse(NamedTuple):
    """A finding that the week would have, but for what these words were read to say."""

    finding: Finding
    words: str
    facts: tuple[Fact, ...]
    by: str

    def as_dict(self) -> dict[str, Any]:
        facts = [fact_as_dict(fact) for fact in self.facts]
        return self.finding.as_dict() | {"words": self.words, "facts": facts, "by": self.by}


@dataclass(frozen=True)
class Result:
    """One store-week's result. `dropped` has the ids that an arm gave and the week does not have."""

    file: str
    week: StoreWeek | None = None
    outcome: Outcome | None = None
    notes: tuple[NoteReading, ...] = ()
    referrals: tuple[Referral, ...] = ()
    dropped: tuple[str, ...] = ()
    error: InputError | None = None
    excuses: tuple[Excuse, ...] = ()

    @property
    def status(self) -> str:
        return "error" if self.outcome is None else "needs_review" if self.referrals else "decided"

    def as_dict(self) -> dict[str, Any]:
        week, outcome = self.week, self.outcome
        dropped = [f"Not in this week, and dropped: {', '.join(self.dropped)}."] if self.dropped else []
        return {
            "file": self.file,
            "store": week.store if week else None,
            "week_start": week.start.isoformat() if week else None,
            "status": self.status,
            **(outcome.six_fields() if outcome else dict.fromkeys(SIX_FIELDS)),
            "findings": [finding.as_dict() for finding in outcome.findings] if outcome else [],
            "notes": [note.as_dict() for note in self.notes],
            "review": [referral.question for referral in self.referrals],
            "remarks": [*(week.remarks if week else ()), *(outcome.remarks if outcome else ()), *dropped],
            "error": self.error.as_dict() if self.error else None,
            "excuses": [excuse.as_dict() for excuse in self.excuses],
            "signals": [signal.as_dict() for signal in outcome.signals] if outcome else [],
        }


def judge(week: StoreWeek, answer: Answer, standard: Standard) -> Result:
    """Only the answer's facts or its three readings are kept. The rest is derived, and no reading is repaired."""
    try:
        if answer.failure:
            raise InputError(f"the arm gave no answer ({answer.failure})")
        facts, misfits = [*week.facts, *answer.typed_facts()], list[Referral]()
        if facts:
            week = _by_the_real_clock(week, facts)
            facts, misfits = fitting_facts(week, facts)
        if answer.claims_readings:
            readings, dropped = _claimed_readings(week, answer)
        else:
            readings, dropped = count(week, facts), ()
        outcome = conclude(week, readings, standard)
    except InputError as error:
        return Result(week.file, week, notes=tuple(answer.notes), error=error.at(error.file or week.file))
    pairs = paired_notes(week, answer.notes) if answer.notes else ()
    unread = [_ask_about(note, read, week, facts, standard) for note, read in pairs if read.reading == "unread"]
    asked = [Referral(OF_THE_ARM, question, question) for question in answer.review]
    referrals = (*week.referrals, *unread, *asked, *misfits, *outcome.referrals)
    result = Result(week.file, week, outcome, tuple(answer.notes), referrals, dropped)
    if any(map(is_timed, facts)):
        return replace(result, referrals=(*referrals, *part_day_questions(facts, empty_slots(result))))
    return result


def _by_the_real_clock(week: StoreWeek, facts: Sequence[Fact]) -> StoreWeek:
    """A drift that does not fit the week moves no entry."""
    drifts = [fact for fact in facts if isinstance(fact, ClockDrift)]
    return follow_drift(week, fitting_facts(week, drifts)[0]) if drifts else week


def _claimed_readings(week: StoreWeek, answer: Answer) -> tuple[Readings, tuple[str, ...]]:
    kept, dropped = [], set()
    in_week = {e.id for e in week.entries}, {s.id for s in week.slots}, {r.id for r in week.ranges}
    for name, known in zip(THREE_READINGS, in_week, strict=True):
        ids = answer.claimed.get(name) or []
        if not isinstance(ids, list | tuple | set | frozenset):
            raise InputError(f"{name} = {ids!r}", "a list of ids")
        given = set(map(str, ids))
        kept.append(given & known)
        dropped |= given - known
    return take_as_given(week, *kept), tuple(sorted(dropped))


def paired_notes(week: StoreWeek, readings: Sequence[NoteReading]) -> list[tuple[Note, NoteReading]]:
    """Each reading with its note. An arm that does not give one for each note loses only the rows that they are on."""
    notes = week.notes if len(week.notes) == len(readings) else [Note(read.text) for read in readings]
    return list(zip(notes, readings, strict=True))


def _ask_about(written: Note, note: NoteReading, week: StoreWeek, facts: list[Fact], standard: Standard) -> Referral:
    quoted = note.text if len(note.text) <= 400 or note.concern else note.text[:400] + "..."
    dated = (
        f" of {written.written:%a} {written.written}"
        if written.written and not (written.entry or written.blank)
        else ""
    )
    question = f'The note{dated} "{quoted}" {note.reason}.'
    likely, _ = fitting_facts(week, note.likely)
    try:
        moved = _by_the_real_clock(week, [*facts, *likely]) if likely else week
        verdict = conclude(moved, count(moved, [*facts, *likely]), standard).verdict if likely else None
    except InputError:
        verdict = None
    if verdict:
        question += f" If it means that {' and '.join(map(describe, likely))}, the verdict is {verdict}. Is that so?"
    else:
        question += " What does it mean for this week?"
    return Referral(OF_A_NOTE, written.subject, f"On {written.entry}: {question}" if written.entry else question)


def same_result(one: Result, other: Result) -> bool:
    """Whether a doubt between the two is worth no question."""

    def substance(result: Result) -> object:
        found = result.outcome
        return found and (
            found.six_fields(),
            [(f.rule, f.slots, f.entries) for f in found.findings],
            len(found.referrals),
        )

    return substance(one) == substance(other)


def empty_slots(result: Result) -> list[Slot]:
    if result.week is None or result.outcome is None:
        return []
    gaps = {slot for f in result.outcome.findings if f.rule in GAP_RULES for slot in f.slots}
    return [slot for slot in result.week.slots if slot.id in gaps] if gaps else []
