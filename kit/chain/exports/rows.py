"""A row of a log, and what its cells mean."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kit.base.dates import clock_change, midnight_of, read_date, read_moment, wall_clock
from kit.base.errors import InputError
from kit.base.names import Names, tidy
from kit.base.readings import NO, YES, YES_NO, is_blank, read_reading, where_no_is_expected
from kit.base.scales import Number, convert, scale_named
from kit.base.zones import read_zone, without_zone
from kit.chain.config.chain import Chain, Pattern, Store, Trading, windows_on
from kit.chain.exports.plausibility import implausible
from kit.chain.exports.row_account import Aside

REMEMBERED = 2**16
SEPARATOR = "\x1f"  # no loaded cell holds this, or a line end
NO_ID = frozenset(("", "-", "N/A", "n/a", "NA", "NULL", "null", "None", "nan", "NaN"))
_SPACED = str.maketrans(f"\r\n{SEPARATOR}", "   ")


def one_line(cell: str) -> str:
    return cell.translate(_SPACED)


_SHARED_CELLS = slice(4, None)  # of a LogRow


class LogSheet(NamedTuple):
    """One file or sheet, and how its cells are to be read. `zone` is that of times with no offset, if not local."""

    label: str
    path: Path
    roles: frozenset[str]
    scale: str
    zone: tzinfo | None
    date_order: str | None
    decimal_mark: str | None
    passed_over: Sequence[str]
    timed: bool
    wide: bool
    other_stores: Names
    time_headings: tuple[str, str]  # those that were read, and their rivals

    def moment(self, text: str, clock: str, zone: tzinfo) -> datetime:
        text, zone_named = without_zone(text)
        if not self.timed:  # a day's rows show that the log reaches into that day, and no more
            return midnight_of(read_date(text, self.date_order)) + timedelta(hours=12)
        moment = read_moment(text, clock if "time" in self.roles else None, self.date_order, zone)
        given = None if moment.tzinfo else read_zone(zone_named, moment, zone) if zone_named else self.zone
        return moment.replace(tzinfo=given) if given and given != zone else moment


class LogRow(NamedTuple):
    """One reading's cells, all as text. `sheet` is its LogSheet's number, and `fault` why the cells may be astray.

    In a wide log, `column` is the reading's heading, and `form_comment` is about all the readings of its line.
    `otherwise` is what a rival column says of the row. A zone from a column of zones ends `logged_at`, in brackets.
    The first four cells differ from row to row, and the rest are shared by many.
    """

    line: str
    store: str
    entry: str
    reading: str
    sheet: str
    logged_at: str
    time: str
    check: str
    unit: str
    scale: str
    daypart: str
    comment: str
    column: str
    form_comment: str
    otherwise: str
    fault: str

    @property
    def subject(self) -> str:
        """A row by its content, which stays the same when the file is sorted or exported again."""
        cells = self.store, self.entry, self.logged_at, self.time, self.check, self.unit, self.reading
        return ", ".join(cell[:60] for cell in cells if cell)

    def packed(self) -> str:
        """As the sorted log holds it."""
        return SEPARATOR.join(self)


def unpacked(text: str) -> LogRow:
    return LogRow._make(text.split(SEPARATOR))


ROLES = tuple(name for name in LogRow._fields if name not in ("sheet", "line", "fault"))


class Spot(NamedTuple):
    """Where a row falls. The last three are set only in the corners that they name."""

    week: date
    day: date
    minute: int
    daypart: str | None
    unit: str
    overnight: bool  # it is dated in the next week
    next_day: tuple[date, int] | None  # the next trading day's window holds it too
    other_minute: int | None  # the clocks changed over it


class Usual(NamedTuple):
    """What the shared cells of a row with nothing odd about it mean. `values` has the readings met so far."""

    week: date
    day: date
    minute: int
    daypart: str | None
    check: str
    unit: str
    values: dict[str, Number]


class Cells:
    """`check`, `spot` and `values` take a row's text, and the last two raise InputError.

    Most rows repeat the cells of another, so each meaning is remembered.
    """

    def __init__(self, chain: Chain, sources: Sequence[LogSheet]) -> None:
        self.chain, self.sources = chain, sources
        self.any_untimed = not all(sheet.timed for sheet in sources)
        self.check = lru_cache(REMEMBERED)(chain.check_names.find)
        self.by_unit = lru_cache(REMEMBERED)(self._by_unit)
        self.spot = lru_cache(REMEMBERED)(self._spot)
        self.values = lru_cache(REMEMBERED)(self._values)
        self.moment = lru_cache(REMEMBERED)(self._moment)
        self.implausible: dict[tuple[str, Number], str] = {}  # the readings met so far, with what is odd about each
        self._names = lru_cache(REMEMBERED)(self._daypart_and_unit)
        self.usual: defaultdict[Trading, dict[str, Usual]] = defaultdict(dict)
        self._usual_values: defaultdict[tuple[str, str, str], dict[str, Number]] = defaultdict(dict)
        self._remembered = 0

    def remember(self, trading: Trading, row: LogRow, spot: Spot, check: str, value: Number) -> None:
        """So that rows like it need not be unpacked."""
        self._remembered += 1
        if self._remembered % (2 * REMEMBERED) == 0:
            self._usual_values.clear()
            for known in self.usual.values():
                known.clear()
        values = self._usual_values[row.sheet, check, row.scale]
        values[row.reading] = value
        usual = Usual(spot.week, spot.day, spot.minute, spot.daypart, check, spot.unit, values)
        self.usual[trading][SEPARATOR.join(row[_SHARED_CELLS])] = usual

    def aside(self, row: LogRow, store: str, cause: str, detail: str = "") -> Aside:
        detail = f"under {row.column[:60]!r}, {detail or cause}" if row.column and not row.fault else detail
        return Aside(self.sources[int(row.sheet)].label, int(row.line), store, cause, detail)

    def _by_unit(self, trading: Trading, source: str, check: str, unit: str, scale: str) -> tuple[str, str] | None:
        """The check and unit of a row that names only one of them, in either's column. None if neither is declared."""
        if (unit and check) or ("check" in self.sources[int(source)].roles and unit):
            return None
        name = unit or check
        units = [each for pattern in trading.patterns for each in pattern.units_named(name)]
        served = list(dict.fromkeys(each.serves for each in units))
        if len(served) > 1 and scale:
            served = [c for c in served if convert(YES, scale, self.chain.checks[c].scale) is not None] or served
        if len(served) > 1:
            raise InputError(f"no check for {name[:60]!r}", f"one of those that it serves ({', '.join(served)})")
        if served:
            return served[0], name
        return (named, "") if (named := self.chain.check_names.find(name)) else None

    def weeks_of(self, row: LogRow, store: Store) -> frozenset[date] | None:
        """The weeks that a row may belong to, by as much of its time as can be read. None stands for any."""
        if row.fault:
            return None
        with suppress(InputError):
            wall, _ = self.moment(row.sheet, row.logged_at, row.time, store.trading.zone)
            if wall.hour * 60 + wall.minute > self.chain.overnight:
                return frozenset([self.chain.week_of(wall.date())])
            return self._weeks_near(wall.date())
        with suppress(InputError):
            return self._weeks_near(read_date(without_zone(row.logged_at)[0], self.sources[int(row.sheet)].date_order))
        return None

    def _weeks_near(self, day: date) -> frozenset[date]:
        """A row dated on a week's first day may be the last week's closing."""
        return frozenset(map(self.chain.week_of, (day, day - timedelta(1))))

    def _values(self, source: str, check: str, reading: str, scale: str) -> tuple[Number, ...]:
        given = self.sources[int(source)]
        declared = self.chain.checks[check]
        if declared.scale == YES_NO and declared.low == NO:
            reading = where_no_is_expected(reading)
        values = read_reading(reading, declared.scale, given.decimal_mark, scale or self._headed(given, check))
        self.implausible |= {(check, value): why for value in values if (why := implausible(value, declared))}
        return values

    def _headed(self, source: LogSheet, check: str) -> str:
        """A heading such as "Temp (°C)" speaks of temperatures only."""
        return source.scale if scale_named(self.chain.checks[check].scale) in ("degC", "degF") else ""

    def _moment(self, source: str, text: str, clock: str, zone: tzinfo) -> tuple[datetime, int]:
        """The wall clock, and how the clocks changed over a time that has no offset."""
        moment = self.sources[int(source)].moment(text, clock, zone)
        return wall_clock(moment, zone), 0 if moment.tzinfo else clock_change(moment, zone)

    def _spot(self, trading: Trading, source: str, text: str, clock: str, check: str, unit: str, part: str) -> Spot:
        wall, change = self.moment(source, text, clock, trading.zone)
        dated = wall.date()
        if not self.sources[int(source)].timed:
            return self._spot_of_a_daypart(trading, source, dated, check, unit, part)
        daypart, _ = self._names(trading.pattern_near(dated), source, None, "", part)
        (day, minute), *later = self.chain.trading_days(trading, dated, wall.hour * 60 + wall.minute, check, daypart)
        daypart, unit = self._names(trading.pattern_near(day), source, check, unit, part)
        other_minute = _other_minute(minute, change, windows_on(trading, day, check, daypart)) if change else None
        week = self.chain.week_of(day)
        return Spot(
            week, day, minute, daypart, unit, (dated - week).days > 6, later[0] if later else None, other_minute
        )

    def _spot_of_a_daypart(self, trading: Trading, source: str, day: date, check: str, unit: str, part: str) -> Spot:
        """A row with no clock time is on its trading day, as its window opens."""
        pattern = trading.pattern_near(day)
        daypart, unit = self._names(pattern, source, check, unit, part)
        parts = [each.name for each in pattern.dayparts if check in each.checks and day.weekday() in each.windows]
        if daypart is None and len(parts) > 1:
            raise InputError("no daypart and no clock time", f"the daypart that it was taken in ({', '.join(parts)})")
        daypart = daypart or next(iter(parts), None)
        opens, _ = next(iter(windows_on(trading, day, check, daypart)), (12 * 60, 0))
        return Spot(self.chain.week_of(day), day, opens, daypart, unit, False, None, None)

    def _daypart_and_unit(
        self, pattern: Pattern, source: str, check: str | None, unit: str, daypart: str
    ) -> tuple[str | None, str]:
        named = None if is_blank(daypart) else pattern.daypart_names.find(daypart) or tidy(daypart)
        serving = pattern.serving(check) if check else ()
        if check and self.chain.checks[check].has_no_slots:  # its unit is any text, such as a batch's name
            return named, "" if is_blank(unit) else pattern.unit_names.find(unit) or tidy(unit)
        if check is None or not serving:
            return named, ""
        if not is_blank(unit):
            return named, pattern.unit_names.find(unit) or tidy(unit)
        sheet = self.sources[int(source)]
        if ("unit" in sheet.roles and (sheet.wide or "check" in sheet.roles)) or (
            len(serving) > 1 and self.chain.checks[check].each_unit
        ):
            raise InputError("no unit", f"the unit that {check} was taken on ({', '.join(serving)})")
        return named, serving[0]


def _other_minute(minute: int, change: int, windows: Sequence[tuple[int, int]]) -> int | None:
    """The later reading of a time that the clocks skipped or repeated.

    A repeated time is still inside a window that closes after the repeated hour; only its order may differ.
    """
    later, hour_ends = minute + abs(change), minute - minute % 60 + 60
    if change > 0:
        later = min([later, *(closes for _, closes in windows if closes >= hour_ends)])
        later = min([later, *(opens - 1 for opens, _ in windows if opens >= hour_ends)])
    return later if later != minute else None


def fault_of(row: LogRow) -> InputError:
    return InputError(row.fault, "one cell under each heading" if row.fault.endswith("headings") else "one row there")
