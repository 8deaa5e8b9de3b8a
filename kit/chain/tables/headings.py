"""Finding a table's header, and which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.names import loose, nearest
from kit.base.scales import scale_named


class TableKind(NamedTuple):
    """`names` has each role's headings. Those before a semicolon are preferred to those after it."""

    what: str
    names: Mapping[str, str]
    required: tuple[str, ...]


class Header(NamedTuple):
    """`scale` and `utc` are what headings such as "Temp (°C)" and "Time (UTC)" declare.

    `comments` are the columns of comments after the first, and `answers` those with a lesser claim to the reading.
    """

    cells: Sequence[str]
    columns: Mapping[str, int]
    scale: str = ""
    utc: bool = False
    comments: Sequence[int] = ()
    answers: Sequence[int] = ()

    @property
    def passed_over(self) -> list[str]:
        taken = {*self.columns.values(), *self.comments}
        return [cell for index, cell in enumerate(self.cells) if cell and index not in taken]


def _joined(firsts: str, seconds: str) -> str:
    return ", ".join(f"{first} {second}" for first in firsts.split() for second in seconds.split())


_PLACES, _IDS = "site restaurant branch shop outlet location", "id no num nbr number code ref"
_STORE = (
    f"store; {_joined('store', _IDS)}; {_joined(_PLACES, _IDS)}; site, restaurant, branch, shop, outlet; location;"
    f"{_joined('store ' + _PLACES, 'name')}"
)
LOG = TableKind(
    "log rows",
    {
        "store": _STORE,
        "logged_at": "logged at; timestamp, date time, date and time, recorded at, completed at, taken at, checked at;"
        "logged, logged on, recorded, completed, completed on, when; submitted at, created at",
        "date": "date; log date, check date, date logged, date recorded, date completed, reading date;"
        f"{_joined('logged recorded completed completion entry', 'date')}; day",
        "time": "time; log time, check time, time logged, time recorded, time completed, reading time, time taken;"
        f"{_joined('local logged recorded completed completion entry', 'time')}",
        "check": "check; check name, check type, check id, check code; task, task name, question, test, check item,"
        "checklist item; item, type",
        "unit": "equipment, equipment id, asset, asset id, appliance; unit; unit id, unit code;"
        "unit name, equipment name, asset name",
        "reading": "reading; value, reading value, measurement, measured value, temperature, temp;"
        "temp reading, temperature reading, recorded value, readings, actual; result, answer, response",
        "scale": "scale; uom, unit of measure, unit of measurement, reading unit, temp unit, temperature unit; units",
        "entry": "entry; entry id, entry no, entry number, record id, log id, reading id; id, ref, reference",
        "daypart": "daypart; shift, period, meal period",
        "comment": "comment; comments, note, notes, remark, remarks",
        "recorder": "recorder",
    },
    ("store", "check", "reading"),
)
NOTES = TableKind(
    "notes",
    {
        "store": _STORE,
        "week": "week; week start, week starting, week of, week commencing, week beginning, week ending, wc; date, day",
        "note": "note; notes, note text, text, comment, comments, remark, remarks, message",
    },
    ("store", "week", "note"),
)
STORES = TableKind(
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
        "from": "from",
    },
    ("store",),
)
FACTS = TableKind(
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
ANSWERS = TableKind(
    "answers",
    {role: role for role in ("store", "week", "answer", "what", "from", "to", "about", "key", "suggested")},
    ("store", "week", "answer"),
)


_COMMENTS = re.compile(r"\b(?:comment|note|remark)s?$")
_SCALE = r"(?:[(\[ _,/]+|(?=°))(?:in )?(?:deg(?:rees?)?[. _]*|° ?)?([cf]|celsius|centigrade|fahrenheit)[)\]]?$"


def _plain(heading: str) -> str:
    """With one spelling of the degree sign, and TempC as Temp C."""
    signed = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", heading.strip()))
    return re.sub(r"(?<=[a-z])(?=(?:Deg)?[CF]$)", " ", signed)


@lru_cache(2**12)
def heading_key(text: str) -> str:
    return loose(text.replace("#", " no")).replace(" ", "")


class HeaderFinder:
    """Says of a row whether it is a header. `mapping` gives a role the user's own heading, or `none`."""

    def __init__(self, layout: TableKind, mapping: Mapping[str, str] | None = None) -> None:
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
        bare = re.sub(r"\s*[(\[].*[)\]]\s*$|[ _](?:utc|local)$|" + _SCALE, "", _plain(cell), flags=re.IGNORECASE)
        role = self._ranks.get(heading_key(cell)) or self._ranks.get(heading_key(bare))
        if role is None and self.layout is LOG and "comment" not in self.mapping and _COMMENTS.search(loose(cell)):
            return "comment", 9
        return role

    def also(self, role: str, heading: str) -> None:
        self._ranks.setdefault(heading_key(heading), (role, 9))

    def claim(self, heading: str) -> str | None:
        return role[0] if (role := self._role(heading)) else None

    def find(self, cells: Sequence[str]) -> Header | None:
        """Raises InputError where two columns have an equal claim to a role."""
        claims: dict[str, list[tuple[int, int]]] = {}
        for index, cell in enumerate(cells):
            if 0 < len(cell) < 200 and (claim := self._role(cell)):
                claims.setdefault(claim[0], []).append((claim[1], index))
        missing = [role for role in self.layout.required if role not in claims]
        if self.layout is LOG and not {"logged_at", "date", "time"} & claims.keys():
            missing.append("time")
        if missing:
            if len(claims) > self._closest[0]:
                self._closest = len(claims), cells, missing
            return None
        columns = {}
        for role, found in claims.items():
            found.sort()
            if len(found) > 1 and found[0][0] == found[1][0] and role != "comment":
                both = " and ".join(repr(cells[index]) for _, index in found[:2])
                raise InputError(f"the columns {both}, either of which could be the {role}", self._remedy(role))
            columns[role] = found[0][1]
        if self.layout is not LOG:
            return Header(cells, columns)
        lesser = {role: [i for _, i in claims.get(role, [])[1:]] for role in ("comment", "reading")}
        comments = [] if "comment" in self.mapping else lesser["comment"]
        return self._log_header(cells, columns)._replace(comments=comments, answers=lesser["reading"])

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
        else:
            columns["logged_at"] = columns.pop("date" if "date" in columns else "time")
        # Beside an "Equipment" column, "Unit" is the unit of measure.
        for index, cell in enumerate(cells):
            if heading_key(cell) == "unit" and columns.get("unit", index) != index and "unit" not in self.mapping:
                columns.setdefault("scale", index)
        scale = re.search(_SCALE, _plain(cells[columns["reading"]]), re.IGNORECASE)
        times = " ".join(loose(cells[columns[role]]) for role in ("logged_at", "time") if role in columns)
        return Header(cells, columns, scale_named(scale[1]) if scale else "", bool({"utc", "gmt"} & {*times.split()}))

    def _remedy(self, *roles: str) -> str:
        if self.layout is not LOG:
            return " and ".join(f"one column headed {role!r}" for role in roles)
        pairs = ", ".join(f"{role}: Your Heading" for role in roles)
        return f"a heading named in chain.yml, as in `exports: {{columns: {{{pairs}}}}}`"

    @property
    def nearly_found(self) -> bool:
        """Whether some row had a log's headings but for one. A mere "Type" or "Item" is common in other tables."""
        _, cells, missing = self._closest
        vague = ("check", 3) in map(self._role, cells)
        return missing in (["store"], ["check"]) or (missing == ["reading"] and not vague)

    @property
    def closeness(self) -> int:
        return self._closest[0]

    def not_found(self, file: str) -> InputError:
        _, cells, missing = self._closest
        if not cells:
            return InputError(f"no header of a table of {self.layout.what}", f"columns {', '.join(missing)}", file)
        role, headings = missing[0], [cell[:40] for cell in cells[:30] if cell]
        if role in self.mapping:
            return InputError(f"no column {self.mapping[role]!r}", nearest(self.mapping[role], headings), file)
        if role == "time":
            return InputError(
                f"no column of dates and clock times among {', '.join(headings)}", self._remedy(role), file
            )
        found = f"no column for the {' or the '.join(missing)} among {', '.join(headings)}"
        return InputError(found, self._remedy(*missing), file)
