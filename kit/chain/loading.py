"""Getting the rows of every log into one DuckDB view, as text with their line numbers.

A large, regular file is read by DuckDB itself. Any other goes through `records`, which knows about untidy ones.
"""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kit.chain import limits
from kit.chain.columns import LOG, Header, HeaderFinder
from kit.chain.ledger import NOT_A_LOG, Aside, Ledger
from kit.chain.model import ExportSettings
from kit.chain.names import loose, nearest
from kit.chain.records import HEADING, find_header, records
from kit.chain.tables import Sheet, quoted, quoted_path, sheets
from kit.errors import InputError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LARGE_FILE_BYTES = 2**18
ROLES = ("store", "entry", "logged_at", "time", "check", "unit", "reading", "scale", "daypart", "comment")
CELLS = ", ".join(f'"{role}"' for role in ROLES)
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".parquet")
SEPARATOR = "\x1f"  # no loaded cell holds this, or a line end
_SPACED = str.maketrans(f"\r\n{SEPARATOR}", "   ")
PLAIN_CSV = "header = false, auto_detect = false, quote = '\"', escape = '\"'"


class Source(NamedTuple):
    """One file or sheet, and how its cells are to be read. `zone` is that of times with no offset, if not local."""

    label: str
    path: Path
    roles: frozenset[str]
    scale: str
    zone: tzinfo | None
    date_order: str | None
    decimal_mark: str | None


def log_paths(paths: Iterable[Path]) -> list[Path]:
    """Each path, with a folder standing for the exports in it."""
    found = []
    for path in paths:
        inside = sorted(p for p in path.glob("[!.~]*") if p.suffix.lower() in _SUFFIXES) if path.is_dir() else []
        found += inside or [path]
    return found


class Loader:
    """After `load`, the view `log` has source, line, the roles and fault. `failures` are the files not read."""

    def __init__(self, database: DuckDBPyConnection, scratch: Path, settings: ExportSettings, ledger: Ledger) -> None:
        self.database, self.settings, self.ledger = database, settings, ledger
        self.sources: list[Source] = []
        self.failures: list[InputError] = []
        self.refused: set[int] = set()
        self._spool = scratch / "rows.csv"
        self._selects: list[str] = []
        self._rows = 0

    def load(self, paths: Sequence[Path]) -> None:
        self._spool.touch()
        for path in paths:
            first = len(self.sources)
            try:
                self._load_file(path)
            except InputError as error:
                self.failures.append(error)
                self.refused.update(range(first, len(self.sources)))
        columns = {"source": "INTEGER", "line": "BIGINT"} | dict.fromkeys((*ROLES, "fault"), "VARCHAR")
        source = f"read_csv({quoted_path(self._spool)}, {PLAIN_CSV}, columns = {columns}, parallel = false)"
        cells = ", ".join(_cell(role, f'"{role}"') for role in (*ROLES, "fault"))
        self.database.execute(f"CREATE TABLE spooled AS SELECT source, line, {cells} FROM {source}")
        self.database.execute(f"CREATE VIEW log AS {' UNION ALL '.join(['FROM spooled', *self._selects])}")

    def _load_file(self, path: Path) -> None:
        finder, wanted = HeaderFinder(LOG, self.settings.columns), {loose(name) for name in self.settings.sheets}
        first, passed_over = len(self.sources), []
        for sheet in sheets(path, finder.find, limits.MAX_LOG_BYTES):
            unwanted = sheet.kind == "xlsx" and wanted and loose(sheet.name) not in wanted
            if unwanted or not (located := find_header(sheet, finder)):
                passed_over.append(sheet)
                continue
            header, line = located
            self.ledger.add(Aside(sheet.label, above, "", HEADING) for above in range(1, line))
            self.sources.append(self._source(path, sheet, header))
            if not self._load_directly(path, sheet, header, line):
                self._load_records(sheet, finder, header)
        if len(self.sources) == first:
            names = [sheet.name for sheet in passed_over]
            if wanted and any(names) and not wanted & set(map(loose, names)):
                name = self.settings.sheets[0]
                raise InputError(f"no sheet {name!r}", nearest(name, names), str(path))
            raise finder.not_found(str(path))
        self.ledger.add(Aside(sheet.label, None, "", NOT_A_LOG) for sheet in passed_over)

    def _source(self, path: Path, sheet: Sheet, header: Header) -> Source:
        zone = UTC if header.utc else self.settings.zone
        mark = self.settings.decimal_mark or (None if sheet.delimiter == ";" else "")
        return Source(sheet.label, path, frozenset(header.columns), header.scale, zone, self.settings.date_order, mark)

    def _count(self, rows: int, label: str) -> None:
        self._rows += rows
        if self._rows > limits.MAX_LOG_ROWS:
            raise InputError(f"more than {limits.MAX_LOG_ROWS:,} rows in one run", "fewer weeks at a time", label)

    def _load_records(self, sheet: Sheet, finder: HeaderFinder, header: Header) -> None:
        with self._spool.open("a", encoding="utf-8", errors="replace", newline="") as spool:
            writer, number = csv.writer(spool), len(self.sources) - 1
            for record in records(sheet, finder, header):
                self._count(1, sheet.label)
                if record.aside:
                    self.ledger.add([Aside(record.file, record.line, "", record.aside)])
                else:
                    cells = (
                        record.cells.get(role, "")[: limits.MAX_NOTE_LENGTH + 1].translate(_SPACED) for role in ROLES
                    )
                    writer.writerow([number, record.line, *cells, record.fault])

    def _load_directly(self, path: Path, sheet: Sheet, header: Header, line: int) -> bool:
        """False where the file needs `records`: it is then as if nothing had been loaded."""
        import duckdb

        if path.stat().st_size < LARGE_FILE_BYTES or (sheet.kind != "parquet" and sheet.encoding != "utf-8-sig"):
            return False
        source = f"read_parquet({quoted_path(path)})"
        if sheet.kind == "text":
            columns = {f"c{n}": "VARCHAR" for n in range(len(header.cells))}
            layout = f"delim = {quoted(sheet.delimiter)}, skip = {line}, max_line_size = {limits.MAX_LINE_LENGTH}"
            source = f"read_csv({quoted_path(path)}, {PLAIN_CSV}, {layout}, columns = {columns}, compression = 'none')"
        present = [role for role in ROLES if role in header.columns]
        cells = ", ".join(_cell(role, f"#{header.columns[role] + 1}::VARCHAR") for role in present)
        table = f"direct_{len(self.sources)}"
        try:
            expected = _lines(path) - line if sheet.kind == "text" else self._one(f"SELECT count(*) FROM {source}")
            self._count(expected, sheet.label)
            self._rows -= expected
            self.database.execute(f"CREATE TABLE {table} AS SELECT {cells} FROM {source}")
        except duckdb.Error:
            return False
        untidy = " OR ".join(_untidy(header, present))
        if self._one(f"SELECT count(*) FROM {table}") != expected or self._one(
            f"SELECT count(*) FROM {table} WHERE {untidy}"
        ):
            self.database.execute(f"DROP TABLE {table}")
            return False
        self._count(expected, sheet.label)
        cells = ", ".join(f'"{role}"' if role in present else "''" for role in ROLES)
        self._selects.append(f"SELECT {len(self.sources) - 1}, rowid + {line + 1}, {cells}, '' FROM {table}")
        return True

    def _one(self, query: str) -> int:
        return int(self.database.execute(query).fetchall()[0][0])


def _cell(role: str, column: str) -> str:
    """Seconds are dropped here, which leaves few distinct times to be read."""
    text = f"coalesce({column}, '')"
    if shortest := {"logged_at": 17, "time": 7}.get(role):
        cut = rf"regexp_replace({text}, '(\d:\d\d):[0-5]\d([.,]\d+)?', '\1')"
        text = f"CASE WHEN strlen({text}) < {shortest} THEN {text} ELSE {cut} END"
    return f'{text} AS "{role}"'


def _untidy(header: Header, roles: Sequence[str]) -> Iterator[str]:
    """Signs of a summary row, a second header, or cells that need trimming."""
    yield f"store = '' OR \"check\" = '' OR NOT contains({'time' if 'time' in roles else 'logged_at'}, ':')"
    yield f"reading = {quoted(header.cells[header.columns['reading']])}"
    yield f"store IN ({', '.join(map(quoted, header.cells))})"
    for role in roles:
        yield f"""prefix("{role}", ' ') OR suffix("{role}", ' ') OR prefix("{role}", '="')"""
        yield f'strlen("{role}") > {limits.MAX_NOTE_LENGTH}'
        yield from (f'contains("{role}", chr({code}))' for code in (0, *_SPACED))


def _lines(path: Path) -> int:
    """Where there is one for each row, a row's place in the table gives its line."""
    with path.open("rb") as file:
        count, block = 0, b""
        for block in iter(lambda: file.read(2**22), b""):
            count += block.count(b"\n")
    return count + 1 - block[len(block.rstrip(b"\r\n")) :].count(b"\n")
