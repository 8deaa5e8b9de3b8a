"""Words that go to a person as they were written, whatever the log shows. The product draws no conclusion."""

import re

from kit.notes.choices import chance
from kit.notes.mention import DAY_TAGS, UNIT_TAGS, Tag
from kit.notes.rows import Rank, is_fine
from kit.notes.scores import Says, Scores
from kit.notes.tagging import Tagged
from kit.notes.word_weights import CONCERNS, odds, weights_in, with_fragments, words_of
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
_NEVER_LOGGED = re.compile(
    r"\d[^.]*\b(?:never|not|nobody|no one|didn'?t|nadie|no se|no lo|nunca)\b(?: \w+){0,2} "
    r"(?:(?:put|made|reached|went)\b[^.,]{0,12}\b(?:tablet|log|ipad|app)\b|(?:log(?:ged)?|enter(?:ed)?) it|anot|apunt)"
)
_OF_TROUBLE = re.compile(
    r"\b(?:warm|lukewarm|hot\b|cold|cool|thaw|melt|soft|temp|high\b|low\b|weak|range|fail|spoil|toss|thr[eo]w|dump"
    r"|discard|bin|door|ajar|plug|unplug|off\b|broke|dead"
    r"|calient|tibi|fri[oa]|descong|derret|tir[aeo]|bot[aeo]|puerta|alt[oa]|baj[oa])"
)
LEAST_SCORE = 1.7  # of the encoder and the words together
HOPELESS, MOST_OF_THE_ENCODER, MOST_OUTVOTED, UNMISTAKABLE = -9, 6, -6, 4.5  # log-odds


def concern_in(tagged: Tagged, scores: Scores, has_facts: bool, week: StoreWeek) -> str:
    """Why the words are a concern, to follow "The note", or nothing."""
    ranks = {mention.rank for _, mention in tagged.of(Tag.NUMBER)}
    logged = ranks == {Rank.LOGGED_BAD} and scores.says[Says.BAD_READING] > 2 and not _MORE.search(tagged.text)
    said = scores.says[Says.CONCERN]
    if not logged and said > HOPELESS and min(said, MOST_OF_THE_ENCODER) + 2 * _by_its_words(tagged) > LEAST_SCORE:
        return _CONCERN
    if ranks and Rank.LOGGED_BAD not in ranks and tagged.of(*UNIT_TAGS) and _NEVER_LOGGED.search(tagged.text):
        return _UNLOGGED
    unlogged = Rank.UNLOGGED_BAD in ranks
    # A unit that failed and was taken out of use is an outage. Without a number, the words must be plain.
    if has_facts or chance(scores.says[Says.BAD_READING]) < (0.3 if unlogged else 0.9):
        return ""
    if not unlogged and (tagged.written is None or not (_OF_TROUBLE.search(tagged.text) or _by_its_words(tagged) > 0)):
        return ""
    return "" if _log_has_a_failure(tagged, week) else _UNLOGGED


def words_in(tagged: Tagged) -> tuple[str, ...]:
    return words_of(tagged.text, float(tagged.row.entry.reading) if tagged.row and tagged.row.entry else None)


def _by_its_words(tagged: Tagged) -> float:
    """The encoder alone takes many a joke or odd abbreviation for a concern.

    The most worrying term counts twice, and in a long note harmless words outvote little.
    """
    terms, weights = with_fragments(words_in(tagged)), weights_in(CONCERNS)
    score = max(odds(terms, weights), MOST_OUTVOTED) + max([0, *(weights.get(term, 0) for term in terms)])
    return max(score, UNMISTAKABLE) if _UNMISTAKABLE.search(tagged.text) else score


def _log_has_a_failure(tagged: Tagged, week: StoreWeek) -> bool:
    units, days = tagged.meanings(*UNIT_TAGS), tagged.meanings(*DAY_TAGS)
    if tagged.row and units == {tagged.row.unit} and not all(is_fine(entry, week) for entry in tagged.row.entries):
        return True
    return any(
        not is_fine(entry, week)
        for entry in week.entries
        if (not units or entry.unit in units) and (not days or (entry.day - week.start).days in days)
    )
