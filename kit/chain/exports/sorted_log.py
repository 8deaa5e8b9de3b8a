"""The logs' rows in one file, grouped into batches of whole stores."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kit.base import limits
from kit.base.errors import InputError
from kit.chain.exports.loading import Loader
from kit.chain.exports.rows import SEPARATOR, LogRow, LogSheet, unpacked
from kit.chain.tables.database import sql_text, stream

ROWS_IN_A_BATCH = 10_000
STORES_IN_A_BATCH = 2_000
NO_STORE = -1
NUMBERED = "(SELECT log.*, number FROM log LEFT JOIN stores USING (store))"


class Batch(NamedTuple):
    """Where its rows lie in the sorted file, and how many each of its stores has."""

    offset: int
    size: int
    stores: Sequence[tuple[str, int]]


class SortedLog(NamedTuple):
    """`sheets` has the sources that hold each store's rows, where there are several."""

    path: Path
    sources: Sequence[LogSheet]
    batches: Sequence[Batch]
    failures: Sequence[InputError]
    rows_of_no_store: int
    sheets: Mapping[str, frozenset[int]]

    def by_store(self, batch: Batch) -> Iterator[tuple[str, list[str]]]:
        """Each store's rows, still packed."""
        with self.path.open("rb") as file:
            file.seek(batch.offset)
            rows = iter(file.read(batch.size).decode().split("\n"))
        return ((store, list(islice(rows, count))) for store, count in batch.stores)

    def of_no_store(self) -> Iterator[LogRow]:
        with self.path.open("rb") as file:
            yield from (unpacked(line[:-1].decode()) for line in islice(file, self.rows_of_no_store))


def sort_rows(
    loader: Loader, rows: str, stores: Sequence[str], sheets: Mapping[str, frozenset[int]], path: Path
) -> SortedLog:
    """Writes them in the order of store, source and line. `rows` is a query that has each store's `number`."""
    taken = f"FROM {rows} WHERE source NOT IN ({', '.join(map(str, [-1, *loader.refused]))})"
    number = f"coalesce(number, {NO_STORE})"
    then = ', "column"' if any(sheet.wide for sheet in loader.sources) else ""
    counted = list(stream(loader.database, f"SELECT {number}, count(*), max(line) {taken} GROUP BY 1"))
    counts, lines = Counter({store: n for store, n, _ in counted}), 1 + max((last for *_, last in counted), default=0)
    # One text under one number sorts twice as fast as their parts. A null cell would be skipped, but there are none.
    place = f"({number}::BIGINT * {len(loader.sources)} + source) * {lines} + line"
    cells = ", ".join("source" if name == "sheet" else f'"{name}"' for name in LogRow._fields)
    loader.database.execute(
        f"COPY (SELECT concat_ws({sql_text(SEPARATOR)}, {cells}) {taken} ORDER BY {place}{then})"
        f" TO {sql_text(path)}"
        f" (FORMAT csv, HEADER false, DELIMITER {sql_text(SEPARATOR)}, QUOTE '', ESCAPE '', NEW_LINE '\\n')"
    )
    return SortedLog(path, loader.sources, _batches(path, counts, stores), loader.failures, counts[NO_STORE], sheets)


def _batches(path: Path, rows: Counter[int], stores: Sequence[str]) -> list[Batch]:
    batches, counts, held = [], [], 0
    with path.open("rb") as file:
        deque(islice(file, rows[NO_STORE]), 0)
        for number, store in enumerate(stores):
            if rows[number] > limits.MAX_STORE_ROWS:
                raise InputError(f"more than {limits.MAX_STORE_ROWS:,} rows for {store}", "fewer weeks at a time")
            counts.append((store, rows[number]))
            held += rows[number]
            if held >= ROWS_IN_A_BATCH or len(counts) == STORES_IN_A_BATCH or number + 1 == len(stores):
                offset = file.tell()
                deque(islice(file, held), 0)
                batches.append(Batch(offset, file.tell() - offset, counts))
                counts, held = [], 0
    return batches
