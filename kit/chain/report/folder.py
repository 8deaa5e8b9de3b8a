"""The report's folder: which files a run writes there, and keeping what people typed before any is replaced."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.files import file_digest, read_text, replacing, write_text
from kit.base.names import WHOLE_CHAIN
from kit.base.text import some
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.report.page import Asked, Contents, ReportedWeek
from kit.chain.report.web import report_html
from kit.chain.report.workbook import write_workbook
from kit.chain.review.answer_sheet import NO_AREA, Origin, sheet_key
from kit.chain.review.answers import Answers
from kit.chain.review.filled_in import read_sheet
from kit.chain.review.keeping import keep
from kit.chain.review.questions import text_key

FORMAT = 1
MANIFEST = ".storeweek-report.json"
PAGE, WORKBOOK = "index.html", "report.xlsx"
MOST_ROWS_LISTED = 50_000
EARLIER = (
    '<p role="alert"><b>This page and its workbook are from an earlier run. See index.html for the latest.</b></p>'
)
_LOCKS = ("~${}", ".~lock.{}#")  # Excel's and LibreOffice's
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

    def keep_answers(self) -> list[str]:
        """Keeps what was typed into this folder's workbooks, and says so. A mistake stops the run."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError("a file", "a folder for the report", str(self.path))
        written = self._written()
        self._refuse_others([PAGE, WORKBOOK], written)
        if self.chain and self.chain.files["answers"].resolve().is_relative_to(self.path.resolve()):
            found = f"a report folder that would hold the answers ({self.chain.files['answers']})"
            raise InputError(found, "a folder of its own, such as report/", str(self.path))
        return self._keep([name for name in written if name.endswith(".xlsx")], written)

    def _keep(self, names: Iterable[str], written: dict[str, str]) -> list[str]:
        """A workbook that was changed is also copied whole, since it may hold more than answers."""
        books = [self.path / name for name in names if (self.path / name).is_file()]
        for lock in (self.path / form.format(book.name) for book in books for form in _LOCKS):
            if lock.exists():
                raise InputError("a workbook is open", "it saved and closed; if it is, delete this file", str(lock))
        marks = {book: mark for book in books if (mark := file_digest(book)) != written.get(book.name)}
        if not marks:
            return []
        if self.chain is None:
            raise InputError("a workbook that was typed in", "--chain, to keep it, or another folder", str(min(marks)))
        answers = self.chain.files["answers"]
        added = keep(answers, [read_sheet(book, self.chain) for book in sorted(marks, key=lambda b: b.stat().st_mtime)])
        copies = answers.with_name(f".{answers.stem}-workbooks")
        for book, mark in marks.items():
            with replacing(copies / f"{book.stem}-{mark}.xlsx") as scratch:
                shutil.copyfile(book, scratch)
            written[book.name] = mark
        self._list(written)
        return [
            f"Answers kept from the last report: {added.new}, in {answers}.{added} What was typed is also in {copies}."
        ]

    def _refuse_others(self, names: Iterable[str], written: dict[str, str]) -> None:
        for path in (self.path / name for name in names):
            if path.is_symlink() or (path.name not in written and path.exists()):
                raise InputError("a file that no report wrote", "another folder, or that file moved", str(path))

    def write(self, whole: Contents, cut: str | None, account: RowAccount | None, answers: Answers | None) -> list[str]:
        """Returns what to tell the user. Each workbook is looked at again just before it is replaced."""
        written, late = self._written(), list[str]()
        reports = dict(_reports(whole, cut, account, answers))
        names = [name for pair in reports for name in pair]
        self._refuse_others(names, written)
        # Listed before they are written, so that a run that is cut short leaves nothing unlisted.
        self._list(written := dict.fromkeys(names, "") | written)
        try:
            for (page, workbook), contents in reports.items():
                with replacing(self.path / workbook) as scratch:
                    write_workbook(contents, scratch)
                    late += self._keep([workbook], written)
                    mark = file_digest(scratch)
                written[workbook] = mark
                write_text(self.path / page, report_html(contents, workbook))
        finally:
            self._list(written)
        said = ["A workbook was saved during this run. Its answers are kept, and the next run applies them."] * bool(
            late
        )
        return said + self._mark_as_earlier(sorted(n for n in written.keys() - set(names) if (self.path / n).is_file()))

    def _mark_as_earlier(self, names: Sequence[str]) -> list[str]:
        """A narrower run removes nothing. A page that it did not write says so."""
        for page in (self.path / name for name in names if name.endswith(".html")):
            if EARLIER not in (text := page.read_text(encoding="utf-8", errors="replace")):
                write_text(page, text.replace("<body>", f"<body>\n{EARLIER}", 1))
        return [f"Left from an earlier run, and not up to date: {some(names, 6)}."] * bool(names)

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
    whole = replace(whole, origin=Origin(len(answers.history) if answers else 0))
    yield (PAGE, WORKBOOK), replace(whole, rows=rows, asides=asides, kept=_kept(answers, [WHOLE_CHAIN], whole.pages))
    groups: dict[str, list[ReportedWeek]] = {}
    for page in whole.pages if cut else ():
        if page.week:
            groups.setdefault((page.area or NO_AREA) if cut == "area" else page.store, []).append(page)
    by_store: dict[str, list[Aside]] = {}
    for aside in asides:
        by_store.setdefault(aside.store, []).append(aside)
    for name, stem in _file_stems(groups).items():
        pages = groups[name]
        own = [aside for store in dict.fromkeys(page.store for page in pages) for aside in by_store.get(store, ())]
        rows = [f"{count:,} not used: {cause}." for cause, count in Counter(aside.cause for aside in own).items()]
        origin = whole.origin._replace(cut=cut or "", name=name)
        part = replace(whole, title=f"{whole.title}, {cut} {name}", pages=pages, rows=rows, asides=own)
        yield (f"{cut}-{stem}.html", f"{cut}-{stem}.xlsx"), replace(part, kept=_kept(answers, [], pages), origin=origin)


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
