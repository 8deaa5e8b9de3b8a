"""Entries that could be one thing or another: two rows under one id, or one row with two meanings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from typing import NamedTuple

from kit.base.dates import clock
from kit.base.scales import shown
from kit.chain.exports.store_log import WeekLog
from kit.chain.review.answers import Answers
from kit.chain.review.questions import ALL_ROWS, CHOICE
from kit.rules.judge import Result, same_result
from kit.rules.source import Rejudge
from kit.rules.week import Entry, Referral, StoreWeek

MOST_DOUBTS_TRIED = 6
MOST_LISTED = 20  # of the rows under one id


class Chosen(NamedTuple):
    """`doubts` has each entry's other meaning, and the question to ask if it gives another result."""

    entries: tuple[Entry, ...]
    conflicts: list[Referral]
    doubts: list[tuple[Entry, Referral]]
    remarks: list[str]


def choose(store: str, start: date, log: WeekLog, answers: Answers) -> Chosen:
    if not (log.rivals or log.doubts):
        return Chosen(tuple(log.entries.values()), [], [], [])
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
        listed = "; ".join(described[:MOST_LISTED]) + (f"; {len(options):,} in all" if described[MOST_LISTED:] else "")
        referral = Referral(CHOICE, f"{entry_id} {'; '.join(described)}", f"{opening}: {listed}. {closing}")
        entries[entry_id] = options[0]
        kept = "".join(said.what for said in answers.to(store, start, CHOICE, referral.subject))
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


def doubts_that_matter(doubts: Sequence[tuple[Entry, Referral]], result: Result, judged: Rejudge) -> list[Referral]:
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
