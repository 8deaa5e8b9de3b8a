"""The report's folder: which files a run writes there, and keeping what people typed before any is replaced."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.files import file_digest, read_text, replacing, write_text
from kit.base.text import some
from kit.base.watching import Watch
from kit.base.workers import in_batches, in_order
from kit.chain.config.chain import Chain
from kit.chain.report.contents import Contents
from kit.chain.report.web import Part, own_parts, pages_of, parts_of
from kit.chain.report.workbook import workbook_bytes
from kit.chain.review.filled_in import read_filled
from kit.chain.review.keeping import keep
from kit.chain.review.page_answers import is_from_page

FORMAT = 1
MANIFEST = ".storeweek-report.json"
PAGE, WORKBOOK = "index.html", "report.xlsx"
WEEKS_IN_A_BATCH = 200
EARLIER = (
    '<p role="alert"><b>This page and its workbook are from an earlier run. See index.html for the latest.</b></p>'
)
_LOCKS = ("~${}", ".~lock.{}#")  # Excel's and LibreOffice's
_A_COPY = re.compile(r".*(report|area-|store-).*\.xlsx", re.IGNORECASE)
_OWN_NAME = re.compile(r"(index|report|(area|store|part)-[\w-]+)\.(html|xlsx)", re.ASCII)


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
        said = self._keep([name for name in written if name.endswith(".xlsx")], written)
        others = sorted(path for path in self.path.glob("[!.~]*") if path.name not in written and path.is_file())
        if copies := [path.name for path in others if _A_COPY.fullmatch(path.name)]:
            said.append(f"Not read for answers: {some(copies, 6)}. Hand a copy back with `kit answer FILE`.")
        return said + self._keep_from_pages(list(filter(is_from_page, others)))

    def _keep_from_pages(self, saved: Sequence[Path]) -> list[str]:
        """The files then move out of the report, since they can name whoever answered."""
        if not (saved and self.chain):
            return []
        answers = self.chain.files["answers"]
        added = keep(answers, [each for path in saved for each in read_filled(path, self.chain)])
        for path in saved:
            _copy_beside(answers, path, file_digest(path))
            path.unlink()
        return [
            f"Answers kept from the page: {added.new}, in {answers}.{added} Their files are now in {_copies(answers)}."
        ]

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
        in_turn = sorted(marks, key=lambda book: book.stat().st_mtime)
        added = keep(answers, [each for book in in_turn for each in read_filled(book, self.chain)])
        for book, mark in marks.items():
            _copy_beside(answers, book, mark)
            written[book.name] = mark
        self._list(written)
        typed = f"What was typed is also in {_copies(answers)}."
        return [f"Answers kept from the last report: {added.new}, in {answers}.{added} {typed}"]

    def _refuse_others(self, names: Iterable[str], written: dict[str, str]) -> None:
        for path in (self.path / name for name in names):
            if path.is_symlink() or (path.name not in written and path.exists()):
                raise InputError("a file that no report wrote", "another folder, or that file moved", str(path))

    def write(self, whole: Contents, cut: str | None, parallel: bool, watch: Watch) -> list[str]:
        """Returns what to tell the user. Each workbook is looked at again just before it is replaced."""
        written, late, cuts = self._written(), list[str](), list(whole.cuts(cut)) if cut else []
        reports = [(whole, parts_of(whole, cuts)), *((each, parts_of(each)) for each in cuts)]
        names = [n for each, parts in reports for n in (each.page, each.workbook, *(p.page for p in own_parts(parts)))]
        self._refuse_others(names, written)
        # Listed before they are written, so that a run that is cut short leaves nothing unlisted.
        self._list(written := dict.fromkeys(names, "") | written)
        drawing = _Drawing(in_batches(reports, lambda report: len(report[0].shown), WEEKS_IN_A_BATCH))
        try:
            with closing(in_order(drawing, len(drawing.batches), parallel)) as batches:
                for name, data in watch(
                    (file for batch in batches for file in batch), len(names), "Writing the report"
                ):
                    with replacing(self.path / name) as scratch:
                        scratch.write_bytes(data)
                        late += self._keep([name], written) if name.endswith(".xlsx") else []
                    written[name] = hashlib.sha256(data).hexdigest()[:16] if name.endswith(".xlsx") else ""
        finally:
            self._list(written)
        said = ["A workbook was saved during this run. Its answers are kept, and the next run applies them."]
        left = sorted(name for name in written.keys() - set(names) if (self.path / name).is_file())
        return (said if late else []) + self._mark_as_earlier(left)

    def _mark_as_earlier(self, names: Sequence[str]) -> list[str]:
        """A narrower run removes nothing. A page that it did not write says so."""
        for page in (self.path / name for name in names if name.endswith(".html")):
            if EARLIER not in (text := page.read_text(encoding="utf-8", errors="replace")):
                write_text(page, text.replace("<body>", f"<body>\n{EARLIER}", 1))
        return [f"Left from an earlier run, and not up to date: {some(names, 6)}."] if names else []

    def _list(self, files: dict[str, str]) -> None:
        with replacing(self.path / MANIFEST) as scratch:
            scratch.write_text(json.dumps({"format": FORMAT, "files": files}, indent=1))


def _copies(answers: Path) -> Path:
    return answers.with_name(f".{answers.stem}-workbooks")


def _copy_beside(answers: Path, typed: Path, mark: str) -> None:
    with replacing(_copies(answers) / f"{typed.stem}-{mark}{typed.suffix}") as scratch:
        shutil.copyfile(typed, scratch)


_Report = tuple[Contents, Sequence[Part]]


@dataclass
class _Drawing:
    """Gives the name and bytes of each file of one batch of reports, and can run in a worker."""

    batches: Sequence[Sequence[_Report]]

    def __call__(self, number: int) -> list[tuple[str, bytes]]:
        files = []
        for contents, parts in self.batches[number]:
            files.append((contents.workbook, workbook_bytes(contents)))
            files += [(name, text.encode()) for name, text in pages_of(contents, parts)]
        return files
