"""The logs as a whole: what each file settles about itself, and its rows grouped into batches of whole stores."""

from __future__ import annotations

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import time, tzinfo
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from kit.base import limits
from kit.base.dates import YEAR_FIRST, NoClockTime, TwoDates, date_order_of, wall_clock
from kit.base.errors import InputError
from kit.base.readings import decimal_mark_of
from kit.chain.config.chain import Chain
from kit.chain.exports.coverage import RowsByDay
from kit.chain.exports.loading import Loader
from kit.chain.exports.row_account import UNREAD, Aside, RowAccount
from kit.chain.exports.rows import ROLES, SEPARATOR, LogRow, LogSheet
from kit.chain.exports.swapped_dates import swapped_by_a_spreadsheet
from kit.chain.tables.database import PLAIN_CSV, connect, sql_path, sql_text, stream

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

ROWS_IN_A_BATCH = 20_000
STORES_IN_A_BATCH = 2_000
NO_STORE = -1
_CELLS = ", ".join(f'"{role}"' for role in ROLES)


class Batch(NamedTuple):
    """Where its rows begin in the sorted file, and how many each of its stores has."""

    offset: int
    stores: Sequence[tuple[str, int]]


class SortedLog(NamedTuple):
    path: Path
    sources: Sequence[LogSheet]
    batches: Sequence[Batch]
    failures: Sequence[InputError]
    rows_of_no_store: int
    with_notes: Sequence[Path]

    def by_store(self, batch: Batch) -> Iterator[tuple[str, list[LogRow]]]:
        with self.path.open("rb") as file:
            file.seek(batch.offset)
            for store, count in batch.stores:
                yield store, list(_rows(file, count))

    def of_no_store(self) -> Iterator[LogRow]:
        with self.path.open("rb") as file:
            yield from _rows(file, self.rows_of_no_store)


def _rows(file: BinaryIO, count: int) -> Iterator[LogRow]:
    # Without the constructor's checks, which would take a tenth of a large run.
    return (tuple.__new__(LogRow, line[:-1].decode().split(SEPARATOR)) for line in islice(file, count))


def read_logs(
    paths: Sequence[Path], others: Iterable[Path], chain: Chain, scratch: Path, account: RowAccount
) -> tuple[SortedLog, RowsByDay]:
    import duckdb

    try:
        with connect(scratch) as database:
            loader = Loader(database, scratch, chain.exports, account, chain)
            loader.load(paths, others)
            zones = list(dict.fromkeys(store.trading.zone for store in chain.stores.values()))
            _number_stores(database, chain, zones, scratch)
            _settle_sources(database, loader, chain)
            tally = _tally(database, loader, chain, zones)
            if len(loader.sources) > 1:
                tally.together, tally.holds = _sources_of_one_store(database), _what_each_holds(database, chain)
            rows = _write_sorted(database, loader, scratch / "sorted")
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise OSError(0, f"no room to work ({str(error).splitlines()[0]})", str(scratch.parent)) from None
    except RuntimeError as error:
        if "interrupted" not in str(error):  # which is how DuckDB reports Ctrl-C
            raise
        raise KeyboardInterrupt from None
    account.add(Aside(e.file, e.line, "", UNREAD, e.cause) for e in loader.failures)
    for source in loader.refused:
        tally.days.pop(source, None)
    batches = _batches(scratch / "sorted", rows, list(chain.stores))
    return SortedLog(
        scratch / "sorted", loader.sources, batches, loader.failures, rows[NO_STORE], loader.with_notes
    ), tally


def _number_stores(database: DuckDBPyConnection, chain: Chain, zones: Sequence[tzinfo], scratch: Path) -> None:
    """Makes the table `stores`, from each spelling to the store's number and zone."""
    numbers = {store.id: (n, zones.index(store.trading.zone)) for n, store in enumerate(chain.stores.values())}
    spellings = (spelling for (spelling,) in stream(database, "SELECT DISTINCT store FROM log"))
    with (scratch / "stores.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            (each, *numbers[name]) for each in spellings if (name := chain.store_names.find(each))
        )
    columns = {"store": "VARCHAR", "number": "INTEGER", "zone": "INTEGER"}
    source = f"read_csv({sql_path(scratch / 'stores.csv')}, {PLAIN_CSV}, columns = {columns})"
    database.execute(f"CREATE TABLE stores AS FROM {source}")


def _settle_sources(database: DuckDBPyConnection, loader: Loader, chain: Chain) -> None:
    """Gives each source the date order and decimal mark that chain.yml sets, or else that its own file proves."""
    name = 'CASE "check" WHEN \'\' THEN unit ELSE "check" END'
    named = [c for (c,) in stream(database, f"SELECT DISTINCT {name} FROM log")]
    checks = [each for each in named if chain.check_names.find(each) or chain.unit_names.knows(each)]
    declared = f"{name} IN ({', '.join(map(sql_text, checks)) or 'NULL'})"
    database.execute(
        "CREATE TABLE times AS SELECT source, zone, logged_at, time, count(*) AS n, min(line) AS line "
        f"FROM log LEFT JOIN stores USING (store) WHERE {declared} GROUP BY ALL"
    )
    dates: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    readings: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    numeric_date = r"regexp_extract(logged_at, '\d+ ?[-/.] ?\d+ ?[-/.] ?\d+')"
    for number, text in stream(database, f"SELECT DISTINCT source, {numeric_date} FROM times"):
        dates[loader.sources[number].path].append(text)
    shapes = f"SELECT DISTINCT source, reading FROM log WHERE {declared}"
    for number, text in stream(
        database, f"SELECT DISTINCT source, regexp_replace(reading, '[1-9]', '1', 'g') FROM ({shapes})"
    ):
        readings[loader.sources[number].path].append(text)
    for number, source in enumerate(loader.sources):
        if source.date_order != YEAR_FIRST and (example := swapped_by_a_spreadsheet(dates[source.path])):
            found = f"dates whose day and month a spreadsheet seems to have swapped, such as {example}"
            expected = f"the export as it was first saved, or `date_order: {YEAR_FIRST}` for it if they are right"
            loader.failures.append(InputError(found, expected, source.label))
            loader.refused.add(number)
        loader.sources[number] = source._replace(
            date_order=source.date_order or date_order_of(dates[source.path]),
            decimal_mark=source.decimal_mark or decimal_mark_of(readings[source.path], source.decimal_mark),
        )


def _tally(database: DuckDBPyConnection, loader: Loader, chain: Chain, zones: Sequence[tzinfo]) -> RowsByDay:
    """Counts rows by day, and refuses a source whose dates have two readings or that has no clock times."""
    tally, timed = RowsByDay(chain), set()
    two_ways: dict[int, tuple[int, InputError]] = {}
    untimed: Counter[int] = Counter()
    for number, zone_number, text, clock, rows, line in stream(database, "FROM times"):
        zone = zones[zone_number or 0]
        try:
            moment = loader.sources[number].moment(text, clock, zone)
        except TwoDates as error:
            if number not in two_ways or line < two_ways[number][0]:
                two_ways[number] = line, error
        except NoClockTime:
            untimed[number] += 2
        except InputError as error:  # it is reported with its store's other rows
            if tally.first_fault is None or line < (tally.first_fault.line or 0):
                tally.first_fault = error.at(loader.sources[number].label, line)
        else:
            if moment.time() == time():
                untimed[number] += 1
            else:
                timed.add(number)
            if zone_number is not None:
                tally.add(number, wall_clock(moment, zone), zone, rows)
    for number, source in enumerate(loader.sources):
        if number in loader.refused:
            continue
        if number in two_ways:
            line, failure = two_ways[number]
            loader.failures.append(failure.at(source.label, line))
        elif untimed[number] > 1 and number not in timed:
            found = "dates with no clock times, so no entry can be held against its window"
            loader.failures.append(
                InputError(
                    found, "the time of each check, or `times: none` under `exports` for a paper log", source.label
                )
            )
        else:
            continue
        loader.refused.add(number)
    return tally


def _sources_of_one_store(database: DuckDBPyConnection) -> list[list[int]]:
    pairs = "SELECT DISTINCT number, source FROM log JOIN stores USING (store)"
    return [
        each for (each,) in stream(database, f"SELECT DISTINCT list_sort(list(source)) FROM ({pairs}) GROUP BY number")
    ]


def _what_each_holds(database: DuckDBPyConnection, chain: Chain) -> dict[int, set[tuple[str, str]]]:
    holds: dict[int, set[tuple[str, str]]] = {}
    for source, check, unit in stream(database, 'SELECT DISTINCT source, "check", unit FROM log'):
        units = [u for p in chain.patterns for u in p.units if u.code == p.unit_names.find(unit or check)]
        if named := chain.check_names.find(check):
            holds.setdefault(source, set()).add((named, units[0].code if units else ""))
        else:
            holds.setdefault(source, set()).update((each.serves, each.code) for each in units)
    return holds


def _write_sorted(database: DuckDBPyConnection, loader: Loader, path: Path) -> Counter[int]:
    """Writes the rows in the order of store, source and line, one to a line. Returns each store's count."""
    taken = (
        f"FROM log LEFT JOIN stores USING (store) WHERE source NOT IN ({', '.join(map(str, [-1, *loader.refused]))})"
    )
    number = f"coalesce(number, {NO_STORE})"
    then = ', "column"' if any(sheet.wide for sheet in loader.sources) else ""
    # One text sorts faster than its cells do. A cell that is null would be skipped, but the loader leaves none.
    line = f"concat_ws({sql_text(SEPARATOR)}, source, line, {_CELLS}, fault)"
    database.execute(
        f"COPY (SELECT {line} {taken} ORDER BY {number}, source, line{then}) TO {sql_text(path)}"
        f" (FORMAT csv, HEADER false, DELIMITER {sql_text(SEPARATOR)}, QUOTE '', ESCAPE '', NEW_LINE '\\n')"
    )
    return Counter(dict(stream(database, f"SELECT {number}, count(*) {taken} GROUP BY 1")))


def _batches(path: Path, rows: Counter[int], stores: Sequence[str]) -> list[Batch]:
    batches, counts, held = [], [], 0
    with path.open("rb") as file:
        deque(islice(file, rows[NO_STORE]), 0)
        for number, store in enumerate(stores):
            if rows[number] > limits.MAX_STORE_ROWS:
                raise InputError(f"more than {limits.MAX_STORE_ROWS:,} rows for {store}", "fewer weeks at a time")
            counts.append((store, rows[number]))
            held += rows[number]
            if held >= ROWS_IN_A_BATCH or len(counts) == STORES_IN_A_BATCH or number + 1 == len(stores):
                batches.append(Batch(file.tell(), counts))
                deque(islice(file, held), 0)
                counts, held = [], 0
    return batches
