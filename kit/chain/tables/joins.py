"""A table with the columns that it keeps in other files."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kit.base import limits
from kit.base.errors import InputError
from kit.base.names import nearest
from kit.chain.tables.headings import heading_key
from kit.chain.tables.sheets import Rows, Sheet, peek, sheets

FAULT = "(not joined)"  # the heading of a last column, which says why a row could not be joined


class Lookup(NamedTuple):
    """Another file's rows by key. A key that has two different rows has None."""

    file: str
    on: str
    headings: Sequence[str]
    rows: Mapping[str, Sequence[str] | None]


def _place(heading: str, cells: Sequence[str]) -> int | None:
    return next((n for n, cell in enumerate(cells) if cell and heading_key(cell) == heading_key(heading)), None)


def read_lookup(path: Path, on: str) -> Lookup:
    headings: list[str] = []
    for sheet in sheets(path, lambda cells: _place(on, cells) is not None, limits.MAX_TABLE_BYTES):
        for _, cells in islice(sheet.rows, limits.HEADER_WITHIN):
            headings = max(headings, cells, key=len)
            if (key := _place(on, cells)) is not None:
                return Lookup(path.name, on, cells, _by_key(sheet, key, len(cells)))
    raise InputError(f"no column {on!r} to join on", nearest(on, filter(None, headings)), str(path))


def _by_key(sheet: Sheet, key: int, width: int) -> dict[str, Sequence[str] | None]:
    rows: dict[str, Sequence[str] | None] = {}
    for count, (line, cells) in enumerate(sheet.rows):
        if count >= limits.MAX_TABLE_ROWS:
            raise InputError(f"more than {limits.MAX_TABLE_ROWS:,} rows", "a shorter table", sheet.label)
        if sheet.kind == "text" and any(cells[width:]):
            raise InputError(f"{len(cells)} cells under {width} headings", "one cell under each", sheet.label, line)
        cells = [*cells, *[""] * width][:width]
        if cells[key] and rows.setdefault(cells[key], cells) != cells:
            rows[cells[key]] = None
    return rows


def has_column(sheet: Sheet, heading: str) -> tuple[Sheet, bool]:
    sheet, top = peek(sheet, limits.HEADER_WITHIN)
    return sheet, any(_place(heading, cells) is not None for cells in top)


def joined(sheet: Sheet, lookups: Sequence[Lookup]) -> Sheet:
    """Each lookup's columns follow the sheet's own. One whose heading is taken is headed as `sites.name`."""
    return sheet._replace(rows=_joined_rows(sheet, lookups), kind="joined")


def _joined_rows(sheet: Sheet, lookups: Sequence[Lookup]) -> Rows:
    own: list[str] = []
    keys: list[int] = []
    for line, cells in sheet.rows:
        if not own and _place(lookups[0].on, cells) is not None:
            own, (headings, keys) = cells, _headings(sheet, cells, lookups)
        if not own or not any(cells):
            yield line, cells
        elif cells == own:
            yield line, [*headings, FAULT]
        else:
            fault = (
                f"{len(cells)} cells under {len(own)} headings"
                if sheet.kind == "text" and any(cells[len(own) :])
                else ""
            )
            row = [*cells, *[""] * len(own)][: len(own)]
            for lookup, key in zip(lookups, keys, strict=True):
                found = lookup.rows.get(row[key])
                if found is None:
                    has = "two different rows" if row[key] in lookup.rows else "no row"
                    fault = fault or f"the {lookup.on} {row[key][:60]!r}, for which {lookup.file} has {has}"
                row += found or [""] * len(lookup.headings)
            yield line, [*row, fault]


def _headings(sheet: Sheet, own: Sequence[str], lookups: Sequence[Lookup]) -> tuple[list[str], list[int]]:
    """Of the joined table, and the column of each lookup's key."""
    headings, keys = list(own), []
    for lookup in lookups:
        if (key := _place(lookup.on, headings)) is None:
            raise InputError(
                f"no column {lookup.on!r} to join {lookup.file} on", nearest(lookup.on, headings), sheet.label
            )
        keys.append(key)
        stem = Path(lookup.file).stem
        headings += [each if _place(each, headings) is None else f"{stem}.{each}" for each in lookup.headings]
    return headings, keys
