"""One tagged note's outcome: applied, no effect or unread, by how much doubt its reading carries."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from kit.notes.choices import Read, chance
from kit.notes.concerns import concern_in, words_in
from kit.notes.entries import entry_meant
from kit.notes.log_gaps import (
    could_be_excused,
    gap_on,
    log_agrees,
    log_disagrees,
    log_has_gap,
    log_is_short,
    log_points_elsewhere,
)
from kit.notes.mention import DAY_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.open_ends import as_far_as_the_gap, days_ahead, has_no_end, later_days_of, may_have_no_end
from kit.notes.rows import is_fine
from kit.notes.scores import KINDS, Says
from kit.notes.tagging import SEPARATOR, Tagged
from kit.notes.word_weights import EXCUSES, NUMBER, odds, terms_of, weights_in
from kit.rules.answer import NoteReading
from kit.rules.facts import ClockDrift, Fact, Miskeyed, OutOfService, Waiver, describe, is_timed, on_days
from kit.rules.week import StoreWeek

SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
NO_EFFECT = "states nothing that changes how this week's checks count"
FOREIGN = "is not in English or Spanish"
_ELSEWHERE = "seems to name checks that were all logged, while the log's gap is on other days or another unit"
_NO_END = "speaks of an outage that has begun, and gives no end. It may have lasted until the unit was next logged"
_POSSIBLE = 0.01  # the least chance of a kind of fact that is worth a question
_FOREIGN_IF_TERSE = 3  # log-odds; a food or a name is no other language
_LEAST_IN_WORDS, _USUAL_WORDS = -1.5, 14  # log-odds, and words
_IN_SO_MANY_WORDS = re.compile(r"\b(?:typo|keyed in error|mis-?(?:keyed|typed)|out of (?:service|order)|oos)\b")
_SINCE = re.compile(r"\b(?:since|desde)\b")
_CLOCK = re.compile(r"\b(?:clock|terminal|tablet|ipad|reloj|stamp|timestamp|log)")
_TOPICS = ("an outage", "lost trading", "a wrong clock", "an entry keyed in error", "a withdrawn bulletin")


class Limits(NamedTuple):
    """The most doubt that a reading may carry. `python -m tools.reader.measure limits` shows what others give."""

    applied: float = 0.1
    against_log: float = 0.005  # where the log does not look as the reading would have it
    no_effect: float = 0.03  # where the note names a unit, an entry, a bulletin, a clock or a day with a gap
    unrelated: float = 0.4  # no effect, for any other note
    with_log: float = 0.2  # where the reading accounts for a whole gap in the log
    dated_with_log: float = 0.7
    excuse: float = 0.05  # of what happened at all, or that the note leaves it open
    dated_excuse: float = 0.015  # of what happened at all, in a comment or a dated note
    dated_no_effect: float = 0.15  # where it could excuse a finding; to leave one needs less than to remove it


def stating(facts: tuple[Fact, ...]) -> str:
    return f"says that {' and '.join(map(describe, facts))}"


def outcome(text: str, read: Read, week: StoreWeek, limits: Limits) -> NoteReading:
    tagged, scores, draft = read
    if concern := concern_in(tagged, scores, bool(read.facts), week):
        return NoteReading(text, "unread", concern, likely=_of_this_week(read, week), concern=True)
    if scores.says[Says.FOREIGN] > (0 if len(tagged.text.split()) > 3 else _FOREIGN_IF_TERSE):
        return NoteReading(text, "unread", FOREIGN)
    later, later_days = later_days_of(read, week)
    facts = _of_this_week(read, week)
    reading = NoteReading(text, "unread", "", likely=facts, later=later, later_days=later_days)
    doubt = (
        _doubt_of_undated(read, week, limits) if tagged.written is None else _doubt_of_dated(read, facts, week, limits)
    )
    if doubt and (has_no_end(read) or may_have_no_end(read, week)):
        return replace(reading, reason=_NO_END, likely=tuple(as_far_as_the_gap(fact, week) for fact in facts))
    if doubt and week.dated_by_clock and not _could_matter(read, week):
        return replace(reading, reading="no_effect", reason="changes no finding, however it is read", likely=())
    if doubt:
        return replace(reading, reason=doubt)
    if not facts:
        elsewhere = "concerns a later week" if later else "concerns another week" if read.facts else NO_EFFECT
        return replace(reading, reading="no_effect", reason=elsewhere)
    used = [mention for _, mentions in draft.facts for mention in mentions]
    support = (
        [_support(text, tagged, each) for _, each in draft.facts]
        if facts == read.facts
        else [_support(text, tagged, used)] * len(facts)
    )
    return replace(reading, reading="applied", reason=stating(facts), facts=facts, support=tuple(support), likely=())


def _of_this_week(read: Read, week: StoreWeek) -> tuple[Fact, ...]:
    """Without the days of earlier weeks. Later ones stay, to be carried, unless the note is read again in its own."""
    if read.tagged.written is None:
        return read.facts
    found: list[Fact] = []
    for fact in read.facts:
        if isinstance(fact, Miskeyed):
            found += [fact] * any(entry.id == fact.entry for entry in week.entries)
        elif not isinstance(fact, Waiver | ClockDrift):
            found.append(fact)
        elif not set(fact.days).isdisjoint(week.days):
            found += on_days(fact, week.days if read.tagged.written > 6 else (d for d in fact.days if d >= week.start))
    return tuple(found)


def _doubt_of_undated(read: Read, week: StoreWeek, limits: Limits) -> str:
    tagged, _, draft = read
    if draft.problem:
        return draft.problem
    if any(map(is_timed, read.facts)) and not week.dated_by_clock:
        return "covers only part of a day"
    if draft.doubt and log_points_elsewhere(read.facts, week):
        return _ELSEWHERE
    if read.facts and draft.kind_doubt + draft.unclear > limits.excuse:
        limit = 0.0
    elif read.facts and log_agrees(read.facts, week):
        limit = limits.with_log
    elif read.facts:
        limit = limits.against_log if log_disagrees(read.facts, week) else limits.applied
    elif draft.doubt > limits.against_log and (log_has_gap(tagged, week) or _names_a_wild_reading(tagged, week)):
        limit = limits.against_log
    else:
        limit = limits.no_effect if draft.doubt > limits.no_effect and _touches(tagged, week) else limits.unrelated
    return _doubt_about(read) if draft.doubt > limit else ""


def _doubt_of_dated(read: Read, facts: tuple[Fact, ...], week: StoreWeek, limits: Limits) -> str:
    tagged, scores, draft = read
    assert tagged.written is not None
    if draft.problem:
        return draft.problem
    days = [mention for _, mention in tagged.of(*DAY_TAGS)]
    if not read.facts and scores.says[Says.LATER] > 0 and gap_on(days_ahead(tagged), tagged, week):
        return "announces something for a day with missing checks, and does not say whether it happened"
    if not read.facts:
        return _doubt_about(read) if draft.doubt > limits.dated_no_effect else ""
    if tagged.row and not _words_excuse(tagged):
        return _doubt_about(read)
    covered = {(day - week.start).days for fact in facts for day in getattr(fact, "days", ())}
    if max(covered, default=0) > tagged.written and (min(covered) > tagged.written or scores.says[Says.LATER] < 0):
        return "names a day after that on which it was written"
    for day in (day for day in days if day.otherwise and not covered.issuperset(day.otherwise)):
        if not covered.intersection(day.values) and _gap_for(read, day.otherwise, week):
            return f'says "{tagged.text[day.start : day.end].title()}", which may be that of either of two weeks'
    if has_no_end(read) and (not _SINCE.search(tagged.text) or _gap_for(read, range(tagged.written + 1, 7), week)):
        return _NO_END
    if log_points_elsewhere(facts, week):
        return _ELSEWHERE
    limit = limits.against_log if log_disagrees(facts, week) else limits.applied
    limit = limits.dated_with_log if draft.unclear < limits.dated_no_effect and log_agrees(facts, week) else limit
    return _doubt_about(read) if draft.doubt > limit or draft.kind_doubt > limits.dated_excuse else ""


def _words_excuse(tagged: Tagged) -> bool:
    """A bad reading and its re-take make the encoder expect a slip, whatever is written. The words must say so too.

    Such comments are terse, and in a long one harmless words add up by chance, so more words and numbers raise the bar.
    """
    words = words_in(tagged)
    least = _LEAST_IN_WORDS + max(len(words) - _USUAL_WORDS, 0) / 2 + max(words.count(NUMBER) - 2, 0)
    return bool(_IN_SO_MANY_WORDS.search(tagged.text)) or odds(terms_of(words), weights_in(EXCUSES)) >= least


def _gap_for(read: Read, days: Collection[int], week: StoreWeek) -> bool:
    return could_be_excused(days, [fact.unit for fact in read.facts if isinstance(fact, OutOfService)], week)


def _could_matter(read: Read, week: StoreWeek) -> bool:
    """Whether any way of reading a doubtful note could change a finding of this week."""
    tagged, says = read.tagged, read.scores.says
    unclear = chance(says[Says.UNCLEAR]) > _POSSIBLE
    kinds = {kind for kind in KINDS if chance(says[kind]) > _POSSIBLE}
    if kinds & {Says.DRIFT, Says.RESCINDED} or (unclear and (_CLOCK.search(tagged.text) or tagged.of(Tag.BULLETIN))):
        return True
    if Says.MISKEYED in kinds and tagged.row and not tagged.of(Tag.ENTRY):
        if not all(is_fine(entry, week) for entry in tagged.row.entries):
            return True
    elif Says.MISKEYED in kinds:
        return True
    if not (unclear or kinds & {Says.OUTAGE, Says.NOT_TRADED} or chance(says[Says.PART_DAY]) > _POSSIBLE):
        return bool(tagged.row and tagged.row.entry is None)
    named = [day for _, mention in tagged.of(*DAY_TAGS) for day in (*mention.values, *mention.otherwise)]
    open_ended = unclear or not named or max(says[Says.OPEN_END], says[Says.LATER]) > -3 or tagged.of(Tag.DAY_COUNT)
    elsewhere = Says.NOT_TRADED in kinds or log_disagrees(read.facts, week)  # it may be another unit that it means
    units = () if elsewhere else tagged.meanings(*UNIT_TAGS[:2])
    return could_be_excused(range(7) if open_ended else range(min(named) - 1, max(named) + 2), units, week)


def _names_a_wild_reading(tagged: Tagged, week: StoreWeek) -> bool:
    """The note points at an entry that was re-taken and is out of range, as a mis-keyed one would be."""
    table = [row for row in week.ranges if not row.bulletin]
    wild = {e.id for row in table for e in week.entries if row.check == e.check and not row.holds(e.reading)}
    return bool(wild) and not wild.isdisjoint([*tagged.meanings(Tag.ENTRY), entry_meant(tagged, [], week)])


def _touches(tagged: Tagged, week: StoreWeek) -> bool:
    named = tagged.of(Tag.ENTRY, Tag.BULLETIN, *UNIT_TAGS[:2])
    return bool(named or SEPARATOR in tagged.text or _CLOCK.search(tagged.text)) or log_is_short(tagged, week)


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
