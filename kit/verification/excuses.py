"""Excuses: the findings that a week would have but for its notes, each with the words that excused it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kit.rules.answer import PERSON, Answer, NoteReading
from kit.rules.facts import Fact, Rescinded, describe
from kit.rules.finding import Finding
from kit.rules.judge import Excuse, Result, judge
from kit.rules.standard import Standard


class Ground(NamedTuple):
    """Some words, the facts that were read from them, and who read them."""

    words: str
    facts: tuple[Fact, ...]
    by: str


def excuses_of(
    result: Result, grounds: Sequence[Ground], others: Sequence[Fact], standard: Standard
) -> tuple[Excuse, ...]:
    """`others` are the facts that come from no note, and hold either way."""
    if result.week is None or result.outcome is None or not grounds:
        return ()
    week = replace(result.week, facts=())

    def findings(kept: Iterable[Ground]) -> dict[object, Finding]:
        outcome = judge(
            week, Answer(facts=[*others, *(fact for ground in kept for fact in ground.facts)]), standard
        ).outcome
        return _by_substance(outcome.findings if outcome else ())

    standing = _by_substance(result.outcome.findings)
    excused = {key: finding for key, finding in findings(()).items() if key not in standing}
    alone = [findings([ground]) if len(grounds) > 1 else standing for ground in grounds] if excused else []
    return tuple(
        Excuse(finding, *ground)
        for key, finding in excused.items()
        # It can take two notes together, such as those of two units that share a slot.
        for ground in [ground for ground, left in zip(grounds, alone, strict=True) if key not in left] or grounds
    )


def _by_substance(findings: Iterable[Finding]) -> dict[object, Finding]:
    """A finding that stays, with other entries as its evidence, is not excused."""
    return {
        (f.rule, f.slots[:1] if f.rule == "W-5" else f.slots, f.entries if f.rule == "W-4" else ()): f for f in findings
    }


def held_for_a_person(answer: Answer, excuses: Sequence[Excuse]) -> Answer:
    """With each excuse that no person has read only offered. So is a fact that can excuse in later weeks."""
    excusing = {fact for excuse in excuses for fact in excuse.facts}
    reason = "would excuse a finding, and this chain asks a person to confirm that"

    def held(note: NoteReading) -> NoteReading:
        if note.by == PERSON or not any(
            fact in excusing or isinstance(fact, Rescinded) or note.later for fact in note.facts
        ):
            return note
        return replace(note, reading="unread", reason=reason, facts=(), support=(), likely=note.facts)

    loose = answer.loose_facts()
    asked = [f"It is said that {describe(fact)}, which {reason}. Is that so?" for fact in loose if fact in excusing]
    kept = [fact for fact in loose if fact not in excusing]
    return replace(answer, notes=list(map(held, answer.notes)), facts=kept, review=[*answer.review, *asked])
