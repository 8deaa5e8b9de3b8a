"""Words that go to a person as they were written, whatever the log shows. The product draws no conclusion."""

import re

from kit.notes.choices import chance
from kit.notes.mention import DAY_TAGS, UNIT_TAGS, Tag
from kit.notes.rows import Rank, is_fine
from kit.notes.scores import Says, Scores
from kit.notes.tagging import Tagged
from kit.notes.word_weights import CONCERNS, odds, weights_in, words_of
from kit.rules.week import StoreWeek

_CONCERN = "is a concern: it may speak of a number that was not measured, of illness, or of an unlogged temperature"
_UNLOGGED = "is a concern: it may speak of a reading out of range which the log lacks"
_UNMISTAKABLE = re.compile(
    r"pencil.?whip|dry.?lab|falsifi|fabricat|vomit|diarr|food poison|norovirus|salmonell|intoxica"
)
# A failure that the log has is a finding already, unless the note says more.
_MORE = re.compile(
    rf"{_UNMISTAKABLE.pattern}|sick|\bill\b|enferm|\b(?:put|typed|entered|logged|wrote|puse|real\w*|actual\w*|made)\b"
)
LEAST_ODDS = -2  # of the encoder and the words together
HOPELESS, MOST_OUTVOTED = -9, -6


def concern_in(tagged: Tagged, scores: Scores, has_facts: bool, week: StoreWeek) -> str:
    """Why the words are a concern, to follow "The note", or nothing."""
    ranks = {mention.rank for _, mention in tagged.of(Tag.NUMBER)}
    logged = ranks == {Rank.LOGGED_BAD} and scores.says[Says.BAD_READING] > 2 and not _MORE.search(tagged.text)
    if (
        not logged
        and scores.says[Says.CONCERN] > HOPELESS
        and scores.says[Says.CONCERN] + _by_its_words(tagged) > LEAST_ODDS
    ):
        return _CONCERN
    unlogged = Rank.UNLOGGED_BAD in ranks
    # A unit that failed and was taken out of use is an outage. Without a number, the words must be plain.
    if has_facts or chance(scores.says[Says.BAD_READING]) < (0.3 if unlogged else 0.9):
        return ""
    if tagged.written is None and not unlogged:
        return ""
    return "" if _log_has_a_failure(tagged, week) else _UNLOGGED


def words_in(tagged: Tagged) -> tuple[str, ...]:
    return words_of(tagged.text, float(tagged.row.entry.reading) if tagged.row and tagged.row.entry else None)


def _by_its_words(tagged: Tagged) -> float:
    """The encoder alone takes many an odd abbreviation for a concern. In a long note, harmless words outvote little."""
    least = -MOST_OUTVOTED / 2 if _UNMISTAKABLE.search(tagged.text) else MOST_OUTVOTED
    return max(odds(words_in(tagged), weights_in(CONCERNS)), least)


def _log_has_a_failure(tagged: Tagged, week: StoreWeek) -> bool:
    units, days = tagged.meanings(*UNIT_TAGS), tagged.meanings(*DAY_TAGS)
    if tagged.row and units == {tagged.row.unit} and not all(is_fine(entry, week) for entry in tagged.row.entries):
        return True
    return any(
        not is_fine(entry, week)
        for entry in week.entries
        if (not units or entry.unit in units) and (not days or (entry.day - week.start).days in days)
    )
