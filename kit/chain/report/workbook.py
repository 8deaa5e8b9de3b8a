"""The report as a workbook. Yellow columns take a person's answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from kit.base.text import printable
from kit.chain.report.page import MOST_GRIDS, Asked, Contents
from kit.chain.review import questions
from kit.chain.review.answer_sheet import MEANINGS, takes
from kit.chain.review.answers import WITHDRAW, WORDS
from kit.chain.tables.workbook import MOST_SHEET_ROWS

MOST_CELL_LENGTH = 32_000
EMPTY_CORRECTIONS = 20
_FILLS = {
    "text": None,
    "heading": "DDE3EA",
    "answer": "FFF6CC",
    "fine": "E3F4EC",
    "waived": "DCEAF9",
    "grace": "EEF3CF",
    "late": "FBEBC4",
    "missing": "F9D9D7",
    "range": "F7D7EA",
    "run": "E4DDF8",
}
_WEEK = {"store": 12, "area": 12, "week": 12}
_ANSWER = {"answer": 16, "what": 18, "from": 12, "to": 12, "why": 24, "by": 12}
_HIDDEN = {"key": 0, "suggested": 0, "words": 0, "origin": 0}
Value = str | int | None | tuple[str, str]  # a pair is a text and its style


def write_workbook(contents: Contents, path: Path) -> None:
    book = Workbook(write_only=True)
    for name, colour in _FILLS.items():
        style = NamedStyle(
            name, Font("Calibri", 11, bold=name == "heading"), alignment=Alignment(wrap_text=True, vertical="top")
        )
        style.fill = PatternFill("solid", fgColor=colour) if colour else style.fill
        book.add_named_style(style)
    pages, answerable = contents.pages, contents.kept is not None
    origin = contents.origin.as_cell()
    areas = {page.store: page.area for page in pages}

    def answer_sheet(
        title: str, more: Mapping[str, int], rows: Iterable[tuple[Asked, Sequence[Value]]], words: Sequence[str]
    ) -> None:
        blanks = [("", "answer")] * len(_ANSWER) * answerable
        columns = _WEEK | {"about": 70} | (_ANSWER if answerable else {}) | dict(more) | (_HIDDEN if answerable else {})
        cells: Iterable[list[Value]] = (
            [
                a.store,
                areas.get(a.store, ""),
                a.week,
                a.about,
                *blanks,
                *extra,
                *(a.key, a.suggested, a.words, origin) * answerable,
            ]
            for a, extra in rows
        )
        _sheet(book, title, columns, cells, words if answerable else ())

    asked = dict.fromkeys(contents.shared_questions, "")
    for page in pages:
        asked |= {each: page.empty_slots if each.week else "" for each in page.questions if each.store == page.store}
    review = ((each, [each.takes, empty] * answerable) for each, empty in asked.items())
    answer_sheet("Review", {"it takes": 40, "empty slots": 46} if answerable else {}, review, WORDS)
    columns = _WEEK | {
        "status": 13,
        "finding": 24,
        "day": 12,
        "daypart": 12,
        "check": 20,
        "sentence": 70,
        "evidence": 46,
        "schedule": 30,
    }
    _sheet(book, "Findings", columns, _findings(contents))
    signals = (
        [page.store, page.area, page.week, each["kind"].replace("_", " "), each["day"], each["sentence"]]
        for page in pages
        for each in page.row["signals"]
    )
    _sheet(book, "Signals", _WEEK | {"signal": 22, "day": 12, "sentence": 90}, signals)
    excused = (
        [page.store, page.area, page.week, each["word"], each["sentence"], each["words"], each["by"]]
        for page in pages
        for each in page.row["excuses"]
    )
    _sheet(book, "Excuses", _WEEK | {"finding": 24, "sentence": 60, "excused by the words": 60, "read by": 9}, excused)
    columns = _WEEK | {
        "status": 13,
        "verdict": 24,
        "slots satisfied": 10,
        "slots waived": 10,
        "exceptions": 30,
        "remarks": 80,
    }
    _sheet(book, "Weeks", columns, _weeks(contents))
    if len(pages) <= MOST_GRIDS:
        grid: Iterable[list[Value]] = ([page.store, page.area, page.week, *row] for page in pages for row in page.grid)
        _sheet(book, "Grids", _WEEK | {"daypart": 23, "check": 28} | dict.fromkeys(_day_names(contents), 12), grid)
    notes = (
        (each, [note["reading"], note["by"], f"The note {note['reason']}."])
        for page in pages
        for each, note in zip(page.notes, page.row["notes"], strict=True)
    )
    answer_sheet("Notes", {"read as": 11, "read by": 9, "reason": 60}, notes, takes(questions.NOTE))
    if contents.kept is not None:
        sample = ((page.audit, ["yes" if page.confirmed else ""]) for page in contents.audit_sample if page.audit)
        answer_sheet("Audit", {"confirmed before": 12}, sample, takes(questions.AUDIT))
        empty: list[list[Value]] = [[*[("", "answer")] * (2 + len(_ANSWER)), origin]] * EMPTY_CORRECTIONS
        _sheet(
            book, "Corrections", {"store": 12, "week": 12} | _ANSWER | {"origin": 0}, empty, takes(questions.CORRECTION)
        )
        answer_sheet("Kept answers", {"kept": 50}, ((each, [said]) for each, said in contents.kept), [WITHDRAW])
        _sheet(
            book, "Rows", {"file": 34, "line": 8, "store": 12, "not used because": 34, "detail": 70}, contents.asides
        )
    _sheet(book, "About", {"about this workbook": 24, " ": 110}, _about(contents))
    book.save(path)


def _sheet(
    book: Workbook, title: str, columns: Mapping[str, int], rows: Iterable[Sequence[Value]], words: Sequence[str] = ()
) -> None:
    sheet: Any = book.create_sheet(title)
    for index, width in enumerate(columns.values(), 1):
        column = sheet.column_dimensions[get_column_letter(index)]
        column.width, column.hidden = width or 20, not width
    sheet.freeze_panes = "B2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.append([_cell(sheet, (name, "heading")) for name in columns])
    rest, count = iter(rows), 1
    for row in islice(rest, MOST_SHEET_ROWS - 2):
        sheet.append([_cell(sheet, value, bool(width)) for value, width in zip(row, columns.values(), strict=True)])
        count += 1
    if next(rest, None) is not None:
        sheet.append(["More rows than a sheet can hold follow. Cut the report by area."])
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{count}"
    if words:
        letter = get_column_letter(list(columns).index("answer") + 1)
        choices = DataValidation(type="list", formula1=f'"{",".join(words)}"', allow_blank=True)
        choices.add(f"{letter}2:{letter}{count + 200}")
        sheet.data_validations.append(choices)


def _cell(sheet: Any, value: Value, visible: bool = True) -> Any:
    """Text is stored as text and marked so, which keeps it from being a formula even after it is edited."""
    text, style = value if isinstance(value, tuple) else (value, "text")
    if isinstance(text, str):
        text = printable(text).replace("\ufffe", "").replace("\uffff", "")[:MOST_CELL_LENGTH] or None
    cell = WriteOnlyCell(sheet, text)
    if visible:
        cell.style = style or "text"
    if isinstance(text, str):
        cell.data_type = "s"
        if text.lstrip().startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True
    return cell


def _findings(contents: Contents) -> Iterator[Sequence[Value]]:
    for page in contents.pages:
        status = "decided" if page.row["status"] == "decided" else "provisional"
        for f in page.row["findings"]:
            about = (
                f["word"],
                f["day"],
                f["daypart"],
                f["check"],
                f["sentence"],
                ", ".join(f["evidence"]),
                f["schedule"],
            )
            yield [page.store, page.area, page.week, status, *about]


def _weeks(contents: Contents) -> Iterator[Sequence[Value]]:
    for page in contents.pages:
        row = page.row
        verdict = f"{row['verdict']} (provisional)" if row["status"] == "needs_review" else row["verdict"]
        counts = row["slots_satisfied"], None if row["waived"] is None else len(row["waived"])
        remarks = row["error"]["message"] if row["error"] else " ".join(row["remarks"])
        yield [
            page.store,
            page.area,
            page.week,
            row["status"],
            verdict,
            *counts,
            ", ".join(row["exceptions"] or ()),
            remarks,
        ]


def _day_names(contents: Contents) -> list[str]:
    starts = {
        date.fromisoformat(page.week).weekday(): date.fromisoformat(page.week) for page in contents.pages if page.week
    }
    if len(starts) != 1:
        return [f"day {n}" for n in range(1, 8)]
    return [f"{start + timedelta(n):%a}" for start in starts.values() for n in range(7)]


def _about(contents: Contents) -> Iterator[Sequence[Value]]:
    yield [contents.title, f"{contents.span}, under {contents.standard}. It reports on a log, and is not a sign-off."]
    yield from (["", line] for line in contents.rows)
    if contents.kept is None:
        return
    yield [("How to answer", "heading"), ("", "heading")]
    yield ["Review", "Fill in the yellow cells, with dates as 2026-06-03. For two facts, copy the whole row."]
    yield ["why, by", "A reason and a name, if you wish. They are kept with the answer, and are in no report."]
    yield ["Notes", "Every note, and how it was read. An answer here corrects the reader."]
    yield ["Audit", "A random sample of decided weeks, for a person to read and confirm."]
    yield ["Corrections", "A fact or a waiver for any week, whether or not it has a question."]
    yield ["Then", "Save the workbook and run the same command again. A copy from elsewhere goes in with `kit answer`."]
    yield [("The answers", "heading"), ("", "heading")]
    yield from ([word, meaning] for word, meaning in MEANINGS.items())
