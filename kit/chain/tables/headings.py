"""Finding a table's header, and which column holds what."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.names import loose, nearest

Claims = dict[str, list[tuple[int, int]]]  # each role's ranks and columns


class TableKind(NamedTuple):
    """`names` has each role's headings. Those before a semicolon are preferred to those after it."""

    what: str
    names: Mapping[str, str]
    required: tuple[str, ...]
    either: tuple[str, ...] = ()  # at least one of which is required


class Header(NamedTuple):
    """`columns` has each role's column. `lesser` has the others that claim a role, the best first."""

    cells: Sequence[str]
    columns: Mapping[str, int]
    lesser: Mapping[str, Sequence[int]] = {}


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
        "logged, logged on, recorded, completed, completed on, when; conducted on, conducted at;"
        "submitted at, created at",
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
        "zone": "timezone, tz; utc offset, gmt offset, timezone offset, tz offset",
        "recorder": "recorder",
    },
    ("store", "check", "reading"),
)
NOTES = TableKind(
    "notes",
    {
        "store": _STORE,
        "week": "week; week start, week starting, week of, week commencing, week beginning, week ending, wc",
        "date": "date; day; note date, date written, written, written on, written at, timestamp, created at, logged at",
        "note": "note; notes, note text, text, comment, comments, remark, remarks, message",
    },
    ("store", "note"),
    either=("week", "date"),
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
_HIDDEN = ("key", "suggested", "words", "origin")
ANSWERS = TableKind(
    "answers",
    {role: role for role in ("store", "week", "answer", "what", "from", "to", "why", "by", "about", *_HIDDEN)},
    ("store", "week", "answer"),
)


@lru_cache(2**12)
def heading_key(text: str) -> str:
    return loose(text.replace("#", " no")).replace(" ", "")


class HeaderFinder:
    """Says of a row whether it is a header. `mapping` gives a role the user's own heading, or `none`."""

    def __init__(self, kind: TableKind, mapping: Mapping[str, str] | None = None) -> None:
        self.kind, self.mapping = kind, mapping or {}
        self._ranks: dict[str, tuple[str, int]] = {
            heading_key(name): (role, rank)
            for role, names in kind.names.items()
            for rank, tier in enumerate(names.split(";"))
            for name in tier.split(",")
            if loose(self.mapping.get(role, "")) != "none"
        } | {heading_key(name): (role, -1) for role, name in self.mapping.items() if loose(name) != "none"}
        self._closest: tuple[int, Sequence[str], list[str]] = (0, (), list(kind.required))

    def rank(self, heading: str) -> tuple[str, int] | None:
        """The role that a heading claims, and how strongly: the lower, the stronger."""
        bare = re.sub(r"\s*[(\[].*[)\]]\s*$", "", heading)
        return self._ranks.get(heading_key(heading)) or self._ranks.get(heading_key(bare))

    def also(self, role: str, heading: str) -> None:
        self._ranks.setdefault(heading_key(heading), (role, 9))

    def claim(self, heading: str) -> str | None:
        return role[0] if (role := self.rank(heading)) else None

    def find(self, cells: Sequence[str]) -> Header | None:
        """Raises InputError where two columns have an equal claim to a role."""
        claims = self.claims(cells)
        if missing := self._missing(cells, claims):
            if len(claims) > self._closest[0]:
                self._closest = len(claims), cells, missing
            return None
        for role, found in claims.items():
            if len(found) > 1 and found[0][0] == found[1][0] and role != "comment":
                both = " and ".join(repr(cells[index]) for _, index in found[:2])
                raise InputError(f"the columns {both}, either of which could be the {role}", self._remedy(role))
        lesser = {role: [index for _, index in found[1:]] for role, found in claims.items()}
        return Header(cells, {role: found[0][1] for role, found in claims.items()}, lesser)

    def claims(self, cells: Sequence[str]) -> Claims:
        claims: Claims = {}
        for index, cell in enumerate(cells):
            if 0 < len(cell) < 200 and (claim := self.rank(cell)):
                claims.setdefault(claim[0], []).append((claim[1], index))
        return {role: sorted(found) for role, found in claims.items()}

    def _missing(self, cells: Sequence[str], claims: Claims) -> list[str]:
        missing = [role for role in self.kind.required if role not in claims]
        return [*missing, *self.kind.either[:1]] if claims.keys().isdisjoint(self.kind.either) else missing

    def _remedy(self, *roles: str) -> str:
        return " and ".join(f"one column headed {role!r}" for role in roles)

    def is_data(self, cells: Sequence[str], by_role: Mapping[str, str]) -> bool:
        """Whether a row has what a total or a footer would lack. A footer stands in the first column."""
        said = [text for role, text in by_role.items() if role != "store" and text and not text.isdecimal()]
        return bool(said) and said != list(cells[:1])

    @property
    def closeness(self) -> int:
        return self._closest[0]

    def not_found(self, file: str) -> InputError:
        _, cells, missing = self._closest
        if not cells:
            return InputError(f"no header of a table of {self.kind.what}", f"columns {', '.join(missing)}", file)
        role, headings = missing[0], [cell[:40] for cell in cells[:30] if cell]
        if role in self.mapping:
            return InputError(f"no column {self.mapping[role]!r}", nearest(self.mapping[role], headings), file)
        what = "of dates and clock times" if role == "time" else f"for the {' or the '.join(missing)}"
        return InputError(f"no column {what} among {', '.join(headings)}", self._remedy(*missing), file)
