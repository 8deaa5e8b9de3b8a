"""Events that are close to a fact without being one. The encoder would force each into a fact or into nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kit.facts import ClockDrift, Fact, Miskeyed, OutOfService, Rescinded
from kit.notes.checks import direction
from kit.notes.gaps import log_has_gap
from kit.notes.mention import UNIT_TAGS, Mention, Tag
from kit.notes.tagging import Tagged
from kit.week import StoreWeek

_DENIAL = re.compile(r"\b(?:not|\w+n'?t|never|no|nor|nothing|nobody|none|without)\b")
_UPHELD = re.compile(r"\b(?:stands?|still|remains?|in force|unchanged|as (?:printed|issued|planned|published))\b")
_ALTERED = re.compile(
    r"\b(?:postponed|deferred|delayed|suspended|paused|on hold|amended|revised|superseded|replaced (?:by|with)"
    r"|(?:pushed|put|moved) back|brought forward|exempt|(?:not|n'?t) apply (?:to|here|at))\b"
)
_UNDONE = re.compile(
    r"\b(?:then|but|later|since|now)\b[^.;]{0,25}"
    r"\b(?:re-?instated|re-?issued|restored|reversed|back on|changed \w+ minds?)\b"
)
_RESET = re.compile(r"\b(?:put|set|moved?|turned|wound)\b[^.;,]{0,30}\b(?:forwards?|back|ahead)(?: by)?(?: an?)? $")
_DURATION = re.compile(r"\b(?:took|takes|taking|froze for|frozen for|down for) $")
_RATE = re.compile(r" (?:a|per|each|every) (?:day|hour)\b")
_APPOSED = re.compile(r",? \(?(?:the |our )?")
_ANNOUNCED = re.compile(r"\b(?:will|'ll|(?:is|are|'re) (?:scheduled|booked|due|going|planned|set) (?:to|for))\b")
_CALLED_OFF = re.compile(r"\b(?:cancel\w*|called off|postponed|but|if|unless|next|instead|usual|normal\w*)\b")


def cautions(facts: Sequence[tuple[Fact, list[Mention]]], tagged: Tagged, week: StoreWeek) -> Iterator[str]:
    """Each reason follows "The note"."""
    text = tagged.text
    if tagged.of(Tag.BULLETIN) and _ALTERED.search(text) and (facts or not _UPHELD.search(text)):
        yield "may change a bulletin in some other way than by withdrawing it"
    announced = _ANNOUNCED.search(text) and not (_DENIAL.search(text) or _CALLED_OFF.search(text))
    if announced and not facts and log_has_gap(tagged, week):
        yield "announces something for a day with missing checks, and does not say whether it happened"
    if len(facts) > 1 and "respectively" in text:
        yield "pairs things with days by their order"
    if sum(isinstance(fact, OutOfService) for fact, _ in facts) == 2 and _one_unit_two_names(tagged):
        yield "gives one unit's code with another's name"
    for fact, used in facts:
        if isinstance(fact, Rescinded) and _UNDONE.search(text):
            yield f"may say that the withdrawal of {fact.row} was undone"
        if isinstance(fact, ClockDrift) and any(_is_no_drift(m, tagged) for m in used if m.tag == Tag.MINUTES):
            yield "gives a length of time that may not be how far the clock was out"
        if isinstance(fact, Miskeyed) and _blames_another(fact.entry, tagged, week):
            yield "names several entries, and not plainly one error and its re-take"


def _one_unit_two_names(tagged: Tagged) -> bool:
    units = [mention for _, mention in tagged.of(*UNIT_TAGS)]
    return any(
        (one.tag == Tag.UNIT_CODE) != (other.tag == Tag.UNIT_CODE)
        and not set(one.values) & set(other.values)
        and _APPOSED.fullmatch(tagged.text, one.end, other.start)
        for one, other in pairwise(units)
        if len(units) == 2
    )


def _is_no_drift(amount: Mention, tagged: Tagged) -> bool:
    """A correction of the clock, a wait, or a rate of loss."""
    before = tagged.text[max(0, amount.start - 60) : amount.start]
    once = sum(mention.values == amount.values for _, mention in tagged.of(Tag.MINUTES)) == 1
    reset = _RESET.search(before) and not direction(tagged, [amount])
    return once and bool(reset or _DURATION.search(before) or _RATE.match(tagged.text, amount.end))


def _blames_another(entry: str, tagged: Tagged, week: StoreWeek) -> bool:
    checks = {(each.day, each.check) for each in week.entries if each.id in tagged.meanings(Tag.ENTRY)}
    cleared = (m for _, m in tagged.of(Tag.ENTRY) if entry in m.values and tagged.text.endswith("not ", 0, m.start))
    # "Use E90, not E9" and "E90 was the typo, not E9" end alike.
    return len(checks) > 1 or (any(cleared) and not re.search(r"\b(?:use|go by|count|keep|trust)\b", tagged.text))
