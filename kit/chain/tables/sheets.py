"""The cells of a text table, a workbook or a Parquet file. The kind is told from the bytes, not the name."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from kit.base import limits
from kit.base.errors import InputError
from kit.base.files import encoding_of
from kit.chain.tables.database import connect, sql_path

Rows = Iterator[tuple[int, list[str]]]
_DELIMITERS = ",;\t|"


class Sheet(NamedTuple):
    """`rows` has each row's line number and cells. `delimiter` and `encoding` are those of a text file."""

    label: str
    name: str
    rows: Rows
    kind: str
    delimiter: str = ""
    encoding: str = ""


def peek(sheet: Sheet, count: int) -> tuple[Sheet, list[list[str]]]:
    """The sheet as it was, and its next few rows."""
    rows = list(islice(sheet.rows, count))
    return sheet._replace(rows=chain(rows, sheet.rows)), [cells for _, cells in rows]


def sheets(path: Path, is_header: Callable[[Sequence[str]], object], most_bytes: int) -> Iterator[Sheet]:
    """A text file's delimiter is the one under which it has a header."""
    try:
        if path.is_dir() or (path.exists() and not path.is_file()):
            raise InputError("not a file", "a CSV, TSV, XLSX or Parquet file", str(path))
        if path.stat().st_size > most_bytes:
            raise InputError(f"more than {most_bytes // 2**20:,} MB", "a smaller file, or several", str(path))
        with path.open("rb") as file:
            head = file.read(2**16)
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror})", "a readable file", str(path)) from None
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from kit.chain.tables.workbook import worksheets

        for name, rows in worksheets(path):
            yield Sheet(f"{path} [{name}]", name, rows, "xlsx")
    elif head.startswith(b"PAR1"):
        yield Sheet(str(path), "", _parquet_rows(path), "parquet")
    else:
        encoding = encoding_of(_telling_bytes(path), path)
        delimiter = _delimiter(head.decode(encoding, "replace"), is_header)
        yield Sheet(str(path), "", _text_rows(path, encoding, delimiter), "text", delimiter, encoding)


def _telling_bytes(path: Path) -> bytes:
    """The first block that is not all ASCII, in whole characters: a log's only accent can be on its last line."""
    with path.open("rb") as file:
        for block in iter(lambda: file.read(2**20), b""):
            if not block.isascii():
                while not block[-2:].isascii() and (more := file.read(2)):
                    block += more
                return block
        file.seek(0)
        return file.read(2**12)


def _delimiter(head: str, is_header: Callable[[Sequence[str]], object]) -> str:
    lines = list(islice(io.StringIO(head.replace("\0", ""), newline=None), limits.HEADER_WITHIN))
    for line in lines:
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            try:
                if is_header(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])):
                    return delimiter
            except InputError:
                return delimiter
    return max(_DELIMITERS, key="".join(lines).count)


def _text_rows(path: Path, encoding: str, delimiter: str) -> Rows:
    def lines(file: io.TextIOWrapper) -> Iterator[str]:
        while line := file.readline(limits.MAX_LINE_LENGTH + 1):
            if len(line) > limits.MAX_LINE_LENGTH:
                raise csv.Error(f"a line of more than {limits.MAX_LINE_LENGTH:,} characters")
            if "\0" in line:
                raise csv.Error("bytes that are not text")
            yield line

    line = 1
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(lines(file), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                if reader.line_num > line and _swallows_rows(cells, delimiter):
                    raise csv.Error("a quotation mark that opens a cell and runs on over other rows")
                yield line, [_unwrapped(cell) for cell in cells]
                line = reader.line_num + 1
        except (csv.Error, UnicodeError) as error:
            found = str(error) if isinstance(error, csv.Error) else f"bytes that are not {encoding} text"
            raise InputError(found, "a well-formed table", str(path), line) from None


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Lines inside a cell that are delimited as rows are, and hold a date, were rows before a stray quote."""
    inner = [line for cell in cells for line in cell.splitlines()[1:]]
    like_a_row = re.compile(rf"(?:^|{re.escape(delimiter)})\d{{1,4}}[-/.]\d\d?[-/.]\d")
    return any(line.count(delimiter) >= max(len(cells) - 2, 2) and like_a_row.search(line) for line in inner)


def _unwrapped(cell: str) -> str:
    """Without padding, or the ="0123" that keeps a spreadsheet from dropping a zero."""
    cell = cell.strip().strip("\ufeff\x1a")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _parquet_rows(path: Path) -> Rows:
    """The column names are line 1, as they would be in a CSV."""
    import duckdb

    try:
        with connect() as database:
            ((count,),) = database.execute(f"SELECT count(*) FROM read_parquet({sql_path(path)})").fetchall()
            if count > limits.MAX_LOG_ROWS:  # a small file can hold that many
                raise InputError(f"more than {limits.MAX_LOG_ROWS:,} rows", "fewer at a time", str(path))
            cursor = database.execute(f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM read_parquet({sql_path(path)})")
            names = database.cursor().execute(f"DESCRIBE FROM read_parquet({sql_path(path)})").fetchall()
            yield 1, [name for name, *_ in names]
            rows = (row for block in iter(lambda: cursor.fetchmany(2000), []) for row in block)
            yield from enumerate(([cell.strip() for cell in row] for row in rows), 2)
    except duckdb.Error:
        raise InputError("a Parquet file that is damaged or cut short", "a whole one", str(path)) from None
