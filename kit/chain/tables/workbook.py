"""A workbook's cells as the text that a person sees in them."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, time, timedelta
from itertools import repeat
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from kit.base import limits
from kit.base.errors import InputError

MOST_SHEET_ROWS = 2**20
NOT_CALCULATED = "(a formula with no saved value)"
_Rows = Iterator[tuple[int, list[str]]]
Merged = dict[int, dict[int, int]]  # first row, column, last row
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def worksheets(path: Path) -> Iterator[tuple[str, _Rows]]:
    with ExitStack() as stack, _damage_reported(path):
        has_formulas, merged = _inspect(path)

        def book(values: bool) -> Any:
            file = stack.enter_context(path.open("rb"))
            return stack.enter_context(closing(openpyxl.load_workbook(file, read_only=True, data_only=values)))

        formulas = book(values=False) if has_formulas else None
        for sheet in book(values=True).worksheets:
            rows = _rows(path, sheet, formulas[sheet.title] if formulas else None)
            ranges = merged.get(sheet._worksheet_path)  # openpyxl's streaming mode has no merged cells
            yield sheet.title, _filled_down(rows, ranges) if ranges else rows


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(f"a workbook that cannot be opened ({type(error).__name__})", "an .xlsx", str(path)) from None


def _inspect(path: Path) -> tuple[bool, dict[str, Merged]]:
    """Refuse a workbook that unpacks too large. Says whether it has formulas, and which cells each part merges."""
    merged: dict[str, Merged] = {}
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        sheets = [part for part in parts if re.fullmatch(r"xl/worksheets/[^/]+", part.filename)]
        shared = max((p.file_size for p in parts if p not in sheets and p.filename.endswith("xml")), default=0)
        for size, most in (
            (sum(part.file_size for part in parts), limits.MAX_UNPACKED_BYTES),
            (shared, limits.MAX_SHARED_PART_BYTES),
        ):
            if size > most:
                found = f"a workbook that unpacks to {size // 2**20:,} MB"
                raise InputError(found, f"at most {most // 2**20:,} MB; save it as CSV", str(path))
        found_formula = False
        for part in sheets:
            with archive.open(part) as file:
                tail = b""
                while block := file.read(2**20):
                    if len(block) == 2**20 and b"row" not in block:
                        raise InputError("a row of more than 1 MB", "a table of ordinary cells", str(path))
                    found_formula = found_formula or re.search(rb"[<:]f[ >]", tail + block) is not None
                    for column, first, last in _MERGED.findall(tail + block):
                        by_row = merged.setdefault(part.filename, {}).setdefault(int(first), {})
                        by_row[column_index_from_string(column.decode()) - 1] = int(last)
                    tail = block[-60:]
    return found_formula, merged


def _filled_down(rows: _Rows, merged: Merged) -> _Rows:
    """A store or a date that is merged over several rows is seen on each of them."""
    standing: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        standing = {column: each for column, each in standing.items() if each[0] >= line}
        for column, (_, text) in standing.items() if any(cells) else ():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        standing |= {
            column: (last, cells[column]) for column, last in merged.get(line, {}).items() if column < len(cells)
        }
        yield line, cells


def _rows(path: Path, sheet: Any, formulas: Any) -> _Rows:
    with _damage_reported(path):
        for each in filter(None, (sheet, formulas)):
            each.reset_dimensions()  # many writers declare a wrong size, which would cut the rows short
        written = formulas.iter_rows() if formulas else repeat(())
        for line, (row, as_written) in enumerate(zip(sheet.iter_rows(), written, strict=False), 1):
            if line > MOST_SHEET_ROWS:
                raise InputError(f"more than {MOST_SHEET_ROWS:,} rows in a sheet", "a CSV instead", str(path))
            cells = [_text(cell) for cell in row[: limits.MAX_COLUMNS]]
            for index, cell in enumerate(as_written[: limits.MAX_COLUMNS]):
                if cell.data_type == "f" and row[index].value is None and row[index].data_type == "n":
                    cells[index] = NOT_CALCULATED
            yield line, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes = round(value.total_seconds()) // 60
        return f"{minutes // 60:02}:{minutes % 60:02}"
    if isinstance(value, datetime):
        if value.time() == time() and "h" not in cell.number_format.casefold():
            return f"{value:%Y-%m-%d}"
        return f"{value + timedelta(milliseconds=500):%Y-%m-%d %H:%M}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, cell.number_format or "")
    return str(value).strip()


def _number(value: float, number_format: str) -> str:
    """To the 15 digits that a spreadsheet keeps, with the scale that the cell's format shows."""
    percent = "%" in number_format and '"' not in number_format
    text = f"{value * 100 if percent else value:.15g}" if isinstance(value, float) or percent else str(value)
    if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):
        text += "0"  # so that it cannot be taken for thousands
    scale = re.search(r"[°º]\W*([CF])", number_format)
    return text + ("%" if percent else f" °{scale[1]}" if scale else "")
