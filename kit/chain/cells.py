"""What the cells of one log row mean. Most rows repeat the cells of another, so each meaning is remembered."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from kit.chain.loading import Source
from kit.chain.log import moment_in
from kit.chain.model import Chain, Pattern, Trading, windows_on
from kit.chain.moments import clock_change, wall_clock
from kit.chain.names import tidy
from kit.chain.readings import is_blank, read_reading
from kit.errors import InputError
from kit.scales import scale_named
from kit.week import Number

REMEMBERED = 2**16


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


class Cells:
    """`check`, `spot` and `values` take a row's text. The last two raise InputError."""

    def __init__(self, chain: Chain, sources: Sequence[Source]) -> None:
        self.chain, self.sources = chain, sources
        self.check = lru_cache(REMEMBERED)(chain.check_names.find)
        self.spot = lru_cache(REMEMBERED)(self._spot)
        self.values = lru_cache(REMEMBERED)(self._values)
        self.moment = lru_cache(REMEMBERED)(self._moment)
        self._names = lru_cache(REMEMBERED)(self._daypart_and_unit)

    def _values(self, source: str, check: str, reading: str, scale: str) -> tuple[Number, ...]:
        given = self.sources[int(source)]
        return read_reading(
            reading, self.chain.checks[check].scale, given.decimal_mark, scale or self._headed(given, check)
        )

    def _headed(self, source: Source, check: str) -> str:
        """A heading such as "Temp (°C)" speaks of temperatures only."""
        return source.scale if scale_named(self.chain.checks[check].scale) in ("degC", "degF") else ""

    def _moment(self, source: str, text: str, clock: str, zone: tzinfo) -> tuple[datetime, int]:
        """The wall clock, and how the clocks changed over a time that has no offset."""
        moment = moment_in(self.sources[int(source)], text, clock, zone)
        return wall_clock(moment, zone), 0 if moment.tzinfo else clock_change(moment, zone)

    def _spot(self, trading: Trading, source: str, text: str, clock: str, check: str, unit: str, part: str) -> Spot:
        wall, change = self.moment(source, text, clock, trading.zone)
        dated = wall.date()
        daypart, _ = self._names(trading.pattern_near(dated), source, None, "", part)
        (day, minute), *later = self.chain.trading_days(trading, dated, wall.hour * 60 + wall.minute, check, daypart)
        daypart, unit = self._names(trading.pattern_near(day), source, check, unit, part)
        other_minute = _other_minute(minute, change, windows_on(trading, day, check, daypart)) if change else None
        week = self.chain.week_of(day)
        return Spot(
            week, day, minute, daypart, unit, (dated - week).days > 6, later[0] if later else None, other_minute
        )

    def _daypart_and_unit(
        self, pattern: Pattern, source: str, check: str | None, unit: str, daypart: str
    ) -> tuple[str | None, str]:
        named = None if is_blank(daypart) else pattern.daypart_names.find(daypart) or tidy(daypart)
        serving = pattern.serving(check) if check else ()
        if check is None or not serving:
            return named, ""
        if not is_blank(unit):
            return named, pattern.unit_names.find(unit) or tidy(unit)
        if "unit" in self.sources[int(source)].roles or (len(serving) > 1 and self.chain.checks[check].each_unit):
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
