"""One tagged note's outcome: applied, no effect or unread, by how much doubt its reading carries."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from kit.notes.entries import entry_meant
from kit.notes.interpretation import Draft
from kit.notes.log_gaps import log_disagrees, log_has_gap, log_is_short, log_points_elsewhere
from kit.notes.mention import DAY_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.scores import KINDS, Says, Scores
from kit.notes.tagging import SEPARATOR, Tagged
from kit.rules.answer import NoteReading
from kit.rules.facts import Fact, describe
from kit.rules.week import StoreWeek

SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
NO_EFFECT = "states nothing that changes how this week's checks count"
_CLOCK = re.compile(r"\b(?:clock|terminal|tablet|stamp|timestamp|log)")
_TOPICS = ("an outage", "lost trading", "a wrong clock", "an entry keyed in error", "a withdrawn bulletin")


class Limits(NamedTuple):
    """The most doubt that a reading may carry. `python -m tools.reader.measure limits` shows what others give."""

    applied: float = 0.1
    against_log: float = 0.005  # where the log does not look as the reading would have it
    no_effect: float = 0.03  # where the note names a unit, an entry, a bulletin, a clock or a day with a gap
    unrelated: float = 0.4  # no effect, for any other note


class Read(NamedTuple):
    tagged: Tagged
    scores: Scores
    draft: Draft

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for fact, _ in self.draft.facts)


def stating(facts: tuple[Fact, ...]) -> str:
    return f"says that {' and '.join(map(describe, facts))}"


def outcome(text: str, read: Read, week: StoreWeek, limits: Limits) -> NoteReading:
    tagged, _, draft = read
    later, later_days = _reach(read, week)
    unread = NoteReading(text, "unread", draft.problem, likely=read.facts, later=later, later_days=later_days)
    if draft.problem:
        return unread
    if draft.doubt and log_points_elsewhere(read.facts, week):
        return replace(unread, reason="seems to name days that were logged in full, while the gap is on other days")
    if read.facts:
        limit = limits.against_log if log_disagrees(read.facts, week) else limits.applied
    elif draft.doubt > limits.against_log and (log_has_gap(tagged, week) or _names_a_wild_reading(tagged, week)):
        limit = limits.against_log
    else:
        limit = limits.no_effect if draft.doubt > limits.no_effect and _touches(tagged, week) else limits.unrelated
    if draft.doubt > limit:
        return replace(unread, reason=_doubt_about(read))
    if not read.facts:
        return replace(unread, reading="no_effect", reason="concerns a later week" if later else NO_EFFECT)
    support = tuple(_support(text, tagged, used) for _, used in draft.facts)
    return replace(unread, reading="applied", reason=stating(read.facts), facts=read.facts, support=support, likely=())


def _names_a_wild_reading(tagged: Tagged, week: StoreWeek) -> bool:
    """The note points at an entry that was re-taken and is out of range, as a mis-keyed one would be."""
    table = [row for row in week.ranges if not row.bulletin]
    wild = {e.id for row in table for e in week.entries if row.check == e.check and not row.holds(e.reading)}
    return bool(wild) and not wild.isdisjoint([*tagged.meanings(Tag.ENTRY), entry_meant(tagged, [], week)])


def _touches(tagged: Tagged, week: StoreWeek) -> bool:
    named = tagged.of(Tag.ENTRY, Tag.BULLETIN, *UNIT_TAGS[:2])
    return bool(named or SEPARATOR in tagged.text or _CLOCK.search(tagged.text)) or log_is_short(tagged, week)


def _reach(read: Read, week: StoreWeek) -> tuple[bool, tuple[date, ...]]:
    """Whether the note bears on later weeks, and on which days if it names them."""
    ahead = read.tagged.meanings(Tag.DAY_AFTER_WEEK)
    runs_on = any(week.days[-1] in getattr(fact, "days", ()) for fact in read.facts)
    if read.scores.says[Says.LATER] < -1 or (read.facts and not runs_on and not ahead):
        return False, ()
    first, last = 7 if runs_on else min(ahead, default=7), max(ahead, default=6 if runs_on else 13)
    return True, tuple(week.start + timedelta(day) for day in range(first, min(last, 800) + 1))


def _doubt_about(read: Read) -> str:
    says = read.scores.says
    units = dict.fromkeys(m.values[0] for _, m in read.tagged.of(*UNIT_TAGS[:2]) if len(m.values) == 1)
    kind = max(KINDS, key=lambda kind: says[kind])
    if says[Says.UNCLEAR] < says[kind]:
        return f"may speak of {_TOPICS[kind]}, in words that the reader is not sure of"
    if units and not read.tagged.of(*DAY_TAGS):
        return f"names {' and '.join(units)}, but no days"
    return "may bear on the checks, but leaves open what happened or covers only part of a day"


def _support(text: str, tagged: Tagged, used: list[Mention]) -> str:
    """The note's own sentences, from the first to the last that the fact draws on."""
    cuts, ends = list(SENTENCE_END.finditer(text)), [cut.end() for cut in SENTENCE_END.finditer(tagged.text)]
    if not used or len(cuts) != len(ends):
        return text
    places = [sum(end <= mention.start for end in ends) for mention in used]
    starts, stops = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return text[starts[min(places)] : stops[max(places)]]
