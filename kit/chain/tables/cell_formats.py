"""What the cells of an .xlsx show beyond their values: a scale, a per cent, a midnight, an error, an empty formula.

Parts are found by their relationships and elements by their local names, so every dialect reads alike.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from xlsxwriter.utility import xl_cell_to_rowcol

from kit.base import limits
from kit.base.errors import InputError

INSTEAD = "\0"  # before the text of a cell that has no value
NOT_CALCULATED = "(a formula with no saved value)"
Formats = dict[int, dict[int, str]]  # by row and column, from 0
_BUILT_IN = {"9": "0%", "10": "0.00%", "22": "m/d/yy h:mm"}
_PLACE = re.compile(r"([A-Z]{1,3})(\d{1,7})")


def formats_of(path: Path) -> dict[str, Formats]:
    """By sheet. Refuses a workbook that unpacks too large. Other kinds of workbook have none."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        _refuse_large(archive, path)
        parts = {name.replace("\\", "/").casefold(): name for name in archive.namelist()}
        book = next((name for name in parts if posixpath.basename(name) == "workbook.xml"), None)
        if book is None:
            return {}

        def elements(name: str, wanted: str) -> Iterator[Element]:
            if name in parts:
                with archive.open(parts[name]) as file:
                    yield from (each for _, each in iterparse(file) if _local(each.tag) == wanted)

        folder = posixpath.dirname(book)
        targets = {
            each.get("Id"): posixpath.normpath(posixpath.join("/", folder, each.get("Target", "").casefold()))[1:]
            for each in elements(f"{folder}/_rels/workbook.xml.rels".lstrip("/"), "Relationship")
        }
        styles = next((name for name in targets.values() if name.endswith("styles.xml")), "")
        codes = _BUILT_IN | {
            each.get("numFmtId", ""): each.get("formatCode", "") for each in elements(styles, "numFmt")
        }
        of_style = [codes.get(xf.get("numFmtId", ""), "") for each in elements(styles, "cellXfs") for xf in each]
        telling = {str(n): code for n, code in enumerate(of_style) if re.search("[°º%hH]", code)}
        found = {}
        for sheet in elements(book, "sheet"):
            part = targets.get(next((value for name, value in sheet.items() if _local(name) == "id"), None), "")
            found[sheet.get("name", "")] = _of_sheet(elements(part, "row"), telling, path)
        return found


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _refuse_large(archive: zipfile.ZipFile, path: Path) -> None:
    parts = archive.infolist()
    shared = max((part.file_size for part in parts if "sheets/" not in part.filename), default=0)
    for size, most in (
        (sum(p.file_size for p in parts), limits.MAX_UNPACKED_BYTES),
        (shared, limits.MAX_SHARED_PART_BYTES),
    ):
        if size > most:
            found = f"a workbook that unpacks to {size // 2**20:,} MB"
            raise InputError(found, f"at most {most // 2**20:,} MB; save it as CSV", str(path))


def _of_sheet(rows: Iterator[Element], telling: Mapping[str, str], path: Path) -> Formats:
    formats: Formats = {}
    number, widest = -1, 0
    for row in rows:
        number, column = int(row.get("r") or number + 2) - 1, -1
        for cell in row:
            place = _PLACE.fullmatch(cell.get("r", ""))
            column = xl_cell_to_rowcol(f"{place[1]}1")[1] if place else column + 1
            inside = {_local(each.tag): each.text or "" for each in cell}
            if not inside:
                continue
            widest = max(widest, column + 1)
            if (number + 1) * widest > limits.MAX_SHEET_CELLS:  # a sheet is held as one rectangle
                found = f"a sheet whose cells reach as far as {place[0] if place else 'row ' + str(number + 1)}"
                raise InputError(found, f"at most {limits.MAX_SHEET_CELLS:,} cells; save it as CSV", str(path))
            if column < limits.MAX_COLUMNS and (shown := _shown(cell, inside, telling)):
                formats.setdefault(number, {})[column] = shown
        row.clear()
    return formats


def _shown(cell: Element, inside: Mapping[str, str], telling: Mapping[str, str]) -> str:
    value, code = inside.get("v", ""), telling.get(cell.get("s", ""), "")
    if cell.get("t") == "e":
        return INSTEAD + value
    if "f" in inside and not value and cell.get("t", "n") == "n":
        return INSTEAD + NOT_CALCULATED
    # A time's format matters only at midnight, which is otherwise a bare date.
    return code if re.search("[°º%]", code) or value.removesuffix(".0").isdecimal() or "T00:00:00" in value else ""
