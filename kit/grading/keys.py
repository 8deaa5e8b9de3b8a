"""A corpus's key: the right answer for each week, by the week's `file`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kit.base.dates import read_date
from kit.base.errors import InputError
from kit.base.json_text import Row, json_rows
from kit.rules.findings import SIX_FIELDS
from kit.rules.standard import VERDICTS, WORDS

NAMES = ("key.jsonl", "expected.jsonl")
_SHAPES = dict(zip(SIX_FIELDS, (list, list, list, int, list, str), strict=True))


def key_path(folder: Path) -> Path | None:
    return next((folder / name for name in NAMES if (folder / name).exists()), None)


def read_key(path: Path, checked: Callable[[Any], Row]) -> dict[str, Row]:
    key: dict[str, Row] = {}
    for number, given in json_rows(path):
        if isinstance(given, InputError):
            raise given
        try:
            row = {"status": "decided"} | checked(given)
        except InputError as error:
            raise error.at(path, number) from None
        if key.setdefault(row["file"], row) != row:
            raise InputError(f"a second row for {row['file']}", "one row a week", str(path), number)
    return key


def row_for_a_pack(row: Any) -> Row:
    _require(
        isinstance(row, dict) and isinstance(row.get("file"), str), "an object with the pack's FILE value as `file`"
    )
    if type(slots := row.get("slots_satisfied")) is float and slots.is_integer():
        row["slots_satisfied"] = int(slots)  # as pandas writes a column that has gaps
    if _is_decided(row):
        for name, shape in _SHAPES.items():
            _require(type(row.get(name)) is shape, f"`{name}` as {shape.__name__}")
        _require(row["verdict"] in VERDICTS, f"a verdict among {', '.join(VERDICTS)}")
    return dict(row)


def row_for_an_export(row: Any) -> Row:
    """`findings` are [rule, day, daypart, check], or as result rows have them. `live` marks such a row."""
    named = isinstance(row, dict) and type(row.get("store")) in (str, int) and isinstance(row.get("week_start"), str)
    _require(named, "an object with `store` and `week_start`")
    start, findings = str(read_date(row["week_start"], None)), []
    if _is_decided(row):
        _require(isinstance(row.get("findings"), list), "`findings` as a list")
        findings = list(map(_finding, row["findings"]))
    return dict(row, file=f"{row['store']}_{start}", week_start=start, findings=findings, live=True)


def _finding(given: Any) -> list[str]:
    parts: Any = [given.get(name) for name in ("rule", "day", "daypart", "check")] if isinstance(given, dict) else given
    whole = isinstance(parts, list) and len(parts) == 4 and all(isinstance(part, str | None) for part in parts)
    _require(whole and parts[0] in WORDS and bool(parts[1]), "each finding as [rule, day, daypart, check]")
    return [parts[0], str(read_date(parts[1], None)), parts[2] or "", parts[3] or ""]


def _is_decided(row: Row) -> bool:
    _require(all(isinstance(row.get(name), str | None) for name in ("case", "family")), "`case` and `family` as text")
    _require(row.get("status", "decided") in ("decided", "needs_review"), "`status` decided or needs_review")
    return bool(row.get("status", "decided") == "decided")


def _require(holds: bool, expected: str) -> None:
    if not holds:
        raise InputError("a key row that cannot be used", expected)
