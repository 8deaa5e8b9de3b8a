"""What a source of weeks gives: packs and exports differ in this alone."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kit.base.errors import InputError
from kit.rules.judge import Result
from kit.rules.week import Note, Referral, StoreWeek

Rejudge = Callable[[StoreWeek], Result]


def _no_questions(result: Result, rejudge: Rejudge) -> list[Referral]:
    return []


class SourceWeek(NamedTuple):
    """A week as its source has it, before anything else is known.

    `questions` gives the source's own doubts about a result; with `rejudge` it can try the week read another way.
    `withheld` has the notes that no arm is to be shown, each with why. A week that is not `wanted` only hands on to
    later ones. With an `error`, the week cannot be judged.
    """

    week: StoreWeek
    questions: Callable[[Result, Rejudge], list[Referral]] = _no_questions
    withheld: Mapping[Note, str] = {}
    wanted: bool = True
    error: InputError | None = None
