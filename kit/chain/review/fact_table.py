"""Facts that a person states, in a table or an answer, for any span of days. Nothing here is read from a note."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, timedelta
from pathlib import Path
from typing import NamedTuple

from kit.base.dates import DAY, SMALL_HOURS, NoClockTime, clock, date_order_of, read_clock, read_date, read_moment
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN, Names, loose, names_whole_chain, nearest, tidy
from kit.chain.config.chain import Chain, Pattern, Store
from kit.chain.tables.headings import FACTS
from kit.chain.tables.records import read_records
from kit.rules.facts import (
    MAX_DRIFT,
    ClockDrift,
    Fact,
    Miskeyed,
    NotTraded,
    OutOfService,
    Rescinded,
    SlotWaived,
    Waiver,
)
from kit.rules.week import StoreWeek

OUT, NOT_TRADED, FAST, SLOW = "out of service", "not traded", "clock fast", "clock slow"
MISKEYED, RESCINDED, WAIVE = "miskeyed", "rescinded", "waive slot"
WHAT = {
    OUT: "the unit",
    NOT_TRADED: "the dayparts, or nothing for the whole day",
    FAST: "the minutes",
    SLOW: "the minutes",
    MISKEYED: "the entry's id",
    RESCINDED: "the bulletin",
    WAIVE: "the slot ids",
}
SPANNING = (OUT, NOT_TRADED, FAST, SLOW)
_NO_END = ("open", "further notice", "until further notice", "ongoing")
_DRIFT = "clock drift"  # with signed minutes, as results give it


class Statement(NamedTuple):
    """`answer` is one of WHAT, or in an answer one of its other words. `last` is date.max where there is no end.

    `since` is a minute of the first day and `until` one of the last, where an outage or closure is not of whole days.
    """

    answer: str
    what: str = ""
    first: date | None = None
    last: date | None = None
    since: int | None = None
    until: int | None = None

    @property
    def ends(self) -> tuple[str, str]:
        """As they are written under `from` and `to`."""
        first, last = (
            f"{day or ''}" if minute is None else f"{day} {clock(minute)}"
            for day, minute in ((self.first, self.since), (self.last, self.until))
        )
        return first, last

    def __str__(self) -> str:
        first, last = self.ends
        end = "" if last == first else " on" if self.last == date.max else f" to {last}"
        days = f", {'from' if end else 'on'} {first}{end}" if first else ""
        return f"{self.answer} ({self.what}){days}" if self.what else self.answer + days

    def facts_in(self, week: StoreWeek) -> list[Fact]:
        """What it says of this week. A name that the week lacks says nothing of it, but for an entry or a slot."""
        days = tuple(day for day in week.days if self.first and self.last and self.first <= day <= self.last)
        names = _split(self.what)
        if self.answer == RESCINDED:
            return [Rescinded(row.id) for row in week.ranges if row.bulletin and {row.id, row.bulletin} & {*names}]
        if self.first and not days:
            return []
        times = (self.since if self.first in days else None), (self.until if self.last in days else None)
        if self.answer == OUT:
            return [OutOfService(name, days, *times) for name in names if any(name == unit.code for unit in week.units)]
        if self.answer == NOT_TRADED:
            dayparts = tuple(part for part in week.schedule.dayparts if part in names or not names)
            return [NotTraded(dayparts, days, *times)] if dayparts else []
        if self.answer in (FAST, SLOW):
            return [ClockDrift(int(self.what) * (1 if self.answer == FAST else -1), days)]
        if self.answer == MISKEYED:
            return [Miskeyed(Names(entry.id for entry in week.entries).find(name) or name) for name in names]
        if self.answer == WAIVE:
            return [SlotWaived(Names(slot.id for slot in week.slots).find(name) or name) for name in names]
        return []


def as_stated(fact: Fact) -> list[Statement]:
    """A fact in the words that a person would state it in, one for each run of days."""
    match fact:
        case Miskeyed(name) | Rescinded(name) | SlotWaived(name):
            return [Statement({Miskeyed: MISKEYED, Rescinded: RESCINDED, SlotWaived: WAIVE}[type(fact)], name)]
        case OutOfService(unit):
            answer, what = OUT, unit
        case NotTraded(dayparts):
            answer, what = NOT_TRADED, "; ".join(dayparts)
        case ClockDrift(fast):
            answer, what = FAST if fast > 0 else SLOW, str(abs(fast))
    spans: list[Statement] = []
    for day in sorted(fact.days):
        if spans and spans[-1].last and (day - spans[-1].last).days == 1:
            spans[-1] = spans[-1]._replace(last=day)
        else:
            spans.append(Statement(answer, what, day, day))
    if spans and isinstance(fact, Waiver):
        spans[0] = spans[0]._replace(since=fact.since)
        spans[-1] = spans[-1]._replace(until=fact.until)
    return spans


def _split(text: str) -> list[str]:
    return [name for name in map(tidy, re.split("[,;\n]", text)) if name]


def read_stated(
    kind: str, what: str, first: str, last: str, order: str | None, chain: Chain, store: Store | None
) -> Statement:
    """A fact of one of the kinds in WHAT, with its names as chain.yml declares them."""
    if not what.strip() and kind != NOT_TRADED:
        raise InputError(f"{kind!r} with nothing under `what`", WHAT[kind])
    what = _declared(kind, what, chain, store)
    if not first.strip() and kind not in SPANNING:
        return Statement(kind, what)
    if not first.strip():
        raise InputError(f"{kind!r} with nothing under `from`", "its first day")
    start = read_date(first, order)
    if kind == RESCINDED:
        _require_before_effect(what, start, chain)
        return Statement(kind, what)
    since, until = time_of_day(first, order), None if loose(last) in _NO_END else time_of_day(last, order)
    only_a_time = re.fullmatch(r"\d\d?(?::\d\d){0,2} ?(?:[ap]\.?m\.?)?", last.strip(), re.IGNORECASE)
    end = date.max if loose(last) in _NO_END else read_date(last, order) if last.strip() and not only_a_time else start
    if end < start:
        raise InputError(f"from {start} to {end}", "the earlier day first")
    if kind not in (OUT, NOT_TRADED):
        if kind in SPANNING and (since, until) != (None, None):
            raise InputError(f"a time of day for {kind!r}", "whole days")
        return Statement(kind, what, start, end)
    if since is not None and end > start and re.search(r"[ T]0?0:00$", last.strip()):
        end -= timedelta(1)  # beside another time of day, midnight is one too
    if since is not None and until is not None and start == end and SMALL_HOURS < until <= since:
        raise InputError(f"from {clock(since)} to {clock(until)} on {start}", "the earlier time first")
    return Statement(kind, what, start, end, since, until)


def time_of_day(text: str, order: str | None) -> int | None:
    """None for a whole day, which a spreadsheet writes as its midnight."""
    if not text.strip():
        return None
    with suppress(InputError):
        return read_clock(text) % DAY or None
    try:
        moment = read_moment(text, None, order, UTC)
    except NoClockTime:
        return None
    if moment.tzinfo:
        raise InputError(f"the time {text[:60]!r}, with a zone", "the store's own clock")
    return moment.hour * 60 + moment.minute or None


def _require_before_effect(names: str, day: date, chain: Chain) -> None:
    for row in chain.ranges:
        if {row.id, row.bulletin} & {*_split(names)} and day >= row.effective:
            found = f"{row.bulletin} rescinded on {day}, when it had been in force since {row.effective}"
            raise InputError(found, "an earlier day or none; to end a bulletin, add another with the old limits")


def _declared(kind: str, what: str, chain: Chain, store: Store | None) -> str:
    if kind in (FAST, SLOW):
        minutes = re.fullmatch(r"\+?(\d{1,4})(?:[.,]0+)? ?(?:min\w*)?", tidy(what), re.IGNORECASE)
        if not minutes or int(minutes[1]) > MAX_DRIFT:
            raise InputError(f"the minutes {what[:40]!r}", f"a whole number up to {MAX_DRIFT}")
        return minutes[1]
    if kind in (MISKEYED, WAIVE):
        return "; ".join(_split(what))
    if kind == NOT_TRADED and loose(what) in ("all", "all day", "whole day"):
        return ""
    patterns: Iterable[Pattern] = store.trading.patterns if store else chain.patterns
    choices = [pattern.unit_names if kind == OUT else pattern.daypart_names for pattern in patterns]
    if kind == RESCINDED:
        choices = [Names(name for row in chain.ranges if row.bulletin for name in (row.id, row.bulletin))]
    found: dict[str, None] = {}
    for name in [what] if any(names.find(what) for names in choices) else _split(what):
        if not (matches := [match for names in choices if (match := names.find(name))]):
            raise InputError(repr(name[:60]), nearest(name, (each for names in choices for each in names.declared)))
        if any(match in names.declared and names.find(name) != match for names in choices for match in matches):
            expected = "the id that chain.yml gives it, store by store"
            raise InputError(f"{name[:60]!r}, whose id in one pattern is something else's in another", expected)
        found |= dict.fromkeys(matches)
    return "; ".join(found)


def store_named(text: str, chain: Chain) -> Store | None:
    """None for the whole chain."""
    if text in chain.stores:
        return chain.stores[text]
    if names_whole_chain(text):
        return None
    if (name := chain.store_names.find(text)) is None:
        found = f"the store {text[:60]!r}" if text else "no store"
        raise InputError(found, f"{nearest(text, chain.stores)}, or `{WHOLE_CHAIN}` for every store")
    return chain.stores[name]


def read_fact_table(path: Path, chain: Chain) -> dict[str, list[Statement]]:
    """Facts by store, with those of the whole chain under WHOLE_CHAIN. A mistake in the table stops the run."""
    rows = read_records(path, FACTS, chain.exports.columns)
    order = chain.exports.of(path).date_order or date_order_of(
        row.cells.get(end, "") for row in rows for end in ("from", "to")
    )
    facts: dict[str, list[Statement]] = {}
    for row in rows:
        try:
            if row.fault:
                raise InputError(row.fault, "one cell under each heading")
            store = store_named(row.cells["store"], chain)
            facts.setdefault(store.id if store else WHOLE_CHAIN, []).append(_table_fact(row.cells, order, chain, store))
        except InputError as error:
            raise error.at(row.file, row.line) from None
    return facts


def _table_fact(cells: Mapping[str, str], order: str | None, chain: Chain, store: Store | None) -> Statement:
    kinds = Names([*WHAT, _DRIFT], [("mis-keyed", MISKEYED), ("slot waived", WAIVE), ("closed", NOT_TRADED)])
    if (kind := kinds.find(cells["fact"])) is None:
        raise InputError(f"the fact {cells['fact'][:60]!r}", nearest(cells["fact"], WHAT))
    given = [text for role, text in cells.items() if text and role not in ("store", "fact", "from", "to")]
    if len(given) > 1:
        raise InputError(f"both {given[0][:40]!r} and {given[1][:40]!r}", "one fact to a row")
    what = tidy("".join(given))
    if kind == _DRIFT:
        kind, what = (SLOW, what[1:]) if what.startswith("-") else (FAST, what)
    if kind in (MISKEYED, WAIVE) and (store is None or not cells.get("from")):
        raise InputError(f"{kind!r} without a store or a day", "its store, and its trading day under `from`")
    return read_stated(kind, what, cells.get("from", ""), cells.get("to", ""), order, chain, store)
