"""The `exports` section of chain.yml: how a chain's own files are to be read."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Field, field_validator

from kit.base.dates import DATE_ORDERS
from kit.base.names import Names, nearest
from kit.base.readings import DECIMAL_MARKS
from kit.base.validation import mistake
from kit.chain.config.values import Listed, Named, Section, Words, Zone, one_of, read_with
from kit.chain.tables.headings import LOG

_SHORT_ORDERS = zip(("dmy", "mdy", "ymd", "day first", "month first"), DATE_ORDERS * 2, strict=False)
_ORDERS = Names(DATE_ORDERS, _SHORT_ORDERS)

DateOrder = Annotated[str, read_with(lambda text, _: one_of(text, _ORDERS))]
DecimalMark = Annotated[str, read_with(lambda text, _: DECIMAL_MARKS[one_of(text, DECIMAL_MARKS)])]


class ReadingSetting(Section):
    """What a column of readings is of. `comment` is the heading of its own comments."""

    unit: Words = ""
    check: Words = ""
    daypart: Words = ""
    scale: Words = ""
    comment: Words = ""


class Join(Section):
    file: Words
    on: Words


class Fixed(Section):
    store: Words = ""
    check: Words = ""
    unit: Words = ""


class FileSettings(Section):
    columns: Named[Words] = {}
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    timezone: Zone | None = None
    sheets: Listed[Words] = ()
    other_stores: Listed[Words] = ()
    readings: Named[ReadingSetting] = {}
    join: Listed[Join] = ()
    skip: Named[Listed[Words]] = {}
    times: Annotated[str, read_with(lambda text, _: one_of(text, ("clock", "none")))] = "clock"
    fixed: Fixed = Field(default_factory=Fixed)

    @field_validator("columns")
    @classmethod
    def _by_role(cls, columns: dict[str, str]) -> dict[str, str]:
        by_role: dict[str, str] = {}
        for given, heading in columns.items():
            role = re.sub("[ -]", "_", given.casefold())
            if role not in LOG.names:
                raise mistake(f"the key {given[:60]!r}", nearest(given, LOG.names))
            if role in by_role:
                raise mistake(f"the key {role!r} twice", "each key once")
            if heading:
                by_role[role] = heading
        return by_role


class MatchedSettings(FileSettings):
    match: Listed[Words]

    def matches(self, path: Path) -> bool:
        """By the file's name, or by the end of its path where the pattern names a folder."""
        return any(PurePosixPath(path.as_posix().casefold()).match(pattern.casefold()) for pattern in self.match)


class ExportSettings(FileSettings):
    files: Listed[MatchedSettings] = ()

    def of(self, path: Path) -> FileSettings:
        """With those of each entry of `files` that matches, in order. Mappings are added to, and the rest replaced."""
        settings: FileSettings = self
        for entry in (entry for entry in self.files if entry.matches(path)):
            given = {name: getattr(entry, name) for name in entry.model_fields_set - {"match"}}
            given |= {name: getattr(settings, name) | value for name, value in given.items() if isinstance(value, dict)}
            given["fixed"] = settings.fixed.model_copy(update=entry.fixed.model_dump(exclude_defaults=True))
            settings = settings.model_copy(update=given)
        return settings

    def sections(self) -> Iterator[tuple[tuple[str | int, ...], FileSettings]]:
        """Each with its keys in chain.yml."""
        yield ("exports",), self
        yield from ((("exports", "files", number), entry) for number, entry in enumerate(self.files))
