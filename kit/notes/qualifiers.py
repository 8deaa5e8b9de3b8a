"""Words beside a day that change which day it is, in ways that are not worked out. Such a day is in doubt."""

import re
from collections.abc import Iterator, Sequence

from kit.notes.amounts import COUNT
from kit.notes.days import MONTHS
from kit.notes.mention import Mention

_BEFORE = re.compile(
    rf"(?:(?<!for )(?<!por )\b(?:{COUNT}|a|dos|tres|una) (?:days?|weeks?|semanas?)"
    r" (?:before|after|from|starting|antes de|despues de|a partir de)"
    r"|\b(?:week (?:of|commencing|beginning|starting)|w/c|semana del?|between now and|upcoming|proxim[oa]|that)"
    r"|\bsemana de \w+ el|\b(?:previous|prior|following) week -?) ?(?:the |from )?$"
)
_AFTER = re.compile(
    r",? (?:of (?:next|last) month|que viene|siguiente|negro|de (?:la )?semana"
    r"|(?:el dia |the )?(?:1[3-9]|2\d|3[01]|once|doce|trece|catorce|quince|veint\w+|treinta)(?:$|[,.] | [a-z])"
    r"|\d\d?(?:$| (?:de )?(?:enero|marzo|abril|mayo|junio|julio|agosto|\w+bre)\b))"
)
_BEFORE_A_DATE = re.compile(r"(?<![\d.:/])[0-3]?\d(?: (?:to|del) |-)$")
_AFTER_A_DATE = re.compile(r"[ ,.]*(?:(?:of|del?|en|in) (?:(?:19|20)\d\d\b|dos mil)|20(?:0[1-9]|[12]\d)\b)|-\d")
_OF_A_DATE = re.compile(rf"\d|\b(?:{'|'.join(month[:3] for month in MONTHS)})")
_A_WEEK = re.compile(r"\b(?:this|last|next) week\b|\besta semana\b")
_BETWEEN_TWO_NAMES = re.compile(r",? (?:el |the )?")
_SPAN = re.compile(r" ?(?:-|to|until|through|hasta|al?) ?(?:the |el )?")


def in_doubt(days: Sequence[Mention], text: str, written: int) -> Iterator[Mention]:
    """The days of a dated note, in order, each with any doubt that its neighbours raise."""
    for n, day in enumerate(days):
        words, before, after = text[day.start : day.end], text[max(day.start - 50, 0) : day.start], text[day.end :]
        is_date, last = bool(_OF_A_DATE.search(words)), days[n - 1] if n else None
        between = text[last.end : day.start] if last else ""
        unsure = (
            _BEFORE.search(before)
            or (_AFTER_A_DATE if is_date else _AFTER).match(after)
            or (is_date and not last and _BEFORE_A_DATE.search(before))
            or (is_date and _AFTER.match(after) and "month" in after[:20])
            or (is_date and not last and day.values[0] > written)  # or the same date, gone by
            or (not is_date and _of_another_week(day, text, written))
            or (last and is_date and _BETWEEN_TWO_NAMES.fullmatch(between) and _is_a_weekday(last, text))
            or (last and _SPAN.fullmatch(between) and day.values[-1] < last.values[0])
        )
        doubt = f'says "{words}", in a way that may mean other days'
        yield day._replace(doubt=doubt) if unsure and not day.doubt else day


def _is_a_weekday(day: Mention, text: str) -> bool:
    return text.endswith(("day", "wed", "sat", "sun"), 0, day.end) and not text.endswith(
        ("today", "yesterday"), 0, day.end
    )


def _of_another_week(day: Mention, text: str, written: int) -> bool:
    """ "Wednesday of this week" said on a Tuesday, or a weekday that stands apart from its "last week"."""
    week = _A_WEEK.search(text)
    if not week or not _is_a_weekday(day, text) or day.start <= week.start() < day.end:
        return False
    near = min(abs(week.start() - day.end), abs(day.start - week.end())) < 22
    return near and (day.values[0] < written - written % 7 or week[0].startswith(("last", "next")))
