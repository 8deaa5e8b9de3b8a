"""A rival to the shipped reader, kept for measurement: the grammar with no encoder beside it.

To get anywhere alone it must pass over causes, and over sentences that name nothing of the week.
"""

import re

from kit.notes.grammar import facts_of, sentences
from kit.notes.mention import UNIT_TAGS, Mention, Tag
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.rules.answer import Answer, NoteReading
from kit.rules.facts import Fact, Miskeyed, Rescinded
from kit.rules.week import StoreWeek

_CAUSE = re.compile(r" (?:because|due to|owing to|after a|following a|with a|while|so)\b[^A-Z]*$|^[a-z ]+ desk ")
_MISKEY = re.compile(
    r"(?:entry )?\S+ (?:keyed in error|entered in error|(?:is )?a typo|mis-keyed)(?: and)? re-?taken.*"
)
_RESCINDED = re.compile(r"(?:bulletin )?\S+ (?:rescinded|withdrawn|cancelled|revoked)(?: D)? before it .*")
_FINE = re.compile(r"[UP](?: (?:and )?[UP])*(?: ran)?(?: D)? (?:fine|ok|normal|as normal|as usual|unaffected|normally)")
_CUES = r"\b(?:closed|shut|trad\w+|terminal|tablet|no P|correction|ignore|scratch"


def grammar_only(week: StoreWeek) -> Answer:
    return Answer(notes=[_note(note.text, week) for note in week.notes])


def _note(text: str, week: StoreWeek) -> NoteReading:
    tagged = tag(text, week, load_vocabulary())
    said = [(_CAUSE.sub("", shape), mentions) for shape, mentions in sentences(tagged)]
    if not tagged.of(*UNIT_TAGS, Tag.ENTRY, Tag.BULLETIN) and not any(re.search(rf"{_CUES})\b", s) for s, _ in said):
        return NoteReading(text, "no_effect", "names nothing that the checks depend on")
    facts: list[Fact] = []
    for shape, mentions in said:
        found = facts_of(shape, mentions, week) or _undated(shape, mentions)
        bears = any(m.tag != Tag.NUMBER for m in mentions) or re.search(rf"{_CUES}|not|never|but)\b", shape)
        if not found and bears and not _FINE.fullmatch(shape):
            return NoteReading(text, "unread", "has words that the grammar cannot account for")
        facts += found
    return NoteReading(text, "applied" if facts else "no_effect", "fits the grammar", tuple(facts))


def _undated(shape: str, mentions: list[Mention]) -> list[Fact]:
    if mentions and mentions[0].tag == Tag.ENTRY and _MISKEY.fullmatch(shape):
        return [Miskeyed(mentions[0].values[0])]
    if mentions and mentions[0].tag == Tag.BULLETIN and _RESCINDED.fullmatch(shape):
        return [Rescinded(mentions[0].values[0])]
    return []
