"""The stores of chain.yml, listed there or in a table beside it."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from pathlib import Path

from kit.chain.columns import STORES
from kit.chain.model import Pattern, Period, Store, Trading
from kit.chain.moments import date_order_of
from kit.chain.names import Names, names_whole_chain, tidy
from kit.chain.records import read_records
from kit.chain.setting import Setting
from kit.errors import InputError

_KEYS = ("pattern", "area", "timezone", "closed", "opens", "closes", "changes", "aliases")


def read_stores(
    listed: Setting, zone: Setting, patterns: Mapping[str, Pattern], order: str | None
) -> tuple[dict[str, Store], Names]:
    """Stores in the order of their ids."""
    if isinstance(listed.value, str):
        declared = _from_table(Path(listed.file).parent / listed.text())
        order = order or date_order_of(word for store in declared.values() for word in repr(store.value).split())
    else:
        declared = listed.named()
    if not declared:
        raise listed.error("no store", "at least one")
    alike: dict[str, tuple[str, Trading, list[str]]] = {}
    tradings: dict[tuple[object, ...], Trading] = {}
    stores, aliases = {}, []
    for name in sorted(declared, key=id_sort_key):
        store = declared[name]
        if (key := repr(store.value)) not in alike:
            fields = store.fields((), _KEYS)
            trading = _trading(store, fields, fields["timezone"] or zone, patterns, order)
            # What is worked out for one store's rows then serves all that trade alike, whatever their areas.
            trading = tradings.setdefault((trading.zone, trading.periods, trading.closed), trading)
            alike[key] = fields["area"].text(), trading, [alias.text() for alias in fields["aliases"].each()]
        area, trading, other_names = alike[key]
        stores[name] = Store(name, area, trading)
        aliases += [(alias, name) for alias in other_names]
        if not name[-1].isdigit() and names_whole_chain(name):
            raise store.error(f"a store called {name!r}", "another id, because that word means every store")
    return stores, Names(stores, aliases)


def id_sort_key(name: str) -> str:
    """Sorts ST-9 before ST-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)


def _from_table(path: Path) -> dict[str, Setting]:
    stores: dict[str, Setting] = {}
    for record in read_records(path, STORES):
        cells = {role: text for role, text in record.cells.items() if text}
        name = tidy(cells.pop("store", ""))
        if record.fault or not name:
            raise InputError(record.fault or "no store", "a store's id and its settings", record.file, record.line)
        if name in stores and "from" in cells:
            change = {key: cells[key] for key in ("from", "pattern", "closed") if key in cells}
            stores[name].value.setdefault("changes", []).append(change)
            continue
        cells.pop("from", None)  # on a store's first row, it changes nothing
        if stores.setdefault(name, Setting(cells, name, record.file, record.line)).value != cells:
            expected = "each store once, or a date under `from` for a change"
            raise InputError(f"{name} again, with other settings", expected, record.file, record.line)
    return stores


def _trading(
    store: Setting, fields: Mapping[str, Setting], zone: Setting, patterns: Mapping[str, Pattern], order: str | None
) -> Trading:
    if not zone:
        raise store.error("no timezone", "one such as America/Chicago, for the store or at the top of chain.yml")
    if not fields["pattern"] and len(patterns) != 1:
        raise store.error("no pattern", f"one of {', '.join(patterns) or 'those under `patterns`'}")
    pattern = patterns[fields["pattern"].one_of(patterns) if fields["pattern"] else next(iter(patterns))]
    weekdays, dates = _closed(fields["closed"], order)
    opens = fields["opens"].day(order) if fields["opens"] else date.min
    periods = [Period(date.min, None, weekdays), Period(opens, pattern, weekdays)]
    for change in fields["changes"].each():
        changed = change.fields(("from",), ("pattern", "closed"))
        if changed["pattern"]:
            pattern = patterns[changed["pattern"].one_of(patterns)]
        if changed["closed"]:
            weekdays, more_dates = _closed(changed["closed"], order)
            dates += more_dates
        periods.append(Period(changed["from"].day(order), pattern, weekdays))
    if fields["closes"]:
        periods.append(Period(fields["closes"].day(order) + timedelta(1), None, weekdays))
    if any(earlier.since >= later.since for earlier, later in zip(periods[1:], periods[2:], strict=False)):
        raise store.error("dates out of order", "`opens`, then each of `changes`, then `closes`")
    return Trading(zone.zone(), tuple(periods), tuple(dates))


def _closed(closed: Setting, order: str | None) -> tuple[frozenset[int], list[tuple[date, date]]]:
    weekdays, dates = set(), []
    for item in closed.each():
        if not any(character.isdigit() for character in item.text()):
            weekdays.update(item.weekdays())
            continue
        ends = [item._replace(value=end).day(order) for end in re.split(r" to |\.\.", item.text(), maxsplit=1)]
        if ends[0] > ends[-1]:
            raise item.error(repr(item.text()), "the earlier date first")
        dates.append((ends[0], ends[-1]))
    return frozenset(weekdays), dates
