"""What the loaded logs settle about themselves: their stores, date orders, decimal marks and days."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date, time, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

from kit.base.dates import YEAR_FIRST, NoClockTime, TwoDates, date_order_of, wall_clock
from kit.base.errors import InputError
from kit.base.readings import decimal_mark_of
from kit.chain.config.chain import Chain
from kit.chain.exports.coverage import RowsByDay
from kit.chain.exports.loading import Loader
from kit.chain.exports.swapped_dates import swapped_by_a_spreadsheet
from kit.chain.tables.database import fill_table, sql_text, stream

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def survey_logs(loader: Loader, chain: Chain, scratch: Path, with_days: bool) -> RowsByDay:
    """Makes the table `stores` and, `with_days`, the table `days`: the calendar day of every time that can be read."""
    database = loader.database
    zones = list(dict.fromkeys(store.trading.zone for store in chain.stores.values()))
    _number_stores(database, chain, zones, scratch)
    _settle_sources(database, loader, chain, with_days)
    tally, days = _tally(database, loader, chain, zones)
    if with_days:
        columns = {"source": "INTEGER", "zone": "INTEGER", "logged_at": "VARCHAR", "time": "VARCHAR", "day": "DATE"}
        fill_table(database, "days", columns, days, scratch)
    if with_days or len(loader.sources) > 1:
        pairs = "SELECT DISTINCT number, source FROM log JOIN stores USING (store)"
        tally.stores = dict(stream(database, f"SELECT source, list(number) FROM ({pairs}) GROUP BY source"))
        tally.holds = _what_each_holds(database, chain)
    return tally


def _number_stores(database: DuckDBPyConnection, chain: Chain, zones: Sequence[tzinfo], scratch: Path) -> None:
    """Makes the table `stores`, from each spelling to the store's number and zone."""
    numbers = {store.id: (n, zones.index(store.trading.zone)) for n, store in enumerate(chain.stores.values())}
    spellings = (spelling for (spelling,) in stream(database, "SELECT DISTINCT store FROM log"))
    known = ((each, *numbers[name]) for each in spellings if (name := chain.store_names.find(each)))
    fill_table(database, "stores", {"store": "VARCHAR", "number": "INTEGER", "zone": "INTEGER"}, known, scratch)


def _settle_sources(database: DuckDBPyConnection, loader: Loader, chain: Chain, every_time: bool) -> None:
    """Gives each source the date order and decimal mark that chain.yml sets, or else that its own file proves."""
    name = 'CASE "check" WHEN \'\' THEN unit ELSE "check" END'
    named = [c for (c,) in stream(database, f"SELECT DISTINCT {name} FROM log")]
    checks = [each for each in named if chain.check_names.find(each) or chain.unit_names.knows(each)]
    declared = f"{name} IN ({', '.join(map(sql_text, checks)) or 'NULL'})"
    database.execute(
        "CREATE TABLE times AS SELECT source, zone, logged_at, time, count(*) FILTER (known) AS n, "
        f"min(line) FILTER (known) AS line FROM (SELECT *, {declared} AS known FROM log) "
        f"LEFT JOIN stores USING (store) WHERE known OR {every_time} GROUP BY ALL"
    )
    dates: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    readings: dict[Path, list[str]] = {source.path: [] for source in loader.sources}
    numeric_date = r"regexp_extract(logged_at, '\d+ ?[-/.] ?\d+ ?[-/.] ?\d+')"
    for number, text in stream(database, f"SELECT DISTINCT source, {numeric_date} FROM times WHERE n > 0"):
        dates[loader.sources[number].path].append(text)
    shapes = f"SELECT DISTINCT source, reading FROM log WHERE {declared}"
    for number, text in stream(
        database, f"SELECT DISTINCT source, regexp_replace(reading, '[1-9]', '1', 'g') FROM ({shapes})"
    ):
        readings[loader.sources[number].path].append(text)
    for number, source in enumerate(loader.sources):
        if not dates[source.path]:  # no reading of a declared check, or one that an earlier run settled
            continue
        if source.date_order != YEAR_FIRST and (example := swapped_by_a_spreadsheet(dates[source.path])):
            found = f"dates whose day and month a spreadsheet seems to have swapped, such as {example}"
            expected = f"the export as it was first saved, or `date_order: {YEAR_FIRST}` for it if they are right"
            loader.failures.append(InputError(found, expected, source.label))
            loader.refused.add(number)
        loader.sources[number] = source._replace(
            date_order=source.date_order or date_order_of(dates[source.path]),
            decimal_mark=source.decimal_mark or decimal_mark_of(readings[source.path], source.decimal_mark),
        )


def _tally(
    database: DuckDBPyConnection, loader: Loader, chain: Chain, zones: Sequence[tzinfo]
) -> tuple[RowsByDay, list[tuple[int, int, str, str, date]]]:
    """Counts rows by day, and refuses a source whose dates have two readings or that has no clock times."""
    tally, timed, days = RowsByDay(chain), set(), []
    two_ways: dict[int, tuple[int, InputError]] = {}
    untimed: Counter[int] = Counter()
    for number, zone_number, text, clock, rows, line in stream(database, "FROM times"):
        zone = zones[zone_number or 0]
        try:
            moment = loader.sources[number].moment(text, clock, zone)
        except InputError as error:
            if not rows:
                continue
            if isinstance(error, TwoDates):
                two_ways[number] = min(two_ways.get(number, (line, error)), (line, error), key=lambda each: each[0])
            elif isinstance(error, NoClockTime):
                untimed[number] += 2
            elif tally.first_fault is None or line < (tally.first_fault.line or 0):  # reported with its store's rows
                tally.first_fault = error.at(loader.sources[number].label, line)
            continue
        if rows and moment.time() == time():
            untimed[number] += 1
        elif rows:
            timed.add(number)
        if zone_number is not None:
            wall = wall_clock(moment, zone)
            days.append((number, zone_number, text, clock, wall.date()))
            if rows:
                tally.add(number, wall, zone, rows)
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
    return tally, days


def _what_each_holds(database: DuckDBPyConnection, chain: Chain) -> dict[int, set[tuple[str, str]]]:
    holds: dict[int, set[tuple[str, str]]] = {}
    for source, check, unit in stream(database, 'SELECT DISTINCT source, "check", unit FROM log'):
        units = [u for p in chain.patterns for u in p.units_named(unit or check)]
        if named := chain.check_names.find(check):
            holds.setdefault(source, set()).add((named, units[0].code if units else ""))
        else:
            holds.setdefault(source, set()).update((each.serves, each.code) for each in units)
    return holds
