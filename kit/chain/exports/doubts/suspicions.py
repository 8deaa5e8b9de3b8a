"""Questions about findings that look like a misread export, and not like a store's week."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, time, timedelta, tzinfo

from kit.base.dates import DAY
from kit.base.scales import Number, convert, scale_named, shown
from kit.base.text import some
from kit.chain.review.questions import BLANK, IMPOSSIBLE, NAME, NO_ROWS, NO_SLOTS, SCALE, STRAY, TIMES, WITHDRAWN
from kit.rules.counting import NO_SLOT, TIME
from kit.rules.findings import Outcome
from kit.rules.judge import Result
from kit.rules.week import Entry, Referral, Slot, StoreWeek

_BESIDE_READINGS = re.compile(r"^(?:e-?mail.*|name|user|initials|.*time(?:stamp)?|id)$", re.IGNORECASE)
_OTHER_SCALE = {"degF": "degC", "degC": "degF"}
_NAME_THE_SCALE = "If so, put that in the column's heading or in a `scale` column."
FEWEST_MISTIMED = 5
FEWEST_OUT_OF_RANGE = 3
FITTING_SHARE = 0.9  # of the entries, once they are read the other way


def other_clock_or_scale(week: StoreWeek, outcome: Outcome, zone: tzinfo) -> Iterator[Referral]:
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
        yield Referral(TIMES, "12", f"{said} on a 12-hour clock. If so, export them with AM and PM. Are they right?")
    elif fit([offset]) >= enough:
        remedy = "If so, put `timezone: UTC` under `exports` in chain.yml."
        yield Referral(TIMES, "UTC", f"{said} in UTC. {remedy} Are they the store's own clock?")


def _other_scale(week: StoreWeek, outcome: Outcome) -> Iterator[Referral]:
    outside = Counter(finding.row for finding in outcome.findings if finding.rule == "W-4")
    for check in dict.fromkeys(row.check for row in week.ranges if row.id in outside):
        row = next(row for row in week.ranges if row.check == check)  # the check's own limits, before any bulletin
        other = _OTHER_SCALE.get(scale_named(row.scale))
        of_check = [entry for entry in week.entries if entry.check == check]
        of_units = {
            f"{check} on {unit}": [e for e in of_check if e.unit == unit] for unit in sorted({e.unit for e in of_check})
        }
        for what, entries in {check: of_check, **of_units}.items():
            if not other or len(entries) < FEWEST_OUT_OF_RANGE or any(row.holds(entry.reading) for entry in entries):
                continue
            converted = (convert(entry.reading, other, row.scale) for entry in entries)
            if sum(value is not None and row.holds(value) for value in converted) >= FITTING_SHARE * len(entries):
                said = f"No reading of {what} is in range as {row.scale}, but they would be as {other}."
                yield Referral(SCALE, what, f"{said} {_NAME_THE_SCALE} Are they in {row.scale}?")
                if what == check:
                    break


def implausible_readings(result: Result, odd: Mapping[tuple[str, Number], str]) -> Iterator[Referral]:
    """Of those that count and pass. `odd` has the kind of question that a check's reading raises."""
    assert result.week and result.outcome
    failed = {*result.outcome.readings.followed.on_the_way} | {
        entry for finding in result.outcome.findings if finding.rule == "W-4" for entry in finding.entries
    }
    readings, by_check = result.outcome.readings, dict[str, list[Entry]]()
    for entry, slot, _ in (placed for placed in readings.placed if (placed.entry.check, placed.entry.reading) in odd):
        if entry.id in failed or entry.id in readings.not_counted or (slot and slot.id in readings.waived):
            continue
        if odd[entry.check, entry.reading] == IMPOSSIBLE:
            said = (
                f"{entry.id} reads {shown(entry.reading)} for {entry.check}, which passes but cannot be a measurement."
            )
            remedy = "If it can, widen the check's `possible` in chain.yml."
            yield Referral(IMPOSSIBLE, f"{entry.id} {shown(entry.reading)}", f"{said} {remedy} Does it stand?")
        else:
            by_check.setdefault(entry.check, []).append(entry)
    for check, entries in by_check.items():
        scale = scale_named(next(row.scale for row in result.week.ranges if row.check == check))
        listed = some([shown(entry.reading) for entry in entries], 4)
        said = f"Readings of {check} ({listed}) pass by a mile as {scale}, and look like {_OTHER_SCALE[scale]}."
        yield Referral(SCALE, f"{check} {listed}", f"{said} {_NAME_THE_SCALE} Are they in {scale}?")


def rival_time(read: str, other: str) -> Referral:
    question = (
        f"The log's times were read from {read}, and {other} would give another result. "
        "Name the right one as `logged_at`, or `date` and `time`, under `exports.columns` in chain.yml."
    )
    return Referral(TIMES, f"{read} {other}", f"{question} Is {read} when the checks were taken?")


def withdrawn(mark: str) -> Referral:
    heading, _, value = mark.rpartition(": ")
    question = (
        f"The result depends on rows whose {heading[:60]!r} is {value!r}. To leave such rows out, put "
        f"`skip: {{{heading[:60]}: [{value}]}}` under `exports` in chain.yml. Do they count?"
    )
    return Referral(WITHDRAWN, mark, question)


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
    return Referral(BLANK, check, question)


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


def never_logged(
    week: StoreWeek, empty: Sequence[Slot], names: Sequence[str], headings: Sequence[str]
) -> list[Referral]:
    """A required check has no entry all week, while the log has readings under a name or heading that was not used."""
    if not (unused := [*names, *(heading for heading in headings if not _BESIDE_READINGS.search(heading))]):
        return []
    logged = {(entry.check, entry.unit) for entry in week.entries}
    lacking = {slot.series for slot in empty if all((slot.check, unit) not in logged for unit in slot.units)}
    if not lacking:
        return []
    listed = some([repr(name[:60]) for name in unused], 6)
    question = (
        f"The log never has {' or '.join(sorted(lacking))}, and has {listed}, which "
        "chain.yml does not. If they are the same, add it to `aliases` or `exports.readings`. Was nothing recorded?"
    )
    return [Referral(NAME, f"never {' '.join(sorted(lacking))}", question)]
