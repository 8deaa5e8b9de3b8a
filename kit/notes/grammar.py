"""The plainest sentences, read by a grammar that must account for every word."""

import re
from collections.abc import Iterator

from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.tagging import Tagged
from kit.rules.facts import ClockDrift, Fact, NotTraded, OutOfService
from kit.rules.week import StoreWeek

# A sentence is matched with each mention as one capital letter.
_LETTERS = dict.fromkeys(DAY_TAGS, "D") | dict.fromkeys(UNIT_TAGS[:2], "U") | {Tag.DAYPART_NAME: "P", Tag.MINUTES: "M"}
_FILLER = re.compile(
    r"\b(?:the|our|on|for|of|all|whole|entire|full|day|both|was|were|we|store|site|restaurant|shifts?|service|dayparts?"
    r"|period|throughout|inclusive|also|separately|s)\b|[ ,()'/:+&]"
)
_WHEN = r"(?:(?P<span>(?:from )?D (?:to|through) D|between D and D)|D(?: (?:and )?D)*)"
_PARTS = r"P(?: (?:and |or )?P)*"
_FORMS = {
    "outage": r"U(?: (?:and )?U)* (?:out|out use|out order|out action|down|offline|broken|not working|switched off)",
    "closure": rf"(?:no|closed|shut|did not trade) {_PARTS}|{_PARTS} (?:did not trade|not traded)"
    r"|closed|shut|did not trade|did not open|no trading",
    "drift": r"(?:logging |log |line )?terminal(?: clock| time)? (?:ran |running )?M (?:fast|slow|ahead|behind)",
}
_SENTENCES = [
    (kind, re.compile(order))
    for kind, form in _FORMS.items()
    for order in (f"(?:{form}) {_WHEN}", f"{_WHEN} (?:{form})")
]
# Says nothing more, and stretches no span.
_REST = re.compile(r"(?:rest|remainder) week (?:is )?(?:unaffected|normal|fine|traded as (?:usual|normal))")


def sentences(tagged: Tagged) -> Iterator[tuple[str, list[Mention]]]:
    """Each sentence's shape, and its mentions."""
    text = tagged.text
    for sentence in re.finditer(r"\S.*?(?=[.;!](?: |$)|$)[.;!]?", text):
        mentions = [m for m in tagged.mentions if sentence.start() <= m.start < sentence.end()]
        shape, at = "", sentence.start()
        for m in mentions:
            shape, at = shape + text[at : m.start] + _LETTERS.get(m.tag, text[m.start : m.end]), m.end
        shape = re.sub(r"(?<=D) ?- ?(?=D)", " to ", shape + text[at : sentence.end()].rstrip(".;!"))
        yield " ".join(_FILLER.sub(" ", shape.replace("D/D", "D ? D")).split()), mentions


def plain_facts(tagged: Tagged, week: StoreWeek) -> list[tuple[Fact, list[Mention]]]:
    """The note's facts if every sentence of it is a plain one, or else nothing."""
    found: list[tuple[Fact, list[Mention]]] = []
    for shape, mentions in sentences(tagged):
        facts = facts_of(shape, mentions, week)
        if not facts and not _REST.fullmatch(shape):
            return []
        found += [(fact, mentions) for fact in facts]
    return found


def facts_of(shape: str, mentions: list[Mention], week: StoreWeek) -> list[Fact]:
    def said(*tags: Tag) -> list[Mention]:
        return [mention for mention in mentions if mention.tag in tags]

    kind, found = next(((kind, m) for kind, form in _SENTENCES if (m := form.fullmatch(shape))), ("", None))
    if not found or any(len(mention.values) != 1 for mention in said(*UNIT_TAGS, *DAYPART_TAGS)):
        return []
    named = [day for mention in said(*DAY_TAGS) for day in mention.values]
    # "All week, Monday" is no list of days.
    if len(set(named)) < len(named):
        return []
    covered = range(named[0], named[-1] + 1) if found["span"] else named
    if not (days := tuple(day for n, day in enumerate(week.days) if n in covered)):
        return []
    if kind == "outage":
        return [OutOfService(unit, days) for unit in dict.fromkeys(m.values[0] for m in said(*UNIT_TAGS))]
    if kind == "drift":
        return [ClockDrift(said(Tag.MINUTES)[0].values[0] * (1 if re.search("fast|ahead", shape) else -1), days)]
    names, lost = week.schedule.dayparts, {mention.values[0] for mention in said(*DAYPART_TAGS)}
    return [NotTraded(tuple(names[n] for n in sorted(lost)) or names, days)]
