"""`kit init`: a working example, or a chain.yml drafted from a user's own log."""

import json
import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from kit.base.dates import DATE_ORDERS, DAY_FIRST, TwoDates, date_order_of, read_date
from kit.base.errors import InputError
from kit.base.files import replacing
from kit.base.json_text import Row
from kit.base.names import id_sort_key, loose, tidy
from kit.base.readings import YES_NO, is_blank, yes_or_no
from kit.base.scales import scale_named
from kit.base.text import some
from kit.base.validation import checked
from kit.chain.config.exports import ExportSettings
from kit.chain.config.schema import FORMAT
from kit.chain.config.values import UNDECLARED
from kit.chain.drafting.recognising import ONE_STORE, recognise
from kit.chain.exports.layout import Layout
from kit.chain.exports.loading import Loader
from kit.chain.exports.row_account import RowAccount
from kit.chain.exports.rows import ROLES, LogSheet
from kit.chain.tables.database import connect
from kit.chain.tables.headings import STORES
from kit.chain.tables.records import read_records

EXAMPLE = ("chain.yml", "log.csv", "notes.csv")
USUAL_SHARE = 0.15  # of the commonest: a rarer unit is taken for a slip, and left out of the draft
BUSY_SHARE = 0.25  # of the busiest hour: a quieter one suggests no daypart
_WORDS = "words"  # in place of the scale of an answer that is no reading
_ROLES = {"logged_at": "the date and time", "entry": "the row's id"}
Served = frozenset[tuple[str, str]]


def write_new(folder: Path, texts: Mapping[str, str]) -> list[Path]:
    paths = [folder / name for name in texts]
    for path in paths:
        if path.exists() or path.is_symlink():
            raise InputError("a file that is already there", "another folder; nothing was written", str(path))
    for path in paths:
        with replacing(path) as scratch:
            scratch.write_text(texts[path.name], encoding="utf-8")
    return paths


def example() -> dict[str, str]:
    return {name: files("kit.chain.drafting").joinpath("example", name).read_text(encoding="utf-8") for name in EXAMPLE}


@dataclass
class Seen:
    """What the log shows. Each name has the first of its spellings."""

    units: dict[str, Counter[tuple[str, str]]] = field(default_factory=lambda: defaultdict(Counter))
    readings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    hours: dict[str, Counter[tuple[int, str]]] = field(default_factory=lambda: defaultdict(Counter))
    two_dates: bool = False
    untimed: bool = False
    other_clock: bool = False
    columns: list[str] = field(default_factory=list)
    _spellings: dict[tuple[str, str], str] = field(default_factory=dict)

    def name(self, kind: str, text: str) -> str:
        return "" if is_blank(text) else self._spellings.setdefault((kind, loose(text)), tidy(text))


class Drafted(NamedTuple):
    """`logs` leaves out the files that are only joined. `columns` says what each column was taken for."""

    text: str
    logs: Sequence[Path]
    columns: Sequence[str]


def draft(paths: Sequence[Path], columns: Mapping[str, str], stores: Path | None, folder: Path) -> Drafted:
    logs, settings = recognise(paths, columns, {stores.resolve()} if stores else ())
    seen = _survey(logs, settings)
    if not seen.units:
        raise InputError("no row with a store, a check and a reading", "at least one", str(logs[0]))
    patterns, of_store = _patterns(seen)
    lines = [
        f"# Drafted from the log. Replace every {UNDECLARED}: a log shows what was done, not what is required.",
        f"format: {FORMAT}",
        f"brand: {UNDECLARED}",
        f"timezone: {UNDECLARED}  # such as America/Chicago",
        "week_starts: Monday",
        *_exports(seen, settings),
        "checks:  # delete a low or high that does not apply, and a check that is not to be verified",
        *(line for check in sorted(seen.readings) for line in _check(check, seen, patterns)),
        "patterns:",
        *(line for served, name in patterns.items() for line in _pattern(name, served, seen)),
    ]
    if stores:
        listed = read_records(stores, STORES)
        if len(patterns) > 1 and not any(row.cells.get("pattern") for row in listed):
            lines.append(f"# {stores.name} needs a `pattern` column, because stores differ in their units:")
            lines += [f"#   {_yaml(store)}: {pattern}" for store, pattern in of_store.items()]
        lines.append(f"stores: {_yaml(Path(os.path.relpath(stores, folder)).as_posix())}")
    else:
        lines.append("stores:  # add any that has no row in the log; each can have an area, closed days and more")
        lines += [f"  {_yaml(store)}: {{pattern: {pattern}}}" for store, pattern in of_store.items()]
    if any("Passed over" in line for line in seen.columns):
        seen.columns.append(
            'If one that was passed over holds comments, run again with --column "comment=Its Heading".'
        )
    if ONE_STORE in of_store:
        seen.columns.append(
            f"No column names the store, so its rows are given to {ONE_STORE}. Rename it in both places."
        )
    return Drafted("\n".join(lines) + "\n", paths if any(map(Path.is_dir, paths)) else logs, seen.columns)


def _yaml(text: str) -> str:
    return text if re.fullmatch(r"\w[\w ./-]*", text) else json.dumps(text, ensure_ascii=not text.isprintable())


def _survey(logs: Sequence[Path], settings: Row) -> Seen:
    seen = Seen()
    with tempfile.TemporaryDirectory() as scratch, connect(Path(scratch)) as database, closing(RowAccount()) as account:
        loader = Loader(database, Path(scratch), checked(ExportSettings, settings), account, None)
        loader.load(loader.logs_among(logs))
        if loader.failures:
            error = loader.failures[0]
            roles = re.findall(r"(\w+): Your Heading", error.expected)
            remedy = " ".join(f'--column "{role}=Your Heading"' for role in roles) or error.expected
            raise InputError(error.found, remedy, error.file, error.line)
        for sheet, layout in zip(loader.sources, loader.layouts, strict=True):
            seen.columns += [f"{sheet.label}:", *(f"  {line}" for line in _taken_for(layout, sheet))]

        def counted(cells: str) -> list[tuple[str, ...]]:
            # A log that names no check has one for each unit, since only its user knows which share their limits.
            check = "CASE \"check\" WHEN '' THEN unit || ' check' ELSE \"check\" END"
            real = "store <> '' AND \"check\" || unit <> '' AND regexp_matches(logged_at, '\\d') AND fault = ''"
            query = (
                f"SELECT {check}, {cells}, count(*) AS n FROM log WHERE {real} GROUP BY ALL ORDER BY n DESC, 1, 2, 3"
            )
            return database.execute(query).fetchall()

        for check, store, unit, rows in counted("store, unit"):
            seen.units[seen.name("store", store)][seen.name("check", check), seen.name("unit", unit)] += int(rows)
        for check, source, reading, scale, rows in counted("source, reading, scale"):
            if not is_blank(reading):
                written = scale or loader.sources[int(source)].scale
                seen.readings[seen.name("check", check)][_scale(reading, written)] += int(rows)
        # A form also asks for names and signatures.
        seen.readings = {check: scales for check, scales in seen.readings.items() if scales[_WORDS] < scales.total()}
        seen.untimed = not any(sheet.timed for sheet in loader.sources)
        times = counted("source, logged_at, time, daypart")
        order = date_order_of({when for _, _, when, *_ in times})
        for check, source, when, time, daypart, rows in times:
            if (hour := _hour(loader.sources[int(source)]._replace(date_order=order), when, time, seen)) is not None:
                seen.hours[seen.name("daypart", daypart)][hour, seen.name("check", check)] += int(rows)
    seen.units.pop("", None)
    if seen.units and not any(hour for hours in seen.hours.values() for hour, _ in hours):
        raise InputError(
            "dates with no clock times", '--column "time=Your Heading" for the column of times', str(logs[0])
        )
    return seen


def _scale(reading: str, written: str) -> str:
    if not re.search(r"\d", reading):
        return YES_NO if yes_or_no(reading) is not None else _WORDS
    scale = scale_named(re.sub(r"^[-+\d\s.,]+", "", tidy(reading)) or written)
    return scale if scale in ("degF", "degC", "ppm") else ""


def _hour(source: LogSheet, when: str, time: str, seen: Seen) -> int | None:
    try:
        read_date(when, source.date_order)
    except InputError as error:
        seen.two_dates |= isinstance(error, TwoDates)
    seen.other_clock |= source.zone is not None or bool(re.search(r"(?:Z|UTC|[-+]00:?00)$", time or when))
    try:
        return source._replace(date_order=source.date_order or DAY_FIRST).moment(when, time, UTC).hour
    except InputError:
        return None


def _patterns(seen: Seen) -> tuple[dict[Served, str], dict[str, str]]:
    """One pattern for each set of units. A store that shows only part of a commoner set is given that one."""
    usual = {}
    for store, counts in seen.units.items():
        most = {check: max(n for (c, _), n in counts.items() if c == check) for check, _ in counts}
        usual[store] = frozenset(
            p for p, n in counts.items() if p[0] in seen.readings and n >= most[p[0]] * USUAL_SHARE
        )
    common = sorted(Counter(usual.values()).items(), key=lambda each: (-each[1], -len(each[0])))[:20]
    patterns: dict[Served, str] = {}
    of_store = {}
    for store in sorted(usual, key=id_sort_key):
        served = next((other for other, _ in common if usual[store] <= other), usual[store])
        of_store[store] = patterns.setdefault(served, f"pattern-{len(patterns) + 1}")
    return patterns, of_store


def _exports(seen: Seen, settings: Row) -> Iterator[str]:
    if seen.two_dates or settings:
        yield "exports:"
    if seen.two_dates:
        yield f"  date_order: {UNDECLARED}  # the log's dates could be {DATE_ORDERS[0]} or {DATE_ORDERS[1]}"
    for key, value in settings.items():
        if key == "readings":
            yield from ("  readings:", *(f"    {_yaml(heading)}: {_flow(each)}" for heading, each in value.items()))
        elif isinstance(value, list):
            yield from (f"  {key}:", *(f"    - {_flow(each)}" for each in value))
        else:
            yield f"  {key}: {_flow(value)}"


def _flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_yaml(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_flow, value))}]" if isinstance(value, list) else _yaml(str(value))


def _taken_for(layout: Layout, sheet: LogSheet) -> Iterator[str]:
    taken = {index: _ROLES.get(role, f"the {role}") for role, index in layout.columns.items() if role in ROLES}
    taken |= {
        index: "the date"
        for role, index in layout.columns.items()
        if role == "logged_at" and ("time" in layout.columns or not sheet.timed)
    }
    taken |= dict.fromkeys(layout.form_comments, "a comment on the whole row")
    taken |= {index: f"rows to skip: {', '.join(values)}" for index, values in layout.skip.items()}
    for column in layout.readings:
        of = column.given.get("unit") or column.given.get("check")
        scale = column.given.get("scale") or layout.scale
        taken[column.place] = (f"readings of {of}" if of else "the reading") + (f", in {scale}" if scale else "")
        taken |= dict.fromkeys(column.comments, f"comments on {of}" if of else "a comment")
    width = min(max(len(layout.headings[index]) for index in taken), 44)
    yield from (f"{tidy(layout.headings[index])[:44]:<{width}}  {what}" for index, what in sorted(taken.items()))
    if layout.passed_over:
        yield f"Passed over: {some([tidy(heading)[:40] for heading in layout.passed_over], 12)}"


def _check(check: str, seen: Seen, patterns: Mapping[Served, str]) -> Iterator[str]:
    scales = Counter({scale: rows for scale, rows in seen.readings[check].items() if scale != _WORDS})
    several = any(sum(c == check and bool(unit) for c, unit in served) > 1 for served in patterns)
    each_unit = f", each_unit: {UNDECLARED}" if several else ""
    hint = "  # each_unit: yes if every unit needs its own check, no if any one will do" if several else ""
    if scales[YES_NO] > scales.total() / 2:
        yield f"  {_yaml(check)}: {{scale: {YES_NO}, expect: yes{each_unit}}}{hint}"
        return
    # A bare number is in the declared scale, so only a scale that every reading shows is taken as known.
    scale = next(iter(scales)) if len(scales) == 1 else ""
    yield f"  {_yaml(check)}: {{scale: {scale or UNDECLARED}, low: {UNDECLARED}, high: {UNDECLARED}{each_unit}}}{hint}"


def _pattern(name: str, served: Served, seen: Seen) -> Iterator[str]:
    yield from (f"  {name}:", "    dayparts:  # a window is written 05:30-10:30")
    checks = {check for check, _ in served}
    for daypart, counts in _dayparts(seen):
        hours = sorted({hour for hour, _ in counts})
        logged = "" if seen.untimed else f"  # logged in the hours {', '.join(f'{h:02}' for h in hours)}"
        logged += ", by the log's clock, which may not be the store's" if logged and seen.other_clock else ""
        taken = Counter[str]()
        for (_, check), rows in counts.items():
            taken[check] += rows
        if required := sorted(c for c in checks if taken[c] >= max(taken.values()) * USUAL_SHARE / 2):
            settings = f"window: {UNDECLARED}, checks: [{', '.join(map(_yaml, required))}]"
            yield f"      {_yaml(daypart)}: {{{settings}}}{logged}"
    if units := sorted({unit for _, unit in served if unit}, key=id_sort_key):
        yield "    units:  # a description, such as walk-in cooler, lets a note name the unit in words"
    for unit in units:
        serves = ", ".join(_yaml(check) for check, other in sorted(served) if other == unit)
        yield f'      {_yaml(unit)}: {{description: "", serves: [{serves}]}}'


def _dayparts(seen: Seen) -> list[tuple[str, Counter[tuple[int, str]]]]:
    """The log's own dayparts, or else one for each run of busy hours."""
    if named := [(name, counts) for name, counts in seen.hours.items() if name]:
        return sorted(named, key=lambda each: each[1].most_common(1)[0][0][0])
    counts, by_hour = seen.hours[""], Counter[int]()
    for (hour, _), rows in counts.items():
        by_hour[hour] += rows
    runs: list[list[int]] = []
    for hour in sorted(hour for hour, rows in by_hour.items() if rows >= max(by_hour.values()) * BUSY_SHARE):
        if runs and runs[-1][-1] == hour - 1:
            runs[-1].append(hour)
        else:
            runs.append([hour])
    return [
        (f"DAYPART-{n}", Counter({k: v for k, v in counts.items() if k[0] in run})) for n, run in enumerate(runs, 1)
    ]
