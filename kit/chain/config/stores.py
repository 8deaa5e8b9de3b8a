"""The stores of chain.yml, listed there or in a table beside it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from kit.base.dates import date_order_of
from kit.base.errors import InputError, reported_at
from kit.base.names import Names, id_sort_key, names_whole_chain, tidy
from kit.base.validation import checked, key_path
from kit.chain.config.chain import Pattern, Period, Store, Trading
from kit.chain.config.schema import ChainFile, StoreSection
from kit.chain.config.values import Closure, Declared
from kit.chain.tables.headings import STORES, heading_key
from kit.chain.tables.records import Record, read_records

_OF_NAMES = re.compile("(?:store|site|restaurant|branch|shop|outlet|location)?name")


class _Listing(NamedTuple):
    """One store's settings as they were written, and where."""

    settings: Any
    keys: tuple[str, ...]
    file: str
    line: int | None = None
    name: str = ""

    def error(self, found: str, expected: str) -> InputError:
        return InputError(f"{key_path(self.keys)}: {found}", expected, self.file, self.line)


def read_stores(
    file: ChainFile, path: Path, patterns: Mapping[str, Pattern], declared: Declared
) -> tuple[dict[str, Store], Names]:
    """Stores in the order of their ids."""
    if isinstance(file.stores, str):
        listed = _from_table(path.parent / file.stores)
        words = (word for listing in listed.values() for word in repr(listing.settings).split())
        declared = replace(declared, date_order=declared.date_order or date_order_of(words))
    else:
        listed = {name: _Listing(settings, ("stores", name), str(path)) for name, settings in file.stores.items()}
    if not listed:
        raise InputError("stores: no store", "at least one", str(path))
    alike: dict[str, tuple[StoreSection, Trading]] = {}
    tradings: dict[tuple[object, ...], Trading] = {}
    stores, aliases = {}, []
    for name in sorted(listed, key=id_sort_key):
        listing = listed[name]
        if (key := repr(listing.settings)) not in alike:
            with reported_at(listing.file, listing.line):
                section = checked(StoreSection, listing.settings, under=listing.keys, context=declared)
            trading = _trading(section, listing, file.timezone, patterns)
            # What is worked out for one store's rows then serves all that trade alike, whatever their areas.
            alike[key] = section, tradings.setdefault((trading.zone, trading.periods, trading.closed), trading)
        section, trading = alike[key]
        stores[name] = Store(name, section.area, trading, section.name or listing.name)
        aliases += [(alias, name) for alias in section.aliases]
        if not name[-1].isdigit() and names_whole_chain(name):
            raise listing.error(f"a store called {name!r}", "another id, because that word means every store")
    return stores, Names(stores, aliases)


def _from_table(path: Path) -> dict[str, _Listing]:
    stores: dict[str, _Listing] = {}
    for record in read_records(path, STORES):
        cells = {role: text for role, text in record.cells.items() if text}
        name = tidy(cells.pop("store", ""))
        if record.fault or not name:
            raise InputError(record.fault or "no store", "a store's id and its settings", record.file, record.line)
        if name in stores and "from" in cells:
            change = {key: cells[key] for key in ("from", "pattern", "closed") if key in cells}
            stores[name].settings.setdefault("changes", []).append(change)
            continue
        cells.pop("from", None)  # on a store's first row, it changes nothing
        if (
            stores.setdefault(name, _Listing(cells, (name,), record.file, record.line, _name_in(record))).settings
            != cells
        ):
            expected = "each store once, or a date under `from` for a change"
            raise InputError(f"{name} again, with other settings", expected, record.file, record.line)
    return stores


def _name_in(record: Record) -> str:
    """From a column of names beside that of the ids."""
    cells = zip(record.header.cells, record.row, strict=False)
    names = (tidy(cell) for heading, cell in cells if _OF_NAMES.fullmatch(heading_key(heading)))
    return next((name for name in names if name != tidy(record.cells["store"])), "")


def _trading(store: StoreSection, listing: _Listing, zone: ZoneInfo | None, patterns: Mapping[str, Pattern]) -> Trading:
    if not (zone := store.timezone or zone):
        raise listing.error("no timezone", "one such as America/Chicago, for the store or at the top of chain.yml")
    if not store.pattern and len(patterns) != 1:
        raise listing.error("no pattern", f"one of {', '.join(patterns) or 'those under `patterns`'}")
    pattern, weekdays = patterns[store.pattern or next(iter(patterns))], _weekdays(store.closed)
    periods = [Period(date.min, None, weekdays), Period(store.opens, pattern, weekdays)]
    for change in store.changes:
        pattern = patterns[change.pattern] if change.pattern else pattern
        weekdays = weekdays if change.closed is None else _weekdays(change.closed)
        periods.append(Period(change.since, pattern, weekdays))
    if store.closes:
        periods.append(Period(store.closes + timedelta(1), None, weekdays))
    if any(earlier.since >= later.since for earlier, later in pairwise(periods[1:])):
        raise listing.error("dates out of order", "`opens`, then each of `changes`, then `closes`")
    closures = [*store.closed, *(closure for change in store.changes for closure in change.closed or ())]
    return Trading(zone, tuple(periods), tuple(closure.dates for closure in closures if closure.dates))


def _weekdays(closures: Iterable[Closure]) -> frozenset[int]:
    return frozenset(day for closure in closures for day in closure.weekdays)
