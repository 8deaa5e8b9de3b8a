"""Why the words of a note put its reading in doubt: objections to a drafted fact, and events that are nearly one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kit.notes.log_gaps import log_has_gap
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag, blanked
from kit.notes.tagging import SEPARATOR, Tagged
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, is_timed
from kit.rules.week import StoreWeek

_SPAN = re.compile(r" ?(?:-|to|through|until|till|al?|hasta)(?: the| el)? ?")
_UNTIL = re.compile(r"\b(?:until|till)(?: the)? $")
_BARE_END = re.compile(r"\s*(?:$|[.,;!(]|(?:when|because|with|due|so|and|for|as|while|after)\b)")
_SETTLES = re.compile(r"\b(?:incl\w*|both|whole|entire|full|all|complete\w*|not|\w+n'?t|never|no)\b")
_UNDATED = re.compile(r"\b(?:today|tonight|yesterday|tomorrow|this (?:morning|afternoon|evening))\b")
# "20 minutes ahead of the terminal" is said of some other clock.
_DIRECTION = re.compile(r" ?(?:too )?(?:(fast|ahead)|slow|behind)\b(?! (?:of )?(?:the )?(?:\w+ )?(?:terminal|tablet))")
_DIRECTION_BY = re.compile(r"(?:(fast|ahead)|slow|behind) by $")
_CLOCK_WAS = re.compile(r"\b(?:clock|terminal|tablet) (?:was|ran|is) (?:running )?(?:(fast|ahead)|slow|behind)\b")
_IN_TIME = re.compile(r"\b(?:before\w*|never|ahead|prior|advance|earl\w+|pre|no|not|\w+n'?t|short|old|still|without)\b")
_NUMBERED = re.compile(r" ?(?:#|no\.? ?|number )[0-9]| [2-9](?![\w/:.-])")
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
_MISSED = re.compile(
    r"\b(?:missed|forg[eo]t\w*|skipped|not done|no hic\w+|(?:did ?n[o']?t|never) (?:do|did)"
    r"|olvid\w+|se (?:me|nos) paso)\b"
)
_SHUT = re.compile(r"\b(?:clos|shut|open|trad|serv|s[eo]ld|sales|lock|door|evacuat|home|dark|cerr|abr|vend)")
_FOR_A_WHILE = re.compile(r"\b(?:expected back|for now|for the (?:moment|time being)|temporar\w+|re-?word\w+)\b")
_RESET = re.compile(r"\b(?:put|set|moved?|turned|wound)\b[^.;,]{0,30}\b(?:forwards?|back|ahead)(?: by)?(?: an?)? $")
_DURATION = re.compile(r"\b(?:took|takes|taking|froze for|frozen for|down for) $")
_RATE = re.compile(r" (?:a|per|each|every) (?:day|hour)\b")
_APPOSED = re.compile(r",? \(?(?:the |our )?")
_ANNOUNCED = re.compile(r"\b(?:will|'ll|(?:is|are|'re) (?:scheduled|booked|due|going|planned|set) (?:to|for))\b")
_CALLED_OFF = re.compile(r"\b(?:cancel\w*|called off|postponed|but|if|unless|next|instead|usual|normal\w*)\b")


def spans(tagged: Tagged, tags: tuple[Tag, ...]) -> Iterator[tuple[int, int]]:
    """The ends of each "Monday to Thursday". Those of a note that has been amended are left out."""
    text = tagged.text
    for (_, first), (_, last) in pairwise(tagged.of(*tags)):
        between = text.endswith("between ", 0, first.start) and text[first.end : last.start] == " and "
        joined = between or _SPAN.fullmatch(text, first.end, last.start)
        if joined and first.values and last.values and SEPARATOR not in text[last.end :]:
            yield first.values[0], last.values[-1]


def direction(tagged: Tagged, mentions: list[Mention]) -> int:
    """1 for "20 minutes fast" or "the clock was fast", -1 for slow, and 0 where the words do not plainly say."""
    text = tagged.text
    beside = (
        _DIRECTION.match(text, m.end) or _DIRECTION_BY.search(text, max(0, m.start - 12), m.start)
        for m in mentions
        if m.tag == Tag.MINUTES
    )
    ways = list(filter(None, beside)) or _CLOCK_WAS.finditer(text)
    return sum({1 if way[1] else -1 for way in ways})


def objections(fact: Fact, used: list[Mention], tagged: Tagged, week: StoreWeek) -> Iterator[str]:
    """Each reason follows "The note"."""
    text = tagged.text
    yield from (mention.doubt for mention in used if mention.doubt)
    if text.endswith("?") and not re.search(r"[.!;,:-] ", text):
        yield "asks a question"
    if isinstance(fact, OutOfService | NotTraded | ClockDrift) and not is_timed(fact):
        yield from _about_days({(day - week.start).days for day in fact.days}, tagged)
    if isinstance(fact, NotTraded) and only_missed(tagged):
        yield "speaks of something missed, and does not say that the store was shut"
    if isinstance(fact, Rescinded) and _FOR_A_WHILE.search(text):
        yield f"may mean that {fact.row} is withdrawn only for a while"
    if isinstance(fact, OutOfService):
        yield from _about_unit([m for m in used if m.tag in UNIT_TAGS and fact.unit in m.values], tagged, week)
    if isinstance(fact, ClockDrift) and direction(tagged, used) * fact.minutes_fast < 0:
        yield "does not make plain which way the clock was wrong"
    if isinstance(fact, Rescinded):
        effective = next((row.effective - week.start).days for row in week.ranges if row.id == fact.row)
        days = [mention.values[0] for _, mention in tagged.of(*DAY_TAGS)]
        if days and min(days) >= effective and max(days) > effective:
            yield f"dates the withdrawal of {fact.row} after it took effect"
        elif min(days, default=effective) >= effective and not _IN_TIME.search(text):
            yield f"does not say that {fact.row} was withdrawn before its effective date"


def only_missed(tagged: Tagged) -> bool:
    """A missed check is no closure. A daypart that is called Closing does not say that the store closed."""
    words = blanked(tagged.text, [mention for _, mention in tagged.of(*DAYPART_TAGS)])
    return bool(_MISSED.search(words)) and not _SHUT.search(words)


def _about_days(days: set[int], tagged: Tagged) -> Iterator[str]:
    text, mentions = tagged.text, [mention for _, mention in tagged.of(*DAY_TAGS)]
    named = [day for mention in mentions for day in mention.values]
    for start, end in spans(tagged, DAY_TAGS):
        if start > end and days & {start, end} and "week" not in text:
            yield "gives a span that starts or ends in another week, and does not say which"
    for mention in mentions:
        day = mention.values[0]
        bare = _UNTIL.search(text, max(0, mention.start - 12), mention.start) and _BARE_END.match(text, mention.end)
        if (
            bare
            and day in tagged.days
            and day != tagged.written
            and named.count(day) == 1
            and day + 1 not in named
            and not tagged.of(Tag.DAY_COUNT)
        ):
            # "Not back until Friday" and "until Friday inclusive" say which.
            clause = re.split(r"[.;] ", text[: mention.start])[-1] + text[mention.end : mention.end + 30]
            if days & {day, day - 1} and not _SETTLES.search(clause):
                yield f'says "until {text[mention.start : mention.end].title()}", which may or may not include that day'
    if tagged.written is None and _UNDATED.search(text) and not days <= set(named):
        yield "counts from a day that it does not date"


def _about_unit(mentions: list[Mention], tagged: Tagged, week: StoreWeek) -> Iterator[str]:
    tags = {mention.tag for mention in mentions}
    if not mentions:  # on a blank row
        subjects = [m for _, m in tagged.of(Tag.UNIT_OTHER, *UNIT_TAGS[:2]) if m.start <= len("the ")]
        if tagged.row and any(tagged.row.unit not in m.values for m in subjects):
            yield "may speak of another unit than its row's"
        return
    if Tag.UNIT_CODE in tags or Tag.ROW in tags:
        return
    prefixes = tuple(re.split(r"[0-9-]", unit.code.upper())[0] or unit.code for unit in week.units)
    strangers = [m for _, m in tagged.of(Tag.OTHER_ID) if m.values[0].startswith(prefixes)]
    earlier = [m for _, m in tagged.of(Tag.UNIT_OTHER) if m.start < mentions[0].start and Tag.UNIT_NAME not in tags]
    free = [
        m
        for m in mentions
        if not any(day.start == m.end + 1 for _, day in tagged.of(*DAY_TAGS, Tag.DAY_COUNT, Tag.TIME, Tag.MINUTES))
    ]
    if strangers or earlier or any(_NUMBERED.match(tagged.text, mention.end) for mention in free):
        yield "may speak of a unit that is not the registered one"


def cautions(facts: Sequence[tuple[Fact, list[Mention]]], tagged: Tagged, week: StoreWeek) -> Iterator[str]:
    """Each reason follows "The note"."""
    text = tagged.text
    if tagged.of(Tag.BULLETIN) and _ALTERED.search(text) and (facts or not _UPHELD.search(text)):
        yield "may change a bulletin in some other way than by withdrawing it"
    announced = _ANNOUNCED.search(text) and not (_DENIAL.search(text) or _CALLED_OFF.search(text))
    if announced and not facts and tagged.written is None and log_has_gap(tagged, week):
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
