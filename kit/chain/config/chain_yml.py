"""Reading chain.yml into a Chain."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path

from kit.base.errors import InputError, reported_at
from kit.base.files import read_text
from kit.base.names import Names, nearest
from kit.base.readings import NO, YES, YES_NO
from kit.base.scales import convert, shown
from kit.base.validation import checked, key_path
from kit.base.yaml_text import read_yaml
from kit.chain.config.chain import Chain, Check, Daypart, IntervalHours, Pattern
from kit.chain.config.schema import ChainFile, CheckSection, DaypartSection, PatternSection, names_of
from kit.chain.config.stores import read_stores
from kit.chain.config.values import UNDECLARED, Declared, one_of
from kit.rules.week import RangeRow, Unit

POSSIBLE_DEGREES = Decimal(-90), Decimal(300)  # Celsius


def read_chain(path: Path) -> Chain:
    """Paths in the file are taken from its own folder."""
    try:
        return _chain(path)
    except InputError as error:
        lines = enumerate(read_text(path).split("\n"), 1) if UNDECLARED in error.found else ()
        if left := [str(n) for n, line in lines if UNDECLARED in line.partition("#")[0]]:
            where = f"line{'s' if len(left) > 1 else ''} {', '.join(left[:30])}"
            raise InputError(error.found, f"{error.expected} (still to be declared: {where})", error.file) from None
        raise


def _chain(path: Path) -> Chain:
    declared = Declared()
    file = checked(ChainFile, read_yaml(path), str(path), context=declared)
    with reported_at(path):
        patterns = {name: _pattern(name, pattern, file) for name, pattern in file.patterns.items()}
    stores, store_names = read_stores(file, path, patterns, declared)
    named = {key: getattr(file, key) for key in ("answers", "standard", "vocabulary", "facts", "stores")}
    chain = Chain(
        brand=file.brand,
        first_weekday=file.week_starts[0],
        checks={name: _check(name, check, declared.checks) for name, check in file.checks.items()},
        check_names=declared.checks,
        ranges=(*(_limits(name, check) for name, check in file.checks.items()), *_bulletins(file)),
        run_lengths={
            name.upper(): check.run_length
            for name, check in file.checks.items()
            if "run_length" in check.model_fields_set or check.scale == YES_NO
        },
        patterns=tuple(patterns.values()),
        stores=stores,
        store_names=store_names,
        exports=file.exports,
        files={key: path.parent / name for key, name in named.items() if name and isinstance(name, str)},
        folder=path.parent,
        waive_part_days=file.waive_part_days,
        confirm_excuses=file.confirm_excuses,
        every_reading=file.every_reading,
    )
    with reported_at(path):
        _require_declared_names(chain)
    return chain


def _require_declared_names(chain: Chain) -> None:
    """Those that `exports` gives for a file or a column."""
    names = {"store": chain.store_names, "check": chain.check_names}
    names |= {"unit": chain.unit_names, "daypart": chain.daypart_names}
    for keys, settings in chain.exports.sections():
        given = {(*keys, "fixed"): settings.fixed.model_dump()}
        given |= {(*keys, "readings", heading): each.model_dump() for heading, each in settings.readings.items()}
        for place, values in given.items():
            for role in (role for role in names if values.get(role) and not names[role].knows(values[role])):
                found = f"{key_path([*place, role])}: {values[role][:60]!r}"
                raise InputError(found, nearest(values[role], names[role].declared))


def _check(name: str, check: CheckSection, names: Names) -> Check:
    limits = _limits(name, check)
    low, high = check.possible or (convert(bound, "degC", check.scale) for bound in POSSIBLE_DEGREES)
    possible = None if low is None or high is None else (low, high)
    after = (one_of(check.after.check, names), check.after.within) if check.after else None
    plan = check.as_needed, check.recheck_within, after
    return Check(check.scale, check.each_unit, limits.low, limits.high, possible, *plan, check.description)


def _limits(name: str, check: CheckSection) -> RangeRow:
    row = RangeRow(f"LIMITS/{name}".replace(" ", "_"), name, check.scale, check.low, check.high, date.min)
    if check.scale != YES_NO:
        return row
    expected = YES if check.expect else NO
    return row._replace(scale="", low=expected, high=expected)


def _bulletins(file: ChainFile) -> Iterator[RangeRow]:
    uses = Counter(bulletin.name for bulletin in file.bulletins)
    for each in file.bulletins:
        row_id = each.name if uses[each.name] == 1 else f"{each.name}/{each.check}"
        scale = each.scale or file.checks[each.check].scale
        yield RangeRow(row_id.replace(" ", "_"), each.check, scale, each.low, each.high, each.effective, each.name)


def _pattern(name: str, pattern: PatternSection, file: ChainFile) -> Pattern:
    register = dict.fromkeys(
        Unit(code, unit.description or _in_words(code), check)
        for code, unit in pattern.units.items()
        for check in unit.serves
    )
    dayparts = tuple(_daypart(each, part, file.grace) for each, part in pattern.dayparts.items())
    described = [(unit.description, unit.code) for unit in register]
    names = names_of(pattern.dayparts), names_of(pattern.units, described)
    intervals = tuple(IntervalHours(each.check, each.hours, each.every) for each in pattern.intervals)
    return Pattern(dayparts, tuple(register), *names, intervals, _own_limits(name, pattern, file))


def _own_limits(name: str, pattern: PatternSection, file: ChainFile) -> dict[tuple[str, str], RangeRow]:
    """In the check's scale. A bound that is left out is the pattern's, or else the check's."""
    rows: dict[tuple[str, str], RangeRow] = {}
    for check, unit, given in pattern.own_limits():
        above = rows.get((check, "")) or _limits(check, file.checks[check])
        low, high = (
            kept if bound is None else convert(bound, given.scale or above.scale, above.scale)
            for bound, kept in ((given.low, above.low), (given.high, above.high))
        )
        if low is not None and high is not None and low > high:
            place = key_path(["patterns", name, *(("units", unit) if unit else ("limits", check))])
            found = f"{place}: a low of {shown(low)} above a high of {shown(high)}, with the bound that is kept"
            raise InputError(found, "both bounds, or one that fits")
        rows[check, unit] = above._replace(id=f"LIMITS/{check}/{unit or name}".replace(" ", "_"), low=low, high=high)
    return rows


def _in_words(code: str) -> str:
    """A unit that is called "Walk-in cooler" describes itself."""
    return code.casefold() if code != code.upper() else ""


def _daypart(name: str, part: DaypartSection, grace: int) -> Daypart:
    windows = dict.fromkeys([day for span in part.days for day in span] or range(7), part.window)
    for span, window in part.other_hours.items():
        windows |= dict.fromkeys(span, window)
    return Daypart(name, windows, part.checks, grace if part.grace is None else part.grace)
