"""The logs as a whole: what each file settles about itself, and its rows grouped into batches of whole stores."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.chain import limits
from kit.chain.ledger import UNREAD, Aside, Ledger
from kit.chain.loading import CELLS, PLAIN_CSV, Loader, Source
from kit.chain.model import Chain
from kit.chain.moments import NoClockTime, TwoDates, date_order_of, read_moment, wall_clock
from kit.chain.reach import Tally
from kit.chain.readings import decimal_mark_of
from kit.chain.tables import connect, quoted, quoted_path
from kit.errors import InputError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

ROWS_IN_A_BATCH = 25_000
STORES_IN_A_BATCH = 2_000
NO_STORE = -1
Row = list[str]  # the store's number, source, line, the roles, fault


class Log(NamedTuple):
    """`batches` has the numbers of each batch's stores, which count through `chain.stores`."""

    folder: Path
    sources: Sequence[Source]
    batches: Sequence[range]
    failures: Sequence[InputError]
    rows: int

    def rows_of(self, batch: int) -> Iterator[Row]:
        """Batch `NO_STORE` has the rows of no known store."""
        for path in sorted(self.folder.glob(f"batch={batch}/*")):
            with path.open(encoding="utf-8", newline="") as file:
                yield from csv.reader(file)


def moment_in(source: Source, text: str, clock: str, zone: tzinfo) -> datetime:
    moment = read_moment(text, clock if "time" in source.roles else None, source.date_order, zone)
    return moment.replace(tzinfo=source.zone) if source.zone and not moment.tzinfo else moment


def read_logs(paths: Sequence[Path], chain: Chain, scratch: Path, ledger: Ledger) -> tuple[Log, Tally]:
    import duckdb

    try:
        with connect(scratch) as database:
            loader = Loader(database, scratch, chain.exports, ledger)
            loader.load(paths)
            zones = list(dict.fromkeys(store.trading.zone for store in chain.stores.values()))
            rows = _number_stores(database, chain, zones, scratch)
            _settle_sources(database, loader, chain)
            tally = _tally(database, loader, chain, zones)
            batches = _write_batches(database, loader, rows, len(chain.stores), scratch / "batches")
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise OSError(0, f"no room to work ({str(error).splitlines()[0]})", str(scratch.parent)) from None
    ledger.add(Aside(e.file, e.line, "", UNREAD, str(InputError(e.found, e.expected))) for e in loader.failures)
    for source in loader.refused:
        tally.days.pop(source, None)
    return Log(scratch / "batches", loader.sources, batches, loader.failures, rows.total()), tally


def _stream(database: DuckDBPyConnection, query: str) -> Iterator[tuple[Any, ...]]:
    cursor = database.execute(query)
    while block := cursor.fetchmany(10_000):
        yield from block


def _number_stores(database: DuckDBPyConnection, chain: Chain, zones: Sequence[tzinfo], scratch: Path) -> Counter[int]:
    """Makes the table `stores`, from each spelling to the store's number and zone. Returns each store's rows."""
    numbers = {name: number for number, name in enumerate(chain.stores)}
    rows: Counter[int] = Counter()
    with (scratch / "stores.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for spelling, count in _stream(database, "SELECT store, count(*) FROM log GROUP BY store"):
            if (name := chain.store_names.find(spelling)) is None:
                rows[NO_STORE] += count
                continue
            rows[numbers[name]] += count
            writer.writerow([spelling, numbers[name], zones.index(chain.stores[name].trading.zone)])
            if rows[numbers[name]] > limits.MAX_STORE_ROWS:
                raise InputError(f"more than {limits.MAX_STORE_ROWS:,} rows for {name}", "fewer weeks at a time")
    columns = {"store": "VARCHAR", "number": "INTEGER", "zone": "INTEGER"}
    source = f"read_csv({quoted_path(scratch / 'stores.csv')}, {PLAIN_CSV}, columns = {columns})"
    database.execute(f"CREATE TABLE stores AS FROM {source}")
    return rows


def _settle_sources(database: DuckDBPyConnection, loader: Loader, chain: Chain) -> None:
    """Gives each source the date order and decimal mark that chain.yml sets, or else that its own file proves."""
    checks = [c for (c,) in _stream(database, 'SELECT DISTINCT "check" FROM log') if chain.check_names.find(c)]
    declared = f'"check" IN ({", ".join(map(quoted, checks)) or "NULL"})'
    database.execute(
        "CREATE TABLE times AS SELECT source, zone, logged_at, time, count(*) AS n, min(line) AS line "
        f"FROM log LEFT JOIN stores USING (store) WHERE {declared} GROUP BY ALL"
    )
    dates: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    readings: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    numeric_date = r"regexp_extract(logged_at, '\d+ ?[-/.] ?\d+ ?[-/.] ?\d+')"
    for number, text in _stream(database, f"SELECT DISTINCT source, {numeric_date} FROM times"):
        dates[loader.sources[number].path].append(text)
    shapes = f"SELECT DISTINCT source, reading FROM log WHERE {declared}"
    for number, text in _stream(
        database, f"SELECT DISTINCT source, regexp_replace(reading, '[1-9]', '1', 'g') FROM ({shapes})"
    ):
        readings[loader.sources[number].path].append(text)
    for number, source in enumerate(loader.sources):
        loader.sources[number] = source._replace(
            date_order=source.date_order or date_order_of(dates[source.path]),
            decimal_mark=source.decimal_mark or decimal_mark_of(readings[source.path], source.decimal_mark),
        )


def _tally(database: DuckDBPyConnection, loader: Loader, chain: Chain, zones: Sequence[tzinfo]) -> Tally:
    """Counts rows by day, and refuses a source whose dates have two readings or that has no clock times."""
    tally, timed = Tally(chain), set()
    two_ways: dict[int, tuple[int, InputError]] = {}
    untimed: Counter[int] = Counter()
    for number, zone_number, text, clock, rows, line in _stream(database, "FROM times"):
        zone = zones[zone_number or 0]
        try:
            moment = moment_in(loader.sources[number], text, clock, zone)
        except TwoDates as error:
            if number not in two_ways or line < two_ways[number][0]:
                two_ways[number] = line, error
        except NoClockTime:
            untimed[number] += 2
        except InputError:
            continue  # reported with its store's other rows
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
            loader.failures.append(InputError(failure.found, failure.expected, source.label, line))
        elif untimed[number] > 1 and number not in timed:
            found = "dates with no clock times, so no entry can be held against its window"
            loader.failures.append(InputError(found, "an export with the time of each check", source.label))
        else:
            continue
        loader.refused.add(number)
    return tally


def _write_batches(
    database: DuckDBPyConnection, loader: Loader, rows: Counter[int], stores: int, folder: Path
) -> list[range]:
    # More than about a hundred files written at once costs memory and time, so batches grow in a very large run.
    size = max(ROWS_IN_A_BATCH, min(rows.total() // 90, 6 * ROWS_IN_A_BATCH))
    batches, first, held = [], 0, 0
    for number in range(stores):
        held += rows[number]
        if held >= size or number + 1 - first >= STORES_IN_A_BATCH or number + 1 == stores:
            batches.append(range(first, number + 1))
            first, held = number + 1, 0
    firsts = ", ".join(f"({batch.start}, {n})" for n, batch in enumerate(batches))
    database.execute(
        f"CREATE TABLE batched AS FROM stores ASOF JOIN (VALUES {firsts}) AS b(first, batch) ON number >= first;"
        "SET preserve_insertion_order = false;"
        f"COPY (SELECT coalesce(number, {NO_STORE}), source, line, {CELLS}, fault, coalesce(batch, {NO_STORE}) AS batch"
        f" FROM log LEFT JOIN batched USING (store) WHERE source NOT IN ({', '.join(map(str, [-1, *loader.refused]))}))"
        f" TO {quoted(folder)} (FORMAT csv, HEADER false, PARTITION_BY (batch), NULLSTR '\\N')"
    )
    return batches
