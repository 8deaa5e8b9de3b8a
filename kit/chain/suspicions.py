"""Findings that look like a misread export, and not like a store's week."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo

from kit.counting import NO_SLOT, TIME
from kit.rules import Outcome
from kit.scales import convert, scale_named
from kit.week import DAY, Entry, Referral, StoreWeek

FEWEST_MISTIMED = 5
FEWEST_OUT_OF_RANGE = 3
FITTING_SHARE = 0.9  # of the entries, once they are read the other way


def suspicions(week: StoreWeek, outcome: Outcome, zone: tzinfo) -> Iterator[Referral]:
    if len(outcome.readings.not_counted) >= max(FEWEST_MISTIMED, len(week.entries) / 4):
        yield from _other_clock(week, outcome, zone)
    if len(outcome.findings) >= FEWEST_OUT_OF_RANGE:
        yield from _other_scale(week, outcome)


def _other_clock(week: StoreWeek, outcome: Outcome, zone: tzinfo) -> Iterator[Referral]:
    mistimed = sum(not {TIME, NO_SLOT}.isdisjoint(why) for why in outcome.readings.not_counted.values())
    offset = (zone.utcoffset(datetime.combine(week.days[3], time())) or timedelta()) // timedelta(minutes=1)
    windows = {(slot.check, slot.opens, slot.closes) for slot in week.slots}

    def fit(shifts: Sequence[int]) -> int:
        return sum(
            any(
                check == entry.check and (entry.minute + shift - opens) % DAY <= closes - opens
                for check, opens, closes in windows
                for shift in shifts
            )
            for entry in week.entries
        )

    enough = max(FITTING_SHARE * len(week.entries), fit([0]) + FEWEST_MISTIMED)
    said = f"{mistimed} of {len(week.entries)} entries are outside their windows, but would fit if the times were"
    if all(60 <= entry.minute % DAY < 13 * 60 for entry in week.entries) and fit([0, DAY // 2]) >= enough:
        yield Referral("times", "12", f"{said} on a 12-hour clock. If so, export them with AM and PM. Are they right?")
    elif fit([offset]) >= enough:
        remedy = "If so, put `timezone: UTC` under `exports` in chain.yml."
        yield Referral("times", "UTC", f"{said} in UTC. {remedy} Are they the store's own clock?")


def _other_scale(week: StoreWeek, outcome: Outcome) -> Iterator[Referral]:
    outside = Counter(finding.row for finding in outcome.findings if finding.rule == "W-4")
    for check in dict.fromkeys(row.check for row in week.ranges if row.id in outside):
        row = next(row for row in week.ranges if row.check == check)  # the check's own limits, before any bulletin
        other = {"degF": "degC", "degC": "degF"}.get(scale_named(row.scale))
        entries: list[Entry] = [entry for entry in week.entries if entry.check == check]
        if not other or len(entries) < FEWEST_OUT_OF_RANGE or any(row.holds(entry.reading) for entry in entries):
            continue
        converted = (convert(entry.reading, other, row.scale) for entry in entries)
        if sum(value is not None and row.holds(value) for value in converted) >= FITTING_SHARE * len(entries):
            question = (
                f"No reading of {check} is in range as {row.scale}, but they would be as {other}. "
                f"If so, put that in the column's heading or in a `scale` column. Are they in {row.scale}?"
            )
            yield Referral("scale", check, question)
