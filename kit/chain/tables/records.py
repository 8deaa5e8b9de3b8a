"""A table's rows by role, below whatever stands above its header."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kit.base import limits
from kit.base.errors import InputError
from kit.chain.tables.headings import LOG, Header, HeaderFinder, TableKind
from kit.chain.tables.sheets import Sheet, sheets

BLANK, HEADING, SUMMARY = "a blank row", "a title or heading", "a summary row"
_A_PERSON = re.compile(r"employee|^name|user|staff|\bby\b|who|recorder|initials|person|crew", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(?:\S+ ){0,2}(?:(?:sub-?)?totals?|average|avg|mean|min|minimum|max|maximum|count|sum|summary)"
    r"(?: (?:rows|records|entries|checks|readings?|stores|notes|of .*|for .*))?(?:[:.]|:? \(?\d.*)?"
    r"|(?:generated|exported|printed|end of|report generated)\b.*|(?:source|notes?): .*|page \d.*|# .*"
    r"|\(?\d+ (?:rows?|records?)\b.*|[-=_*]{3,}|```\w*",
    re.IGNORECASE,
)


class Record(NamedTuple):
    """`cells` are by role, and `row` is all of them, under `header`.

    `aside` says why a row is no data at all; `fault` why its cells may be in the wrong columns.
    """

    file: str
    line: int
    cells: dict[str, str]
    aside: str = ""
    fault: str = ""
    row: Sequence[str] = ()
    header: Header = Header((), {})


def _is_summary(cells: Sequence[str], by_role: Mapping[str, str], header: Header, finder: HeaderFinder) -> bool:
    """A total or a footer: its first words say so, and it lacks what a row of data has. A person can be called Max."""
    first = [cell for cell in cells if cell][: 2 if finder.kind is LOG else 1]
    if finder.is_data(cells, by_role):
        return False
    people = {cell for cell, heading in zip(cells, header.cells, strict=False) if _A_PERSON.search(heading)}
    names = people if by_role.get("store") and by_role.get("check") else ()
    return any(_SUMMARY.fullmatch(cell) for cell in first if cell not in names)


def find_header(sheet: Sheet, finder: HeaderFinder) -> tuple[Header, int] | None:
    """The header and its line. The sheet's rows are used up as far as that."""
    for line, cells in sheet.rows:
        if header := _header(sheet, finder, line, cells):
            return header, line
        if line >= limits.HEADER_WITHIN:
            break
    return None


def _header(sheet: Sheet, finder: HeaderFinder, line: int, cells: Sequence[str]) -> Header | None:
    try:
        if len(cells) > limits.MAX_COLUMNS:
            raise InputError(f"{len(cells):,} columns", f"at most {limits.MAX_COLUMNS}")
        return finder.find(cells)
    except InputError as error:
        raise error.at(sheet.label, line) from None


def records(sheet: Sheet, finder: HeaderFinder, header: Header) -> Iterator[Record]:
    """The rows below a header. Where exports were pasted together, each later header holds for its own rows."""
    headings = {cell.casefold() for cell in header.cells if cell}
    usual = len(header.cells)  # some tools leave off the empty cells at the end of a row
    for line, cells in sheet.rows:
        if not any(cells):
            yield Record(sheet.label, line, {}, BLANK)
            continue
        if sum(cell.casefold() in headings for cell in cells) > 1 and (again := _header(sheet, finder, line, cells)):
            if again.columns.keys() != header.columns.keys():
                raise InputError("a second header with other columns", "each export in its own file", sheet.label, line)
            header = again
            yield Record(sheet.label, line, {}, HEADING)
            continue
        by_role = {role: cells[index] if index < len(cells) else "" for role, index in header.columns.items()}
        if _is_summary(cells, by_role, header, finder):
            yield Record(sheet.label, line, {}, SUMMARY)
            continue
        if sheet.kind == "text" and header.columns.get("note") == len(header.cells) - 1 < len(cells) - 1:
            # In the last column, a note that was typed without quotes is still whole.
            by_role["note"] = f"{sheet.delimiter} ".join(filter(None, cells[len(header.cells) - 1 :]))
            cells = cells[: len(header.cells)]
        fault = _fault(cells, header, usual) if sheet.kind == "text" else ""
        usual = usual if fault else len(cells)
        yield Record(sheet.label, line, by_role, "", fault, cells, header)


def _fault(cells: Sequence[str], header: Header, usual: int) -> str:
    width, reading = len(header.cells), header.columns.get("reading", len(cells))
    split_number = reading + 1 < len(cells) and cells[reading + 1].isdecimal()
    if len(cells) > width and (any(cells[width:]) or split_number):
        return f"{len(cells)} cells under {width} headings"
    whole_before = split_number and cells[reading].lstrip("-").isdecimal() and len(cells[reading + 1]) < 3
    if whole_before and len(cells) == usual + 1 and reading + 1 not in header.columns.values():
        return f"{cells[reading]},{cells[reading + 1]}, which may be one number under two headings"
    if any(header.columns.get(role, 0) >= len(cells) for role in ("logged_at", "time", "check", "reading")):
        return f"only {len(cells)} cells under {width} headings"
    return ""


def is_header_of(finder: HeaderFinder, cells: Sequence[str]) -> bool:
    try:
        return finder.find(cells) is not None
    except InputError:
        return True


def finder_beside_log(kind: TableKind, log_columns: Mapping[str, str]) -> HeaderFinder:
    """It knows the log's own heading for the store too."""
    finder = HeaderFinder(kind)
    if "store" in log_columns:
        finder.also("store", log_columns["store"])
    return finder


def read_records(
    path: Path, kind: TableKind, log_columns: Mapping[str, str] | None = None, logs: Container[str] = ()
) -> list[Record]:
    """The rows of data in a small table, from every sheet that has the header.

    With `log_columns`, a log that shares the workbook is passed over, and so is any sheet among `logs`.
    """
    finder, found, any_header = finder_beside_log(kind, log_columns or {}), [], False
    log = None if log_columns is None else HeaderFinder(LOG, log_columns)
    for sheet in sheets(path, finder.find, limits.MAX_TABLE_BYTES):
        located = find_header(sheet, finder)
        if located and sheet.label not in logs and not (log and is_header_of(log, located[0].cells)):
            any_header = True
            for count, record in enumerate(records(sheet, finder, located[0])):
                if count >= limits.MAX_TABLE_ROWS:
                    raise InputError(f"more than {limits.MAX_TABLE_ROWS:,} rows", "a shorter table", sheet.label)
                if not record.aside:
                    found.append(record)
    if not any_header:
        raise finder.not_found(str(path))
    return found
