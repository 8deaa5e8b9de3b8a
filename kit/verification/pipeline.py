"""The one way from a source's weeks to their results, for packs and exports, at the desk and on the board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from kit.base.dates import WEEK
from kit.base.names import WHOLE_CHAIN
from kit.chain.review import applying
from kit.chain.review.answers import Answers
from kit.chain.review.fact_table import Statement
from kit.rules.answer import PERSON, Answer, Arm
from kit.rules.facts import describe
from kit.rules.judge import Result, judge
from kit.rules.source import Rejudge, SourceWeek
from kit.rules.standard import Standard
from kit.rules.week import Note, StoreWeek
from kit.verification.earlier_weeks import EarlierWeeks
from kit.verification.excuses import Ground, excuses_of, held_for_a_person


@dataclass(frozen=True)
class Known:
    """What needs no reading: the fact table, by store, and people's answers."""

    facts: Mapping[str, Sequence[Statement]] = field(default_factory=dict)
    answers: Answers = field(default_factory=Answers)
    confirm_excuses: bool = False


NOTHING_KNOWN = Known()


def verify_store(
    weeks: Sequence[SourceWeek],
    arm: Arm,
    standard: Standard,
    known: Known = NOTHING_KNOWN,
    handed_on: bytes | None = None,
    before_each: Callable[[date, EarlierWeeks], None] | None = None,
) -> list[Result]:
    """The results of one store's wanted weeks, which are given oldest first.

    What `before_each` sees at the start of a week can be `handed_on` to a later call that begins there.
    """
    results: list[Result] = []
    earlier = EarlierWeeks.from_cached(known.answers, handed_on)
    wanted = {source.week.start for source in weeks if source.wanted}
    for source in weeks:
        if before_each:
            before_each(source.week.start, earlier)
        if source.wanted or source.week.notes or earlier.open or source.week.start + WEEK in wanted:
            result = verify_week(source, arm, standard, known, earlier)
            if source is not weeks[-1]:
                earlier.hand_on(result)
            if source.wanted:
                results.append(result)
    return results


def verify_week(
    source: SourceWeek, arm: Arm, standard: Standard, known: Known = NOTHING_KNOWN, earlier: EarlierWeeks | None = None
) -> Result:
    if source.error:
        return Result(source.week.file, source.week, error=source.error)
    earlier = earlier or EarlierWeeks(known.answers)
    week = add_known(source.week, known, earlier)
    week, answer = read_notes(week, arm, known.answers, source.withheld)
    result, answer = judge_as_answered(week, answer, standard, known.answers)
    result = add_excuses(result, answer, earlier, standard)
    if known.confirm_excuses and (held := held_for_a_person(answer, result.excuses)) != answer:
        result, answer = judge_as_answered(week, held, standard, known.answers)
        result = add_excuses(result, answer, earlier, standard)
    result = add_questions(result, source, earlier, lambda other: judge(other, answer, standard))
    return drop_answered(result, known.answers)


def add_known(week: StoreWeek, known: Known, earlier: EarlierWeeks) -> StoreWeek:
    """With the facts of people's answers, the fact table and earlier notes, and last week's final readings."""
    facts, remarks = applying.stated_facts(week, known.answers)
    stated = [(said, "The fact table") for store in (WHOLE_CHAIN, week.store) for said in known.facts.get(store, ())]
    stated += [(each.said, f"A note of the week of {each.written}") for each in earlier.carried_into(week)]
    for said, origin in stated:
        for fact in said.facts_in(week):
            facts.append(fact)
            remarks.append(f"{origin} says that {describe(fact)}.")
    if facts:
        week = replace(week, facts=(*week.facts, *facts), remarks=(*remarks, *week.remarks))
    if (final := earlier.final_readings(week.start)) is not None:
        week = replace(week, previous={**(week.previous or {}), **final})
    return week


def read_notes(week: StoreWeek, arm: Arm, answers: Answers, withheld: Mapping[Note, str]) -> tuple[StoreWeek, Answer]:
    """The arm's answer, with a person's reading in its place wherever there is one.

    A note of the next week that says nothing of this one is left out of both.
    """
    answer = applying.read_by_both(week, arm, answers, withheld) if week.notes else arm(week)
    if week.notes and len(answer.notes) == len(week.notes):
        pairs = zip(week.notes, answer.notes, strict=True)
        kept = [
            (n, read)
            for n, read in pairs
            if not (n.written and n.written > week.days[-1] and read.reading == "no_effect" and read.by != PERSON)
        ]
        if len(kept) < len(week.notes):
            return replace(week, notes=tuple(note for note, _ in kept)), replace(
                answer, notes=[read for _, read in kept]
            )
    return week, answer


def judge_as_answered(week: StoreWeek, answer: Answer, standard: Standard, answers: Answers) -> tuple[Result, Answer]:
    """The rules' result, and the answer that it rests on: both without the facts that a person has overruled."""
    result = judge(week, answer, standard)
    if result.referrals and answers.history:
        week, answer, remarks = applying.overruled(week, answer, result, answers)
        if remarks:
            result = judge(replace(week, remarks=(*week.remarks, *remarks)), answer, standard)
    return result, answer


def add_excuses(result: Result, answer: Answer, earlier: EarlierWeeks, standard: Standard) -> Result:
    """With each finding that a note of this week or an earlier one has removed."""
    if result.week is None or answer.claims_readings or not (answer.facts or answer.notes or earlier.carried):
        return result
    grounds = [Ground(note.text, note.facts, note.by) for note in answer.notes if note.facts]
    grounds += [Ground("", (fact,), "arm") for fact in answer.loose_facts()]
    carried = [
        Ground(each.words, tuple(each.said.facts_in(result.week)), each.by)
        for each in earlier.carried_into(result.week)
    ]
    others = [fact for fact in result.week.facts if all(fact not in ground.facts for ground in carried)]
    excuses = excuses_of(result, [*grounds, *(ground for ground in carried if ground.facts)], others, standard)
    return replace(result, excuses=excuses) if excuses else result


def add_questions(result: Result, source: SourceWeek, earlier: EarlierWeeks, rejudge: Rejudge) -> Result:
    """With the source's own questions, and those that earlier weeks leave, before the rules'."""
    asked = [*source.questions(result, rejudge), *earlier.questions(result, rejudge)]
    return replace(result, referrals=(*asked, *result.referrals)) if asked else result


def drop_answered(result: Result, answers: Answers) -> Result:
    """Without the questions that a person has settled, and with what an audit said."""
    if result.week is None or not answers.history:
        return result
    week = result.week
    standing, remarks = applying.unanswered(week, result.referrals, answers)
    if result.referrals:
        result = replace(result, week=replace(week, remarks=(*week.remarks, *remarks)), referrals=tuple(standing))
    return applying.audited(result, answers) if (week.store, week.start) in answers.audited else result
