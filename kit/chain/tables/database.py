"""DuckDB, which reads large files and sorts their rows."""

from __future__ import annotations

import glob
from collections.abc import Iterator
from contextlib import suppress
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
