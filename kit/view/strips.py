"""A week's readings against their ranges, and each batch's cooling against its limits, as small drawings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from kit.base.dates import DAY
from kit.base.scales import Number, shown
from kit.rules.findings import Outcome
from kit.rules.limits import row_for
from kit.rules.plan.opened import AFTER, DOUBT, INTERVAL, MET, MISSED, RECHECK, Opened
from kit.rules.plan.opened_findings import when
from kit.rules.week import Entry, RangeRow, Slot, StoreWeek
from kit.view.markup import as_text

MOST_BATCHES = 14


class Strip(NamedTuple):
    """In a box 700 wide and 100 high. The paths `joins` link readings, `gaps` lack one, and `ticks` go underneath."""

    name: str
    bounds: str
    band: str
    inside: Sequence[str]
    outside: Sequence[str]
    summary: str
    ticks: Sequence[str]
    joins: str = ""
    gaps: str = ""


def label(slot: Slot) -> str:
    return slot.check if slot.series == slot.check else f"{slot.check} {', '.join(slot.units)}"


def strips_html(drawn: Iterable[Strip], plain: Callable[[str], str] = str) -> Markup:
    """Points are shapes of their own outside the stretched box, since a printer drops a stroke of no length."""
    parts = []
    for strip in drawn:
        paths = {"band": strip.band, "gap": strip.gaps, "join": strip.joins}
        parts += [
            f"<div><b>{as_text(plain(strip.name))}</b> ",
            f"<small>{as_text(plain(strip.bounds))} · {as_text(strip.summary)}</small>",
            '<svg aria-hidden="true"><svg viewBox="0 0 700 100" preserveAspectRatio="none">',
            *(f'<path class="{kind}" d="{path}"/>' for kind, path in paths.items() if path),
            "</svg>",
            *(f'<circle {_at(place)} r="2.5"/>' for place in strip.inside),
            *(f'<circle class="out" {_at(place)} r="5"/>' for place in strip.outside),
            f'</svg><p aria-hidden="true"><i>{"</i><i>".join(strip.ticks)}</i></p></div>',
        ]
    return Markup(f'<div class="sw-strips">{"".join(parts)}</div>' if parts else "")


def _at(place: str) -> str:
    x, y = place.split()
    return f'cx="{int(x) / 7:.1f}%" cy="{y}%"'


def _scaled(values: Sequence[Number]) -> Callable[[Number | None, int], int]:
    least, most = float(min(values, default=0)), float(max(values, default=0))

    def y(value: Number | None, otherwise: int) -> int:
        if value is None:
            return otherwise
        return round(88 - 76 * (float(value) - least) / (most - least)) if 0 < most - least < inf else 50

    return y


def _bounds(rows: Iterable[RangeRow]) -> list[Number]:
    return [bound for row in rows for bound in (row.low, row.high) if bound is not None]


def strips(week: StoreWeek, outcome: Outcome) -> Iterator[Strip]:
    """One for each series that counts, and then one for each batch."""
    plan, readings = week.schedule.plan, outcome.readings
    cooling = {*plan.after, *(start for start, _ in plan.after.values())}
    names = {(slot.check, unit): label(slot) for slot in week.slots for unit in slot.units}
    own_limits = {(check, unit) for _, check, unit in plan.limits if unit}
    series: dict[str, list[tuple[Entry, date, int]]] = {}
    for entry, slot, minute in readings.placed:
        if entry.id not in readings.not_counted and (slot or entry.check not in cooling):
            of = entry.check, entry.unit
            name = " ".join(of) if of in own_limits else names.get(of, entry.check)
            series.setdefault(name, []).append((entry, (slot or entry).day, minute))
    for name, members in sorted(series.items()):
        first = members[0][0]
        open_days = sorted(
            {slot.day for slot in week.slots if slot.check == first.check} | {day for _, day, _ in members}
        )
        rows = {
            day: row
            for day in open_days
            if (row := row_for(week.schedule, readings.ranges, day, first.check, first.unit))
        }
        units = {"", *(entry.unit for entry, _, _ in members)}
        if rows:
            yield _strip(
                name,
                week,
                rows,
                members,
                [s for s in readings.followed.slots if s.check == first.check and s.unit in units],
            )
    batches: dict[tuple[int, str], list[Opened]] = {}
    for step in (slot for slot in readings.followed.slots if slot.kind == AFTER and slot.opener):
        batches.setdefault((step.opens, step.unit), []).append(step)
    wanting_first = sorted(batches.items(), key=lambda each: (all(step.state == MET for step in each[1]), each[0]))
    yield from (_batch(steps, week, outcome) for _, steps in wanting_first[:MOST_BATCHES])


def _strip(
    name: str, week: StoreWeek, rows: dict[date, RangeRow], members: list[tuple[Entry, date, int]], opened: list[Opened]
) -> Strip:
    y = _scaled([*(entry.reading for entry, _, _ in members), *_bounds(rows.values())])
    band = "".join(f"M{(d - week.start).days * 100} {y(r.high, 0)}h99V{y(r.low, 100)}h-99z" for d, r in rows.items())
    dots: dict[bool, list[str]] = {True: [], False: []}
    places = {}
    for entry, day, minute in members:
        places[entry.id] = (
            f"{(day - week.start).days * 100 + max(0, min(minute, DAY)) * 100 // DAY} {y(entry.reading, 0)}"
        )
        dots[day not in rows or rows[day].holds(entry.reading)].append(places[entry.id])
    pairs = ((s.opener.entry.id, s.found[0].entry.id) for s in opened if s.kind == RECHECK and s.opener and s.found)
    joins = "".join(f"M{places[one]}L{places[other]}" for one, other in pairs if one in places and other in places)
    long = (s for s in opened if s.kind == INTERVAL and s.state in (MISSED, DOUBT))
    gaps = "".join(f"M{s.opens * 100 // DAY} 0H{s.due * 100 // DAY}V100H{s.opens * 100 // DAY}z" for s in long)
    firsts = sorted((day, bounds) for bounds, day in {r.bounds: day for day, r in reversed(rows.items())}.items())
    said = ", then ".join(bounds + (f" from {day:%a}" if n else "") for n, (day, bounds) in enumerate(firsts))
    summary, ticks = f"{len(dots[False])} of {len(members)} outside", [f"{day:%a}"[:2] for day in week.days]
    return Strip(name, said, band, dots[True], dots[False], summary, ticks, joins, gaps)


def _batch(steps: list[Opened], week: StoreWeek, outcome: Outcome) -> Strip:
    """Time runs from its start. Each step's band is the range that it must reach by then."""
    first, steps = steps[0], sorted(steps, key=lambda step: step.due)
    assert first.opener
    taken = sorted({first.opener, *(each for step in steps for each in step.found)}, key=lambda each: each.at)
    rows = [(s, row) for s in steps if (row := row_for(week.schedule, outcome.readings.ranges, s.day, s.check, s.unit))]
    y = _scaled([*(each.entry.reading for each in taken), *_bounds(row for _, row in rows)])
    last = max(steps[-1].due, taken[-1].at)

    def x(at: int) -> int:
        return 10 + 680 * (at - first.opens) // (last - first.opens)

    band = "".join(f"M10 {y(row.high, 0)}H{x(step.due)}V{y(row.low, 100)}H10z" for step, row in rows)
    failed = {each.entry.id for each, _ in outcome.readings.followed.failures}
    places = [(each.entry.id in failed, f"{x(each.at)} {y(each.entry.reading, 0)}") for each in taken]
    inside, outside = ([place for bad, place in places if bad == which] for which in (False, True))
    gaps = "".join(f"M{x(step.due) - 10} 0h20V100h-20z" for step in steps if step.state in (MISSED, DOUBT))
    said = ", ".join(f"{row.bounds} by {when(step.due, step.day, week)}" for step, row in rows)
    summary = " → ".join(shown(each.entry.reading) for each in taken)
    ticks = [
        when(first.opens + (last - first.opens) * n // 6, first.day, week)[-5:] if n % 3 == 0 else "" for n in range(7)
    ]
    name = f"{first.unit or first.opener.entry.check}, {first.day:%a}"
    return Strip(name, said, band, inside, outside, summary, ticks, "M" + "L".join(place for _, place in places), gaps)
