"""A large, regular file is read by DuckDB itself. Any other is read a row at a time, which knows about untidy ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kit.base import limits
from kit.base.readings import NOTHING
from kit.chain.exports.layout import Layout
from kit.chain.exports.rival_columns import MARK
from kit.chain.exports.rows import NO_ID, ROLES, SEPARATOR, one_line
from kit.chain.tables.database import PLAIN_CSV, sql_path, sql_text
from kit.chain.tables.sheets import Sheet

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LARGE_FILE_BYTES = 2**18


def rows_in(database: DuckDBPyConnection, path: Path, sheet: Sheet, line: int) -> int | None:
    """How many rows follow the header on this line, if the file is one for DuckDB."""
    import duckdb

    if path.stat().st_size < LARGE_FILE_BYTES:
        return None
    if sheet.kind == "text" and sheet.encoding == "utf_8_sig":
        return _lines(path) - line
    with suppress(duckdb.Error):
        return (
            _one(database, f"SELECT count(*) FROM read_parquet({sql_path(path)})") if sheet.kind == "parquet" else None
        )
    return None


def load_table(
    database: DuckDBPyConnection, table: str, path: Path, sheet: Sheet, layout: Layout, line: int, rows: int
) -> bool:
    """Its columns are c0, c1 and so on. False, with no table left, where the file is not tidy after all."""
    import duckdb

    source = f"read_parquet({sql_path(path)})"
    if sheet.kind == "text":
        columns = {f"c{n}": "VARCHAR" for n in range(len(layout.headings))}
        dialect = f"delim = {sql_text(sheet.delimiter)}, skip = {line}, max_line_size = {limits.MAX_LINE_LENGTH}"
        source = f"read_csv({sql_path(path)}, {PLAIN_CSV}, {dialect}, columns = {columns}, compression = 'none')"
    roles = {index: role for role, index in layout.columns.items() if role in (*ROLES, "zone")}
    used = {*roles, *layout.form_comments, *(n for each in layout.readings for n in (each.place, *each.comments))}
    used |= {*layout.rivals.times, *layout.rivals.marks}
    cells = ", ".join(f"{loaded_cell(roles.get(n, ''), f'#{n + 1}::VARCHAR')} AS c{n}" for n in sorted(used))
    try:
        database.execute(f"CREATE TABLE {table} AS SELECT {cells} FROM {source}")
    except duckdb.Error:
        return False
    untidy = f"SELECT count(*) FROM {table} WHERE {' OR '.join(_untidy(layout, used))}"
    if _one(database, f"SELECT count(*) FROM {table}") == rows and not _one(database, untidy):
        return True
    database.execute(f"DROP TABLE {table}")
    return False


def selects(table: str, number: int, layout: Layout, line: int) -> Iterator[str]:
    """A query for each column of readings, which gives its cells as the view `log` has them."""
    for column in layout.readings:
        cells = {role: f"c{index}" for role, index in layout.columns.items()}
        cells |= {role: sql_text(text) for role, text in column.given.items()}
        cells |= {"reading": f"c{column.place}", "column": sql_text(one_line(column.name))}
        if zone := cells.get("zone"):
            blank = f"regexp_full_match({zone}, {sql_text(NOTHING.pattern)}, 'i')"
            cells["logged_at"] += f" || CASE WHEN {blank} THEN '' ELSE ' [' || {zone} || ']' END"
        cells["otherwise"] = _otherwise(layout)
        comments = {"comment": column.comments, "form_comment": layout.form_comments}
        cells |= {role: f"c{indexes[0]}" for role, indexes in comments.items() if indexes}
        if "entry" in cells and len(layout.readings) > 1:
            own = f"{cells['entry']} || {sql_text(column.id_suffix)}"
            cells["entry"] = (
                f"CASE WHEN {cells['entry']} IN ({', '.join(map(sql_text, sorted(NO_ID)))}) THEN '' ELSE {own} END"
            )
        listed = ", ".join(cells.get(role, "''") for role in ROLES)
        yield f"SELECT {number}, rowid + {line + 1}, {listed}, '' FROM {table}"


def _otherwise(layout: Layout) -> str:
    """As `Rivals.otherwise` gives it."""
    times = " || ' ' || ".join(f"c{index}" for index in layout.rivals.times) or "''"
    marked = "".join(
        f" WHEN lower(c{index}) IN ({', '.join(map(sql_text, values))})"
        f" THEN {sql_text(MARK + one_line(layout.headings[index]) + ': ')} || lower(c{index})"
        for index, values in layout.rivals.marks.items()
    )
    return f"CASE{marked} ELSE trim({times}) END" if marked else f"trim({times})"


def loaded_cell(role: str, column: str) -> str:
    """Seconds are dropped here, which leaves few distinct times to be read."""
    text = f"coalesce({column}, '')"
    if shortest := {"logged_at": 17, "time": 7, "otherwise": 17}.get(role):
        cut = rf"regexp_replace({text}, '(\d:\d\d):[0-5]\d([.,]\d+)?', '\1')"
        text = f"CASE WHEN strlen({text}) < {shortest} THEN {text} ELSE {cut} END"
    return text


def _untidy(layout: Layout, used: Iterable[int]) -> Iterator[str]:
    """Signs of a summary row, a second header, or cells that need trimming."""
    columns, first = layout.columns, layout.readings[0].place
    yield from (f"c{columns[role]} = ''" for role in ("store", "check") if role in columns)
    yield f"NOT contains(c{columns.get('time', columns['logged_at'])}, ':')"
    yield f"c{first} = {sql_text(layout.headings[first])}"
    yield f"c{columns.get('store', first)} IN ({', '.join(map(sql_text, filter(None, layout.headings)))})"
    for cell in (f"c{index}" for index in used):
        yield f"""prefix({cell}, ' ') OR suffix({cell}, ' ') OR prefix({cell}, '="')"""
        yield f"strlen({cell}) > {limits.MAX_NOTE_LENGTH}"
        yield from (f"contains({cell}, chr({ord(mark)}))" for mark in f"\0\r\n{SEPARATOR}")


def _one(database: DuckDBPyConnection, query: str) -> int:
    return int(database.execute(query).fetchall()[0][0])


def _lines(path: Path) -> int:
    """Where there is one for each row, a row's place in the table gives its line."""
    with path.open("rb") as file:
        count, block = 0, b""
        for block in iter(lambda: file.read(2**22), b""):
            count += block.count(b"\n")
    return count + 1 - block[len(block.rstrip(b"\r\n")) :].count(b"\n")
