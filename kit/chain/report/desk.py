"""What a run leaves behind besides its result rows: the report and the labelled corpus."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from kit.base.watching import Watch
from kit.chain.config.chain import Chain
from kit.chain.exports.row_account import RowAccount
from kit.chain.report.confirmed_corpus import Labelled, labelled, require_empty, write_corpus
from kit.chain.report.contents import MOST_GRIDS, Contents
from kit.chain.report.folder import PAGE, WORKBOOK, Folder
from kit.chain.report.reported_week import ReportedWeek, Reporter
from kit.chain.review.answer_sheet import Origin
from kit.chain.review.answers import Answers
from kit.rules.judge import Result
from kit.rules.standard import Standard

T = TypeVar("T")
Rendered = tuple[list[T], ReportedWeek | None, Labelled | None]


class Wishes(NamedTuple):
    """The options of `kit verify` that shape a report. `of_some` is set where it was given stores."""

    report: Path | None
    cut: str | None
    corpus: Path | None
    audit: int
    history: int
    of_some: bool
    parallel: bool
    watch: Watch


@dataclass(frozen=True)
class Renderer(Generic[T]):
    """Gives all that is wanted of a result in one step, so that it can run in a worker."""

    render: Callable[[Result], T]
    reporter: Reporter | None
    labels: tuple[str, Standard] | None

    def __call__(self, result: Result) -> Rendered[T]:
        week = self.reporter(result) if self.reporter else None
        if week and not week.row:  # it is only the report's history
            return [], week, None
        return [self.render(result)], week, labelled(result, *self.labels) if self.labels else None


class Desk:
    """Making one keeps the answers typed into the last report, so it comes before the answers are read."""

    def __init__(self, chain: Chain | None, standard: Standard, wishes: Wishes) -> None:
        self.chain, self.standard, self.wishes = chain, standard, wishes
        self.folder = Folder(wishes.report, chain) if wishes.report else None
        self._weeks: list[ReportedWeek] = []
        self._labels: list[Labelled] = []
        if wishes.corpus:
            require_empty(wishes.corpus)
        self._said = self.folder.keep_answers() if self.folder else []

    def renderer(
        self, render: Callable[[Result], T], weeks: int, only: date | None = None, chain_notes: Iterable[str] = ()
    ) -> Renderer[T]:
        """`only` is the one week that was asked for, if any."""
        grids = bool(self.wishes.cut) or weeks <= MOST_GRIDS
        reporter = Reporter(self.chain, only, grids, frozenset(chain_notes)) if self.folder else None
        return Renderer(
            render, reporter, (self.chain.brand, self.standard) if self.chain and self.wishes.corpus else None
        )

    def collect(self, rendered: Iterable[Rendered[T]]) -> Iterator[T]:
        for items, week, label in rendered:
            self._weeks += [week] if week else []
            self._labels += [label] if label else []
            yield from items

    def finish(self, account: RowAccount | None = None, answers: Answers | None = None) -> list[str]:
        """Writes the files, and returns what to tell the user."""
        wishes, brand, said = self.wishes, self.chain.brand if self.chain else "", list(self._said)
        if self.folder:
            contents = Contents(brand or "Store-weeks", self.standard.name, self._weeks, wishes.audit, wishes.history)
            origin = Origin(len(answers.history) if answers else 0)
            contents = replace(contents, chain=self.chain, answers=answers, origin=origin, of_some=wishes.of_some)
            contents = contents.with_rows(account) if account else contents
            said += self.folder.write(contents, wishes.cut, wishes.parallel, wishes.watch)
            said.append(f"Report: {self.folder.path / PAGE} and {self.folder.path / WORKBOOK}")
        return said + (write_corpus(wishes.corpus, self._labels, brand) if wishes.corpus else [])
