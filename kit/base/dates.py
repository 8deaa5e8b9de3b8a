"""Dates and clock times as terminals and spreadsheets write them. What cannot be read raises InputError."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache

from kit.base.errors import InputError
from kit.base.names import loose, tidy

DAY = 24 * 60
WEEK = timedelta(7)
SMALL_HOURS = 4 * 60  # until when a time can be of the night before
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DATE_ORDERS = ("day-month-year", "month-day-year", "year-month-day")
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = DATE_ORDERS
SET_DATE_ORDER = f"`date_order: {DAY_FIRST}` or `date_order: {MONTH_FIRST}` under `exports` in chain.yml"

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?,?")
_NUMERIC = re.compile(r"(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})\.?")
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_CLOCK = r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m))"
_REST = r" ?(?:(?P<half>[ap])\.? ?m\.?)? ?(?P<zone>z|[a-z]{3,4})? ?(?P<offset>[-+]\d\d?(?::?\d\d)?)?"
_TIME = re.compile(_CLOCK + _REST)
_STAMP = re.compile(rf"(?P<date>.{{6,40}}?)(?:,? at |, ?| - | |t|_){_CLOCK}{_REST}")
_TIMED = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
# Rarer layouts, each with what it is in a usual one: first of a time's ending, then of a date and time together.
_ENDINGS = (
    (r"(:.*(?:[-+]\d\d:?\d\d|\dz)) ?(?:\[.*\]|\(.*\)|[a-z]{3,4})$", r"\1"),  # the offset is enough
    (r" ?(?:hrs|hours)$", ""),
    (r"\(([a-z]{3,4})\)$", r"\1"),
)
_LAYOUTS = (
    *_ENDINGS,
    (rf"^(.*[a-z]{{3}} \d\d?) ({_TIMED}(?: [a-z]{{3,4}}| [-+]\d{{4}})?) (\d{{4}})$", r"\1 \3 \2"),
    (rf"^({_TIMED}),? (?:on )?(?![ap]\.?m)(.{{6,}})$", r"\2 \1"),
    (r"^(\d+[-/.]\d+[-/.]\d+) (\d\d)(\d\d)$", r"\1 \2:\3"),
)
_COMPACT = re.compile(r"((?:19|20)\d{6})[t _]?(\d\d)(\d\d)(?:\d\d)?(z|[-+]\d{4})?")


class NoClockTime(InputError):
    """A date was read, but nothing says when in the day."""


class TwoDates(InputError):
    """Day and month could be either way round."""


def weekday_named(text: str) -> int | None:
    word = loose(text).removesuffix("s")
    return next((n for n, name in enumerate(WEEKDAYS) if len(word) > 2 and name.casefold().startswith(word)), None)


def date_order_of(texts: Iterable[str]) -> str | None:
    """The order that a file's own dates prove, such as by 13/06."""
    proved = set()
    for text in texts:
        if (found := _NUMERIC.search(tidy(text))) and len(found[1]) < 3:
            first, second = int(found[1]), int(found[3])
            if min(first, second) <= 12 < max(first, second) <= 31:
                proved.add(DAY_FIRST if first > 12 else MONTH_FIRST)
    return proved.pop() if len(proved) == 1 else None


def _plain(text: str, layouts: Iterable[tuple[str, str]] = _LAYOUTS) -> str:
    plain = tidy(text).casefold().lstrip("'")
    for layout, usual in layouts if len(plain) < 100 else ():
        plain = re.sub(layout, usual, plain)
    return plain


@lru_cache(2**12)
def read_date(text: str, order: str | None = None) -> date:
    """A date. A clock time after it is passed over."""
    plain = _plain(text)
    if (stamp := _STAMP.fullmatch(plain)) and not _NUMERIC.fullmatch(plain):
        plain = stamp["date"]
    weekday = _WEEKDAY.search(plain)
    try:
        day = _date(_WEEKDAY.sub("", plain).strip(" ,()"), order)
    except ValueError:
        day = None
    if day is None or not 1900 < day.year < 2200 or (weekday and weekday_named(weekday[1]) != day.weekday()):
        raise InputError(f"the date {text[:60]!r}" if plain else "no date", "a real date such as 2026-06-03")
    return day


def _date(text: str, order: str | None) -> date | None:
    if found := _NUMERIC.fullmatch(text):
        first, second, third = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) == 4 or (order == YEAR_FIRST and len(found[4]) < 3):
            return date(_year(found[1]), second, third)
        if order not in (DAY_FIRST, MONTH_FIRST):
            if first != second and max(first, second) <= 12:
                raise TwoDates(f"the date {text!r}, where day and month could be either way round", SET_DATE_ORDER)
            order = DAY_FIRST if first > 12 else MONTH_FIRST
        month, day = (second, first) if order == DAY_FIRST else (first, second)
        return date(_year(found[4]), month, day) if len(found[4]) in (2, 4) else None
    if _SERIAL.fullmatch(text):
        return date(1899, 12, 30) + timedelta(int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date(int(text[:4]), int(text[4:6]), int(text[6:]))
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    numbers = [word for word in words if word.isdecimal()]
    months = [n for n, name in enumerate(_MONTHS.split(), 1) for w in words if len(w) > 2 and name.startswith(w)]
    if (len(words), len(numbers), len(months)) != (3, 2, 1) or max(map(len, numbers)) > 4:
        return None
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return date(_year(year), months[0], int(day))


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def read_clock(text: str) -> int:
    """Minutes from midnight, up to 24:00."""
    found = _TIME.fullmatch(tidy(text).casefold())
    if not found or found["zone"] or found["offset"]:
        raise InputError(f"the time {text[:60]!r}", "a clock time such as 05:30")
    return _minutes(found)


def _minutes(found: re.Match[str]) -> int:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if (
        minute > 59
        or int(found["second"] or 0) > 60
        or hour * 60 + minute > DAY
        or (found["half"] == "a" and hour > 12)
    ):
        raise InputError(f"the time {found[0][found.start('hour') :]!r}", "a real clock time")
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return hour * 60 + minute


def read_moment(text: str, time: str | None, order: str | None, zone: tzinfo) -> datetime:
    """A date and time, from one cell or two, to the minute. It is aware only where the text has an offset.

    `zone` is the store's, and gives meaning to a label such as CDT.
    """
    plain = _plain(text)
    if time is not None:
        return _at_time(read_date(text, order), time, zone)
    if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", plain):
        return datetime.fromtimestamp(int(plain[:10]) // 60 * 60, UTC)
    if _SERIAL.fullmatch(plain) and len(plain) > 5:
        return midnight_of(read_date(plain)) + timedelta(minutes=_part_of_day(plain[6:]))
    if compact := _COMPACT.fullmatch(plain):
        plain = f"{compact[1]} {compact[2]}:{compact[3]}{compact[4] or ''}"
    if found := _STAMP.fullmatch(plain):
        return _with_zone(read_date(found["date"], order), found, zone)
    if ":" in plain:
        raise InputError(f"the date and time {text[:60]!r}", "one such as 2026-06-03 07:10, or 2026-06-03 07:10-05:00")
    read_date(text, order)
    raise NoClockTime(f"the date {text!r} with no clock time", "the time at which the check was taken")


def _at_time(day: date, time: str, zone: tzinfo) -> datetime:
    plain = _plain(time, _ENDINGS)
    if not plain:
        raise NoClockTime("a date with no clock time", "the time at which the check was taken")
    if re.fullmatch(r"0[.,]\d\d", plain) and int(plain[2:]) < 60:
        raise InputError(f"the time {time!r}, which is a clock time or a part of a day", "a time such as 00:30")
    if re.fullmatch(r"(?:0|[3-6]\d{4})?[.,]\d+", plain):
        return midnight_of(day) + timedelta(minutes=_part_of_day(re.split("[.,]", plain)[1]))
    plain = re.sub(r"^(\d\d?)(\d\d)$|^(\d\d)(\d\d)\d\d$", r"\1\3:\2\4", plain)
    if found := _TIME.fullmatch(plain) or _STAMP.fullmatch(plain):
        return _with_zone(day, found, zone)
    raise InputError(f"the time {time[:60]!r}", "a clock time such as 07:10")


def _part_of_day(digits: str) -> int:
    """A serial's fraction as minutes. One that is a whole minute but for its last digit is that minute."""
    minutes = Decimal(f"0.{digits[:20]}") * DAY
    slack = min(max(Decimal(DAY).scaleb(-len(digits)), Decimal("0.001")), Decimal("0.5"))
    return int(minutes + slack)


def midnight_of(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)


def _with_zone(day: date, found: re.Match[str], zone: tzinfo) -> datetime:
    moment = midnight_of(day) + timedelta(minutes=_minutes(found))
    label, offset = found["zone"], found["offset"]
    if offset:
        digits = offset[1:].replace(":", "")
        hours, minutes = (int(digits), 0) if len(digits) < 3 else (int(digits[:-2]), int(digits[-2:]))
        if hours > 14 or minutes > 59:
            raise InputError(f"the offset {offset}", "one such as -05:00")
        return moment.replace(tzinfo=timezone(timedelta(hours=hours, minutes=minutes) * (-1 if "-" in offset else 1)))
    if label in ("z", "utc", "gmt"):
        return moment.replace(tzinfo=UTC)
    if not label:
        return moment
    for fold in (0, 1):
        if ((local := moment.replace(tzinfo=zone, fold=fold)).tzname() or "").casefold() == label:
            return local
    raise InputError(f"the zone {label.upper()}, which is not the store's at that time", "an offset such as -05:00")


def wall_clock(moment: datetime, zone: tzinfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None, fold=0) if moment.tzinfo else moment


def clock_change(wall: datetime, zone: tzinfo) -> int:
    """Minutes by which the clocks go back (positive) or forward (negative) over this very time; otherwise 0."""
    before, after = zone.utcoffset(wall), zone.utcoffset(wall.replace(fold=1))
    return 0 if before is None or after is None else int((before - after).total_seconds()) // 60


def week_start(day: date, first_weekday: int) -> date:
    return day - timedelta((day.weekday() - first_weekday) % 7)


def clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"
