"""From the encoder's scores to facts. The encoder only picks among what the note names; it can invent nothing."""

import math
from dataclasses import dataclass, field
from datetime import date, timedelta

from kit.notes.doubts import direction, spans
from kit.notes.entries import entry_meant
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.scores import AFTER, BEFORE, COVERED, KINDS, PRINTED, Says, Scores, role
from kit.notes.stretches import stretches
from kit.notes.tagging import Tagged
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.week import StoreWeek

GRAMMAR_ODDS = 4.0  # what a plain "fast" or "slow" adds to the encoder's own score


class Incomplete(Exception):
    """The note seems to state a fact, but lacks a part of it. The message follows "The note"."""


@dataclass
class Draft:
    """A reading before its checks. `doubt` adds up the chance of error of every choice that it rests on."""

    facts: list[tuple[Fact, list[Mention]]] = field(default_factory=list)
    doubt: float = 0.0
    problem: str = ""


def chance(odds: float) -> float:
    return 0.5 + math.tanh(odds / 2) / 2


def interpret(tagged: Tagged, scores: Scores, week: StoreWeek) -> Draft:
    return _Interpreter(tagged, scores, week).read()


class _Interpreter:
    def __init__(self, tagged: Tagged, scores: Scores, week: StoreWeek) -> None:
        self.tagged, self.scores, self.week = tagged, scores, week
        self.draft = Draft(doubt=chance(scores.says[Says.UNCLEAR]))
        self.used: list[Mention] = []

    def read(self) -> Draft:
        readers = (self.outage, self.not_traded, self.drift, self.miskeyed, self.rescinded)
        for kind, reader in zip(KINDS, readers, strict=True):
            if kind == Says.RESCINDED and not self.may_name_a_bulletin():
                continue
            if self.says(kind):
                self.used = []
                try:
                    self.draft.facts += [(fact, self.used) for fact in reader()]
                except Incomplete as lack:
                    self.draft.problem = self.draft.problem or str(lack)
        if self.draft.facts or self.draft.problem:
            self.draft.doubt += chance(self.scores.says[Says.SEVERAL])
        return self.draft

    def may_name_a_bulletin(self) -> bool:
        """Not where the week has none, nor where the note gives another's number and no check."""
        series = tuple(row.bulletin.upper().rstrip("0123456789") for row in self.week.ranges if row.bulletin)
        another = any(m.values[0].startswith(series) for _, m in self.tagged.of(Tag.OTHER_ID))
        return bool(series) and not (another and all(series) and not self.tagged.of(Tag.BULLETIN, *UNIT_TAGS))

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

    def covered(self, kind: Says, tags: tuple[Tag, ...], length: int) -> list[int]:
        places: set[int] = set()
        row = list(stretches(self.tagged, self.tagged.of(*tags), length))
        # Named places first: with both ends of "Monday to Thursday" covered, the grammar settles the rest.
        for stretch in sorted(row, key=lambda stretch: stretch.witnesses[0][1] != COVERED):
            votes = [self.best(who, role(kind, side)) for who, side in stretch.witnesses]
            spanned = stretch.witnesses[0][1] != COVERED and any(
                first < stretch.places[0] < last
                and {first, last} & places
                and {first, last} & set(range(length)) <= places
                for first, last in spans(self.tagged, tags)
            )
            if spanned or self.choose(sum(votes) / len(votes)):
                places.update(stretch.places)
                self.used += [self.tagged.mentions[n] for who, _ in stretch.witnesses for n in who]
        return sorted(places)

    def days(self, kind: Says, subject: str) -> tuple[date, ...]:
        counts = {mention.values[0] for mention in self.picked(kind, Tag.DAY_COUNT)}
        before = self.draft.doubt
        days = self.covered(kind, DAY_TAGS, 7)
        if len(counts) == 1 and len(days) != max(counts):
            self.draft.doubt = before
            days = self.counted(kind, max(counts), subject)
        if not days:
            raise Incomplete(f"names {subject}, but no days of this week")
        return tuple(self.week.start + timedelta(day) for day in days)

    def counted(self, kind: Says, count: int, subject: str) -> list[int]:
        """ "For three days from Monday": one named day of the fact, and a length."""
        anchors = [
            (n, m)
            for n, m in self.tagged.of(*DAY_TAGS)
            if len(m.values) == 1 and (m.values[0] < 0 or self.choose(self.scores.roles[n][role(kind)]))
        ]
        inside = [anchor for anchor in anchors if anchor[1].values[0] >= 0]
        anchors = inside or anchors
        if len({m.values for _, m in anchors}) == 1 and count > 1:
            n, anchor = anchors[0]
            forward = self.choose(self.scores.roles[n][role(kind, AFTER)] - self.scores.roles[n][role(kind, BEFORE)])
            if forward and inside:
                return [day for day in range(anchor.values[0], anchor.values[0] + count) if day <= 6]
        days = self.covered(kind, DAY_TAGS, 7)
        outside = self.tagged.of(Tag.DAY_BEFORE_WEEK, Tag.DAY_AFTER_WEEK)
        if days and len(days) < count and outside and inside and (days[0] == 0 or days[-1] == 6):
            return days
        raise Incomplete(f"names {subject}, but its number of days does not fit the days that it gives")

    def outage(self) -> list[Fact]:
        mentions = self.picked(Says.OUTAGE, *UNIT_TAGS)
        units = list(dict.fromkeys(m.values[0] for m in mentions if len(m.values) == 1))
        for mention in mentions:
            if not set(units) & set(mention.values):
                raise Incomplete(f"speaks of an outage that could be of {' or '.join(mention.values)}")
        if not units:
            raise Incomplete("speaks of an outage, but names no registered unit")
        days = self.days(Says.OUTAGE, " and ".join(units))
        return [OutOfService(unit, days) for unit in units]

    def not_traded(self) -> list[Fact]:
        names = self.week.schedule.dayparts
        lost = list(range(len(names)))
        if not self.says(Says.WHOLE_DAY):
            lost = self.covered(Says.NOT_TRADED, DAYPART_TAGS, len(names))
            if not lost or any(len(m.values) > 1 for m in self.used):
                raise Incomplete("speaks of lost trading, but not plainly of which dayparts")
        return [NotTraded(tuple(names[n] for n in lost), self.days(Says.NOT_TRADED, "lost trading"))]

    def drift(self) -> list[Fact]:
        sizes = self.picked(Says.DRIFT, Tag.MINUTES, Tag.NUMBER)
        worded = GRAMMAR_ODDS * direction(self.tagged, sizes)
        fast = bool(sizes) and self.choose(self.scores.says[Says.FAST] + worded)
        amounts = {abs(m.values[0]) * (1 if fast else -1) for m in sizes}
        if not amounts and len(times := self.picked(Says.DRIFT, Tag.TIME)) == 2:
            one, other = (self.scores.roles[self.tagged.mentions.index(t)][role(Says.DRIFT, PRINTED)] for t in times)
            printed, real = times if self.choose((one - other) / 2) else times[::-1]
            amounts = {min(((a - b + 720) % 1440 - 720 for a in printed.values for b in real.values), key=abs)}
        if len(amounts) != 1 or (amount := amounts.pop()) % 1 or not amount:
            raise Incomplete("speaks of a wrong clock, but not of one amount and direction")
        return [ClockDrift(int(amount), self.days(Says.DRIFT, "a wrong clock"))]

    def miskeyed(self) -> list[Fact]:
        clues = self.tagged.of(Tag.ENTRY) or self.tagged.of(Tag.TIME)
        odds = {m: self.scores.roles[n][role(Says.MISKEYED)] for n, m in clues}
        if len({m.values for m in odds}) == 2 and max(odds.values()) > 0:
            # Of an entry and its re-take, one is the wrong one; the log's order then checks the choice.
            blamed = [max(odds, key=odds.__getitem__)]
        else:
            blamed = self.picked(Says.MISKEYED, *{m.tag for m in odds})
        entry = entry_meant(self.tagged, blamed, self.week)
        if entry is None:
            raise Incomplete("speaks of an entry keyed in error, but does not single out one that was re-taken")
        self.used += self.tagged.mentions
        return [Miskeyed(entry)]

    def rescinded(self) -> list[Fact]:
        rows = [row for mention in self.picked(Says.RESCINDED, Tag.BULLETIN) for row in mention.values]
        if not self.tagged.of(Tag.BULLETIN, Tag.OTHER_ID):
            # "The hot-hold bulletin"
            self.used += [mention for _, mention in self.tagged.of(*UNIT_TAGS)]
            checks = {unit.serves for unit in self.week.units if any(unit.code in m.values for m in self.used)}
            rows = [row.id for row in self.week.ranges if row.bulletin and row.check in checks]
            rows = rows if len(rows) == 1 else []
        if not rows:
            raise Incomplete("speaks of a withdrawn bulletin, but not plainly of one of this week's")
        return [Rescinded(row) for row in dict.fromkeys(rows)]
