"""Applying a person's answers to one week, each marked as a person's."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from kit.chain.review import questions
from kit.chain.review.answers import CONFIRMED, COUNTS, LEAVE_OUT, STANDS, WRONG, Answers
from kit.chain.review.fact_table import RESCINDED, SPANNING, WHAT
from kit.rules.answer import PERSON, Answer, Arm, NoteReading
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, describe, is_timed, on_days
from kit.rules.judge import Result
from kit.rules.week import DRIFT_CONFLICT, NO_RETAKE, OF_THE_ARM, WAIVED_READING, Entry, Note, Referral, StoreWeek


class AboutTheChain(str):
    """A remark that can quote a row of any store, and so is kept off a store's own page."""


def is_a_persons(remark: str) -> bool:
    """Every remark on what a person answered begins alike."""
    return remark.startswith("A person ")


def read_by_both(week: StoreWeek, arm: Arm, answers: Answers, withheld: Mapping[Note, str]) -> Answer:
    """The arm's answer, with a person's reading in the place of the arm's wherever there is one."""
    settled = {note: found for note in week.notes if (found := _without_the_arm(note, week, answers, withheld))}
    if not settled:
        return _with_standing_answers(week, arm(week), answers)
    # The arm still sees what a person has read, because a later note may correct an earlier one.
    shown = tuple(note for note in week.notes if note not in withheld)
    answer = _with_standing_answers(seen := replace(week, notes=shown), arm(seen), answers)
    if len(answer.notes) == len(shown):
        read = dict(zip(shown, answer.notes, strict=True))
        for note, reading in settled.items():
            said = answers.to(week.store, week.start, questions.NOTE, note.subject)
            # An answer about this week alone does not close what the note leaves open for later ones.
            if note in read and not any(each.last and each.last > week.days[-1] for each in said):
                reading = replace(reading, later=read[note].later, later_days=read[note].later_days)
            read[note] = reading
        return replace(answer, notes=[read[note] for note in week.notes])
    answer = arm(replace(week, notes=tuple(note for note in week.notes if note not in settled)))
    return replace(answer, notes=[*answer.notes, *settled.values()])


def _with_standing_answers(week: StoreWeek, answer: Answer, answers: Answers) -> Answer:
    """Words that a person has said never have an effect have none here, unless they are a concern."""
    if not answers.history or len(answer.notes) != len(week.notes):
        return answer
    reason = "has words that a person has said change nothing anywhere"
    notes = [
        NoteReading(read.text, "no_effect", reason, by=PERSON)
        if not read.concern and answers.to(week.store, week.start, questions.SAME_WORDS, note.words)
        else read
        for note, read in zip(week.notes, answer.notes, strict=True)
    ]
    return replace(answer, notes=notes)


def _without_the_arm(note: Note, week: StoreWeek, answers: Answers, withheld: Mapping[Note, str]) -> NoteReading | None:
    if said := answers.to(week.store, week.start, questions.NOTE, note.subject):
        facts = tuple(fact for each in said for fact in each.facts_in(week))
        meaning = f"saying that {' and '.join(map(describe, facts))}" if facts else "changing nothing in this week"
        return NoteReading(
            note.text, "applied" if facts else "no_effect", f"was read by a person as {meaning}", facts, by=PERSON
        )
    if answers.dispute(week.store, week.start, questions.NOTE, note.subject):
        return NoteReading(note.text, "unread", "was read in different ways by people")
    return NoteReading(note.text, "unread", withheld[note]) if note in withheld else None


def stated_facts(week: StoreWeek, answers: Answers) -> tuple[list[Fact], list[str]]:
    """Facts from the answers of any week, and a remark for each. Those of this week's notes come with the notes."""
    facts, remarks = [], []
    for kept in answers.of(week.store):
        here = kept.week == week.start
        for said in kept.said if not (here and kept.kind == questions.NOTE) else ():
            if said.answer in (WHAT if here else (*SPANNING, RESCINDED)) and (found := said.facts_in(week)):
                facts += found
                source = "" if here else f", in an answer for the week of {kept.week},"
                remarks.append(f"A person said{source} that {' and '.join(map(describe, found))}.")
    return facts, remarks


def overruled(week: StoreWeek, answer: Answer, result: Result, answers: Answers) -> tuple[StoreWeek, Answer, list[str]]:
    """The week and answer without the facts that a person has said do not hold."""
    remarks = []
    for referral in result.referrals:
        said = answers.to(week.store, week.start, referral.kind, referral.subject)
        if not said or not (said[0].answer == COUNTS or referral.kind == DRIFT_CONFLICT):
            continue
        keep = [fact for each in said for fact in each.facts_in(week)]
        entry = _waived_entry(referral.subject, result) if referral.kind == WAIVED_READING else None
        week = replace(week, facts=_trimmed(week.facts, referral, entry, keep))
        notes = [replace(note, facts=_trimmed(note.facts, referral, entry, keep)) for note in answer.notes]
        loose = _trimmed(answer.loose_facts(), referral, entry, keep)
        answer = replace(answer, facts=loose, notes=notes)
        remarks.append(_answered(referral, said))
    return week, answer, remarks


def _waived_entry(entry_id: str, result: Result) -> Entry | None:
    """With the day and daypart of its slot. One of an interval has no daypart."""
    for entry, slot, _ in result.outcome.readings.placed if result.outcome else ():
        if entry.id == entry_id:
            return entry._replace(day=slot.day, daypart=slot.daypart) if slot else entry._replace(daypart=None)
    return None


def _trimmed(facts: Iterable[Fact], referral: Referral, entry: Entry | None, keep: list[Fact]) -> tuple[Fact, ...]:
    left: list[Fact] = []
    for fact in facts:
        match fact:
            case Miskeyed(entry_id) if referral.kind == NO_RETAKE and entry_id == referral.subject:
                pass
            case ClockDrift() if referral.kind == DRIFT_CONFLICT and fact not in keep:
                left += _without_day(fact, date.fromisoformat(referral.subject))
            case OutOfService(unit) if entry and unit == entry.unit:
                left += _without_day(fact, entry.day)
            case NotTraded(dayparts, days) if entry and entry.daypart in (None, *dayparts) and entry.day in days:
                left += _without_day(fact, entry.day)
                if entry.daypart and (others := tuple(part for part in dayparts if part != entry.daypart)):
                    left += on_days(replace(fact, dayparts=others), [entry.day])
            case _:
                left.append(fact)
    return tuple(left)


def _without_day(fact: ClockDrift | OutOfService | NotTraded, day: date) -> list[Fact]:
    before, after = ([other for other in fact.days if test(other, day)] for test in (operator.lt, operator.gt))
    return on_days(fact, before) + on_days(fact, after) if is_timed(fact) else on_days(fact, before + after)


def _answered(referral: Referral, said: Sequence[object]) -> str:
    remark = f"A person answered '{'; '.join(map(str, said))}' to: {referral.question}"
    return AboutTheChain(remark) if referral.kind == questions.CHAIN_ROW else remark


def unanswered(week: StoreWeek, referrals: Iterable[Referral], answers: Answers) -> tuple[list[Referral], list[str]]:
    """The questions that still stand, and a remark for each that an answer settles."""
    standing, remarks = [], []
    for referral in referrals:
        said = answers.to(week.store, week.start, referral.kind, referral.subject)
        # Any other answer changes the week, and settles its question only if the question then goes away.
        if said and (referral.kind in (questions.CARRIED, OF_THE_ARM) or said[0].answer in (STANDS, LEAVE_OUT)):
            remarks.append(_answered(referral, said))
        elif said:
            why = f"The answer '{'; '.join(map(str, said))}' is kept, and does not account for all of this."
            standing.append(referral._replace(question=f"{referral.question} {why}"))
        elif both := answers.dispute(week.store, week.start, referral.kind, referral.subject):
            why = f"Answers differ: {both}. The next answer settles it."
            standing.append(referral._replace(question=f"{referral.question} {why}"))
        else:
            standing.append(referral)
    return standing, remarks


def audit_subject(result: Result) -> str:
    """What a person confirms. If any of it changes, the confirmation lapses."""
    assert result.week and result.outcome
    said = [finding.sentence for finding in result.outcome.findings] + [note.text for note in result.notes]
    return repr((result.outcome.six_fields(), said, sorted(entry.id for entry in result.week.entries)))


def audited(result: Result, answers: Answers) -> Result:
    week = result.week
    if week is None or result.status != "decided":
        return result
    subject = audit_subject(result)
    words = [said.answer for said in answers.to(week.store, week.start, questions.AUDIT, subject)]
    if both := answers.dispute(week.store, week.start, questions.AUDIT, subject):
        return replace(result, referrals=(Referral(questions.AUDIT, subject, f"Audits differ: {both}. Which is it?"),))
    if WRONG in words:
        question = "A person who audited this week marked its result as wrong. What is to be corrected?"
        return replace(result, referrals=(Referral(questions.AUDIT, subject, question),))
    if CONFIRMED in words:
        return replace(result, week=replace(week, remarks=(*week.remarks, CONFIRMATION)))
    return result


CONFIRMATION = "A person confirmed this result."
