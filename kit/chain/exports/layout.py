"""A log's layout: which of its columns hold readings, and of what. A long log has one, and a wide log has several."""

import re
from collections.abc import Container, Mapping, Sequence
from datetime import tzinfo
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.names import loose
from kit.base.readings import yes_or_no
from kit.chain.config.chain import Chain
from kit.chain.config.exports import FileSettings
from kit.chain.exports.headings import COMMENT, bare_forms, possible_names, scale_in, zone_in
from kit.chain.exports.rival_columns import Rivals, marks_in
from kit.chain.tables.headings import LOG, Claims, Header, HeaderFinder, heading_key
from kit.chain.tables.joins import FAULT

_TIMES = ("logged_at", "date", "time")
# Headings that mean something else as often. One is taken only where no column has any of the roles beside it.
_LAST_RESORTS = {
    **dict.fromkeys(("datesubmitted", "submissiondate", "submittedon", "submissiontime"), ("logged_at", _TIMES)),
    **dict.fromkeys(("auditsite", "sitelabel"), ("store", ("store",))),
    "label": ("check", ("check", "unit")),
}
_LAST = 8  # their rank
_IDS_OF_A_FORM = ("submissionid", "responseid")
_IN_FULL = re.compile(r":|\d[-/. ]\w+[-/., ]+\d{2}|\d{5}")  # a time or a date, and not a count
_VAGUE = ("check", 3)  # "Type" and "Item" head all sorts of columns


class ReadingColumn(NamedTuple):
    """`given` has the roles that its heading or chain.yml fills. In a long log it has no `name`."""

    place: int
    name: str = ""
    given: Mapping[str, str] = {}
    comments: Sequence[int] = ()

    @property
    def id_suffix(self) -> str:
        return "/" + re.sub(r"[^\w.]+", "-", self.name).strip("-")


class Layout(NamedTuple):
    """`form_comments` are about a wide row's readings together. `answers` hold those of yes/no checks in a long log.

    `scale` and `zone` are what headings such as "Temp (°C)" and "Time (UTC)" declare.
    """

    headings: Sequence[str]
    columns: Mapping[str, int]
    readings: Sequence[ReadingColumn]
    form_comments: Sequence[int]
    answers: Sequence[int]
    skip: Mapping[int, Sequence[str]]
    scale: str
    zone: tzinfo | None
    rivals: Rivals = Rivals()

    @property
    def passed_over(self) -> list[str]:
        taken = {*self.columns.values(), *self.form_comments, *self.skip}
        taken |= {index for column in self.readings for index in (column.place, *column.comments)}
        return [cell for index, cell in enumerate(self.headings) if cell and cell != FAULT and index not in taken]

    def skipped_for(self, row: Sequence[str]) -> str:
        """The cell for which `skip` sets the row aside, if any."""
        for index, values in self.skip.items():
            if index < len(row) and any(_same_value(row[index], value) for value in values):
                return f"{self.headings[index]} is {row[index]}"
        return ""


@lru_cache(2**12)
def _same_value(cell: str, value: str) -> bool:
    """TRUE, 1 and yes are one value."""
    return loose(cell) == loose(value) or (loose(value) in ("true", "false") and yes_or_no(cell) == yes_or_no(value))


class LogFinder(HeaderFinder):
    """Finds a log's header, long or wide. With no chain, only `readings` makes a column one of readings."""

    def __init__(self, settings: FileSettings, chain: Chain | None, more: Mapping[str, str] | None = None) -> None:
        super().__init__(LOG, {**settings.columns, **(more or {})})
        self.settings, self.chain = settings, chain
        self._listed = {heading_key(heading): each for heading, each in settings.readings.items()}
        self._fixed = settings.fixed.model_dump(exclude_defaults=True)

    def rank(self, heading: str) -> tuple[str, int] | None:
        if heading_key(heading) in self._listed:
            return None
        role = next(filter(None, (self._ranks.get(heading_key(form)) for form in bare_forms(heading))), None)
        if role is None and "comment" not in self.mapping and _is_comment(heading):
            return "comment", 9
        return role

    def claims(self, cells: Sequence[str]) -> Claims:
        claims = super().claims(cells)
        for index, cell in enumerate(cells):
            role, unless = _LAST_RESORTS.get(heading_key(cell), ("", ()))
            rivals = [claim for each in unless for claim in claims.get(each, ()) if (each, claim[0]) != _VAGUE]
            if role and role not in self.mapping and not self.rank(cell) and not rivals:
                vague = [(9, other) for _, other in claims.get(role, ())]
                claims[role] = [(_LAST, index), *vague[:1]]
        if "unit" in self.mapping and "check" in claims and heading_key(cells[claims["check"][0][1]]) == "type":
            del claims["check"]  # a form's kind of question
        if self.is_wide(cells, claims):
            claims.pop("reading", None)
            claims["check"] = [claim for claim in claims.get("check", ()) if claim[0] < _VAGUE[1]]
            ids = [(_LAST, n) for n, cell in enumerate(cells) if heading_key(cell) in _IDS_OF_A_FORM]
            claims["entry"] = claims.get("entry") or ([] if "entry" in self.mapping else ids[:1])
        return {role: found for role, found in claims.items() if found}

    def is_wide(self, cells: Sequence[str], claims: Container[str]) -> bool:
        if any(heading_key(cell) in self._listed for cell in cells if cell):
            return True
        named = any(role in claims or role in self._fixed for role in ("check", "unit"))
        return not ("reading" in claims and named) and any(map(self._named_by, cells))

    def _missing(self, cells: Sequence[str], claims: Claims) -> list[str]:
        have = {*claims, *self._fixed}
        have |= {"check", "reading"} if self.is_wide(cells, claims) else {"check"} if "unit" in have else set()
        missing = [role for role in LOG.required if role not in have]
        return missing if have.intersection(_TIMES) else [*missing, "time"]

    def find(self, cells: Sequence[str]) -> Header | None:
        if (header := super().find(cells)) is None:
            return None
        columns = dict(header.columns)
        if "date" in columns and "time" in columns:
            stamp = cells[columns["logged_at"]] if "logged_at" in columns else ""
            if stamp and self.rank(stamp) in (("logged_at", -1), ("logged_at", 0)) and "time" not in self.mapping:
                del columns["date"], columns["time"]
            else:
                columns["logged_at"] = columns.pop("date")
        elif "logged_at" in columns:
            if "time" in columns and "time" not in self.mapping:
                del columns["time"]
        else:
            columns["logged_at"] = columns.pop("date" if "date" in columns else "time")
        if self.settings.times == "none" and "date" in columns:  # the day that it is for, not when it was typed up
            columns["logged_at"] = columns.pop("date")
        # Beside an "Equipment" column, "Unit" is the unit of measure.
        for index, cell in enumerate(cells):
            if heading_key(cell) == "unit" and columns.get("unit", index) != index and "unit" not in self.mapping:
                columns.setdefault("scale", index)
        return header._replace(columns=columns)

    def layout(self, header: Header) -> Layout:
        cells, columns = header.cells, dict(header.columns)
        comments = [columns.pop("comment")] if "comment" in columns else []
        comments += [] if "comment" in self.mapping else header.lesser.get("comment", ())
        fixed = {role: text for role, text in self._fixed.items() if role not in columns}
        if "reading" in columns:
            readings, comments = [ReadingColumn(columns.pop("reading"), "", fixed, comments)], []
        else:
            readings = self._wide_columns(cells, set(columns.values()), comments, fixed)
            comments = [n for n in comments if all(n not in column.comments for column in readings)]
        zones = (zone_in(cells[columns[role]]) for role in ("time", "logged_at") if role in columns)
        scale = "" if readings[0].name else scale_in(cells[readings[0].place])
        answers = header.lesser.get("reading", ())
        skip, zone = self._skip(cells), next(filter(None, zones), None)
        if zone or self.settings.timezone:  # a column of zones is then that of the stores, and not of the times
            columns.pop("zone", None)
        return Layout(cells, columns, readings, comments, answers, skip, scale, zone, Rivals((), marks_in(cells, skip)))

    def _skip(self, cells: Sequence[str]) -> dict[int, Sequence[str]]:
        """A file need not have every column of `skip`. But one that is nearly there is a slip, and would keep rows."""
        places = {heading_key(cell): index for index, cell in reversed(list(enumerate(cells)))}
        for heading in (heading for heading in self.settings.skip if heading_key(heading) not in places):
            if close := get_close_matches(heading_key(heading), places, 1, 0.85):
                raise InputError(
                    f"no column {heading!r}, which `skip` names", f"{cells[places[close[0]]]!r}, the nearest"
                )
        return {
            places[key]: values
            for heading, values in self.settings.skip.items()
            if (key := heading_key(heading)) in places
        }

    def _wide_columns(
        self, cells: Sequence[str], taken: set[int], comments: Sequence[int], fixed: Mapping[str, str]
    ) -> list[ReadingColumn]:
        columns: list[ReadingColumn] = []
        for index, cell in enumerate(cells):
            listed = self._listed.get(heading_key(cell)) if cell else None
            given = {} if index in taken or index in comments else self._named_by(cell)
            if listed:
                own = listed.model_dump(exclude_defaults=True, exclude={"comment"})
                given = own if own.keys() & {"unit", "check"} else given | own
                if not {*given, *fixed} & {"unit", "check"}:
                    raise InputError(f"no unit or check for the column {cell[:80]!r}", "one under `exports.readings`")
            if listed or given:
                scale = {"scale": scale} if (scale := scale_in(cell)) else {}
                again = sum(column.name == cell for column in columns)
                columns.append(
                    ReadingColumn(index, f"{cell} {index + 1}" if again else cell, {**fixed, **scale, **given})
                )
        owners = {index: self._owner(index, cells, columns, comments) for index in range(len(cells))}
        return [c._replace(comments=[n for n, owner in owners.items() if owner == c.place]) for c in columns]

    def _named_by(self, heading: str) -> dict[str, str]:
        """The unit or check that a heading names, and any daypart beside it, as in "Cold rail AM"."""
        if self.chain is None or not 0 < len(heading) < 200 or self.claim(heading) not in (None, "reading"):
            return {}
        names = {"unit": self.chain.unit_names, "check": self.chain.check_names}
        forms = possible_names(heading)
        for form in forms:
            if role := next((role for role in names if names[role].knows(form)), None):
                return {role: form}
        for words in (re.split(r"[\s_]+|\s*[-:,/()]\s*", form.strip("()")) for form in forms):
            for cut in range(1, len(words)):
                head, tail = " ".join(words[:cut]).strip(), " ".join(words[cut:]).strip()
                for what, daypart in ((head, tail), (tail, head)):
                    if self.chain.daypart_names.knows(daypart) and (named := self._named_by(what)):
                        return named | {"daypart": daypart}
        return {}

    def _owner(
        self, index: int, cells: Sequence[str], columns: Sequence[ReadingColumn], comments: Sequence[int]
    ) -> int | None:
        """The column of readings whose comments these are: by `readings`, by its name, or by standing beside it."""
        for column in columns:
            listed = self._listed.get(heading_key(cells[column.place]))
            if listed and listed.comment and heading_key(listed.comment) == heading_key(cells[index]):
                return column.place
        if index not in comments:
            return None
        rest = re.sub(r"^(?:for|on|of) |(?:^| )(?:if|any)\b.*", "", COMMENT.sub("", loose(cells[index])).strip())
        named = [c for c in columns if rest and rest in map(loose, [*possible_names(c.name), c.given.get("unit", "")])]
        named = named or [c for c in columns if rest and self._same_thing(self._named_by(rest), c.given)]
        if named:
            return max(named, key=lambda column: (column.place < index, column.place)).place
        after = [n for n in comments if any(column.place == n - 1 for column in columns)]
        return (
            index - 1
            if index in after and (len(after) > 1 or index - 1 != columns[-1].place or len(columns) == 1)
            else None
        )

    def _same_thing(self, one: Mapping[str, str], other: Mapping[str, str]) -> bool:
        unit = self.chain.unit_names.find if self.chain else str
        return "unit" in one and "unit" in other and unit(one["unit"]) == unit(other["unit"]) is not None

    def is_data(self, cells: Sequence[str], by_role: Mapping[str, str]) -> bool:
        when = by_role["logged_at"] + by_role.get("time", "")
        timed = any(map(str.isdigit, when)) if self.settings.times == "none" else _IN_FULL.search(when) is not None
        return timed and by_role.get("check", "a column's") != ""

    def _remedy(self, *roles: str) -> str:
        pairs = ", ".join(f"{role}: Your Heading" for role in roles)
        remedy = f"a heading named in chain.yml, as in `exports: {{columns: {{{pairs}}}}}`"
        others = {"reading": "`readings` for a column to each question", "time": "`join` where it is in another file"}
        others |= dict.fromkeys(("store", "check"), "`fixed` where the whole file is of one store or unit")
        return ", or ".join([remedy, *dict.fromkeys(others[role] for role in roles if role in others)])

    @property
    def nearly_found(self) -> bool:
        """Whether some row had a log's headings but for one."""
        _, cells, missing = self._closest
        claims = set(map(self.rank, cells))
        named = any(claim and claim[0] == "check" and claim != _VAGUE for claim in claims)
        return missing in (["store"], ["check"]) or (missing == ["reading"] and named)


def _is_comment(heading: str) -> bool:
    """ "Manager comments", and "Corrective action (Cold rail)". "Delivery note number" is none."""
    words = re.sub(r" ?\d+$", "", loose(heading))
    found = list(COMMENT.finditer(words))
    set_off = re.match(r"\s*[a-z ]+?\s*(?:[-–:(\[]|\b(?:for|on|if)\b)", heading.casefold())
    return bool(found) and (
        found[-1].end() == len(words) or "action" in found[0][0] or (found[0].start() == 0 and bool(set_off))
    )
