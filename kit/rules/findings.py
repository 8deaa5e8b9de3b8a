"""W-1 to W-5: from the three readings to findings and a verdict. The rules never see a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from kit.base.dates import clock
from kit.base.names import id_order
from kit.base.scales import shown
from kit.rules import signals
from kit.rules.counting import MISKEYED, NO_SLOT, TIME, UNIT, Placed, Readings
from kit.rules.finding import Finding, Signal
from kit.rules.limits import row_for, rows_of_slots
from kit.rules.plan.opened_findings import opened_findings, opened_questions
from kit.rules.standard import COMPLETE, WORDS, Standard
from kit.rules.week import NO_RETAKE, WAIVED_READING, Entry, RangeRow, Referral, Schedule, Slot, StoreWeek


class Outcome(NamedTuple):
    readings: Readings
    findings: list[Finding]
    slots_satisfied: int
    remarks: list[str]
    referrals: list[Referral]
    signals: Sequence[Signal] = ()

    @property
    def exceptions(self) -> list[str]:
        return list(dict.fromkeys(WORDS[finding.rule] for finding in self.findings))

    @property
    def verdict(self) -> str:
        return WORDS[self.findings[0].rule] if self.findings else COMPLETE

    def six_fields(self) -> dict[str, Any]:
        return {
            "not_counted": sorted(self.readings.not_counted),
            "waived": sorted(self.readings.waived),
            "ranges": sorted(self.readings.ranges),
            "slots_satisfied": self.slots_satisfied,
            "exceptions": self.exceptions,
            "verdict": self.verdict,
        }


GAP_RULES = ("W-1", "W-2", "W-3")
SIX_FIELDS = ("not_counted", "waived", "ranges", "slots_satisfied", "exceptions", "verdict")


def conclude(week: StoreWeek, readings: Readings, standard: Standard) -> Outcome:
    filled = readings.filled
    gaps = _gaps(week, readings, filled)
    bad, followed = _bad_readings(week, readings), readings.followed
    anyway = [each for each in bad if _is_a_finding_anyway(each, readings)] if week.schedule.plan.every_reading else []
    findings = [
        *(
            finding
            for rule in (_daypart_missing, _not_recorded, _out_of_window)
            if gaps
            for finding in rule(gaps, readings)
        ),
        *_reading_out_of_range(bad, readings),
        *(_out_of_range_anyway(each) for each in anyway),
        *_identical_run(week, readings.in_runs, standard),
        *(opened_findings(followed, week) if followed.slots or followed.failures else ()),
    ]
    if len(findings) > 1:
        order = {rule.rule: n for n, rule in enumerate(standard.findings)}
        findings.sort(key=lambda f: (order[f.rule], f.day, *((f.slots, f.entries) if f.rule in ("W-4", "W-5") else ())))
    passed_over = [each for each in bad if each not in anyway]
    remarks = list(_passed_over(passed_over, readings))
    if week.previous is None:
        remarks.append("Last week's final readings are not known, so runs start afresh.")
    referrals = [*_waivers_over_bad_readings(bad, readings), *_miskeys_without_retake(readings)]
    referrals += opened_questions(followed, week) if followed.slots or followed.waived_failures else ()
    found = [*signals.late(week, readings), *signals.filled_at_once(week, readings)]
    if bad or followed.failures:
        real = [each.placed.entry for each in bad if MISKEYED not in readings.not_counted.get(each.placed.entry.id, ())]
        found += signals.repeat_failures([*real, *(taken.entry for taken, _ in followed.failures)])
        found += _uncounted_bad_readings(passed_over, readings)
    return Outcome(readings, findings, len(filled - readings.waived), sorted(remarks), sorted(referrals), sorted(found))


class _Gap(NamedTuple):
    """An unwaived slot with no counting entry. `attempts` are its entries that do not count."""

    slot: Slot
    attempts: list[Placed]
    whole_daypart: bool


class _BadReading(NamedTuple):
    placed: Placed
    row: RangeRow

    def __str__(self) -> str:
        entry = self.placed.entry
        where = f" on {entry.unit}" if entry.unit else ""
        return f"{entry.id} reads {shown(entry.reading)}{where}; {self.row.id} asks for {self.row.bounds}"


def _gaps(week: StoreWeek, readings: Readings, filled: set[str]) -> list[_Gap]:
    if len(filled) == len(week.slots):
        return []
    empty = {slot.id: slot for slot in week.slots if slot.id not in filled and slot.id not in readings.waived}
    attempts: dict[str, list[Placed]] = {}
    if empty and readings.not_counted:
        discounted = (p for p in readings.placed if p.entry.id in readings.not_counted)
        for placed in sorted(discounted, key=lambda p: (p.minute, id_order(p.entry.id))):
            if placed.slot:
                attempts.setdefault(placed.slot.id, []).append(placed)
    peers = week.schedule.by_daypart
    return [
        _Gap(slot, attempts.get(slot.id, []), all(peer.id in empty for peer in peers[slot.day, slot.daypart]))
        for slot in empty.values()
    ]


def _bad_readings(week: StoreWeek, readings: Readings) -> list[_BadReading]:
    """Every reading outside its range, whether or not it counts."""
    schedule, in_force, bad = week.schedule, readings.ranges, []
    of_slots, by_unit = rows_of_slots(schedule, in_force), schedule.plan.limits or schedule.plan.followed
    for placed in readings.placed:
        entry, slot, _ = placed
        if not by_unit:
            row = of_slots.get(slot.id) if slot else _nearest_row(schedule, in_force, entry)
        elif slot or entry.id not in readings.followed.used:  # else it was held against its range where it was used
            row = row_for(schedule, in_force, (slot or entry).day, entry.check, entry.unit)
        else:
            continue
        if row and not row.holds(entry.reading):
            bad.append(_BadReading(placed, row))
    return bad


def _is_a_finding_anyway(reading: _BadReading, readings: Readings) -> bool:
    """Under `every_reading`."""
    entry, slot, _ = reading.placed
    why = readings.not_counted.get(entry.id, ())
    return bool(why) and MISKEYED not in why and not (slot and slot.id in readings.waived)


def _out_of_range_anyway(reading: _BadReading) -> Finding:
    entry, _, minute = reading.placed
    sentence = f"{entry.day:%a} {entry.day} {entry.check} at {clock(minute)}: {reading}."
    return Finding("W-4", entry.day, None, entry.check, sentence, (), (entry.id,), reading.row.id)


def _uncounted_bad_readings(bad: list[_BadReading], readings: Readings) -> Iterator[Signal]:
    for reading in bad:
        entry = reading.placed.entry
        if (why := readings.not_counted.get(entry.id)) and MISKEYED not in why:
            sentence = f"{reading}. It is no finding, because {why_not(reading.placed, readings)}."
            yield Signal("uncounted_bad_reading", entry.day, (entry.id,), sentence)


def _daypart_missing(gaps: list[_Gap], readings: Readings) -> Iterator[Finding]:
    """W-1: no check of a day's daypart has a counting entry, and none is waived."""
    dayparts: dict[tuple[date, str], list[_Gap]] = {}
    for gap in gaps:
        if gap.whole_daypart:
            dayparts.setdefault((gap.slot.day, gap.slot.daypart), []).append(gap)
    for (day, daypart), members in dayparts.items():
        slots = [gap.slot for gap in members]
        entries, why = _evidence([placed for gap in members for placed in gap.attempts], readings)
        line = f"{daypart} {slots[0].window} {', '.join(dict.fromkeys(slot.check for slot in slots))}"
        sentence = f"{day:%a} {day} {daypart} has no counting entry for any check{why}."
        yield Finding("W-1", day, daypart, None, sentence, tuple(slot.id for slot in slots), entries, None, line)


def _not_recorded(gaps: list[_Gap], readings: Readings) -> Iterator[Finding]:
    """W-2: a slot has no entry, and neither W-1 nor W-3 says so."""
    for gap in gaps:
        if not gap.whole_daypart and not _fails_only_on_time(gap, readings):
            entries, why = _evidence(gap.attempts, readings)
            yield _about("W-2", gap.slot, f"{_name(gap.slot)} has no {'counting ' if why else ''}entry{why}.", entries)


def _out_of_window(gaps: list[_Gap], readings: Readings) -> Iterator[Finding]:
    """W-3: a slot has no counting entry, but has one that fails only on its time."""
    for gap in gaps:
        if _fails_only_on_time(gap, readings):
            entries, why = _evidence(gap.attempts, readings)
            yield _about("W-3", gap.slot, f"{_name(gap.slot)} has no entry inside its window{why}.", entries)


def _reading_out_of_range(bad: list[_BadReading], readings: Readings) -> Iterator[Finding]:
    """W-4: a counting entry of an unwaived slot is outside the row that governs its day."""
    for reading in bad:
        (entry, slot, _), row = reading
        if slot and entry.id not in readings.not_counted and slot.id not in readings.waived:
            since = "" if row.effective == date.min else f" from {row.effective}"  # a chain's limits have no date
            yield _about("W-4", slot, f"{_name(slot)}: {reading}{since}.", (entry.id,), row.id)


def _identical_run(week: StoreWeek, counting: Sequence[Placed], standard: Standard) -> Iterator[Finding]:
    """W-5: so many counting entries in a row have the same reading."""
    by_series: defaultdict[str, list[tuple[Slot, int, Entry]]] = defaultdict(list)
    for entry, slot, minute in counting:
        if slot:
            by_series[slot.series].append((slot, minute, entry))
    for series, members in by_series.items():
        length = standard.run_length_for(members[0][0].check)
        # Too many different readings for any run: most weeks end here, without a sort.
        if length is None or len(members) - len({entry.reading for _, _, entry in members}) + 2 < length:
            continue
        times = [(slot.day, minute) for slot, minute, _ in members]
        if not all(one < other for one, other in pairwise(times)):
            members.sort(key=lambda m: (m[0].day, m[1], id_order(m[2].id)))
        for position, (reading, equal) in enumerate(groupby(members, lambda m: m[2].reading)):
            run = list(equal)
            carried = position == 0 and (week.previous or {}).get(series) == reading
            if len(run) + carried >= length:
                first, last = run[0][0], run[-1][0]
                start = "last week's final reading" if carried else f"{first.day:%a} {first.day}"
                sentence = (
                    f"{series} has {len(run) + carried} readings of {shown(reading)} in a row, "
                    f"from {start} to {last.day:%a} {last.day}."
                )
                slots, entries = tuple(dict.fromkeys(s.id for s, _, _ in run)), tuple(e.id for _, _, e in run)
                yield Finding("W-5", first.day, None, first.check, sentence, slots, entries)


def _passed_over(bad: list[_BadReading], readings: Readings) -> Iterator[str]:
    """No bad reading vanishes: one that is no W-4 is a remark."""
    for reading in bad:
        entry, slot, _ = reading.placed
        if slot is None or entry.id in readings.not_counted:
            yield f"{reading}. It is no finding, because {why_not(reading.placed, readings)}."
        elif slot.id in readings.waived:
            yield f"{reading}. It is no finding, because its slot is waived."


def _waivers_over_bad_readings(bad: list[_BadReading], readings: Readings) -> Iterator[Referral]:
    for reading in bad:
        entry, slot, _ = reading.placed
        if slot and slot.id in readings.waived and entry.id not in readings.not_counted:
            yield Referral(WAIVED_READING, entry.id, f"{_name(slot)} is waived, yet {reading}. Does the waiver hold?")


def _fails_only_on_time(gap: _Gap, readings: Readings) -> bool:
    return any(readings.not_counted[placed.entry.id] == (TIME,) for placed in gap.attempts)


def _evidence(attempts: list[Placed], readings: Readings) -> tuple[tuple[str, ...], str]:
    return tuple(p.entry.id for p in attempts), "".join(f"; {why_not(p, readings)}" for p in attempts)


def _nearest_row(schedule: Schedule, in_force: frozenset[str], entry: Entry) -> RangeRow | None:
    """An entry with no slot is held against the row of the nearest trading day, so that its reading is still seen."""
    days = [day for day, check in schedule.by_check if check == entry.check]
    nearest = min(days, key=lambda day: abs(day - entry.day), default=None)
    return row_for(schedule, in_force, nearest, entry.check, entry.unit) if nearest else None


@lru_cache(2**12)
def _name(slot: Slot) -> str:
    unit = "" if slot.series == slot.check else f" on {', '.join(slot.units)}"
    return f"{slot.day:%a} {slot.day} {slot.daypart} {slot.check}{unit}"


def _about(rule: str, slot: Slot, sentence: str, entries: tuple[str, ...], row: str | None = None) -> Finding:
    line = f"{slot.daypart} {slot.window} {slot.check}"
    return Finding(rule, slot.day, slot.daypart, slot.check, sentence, (slot.id,), entries, row, line)


def why_not(placed: Placed, readings: Readings) -> str:
    entry, slot, minute = placed
    real = "" if minute == entry.minute else f" ({clock(minute)} real time)"
    because = {
        TIME: f"was logged at {clock(entry.minute)}{real}, outside {slot.window if slot else 'its window'}",
        UNIT: f"was taken on {entry.unit}, which is not registered for that check",
        MISKEYED: "was keyed in error",
        NO_SLOT: f"is for {entry.day} {entry.daypart or clock(minute)}, when no such check is required",
    }
    return f"{entry.id} " + " and ".join(because[r] for r in readings.not_counted.get(entry.id, (NO_SLOT,)))


def _miskeys_without_retake(readings: Readings) -> Iterator[Referral]:
    miskeyed = {entry for entry, reasons in readings.not_counted.items() if MISKEYED in reasons}
    for entry, slot, _ in readings.placed if miskeyed else ():
        if entry.id in miskeyed and not any(
            other.entry.id not in miskeyed
            and ((slot and other.slot is slot) or _soon_after(entry, other.entry))
            and (slot or other.entry.unit == entry.unit)
            and not (slot and entry.unit in slot.units and _of_another_unit(entry, other))
            for other in readings.placed
        ):
            question = f"{entry.id} is said to be keyed in error, but the log has no re-take. Does it count?"
            yield Referral(NO_RETAKE, entry.id, question)


def _of_another_unit(entry: Entry, other: Placed) -> bool:
    """The next fridge's own reading is no re-take. One under a unit that no slot has may be."""
    return other.entry.unit != entry.unit and other.slot is not None and other.entry.unit in other.slot.units


def _soon_after(entry: Entry, other: Entry) -> bool:
    """A re-take can slip into the next daypart's window."""
    return (other.day, other.check) == (entry.day, entry.check) and 0 <= other.minute - entry.minute <= 30
