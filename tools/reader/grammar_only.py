"""A rival to the encoder, kept for measurement: a grammar that must account for every word of a fact's clause."""

import re
from datetime import date

from kit.answer import Answer, NoteReading
from kit.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.tagging import Tagged, tag
from kit.notes.vocabulary import load_vocabulary
from kit.week import StoreWeek

# A clause is matched with each mention as one capital letter.
_LETTERS = dict.fromkeys(DAY_TAGS, "D") | dict.fromkeys(UNIT_TAGS, "U") | dict.fromkeys(DAYPART_TAGS, "P")
_LETTERS |= {Tag.MINUTES: "M", Tag.ENTRY: "E", Tag.BULLETIN: "B"}
_FILLER = re.compile(
    r"\b(?:the|our|a|an|on|for|of|all|whole|entire|full|day|days|both|was|were|is|has|had|been|it|we|store|site|"
    r"restaurant|shift|service|svc|daypart|period|throughout|inclusive|also|separately|entry|bulletin|ran|running|s)\b|\W"
)
_REASON = re.compile(r"\b(?:because|due to|owing to|after a|following a|with a|while|so we)\b[^A-Z]*$|^[a-z ]+ desk:")
_WHEN = r"(?P<when>(?:from |between )?D(?: (?:and |to |through )?D)*)"
_DOWN = (
    r"(?:out|out use|out order|out action|down|off|offline|broken|dead|unavailable|not working|o o|oos|switched off)"
)
_CLOCK = r"(?:logging |log |check |checks )?(?:terminal|tablet)(?: clock)?"
_PARTS = r"P(?: (?:and |or )?P)*"
_FORMS = {
    "outage": rf"U(?: U)* {_DOWN}",
    "closure": rf"(?:no|(?:closed|shut|did not trade|didn t trade|skipped|lost)) {_PARTS}|"
    rf"{_PARTS} (?:did not trade|cancelled|not traded)|closed|shut|did not trade|no trading",
    "drift": rf"{_CLOCK} M (?:fast|slow|ahead|behind)(?: real time)?",
}
_DATED = {kind: [re.compile(f"(?:{form}) {_WHEN}"), re.compile(f"{_WHEN} (?:{form})")] for kind, form in _FORMS.items()}
_MISKEY = re.compile(
    r"E (?:keyed in error|entered in error|typo|mis keyed|mistyped)(?: (?:and )?(?:re taken|retaken|redone)(?: as E)?)?"
)
_RESCINDED = re.compile(
    r"B (?:rescinded|withdrawn|cancelled|revoked)(?: D)? before (?:took effect|started|its effective date)"
)
_FINE = re.compile(r"[UP](?: (?:and )?[UP])*(?: D)? (?:fine|ok|normal|as normal|as usual|unaffected|normally)")
_BEARS = re.compile(r"[UPEB]|\b(?:closed|shut|trad\w+|terminal|tablet|clock|correction|ignore|scratch|not|never|but)\b")


def grammar_only(week: StoreWeek) -> Answer:
    return Answer(notes=[_note(note.text, week) for note in week.notes])


def _note(text: str, week: StoreWeek) -> NoteReading:
    clauses = [tag(clause, week, load_vocabulary()) for clause in re.split(r"[.;!] ", text)]
    shapes = [_shape(clause) for clause in clauses]
    if not any(
        re.search(r"[UEB]|\b(?:closed|shut|trad\w+|terminal|tablet|no P|correction|ignore)\b", s) for s in shapes
    ):
        return NoteReading(text, "no_effect", "names nothing that the checks depend on")
    found = [_fact(shape, clause, week) for shape, clause in zip(shapes, clauses, strict=True)]
    unaccounted = [
        s for s, fact in zip(shapes, found, strict=True) if not fact and _BEARS.search(s) and not _FINE.fullmatch(s)
    ]
    if unaccounted or "?" in text:
        return NoteReading(text, "unread", "has words that the grammar cannot account for")
    facts = tuple(filter(None, found))
    return NoteReading(text, "applied" if facts else "no_effect", "fits the grammar", facts)


def _shape(clause: Tagged) -> str:
    text = clause.text
    for m in reversed(clause.mentions):
        text = text[: m.start] + _LETTERS.get(m.tag, text[m.start : m.end]) + text[m.end :]
    return " ".join(_FILLER.sub(" ", _REASON.sub("", re.sub(r"D ?- ?D", "D to D", text))).split())


def _fact(shape: str, clause: Tagged, week: StoreWeek) -> Fact | None:
    def said(*tags: Tag) -> list[Mention]:
        return [mention for _, mention in clause.of(*tags) if mention.values]

    if _MISKEY.fullmatch(shape):
        return Miskeyed(said(Tag.ENTRY)[0].values[0])
    if _RESCINDED.fullmatch(shape):
        return Rescinded(said(Tag.BULLETIN)[0].values[0])
    kind, found = next(((k, m) for k, forms in _DATED.items() for f in forms if (m := f.fullmatch(shape))), ("", None))
    if not found:
        return None
    named = [day for mention in said(*DAY_TAGS) for day in mention.values]
    covered = range(named[0], named[-1] + 1) if re.search("to|through|between", found["when"]) else named
    days: tuple[date, ...] = tuple(week.days[day] for day in sorted(set(covered)) if 0 <= day <= 6)
    if not days or found["when"] == "from D":
        return None
    if kind == "outage":
        return OutOfService(said(*UNIT_TAGS)[0].values[0], days)
    if kind == "drift":
        return ClockDrift(said(Tag.MINUTES)[0].values[0] * (1 if re.search("fast|ahead", shape) else -1), days)
    names = week.schedule.dayparts
    return NotTraded(tuple(names[m.values[0]] for m in said(*DAYPART_TAGS)) or names, days)
