"""The cells of a CSV, TSV, XLSX or Parquet file, as text. The kind is told from the bytes, not the name."""

import codecs
import csv
import glob
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kit.chain import limits
from kit.errors import InputError
from kit.files import encoding_of

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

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
    if head.startswith(b"PK\x03\x04"):
        from kit.chain.xlsx import worksheets

        for name, rows in worksheets(path):
            yield Sheet(f"{path} [{name}]", name, rows, "xlsx")
    elif head.startswith(b"PAR1"):
        yield Sheet(str(path), "", _parquet_rows(path), "parquet")
    elif head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an .xls or password-protected workbook", "one saved as plain .xlsx or CSV", str(path))
    else:
        encoding = _encoding(path, head)
        delimiter = _delimiter(head.decode(encoding, "replace"), is_header)
        yield Sheet(str(path), "", _text_rows(path, encoding, delimiter), "text", delimiter, encoding)


def _encoding(path: Path, head: bytes) -> str:
    encoding = encoding_of(head)
    if encoding != "utf-8-sig":
        return encoding
    if b"\0" in head:
        raise InputError("bytes that are not text", "a CSV, TSV, XLSX or Parquet file", str(path))
    decoder = codecs.getincrementaldecoder("utf-8")()
    with path.open("rb") as file:
        try:
            while block := file.read(2**20):
                decoder.decode(block)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return "cp1252"
    return encoding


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


def quoted(text: object) -> str:
    """A string for DuckDB's SQL."""
    return "'" + str(text).replace("'", "''") + "'"


def quoted_path(path: Path) -> str:
    return quoted(glob.escape(str(path.resolve())))


def connect(scratch: Path | None = None) -> "DuckDBPyConnection":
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


def _parquet_rows(path: Path) -> Rows:
    """The column names are line 1, as they would be in a CSV."""
    import duckdb

    try:
        with connect() as database:
            ((count,),) = database.execute(f"SELECT count(*) FROM read_parquet({quoted_path(path)})").fetchall()
            if count > limits.MAX_LOG_ROWS:  # a small file can hold that many
                raise InputError(f"more than {limits.MAX_LOG_ROWS:,} rows", "fewer at a time", str(path))
            cursor = database.execute(
                f"SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM read_parquet({quoted_path(path)})"
            )
            names = database.cursor().execute(f"DESCRIBE FROM read_parquet({quoted_path(path)})").fetchall()
            yield 1, [name for name, *_ in names]
            rows = (row for block in iter(lambda: cursor.fetchmany(2000), []) for row in block)
            yield from enumerate(([cell.strip() for cell in row] for row in rows), 2)
    except duckdb.Error:
        raise InputError("a Parquet file that is damaged or cut short", "a whole one", str(path)) from None
