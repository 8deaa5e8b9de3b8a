"""Reading chain.yml."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from kit.chain.columns import LOG
from kit.chain.model import Chain, Check, Daypart, ExportSettings, Pattern
from kit.chain.moments import DATE_ORDERS
from kit.chain.names import Names, loose
from kit.chain.readings import DECIMAL_MARKS, NO, YES, YES_NO
from kit.chain.setting import UNDECLARED, Setting
from kit.chain.stores import read_stores
from kit.errors import InputError
from kit.files import read_text, read_yaml
from kit.scales import convert
from kit.week import RangeRow, Unit

FORMAT = 1
_FILES = ("standard", "vocabulary", "facts", "answers")
_OPTIONAL = ("format", "brand", "timezone", "week_starts", "bulletins", "exports", *_FILES)


def read_chain(path: Path) -> Chain:
    """Paths in the file are taken from its own folder."""
    try:
        return _chain(Setting(read_yaml(path), "", str(path)), path)
    except InputError as error:
        lines = enumerate(read_text(path).split("\n"), 1) if UNDECLARED in error.found else ()
        if left := [str(n) for n, line in lines if UNDECLARED in line.partition("#")[0]]:
            expected = f"{error.expected} (still to be declared: line{'s' * (len(left) > 1)} {', '.join(left[:30])})"
            raise InputError(error.found, expected, error.file) from None
        raise


def _chain(root: Setting, path: Path) -> Chain:
    version = root.named().get("format")
    if version and version.text() != str(FORMAT):
        raise version.error(f"format {version.text()[:20]}", f"format {FORMAT}; a newer one needs a newer storeweek")
    top = root.fields(("checks", "patterns", "stores"), _OPTIONAL)
    exports = _exports(top["exports"])
    declared = {
        name: check.fields((), ("scale", "low", "high", "expect", "each_unit", "run_length", "aliases"))
        for name, check in top["checks"].named().items()
    }
    check_names = _names(declared)
    checks = {name: Check(_scale(check["scale"]), check["each_unit"].flag()) for name, check in declared.items()}
    patterns = {name: _pattern(pattern, check_names) for name, pattern in top["patterns"].named().items()}
    stores, store_names = read_stores(top["stores"], top["timezone"], patterns, exports.date_order)
    limits = [_limits(name, checks[name].scale, check) for name, check in declared.items()]
    files = [key for key in (*_FILES, "stores") if top[key] and (key != "stores" or isinstance(top[key].value, str))]
    return Chain(
        brand=top["brand"].text(),
        first_weekday=top["week_starts"].weekdays()[0] if top["week_starts"] else 0,
        checks=checks,
        check_names=check_names,
        ranges=(*limits, *_bulletins(top["bulletins"], checks, check_names, exports.date_order)),
        run_lengths={
            name.upper(): _run_length(check["run_length"])
            for name, check in declared.items()
            if check["run_length"] or checks[name].scale == YES_NO
        },
        patterns=tuple(patterns.values()),
        stores=stores,
        store_names=store_names,
        exports=exports,
        files={"answers": path.with_name("answers.jsonl")} | {key: path.parent / top[key].text() for key in files},
    )


def _names(declared: Mapping[str, Mapping[str, Setting]], *more: tuple[str, str]) -> Names:
    taken = {loose(name): name for name in declared}
    aliases = []
    for name, fields in declared.items():
        for alias in fields["aliases"].each():
            if taken.setdefault(loose(alias.text()), name) != name:
                raise alias.error(f"{alias.text()!r}, which also names {taken[loose(alias.text())]}", "one meaning")
            aliases.append((alias.text(), name))
    return Names(declared, [*aliases, *(each for each in more if loose(each[0]) not in taken)])


def _scale(scale: Setting) -> str:
    return YES_NO if loose(scale.text()) in ("yes no", "yesno", "y n", "boolean", "pass fail") else scale.text()


def _run_length(length: Setting) -> int | None:
    text = length.text().casefold()
    if text in ("", "off", "no", "none", "false"):
        return None
    if not text.isdecimal() or len(text) > 5 or int(text) < 2:
        raise length.error(repr(text[:20]), "a whole number from 2 up, or off")
    return int(text)


def _bounded(row: RangeRow, fields: Mapping[str, Setting]) -> RangeRow:
    low, high = fields["low"].number(), fields["high"].number()
    if low is not None and high is not None and low > high:
        raise fields["low"].error(f"{low}, above the high of {high}", "a low that is not above the high")
    return row._replace(low=low, high=high)


def _limits(name: str, scale: str, check: Mapping[str, Setting]) -> RangeRow:
    row = RangeRow(f"LIMITS/{name}".replace(" ", "_"), name, scale, None, None, date.min)
    for key in ("low", "high") if scale == YES_NO else ("expect",):
        if check[key]:
            raise check[key].error("a key that this scale does not take", f"`expect` with {YES_NO}, limits otherwise")
    if scale != YES_NO:
        return _bounded(row, check)
    expected = YES if not check["expect"] or check["expect"].flag() else NO
    return row._replace(scale="", low=expected, high=expected)


def _bulletins(listed: Setting, checks: Mapping[str, Check], names: Names, order: str | None) -> list[RangeRow]:
    rows: list[RangeRow] = []
    for bulletin in listed.each():
        fields = bulletin.fields(("name", "check", "effective"), ("low", "high", "scale"))
        name, check = fields["name"].text(), fields["check"].one_of(names)
        scale = fields["scale"].text() or checks[check].scale
        row = _bounded(RangeRow(name, check, scale, None, None, fields["effective"].day(order), name), fields)
        if (row.low is None and row.high is None) or scale == YES_NO:
            raise bulletin.error("no limit that can change", "a low or a high, for a check with a numeric scale")
        if convert(YES, scale, checks[check].scale) is None:
            raise fields["scale"].error(repr(scale), f"a scale that converts to {checks[check].scale}")
        if any((other.bulletin, other.check) == (name, check) for other in rows):
            raise bulletin.error(f"{name} again for {check}", "a name of its own")
        rows.append(row)
    uses = Counter(row.id for row in rows)
    return [r._replace(id=(r.id if uses[r.id] == 1 else f"{r.id}/{r.check}").replace(" ", "_")) for r in rows]


def _pattern(pattern: Setting, checks: Names) -> Pattern:
    fields = pattern.fields(("dayparts",), ("units",))
    parts = {
        name: part.fields(("window", "checks"), ("days", "except", "aliases"))
        for name, part in fields["dayparts"].named().items()
    }
    if not parts:
        raise fields["dayparts"].error("no daypart", "at least one")
    units = {
        name: unit.fields(("serves",), ("description", "aliases")) for name, unit in fields["units"].named().items()
    }
    register = dict.fromkeys(
        Unit(code, unit["description"].text() or _in_words(code), check.one_of(checks))
        for code, unit in units.items()
        for check in unit["serves"].each()
    )
    dayparts = tuple(_daypart(name, part, checks) for name, part in parts.items())
    described = [(unit.description, unit.code) for unit in register]
    return Pattern(dayparts, tuple(register), _names(parts), _names(units, *described))


def _in_words(code: str) -> str:
    """A unit that is called "Walk-in cooler" describes itself."""
    return code.casefold() if code != code.upper() else ""


def _daypart(name: str, part: Mapping[str, Setting], checks: Names) -> Daypart:
    days = [day for span in part["days"].each() for day in span.weekdays()] or range(7)
    windows = dict.fromkeys(days, part["window"].window())
    for span, window in part["except"].named().items():
        windows |= dict.fromkeys(window._replace(value=span).weekdays(), window.window())
    required = tuple(dict.fromkeys(check.one_of(checks) for check in part["checks"].each()))
    if not required:
        raise part["checks"].error("no check", "at least one")
    return Daypart(name, windows, required)


def _exports(exports: Setting) -> ExportSettings:
    fields = exports.fields((), ("columns", "date_order", "decimal", "timezone", "sheets", "other_stores"))
    short = zip(("dmy", "mdy", "ymd", "day first", "month first"), DATE_ORDERS * 2, strict=False)
    return ExportSettings(
        columns={role: name.text() for role, name in fields["columns"].fields((), LOG.names).items() if name},
        date_order=fields["date_order"].one_of(Names(DATE_ORDERS, short)) if fields["date_order"] else None,
        decimal_mark=DECIMAL_MARKS[fields["decimal"].one_of(DECIMAL_MARKS)] if fields["decimal"] else None,
        zone=fields["timezone"].zone() if fields["timezone"] else None,
        sheets=tuple(sheet.text() for sheet in fields["sheets"].each()),
        other_stores=tuple(store.text() for store in fields["other_stores"].each()),
    )
