"""Which weeks an export is of, and how far into them it reaches. An empty slot that it does not reach is no finding."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from kit.chain.model import Chain
from kit.chain.moments import wall_clock
from kit.week import Slot

FEWEST_ROWS_OF_A_WEEK = 3
WEEK_SHARE = 0.1  # of the busiest week's rows: fewer, in a week far from the others, are stray dates
DAY_SHARE = 0.02  # of a file's busiest day: fewer do not show that the export reaches that day
NEAR = timedelta(2)
WEEK = timedelta(7)


class Tally:
    """Rows by source and calendar day, taken one distinct time at a time."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.days: dict[int, Counter[date]] = {}
        self.daytime: dict[int, Counter[date]] = {}
        self.latest: dict[tuple[int, date], datetime] = {}

    def add(self, source: int, wall: datetime, zone: tzinfo, rows: int) -> None:
        day, moment = wall.date(), wall.replace(tzinfo=zone)
        self.days.setdefault(source, Counter())[day] += rows
        # The small hours of a week's first day may be the last week's closing, and are evidence of neither week.
        if day.weekday() != self.chain.first_weekday or wall.hour * 60 + wall.minute > self.chain.overnight:
            self.daytime.setdefault(source, Counter())[day] += rows
        self.latest[source, day] = max(moment, self.latest.get((source, day), moment))


class Span(NamedTuple):
    first_day: date
    last_row: datetime


class Cover(NamedTuple):
    """What one store's exports reach, on its wall clock. `holes` are days between two files that neither has."""

    since: datetime
    through: datetime
    holes: frozenset[date]

    def misses(self, slot: Slot) -> str | None:
        midnight = datetime.combine(slot.day, time())
        opens, closes = midnight + timedelta(minutes=slot.opens), midnight + timedelta(minutes=slot.closes)
        if closes > self.through:
            return "after"
        if opens < self.since:
            return "before"
        return "between" if opens.date() in self.holes or closes.date() in self.holes else None


class Reach(NamedTuple):
    """`weeks` are verified for every store. `days` have rows that are taken at their word."""

    weeks: frozenset[date]
    days: frozenset[date]
    spans: Mapping[int, Span]
    holes: frozenset[date]
    since: datetime | None
    through: datetime | None

    def cover(self, sources: Iterable[int], zone: tzinfo) -> Cover:
        """A store's ends are those of the files that have its rows: another store's file may be taken later."""
        spans = [self.spans[source] for source in sources if source in self.spans]
        first = min((datetime.combine(span.first_day, time()) for span in spans), default=datetime.max)
        last = max((span.last_row for span in spans), default=datetime.min)
        holes = frozenset() if self.since and self.through else self.holes
        return Cover(wall_clock(self.since or first, zone), wall_clock(self.through or last, zone), holes)


def survey(
    tally: Tally, sources: Iterable[int], week: date | None, since: datetime | None, through: datetime | None
) -> Reach:
    week_of = tally.chain.week_of
    days = {source: tally.days[source] for source in sources if source in tally.days}
    rows: Counter[date] = Counter()
    for source in days:
        for day, count in tally.daytime.get(source, {}).items():
            rows[week_of(day)] += count
    weeks = _weeks(rows) | ({week} if week else set())
    every_day = {day for counts in days.values() for day in counts}
    core = {day for day in every_day if week_of(day) in weeks}
    trusted = {day + timedelta(n) for day in core for n in range(-NEAR.days, NEAR.days + 1)} & every_day
    spans = {}
    for source, counts in days.items():
        fewest = DAY_SHARE * max(counts.values())
        if reached := [day for day, count in counts.items() if day in trusted and count >= fewest]:
            spans[source] = Span(min(reached), tally.latest[source, max(reached)].astimezone(UTC))
            trusted.update(reached)
    covered = {
        span.first_day + timedelta(n)
        for source, span in spans.items()
        for n in range((max(day for day in days[source] if day in trusted) - span.first_day).days + 1)
    }
    holes = {start + timedelta(n) for start in weeks for n in range(7)} - covered
    holes = {day for day in holes if covered and min(covered) < day < max(covered)}
    return Reach(frozenset(weeks), frozenset(trusted), spans, frozenset(holes), since, through)


def _weeks(rows: Counter[date]) -> set[date]:
    most = max(rows.values(), default=0)
    weeks = {
        week for week, count in rows.items() if count == most or count >= max(most * WEEK_SHARE, FEWEST_ROWS_OF_A_WEEK)
    }
    beside = {week + step for week in weeks for step in (-WEEK, WEEK)}
    return weeks | {week for week in beside if rows[week] >= FEWEST_ROWS_OF_A_WEEK}
