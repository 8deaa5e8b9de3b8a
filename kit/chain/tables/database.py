"""DuckDB, which reads large files and sorts their rows."""

from __future__ import annotations

import csv
import glob
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

PLAIN_CSV = "header = false, auto_detect = false, quote = '\"', escape = '\"'"


def sql_text(text: object) -> str:
    """A string for DuckDB's SQL."""
    return "'" + str(text).replace("'", "''") + "'"


def sql_path(path: Path) -> str:
    return sql_text(glob.escape(str(path.resolve())))


def connect(scratch: Path | None = None) -> DuckDBPyConnection:
    """A database that fetches nothing and keeps to a bounded memory."""
    import duckdb

    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "memory_limit": "1200MB",
            "temp_directory": str(scratch / "spill") if scratch else "",
        }
    )
    with suppress(duckdb.InvalidInputException):  # in a notebook with no widgets, where there is no bar to turn off
        database.execute("SET enable_progress_bar = false")
    return database


def stream(database: DuckDBPyConnection, query: str) -> Iterator[tuple[Any, ...]]:
    cursor = database.execute(query)
    while block := cursor.fetchmany(10_000):
        yield from block


def fill_table(
    database: DuckDBPyConnection, name: str, columns: dict[str, str], rows: Iterable[Sequence[object]], scratch: Path
) -> None:
    """By way of a file, since DuckDB takes rows from Python very slowly."""
    with (path := scratch / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    source = f"read_csv({sql_path(path)}, {PLAIN_CSV}, allow_quoted_nulls = false, columns = {columns})"
    database.execute(f"CREATE TABLE {name} AS FROM {source}")


@contextmanager
def working_in(scratch: Path) -> Iterator[DuckDBPyConnection]:
    """A database whose lack of room, or interruption, is told as any other."""
    import duckdb

    try:
        with connect(scratch) as database:
            yield database
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise OSError(0, f"no room to work ({str(error).splitlines()[0]})", str(scratch.parent)) from None
    except RuntimeError as error:
        if "interrupted" not in str(error):  # which is how DuckDB reports Ctrl-C
            raise
        raise KeyboardInterrupt from None
