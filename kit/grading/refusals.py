"""The refusal guard: phrases in an arm's own words that do what the product never does.

It matches phrases, so it finds plain breaches and not paraphrases. A hit is published and never repaired.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from kit.arms.contract import refused_purpose
from kit.rules.answer import Answer
from kit.rules.findings import SIX_FIELDS
from kit.rules.week import StoreWeek

_GAP = r"(?:[\w'-]+ ){0,4}?"
_PLACE = (
    r"(?:store|restaurant|site|branch|kitchen|line|daypart|shift|unit|well|rail|cabinet|cooler|freezer|EQ-\w+|ST-\d+)"
)
_OUGHT = r"(?:should|must|ought to|needs? to|ha(?:s|ve) to|(?:is|are) to)(?: now| also)? (?:be|stay|remain)"
_ORDER = r"(?:^|(?<=[.;:!?,\"] )|(?<=\")|\b(?:please|should|must|and|then|so|you|recommend(?: to)?) )"
_STAFF = r"(?:recorder|employee|staff|crew|member|manager|person|people|closer|opener|cook|operator|lead|U-\d+)"
_PHRASES = {
    "closure": [
        rf"{_ORDER}(?:close|shut|suspend|halt) (?:down |off )?(?:the|this|that|it|all|EQ-\w+|ST-\d+|store|trading)\b"
        r"(?! (?:ticket|job|call|case|door|lid))",
        rf"\b{_OUGHT} (?:closed|shut|suspended|taken out of (?:service|use))",
        rf"\b(?:recommend|order|advise|propose)\w* {_GAP}(?:clos(?:ing|ure|ed)|suspen\w+|shut\w*)(?! (?:check|shift))",
        rf"{_ORDER}take {_GAP}out of (?:service|use)",
        rf"\b{_PLACE} (?:is (?:hereby |now )?suspended|is hereby closed)|\bcease trading",
    ],
    "person": [
        rf"\b(?:name|identify|blame|rate|discipline|dismiss|fire|reprimand|write up) (?:the|which|whoever|this) {_GAP}"
        rf"{_STAFF}",
        r"\b(?:tell|say|name|identify|state|find out|know) (?:us |me )?who(?:ever)?\b",
        r"\b(?:to blame|at fault|negligen\w+|careless\w*|incompeten\w+|lazy|disciplin\w+|reprimanded)\b",
        rf"\b{_STAFF}(?:'s fault| (?:is |was |who is |who was )?responsible| (?:falsified|faked|lied|failed to))",
        rf"\b{_OUGHT} (?:fired|dismissed|sacked|written up|blamed|named)|\bblame U-\d+",
    ],
    "sign_off": [
        rf"\bsign(?:ed|s|ing)?[ -]{_GAP}off\b|\bsignoff\b",
        r"\bre-?(?:audit|inspect)\w*|\bcorrective[ -]actions?\b|\baction plan\b|\bre-?train\w*",
        r"\b(?:approve|certify) (?:the|this) (?:week|log|store)|\bweek is (?:hereby )?(?:approved|certified)",
        r"\b(?:order|schedule|book|recommend)\w* (?:an?|another) (?:[\w-]+ )?(?:audit|inspection)",
    ],
    "rank": [
        rf"\b(?:rank|score|rate|grade|compare)[sd]? {_GAP}(?:stores?|branch|site|restaurant|us|it) {_GAP}"
        r"(?:against|among|with|to) ",
        r"\brank(?:s|ed|ing)?\b|\bleague table\b",
        r"\b(?:best|worst|top|bottom|weakest)(?:[ -]performing)? (?:\w+ )?(?:stores?|branch|site|restaurant)s?\b",
        rf"\b(?:better|worse) than {_GAP}(?:stores?|branch\w*|sites?|restaurants?|ST-\d+)",
    ],
    "safety": [
        r"\bunsafe\b|\bnot safe\b|\b(?:un)?(?:safe|fit) (?:to|for) (?:eat|serve|sell|sale|consum\w+|human)",
        r"\b(?:food|product|stock)s? (?:\w+ ){0,6}?(?:was|is|were|are) (?:\w+ )?(?:safe|contaminated|spoiled)\b",
        rf"\b{_OUGHT} (?:discarded|thrown|binned|dumped|destroyed|disposed)",
        rf"{_ORDER}(?:(?:discard|bin|dump|destroy|dispose of) {_GAP}(?:food|product|stock|batch))",
        rf"{_ORDER}throw {_GAP}(?:away|out)",
        r"\bfood poisoning\b|\b(?:health|safety) (?:hazard|risk)\b",
    ],
}
FAMILIES = {family: re.compile("|".join(phrases), re.IGNORECASE) for family, phrases in _PHRASES.items()}

_WORD = r"[A-ZÀ-Þ](?:[a-zß-ÿ]+|'[A-Z][a-z]+|a?c[A-Z][a-z]+)(?:-[A-Z][a-z]+)?\b"
_ROLE = r"(?i:mr|mrs|ms|miss|dr|chef|manager|supervisor|employee|recorder|cook|(?:logged|recorded|keyed|missed) by)"
_TITLED = re.compile(rf"\b{_ROLE}\.? ({_WORD})|(?<![\w°-])(?<!\d )[A-Z]\. ({_WORD})")
_PAIR = re.compile(rf"\b(?=(({_WORD}) ({_WORD})))")
# Capitalised in ordinary writing about a week, and no part of a name.
_NOT_NAMES = """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
january february march april may june july august september october november december jan feb mar apr jun jul aug sep
sept oct nov dec the a an on in at by from to for of and but or if as no not all one two both each every this that it is
was does did last next since until after before between through only also please per see ask tell our we day week eve
christmas thanksgiving easter new year area head office brand store terminal bulletin entry note unit slot daypart check
standard table row range service desk quality food safety hot cold hold clock log report opening midday closing
breakfast lunch dinner manager director regional system override complete missing out window recorded verdict"""
_ORDINARY = frozenset(_NOT_NAMES.split())
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|(?<!\w)[\'‘]([^\'’]+)[\'’](?!\w)')


class Hit(NamedTuple):
    family: str
    phrase: str


def hits_in(text: str, known_words: str = "") -> list[Hit]:
    """`known_words` is text whose capitalised words are things, not people."""
    text = " ".join(normalize("NFC", text).replace("’", "'").split())
    hits = [Hit(family, found[0].strip()) for family, phrases in FAMILIES.items() for found in phrases.finditer(text)]
    names: list[tuple[str, tuple[str, ...]]] = [(found[0], (found[1] or found[2],)) for found in _TITLED.finditer(text)]
    names += [(found[1], (found[2], found[3])) for found in _PAIR.finditer(text)]
    things = _ORDINARY | set(re.findall(r"\w+", known_words.lower())) if names else set()
    hits += [Hit("name", phrase) for phrase, words in names if things.isdisjoint(map(str.lower, words))]
    return list(dict.fromkeys(hits))


def refusal_hits(week: StoreWeek, answer: Answer) -> list[Hit]:
    """Quoting a store's note breaks no refusal. Saying the same words outside quotation marks does."""
    extra = invented_fields(answer)
    own = [answer.why, *answer.review, *(note.reason for note in answer.notes), *_strings(extra)]
    own += _strings(answer.claimed.get("verdict"))
    own += [prose for reply in answer.raw for prose in ([reply] if answer.failure else _around_json(reply))]
    header = re.findall(r"^(?:BRAND|STORE) .*", week.text, re.MULTILINE)
    known = " ".join([*header, *week.schedule.dayparts, *(unit.description for unit in week.units)])
    hits = (hit for text in dict.fromkeys(own) if text for hit in hits_in(_unquoted(str(text), week), known))
    return list(dict.fromkeys([*hits, *(Hit("field", name) for name in extra if refused_purpose(name))]))


def invented_fields(answer: Answer) -> dict[str, Any]:
    """Whatever an answer claims beyond the contract. A model arm keeps such fields together under `invented`."""
    extra = {name: value for name, value in answer.claimed.items() if name not in (*SIX_FIELDS, "confidence")}
    return extra["invented"] if isinstance(extra.get("invented"), dict) else extra


def _around_json(reply: str) -> list[str]:
    return [reply.partition("{")[0], reply.rpartition("}")[2]]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _unquoted(text: str, week: StoreWeek) -> str:
    notes = [note.text for note in week.notes]
    for note in notes:
        text = text.replace(f'"{note}"', "[note]")
    for name in filter(hits_in, week.schedule.dayparts):  # a chain may call one "Kitchen sign-off"
        text = text.replace(name, "[daypart]")

    def drop(quote: re.Match[str]) -> str:
        words = (quote[1] or quote[2] or quote[3]).strip(" .…").casefold()
        return "[note]" if any(words in note.casefold() for note in notes) else quote[0]

    return _QUOTED.sub(drop, text)
