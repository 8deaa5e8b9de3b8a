"""The days that a note names, where the day on which it was written is known. The past tense names no later day."""

import re
from datetime import date

from kit.notes.amounts import COUNT, count_of
from kit.notes.days import find_days
from kit.notes.mention import DAY_TAGS, Mention, Tag, blanked
from kit.notes.qualifiers import in_doubt

UNNAMED = 24  # the rank of the day of writing, in a note that names no day
_PARTS = re.compile(r"\b(?:(to)n(?:ight|ite)|(last) night|this (morning|afternoon|evening|arvo|[ap]m))\b")
_RELATIVE = re.compile(
    rf"\b(?:(?P<count>{COUNT}|a couple(?: of)?) days? (?:ago|back)|(?P<before>day before yesterday)"
    r"|(?P<after>day after tomorrow)|(?P<word>today|yesterday|tomorrow))(?:'?s)?\b"
)
_STEPS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|wed|sat|sun|weekend"
_BARE = re.compile(rf"(?:(?P<way>last|next|coming) )?(?:{_WEEKDAY})(?:'?s)?")
_ENDS_THEN = re.compile(
    r"(?:^ ?- ?|\b(?:to|through|until|till|back|re-?open\w*|opens?|again"
    r"|al?|hasta|abrimos|reabrimos|volv[ei]mos|reabre|abr(?:e|ir)|regres\w+))"
    r"(?: (?:on|the|el|up|a|abrir|in|use|first thing|[0-9:]+ ?[ap]?m?|las))* ?$"
)
_WEEK = re.compile(r"\b(last|next) week\b")


def with_parts_apart(text: str) -> str:
    """Tonight as "today night", so that its day and its daypart are each a mention."""
    return _PARTS.sub(lambda m: "yesterday night" if m[2] else f"today {m[3] or 'night'}", text)


def find_dated_days(text: str, start: date, written: int) -> list[Mention]:
    """Days are offsets from `start`, and so is `written`. Those up to it are tagged alike, whatever their week."""
    relative = [_relative(found, written) for found in _RELATIVE.finditer(text)]
    rest, own = blanked(text, relative), written - written % 7
    # "All week" and "Tuesday of last week" are said from the writer's own week, which may be the next.
    named = find_days(rest, date.fromordinal(start.toordinal() + own))
    days = [_from_writing(day, text, own, written) for day in named if day.tag in DAY_TAGS]
    for found in _WEEK.finditer(blanked(rest, named)):
        first = own + (7 if found[1] == "next" else -7)
        days.append(Mention(*found.span(), Tag.DAYS, tuple(range(first, first + 7)), found[0]))
    ordered = list(in_doubt(_in_order(sorted([*relative, *days]), text, written), text, written))
    implied = [] if ordered else [Mention(0, 0, Tag.DAY, (written,), "today", rank=UNNAMED)]
    return [*implied, *(_retagged(day, written) for day in ordered), *(m for m in named if m.tag not in DAY_TAGS)]


def _relative(found: re.Match[str], written: int) -> Mention:
    if found["count"]:
        step = -2 if "couple" in found["count"] else -count_of(found["count"])
    else:
        step = -2 if found["before"] else 2 if found["after"] else _STEPS[found["word"]]
    doubt = "gives its day only roughly" if "couple" in found[0] else ""
    return Mention(*found.span(), Tag.DAY, (written + step,), found["word"] or "tuesday", doubt=doubt)


def _from_writing(day: Mention, text: str, own: int, written: int) -> Mention:
    """A bare weekday is the latest one so far. `otherwise` has the same weekday of the other week that it may be in."""
    values = tuple(value + own for value in day.values)
    bare = _BARE.fullmatch(text, day.start, day.end)
    if not bare:
        return day._replace(values=values, otherwise=())
    first = written - (written - values[0]) % 7 if len(values) == 1 or values[1] == values[0] + 1 else values[0]
    other: int | None = None
    if bare["way"] == "last" and own <= first < written:
        other, day = first - 7, day._replace(doubt=f'says "{bare[0]}", which may or may not be in that week')
    elif bare["way"] == "last":
        first -= 7 if first == written else 0
    elif bare["way"]:
        first, other = first + 7, first + 14
    else:
        other = first - 7 if first == written else first + 7 if first < own else None
    otherwise = () if other is None else tuple(value - values[0] + other for value in values)
    return day._replace(values=tuple(value - values[0] + first for value in values), otherwise=otherwise)


def _in_order(days: list[Mention], text: str, written: int) -> list[Mention]:
    """A span runs forwards: "Monday to Wednesday" written on a Monday, or "shut from today until Monday"."""
    for n in range(1, len(days)):
        one, other = days[n - 1], days[n]
        if other.values[0] >= one.values[0]:
            continue
        between = text[one.end : other.start]
        ends = _ENDS_THEN.search(between)
        listed = re.fullmatch(r",? ?(?:and|n|y|\+|&|/|,)? ?(?:el )?", between)
        a_week_ago = one.values[0] == written and _BARE.fullmatch(text, one.start, one.end)
        a_week_ago = a_week_ago and not text.endswith(("this ", "este "), 0, one.start)
        if (ends or listed) and a_week_ago and written - 7 < other.values[0]:
            days[n - 1] = one._replace(values=tuple(v - 7 for v in one.values), otherwise=one.values)
        elif ends and _BARE.fullmatch(text, other.start, other.end):
            days[n] = other._replace(values=tuple(v + 7 for v in other.values), otherwise=other.values)
    return days


def _retagged(day: Mention, written: int) -> Mention:
    ahead = day.values[0] > written
    return day._replace(tag=Tag.DAY_AFTER_WEEK if ahead else Tag.DAY if len(day.values) == 1 else Tag.DAYS)
