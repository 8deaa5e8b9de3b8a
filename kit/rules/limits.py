"""Which range row governs a reading."""

from datetime import date

from kit.base.errors import InputError
from kit.base.scales import convert
from kit.rules.week import RangeRow, Schedule, StoreWeek


def rows_of_slots(schedule: Schedule, in_force: frozenset[str]) -> dict[str, RangeRow | None]:
    """For a schedule whose units have no limits of their own."""
    if in_force not in schedule.of_slots:
        schedule.of_slots[in_force] = {s.id: row_for(schedule, in_force, s.day, s.check, "") for s in schedule.slots}
    return schedule.of_slots[in_force]


def row_for(schedule: Schedule, in_force: frozenset[str], day: date, check: str, unit: str) -> RangeRow | None:
    """A bulletin outranks a unit's limits, those its pattern's, and those the check's."""
    if (key := (in_force, day, check, unit)) not in schedule.rows:
        begun = [row for row in schedule.ranges if row.id in in_force and row.check == check and row.effective <= day]
        table = max((row for row in begun if not row.bulletin), key=lambda row: row.effective, default=None)
        latest = max(begun, key=lambda row: row.effective, default=None)
        limits = schedule.plan.limits
        table = limits.get((day, check, unit)) or limits.get((day, check, "")) or table
        schedule.rows[key] = _completed(latest, table) if latest and latest.bulletin else table
    return schedule.rows[key]


def _completed(row: RangeRow, table: RangeRow | None) -> RangeRow:
    """A bulletin in the table's scale, with the table's bound where it gives none."""
    if table is None or not row.bulletin:
        return row
    scale = row.scale or table.scale
    low = table.low if row.low is None else convert(row.low, scale, table.scale)
    high = table.high if row.high is None else convert(row.high, scale, table.scale)
    if (low is None and row.low is not None) or (high is None and row.high is not None):
        raise InputError(f"{row.id} in {row.scale} and {table.id} in {table.scale}", f"one scale for {row.check}")
    return row._replace(low=low, high=high, scale=table.scale)


def require_one_row(week: StoreWeek, in_force: frozenset[str]) -> None:
    """For each day and check, exactly one of the rows in force has the latest effective date."""
    if in_force in week.schedule.sound:
        return
    for day, check in week.schedule.by_check:
        begun = [row for row in week.ranges if row.id in in_force and row.check == check and row.effective <= day]
        if not begun:
            listed = ", ".join(r.id for r in week.ranges if r.check == check) or "none"
            raise InputError(f"no range row governs {check} on {day} (its rows: {listed})", "a row in force by then")
        latest = max(row.effective for row in begun)
        if len(tied := [row.id for row in begun if row.effective == latest]) > 1:
            raise InputError(f"{' and '.join(tied)} would both govern {check} on {day}", "one row")
        row_for(week.schedule, in_force, day, check, "")  # it refuses scales that do not convert
    week.schedule.sound.add(in_force)
