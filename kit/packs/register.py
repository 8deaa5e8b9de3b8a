"""The store register: each check's last reading of the week before."""

from contextlib import suppress
from datetime import date
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.json_text import each_once, json_text, parse_json
from kit.packs.blocks import plain

Register = dict[tuple[str, date], dict[str, Decimal]]
_FIELDS = ("store", "week_start", "previous_last_readings")


def read_register(path: Path) -> Register:
    """Keyed by the store, in capitals, and the week's first day."""
    exact = dict.fromkeys(("parse_float", "parse_int", "parse_constant"), str)
    rows = parse_json(json_text(path).replace("\xa0", " "), path, None, object_pairs_hook=_as_meant, **exact)
    if not isinstance(rows, list):
        raise InputError("no list", "a JSON list with one object for each store-week", str(path))
    register: Register = {}
    for number, row in enumerate(rows, 1):
        try:
            key, readings = _row(row)
        except InputError as error:
            raise InputError(f"row {number} has {error.found}", error.expected, str(path)) from None
        if register.setdefault(key, readings) != readings:
            raise InputError(f"row {number} gives {key[0]} other readings for {key[1]}", "one row a week", str(path))
    return register


def _as_meant(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object with its keys in small letters, and no changed dash, which would match no pack."""
    return each_once((plain(key).strip().lower(), plain(v) if isinstance(v, str) else v) for key, v in pairs)


def _row(row: Any) -> tuple[tuple[str, date], dict[str, Decimal]]:
    for name in _FIELDS:
        if not isinstance(row, dict) or name not in row:
            raise InputError(f"no {name}", f"an object with {', '.join(_FIELDS)}")
    store, start, given = (row[name] for name in _FIELDS)
    if not isinstance(store, str) or not store.strip():
        raise InputError(f"the store {store!r:.60}", "a store's code")
    if not isinstance(given or {}, dict):
        raise InputError(f"the readings {given!r:.60}", 'an object such as {"COLD-HOLD-TEMP": 37.2}')
    try:
        day = date.fromisoformat(str(start).strip())
    except ValueError:
        raise InputError(f"the week_start {start!r:.60}", "a real date as YYYY-MM-DD") from None
    known = {check.upper(): value for check, value in (given or {}).items() if value is not None}
    return (store.strip().upper(), day), {check: _reading(check, value) for check, value in known.items()}


def _reading(check: str, value: Any) -> Decimal:
    with suppress(InvalidOperation):
        if (reading := Decimal(str(value))).is_finite() and abs(reading.adjusted()) < 100:
            return reading
    raise InputError(f"{value!r:.60} for {check}", "a number such as 37.2, or null")
