"""Entries that could be one thing or another: two rows under one id, or one row with two meanings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from kit.chain.answers import Answers
from kit.chain.entries import WeekLog
from kit.chain.questions import ALL_ROWS, CHOICE
from kit.facts import ClockDrift, Fact
from kit.judge import Result
from kit.week import DAY, Entry, Referral, StoreWeek, clock, shown

MOST_DOUBTS_TRIED = 6
MOST_LISTED = 20  # of the rows under one id


class Chosen(NamedTuple):
    """`doubts` has each entry's other meaning, and the question to ask if it gives another result."""

    entries: tuple[Entry, ...]
    conflicts: list[Referral]
    doubts: list[tuple[Entry, Referral]]
    remarks: list[str]


def choose(week: StoreWeek, log: WeekLog, answers: Answers) -> Chosen:
    entries, chosen = dict(log.entries), Chosen((), [], [], [])
    for entry_id in sorted({*log.rivals, *log.doubts}):
        if conflict := entry_id in log.rivals:
            options = sorted([entries[entry_id], *log.rivals[entry_id]], key=_described)
            opening, closing = f"{entry_id} is in the log with different contents", f"Which stands, {ALL_ROWS}?"
            if len({(option.day, option.check, option.unit) for option in options}) > 1:
                closing = f"If ids are shared between rows, put `entry: none` under `exports.columns`. {closing}"
        else:
            options = [entries[entry_id], log.doubts[entry_id][0]]
            opening, closing = log.doubts[entry_id][1], "Which is it?"
        described = [f"({n}) {_described(option)}" for n, option in enumerate(options, 1)]
        listed = "; ".join(described[:MOST_LISTED]) + f"; {len(options):,} in all" * (len(options) > MOST_LISTED)
        referral = Referral(CHOICE, f"{entry_id} {'; '.join(described)}", f"{opening}: {listed}. {closing}")
        entries[entry_id] = options[0]
        kept = "".join(said.what for said in answers.to(week.store, week.start, CHOICE, referral.subject))
        if kept == "all" and conflict:
            entries |= {f"{entry_id}~{n}": e._replace(id=f"{entry_id}~{n}") for n, e in enumerate(options[1:], 2)}
            chosen.remarks.append(f"A person kept every row of {entry_id}: {listed}.")
        elif kept.isdecimal() and 0 < int(kept) <= len(options):
            entries[entry_id] = options[int(kept) - 1]
            chosen.remarks.append(f"A person kept ({kept}) for {entry_id}: {listed}.")
        elif conflict:
            chosen.conflicts.append(referral)
        else:
            chosen.doubts.append((options[1], referral))
    return chosen._replace(entries=tuple(entries.values()))


def _described(entry: Entry) -> str:
    where = " ".join(filter(None, (entry.daypart, entry.check, entry.unit)))
    return f"{entry.day} {clock(entry.minute)} {where} reading {shown(entry.reading)}"


def same_result(one: Result, other: Result) -> bool:
    def substance(result: Result) -> object:
        found = result.outcome
        return found and (
            found.six_fields(),
            [(f.rule, f.slots, f.entries) for f in found.findings],
            len(found.referrals),
        )

    return substance(one) == substance(other)


def doubts_that_matter(
    doubts: Sequence[tuple[Entry, Referral]], result: Result, judged: Callable[[StoreWeek], Result]
) -> list[Referral]:
    """Every mix of the meanings is tried. Where all give the same result, nobody needs to be asked."""
    week = result.week
    assert week

    def mixes() -> Iterator[StoreWeek]:
        for taken in list(product((False, True), repeat=len(doubts)))[1:]:
            others = {entry.id: entry for (entry, _), other in zip(doubts, taken, strict=True) if other}
            yield replace(week, entries=tuple(others.get(entry.id, entry) for entry in week.entries))

    if len(doubts) <= MOST_DOUBTS_TRIED and all(same_result(result, judged(mix)) for mix in mixes()):
        return []
    return [referral for _, referral in doubts]


def follow_drift(week: StoreWeek, facts: Sequence[Fact]) -> StoreWeek:
    """An entry's trading day was chosen by its printed time. A known drift can make it the day before or after."""
    drift = {day: fact.minutes_fast for fact in facts if isinstance(fact, ClockDrift) for day in fact.days}
    if not drift:
        return week

    def inside(entry: Entry) -> bool:
        real = entry.minute - drift.get(entry.day, 0)
        slots = week.schedule.by_check.get((entry.day, entry.check), ())
        return any(slot.opens <= real <= slot.closes and entry.daypart in (None, slot.daypart) for slot in slots)

    def moved(entry: Entry) -> Entry:
        days = [(entry.day.fromordinal(entry.day.toordinal() + step), entry.minute - step * DAY) for step in (-1, 1)]
        options = [entry, *(entry._replace(day=day, minute=minute) for day, minute in days if day in drift)]
        return next(filter(inside, options), entry)

    return replace(week, entries=tuple(map(moved, week.entries)))
