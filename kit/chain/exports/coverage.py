"""Which weeks an export is of, and how far into them it reaches. An empty slot that it does not reach is no finding."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from kit.base.dates import WEEK, midnight_of, wall_clock
from kit.base.errors import InputError
from kit.chain.config.chain import Chain
from kit.chain.review.questions import NOT_REACHED, STILL_OPEN
from kit.rules.plan.opened import INTERVAL, OPEN, Opened
from kit.rules.plan.opened_findings import story
from kit.rules.week import Referral, Slot, StoreWeek

FEWEST_ROWS_OF_A_WEEK = 3
WEEK_SHARE = 0.1  # of the busiest week's rows: fewer, in a week far from the others, are stray dates
DAY_SHARE = 0.02  # of a file's busiest day: fewer do not show that the export reaches that day
NEAR = timedelta(2)


class RowsByDay:
    """Rows by source and calendar day, taken one distinct time at a time."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.days: dict[int, Counter[date]] = {}
        self.daytime: dict[int, Counter[date]] = {}
        self.latest: dict[tuple[int, date], dict[tzinfo, datetime]] = {}  # on the wall clock of each zone
        self.first_fault: InputError | None = None  # of the times that cannot be read
        self.stores: dict[int, list[int]] = {}  # the numbers of each source's stores, where there are several
        self.holds: dict[int, set[tuple[str, str]]] = {}  # each source's checks and units, where there are several

    def add(self, source: int, wall: datetime, zone: tzinfo, rows: int) -> None:
        day = wall.date()
        self.days.setdefault(source, Counter())[day] += rows
        # The small hours of a week's first day may be the last week's closing, and are evidence of neither week.
        if day.weekday() != self.chain.first_weekday or wall.hour * 60 + wall.minute > self.chain.overnight:
            self.daytime.setdefault(source, Counter())[day] += rows
        latest = self.latest.setdefault((source, day), {})
        latest[zone] = max(wall, latest.get(zone, wall))

    def sources_of_stores(self) -> dict[int, list[int]]:
        sources: defaultdict[int, list[int]] = defaultdict(list)
        for source, stores in self.stores.items():
            for store in stores:
                sources[store].append(source)
        return sources


class Span(NamedTuple):
    first_day: date
    last_rows: Mapping[tzinfo, datetime]

    def end_in(self, zone: tzinfo) -> datetime:
        """A file can be cut at one moment or at each local midnight. Another zone's row shows only what both allow."""
        return max(min(wall, wall_clock(wall.replace(tzinfo=own), zone)) for own, wall in self.last_rows.items())


class StoreCoverage(NamedTuple):
    """What one store's exports reach, on its wall clock. A hole runs from a last row to the next file's first day."""

    since: datetime
    through: datetime
    holes: Sequence[tuple[datetime, datetime]]

    def misses(self, slot: Slot) -> str | None:
        midnight = midnight_of(slot.day)
        opens, closes = midnight + timedelta(minutes=slot.opens), midnight + timedelta(minutes=slot.closes)
        if closes > self.through:
            return "after"
        if opens < self.since:
            return "before"
        for start, end in self.holes:
            if start < opens < end or opens <= start < midnight_of(start.date() + timedelta(1)) < min(closes, end):
                return "between"
        return None


@dataclass(frozen=True, eq=False)
class Coverage:
    """`weeks` are verified for every store. `days` have rows that are taken at their word.

    `series` has, for each source, those that are exports of the same stores at other times.
    """

    weeks: frozenset[date]
    days: frozenset[date]
    spans: Mapping[int, Sequence[Span]]
    series: Mapping[int, frozenset[int]]
    since: datetime | None
    through: datetime | None
    holds: Mapping[int, set[tuple[str, str]]]


@lru_cache(2**12)
def _holding(coverage: Coverage, sources: frozenset[int], check: str, units: tuple[str, ...]) -> frozenset[int]:
    """Where files are split by check or by unit, those that hold a slot's."""

    def holds(source: int) -> bool:
        own = coverage.holds.get(source, set())
        return any(held == check and (len(own) > 1 or unit in ("", *units)) for held, unit in own)

    return frozenset(filter(holds, sources)) or sources


@lru_cache(2**10)
def store_coverage(coverage: Coverage, sources: frozenset[int], related: frozenset[int], zone: tzinfo) -> StoreCoverage:
    """A store's ends are those of the files that have its rows: another store's file may be taken later."""

    def on_the_wall(numbers: Iterable[int]) -> list[tuple[datetime, datetime]]:
        spans = (span for number in numbers for span in coverage.spans.get(number, ()))
        return sorted((midnight_of(span.first_day), span.end_in(zone)) for span in spans)

    own, holes = on_the_wall(sources), []
    if own and not (coverage.since and coverage.through):
        spans = on_the_wall(sources | related)
        reached = spans[0][1]
        for first, last in spans:
            holes += [(reached, first)] if first > reached else []
            reached = max(reached, last)
    since = coverage.since or min((first for first, _ in own), default=datetime.max)
    through = coverage.through or max((last for _, last in own), default=datetime.min)
    return StoreCoverage(wall_clock(since, zone), wall_clock(through, zone), holes)


def survey(tally: RowsByDay, week: date | None, since: datetime | None, through: datetime | None) -> Coverage:
    week_of = tally.chain.week_of
    rows: Counter[date] = Counter()
    for source in tally.days:
        for day, count in tally.daytime.get(source, {}).items():
            rows[week_of(day)] += count
    weeks = _weeks(rows) | ({week} if week else set())
    every_day = {day for counts in tally.days.values() for day in counts}
    core = {day for day in every_day if week_of(day) in weeks}
    trusted = {day + timedelta(n) for day in core for n in range(-NEAR.days, NEAR.days + 1)} & every_day
    spans: dict[int, list[Span]] = {}
    for source, counts in tally.days.items():
        fewest, found = DAY_SHARE * max(counts.values()), spans.setdefault(source, [])
        before = date.min
        for day in sorted(day for day, count in counts.items() if day in trusted and count >= fewest):
            # A week with no row from any store is two exports pasted together, or dates that were misread.
            first, earlier = found.pop() if day - before <= WEEK else (day, {})
            found.append(Span(first, {**earlier, **tally.latest[source, day]}))
            before = day
    series = _joined(set(map(frozenset, tally.sources_of_stores().values())))
    return Coverage(frozenset(weeks), frozenset(trusted), spans, series, since, through, tally.holds)


def _joined(groups: Iterable[Iterable[int]]) -> dict[int, frozenset[int]]:
    series: dict[int, frozenset[int]] = {}
    for group in map(frozenset, groups):
        whole = group.union(*{series[source] for source in group if source in series})
        series |= dict.fromkeys(whole, whole)
    return series


def _weeks(rows: Counter[date]) -> set[date]:
    most = max(rows.values(), default=0)
    weeks = {
        week for week, count in rows.items() if count == most or count >= max(most * WEEK_SHARE, FEWEST_ROWS_OF_A_WEEK)
    }
    beside = {week + step for week in weeks for step in (-WEEK, WEEK)}
    return weeks | {week for week in beside if rows[week] >= FEWEST_ROWS_OF_A_WEEK}


def reach_of(start: date, coverage: Coverage, sources: frozenset[int], zone: tzinfo) -> tuple[int, int]:
    """In minutes from a week's first midnight."""
    cover, minute = store_coverage(coverage, sources, sources, zone), timedelta(minutes=1)
    return (cover.since - midnight_of(start)) // minute, (cover.through - midnight_of(start)) // minute


def still_open(opened: Sequence[Opened], week: StoreWeek, coverage: Coverage) -> Iterator[Referral]:
    """Where nobody has said how far an export reaches, an interval's silence can itself be taken for its end."""
    first, last = week.covered
    stretches = [
        slot
        for slot in opened
        if (slot.kind, slot.state) == (INTERVAL, OPEN)
        and ((slot.due > last and not coverage.through) or (slot.opens < first and not coverage.since))
    ]
    if stretches:
        remedy = "If the export covers that time, say so with --since and --through, and it is a finding."
        question = f"{story(stretches[0], week)}, where the export's rows end. {remedy} Is it outside the export?"
        yield Referral(STILL_OPEN, " ".join(slot.id for slot in stretches), question)


def not_reached(empty: Sequence[Slot], coverage: Coverage, sources: frozenset[int], zone: tzinfo) -> list[Referral]:
    """`sources` are those that have rows of the store."""
    missed: dict[str, tuple[list[Slot], StoreCoverage]] = {}
    for slot in empty:
        side, cover = _missed(coverage, sources, zone, slot)
        if side:
            missed.setdefault(side, ([], cover))[0].append(slot)
    return [_not_reached(side, *each) for side, each in missed.items()]


@lru_cache(2**14)
def _missed(coverage: Coverage, sources: frozenset[int], zone: tzinfo, slot: Slot) -> tuple[str | None, StoreCoverage]:
    related = sources.union(*(coverage.series.get(source, ()) for source in sources))
    own, others = (_holding(coverage, each, slot.check, slot.units) for each in (sources, related))
    cover = store_coverage(coverage, own, others, zone)
    return cover.misses(slot), cover


def _not_reached(side: str, slots: list[Slot], cover: StoreCoverage) -> Referral:
    if side == "after":
        end = f" ({cover.through:%a %Y-%m-%d %H:%M})" if cover.through.year > 1 else ""
        where, remedy = f"still open when the export ends{end}", "If it reaches further, say so with --through."
    elif side == "before":
        start = f" ({cover.since:%a %Y-%m-%d})" if cover.since.year < 9999 else ""
        where, remedy = f"before the export begins{start}", "If it reaches further back, say so with --since."
    else:
        where, remedy = (
            "between two exports, or in a week-long silence of one",
            "If none is missing, say so with --since and --through.",
        )
    some = "1 empty slot" if len(slots) == 1 else f"{len(slots)} empty slots"
    first = f"{slots[0].day:%a} {slots[0].day} {slots[0].daypart}"
    question = f"{some}, from {first}, {'was' if len(slots) == 1 else 'were'} {where}. {remedy} Was nothing recorded?"
    return Referral(NOT_REACHED, " ".join(slot.id for slot in slots), question)
