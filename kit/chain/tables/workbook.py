"""A workbook's cells as the text that a person sees in them, whichever program saved it.

calamine reads the values of every kind of workbook. What it leaves out of an .xlsx comes from `cell_formats`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

from kit.base import limits
from kit.base.errors import InputError
from kit.chain.tables.cell_formats import INSTEAD, Formats, formats_of

MOST_SHEET_ROWS = 2**20
_Rows = Iterator[tuple[int, list[str]]]


def worksheets(path: Path) -> Iterator[tuple[str, _Rows]]:
    with _damage_reported(path), path.open("rb") as file:
        formats = formats_of(path)
        book = CalamineWorkbook.from_filelike(file)
        for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
            yield about.name, _rows(path, book, about.name, formats.get(about.name, {}))


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, GeneratorExit):
        raise
    except PasswordError:
        raise InputError("a password-protected workbook", "one saved without a password", str(path)) from None
    except BaseException as error:  # whatever the zip and XML parsers raise, a panic of calamine's included
        found = f"a workbook that cannot be opened ({type(error).__name__})"
        raise InputError(found, "an .xlsx, .xls, .xlsb or .ods file", str(path)) from None


def _rows(path: Path, book: CalamineWorkbook, name: str, formats: Formats) -> _Rows:
    with _damage_reported(path):
        sheet = book.get_sheet_by_name(name)
        rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        # A store or a date that is merged over several rows is seen on each of them.
        for row in (row for row in rows[top + 1 : bottom + 1] if left < len(row) and any(cell != "" for cell in row)):
            row[left] = rows[top][left]
    for number in range(max([len(rows), *(number + 1 for number in formats)])):
        values: list[Any] = list(rows[number][: limits.MAX_COLUMNS]) if number < len(rows) else []
        shown = formats.get(number, {})
        values += [""] * (max(shown, default=-1) + 1 - len(values))
        cells = [_text(value, shown.get(column, "")) for column, value in enumerate(values)]
        while cells and not cells[-1]:
            cells.pop()
        yield number + 1, cells


def _text(value: object, number_format: str) -> str:
    if value == "":
        return number_format.removeprefix(INSTEAD) if number_format.startswith(INSTEAD) else ""
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes = round(value.total_seconds()) // 60
        return f"{minutes // 60:02}:{minutes % 60:02}"
    if isinstance(value, datetime):
        return f"{value + timedelta(milliseconds=500):%Y-%m-%d %H:%M}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d} 00:00" if "h" in number_format.casefold() else f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, number_format)
    return str(value).strip()


def _number(value: float, number_format: str) -> str:
    """To the 15 digits that a spreadsheet keeps, with the scale that the cell's format shows."""
    percent = "%" in number_format and '"' not in number_format
    text = f"{value * 100 if percent else value:.15g}"
    if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):
        text += "0"  # so that it cannot be taken for thousands
    scale = re.search(r"[°º]\W*([CF])", number_format)
    return text + ("%" if percent else f" °{scale[1]}" if scale else "")
