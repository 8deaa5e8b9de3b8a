"""The report's folder: which files a run writes there, and keeping what people typed before any is replaced."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.files import read_text, replacing
from kit.base.names import WHOLE_CHAIN
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.report.page import Asked, Contents, ReportedWeek
from kit.chain.report.web import report_html
from kit.chain.report.workbook import write_workbook
from kit.chain.review.answer_sheet import file_digest, read_sheet, sheet_key
from kit.chain.review.answers import Answers, keep
from kit.chain.review.questions import text_key

FORMAT = 1
MANIFEST = ".storeweek-report.json"
PAGE, WORKBOOK = "index.html", "report.xlsx"
MOST_ROWS_LISTED = 50_000
_OWN_NAME = re.compile(r"(index|report|(area|store)-[\w-]+)\.(html|xlsx)", re.ASCII)


class Folder(NamedTuple):
    """`chain` is None for packs, whose report takes no answers."""

    path: Path
    chain: Chain | None

    def _written(self) -> dict[str, str]:
        """The files of earlier runs, with the text_key that each was written with."""
        manifest = self.path / MANIFEST
        try:
            data: Any = json.loads(read_text(manifest)) if manifest.exists() else {"format": FORMAT, "files": {}}
            files = {name: str(mark) for name, mark in data["files"].items() if _OWN_NAME.fullmatch(name)}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError("a damaged list of the report's files", "a new folder", str(manifest)) from None
        if data.get("format") != FORMAT:
            raise InputError(f"a report of format {data.get('format')!r}", f"format {FORMAT}", str(manifest))
        return files

    def keep_answers(self) -> int:
        """Keeps what was typed into this folder's workbooks. A mistake in one stops the run, so that it is not lost."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError("a file", "a folder for the report", str(self.path))
        written = self._written()
        self._refuse_others([PAGE, WORKBOOK], written)
        if self.chain is None:
            return 0
        answers = self.chain.files["answers"]
        if answers.resolve().is_relative_to(self.path.resolve()):
            found = f"a report folder that would hold the answers ({answers})"
            raise InputError(found, "a folder of its own, such as report/", str(self.path))
        books = [self.path / name for name in written if name.endswith(".xlsx") and (self.path / name).is_file()]
        changed = sorted((b for b in books if file_digest(b) != written[b.name]), key=lambda b: b.stat().st_mtime)
        return keep(answers, [kept for book in changed for kept in read_sheet(book, self.chain)])

    def _refuse_others(self, names: Iterable[str], written: dict[str, str]) -> None:
        for path in (self.path / name for name in names):
            if path.is_symlink() or (path.name not in written and path.exists()):
                raise InputError("a file that no report wrote", "another folder, or that file moved", str(path))

    def write(self, whole: Contents, cut: str | None, account: RowAccount | None, answers: Answers | None) -> int:
        """Returns how many answers were typed in while the run went on, which the next run applies."""
        late, written = self.keep_answers(), self._written()
        reports = dict(_reports(whole, cut, account, answers))
        names = [name for pair in reports for name in pair]
        self._refuse_others(names, written)
        # Listed before they are written, so that a run that is cut short leaves nothing unlisted.
        self._list(dict.fromkeys(names, "") | written)
        marks = {}
        for (page, workbook), contents in reports.items():
            with replacing(self.path / workbook) as scratch:
                write_workbook(contents, scratch)
                marks[workbook] = file_digest(scratch)
            with replacing(self.path / page) as scratch:
                scratch.write_text(report_html(contents, workbook), encoding="utf-8")
        for stale in written.keys() - set(names):
            (self.path / stale).unlink(missing_ok=True)
        self._list(dict.fromkeys(names, "") | marks)
        return late

    def _list(self, files: dict[str, str]) -> None:
        with replacing(self.path / MANIFEST) as scratch:
            scratch.write_text(json.dumps({"format": FORMAT, "files": files}, indent=1))


def _reports(
    whole: Contents, cut: str | None, account: RowAccount | None, answers: Answers | None
) -> Iterator[tuple[tuple[str, str], Contents]]:
    stores = {page.store for page in whole.pages}
    ours = (aside for aside in account or () if not aside.store or aside.store in stores)
    asides = list(islice(ours, MOST_ROWS_LISTED + 1))
    rows = account.summary() if account else []
    if len(asides) > MOST_ROWS_LISTED:
        rows.append(f"Only {MOST_ROWS_LISTED:,} of them are listed; --rows FILE writes them all.")
    asides = sorted(
        asides[:MOST_ROWS_LISTED], key=lambda aside: (aside.cause != row_account.UNREAD, aside.file, aside.line or 0)
    )
    yield (PAGE, WORKBOOK), replace(whole, rows=rows, asides=asides, kept=_kept(answers, [WHOLE_CHAIN], whole.pages))
    groups: dict[str, list[ReportedWeek]] = {}
    for page in whole.pages if cut else ():
        if page.week:
            groups.setdefault((page.area or "none") if cut == "area" else page.store, []).append(page)
    by_store: dict[str, list[Aside]] = {}
    for aside in asides:
        by_store.setdefault(aside.store, []).append(aside)
    for name, stem in _file_stems(groups).items():
        pages = groups[name]
        own = [aside for store in dict.fromkeys(page.store for page in pages) for aside in by_store.get(store, ())]
        rows = [f"{count:,} not used: {cause}." for cause, count in Counter(aside.cause for aside in own).items()]
        part = replace(whole, title=f"{whole.title}, {cut} {name}", pages=pages, rows=rows, asides=own)
        yield (f"{cut}-{stem}.html", f"{cut}-{stem}.xlsx"), replace(part, kept=_kept(answers, [], pages))


def _file_stems(names: Iterable[str]) -> dict[str, str]:
    """Names that are safe on any disk and differ in more than case, whatever a store or area is called."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        stem = re.sub(r"[^\w-]+", "-", name, flags=re.ASCII).strip("-")[:60]
        while not stem or stem.casefold() in taken:
            stem = f"{stem[:60]}-{text_key(name + stem + str(len(taken)))[:6]}"
        taken.add(stem.casefold())
        stems[name] = stem
    return stems


def _kept(
    answers: Answers | None, also: Sequence[str], pages: Sequence[ReportedWeek]
) -> list[tuple[Asked, str]] | None:
    if answers is None:
        return None
    return [
        (
            Asked(store, str(kept.week or ""), kept.about, sheet_key(kept.kind, kept.key), ""),
            "; ".join(map(str, kept.said)),
        )
        for store in dict.fromkeys([*also, *(page.store for page in pages)])
        for kept in answers.by_store.get(store, ())
    ]
