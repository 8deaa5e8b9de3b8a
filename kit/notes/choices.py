"""Choosing among a note's mentions by the encoder's scores, and adding up the doubt that the choices carry."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from kit.notes.doubts import spans
from kit.notes.mention import Mention, Tag
from kit.notes.scores import COVERED, Says, Scores, role
from kit.notes.stretches import stretches
from kit.notes.tagging import Tagged
from kit.rules.facts import Fact
from kit.rules.week import StoreWeek


class Incomplete(Exception):
    """The note seems to state a fact, but lacks a part of it. The message follows "The note"."""


@dataclass
class Draft:
    """A reading before its checks. `doubt` adds up the chance of error of every choice that it rests on.

    `kind_doubt` is the part that is about what happened at all, and `unclear` that the note itself leaves it open.
    """

    facts: list[tuple[Fact, list[Mention]]] = field(default_factory=list)
    doubt: float = 0.0
    kind_doubt: float = 0.0
    unclear: float = 0.0
    problem: str = ""


def chance(odds: float) -> float:
    return 0.5 + math.tanh(odds / 2) / 2


class Choices:
    def __init__(self, tagged: Tagged, scores: Scores, week: StoreWeek) -> None:
        self.tagged, self.scores, self.week = tagged, scores, week
        unclear = chance(scores.says[Says.UNCLEAR])
        self.draft = Draft(doubt=unclear, unclear=unclear)
        self.used: list[Mention] = []

    def choose(self, odds: float) -> bool:
        self.draft.doubt += chance(-abs(odds))
        return odds > 0

    def says(self, what: Says) -> bool:
        return self.choose(self.scores.says[what])

    def best(self, mentions: tuple[int, ...], which: int) -> float:
        return max(self.scores.roles[n][which] for n in mentions)

    def picked(self, kind: Says, *tags: Tag) -> list[Mention]:
        """The mentions that belong to the fact. Those that mean the same are one choice."""
        same: dict[tuple[object, ...], tuple[int, ...]] = {}
        for n, mention in self.tagged.of(*tags):
            same[mention.values] = (*same.get(mention.values, ()), n)
        chosen = [self.tagged.mentions[n] for ns in same.values() if self.choose(self.best(ns, role(kind))) for n in ns]
        self.used += chosen
        return chosen

    def covered(self, kind: Says, tags: tuple[Tag, ...], among: range) -> list[int]:
        places: set[int] = set()
        row = list(stretches(self.tagged, self.tagged.of(*tags), among))
        # Named places first: with both ends of "Monday to Thursday" covered, the grammar settles the rest.
        for stretch in sorted(row, key=lambda stretch: stretch.witnesses[0][1] != COVERED):
            votes = [self.best(who, role(kind, side)) for who, side in stretch.witnesses]
            spanned = stretch.witnesses[0][1] != COVERED and any(
                first < stretch.places[0] < last and {first, last} & places and {first, last} & set(among) <= places
                for first, last in spans(self.tagged, tags)
            )
            if spanned or self.choose(sum(votes) / len(votes)):
                places.update(stretch.places)
                self.used += [self.tagged.mentions[n] for who, _ in stretch.witnesses for n in who]
        return sorted(places)


class Read(NamedTuple):
    tagged: Tagged
    scores: Scores
    draft: Draft

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for fact, _ in self.draft.facts)
