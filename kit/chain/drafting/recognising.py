"""For `kit init`: telling a log's layout from its headings and first rows, with no chain.yml to go by."""

import glob
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kit.base import limits
from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.base.names import loose
from kit.base.readings import is_blank, yes_or_no
from kit.base.validation import checked
from kit.chain.config.exports import ExportSettings
from kit.chain.exports.headings import COMMENT, possible_names, scale_in
from kit.chain.exports.layout import LogFinder
from kit.chain.exports.loading import SUFFIXES, tables_under
from kit.chain.exports.rival_columns import WITHDRAWN
from kit.chain.tables.headings import heading_key
from kit.chain.tables.sheets import sheets

ROWS_SEEN = 2000
ONE_STORE = "Store 1"  # for files that name none
MOST_JOINS = 3
_SKIPPED = WITHDRAWN | dict.fromkeys(("type", "itemtype"), ("section", "category"))
_OF_ANYTHING = ("type", "itemtype", "status", "state")  # headings that are drafted only for values that are seen
_A_STORE = re.compile(r"\b(?:store|site|location|restaurant|branch|shop|outlet)\b")
_A_DAYPART = re.compile(r"\b(?:shift|daypart|round|period|service)\b")
_NO_READING = re.compile(
    r"(?:\b|_)(?:id|no|num|number|timestamp|points|score|duration|latitude|longitude|phone|index|version|year|week|batt\w*)\b|^#?$"
)
_ASKING = re.compile(
    r"^(?:please )?(?:what(?: is|'s| does| was)?|enter|record|check|take)\s+(?:the )?(?:current )?"
    r"(?:(?:temp\w*|reading) (?:of|in|on|for) (?:the )?)?"
    r"|(?:\s+(?:reads?|reading|show|at|temp\w*|now))*\s*[?:]*$",
    re.IGNORECASE,
)
_HALF_OF_THE_DAY = re.compile(r"[\s(-]+([AP])\.?M\b\.?\)?", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−]?\d{1,4}(?:[.,]\d+)? ?\D{0,8}")


@dataclass
class _Table:
    path: Path
    headings: list[str]
    rows: list[dict[str, str]]

    def values(self, heading: str) -> list[str]:
        return [row[heading] for row in self.rows if not is_blank(row.get(heading, ""))]

    def mostly(self, heading: str, test: Callable[[str], object]) -> bool:
        values = self.values(heading)
        return sum(map(bool, map(test, values))) > len(values) * 0.6


def recognise(paths: Sequence[Path], columns: Mapping[str, str], others: Container[Path]) -> tuple[list[Path], Row]:
    """The files that are logs, and the `exports` settings that they need."""
    files = [
        file
        for path in paths
        for file in (tables_under(path) if path.is_dir() else [path])
        if file.resolve() not in others
    ]
    tables = [_table(file, columns) for file in files]
    by_file: dict[Path, Row] = {}
    joined: set[Path] = set()
    # One with readings goes first, so that the files that it joins are not taken for logs themselves.
    for table in sorted(tables, key=lambda table: "reading" not in _roles(table, {"columns": columns})):
        if table.path.resolve() not in joined:
            by_file[table.path] = settings = _settings(table, dict(columns))
            joined |= {(table.path.parent / join["file"]).resolve() for join in settings.get("join", ())}
    if not by_file:
        raise InputError("no export", f"a file ending in {', '.join(SUFFIXES)}", str(paths[0]))
    first, *rest = by_file.values()
    shared = {key: value for key, value in first.items() if all(each.get(key) == value for each in rest)}
    own = {path: {key: value for key, value in each.items() if key not in shared} for path, each in by_file.items()}
    listed = [{"match": _pattern(path, by_file), **each} for path, each in own.items() if each]
    return list(by_file), shared | ({"files": listed} if listed else {})


def _pattern(path: Path, among: Iterable[Path]) -> str:
    """One that next week's file will match too, if that tells it from the others."""
    start = re.split(r"[\W_]", path.name)[0]
    alone = start and not any(other != path and other.name.casefold().startswith(start.casefold()) for other in among)
    return f"{start}*" if alone else glob.escape(path.name)


def _table(path: Path, columns: Mapping[str, str]) -> _Table:
    """Its header is the row that names the most roles, and of those the fullest."""
    finder = LogFinder(_checked({"columns": columns}), None)
    found: list[tuple[tuple[int, int], int, list[str], list[list[str]]]] = []
    for sheet in sheets(path, lambda cells: len(cells) > 1 and any(map(finder.claim, cells)), limits.MAX_LOG_BYTES):
        rows = [cells for _, cells in islice(sheet.rows, ROWS_SEEN)]
        for number, cells in enumerate(rows[: limits.HEADER_WITHIN]):
            worth = len({finder.claim(cell) for cell in cells if len(cell) < 200} - {None}), sum(map(bool, cells))
            found.append((worth, -len(found), cells, rows[number + 1 :]))
    _, _, headings, rows = max(found, default=((0, 0), 0, [], []))
    return _Table(path, headings, [dict(zip(headings, cells, strict=False)) for cells in rows if any(cells)])


def _checked(settings: Row) -> ExportSettings:
    return checked(ExportSettings, settings, under=("exports",))


def _roles(table: _Table, settings: Row) -> dict[str, str]:
    claims = LogFinder(_checked(settings), None).claims(table.headings)
    return {role: table.headings[found[0][1]] for role, found in claims.items()}


def _settings(table: _Table, columns: dict[str, str]) -> Row:
    settings: Row = {"columns": columns}
    if {"reading"} <= (roles := _roles(table, settings)).keys():
        table = _join(table, settings)
        roles = _roles(table, settings)
    if heading_key(roles.get("check", "")) == "label":  # a form's items are the things measured
        columns["unit"] = roles["check"]
    for role, words in (("store", _A_STORE), ("daypart", _A_DAYPART)):
        named = [
            h
            for h in table.headings
            if words.search(loose(h)) and h not in roles.values() and not COMMENT.search(loose(h))
        ]
        if (
            role not in roles
            and len(
                named := [h for h in named if role == "store" and not scale_in(h) or not table.mostly(h, _is_reading)]
            )
            == 1
        ):
            columns[role] = named[0]
    roles = _roles(table, settings)
    if skip := {h: list(values) for h in table.headings if (values := _withdrawn(table, h))}:
        settings["skip"] = skip
    if roles.keys().isdisjoint(("check", "unit")):
        settings |= _of_columns_or_a_probe(table, roles)
    times = [roles[role] for role in ("logged_at", "date", "time") if role in roles]
    if times and table.rows and not any(table.mostly(heading, _has_a_clock) for heading in times):
        settings["times"] = "none"
    return {key: value for key, value in settings.items() if value}


def _withdrawn(table: _Table, heading: str) -> list[str]:
    values = _SKIPPED.get(heading_key(heading), ())
    seen = set(map(loose, table.values(heading)))
    return [value for value in values if value in seen] if heading_key(heading) in _OF_ANYTHING else list(values)


def _is_reading(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) or yes_or_no(text) is not None


def _has_a_clock(text: str) -> bool:
    return bool(
        re.search(
            r"\d:\d\d(?<!00:00)|^\d{5}[.,]\d|^\d{10}|^0?[.,]\d|^\d{3,4}$|\d ?[ap]\.?m|\dt\d|^\d\d?[.h]\d\d$",
            text.casefold(),
        )
    )


def _of_columns_or_a_probe(table: _Table, roles: Mapping[str, str]) -> Row:
    taken = {heading for role, heading in roles.items() if role != "reading"}
    columns = [
        heading
        for heading in dict.fromkeys(table.headings)
        if heading not in taken
        and not _NO_READING.search(loose(heading.partition("(")[0]))
        and table.mostly(heading, _is_reading)
    ]
    fixed = {} if "store" in roles else {"store": ONE_STORE}
    if "reading" in roles and (columns == [roles["reading"]] or fixed):
        return {"fixed": fixed | {"unit": re.sub(r"[\W_]+", " ", table.path.stem).strip() or "probe"}}
    readings = {heading: _what_it_reads(heading) for heading in columns}
    return {"readings": readings, "fixed": fixed} if readings else {}


def _what_it_reads(heading: str) -> dict[str, str]:
    half = _HALF_OF_THE_DAY.search(heading)
    name = min(filter(None, possible_names(_HALF_OF_THE_DAY.sub("", heading))), key=len, default=heading)
    name = _ASKING.sub("", name).replace(",", "").replace(";", "").replace("_", " ") or heading
    return {"unit": name[:1].upper() + name[1:]} | ({"daypart": f"{half[1].upper()}M"} if half else {})


def _join(table: _Table, settings: Row) -> _Table:
    """With the files beside it that give it a time and a store's name, each by an id that the two share."""
    roles = _roles(table, settings)
    by_id = [heading for heading in table.headings if re.search(r"(?:\b|_|(?<=[a-z])(?=I))id$", heading, re.IGNORECASE)]
    whole = "store" in roles and not roles.keys().isdisjoint(("logged_at", "date", "time"))
    if whole or not by_id:
        return table
    beside = []
    for path in (
        path
        for path in sorted(table.path.parent.glob("[!.~]*"))
        if path.suffix.lower() in SUFFIXES and path != table.path
    ):
        with suppress(InputError):
            beside.append(_table(path, {}))
    for _ in range(MOST_JOINS):
        if (found := next(_lookups(table, beside), None)) is None:
            break
        lookup, on = found
        beside.remove(lookup)
        settings.setdefault("join", []).append({"file": lookup.path.name, "on": on})
        named = {h: f"{lookup.path.stem}.{h}" if h in table.headings else h for h in lookup.headings}
        by_key = {row.get(on): {named[h]: cell for h, cell in row.items()} for row in lookup.rows}
        table = _Table(
            table.path, [*table.headings, *named.values()], [row | by_key.get(row.get(on), {}) for row in table.rows]
        )
        if _A_STORE.search(loose(on)):
            names = [
                named[h]
                for h in lookup.headings
                if loose(h) == "name" or (_A_STORE.search(loose(h)) and "name" in loose(h))
            ]
            settings["columns"] |= {"store": names[0]} if names and "store" not in settings["columns"] else {}
    return table


def _lookups(table: _Table, beside: Iterable[_Table]) -> Iterator[tuple[_Table, str]]:
    """Those with one row for each value of an id of a form or a site, which the table repeats."""
    for lookup in beside:
        for on in (h for h in lookup.headings if h in table.headings and loose(h).endswith("id") and loose(h) != "id"):
            keys, used = lookup.values(on), table.values(on)
            of_a_form_or_site = re.search(
                r"audit|inspection|submission|form|response|visit|checklist", loose(on)
            ) or _A_STORE.search(loose(on))
            if of_a_form_or_site and len(set(keys)) == len(keys) and not set(keys).isdisjoint(used):
                yield lookup, on
