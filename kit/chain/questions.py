"""The reasons for review that an export adds to those of the rules."""

import hashlib
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from kit.chain.moments import week_start
from kit.chain.names import tidy
from kit.chain.reach import Cover
from kit.judge import Result
from kit.week import Entry, Referral, Slot, StoreWeek

# Kinds of referral. An answer to the first two holds for every week, and to the first for every store.
CHAIN_ROW, ROW = "chain_row", "row"
NOTE, CARRIED, CHOICE, AUDIT, WEEK = "note", "carried", "choice", "audit", "week"
NO_ROWS, NOT_REACHED, NO_SLOTS, STRAY, NAME, LAST_WEEK = (
    "no_rows",
    "not_reached",
    "no_slots",
    "stray",
    "name",
    "last_week",
)

GAP_RULES = ("W-1", "W-2", "W-3")
ALL_ROWS = "or do all"
_QUOTES = str.maketrans("“”‘’", "\"\"''")


def digest(text: str) -> str:
    """Stands for a text in a sheet, whatever its spacing, case and style of quotes."""
    return hashlib.sha256(tidy(text).translate(_QUOTES).casefold().encode(errors="replace")).hexdigest()[:16]


class LooseEnd(NamedTuple):
    """A row or note that was not placed. It may belong to `weeks`, or to any week where that is None.

    With `fills`, it is in doubt only for a week that has an empty slot for that check.
    """

    referral: Referral
    weeks: frozenset[date] | None = None
    fills: str | None = None

    def touches(self, start: date, empty: Sequence[Slot]) -> bool:
        if self.weeks is not None and start not in self.weeks:
            return False
        return self.fills is None or any(slot.check == self.fills for slot in empty)


def empty_slots(result: Result) -> list[Slot]:
    if result.week is None or result.outcome is None:
        return []
    gaps = {slot for f in result.outcome.findings if f.rule in GAP_RULES for slot in f.slots}
    return [slot for slot in result.week.slots if slot.id in gaps] if gaps else []


def no_rows(week: StoreWeek) -> Referral:
    question = f"{week.store} has no entries in this week. Its terminal may not have synced. Was nothing recorded?"
    return Referral(NO_ROWS, "", question)


def no_slots(week: StoreWeek) -> Referral:
    question = f"chain.yml has {week.store} closed all week, yet the log has entries for it. Was it closed?"
    return Referral(NO_SLOTS, "", question)


def stray(entries: Sequence[Entry]) -> Referral:
    first = min(entries, key=lambda entry: (entry.day, entry.minute, entry.id))
    more = f", as are {len(entries) - 1} more," if len(entries) > 1 else ","
    question = (
        f"{first.id} is dated {first.day}{more} far from the rest of the export. If that is a slip, correct it there."
    )
    return Referral(STRAY, f"{first.id} {first.day}", f"{question} Is the date right?")


def all_blank(check: str, rows: int, columns: Sequence[str]) -> Referral:
    question = (
        f"The log has {rows} rows of {check} and none has a reading. If it is in another column "
        f"({', '.join(columns[:8])}), move it to that of the others. Was nothing recorded?"
    )
    return Referral("blank", check, question)


def not_reached(empty: Sequence[Slot], cover: Cover) -> list[Referral]:
    missed: dict[str, list[Slot]] = {}
    for slot in empty:
        if side := cover.misses(slot):
            missed.setdefault(side, []).append(slot)
    return [_not_reached(side, slots, cover) for side, slots in missed.items()]


def _not_reached(side: str, slots: list[Slot], cover: Cover) -> Referral:
    if side == "after":
        end = f" ({cover.through:%a %Y-%m-%d %H:%M})" if cover.through.year > 1 else ""
        where, remedy = f"still open when the export ends{end}", "If it reaches further, say so with --through."
    elif side == "before":
        start = f" ({cover.since:%a %Y-%m-%d})" if cover.since.year < 9999 else ""
        where, remedy = f"before the export begins{start}", "If it reaches further back, say so with --since."
    else:
        where, remedy = (
            "between two exports, or in a week-long silence of one",
            "If none is missing, say so with --since and --through.",
        )
    some = "1 empty slot" if len(slots) == 1 else f"{len(slots)} empty slots"
    first = f"{slots[0].day:%a} {slots[0].day} {slots[0].daypart}"
    question = f"{some}, from {first}, {'was' if len(slots) == 1 else 'were'} {where}. {remedy} Was nothing recorded?"
    return Referral(NOT_REACHED, " ".join(slot.id for slot in slots), question)


def misnamed(week: StoreWeek, empty: Sequence[Slot]) -> list[Referral]:
    """A name that chain.yml lacks, where a declared one is never used, is more likely its alias than a slip."""
    found = []
    units, dayparts = {e.unit for e in week.entries}, {e.daypart for e in week.entries}
    for unit in sorted(units - {"", *(unit.code for unit in week.units)}):
        checks = {entry.check for entry in week.entries if entry.unit == unit}
        if unused := {s.units[0] for s in empty if s.check in checks and units.isdisjoint(s.units)}:
            found.append(_misnamed("unit", unit, unused))
    for daypart in sorted(filter(None, dayparts - set(week.schedule.dayparts))):
        if unused := {slot.daypart for slot in empty} - dayparts:
            found.append(_misnamed("daypart", daypart, unused))
    return found


def _misnamed(what: str, name: str, unused: set[str]) -> Referral:
    question = (
        f"The log has the {what} {name[:60]!r}, which chain.yml does not, and never {' or '.join(sorted(unused))}. "
        f"If they are the same, add it to that {what}'s `aliases`. Is it another {what}?"
    )
    return Referral(NAME, f"{what} {name}", question)


def weeks_near(day: date, first_weekday: int) -> frozenset[date]:
    """A row dated on a week's first day, with no time, may be the last week's closing."""
    return frozenset(week_start(each, first_weekday) for each in (day, day - timedelta(1)))
