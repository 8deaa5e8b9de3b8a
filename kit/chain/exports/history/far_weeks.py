"""Which rows one week needs of a long history: those near it, and those that can reach it from afar."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from kit.base.dates import WEEK
from kit.base.names import WHOLE_CHAIN
from kit.chain.config.chain import Chain
from kit.chain.exports.coverage import Coverage
from kit.chain.exports.history.cache import Cache, mark_of
from kit.chain.exports.loading import Loader
from kit.chain.exports.notes_file import Notes
from kit.chain.exports.rival_columns import MARK
from kit.chain.exports.row_account import OTHER_WEEK, Aside
from kit.chain.review.answers import STORE_IS, TIME_IS, Answers
from kit.chain.review.fact_table import RESCINDED, Statement
from kit.chain.tables.database import fill_table, sql_text, stream

_MARGIN = timedelta(2)  # a row's trading day can be the day before or after its date, and its week has neighbours
Bearing = list[tuple[date, object]]  # what a store's weeks depend on, each with the first week that it can change


class Start(NamedTuple):
    """The week from which a store is read, and what earlier weeks were known to hand on to it.

    Under `marks`, what is handed on to each later week can be cached in its turn.
    """

    week: date = date.min
    handed_on: bytes | None = None
    marks: Mapping[date, str] = {}


def handed_on_to(store: str, week: date) -> str:
    """Its name in the cache."""
    return f"handed on {store} {week}"


class FarWeeks:
    """`first` and `last` are the weeks that are wanted. Words can reach forward from any week, and back by one."""

    def __init__(self, loader: Loader, chain: Chain, coverage: Coverage, first: date, last: date) -> None:
        self.loader, self.chain, self.coverage = loader, chain, coverage
        self.first, self.last = first - WEEK, last  # a run can begin with the last week's final reading
        self._week = f"day - ((isodow(day) + 6 - {chain.first_weekday}) % 7)::INTEGER"

    def starts(
        self, notes: Notes, facts: Mapping[str, Sequence[Statement]], answers: Answers, cache: Cache | None
    ) -> dict[str, Start]:
        stores, said = list(self.chain.stores), _what_people_said(notes, facts, answers)
        worded = "SELECT number, min(day) FROM dated WHERE has_words AND number >= 0 AND day IS NOT NULL GROUP BY 1"
        first_comment = {stores[number]: day for number, day in stream(self.loader.database, worded)}
        starts = {}
        for store in stores:
            words = min(first_comment.get(store, date.max), min(notes.of(store), default=date.max))
            starts[store] = Start(self.first if words > self.first else self.chain.week_of(words - timedelta(1)))
        if cache and any(start.week < self.first for start in starts.values()):
            rows = self._rows_by_week()
            covered: Bearing = [(week, "covered") for week in self.coverage.weeks]
            shared = [(week, mark_of(*items)) for week, items in _by_week([*covered, *said[WHOLE_CHAIN]]).items()]
            for number, store in enumerate(stores):
                if starts[store].week < self.first:
                    bearing = _by_week([*shared, *said[store], *rows[number]])
                    starts[store] = self._resumed(store, starts[store], bearing, cache)
        # A row that a person has given another store or time can be of any week, and can have a comment.
        moved = (
            said.what if said.answer == STORE_IS else kept.store
            for kept in answers.history
            for said in kept.said
            if said.answer in (STORE_IS, TIME_IS)
        )
        return starts | {store: Start() for store in moved if store in starts}

    def _rows_by_week(self) -> defaultdict[int, Bearing]:
        """A comment can be about the week before its own, and a row of a week's first hours is of the week before."""
        how_read = [
            mark_of(s.label, sorted(s.roles), s.scale, str(s.zone), s.date_order, s.decimal_mark, s.timed)
            for s in self.loader.sources
        ]
        found: defaultdict[int, Bearing] = defaultdict(list)
        query = (
            f"SELECT number, {self._week}, source, sum(mark) FROM dated WHERE day IS NOT NULL GROUP BY ALL ORDER BY ALL"
        )
        for number, week, source, mark in stream(self.loader.database, query):
            if source not in self.loader.refused:
                found[number].append((week - 2 * WEEK, (how_read[source], mark)))
        return found

    def _resumed(self, store: str, start: Start, bearing: dict[date, list[object]], cache: Cache) -> Start:
        """From the latest week whose start an earlier run reached, with all before it just as it is now."""
        marks, mark = {}, mark_of(start.week)
        for week in sorted({*bearing, self.first, self.last}):
            marks[week], mark = mark, mark_of(mark, week, *bearing[week]) if week in bearing else mark
        to_keep = {week: mark for week, mark in marks.items() if self.first - 2 * WEEK <= week <= self.last}
        for week in reversed([week for week in marks if start.week < week <= self.first]):
            if handed_on := cache.get(handed_on_to(store, week), marks[week]):
                return Start(week, handed_on, {later: mark for later, mark in to_keep.items() if later > week})
        return start._replace(marks=to_keep)

    def near_rows(self, starts: Mapping[str, Start], scratch: Path, listed: bool) -> str:
        """A query for the rows that are needed. The others go into the account, one by one only if `listed`."""
        database, weeks = self.loader.database, self.coverage.weeks
        since = ((n, max(start.week, date.min + _MARGIN) - _MARGIN) for n, start in enumerate(starts.values()))
        fill_table(database, "starts", {"number": "INTEGER", "since": "DATE"}, since, scratch)
        # Far from the rest of the export, a date may be a slip for one of this week.
        trusted = [week + timedelta(n) for week in weeks for n in range(week - WEEK not in weeks, 7)]
        far = (
            f"coalesce((day < since OR day > DATE '{self.last + 2 * WEEK}') AND fault = ''"
            f" AND day IN ({', '.join(f'DATE {sql_text(day)}' for day in trusted)})"
            f" AND (otherwise = '' OR prefix(otherwise, {sql_text(MARK)})), false)"
        )
        rows = "FROM dated LEFT JOIN starts USING (number)"
        self._account_for(
            f"{rows} WHERE {far} AND source NOT IN ({', '.join(map(str, [-1, *self.loader.refused]))})", listed
        )
        database.execute(f"CREATE TABLE near AS {rows} WHERE NOT {far}")
        return "near"

    def _account_for(self, rows: str, listed: bool) -> None:
        database, account, stores = self.loader.database, self.loader.account, list(self.chain.stores)

        def asides(found: Iterator[tuple[int, int, int, date]]) -> Iterator[Aside]:
            for source, line, number, week in found:
                yield Aside(
                    self.loader.sources[source].label, line, stores[number], OTHER_WEEK, f"of the week of {week}"
                )

        each = f"SELECT source, line, number, {self._week} {rows} ORDER BY source, line"
        account.add(asides(stream(database, each if listed else f"{each} LIMIT 1")))
        if not listed:
            account.count(OTHER_WEEK, max(next(stream(database, f"SELECT count(*) {rows}"))[0] - 1, 0))


def _what_people_said(
    notes: Notes, facts: Mapping[str, Sequence[Statement]], answers: Answers
) -> defaultdict[str, Bearing]:
    said: defaultdict[str, Bearing] = defaultdict(list)
    for store, weeks in notes.weeks.items():
        said[store] += [(week - WEEK, written) for week, written in weeks.items()]
    for store, stated in facts.items():
        said[store] += [(each.first - WEEK if each.first else date.min, each) for each in stated]
    for kept in answers.history:
        firsts = [each.first - WEEK for each in kept.said if each.first]
        always = kept.week is None or any(each.answer == RESCINDED for each in kept.said)
        said[kept.store].append((date.min if always else min([kept.week or date.min, *firsts]), kept))
    return said


def _by_week(bearing: Bearing) -> dict[date, list[object]]:
    weeks: dict[date, list[object]] = {}
    for week, item in bearing:
        weeks.setdefault(week, []).append(item)
    return weeks
