"""The kinds of value in chain.yml, as pydantic types that take them the way people type them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationInfo, model_validator

from kit.base.dates import DAY, WEEKDAYS, read_clock, read_date, weekday_named
from kit.base.names import Names, nearest, tidy
from kit.base.readings import yes_or_no
from kit.base.validation import as_mistake, mistake

T = TypeVar("T")
UNDECLARED = "DECLARE"  # what `kit init` leaves where only the user knows the value
_EMPTY = (None, "", "~", "null")


@dataclass
class Declared:
    """What earlier parts of the file say, which later values are read by."""

    date_order: str | None = None
    checks: Names = field(default_factory=lambda: Names(()))
    patterns: Names = field(default_factory=lambda: Names(()))


def _unquoted(text: str) -> str:
    """Without the curly quotes that a word processor puts for plain ones."""
    return tidy(text).strip("“”‘’")


def as_words(value: Any) -> str:
    if value in _EMPTY:
        return ""
    if not isinstance(value, str):
        raise mistake("a list or mapping", "a single value")
    if value == UNDECLARED:
        raise mistake(f"{UNDECLARED}, as `kit init` left it", "your chain's own value")
    return _unquoted(value)


def as_list(value: Any) -> list[Any]:
    """A lone value, or several with commas or semicolons between them, will do."""
    if value in _EMPTY:
        return []
    values = re.split("[,;]", value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    return [each for each in values if each != ""]


def as_mapping(value: Any) -> dict[str, Any]:
    """With YAML's merge keys followed."""
    if value in _EMPTY:
        return {}
    if not isinstance(value, dict):
        raise mistake("a list" if isinstance(value, list) else repr(value[:60]), "`name: value` pairs")
    merged: dict[str, Any] = {}
    shared = value.get("<<", [])
    for source in reversed(shared) if isinstance(shared, list) else [shared]:
        merged |= as_mapping(source)
    own = {_unquoted(name): each for name, each in value.items() if name != "<<"}
    if "" in own or len(own) < len(value) - ("<<" in value):
        raise mistake("an empty or repeated name", "each name once")
    return merged | own


class Section(BaseModel):
    """A mapping with fixed keys, in any case. A key with no value is as good as left out."""

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _by_key(cls, data: Any) -> dict[str, Any]:
        fields = {info.alias or name: info for name, info in cls.model_fields.items()}
        values: dict[str, Any] = {}
        for given, value in as_mapping(data).items():
            key = re.sub("[ -]", "_", given.casefold())
            if key not in fields:
                raise mistake(f"the key {given[:60]!r}", nearest(given, fields))
            if key in values:
                raise mistake(f"the key {key!r} twice", "each key once")
            if value not in _EMPTY:
                values[key] = value
        for key, info in fields.items():
            if info.is_required() and key not in values:
                raise mistake(f"no {key}", f"the key {key!r}, with a value")
        return values


def read_with(reader: Callable[[str, Declared], Any]) -> PlainValidator:
    """A single value, read from its text."""

    def validate(value: Any, info: ValidationInfo) -> Any:
        with as_mistake():
            return reader(as_words(value), info.context or Declared())

    return PlainValidator(validate)


def one_of(text: str, names: Names | Iterable[str]) -> str:
    names = names if isinstance(names, Names) else Names(names)
    if (name := names.find(text)) is None:
        raise mistake(repr(text[:60]), nearest(text, names.declared))
    return name


def _number(text: str, _: Declared) -> Decimal:
    if not re.fullmatch(r"[-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}|\d{1,12},\d\d?)", text):
        raise mistake(repr(text[:60]), "a plain number such as 41, -18 or 1200.5")
    return Decimal(text.replace(",", "."))


def _minutes(text: str, _: Declared) -> int:
    found = re.fullmatch(r"(\d{1,4}) ?(?:m|min|mins|minutes?)?", text)
    if not found or int(found[1]) > DAY:
        raise mistake(repr(text[:60]), f"whole minutes, up to {DAY}")
    return int(found[1])


def _flag(text: str, _: Declared) -> bool:
    if (word := yes_or_no(text)) is None:
        raise mistake(repr(text[:60]), "yes or no")
    return bool(word)


def _weekdays(text: str, _: Declared) -> tuple[int, ...]:
    """One weekday, or a span such as Monday-Friday."""
    ends = [weekday_named(word) for word in re.split(" to |-", text, maxsplit=1)]
    first, last = ends[0], ends[-1]
    if first is None or last is None:
        raise mistake(repr(text[:60]), nearest(text, WEEKDAYS))
    return tuple((first + n) % 7 for n in range((last - first) % 7 + 1))


def _window(text: str, _: Declared) -> tuple[int, int]:
    ends = re.split(" to |-", text)
    if len(ends) != 2:
        raise mistake(repr(text[:60]), "a window such as 05:30-10:30")
    opens, closes = (read_clock(as_words(end)) for end in ends)
    if opens in (closes, DAY):
        raise mistake(repr(text), "two different times; a whole day is 00:00-23:59")
    return opens, closes + DAY * (closes < opens)


def _zone(text: str, _: Declared) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (ValueError, KeyError, OSError):
        return ZoneInfo(one_of(text, sorted(available_timezones())))


class Closure(NamedTuple):
    """Weekdays, or else a span of dates."""

    weekdays: tuple[int, ...] = ()
    dates: tuple[date, date] | None = None


def _closure(text: str, declared: Declared) -> Closure:
    if not any(character.isdigit() for character in text):
        return Closure(_weekdays(text, declared))
    ends = [read_date(as_words(end), declared.date_order) for end in re.split(r" to |\.\.", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise mistake(repr(text), "the earlier date first")
    return Closure(dates=(ends[0], ends[-1]))


Listed = Annotated[tuple[T, ...], BeforeValidator(as_list)]
Named = Annotated[dict[str, T], BeforeValidator(as_mapping)]
Words = Annotated[str, PlainValidator(as_words)]
Bound = Annotated[Decimal, read_with(_number)]
Minutes = Annotated[int, read_with(_minutes)]
Flag = Annotated[bool, read_with(_flag)]
Day = Annotated[date, read_with(lambda text, declared: read_date(text, declared.date_order))]
Weekdays = Annotated[tuple[int, ...], read_with(_weekdays)]
Hours = Annotated[tuple[int, int], read_with(_window)]
Zone = Annotated[ZoneInfo, read_with(_zone)]
Closed = Annotated[Closure, read_with(_closure)]
CheckName = Annotated[str, read_with(lambda text, declared: one_of(text, declared.checks))]
PatternName = Annotated[str, read_with(lambda text, declared: one_of(text, declared.patterns))]
