"""Getting the rows of every log into one DuckDB view, as text with their line numbers.

A large, regular file is read by DuckDB itself. Any other goes through `records`, which knows about untidy ones.
"""

from __future__ import annotations

import csv
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING

from kit.base import limits
from kit.base.errors import InputError
from kit.base.names import loose, nearest
from kit.base.readings import YES_NO, is_blank
from kit.chain.config.chain import Chain
from kit.chain.config.exports import ExportSettings
from kit.chain.exports.row_account import NOT_A_LOG, Aside, RowAccount
from kit.chain.exports.rows import ROLES, LogSheet
from kit.chain.exports.sampling import ROWS_SAMPLED, Sample, headings_by_content
from kit.chain.tables.database import PLAIN_CSV, sql_path, sql_text
from kit.chain.tables.headings import LOG, NOTES, Header, HeaderFinder
from kit.chain.tables.records import HEADING, find_header, finder_beside_log, is_header_of, records
from kit.chain.tables.sheets import Sheet, sheets

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LARGE_FILE_BYTES = 2**18
CELLS = ", ".join(f'"{role}"' for role in ROLES)
# The last three cannot be read, but must not be passed over in silence.
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".parquet", ".xls", ".xlsb", ".ods")
SEPARATOR = "\x1f"  # no loaded cell holds this, or a line end
_SPACED = str.maketrans(f"\r\n{SEPARATOR}", "   ")


def log_paths(paths: Iterable[Path], columns: Mapping[str, str], others: Iterable[Path] = ()) -> list[Path]:
    """Each path, with a folder standing for the exports in it. `others` are the run's other tables."""
    found, tables = [], {path.resolve() for path in others}
    for path in paths:
        inside = sorted(p for p in path.glob("[!.~]*") if p.suffix.lower() in _SUFFIXES) if path.is_dir() else []
        found += [p for p in inside if p.resolve() not in tables or _may_hold_a_log(p, columns)] or [path]
    return found


def _may_hold_a_log(path: Path, columns: Mapping[str, str]) -> bool:
    """A workbook of notes can have the log on another sheet."""
    finder = HeaderFinder(LOG, columns)
    try:
        books = (sheet for sheet in sheets(path, finder.find, limits.MAX_LOG_BYTES) if sheet.kind == "xlsx")
        return any(find_header(sheet, finder) for sheet in books) or finder.nearly_found
    except InputError:
        return True  # the loader says what is wrong with it


class Loader:
    """After `load`, the view `log` has source, line, the roles and fault. `failures` are the files not read."""

    def __init__(
        self,
        database: DuckDBPyConnection,
        scratch: Path,
        settings: ExportSettings,
        ledger: RowAccount,
        chain: Chain | None,
    ) -> None:
        self.database, self.settings, self.ledger, self.chain = database, settings, ledger, chain
        self.sources: list[LogSheet] = []
        self.failures: list[InputError] = []
        self.refused: set[int] = set()
        self.with_notes: list[Path] = []  # workbooks that have a sheet of notes beside their log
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
        source = f"read_csv({sql_path(self._spool)}, {PLAIN_CSV}, columns = {columns}, parallel = false)"
        cells = ", ".join(_cell(role, f'"{role}"') for role in (*ROLES, "fault"))
        self.database.execute(f"CREATE TABLE spooled AS SELECT source, line, {cells} FROM {source}")
        self.database.execute(f"CREATE VIEW log AS {' UNION ALL '.join(['FROM spooled', *self._selects])}")

    def _load_file(self, path: Path) -> None:
        wanted = {loose(name) for name in self.settings.sheets}
        first, names = len(self.sources), []
        headless: list[tuple[Sheet, HeaderFinder, list[list[str]]]] = []
        for sheet in sheets(path, HeaderFinder(LOG, self.settings.columns).find, limits.MAX_LOG_BYTES):
            names.append(sheet.name)
            if sheet.kind == "xlsx" and wanted and loose(sheet.name) not in wanted:
                self.ledger.add([Aside(sheet.label, None, "", NOT_A_LOG, "not among `sheets`")])
                continue
            finder = HeaderFinder(LOG, self.settings.columns)
            sheet, top = _peek(sheet, limits.HEADER_WITHIN)
            if located := find_header(sheet, finder):
                self._load_sheet(path, sheet, finder, *located)
            else:
                headless.append((sheet, finder, top))
        if len(self.sources) == first:
            if not headless:
                name = (*self.settings.sheets, "")[0]
                raise InputError(f"no sheet {name!r}", nearest(name, names), str(path))
            raise max((finder for _, finder, _ in headless), key=lambda finder: finder.closeness).not_found(str(path))
        for sheet, finder, top in headless:
            self._pass_over(path, sheet, finder, top)

    def _pass_over(self, path: Path, sheet: Sheet, finder: HeaderFinder, top: list[list[str]]) -> None:
        """A sheet that is a log but for one heading is a failure, because its rows would leave gaps."""
        notes = finder_beside_log(NOTES, self.settings.columns)
        if finder.nearly_found:
            error = finder.not_found(sheet.label)
            remedy = f"{error.expected}, or the log's own `sheets` named there"
            self.failures.append(InputError(error.found, remedy, sheet.label))
        elif any(is_header_of(notes, row) for row in top):
            self.with_notes.append(path)
        else:
            self.ledger.add([Aside(sheet.label, None, "", NOT_A_LOG)])

    def _load_sheet(self, path: Path, sheet: Sheet, finder: HeaderFinder, header: Header, line: int) -> None:
        sheet, rows = _peek(sheet, ROWS_SAMPLED)
        if more := headings_by_content(Sample(header, finder, rows), self.chain):
            finder = HeaderFinder(LOG, {**finder.mapping, **more})
            header = finder.find(header.cells) or header
        self.ledger.add(Aside(sheet.label, above, "", HEADING) for above in range(1, line))
        self.ledger.columns.update(dict.fromkeys(header.passed_over))
        self.sources.append(self._source(path, sheet, header))
        if not self._load_directly(path, sheet, header, line):
            self._load_records(sheet, finder, header)

    def _source(self, path: Path, sheet: Sheet, header: Header) -> LogSheet:
        zone = UTC if header.utc else self.settings.timezone
        mark = self.settings.decimal or (None if sheet.delimiter == ";" else "")
        roles, order = frozenset(header.columns), self.settings.date_order
        return LogSheet(sheet.label, path, roles, header.scale, zone, order, mark, header.passed_over)

    def _answers_in_words(self, check: str) -> bool:
        """A yes/no check can have its answer in a column of its own, beside that of the numbers."""
        if self.chain is None:
            return False
        name = self.chain.check_names.find(check)
        return name is not None and self.chain.checks[name].scale == YES_NO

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
                    continue
                row = record.cells
                if row.get("answer") and is_blank(row["reading"]) and self._answers_in_words(row["check"]):
                    row["reading"] = row["answer"]
                cells = (row.get(role, "")[: limits.MAX_NOTE_LENGTH + 1].translate(_SPACED) for role in ROLES)
                writer.writerow([number, record.line, *cells, record.fault])

    def _load_directly(self, path: Path, sheet: Sheet, header: Header, line: int) -> bool:
        """False where the file needs `records`: it is then as if nothing had been loaded."""
        import duckdb

        if path.stat().st_size < LARGE_FILE_BYTES or (sheet.kind != "parquet" and sheet.encoding != "utf_8_sig"):
            return False
        if header.comments or (header.answers and self.chain and any(map(self._answers_in_words, self.chain.checks))):
            return False
        source = f"read_parquet({sql_path(path)})"
        if sheet.kind == "text":
            columns = {f"c{n}": "VARCHAR" for n in range(len(header.cells))}
            layout = f"delim = {sql_text(sheet.delimiter)}, skip = {line}, max_line_size = {limits.MAX_LINE_LENGTH}"
            source = f"read_csv({sql_path(path)}, {PLAIN_CSV}, {layout}, columns = {columns}, compression = 'none')"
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


def _peek(sheet: Sheet, count: int) -> tuple[Sheet, list[list[str]]]:
    """The sheet as it was, and its next few rows."""
    rows = list(itertools.islice(sheet.rows, count))
    return sheet._replace(rows=itertools.chain(rows, sheet.rows)), [cells for _, cells in rows]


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
    yield f"reading = {sql_text(header.cells[header.columns['reading']])}"
    yield f"store IN ({', '.join(map(sql_text, header.cells))})"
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
