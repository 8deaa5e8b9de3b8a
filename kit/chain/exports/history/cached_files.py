"""Exports that an earlier run has loaded, taken from the cache in place of being read again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from kit.base.files import file_digest
from kit.base.names import Names
from kit.chain.exports.coverage import RowsByDay
from kit.chain.exports.history.cache import Cache, Cached, mark_of
from kit.chain.exports.loading import Loader
from kit.chain.exports.row_account import Aside
from kit.chain.exports.rows import ROLES, LogSheet
from kit.chain.tables.database import sql_path, sql_text

_CELLS = ", ".join(f'"{name}"' for name in ("line", *ROLES, "fault"))
_SETTLED = ("label", "scale", "date_order", "decimal_mark", "timed", "wide", "time_headings")


class _Sheet(BaseModel):
    """A LogSheet, with its part of the tally. A `zone` is a name, or seconds from UTC."""

    label: str
    scale: str
    date_order: str | None
    decimal_mark: str | None
    timed: bool
    wide: bool
    time_headings: tuple[str, str]
    roles: list[str]
    passed_over: list[str]
    zone: str | float | None
    days: dict[date, int]
    daytime: dict[date, int]
    latest: dict[date, dict[str, datetime]]
    stores: list[int]
    holds: set[tuple[str, str]]


class _File(BaseModel):
    sheets: list[_Sheet]
    asides: list[Aside]
    with_notes: bool


class CachedFiles:
    """After `join`, the view `dated` has every row with its store's `number`, its calendar `day` and a `mark`."""

    def __init__(self, loader: Loader, cache: Cache | None, scratch: Path) -> None:
        self.loader, self.cache, self.scratch = loader, cache, scratch
        self._fresh: dict[Path, str] = {}
        self._restored: dict[int, _Sheet] = {}
        self._selects: list[str] = []

    def _mark(self, path: Path) -> str:
        with suppress(OSError):
            if all(map(Path.is_file, files := [path, *self.loader.joined_to(path)])):
                return mark_of(str(path), *map(file_digest, files))
        return ""

    def still_to_load(self, paths: Iterable[Path]) -> Iterator[Path]:
        """The others take their places among the loader's sources as they go by."""
        for path in paths:
            if self.cache and (mark := self._mark(path)):
                about, rows = (self.cache.get(f"{part} {path.resolve()}", mark) for part in ("file", "rows"))
                if about and rows:
                    self._restore(path, _File.model_validate_json(about), rows)
                    continue
                self._fresh[path] = mark
            yield path

    def _restore(self, path: Path, file: _File, rows: bytes) -> None:
        loader, first = self.loader, len(self.loader.sources)
        (parquet := self.scratch / f"cached-{first}.parquet").write_bytes(rows)
        self._selects.append(f"SELECT * REPLACE (source + {first} AS source) FROM read_parquet({sql_path(parquet)})")
        loader.account.add(file.asides)
        loader.with_notes += [path] if file.with_notes else []
        for sheet in file.sheets:
            zone = timezone(timedelta(seconds=sheet.zone)) if isinstance(sheet.zone, float) else None
            self._restored[len(loader.sources)] = sheet
            loader.account.columns.update(dict.fromkeys(sheet.passed_over))
            loader.sources.append(
                LogSheet(
                    path=path,
                    roles=frozenset(sheet.roles),
                    zone=ZoneInfo(sheet.zone) if isinstance(sheet.zone, str) else zone,
                    passed_over=sheet.passed_over,
                    other_stores=Names(loader.settings.of(path).other_stores),
                    **sheet.model_dump(include=set(_SETTLED)),
                )
            )

    def join(self, tally: RowsByDay) -> None:
        for number, sheet in self._restored.items():
            tally.days |= {number: Counter(sheet.days)} if sheet.days else {}
            tally.daytime[number], tally.stores[number] = Counter(sheet.daytime), sheet.stores
            tally.holds[number] = sheet.holds
            for day, latest in sheet.latest.items():
                tally.latest[number, day] = {ZoneInfo(zone): wall for zone, wall in latest.items()}
        self.loader.database.execute(
            f"CREATE VIEW fresh AS SELECT source, {_CELLS}, number, day, hash(concat_ws(chr(31), {_CELLS})) AS mark,"
            " comment <> '' OR form_comment <> '' AS has_words FROM log LEFT JOIN stores USING (store)"
            " LEFT JOIN days USING (source, zone, logged_at, time)"
        )
        self.loader.database.execute(f"CREATE VIEW dated AS {' UNION ALL '.join(['FROM fresh', *self._selects])}")

    def keep(self, tally: RowsByDay) -> None:
        """Each file that was read without a failure and has not changed since. Call it before rows are set aside."""
        loader = self.loader
        asides = list(loader.account) if self.cache and self._fresh else []
        for path, mark in self._fresh.items():
            own = [number for number, source in enumerate(loader.sources) if source.path is path]
            failed = not loader.refused.isdisjoint(own) or any(_is_of(e.file, path) for e in loader.failures)
            if not (self.cache and own and not failed and mark == self._mark(path)):
                continue
            rows = (
                f"SELECT * REPLACE (source - {own[0]} AS source) FROM fresh WHERE source BETWEEN {own[0]} AND {own[-1]}"
            )
            parquet = self.scratch / "kept.parquet"
            loader.database.execute(f"COPY ({rows}) TO {sql_text(parquet)} (FORMAT parquet)")
            file = _File(
                sheets=[_sheet(loader.sources[number], number, tally) for number in own],
                asides=[aside for aside in asides if _is_of(aside.file, path)],
                with_notes=path in loader.with_notes,
            )
            parts = {"file": file.model_dump_json().encode(), "rows": parquet.read_bytes()}
            self.cache.put(Cached(f"{part} {path.resolve()}", mark, value) for part, value in parts.items())


def _is_of(label: str, path: Path) -> bool:
    return label == str(path) or label.startswith(f"{path} [")


def _sheet(source: LogSheet, number: int, tally: RowsByDay) -> _Sheet:
    zone, days = source.zone, tally.days.get(number, Counter())
    return _Sheet(
        **{name: getattr(source, name) for name in _SETTLED},
        roles=sorted(source.roles),
        passed_over=list(source.passed_over),
        zone=zone.utcoffset(None).total_seconds() if isinstance(zone, timezone) else str(zone) if zone else None,
        days=days,
        daytime=tally.daytime.get(number, {}),
        latest={day: {str(zone): wall for zone, wall in tally.latest[number, day].items()} for day in days},
        stores=tally.stores.get(number, []),
        holds=tally.holds.get(number, set()),
    )
