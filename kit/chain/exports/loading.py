"""Getting the readings of every log into one DuckDB view, as text with their line numbers, whatever the layout."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from kit.base import limits
from kit.base.errors import InputError, reported_at
from kit.base.names import Names, loose, nearest
from kit.base.readings import YES_NO, is_blank
from kit.chain.config.chain import Chain
from kit.chain.config.exports import ExportSettings, FileSettings, Join
from kit.chain.exports import large_files
from kit.chain.exports.layout import Layout, LogFinder
from kit.chain.exports.rival_columns import DATED, TIMED
from kit.chain.exports.row_account import NOT_A_LOG, SKIPPED, Aside, RowAccount
from kit.chain.exports.rows import NO_ID, ROLES, LogSheet, one_line
from kit.chain.exports.sampling import ROWS_SAMPLED, Sample, headings_by_content, rival_times
from kit.chain.tables.database import PLAIN_CSV, sql_path
from kit.chain.tables.headings import NOTES, Header
from kit.chain.tables.joins import FAULT, has_column, joined, read_lookup
from kit.chain.tables.records import HEADING, Record, find_header, finder_beside_log, is_header_of, records
from kit.chain.tables.sheets import Sheet, peek, sheets

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".parquet")
_A_NUMBER = re.compile(r"[-+]?\d{1,4}(?:[.,]\d+)? ?\D{0,4}")
_ARCHIVES = (".zip", ".gz")  # not read, but too like an export to be passed over
_OUR_OWN = (".storeweek-report.json", "key.jsonl")


def tables_under(folder: Path) -> Iterator[Path]:
    """With those in its subfolders, but for a report's or a corpus's."""
    for path in sorted(folder.glob("[!.~]*")):
        if not path.is_dir():
            if path.suffix.lower() in (*SUFFIXES, *_ARCHIVES):
                yield path
        elif not path.is_symlink() and path.name != "__MACOSX" and not any((path / own).exists() for own in _OUR_OWN):
            yield from tables_under(path)


class Loader:
    """After `load`, the view `log` has source, line, the roles and fault. `failures` are the files not read.

    A joined file is looked for beside its log, and then beside chain.yml.
    """

    def __init__(
        self,
        database: DuckDBPyConnection,
        scratch: Path,
        settings: ExportSettings,
        account: RowAccount,
        chain: Chain | None,
    ) -> None:
        self.database, self.settings, self.account, self.chain = database, settings, account, chain
        self.sources: list[LogSheet] = []
        self.layouts: list[Layout] = []
        self.failures: list[InputError] = []
        self.refused: set[int] = set()
        self.with_notes: list[Path] = []  # workbooks that have a sheet of notes beside their log
        self._lookup = cache(read_lookup)
        self._spool = scratch / "rows.csv"
        self._selects: list[str] = []
        self._rows = self._first_layout = 0

    def load(self, logs: Iterable[Path]) -> None:
        self._spool.touch()
        for path in logs:
            first, self._first_layout = len(self.sources), len(self.layouts)
            try:
                self._load_file(path, self.settings.of(path))
            except InputError as error:
                self.failures.append(error if error.file else error.at(path))
                self.refused.update(range(first, len(self.sources)))
        columns = {"source": "INTEGER", "line": "BIGINT"} | dict.fromkeys((*ROLES, "fault"), "VARCHAR")
        source = f"read_csv({sql_path(self._spool)}, {PLAIN_CSV}, columns = {columns}, parallel = false)"
        cells = ", ".join(large_files.loaded_cell(role, f'"{role}"') + f' AS "{role}"' for role in (*ROLES, "fault"))
        self.database.execute(f"CREATE TABLE spooled AS SELECT source, line, {cells} FROM {source}")
        self.database.execute(f"CREATE VIEW log AS {' UNION ALL '.join(['FROM spooled', *self._selects])}")

    def logs_among(self, paths: Sequence[Path], others: Iterable[Path] = ()) -> list[Path]:
        """A folder stands for the exports in it. `others` are the run's other tables, which it may hold too."""
        found, tables = list[Path](), {path.resolve() for path in others}
        for path in paths:
            inside = list(tables_under(path)) if path.is_dir() else []
            found += [p for p in inside if p.resolve() not in tables or self._may_hold_a_log(p)] or [path]
        lookups = {lookup.resolve() for path in found for lookup in self.joined_to(path)}
        return [path for path in found if path.resolve() not in lookups] or found

    def _may_hold_a_log(self, path: Path) -> bool:
        """A workbook of notes can have the log on another sheet."""
        finder = LogFinder(self.settings.of(path), self.chain)
        try:
            books = (sheet for sheet in sheets(path, finder.find, limits.MAX_LOG_BYTES) if sheet.kind == "xlsx")
            return any(find_header(sheet, finder) for sheet in books) or finder.nearly_found
        except InputError:
            return True  # loading it says what is wrong

    def joined_to(self, log: Path) -> list[Path]:
        return [self._joined_file(log, join) for join in self.settings.of(log).join]

    def _joined_file(self, log: Path, join: Join) -> Path:
        beside = log.parent / join.file
        return beside if beside.exists() or self.chain is None else self.chain.folder / join.file

    def _load_file(self, path: Path, settings: FileSettings) -> None:
        wanted = {loose(name) for name in settings.sheets}
        first, names = len(self.sources), []
        headless: list[tuple[Sheet, LogFinder, list[list[str]]]] = []
        for sheet in sheets(path, LogFinder(settings, self.chain).find, limits.MAX_LOG_BYTES):
            names.append(sheet.name)
            if sheet.kind == "xlsx" and wanted and loose(sheet.name) not in wanted:
                self.account.add([Aside(sheet.label, None, "", NOT_A_LOG, "not among `sheets`")])
                continue
            finder = LogFinder(settings, self.chain)
            sheet, top = peek(self._with_joins(path, sheet, settings), limits.HEADER_WITHIN)
            if located := find_header(sheet, finder):
                self._load_sheet(path, sheet, finder, *located)
            else:
                headless.append((sheet, finder, top))
        if len(self.sources) == first:
            if not headless:
                name = (*settings.sheets, "")[0]
                raise InputError(f"no sheet {name!r}", nearest(name, names), str(path))
            raise max((finder for _, finder, _ in headless), key=lambda finder: finder.closeness).not_found(str(path))
        for sheet, finder, top in headless:
            self._pass_over(path, sheet, finder, top)

    def _with_joins(self, path: Path, sheet: Sheet, settings: FileSettings) -> Sheet:
        """A sheet without the first key is of another layout, and stands alone."""
        if not settings.join:
            return sheet
        sheet, has_key = has_column(sheet, settings.join[0].on)
        return (
            joined(sheet, [self._lookup(self._joined_file(path, j), j.on) for j in settings.join]) if has_key else sheet
        )

    def _pass_over(self, path: Path, sheet: Sheet, finder: LogFinder, top: list[list[str]]) -> None:
        """A sheet that is a log but for one heading is a failure, because its rows would leave gaps."""
        notes = finder_beside_log(NOTES, finder.settings.columns)
        if finder.nearly_found:
            error = finder.not_found(sheet.label)
            remedy = f"{error.expected}, or the log's own `sheets` named there"
            self.failures.append(InputError(error.found, remedy, sheet.label))
        elif any(is_header_of(notes, row) for row in top):
            self.with_notes.append(path)
        elif any(map(self._looks_like_a_reading, top)):
            expected = "the log's header above them, or the log's own `sheets` named under `exports` in chain.yml"
            self.failures.append(InputError("rows of readings under no header", expected, sheet.label))
        else:
            self.account.add([Aside(sheet.label, None, "", NOT_A_LOG)])

    def _looks_like_a_reading(self, cells: Sequence[str]) -> bool:
        """A time, a number, and a name from chain.yml; or else the shape of a wide row of the same file."""
        chain, numbers = self.chain, sum(map(bool, map(_A_NUMBER.fullmatch, cells)))
        if not (chain and numbers and any(map(DATED.search, cells)) and any(map(TIMED.search, cells))):
            return False
        named = any(
            chain.check_names.find(cell) or chain.unit_names.knows(cell) for cell in cells if not cell.isdecimal()
        )
        return bool(named) or any(
            layout.readings[0].name and numbers >= len(layout.readings) for layout in self.layouts[self._first_layout :]
        )

    def _load_sheet(self, path: Path, sheet: Sheet, finder: LogFinder, header: Header, line: int) -> None:
        sheet, rows = peek(sheet, ROWS_SAMPLED)
        settings = finder.settings
        as_set, timed = finder, settings.times != "none"
        if more := headings_by_content(Sample(header, finder, rows), self.chain, timed):
            finder = LogFinder(settings, self.chain, more)
            header = finder.find(header.cells) or header
        with reported_at(sheet.label, line):
            layout = finder.layout(header)
        if timed:
            layout = layout._replace(rivals=layout.rivals._replace(times=rival_times(Sample(header, as_set, rows))))
        self.account.add(Aside(sheet.label, above, "", HEADING) for above in range(1, line))
        self.account.columns.update(dict.fromkeys(layout.passed_over))
        self.sources.append(_log_sheet(path, sheet, layout, settings))
        self.layouts.append(layout)
        if not self._load_directly(path, sheet, layout, line):
            self._load_records(sheet, finder, header, layout)

    def _count(self, rows: int, label: str) -> None:
        self._rows += rows
        if self._rows > limits.MAX_LOG_ROWS:
            raise InputError(f"more than {limits.MAX_LOG_ROWS:,} rows in one run", "fewer weeks at a time", label)

    def _load_directly(self, path: Path, sheet: Sheet, layout: Layout, line: int) -> bool:
        """False where the file must be read a row at a time: it is then as if nothing had been loaded."""
        several_comments = len(layout.form_comments) > 1 or any(len(each.comments) > 1 for each in layout.readings)
        in_words = layout.answers and self.chain and any(map(self._answers_in_words, self.chain.checks))
        if (
            layout.skip
            or several_comments
            or in_words
            or (rows := large_files.rows_in(self.database, path, sheet, line)) is None
        ):
            return False
        number, readings = len(self.sources) - 1, rows * len(layout.readings)
        self._count(readings, sheet.label)
        if not large_files.load_table(self.database, f"direct_{number}", path, sheet, layout, line, rows):
            self._rows -= readings
            return False
        self._selects += large_files.selects(f"direct_{number}", number, layout, line)
        return True

    def _load_records(self, sheet: Sheet, finder: LogFinder, header: Header, layout: Layout) -> None:
        with self._spool.open("a", encoding="utf-8", errors="replace", newline="") as spool:
            writer, number = csv.writer(spool), len(self.sources) - 1
            for record in records(sheet, finder, header):
                self._count(len(layout.readings), sheet.label)
                if not record.aside and record.header is not header:  # exports that were pasted together
                    header, before, layout = record.header, layout, finder.layout(record.header)
                    moved = [
                        layout.headings.index(name)
                        for n in before.rivals.times
                        if (name := before.headings[n]) in layout.headings
                    ]
                    layout = layout._replace(rivals=layout.rivals._replace(times=moved))
                    if (layout.scale, layout.zone) != (before.scale, before.zone):
                        found = "a second header with other columns"
                        raise InputError(found, "each export in its own file", sheet.label, record.line - 1)
                skipped = "" if record.aside or record.fault else layout.skipped_for(record.row)
                if record.aside or skipped:
                    self.account.add([Aside(record.file, record.line, "", record.aside or SKIPPED, skipped)])
                    continue
                fault = record.row[-1] if layout.headings[-1] == FAULT else record.fault
                for cells in islice(self._readings(record, layout), 1 if fault else None):
                    texts = (one_line(cells.get(role, "")[: limits.MAX_NOTE_LENGTH + 1]) for role in ROLES)
                    writer.writerow([number, record.line, *texts, one_line(fault)])

    def _readings(self, record: Record, layout: Layout) -> Iterator[dict[str, str]]:
        """The cells of each of a row's readings, by role."""

        def said(indexes: Sequence[int]) -> list[str]:
            return [record.row[n] for n in indexes if n < len(record.row) and not is_blank(record.row[n])]

        stray = [len(layout.headings)]  # in a workbook, the cell just past the last heading
        for column in layout.readings:
            cells = {**record.cells, **column.given, "column": column.name}
            cells["otherwise"] = layout.rivals.otherwise(record.row, layout.headings)
            if "zone" in layout.columns and not is_blank(cells["zone"]):
                cells["logged_at"] += f" [{cells['zone']}]"
            cells["reading"] = record.row[column.place] if column.place < len(record.row) else ""
            cells["comment"] = "; ".join(said([*column.comments, *stray * (not column.name)]))
            cells["form_comment"] = "; ".join(said([*layout.form_comments, *stray * bool(column.name)]))
            if len(layout.readings) > 1 and cells.get("entry", "") not in NO_ID:
                cells["entry"] += column.id_suffix
            if (
                (answers := said(layout.answers))
                and is_blank(cells["reading"])
                and self._answers_in_words(cells.get("check", ""))
            ):
                cells["reading"] = answers[0]
            yield cells

    def _answers_in_words(self, check: str) -> bool:
        """A yes/no check can have its answer in a column of its own, beside that of the numbers."""
        if self.chain is None:
            return False
        name = self.chain.check_names.find(check)
        return name is not None and self.chain.checks[name].scale == YES_NO


def _log_sheet(path: Path, sheet: Sheet, layout: Layout, settings: FileSettings) -> LogSheet:
    own = [layout.columns[role] for role in ("logged_at", "time") if role in layout.columns]
    read, rivals = (" and ".join(repr(layout.headings[n][:60]) for n in each) for each in (own, layout.rivals.times))
    return LogSheet(
        label=sheet.label,
        path=path,
        roles=frozenset(layout.columns),
        scale=layout.scale,
        zone=layout.zone or settings.timezone,
        date_order=settings.date_order,
        decimal_mark=settings.decimal or (None if sheet.delimiter == ";" else ""),
        passed_over=layout.passed_over,
        timed=settings.times != "none",
        wide=bool(layout.readings[0].name),
        other_stores=Names(settings.other_stores),
        time_headings=(read, rivals),
    )
