"""One store's entries as its rival columns would have them, and whether that changes a week."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from kit.base.dates import read_date, read_moment, wall_clock
from kit.base.errors import InputError
from kit.chain.config.chain import Trading
from kit.chain.exports.doubts import suspicions
from kit.chain.exports.rival_columns import DATED, MARK, TIMED
from kit.chain.exports.rows import Cells, LogRow, Spot
from kit.rules.judge import Result
from kit.rules.source import Rejudge
from kit.rules.week import Entry, Referral

NEARLY = timedelta(minutes=30)
Rivalled = tuple[LogRow, Spot, Entry]


class RivalRows:
    """By week and question: the entries that would leave their place, and those that would arrive."""

    def __init__(self, rows: Sequence[Rivalled], cells: Cells, trading: Trading) -> None:
        self.cells, self.trading = cells, trading
        self.changes: dict[date, dict[Referral, dict[str, Entry | None]]] = {}
        timed = []
        for row, spot, entry in rows:
            if row.otherwise.startswith(MARK):
                self._note(spot.week, suspicions.withdrawn(row.otherwise[1:]))[entry.id] = None
            elif times := self._times(row, spot):
                timed.append((row, spot, entry, *times))
        # Some tools stamp in UTC and do not say so. Then most rows agree only when they are read that way.
        votes = Counter[str]()
        for row, _, _, own, local, in_utc in timed:
            votes[row.sheet] += 1 if abs(in_utc - own) < min(NEARLY, abs(local - own)) else -1
        for row, spot, entry, own, local, in_utc in timed:
            if (other := in_utc if votes[row.sheet] > 0 else local) != own:
                self._move(row, spot, entry, other)

    def _note(self, week: date, question: Referral) -> dict[str, Entry | None]:
        return self.changes.setdefault(week, {}).setdefault(question, {})

    def _times(self, row: LogRow, spot: Spot) -> tuple[datetime, datetime, datetime] | None:
        """The row's own time, its rival's, and that read as UTC. A rival can lack a date or a clock."""
        zone, text, order = self.trading.zone, row.otherwise, self.cells.sources[int(row.sheet)].date_order
        own, _ = self.cells.moment(row.sheet, row.logged_at, row.time, zone)
        try:
            if not DATED.search(text):
                other = read_moment(str(own.date()), text, order, zone)
            elif TIMED.search(text):
                other = read_moment(text, None, order, zone)
            else:
                day = read_date(text, order)
                other = own if day == spot.day else datetime.combine(day, own.time())
        except InputError:
            return None
        return own, wall_clock(other, zone), wall_clock(other.replace(tzinfo=other.tzinfo or UTC), zone)

    def _move(self, row: LogRow, spot: Spot, entry: Entry, wall: datetime) -> None:
        stamp = wall.replace(tzinfo=self.trading.zone).isoformat(" ", "minutes")
        question = suspicions.rival_time(*self.cells.sources[int(row.sheet)].time_headings)
        self._note(spot.week, question)[entry.id] = None
        try:
            there = self.cells.spot(self.trading, row.sheet, stamp, stamp, entry.check, entry.unit, row.daypart)
        except InputError:
            return
        self._note(there.week, question)[entry.id] = entry._replace(day=there.day, minute=there.minute)

    def that_matter(self, result: Result, judged: Rejudge) -> Iterator[Referral]:
        week = result.week
        assert week
        for question, changes in self.changes.get(week.start, {}).items():
            entries = {**{entry.id: entry for entry in week.entries}, **changes}
            if _findings(judged(replace(week, entries=tuple(filter(None, entries.values()))))) != _findings(result):
                yield question


def _findings(result: Result) -> object:
    return result.outcome and {(f.rule, f.slots, f.entries if f.rule == "W-4" else ()) for f in result.outcome.findings}
