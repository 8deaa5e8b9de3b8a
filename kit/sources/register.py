"""The store register: each check's last reading of the week before."""

import json
from datetime import date
from decimal import Decimal, InvalidOperation
from pathlib import Path

from kit.errors import InputError
from kit.files import read_text

Register = dict[tuple[str, date], dict[str, Decimal]]


def read_register(path: Path) -> Register:
    """Keyed by the store, in capitals, and the week's first day."""
    try:
        rows = json.loads(read_text(path), parse_float=Decimal, parse_int=Decimal)
    except (ValueError, RecursionError) as error:
        found = getattr(error, "msg", "very deep nesting")
        raise InputError(found, "valid JSON", str(path), getattr(error, "lineno", None)) from None
    if not isinstance(rows, list):
        raise InputError("no list", "a JSON list with one object for each store-week", str(path))
    register: Register = {}
    for number, row in enumerate(rows, 1):
        try:
            key = str(row["store"]).strip().upper(), date.fromisoformat(row["week_start"].strip())
            given = (row["previous_last_readings"] or {}).items()
            readings = {check.strip().upper(): Decimal(str(value)) for check, value in given if value is not None}
            if not all(reading.is_finite() for reading in readings.values()):
                raise ValueError
        except (KeyError, TypeError, ValueError, AttributeError, InvalidOperation):
            expected = "store, week_start as YYYY-MM-DD, and previous_last_readings with a number for each check"
            raise InputError(f"row {number} cannot be read", expected, str(path)) from None
        if register.setdefault(key, readings) != readings:
            raise InputError(f"row {number} gives {key[0]} other readings for {key[1]}", "one row a week", str(path))
    return register
