"""Finding a table's header, and which column holds what."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kit.chain.names import loose, nearest
from kit.errors import InputError
from kit.scales import scale_named


class Layout(NamedTuple):
    """`names` has each role's headings. Those before a semicolon are preferred to those after it."""

    what: str
    names: Mapping[str, str]
    required: tuple[str, ...]


class Header(NamedTuple):
    """`scale` and `utc` are what headings such as "Temp (°C)" and "Time (UTC)" declare."""

    cells: Sequence[str]
    columns: Mapping[str, int]
    scale: str = ""
    utc: bool = False


_STORE = (
    "store; store id, store no, store number, store code, site id, site code, location id, restaurant id, branch id;"
    "site, restaurant, branch, shop, outlet; location; store name, site name, location name, restaurant name"
)
LOG = Layout(
    "log rows",
    {
        "store": _STORE,
        "logged_at": "logged at; timestamp, date time, date and time, recorded at, completed at, taken at, checked at;"
        "logged, logged on, recorded, completed, completed on, when; submitted at, created at",
        "date": "date; log date, check date, date logged, date recorded, date completed, reading date; day",
        "time": "time; log time, check time, time logged, time recorded, time completed, reading time, time taken",
        "check": "check; check name, check type, check id, check code; task, task name, question, test; item, type",
        "unit": "equipment, equipment id, asset, asset id, appliance; unit; unit id, unit code;"
        "unit name, equipment name, asset name",
        "reading": "reading; value, reading value, measurement, measured value, temperature, temp;"
        "result, answer, response",
        "scale": "scale; uom, unit of measure, unit of measurement, reading unit, temp unit, temperature unit; units",
        "entry": "entry; entry id, entry no, entry number, record id, log id, reading id; id, ref, reference",
        "daypart": "daypart; shift, period, meal period",
        "comment": "comment; comments, note, notes, remark, remarks",
        "recorder": "recorder",
    },
    ("store", "check", "reading"),
)
NOTES = Layout(
    "notes",
    {
        "store": _STORE,
        "week": "week; week start, week starting, week of, week commencing, week beginning, week ending, wc; date, day",
        "note": "note; notes, note text, text, comment, comments, remark, remarks, message",
    },
    ("store", "week", "note"),
)
STORES = Layout(
    "stores",
    {
        "store": f"{_STORE}; id",
        "area": "area; district; region",
        "pattern": "pattern; trading pattern",
        "timezone": "timezone; tz",
        "closed": "closed; closed days, closed on",
        "opens": "opens; opened, opening date",
        "closes": "closes; closing date",
        "aliases": "aliases; alias",
    },
    ("store",),
)
FACTS = Layout(
    "facts",
    {
        "store": _STORE,
        "fact": "fact; kind, type",
        "what": "what",
        "unit": "unit; equipment",
        "dayparts": "dayparts; daypart",
        "minutes": "minutes fast; minutes",
        "entry": "entry; entry id",
        "bulletin": "bulletin; row",
        "from": "from; first day, start, start date; date, day",
        "to": "to; last day, end, end date",
    },
    ("store", "fact"),
)
ANSWERS = Layout(
    "answers",
    {role: role for role in ("store", "week", "answer", "what", "from", "to", "about", "key", "suggested")},
    ("store", "week", "answer"),
)


@lru_cache(2**12)
def heading_key(text: str) -> str:
    return loose(text.replace("#", " no")).replace(" ", "")


class HeaderFinder:
    """Says of a row whether it is a header. `mapping` gives a role the user's own heading, or `none`."""

    def __init__(self, layout: Layout, mapping: Mapping[str, str] | None = None) -> None:
        self.layout, self.mapping = layout, mapping or {}
        self._ranks: dict[str, tuple[str, int]] = {
            heading_key(name): (role, rank)
            for role, names in layout.names.items()
            for rank, tier in enumerate(names.split(";"))
            for name in tier.split(",")
            if loose(self.mapping.get(role, "")) != "none"
        } | {heading_key(name): (role, -1) for role, name in self.mapping.items() if loose(name) != "none"}
        self._closest: tuple[int, Sequence[str], list[str]] = (0, (), list(layout.required))

    def _role(self, cell: str) -> tuple[str, int] | None:
        bare = re.sub(r"\s*[(\[].*[)\]]\s*$|[ _](?:utc|local|°?[cf])$", "", cell.strip(), flags=re.IGNORECASE)
        return self._ranks.get(heading_key(cell)) or self._ranks.get(heading_key(bare))

    def find(self, cells: Sequence[str]) -> Header | None:
        """Raises InputError where two columns have an equal claim to a role."""
        claims: dict[str, list[tuple[int, int]]] = {}
        for index, cell in enumerate(cells):
            if 0 < len(cell) < 200 and (claim := self._role(cell)):
                claims.setdefault(claim[0], []).append((claim[1], index))
        if missing := [role for role in self.layout.required if role not in claims]:
            if len(claims) > self._closest[0]:
                self._closest = len(claims), cells, missing
            return None
        columns = {}
        for role, found in claims.items():
            found.sort()
            if len(found) > 1 and found[0][0] == found[1][0]:
                both = " and ".join(repr(cells[index]) for _, index in found[:2])
                raise InputError(f"the columns {both}, either of which could be the {role}", self._remedy(role))
            columns[role] = found[0][1]
        return self._log_header(cells, columns) if self.layout is LOG else Header(cells, columns)

    def _log_header(self, cells: Sequence[str], columns: dict[str, int]) -> Header:
        if "date" in columns and "time" in columns:
            stamp = cells[columns["logged_at"]] if "logged_at" in columns else ""
            if stamp and self._role(stamp) in (("logged_at", -1), ("logged_at", 0)) and "time" not in self.mapping:
                del columns["date"], columns["time"]
            else:
                columns["logged_at"] = columns.pop("date")
        elif "logged_at" in columns:
            if "time" in columns and "time" not in self.mapping:
                del columns["time"]
        elif "date" in columns or "time" in columns:
            columns["logged_at"] = columns.pop("date" if "date" in columns else "time")
        else:
            raise InputError(
                "no column of dates and clock times", f"logged_at, or date and time; {self._remedy('time')}"
            )
        # Beside an "Equipment" column, "Unit" is the unit of measure.
        for index, cell in enumerate(cells):
            if heading_key(cell) == "unit" and columns.get("unit", index) != index and "unit" not in self.mapping:
                columns.setdefault("scale", index)
        scale = re.search(r"[(\[ _°]((?:deg ?|°)?[cf]|celsius|fahrenheit)[)\]]?\s*$", cells[columns["reading"]], re.I)
        times = " ".join(loose(cells[columns[role]]) for role in ("logged_at", "time") if role in columns)
        return Header(cells, columns, scale_named(scale[1]) if scale else "", bool({"utc", "gmt"} & {*times.split()}))

    def _remedy(self, role: str) -> str:
        if self.layout is not LOG:
            return f"one column headed {role!r}"
        return f"a heading named in chain.yml, as in `exports: {{columns: {{{role}: Your Heading}}}}`"

    def not_found(self, file: str) -> InputError:
        _, cells, missing = self._closest
        if not cells:
            return InputError(f"no header of a table of {self.layout.what}", f"columns {', '.join(missing)}", file)
        role, headings = missing[0], [cell[:40] for cell in cells[:30] if cell]
        if role in self.mapping:
            return InputError(f"no column {self.mapping[role]!r}", nearest(self.mapping[role], headings), file)
        return InputError(f"no column for the {role} among {', '.join(headings)}", self._remedy(role), file)
