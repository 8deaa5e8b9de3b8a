"""The account of every row: used, a duplicate, or set aside with its line and cause."""

import csv
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

DUPLICATE = "a duplicate"
NO_READING = "no reading"
UNDECLARED_CHECK = "a check that chain.yml does not declare"
SKIPPED = "a value under `skip`"
OTHER_STORE = "a store under other_stores"
OTHER_WEEK = "outside the weeks and stores verified"
LEFT_OUT = "left out by a person"
NOT_A_LOG = "a sheet with no log header"
UNREAD = "not read"
EXAMPLES_KEPT = 10


class Aside(NamedTuple):
    """A row that is not used. With no line, it is a whole file or sheet."""

    file: str
    line: int | None
    store: str
    cause: str
    detail: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.detail or self.cause}"


def of_its_week(aside: Aside, weeks: frozenset[date] | None, wanted: date | None) -> Aside:
    """Whatever is wrong with a row of another week is no matter for the one that is wanted."""
    if wanted is None or not weeks or wanted in weeks:
        return aside
    return aside._replace(cause=OTHER_WEEK, detail=f"of the week of {max(weeks)}")


class RowAccount:
    """There can be millions of rows set aside, so they wait on disk."""

    def __init__(self) -> None:
        self.used = 0
        self.columns: dict[str, None] = {}  # the headings of those that were passed over
        self.causes: Counter[str] = Counter()
        self.examples: dict[str, list[Aside]] = {}
        self._spool = tempfile.SpooledTemporaryFile(2**22, "w+", newline="", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._writer = csv.writer(self._spool)

    def add(self, asides: Iterable[Aside]) -> None:
        for aside in asides:
            self._writer.writerow(aside)
            self.causes[aside.cause] += 1
            if self.causes[aside.cause] <= EXAMPLES_KEPT:
                self.examples.setdefault(aside.cause, []).append(aside)

    def count(self, cause: str, rows: int) -> None:
        """Rows that no one has asked to see, after one of their kind has been added."""
        self.causes += Counter({cause: rows})

    def __iter__(self) -> Iterator[Aside]:
        self._spool.seek(0)
        for file, line, store, cause, detail in csv.reader(self._spool):
            yield Aside(file, int(line) if line else None, store, cause, detail)

    def close(self) -> None:
        self._spool.close()

    def summary(self) -> list[str]:
        """The counts, an example of each cause, and more examples of what could not be read."""
        aside = self.causes.total() - self.causes[DUPLICATE]
        lines = [f"Rows: {self.used:,} used, {self.causes[DUPLICATE]:,} duplicate, {aside:,} set aside."]
        if self.columns:
            lines.append(f"Columns passed over: {', '.join(heading[:40] for heading in list(self.columns)[:30])}.")
        for cause, count in sorted(self.causes.items(), key=lambda each: (each[0] == UNREAD, each[0])):
            first = self.examples[cause][0]
            if cause == UNREAD:
                lines += [f"{count:,} that cannot be read:", *(f"  {each}" for each in self.examples[cause])]
                lines += [f"  and {count - EXAMPLES_KEPT:,} more."] if count > EXAMPLES_KEPT else []
            elif cause != DUPLICATE:
                example = f"{first.place}: {first.detail}" if first.detail else first.place
                lines.append(f"{count:,} for {cause} ({'the first is ' if count > 1 else ''}{example}).")
        return lines
