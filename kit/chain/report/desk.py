"""What a run leaves behind besides its result rows: the report and the labelled corpus."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from kit.chain.config.chain import Chain
from kit.chain.exports.row_account import RowAccount
from kit.chain.report.confirmed_corpus import Labelled, labelled, require_empty, write_corpus
from kit.chain.report.folder import PAGE, WORKBOOK, Folder
from kit.chain.report.page import MOST_GRIDS, Contents, ReportedWeek, reported_week
from kit.chain.review.answers import Answers
from kit.rules.judge import Result
from kit.rules.standard import Standard

T = TypeVar("T")


@dataclass(frozen=True)
class Renderer(Generic[T]):
    """Gives all that is wanted of a result in one step, so that it can run in a worker."""

    render: Callable[[Result], T]
    chain: Chain | None
    standard: Standard
    pages: bool
    grids: bool
    labels: bool
    chain_notes: frozenset[str]

    def __call__(self, result: Result) -> tuple[T, ReportedWeek | None, Labelled | None]:
        store = self.chain.stores.get(result.week.store) if self.chain and result.week else None
        page = reported_week(result, store.area if store else "", self.grids, self.chain_notes) if self.pages else None
        label = labelled(result, self.chain.brand, self.standard) if self.labels and self.chain else None
        return self.render(result), page, label


class Desk:
    """Making one keeps the answers typed into the last report, so it comes before the answers are read."""

    def __init__(
        self, chain: Chain | None, standard: Standard, report: Path | None, cut: str | None, corpus: Path | None
    ) -> None:
        self.chain, self.standard, self.cut, self.corpus = chain, standard, cut, corpus
        self.folder = Folder(report, chain) if report else None
        self._pages: list[ReportedWeek] = []
        self._labels: list[Labelled] = []
        if corpus:
            require_empty(corpus)
        self._said = self.folder.keep_answers() if self.folder else []

    def renderer(self, render: Callable[[Result], T], weeks: int, chain_notes: Iterable[str] = ()) -> Renderer[T]:
        grids = bool(self.cut) or weeks <= MOST_GRIDS
        pages, labels = bool(self.folder), bool(self.corpus)
        return Renderer(render, self.chain, self.standard, pages, grids, labels, frozenset(chain_notes))

    def collect(self, rendered: Iterable[tuple[T, ReportedWeek | None, Labelled | None]]) -> Iterator[T]:
        for item, page, label in rendered:
            self._pages += [page] if page else []
            self._labels += [label] if label else []
            yield item

    def finish(self, audit: int, account: RowAccount | None = None, answers: Answers | None = None) -> list[str]:
        """Writes the files, and returns what to tell the user."""
        brand, said = self.chain.brand if self.chain else "", list(self._said)
        if self.folder:
            contents = Contents(brand or "Store-weeks", self.standard.name, self._pages, (), (), None, audit)
            said += self.folder.write(contents, self.cut, account, answers)
            said.append(f"Report: {self.folder.path / PAGE} and {self.folder.path / WORKBOOK}")
        return said + (write_corpus(self.corpus, self._labels, brand) if self.corpus else [])
