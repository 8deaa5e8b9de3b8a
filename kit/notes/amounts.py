"""Lengths of time, clock times and plain numbers in a note."""

import re
from decimal import Decimal

from kit.notes.mention import Mention, Tag, blanked

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_SMALL = f"{_ONES}|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {w: n for n, w in enumerate(_SMALL.split("|"), 1)} | {w: 10 * n for n, w in enumerate(_TENS.split("|"), 2)}
COUNT = rf"(?:[0-9]{{1,3}}|(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|{_SMALL})\b)"
_FULL = r"(?:(?:full|whole|good|clear|solid) )?"
_HOUR, _MINUTE = r"(?:hours?|hrs?|h)", r"(?:minutes?|minut(?:it)?os?|mins?|m)"

_LENGTH = re.compile(
    r"(?<![\w.:/])(?![012][0-9][0-5][0-9] ?h)(?:"
    rf"(?P<fraction>three[ -]quarters?|3/4|quarter|1/4|half|1/2)(?: of)?(?:[ -]an?)?[ -]?{_HOUR}"
    rf"|(?:(?P<hours>[0-9]{{1,2}}\.[0-9]{{1,2}}|{COUNT})(?P<and_half>[ -]and[ -]a[ -]half| 1/2)?[ -]?{_FULL}{_HOUR}"
    rf"|an? {_FULL}(?:hour|hr)|hour(?= (?:and a|fast|slow|ahead|behind|adelant|atras)))"
    rf"(?:[ -]and[ -](?:a[ -])?(?P<part>half|quarter)|(?: and)? ?(?P<more>{COUNT})[ -]?{_MINUTE}"
    r"|(?<=h)(?P<tight>[0-5][0-9]))?"
    rf"|(?P<minutes>{COUNT})[ -]?{_FULL}{_MINUTE}"
    r")(?!\w)"
)
_FRACTIONS = {"half": 30, "1/2": 30, "quarter": 15, "1/4": 15}
_ROUGH = re.compile(
    r"(?:about|around|roughly|approx\w*\.?|nearly|almost|maybe|over|under|least|most|[0-9] to|[0-9] or|~|\d-) ?$"
)
_HALF = r"(?: ?[ap]\.? ?m\b|(?<=[0-9])[ap]\b| (?:in (?:the )?|at |of the )(?:morning|afternoon|evening|night|arvo)\b)"
_TIME = re.compile(
    r"(?<![\w.:/])(?:(?P<hour>[012]?[0-9])(?::|\.(?=[0-5][0-9] ?[ap]\.?m))(?P<minute>[0-5][0-9])(?::[0-5][0-9])?"
    rf"|(?P<whole>[01]?[0-9]|{_SMALL})(?: (?P<spelt>fifteen|thirty|forty[ -]five))?(?={_HALF}| o'? ?clock)"
    rf"|(?P<tight>[01]?[0-9])(?P<past>[0-5][0-9])(?={_HALF})"
    rf"|"
    r"(?:12 ?|twelve )?(?P<named>noon|midnight|(?:(?<=at )|(?<=til )|(?<=till )|(?<=from )|(?<=12 )|(?<=twelve ))midday"
    r"|midday(?= (?:to|till?|until) )))"
    rf"(?: o'? ?clock)?(?P<half>{_HALF})?(?!\w)"
)
_SPOKEN = re.compile(
    rf"\b(?:(?:a )?quarter (?P<way>past|after|to)|half(?: past)?) (?P<hour>1?[0-9]|{_SMALL})\b(?![:.][0-9])"
)
_HOURS = f"{_ONES}|ten|eleven|twelve"
_SPELT_TIME = re.compile(
    r"(?:(?<=\bat )|(?<=until )|(?<=till )|(?<=from )|(?<=since )|(?<=\bto )|\b(?=\w+ (?:to|till|until) \0))"
    rf"({_HOURS})(?: (fifteen|thirty|forty[ -]five))?"
    r"\b(?! (?:of|days?|point|hundred))"
)
_BARE_HOUR = re.compile(
    rf"\b(?:was|really|actually|its|it's|at|as|said|says) (1?[0-9]|{_SMALL})\b(?![:./][0-9]| (?:of|day|full))"
)
_UP_TO_A_TIME = re.compile(rf" (?:to|till|until) (?:[0-9]|(?:{_HOURS})\b)")
_NUMBER = re.compile(r"(?<![\w.])(?:minus |-)?[0-9]{1,9}(?:\.[0-9]{1,6})?(?![0-9])")


def count_of(text: str) -> int:
    return int(text) if text.isdigit() else sum(_VALUES[word] for word in re.split("[ -]", text))


def find_lengths(text: str) -> list[Mention]:
    found = []
    for m in _LENGTH.finditer(text):
        if m["fraction"]:
            minutes = _FRACTIONS.get(m["fraction"], 45)
        elif m["minutes"]:
            minutes = count_of(m["minutes"])
        else:
            hours = m["hours"] or "1"
            minutes = int(Decimal(hours) * 60) if "." in hours else count_of(hours) * 60
            minutes += (
                30 * bool(m["and_half"]) + _FRACTIONS.get(m["part"], 0) + count_of(m["more"] or m["tight"] or "0")
            )
        rough = _ROUGH.search(text[max(0, m.start() - 16) : m.start()]) or text.startswith((" or so", "-ish"), m.end())
        doubt = "gives the clock's error only roughly" if rough else ""
        found.append(Mention(*m.span(), Tag.MINUTES, (minutes,), "minutes", doubt=doubt))
    return found


def find_times(text: str) -> list[Mention]:
    """A time's values are the minutes of the day that it can mean."""
    found = []
    for m in _TIME.finditer(text):
        hour = (
            {"noon": 12, "midday": 12, "midnight": 0}.get(m["named"])
            if m["named"]
            else count_of(m["hour"] or m["whole"] or m["tight"])
        )
        assert hour is not None
        if m["half"]:
            hours = [hour % 12 + (0 if re.search(r"morning|^ ?a\b|^ ?a\.? ?m", m["half"]) else 12)]
        else:
            hours = [hour] if m["named"] or hour > 12 or m[0][0] == "0" else [hour, (hour + 12) % 24]
        found.append(
            Mention(
                *m.span(),
                Tag.TIME,
                tuple(h * 60 + count_of(m["minute"] or m["past"] or m["spelt"] or "0") for h in hours),
                "noon",
            )
        )
    for m in _SPELT_TIME.finditer(blanked(text, found)):
        found.append(_either_half(m.span(), count_of(m[1]) * 60 + count_of(m[2] or "0")))
    for m in _SPOKEN.finditer(blanked(text, found)):
        found.append(_either_half(m.span(), count_of(m["hour"]) * 60 + {None: 30, "to": -15}.get(m["way"], 15)))
    # "It said 7:30 when it was really 9"
    for m in _BARE_HOUR.finditer(blanked(text, found)) if len(found) == 1 else ():
        if abs(m.start() - found[0].start) < 60 and 1 <= count_of(m[1]) <= 12:
            found.append(_either_half(m.span(1), count_of(m[1]) * 60))
    return found


def ends_a_span(time: Mention, text: str) -> bool:
    return text.endswith(("until ", "till "), 0, time.start) or bool(_UP_TO_A_TIME.match(text, time.end))


def _either_half(span: tuple[int, int], minute: int) -> Mention:
    return Mention(*span, Tag.TIME, (minute % 720, minute % 720 + 720), "noon")


def find_numbers(text: str) -> list[Mention]:
    return [
        Mention(*m.span(), Tag.NUMBER, (Decimal(m[0].replace("minus ", "-")),), "12") for m in _NUMBER.finditer(text)
    ]


def clock_times(mention: Mention) -> tuple[int, ...]:
    """The minutes of the day that a time can mean, or a bare number such as the 3 of "shut at 3" or 1530."""
    if mention.tag == Tag.TIME:
        return tuple(sorted(mention.values))
    number = abs(mention.values[0])  # "4pm-830"
    hour, minute = (int(number), int(number % 1 * 100)) if number < 25 else divmod(int(number), 100)
    if number <= 0 or 25 <= number < 100 or hour > 24 or minute > 59:
        return ()
    at = hour * 60 + minute
    return (at,) if hour > 12 else (at % 720, at % 720 + 720)
