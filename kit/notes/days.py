"""The days that a note names, as offsets from the week's first day."""

import calendar
import re
from collections.abc import Iterator
from datetime import date

from kit.notes.amounts import COUNT, count_of
from kit.notes.mention import Mention, Tag, blanked

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = re.findall(r"\w+", "january february march april may june july august september october november december")
_ORDINALS = re.findall(
    r"\w+",
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
)
_SPELT = {word: n for n, word in enumerate(_ORDINALS, 1)} | {"thirtieth": 30, "thirty-first": 31}
_SPELT |= {f"twenty-{word}": 20 + n for n, word in enumerate(_ORDINALS[:9], 1)}
NEAR = 45  # days from the week within which 9/2 is taken for a date

_MONTH = "(?:" + "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)]) + r")(?![a-z])"
_SPELT_NTH = "(?:" + "|".join(sorted(_SPELT, key=len, reverse=True)).replace("-", "[ -]") + ")"
_NTH = rf"(?:[0-3]?[0-9](?:st|nd|rd|th)?|{_SPELT_NTH})(?![0-9]|[:./][0-9])"
_JOIN = r"(?:,? (?:and|n|to|through|until|till|or) |, ?| ?[-+&/] ?)(?:the )?"
_YEAR = r"(?:,? (?P<year>(?:19|20)[0-9]{2})(?![0-9:]))?"
_NO_COUNT = r"(?! ?(?:(?:full |whole )?days?|[ap]m|deg|ppm)\b)"
_WORDED = re.compile(
    rf"(?<![\w.:/])(?:(?P<before>{_NTH}(?:{_JOIN}{_NTH}){{0,6}})(?:[ -]| of )?(?P<month>{_MONTH})"
    r"(?! ?[0-3]?[0-9](?:st|nd|rd|th)?\b(?![:./]))"
    rf"|(?P<leading>{_MONTH})\.? ?(?:the )?"
    rf"(?P<after>{_NTH}\b(?:{_JOIN}{_NTH}\b{_NO_COUNT}(?! (?:of )?{_MONTH})){{0,6}})){_YEAR}"
)
_ISO = re.compile(r"(?<![\w/])([0-9]{4})[-/.]([01]?[0-9])[-/.]([0-3]?[0-9])(?![0-9])")
_NUMERIC = re.compile(
    r"(?<![\w/.:])(?:(?P<from>[0-3]?[0-9])(?: ?[-+&] ?| and | n | to ))?(?P<a>[0-3]?[0-9])"
    r"(?:/|[-.](?=[0-9]{1,2}[-.](?:20)?[23][0-9]\b))(?P<b>[0-3]?[0-9])"
    r"(?:[-/.](?P<year>20[0-9]{2})|[/.](?P<short>[0-9]{2})|-(?P<to>[0-3]?[0-9])(?![/0-9]))?(?![0-9])"
)
_ORDINAL = re.compile(
    rf"(?<![\w.])(?:(?P<from>[0-3]?[0-9])(?:-| to | and ))?(?P<day>[0-3]?[0-9](?:st|nd|rd|th)|(?<=the ){_SPELT_NTH})\b"
    r"(?P<noun>[ -](?:one|time|shift|floor|party|entry|reading|check|test|go|try|attempt|visit|day|week|unit|\0))?"
)
_DIA = re.compile(r"\b(?:el dia|dia|el|del) ([0-3]?[0-9])\b(?![:./][0-9]| ?(?:%|grados|de la|\0))")
_EARLIER, _LATER = "last|previous|prior|preceding", "next|following|coming"
_WEEKDAY = re.compile(
    rf"\b(?:(?P<week>{_EARLIER}|{_LATER}) week(?:'?s|,| on|:)? (?:on )?|(?P<which>{_EARLIER}|{_LATER}) )?"
    rf"(?P<name>{'|'.join(WEEKDAYS)}|wed|sat|sun|weekend)(?:'?s)?\b"
    rf"(?:,? \(?(?:of |in )?(?:the )?(?:(?P<of>{_EARLIER}|{_LATER}) week|week (?P<side>before|after|prior))\b"
    r"| (?P<edge>before|after) (?:this|the) (?:\w+ )?week\b)?"
)
_WHOLE_WEEK = re.compile(
    r"\b(?:(?:all|whole|entire|full) (?:of )?(?:this |the )?week(?: long)?|all (?:seven|7) days"
    r"|(?:every|each) (?:single )?day(?: of)? (?:this|the) week|throughout (?:this|the) week|(?P<working>weekdays))\b"
)
_NEIGHBOUR = re.compile(
    r"\b(?:(?P<after>(?:next|following) (?=day\b|morning)(?:day)?|day (?:after|following)(?: that)?(?! ?\0))"
    r"|(?:previous|preceding|prior) (?=day\b|evening|night)(?:day)?|(?:day|evening|night) before(?! ?\0))"
)
_DAY_COUNT = re.compile(
    rf"(?<![\w.])({COUNT})[ -]?"
    rf"(?:(?:full|whole|straight|consecutive|trading|complete|entire|solid|clear),? ){{0,2}}days?\b"
)
_THE_ONE_BEFORE = re.compile(r"(?:(?<=day)|(?<=sat)|(?<=sun)|(?<=wed)) (?:before|prior)(?=$|[.,;])")
_LIST = re.compile(r",? ?(?:and|y|\+|&|/|,) ?")


def day_mention(
    start: int, end: int, days: tuple[int, ...], otherwise: tuple[int, ...] = (), doubt: str = ""
) -> Mention:
    if max(days) < 0 or min(days) > 6:
        tag = Tag.DAY_BEFORE_WEEK if days[0] < 0 else Tag.DAY_AFTER_WEEK
    else:
        tag = Tag.DAY if len(days) == 1 else Tag.DAYS
    word = "tuesday" if len(days) == 1 else "weekend" if len(days) == 2 else "week"
    return Mention(start, end, tag, days, word, otherwise, doubt)


def find_days(text: str, start: date) -> list[Mention]:
    """`text` is in lower case, with other mentions struck out."""
    dates: list[Mention] = []
    for finder in (_iso_dates, _worded_dates, _numeric_dates, _ordinals):
        dates += finder(blanked(text, dates), start)
    found = _joined(sorted([*dates, *_weekdays(blanked(text, dates), start)]), set(dates), text, start)
    for m in _WHOLE_WEEK.finditer(blanked(text, found)):
        days = tuple(n for n in range(7) if not m["working"] or (start.weekday() + n) % 7 < 5)
        found.append(day_mention(*m.span(), days))
    for m in _NEIGHBOUR.finditer(blanked(text, found)):
        if earlier := [day for day in found if day.end <= m.start() and len(day.values) == 1]:
            day = max(earlier).values[0] + (1 if m["after"] else -1)
            found.append(day_mention(m.start(), m.start() + len(m[0].rstrip()), (day,)))
    found = [_settled(day, found, text) for day in found]
    counts = _DAY_COUNT.finditer(blanked(text, found))
    return found + [Mention(*m.span(), Tag.DAY_COUNT, (count_of(m[1]),), "days") for m in counts]


def _settled(day: Mention, days: list[Mention], text: str) -> Mention:
    """A weekday whose week the days around it give away."""
    if day.otherwise and day.values[0] < 0 and text.endswith(("since ", "from "), 0, day.start):
        # "Since last Friday, back on Wednesday" cannot start on this week's Friday.
        ends = [other.values[0] for other in days if other.start > day.start and other.tag == Tag.DAY]
        return day._replace(otherwise=()) if ends and min(ends) <= day.otherwise[0] else day
    earlier = [other for other in days if other.end < day.start]
    if earlier and text[day.start : day.start + 3].isalpha() and (before := _THE_ONE_BEFORE.match(text, day.end)):
        # "Due on Wednesday, withdrawn the Sunday before."
        anchor = max(earlier).values[0]
        return day_mention(day.start, before.end(), (anchor - 1 - (anchor - 1 - day.values[0]) % 7,))
    return day


def _distance(offset: int) -> int:
    return max(-offset, offset - 6, 0)


def _nearest(start: date, day: int, month: int | None = None, year: int | None = None) -> int | None:
    """The date with these parts that lies nearest the week."""
    options = [
        (date(y, m, day) - start).days
        for y in ([year] if year else range(start.year - 1, start.year + 2))
        for m in (range(1, 13) if month is None else [month])
        if 1 <= m <= 12 and 1 <= day <= calendar.monthrange(y, m)[1]
    ]
    return min(options, key=_distance, default=None)


def _dated(span: tuple[int, int], offset: int | None) -> Mention:
    if offset is None:
        return day_mention(*span, (0,), doubt="gives a date that does not exist")
    # 2025 written for 2026 is likelier than news from a year ago.
    year_out = abs(offset) > 300 and (offset + 1) % 365 <= 8
    return day_mention(*span, (offset,), ((offset + 1) % 365 - 1,) if year_out else ())


def _day_number(text: str) -> int:
    return _SPELT.get(text.replace(" ", "-")) or int(text.rstrip("stndrh"))


def _iso_dates(text: str, start: date) -> list[Mention]:
    return [_dated(m.span(), _nearest(start, int(m[3]), int(m[2]), max(int(m[1]), 1))) for m in _ISO.finditer(text)]


def _worded_dates(text: str, start: date) -> Iterator[Mention]:
    for m in _WORDED.finditer(text):
        group = "before" if m["before"] else "after"
        month = [name[:3] for name in MONTHS].index((m["month"] or m["leading"])[:3]) + 1
        parts = list(re.compile(_NTH).finditer(text, *m.span(group)))
        numbers = [_day_number(part[0]) for part in parts]
        anchor = len(parts) - 1 if m["before"] else 0
        for n, part in enumerate(parts):
            # "30 and 31 July to 2": a list can run over the month's end.
            turn = (n > anchor and numbers[n] < numbers[anchor]) - (n < anchor and numbers[n] > numbers[anchor])
            year = int(m["year"]) if m["year"] and not turn else None
            span = m.start() if n == 0 else part.start(), m.end() if n == len(parts) - 1 else part.end()
            yield _dated(span, _nearest(start, numbers[n], (month + turn - 1) % 12 + 1, year))


def _numeric_dates(text: str, start: date) -> Iterator[Mention]:
    for m in _NUMERIC.finditer(text):
        a, b = int(m["a"]), int(m["b"])
        year = int(m["year"]) if m["year"] else 2000 + int(m["short"]) if m["short"] else None
        options = {_nearest(start, a, b, year), _nearest(start, b, a, year)}
        offset = min((o for o in options if o is not None), key=lambda o: (_distance(o), o), default=None)
        if offset is None or (year is None and _distance(offset) > (7 if m[0] == "24/7" else NEAR)):
            continue
        yield _dated((m.start("a"), m.end("b") if m["to"] else m.end()), offset)
        for end in ("from", "to"):
            if m[end] and (other := _nearest(start, int(m[end]))) is not None and abs(other - offset) < 14:
                yield day_mention(*m.span(end), (other,))


def _ordinals(text: str, start: date) -> Iterator[Mention]:
    for m in _DIA.finditer(text):
        if (offset := _nearest(start, int(m[1]))) is not None and _distance(offset) <= 7:
            yield day_mention(*m.span(1), (offset,))
    for m in _ORDINAL.finditer(text):
        day = _day_number(m["day"])
        offset = _nearest(start, day)
        # "The second" is seldom a date, and "the 2nd reading" never.
        if offset is None or (day <= 3 and (m["day"].isalpha() or _distance(offset) > 9)):
            continue
        if day <= 3 and m["noun"] and not text.endswith("on the ", 0, m.start()):
            continue
        yield day_mention(*m.span("day"), (offset,))
        if m["from"]:
            yield _dated(m.span("from"), _nearest(start, int(m["from"])))


def _weekdays(text: str, start: date) -> list[Mention]:
    found: list[Mention] = []
    shifts: list[int] = []
    for m in _WEEKDAY.finditer(text):
        names = ("sat", "sun") if m["name"] == "weekend" else (m["name"][:3],)
        here = tuple(sorted(([d[:3] for d in WEEKDAYS].index(name) - start.weekday()) % 7 for name in names))
        word = m["week"] or m["of"] or m["side"] or m["edge"] or m["which"]
        shift = 0 if not word else 7 if word in f"{_LATER}|after".split("|") else -7
        # "Last Tuesday", with no word of which week, may be this week's.
        unsettled = m["which"] in ("last", "next", "coming") and "week" not in text.replace("weekend", "")
        doubt = "speaks of the weekend, and this week has parts of two" if here == (0, 6) else ""
        if found and not word and shifts[-1] and _LIST.fullmatch(text, found[-1].end, m.start()):
            shift = shifts[-1] if here[0] + shifts[-1] > found[-1].values[0] else 0
        found.append(day_mention(*m.span(), tuple(d + shift for d in here), here if unsettled else (), doubt))
        shifts.append(shift)
        # "Tuesday and Wednesday of next week"
        for n in range(len(found) - 2, -1, -1) if m["of"] or m["side"] else ():
            before, after = found[n], found[n + 1]
            if (
                shifts[n]
                or before.values[0] + shift >= after.values[0]
                or not _LIST.fullmatch(text, before.end, after.start)
            ):
                break
            found[n] = day_mention(before.start, before.end, tuple(d + shift for d in before.values))
    return found


def _joined(days: list[Mention], dates: set[Mention], text: str, start: date) -> list[Mention]:
    """A weekday and the date beside it are one mention, and the date says which week."""
    joined: list[Mention] = []
    for day in days:
        last = joined[-1] if joined else None
        between = text[last.end : day.start] if last else ""
        if last and (last in dates) != (day in dates) and len(last.values) == len(day.values) == 1:
            dated = day if day in dates else last
            agree = (day.values[0] - last.values[0]) % 7 == 0
            if agree and re.fullmatch(r"[.,]? ?\(?(?:the )?", between):
                joined[-1] = dated._replace(start=last.start, end=day.end)
                dates.add(joined[-1])
                continue
            if dated is day and between in (" ", " the ", " (") and not agree:
                day = day._replace(doubt="gives a weekday and a date that disagree")
        if day not in dates and (
            number := re.compile(r" (?:the |dia )?([0-3]?[0-9])\b(?![:./][0-9])").match(text, day.end)
        ):
            offset = _nearest(start, int(number[1]))
            if offset is not None and (offset - day.values[0]) % 7 == 0 and _distance(offset) <= 7:
                day = day_mention(day.start, number.end(), (offset,))
        joined.append(day)
    return joined
