"""What an afternoon with a word list gives: a trigger word makes a fact, whatever else the note says."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from kit.rules.answer import Answer, NoteReading
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, describe
from kit.rules.week import StoreWeek

Days = tuple[date, ...]
WORDS = {
    "outage": r"out of (?:service|order|action|use)|off-?line|down|broken|not working|failed|tagged out|unavailable",
    "shut": r"closed|shut|(?:did not|didn't|not) (?:trade|open)|no (?:\w+ )?(?:service|trade|trading)",
    "clock": r"clock|terminal|timestamps?",
    "miskey": r"in error|mis-?keyed|mis-?typed|typo|by mistake|wrong (?:number|value|reading)",
    "rescind": r"rescind\w*|withdr[ae]wn?|cancell?ed|revoked|retracted",
}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?day)?\b"
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
_DATE = rf"\b(?:\d{{4}}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?(?!\d)|\d\d?/\d\d?\b)"
_DAY = re.compile(rf"(?:{_WEEKDAY},? )?(?P<date>{_DATE})|(?P<other>(?:last|next) )?{_WEEKDAY}")
_DRIFT = re.compile(r"\b(\d{1,3}|half an|an|one) ?(min|hour|hr)\w* (fast|ahead|slow|behind)")


def vocab(week: StoreWeek) -> Answer:
    """Blind to dates: it sees weekday names only, and takes a note that has none to cover the week."""
    return read_notes(week, lambda text: facts_in(text, week, _weekdays_named(text, week)))


def vocab_dates(week: StoreWeek) -> Answer:
    """The same words, with dates and spans resolved and days of other weeks left out. The floor of record."""
    return read_notes(week, lambda text: facts_in(text, week, days_named(text, week)))


def read_notes(week: StoreWeek, read: Callable[[str], Iterator[Fact]]) -> Answer:
    notes = []
    for note in week.notes:
        facts = tuple(read(" ".join(note.text.casefold().split()).replace("’", "'")))
        reason = (
            f"is taken to say that {' and '.join(map(describe, facts))}" if facts else "matches nothing in the list"
        )
        notes.append(NoteReading(note.text, "applied" if facts else "no_effect", reason, facts, by="word list"))
    return Answer(notes=notes)


def facts_in(text: str, week: StoreWeek, days: Days, words: dict[str, str] = WORDS) -> Iterator[Fact]:
    def has(kind: str) -> bool:
        return bool(re.search(rf"\b(?:{words[kind]})\b", text))

    def place(name: str) -> int | None:
        found = name.casefold() in text and re.search(rf"\b{re.escape(name.casefold())}\b", text)
        return found.start() if found and name else None

    def named(*names: str) -> bool:
        return any(place(name) is not None for name in names)

    if days and has("outage"):
        yield from (OutOfService(u.code, days) for u in week.units if named(u.code, u.description.split(",")[0]))
    if days and has("shut"):
        yield NotTraded(tuple(filter(named, week.schedule.dayparts)) or week.schedule.dayparts, days)
    if days and has("clock") and (drift := _DRIFT.search(text)):
        halves = 2 * int(drift[1]) if drift[1].isdecimal() else 1 if drift[1] == "half an" else 2
        minutes = halves * (1 if drift[2] == "min" else 60) // 2
        yield ClockDrift(minutes if drift[3] in ("fast", "ahead") else -minutes, days)
    if has("miskey") and (ids := [entry.id for entry in week.entries if named(entry.id)]):
        yield Miskeyed(min(ids, key=lambda entry: place(entry) or 0))
    if has("rescind"):
        yield from (Rescinded(row.id) for row in week.ranges if row.bulletin and named(row.id, row.bulletin))


def _weekdays_named(text: str, week: StoreWeek) -> Days:
    names = re.findall(_WEEKDAY, text)
    return tuple(day for day in week.days if not names or _WEEKDAYS[day.weekday()] in names)


def days_named(text: str, week: StoreWeek) -> Days:
    """The days of this week that a note names, one by one or as a span."""
    if re.search(r"\b(all|whole|entire) week\b", text):
        return week.days
    days: set[date] = set()
    before, end = None, 0
    for found in _DAY.finditer(text):
        if found["date"]:
            day = _dated(found["date"], week)
        else:
            day = None if found["other"] else next(d for d in week.days if _WEEKDAYS[d.weekday()] == found[4])
        link = text[end : found.start()].strip()
        span = link in ("to", "through", "thru", "until", "-", "–") or (link == "and" and "between" in text)
        if day:
            days |= {d for d in week.days if d == day or (span and before and before <= d <= day)}
        before, end = day, found.end()
    return tuple(sorted(days))


def _dated(text: str, week: StoreWeek) -> date | None:
    """Of the dates that the text can mean, the nearest to the week."""
    numbers = [int(n) for n in re.findall(r"\d+", text)]
    month = next((n for n, name in enumerate(_MONTHS, 1) if name in text), None)
    pairs = [[month, numbers[0]]] if month else [numbers, numbers[::-1]]
    years = range(week.start.year - 1, week.start.year + 2)
    dates = []
    for parts in [numbers] if len(numbers) == 3 else [[year, *pair] for year in years for pair in pairs]:
        with suppress(ValueError):
            dates.append(date(*parts))
    return min(dates, key=lambda day: abs(day - week.days[3]), default=None)
