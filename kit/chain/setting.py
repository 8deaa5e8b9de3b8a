"""One value of chain.yml together with its key, so that a mistake is reported where it is."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from kit.chain.moments import WEEKDAYS, read_clock, read_date, weekday_named
from kit.chain.names import Names, nearest, tidy
from kit.chain.readings import yes_or_no
from kit.errors import InputError
from kit.week import DAY

T = TypeVar("T")
UNDECLARED = "DECLARE"  # what `kit init` leaves where only the user knows the value
_EMPTY = (None, "", "~", "null")


class Setting(NamedTuple):
    value: Any
    key: str
    file: str
    line: int | None = None

    def __bool__(self) -> bool:
        return self.value not in _EMPTY

    def error(self, found: str, expected: str) -> InputError:
        return InputError(f"{self.key}: {found}" if self.key else found, expected, self.file, self.line)

    def _child(self, name: str, value: Any) -> "Setting":
        return Setting(value, f"{self.key}.{name}" if self.key else name, self.file, self.line)

    def named(self) -> dict[str, "Setting"]:
        """A mapping whose keys are the user's own names."""
        if not self:
            return {}
        if not isinstance(self.value, dict):
            raise self.error("a list" if isinstance(self.value, list) else repr(self.value[:60]), "`name: value` pairs")
        children: dict[str, Setting] = {}
        if "<<" in self.value:
            merged = self.value["<<"]
            for source in reversed(merged) if isinstance(merged, list) else [merged]:
                children |= self._replace(value=source).named()
        own = {_unquoted(name): value for name, value in self.value.items() if name != "<<"}
        if "" in own or len(own) < len(self.value) - ("<<" in self.value):
            raise self.error("an empty or repeated name", "each name once")
        return children | {name: self._child(name, value) for name, value in own.items()}

    def fields(self, required: Iterable[str] = (), optional: Iterable[str] = ()) -> dict[str, "Setting"]:
        """A mapping with fixed keys. One that is left out is there, and false."""
        fields = {name: self._child(name, None) for name in (*required, *optional)}
        for given, child in self.named().items():
            name = re.sub("[ -]", "_", given.casefold())
            if name not in fields:
                raise self.error(f"the key {given[:60]!r}", nearest(given, fields))
            if fields[name]:
                raise self.error(f"the key {name!r} twice", "each key once")
            fields[name] = child
        for name in required:
            if not fields[name]:
                raise self.error(f"no {name}", f"the key {name!r}, with a value")
        return fields

    def each(self) -> list["Setting"]:
        """A list. A lone value, or several with commas or semicolons between them, will do."""
        if not self:
            return []
        values = re.split("[,;]", self.value) if isinstance(self.value, str) else self.value
        values = values if isinstance(values, list) else [values]
        return [self._replace(value=value, key=f"{self.key}[{n}]") for n, value in enumerate(values, 1) if value != ""]

    def text(self) -> str:
        if not self:
            return ""
        if not isinstance(self.value, str):
            raise self.error("a list or mapping", "a single value")
        if self.value == UNDECLARED:
            raise self.error(f"{UNDECLARED}, as `kit init` left it", "your chain's own value")
        return _unquoted(self.value)

    def read(self, reader: Callable[[str], T]) -> T:
        text = self.text()
        try:
            return reader(text)
        except InputError as error:
            raise self.error(error.found, error.expected) from None

    def one_of(self, names: Names | Iterable[str]) -> str:
        names = names if isinstance(names, Names) else Names(names)
        if (name := names.find(self.text())) is None:
            raise self.error(repr(self.text()[:60]), nearest(self.text(), names.declared))
        return name

    def number(self) -> Decimal | None:
        if not self:
            return None
        if not re.fullmatch(r"[-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}|\d{1,12},\d\d?)", self.text()):
            raise self.error(repr(self.text()[:60]), "a plain number such as 41, -18 or 1200.5")
        return Decimal(self.text().replace(",", "."))

    def flag(self) -> bool:
        if self and yes_or_no(self.text()) is None:
            raise self.error(repr(self.text()[:60]), "yes or no")
        return bool(self and yes_or_no(self.text()))

    def day(self, order: str | None) -> date:
        return self.read(lambda text: read_date(text, order))

    def weekdays(self) -> list[int]:
        """One weekday, or a span such as Monday-Friday."""
        ends = [weekday_named(word) for word in re.split(" to |-", self.text(), maxsplit=1)]
        first, last = ends[0], ends[-1]
        if first is None or last is None:
            raise self.error(repr(self.text()[:60]), nearest(self.text(), WEEKDAYS))
        return [(first + n) % 7 for n in range((last - first) % 7 + 1)]

    def window(self) -> tuple[int, int]:
        ends = re.split(" to |-", self.text())
        if len(ends) != 2:
            raise self.error(repr(self.text()[:60]), "a window such as 05:30-10:30")
        opens, closes = (self._replace(value=end).read(read_clock) for end in ends)
        if opens in (closes, DAY):
            raise self.error(repr(self.text()), "two different times; a whole day is 00:00-23:59")
        return opens, closes + DAY * (closes < opens)

    def zone(self) -> ZoneInfo:
        name = self.text()
        try:
            return ZoneInfo(name)
        except (ValueError, KeyError, OSError):
            return ZoneInfo(self.one_of(sorted(available_timezones())))


def _unquoted(text: str) -> str:
    """Without the curly quotes that a word processor puts for plain ones."""
    return tidy(text).strip("“”‘’")
