"""Training examples: each written note, tagged, with answers worked out from what was planted."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from kit.base.dates import DAY
from kit.notes.amounts import clock_times
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Tag
from kit.notes.scores import AFTER_NOON, BEGINS, ENDS, KINDS, LASTS, PRINTED, Says, role
from kit.notes.stretches import stretches
from kit.notes.tagging import Tagged, Token, tag, tokens
from kit.notes.vocabulary import load_vocabulary
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, Waiver, is_timed
from kit.rules.week import Entry, Note, StoreWeek
from tools.reader.told import Told

KIND_OF = dict(zip((OutOfService, NotTraded, ClockDrift, Miskeyed, Rescinded), KINDS, strict=True))
_OPPOSITES = (
    "fast slow ahead behind add subtract added subtracted adding subtracting earlier later early late gained lost"
)
_MAY_CONCERN = re.compile(
    r"\b(?:sick|ill|vomit|poison|unwell|stomach|allerg|made.up|fak|guess|copi|warm|thaw|spoil|degree|temp|read|°)"
)
_SWAP = dict(zip(_OPPOSITES.split(), [_OPPOSITES.split()[n ^ 1] for n in range(16)], strict=True))
_ALL_DAY = re.compile(
    r"(?i),? (?:for )?(?:all (?:of |the )?day(?: long)?|(?:the )?(?:whole|entire|full) day|todo el d[ií]a)\b"
)
_ONE_WAY = re.compile(
    r"\b(off|back|forward|deduct|take|knock|lag|trail|before|after|past|short|advance|minus|plus|future)"
)


class Question(NamedTuple):
    """Is any of these mentions in this role?"""

    mentions: tuple[int, ...]
    role: int
    answer: bool


@dataclass
class Example:
    tagged: Tagged
    week: StoreWeek
    says: dict[Says, bool]
    questions: list[Question] = field(default_factory=list)
    unclear_or_part_day: bool = False

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tokens(self.tagged, self.week)


def varied(told: Told, asides: list[str], rng: random.Random) -> Told:
    """The same truth in other words: beside unrelated news, with a second unit, or with the clock the other way."""
    notes, facts, week, roll = list(told.notes), list(told.facts), told.week, rng.random()
    if len(notes) > 1 or told.amends or told.says.get(Says.FOREIGN):
        return told
    if told.place.written and facts and roll > 0.6:  # "down on Wednesday" is a whole day too
        return replace(told, notes=[_ALL_DAY.sub("", notes[0])])
    if told.place.written:
        return _beside(told, asides, rng) if roll < 0.07 else told
    if 0.6 < roll < 0.8 and not told.later:
        return _dated(told, rng)
    if len(facts) == 1 and isinstance(drift := facts[0], ClockDrift) and roll < 0.45:
        text = notes[0].lower()
        if (
            re.search(r"\b(fast|slow|ahead|behind|add|subtract)\b", text)
            and not re.search(r"\d[:.]\d|noon|[ap]m\b", text)
            and not _ONE_WAY.search(text)
        ):
            notes = [re.sub(r"[a-z]+", lambda m: _SWAP.get(m[0], m[0]), text)]
            facts = [ClockDrift(-drift.minutes_fast, drift.days)]
    elif len(facts) == 1 and isinstance(outage := facts[0], OutOfService) and roll < 0.06 and not is_timed(outage):
        tagged = tag(notes[0], week, load_vocabulary())
        if len(named := tagged.of(*UNIT_TAGS)) == 1:
            other = rng.choice([unit for unit in week.units if unit.code != outage.unit])
            name = rng.choice([other.code, f"the {other.description.split(',')[0]}"])
            at = named[0][1].end
            notes = [f"{tagged.text[:at]} {rng.choice(['and', 'and', '+'])} {name}{tagged.text[at:]}"]
            facts.append(OutOfService(other.code, outage.days))
    elif len(facts) == 1 and isinstance(outage := facts[0], OutOfService) and roll < 0.13:
        return _of_another_sort(told, outage, rng)
    elif roll > 0.94:
        return _beside(told, asides, rng)
    elif roll > 0.92 and facts:
        notes.append(rng.choice(asides))
    return replace(told, notes=notes, facts=facts)


def _dated(told: Told, rng: random.Random) -> Told:
    """The same words written later in the week, as a note or on a row, if they then name the same days."""
    week, vocabulary = told.week, load_vocabulary()
    named = tag(told.notes[0], week, vocabulary).meanings(*DAY_TAGS)
    stated = {(day - week.start).days for fact in told.facts for day in getattr(fact, "days", ())}
    if not named or not named <= set(range(7)) or sum(told.lengths) > len(stated) or told.says:
        return told
    place = Note("", written=week.days[rng.randint(max(named), 6) if stated <= named else 6])
    unit = rng.choice(week.units)
    limits = next((row for row in reversed(week.ranges) if row.check == unit.serves), None)
    if rng.random() < 0.3 and limits and place.written and (place.written, unit.serves) not in week.entries_by_check:
        reading = limits.low or limits.high or Decimal(0)
        place = replace(place, later_entry=Entry("", place.written, 600, None, unit.serves, unit.code, reading))
    if tag(replace(place, text=told.notes[0]), week, vocabulary).meanings(*DAY_TAGS) != named:
        return told
    ended = told.later is False and any(isinstance(fact, OutOfService) for fact in told.facts)
    return replace(told, place=place, says={Says.OPEN_END: False} if ended else {})


def _beside(told: Told, asides: list[str], rng: random.Random) -> Told:
    aside = rng.choice(asides)
    if told.place.written and tag(aside, told.week, load_vocabulary()).of(*DAY_TAGS):
        return told  # it would take the place of the day of writing
    parts = [told.notes[0].rstrip(". "), aside.rstrip(". ")]
    return replace(told, notes=[". ".join(parts if rng.random() < 0.6 else parts[::-1])])


def _of_another_sort(told: Told, outage: OutOfService, rng: random.Random) -> Told:
    """The outage, of equipment that the store has not registered. One of the same family may be the same thing."""
    vocabulary = load_vocabulary()
    tagged = tag(told.notes[0], told.week, vocabulary)
    family, names = rng.choice(vocabulary.sorts)
    name = rng.choice(names[:3])
    own = [m for _, m in tagged.of(*UNIT_TAGS) if outage.unit in m.values]
    if not own or not tag(name, told.week, vocabulary).of(Tag.UNIT_OTHER):
        return told
    text = tagged.text
    for mention in reversed(own):
        text = text[: mention.start] + name + text[mention.end :]
    akin = bool(tag(vocabulary.families[family][0], told.week, vocabulary).of(*UNIT_TAGS))
    return Told([text], told.week, [], unclear=akin, later=None)


def example(told: Told) -> Example:
    blank = told.place.blank and told.place.blank._replace(comment=told.notes[0])
    first, *later = (tag(replace(told.place, text=t, blank=blank), told.week, load_vocabulary()) for t in told.notes)
    tagged = first.then(later[0]) if later else first
    made = Example(tagged, told.week, {Says.AMENDS: told.amends})
    if told.says.get(Says.FOREIGN):
        made.says = {Says.FOREIGN: True}
        return made
    # The writers of undated notes were not asked whether theirs hold a concern, so the doubtful ones are not taught.
    quiet = None if _MAY_CONCERN.search(tagged.text) else False
    said = {Says.FOREIGN: False, Says.CONCERN: quiet, Says.BAD_READING: quiet} | told.says
    made.says |= {what: answer for what, answer in said.items() if answer is not None}
    if told.amends:
        return made
    if told.unclear and told.part_day:
        made.unclear_or_part_day = True
        return made
    made.says[Says.UNCLEAR] = told.unclear
    if told.unclear:
        return made
    made.says[Says.PART_DAY] = any(map(is_timed, told.facts))
    kinds = [KIND_OF[type(fact)] for fact in told.facts]
    made.says |= {kind: kind in kinds for kind in KINDS}
    if told.later is not None:
        made.says[Says.LATER] = told.later
    several = len({(type(f), f.days) for f in told.facts if isinstance(f, OutOfService | NotTraded)}) > len(
        {kind for kind in kinds if kind <= Says.NOT_TRADED}
    )
    made.says[Says.SEVERAL] = several
    for fact in [] if several else told.facts:
        _ask_about(fact, told, made)
    made.questions = list(dict.fromkeys(made.questions))
    return made


def _ask_about(fact: Fact, told: Told, made: Example) -> None:
    kind, tagged, week = KIND_OF[type(fact)], made.tagged, told.week

    def ask_along(tags: tuple[Tag, ...], among: range, covered: set[int]) -> None:
        for stretch in stretches(tagged, tagged.of(*tags), among):
            if len(answers := {place in covered for place in stretch.places}) == 1:
                answer = answers.pop()
                made.questions += [Question(who, role(kind, side), answer) for who, side in stretch.witnesses]

    def ask_each(tags: tuple[Tag, ...], wanted: set[object]) -> None:
        for values in dict.fromkeys(mention.values for _, mention in tagged.of(*tags)):
            who = tuple(n for n, mention in tagged.of(*tags) if mention.values == values)
            made.questions.append(Question(who, role(kind), bool(wanted.intersection(values))))

    if isinstance(fact, OutOfService | NotTraded | ClockDrift):
        ask_along(DAY_TAGS, tagged.days, {(day - week.start).days for day in fact.days})
        ask_each((Tag.DAY_COUNT,), {len(fact.days), *told.lengths})
    if isinstance(fact, Waiver) and is_timed(fact):
        made.questions += _about_times(fact, tagged) if not told.dayparts else []
    match fact:
        case OutOfService():
            ask_each(UNIT_TAGS, {f.unit for f in told.facts if isinstance(f, OutOfService)})
            if told.dayparts:
                names = week.schedule.dayparts
                ask_along(DAYPART_TAGS, range(len(names)), set(map(names.index, told.dayparts)))
        case NotTraded() if not is_timed(fact):
            names = week.schedule.dayparts
            lost = {names.index(part) for f in told.facts if isinstance(f, NotTraded) for part in f.dayparts}
            made.says[Says.WHOLE_DAY] = len(lost) == len(names)
            if len(lost) < len(names):
                ask_along(DAYPART_TAGS, range(len(names)), lost)
        case ClockDrift(fast):
            ask_each((Tag.MINUTES, Tag.NUMBER), {abs(fast)})
            times = tagged.of(Tag.TIME)
            pairs = [(a, b) for a, x in times for b, y in times if (x.values[0] - y.values[0] - fast) % 720 == 0]
            for n, _ in times:
                made.questions.append(Question((n,), role(kind), any(n in pair for pair in pairs)))
            for printed, real in pairs:
                made.questions += [
                    Question((printed,), role(kind, PRINTED), True),
                    Question((real,), role(kind, PRINTED), False),
                ]
            if not pairs or tagged.of(Tag.MINUTES):
                made.says[Says.FAST] = fast > 0
        case Miskeyed(entry):
            wrong = next(each for each in week.entries if each.id == entry)
            ask_each((Tag.ENTRY,), {entry})
            ask_each((Tag.TIME,), {wrong.minute % DAY})
        case Rescinded(row):
            ask_each((Tag.BULLETIN,), {row})


def _about_times(fact: Waiver, tagged: Tagged) -> Iterator[Question]:
    for n, mention in tagged.of(Tag.TIME, Tag.NUMBER):
        meant = clock_times(mention)
        ends = [(which, at) for which, at in ((BEGINS, fact.since), (ENDS, fact.until)) if at in meant]
        if len(ends) < 2 and meant:  # "10 to 10" does not say which is which
            yield from (Question((n,), which, which in dict(ends)) for which in (BEGINS, ENDS))
            yield from (Question((n,), AFTER_NOON, at >= 720) for _, at in ends if at is not None)
    for n, mention in tagged.of(Tag.MINUTES):
        yield Question((n,), LASTS, fact.since is not None and fact.since + mention.values[0] == fact.until)
