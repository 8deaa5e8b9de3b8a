"""The report as a workbook. Yellow columns take a person's answers."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import islice, starmap

from xlsxwriter import Workbook

from kit.base.text import printable
from kit.chain.report.asked import Asked, of_an_answer
from kit.chain.report.contents import MOST_GRIDS, Contents
from kit.chain.report.reported_week import ReportedWeek
from kit.chain.review import questions
from kit.chain.review.answer_sheet import DESCRIBING, MEANINGS, OWN_COLUMNS, takes
from kit.chain.review.answers import WITHDRAW, WORDS

MOST_SHEET_ROWS = 2**20
LINE_HEIGHT, MOST_HEIGHT = 15, 409  # points
MOST_CELL_LENGTH = 32_000
EMPTY_CORRECTIONS = 20
_FILLS = {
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
_SIGNS = ("=", "+", "-", "@")
_HIDDEN = {"key": 0, "suggested": 0, "words": 0, "origin": 0}
Value = str | int | None | tuple[str, str]  # a pair is a text and its style


def workbook_bytes(contents: Contents) -> bytes:
    book = _Book()
    _review_sheet(book, contents)
    _result_sheets(book, contents)
    _notes_sheet(book, contents)
    if contents.answers is not None:
        _desk_sheets(book, contents)
    book.sheet("About", {"about this workbook": 24, " ": 110}, _about(contents))
    return book.closed()


def _asking_sheet(
    book: "_Book", title: str, contents: Contents, rows: Iterable[tuple[Asked, Sequence[Value]]], words: Sequence[str]
) -> None:
    """Each row has the cells of that sheet's own columns. A report of packs has nothing to type in."""
    places, origin = {week.store: week.place for week in contents.shown}, contents.origin.as_cell()
    own, answerable = OWN_COLUMNS[title], contents.answers is not None

    def cells(asked: Asked, more: Sequence[Value]) -> list[Value]:
        name, area = (place.name, place.area) if (place := places.get(asked.store)) else ("", "")
        hidden = asked.key, asked.suggested, asked.words, origin
        middle = [*[("", "answer")] * len(_ANSWER), *more, *hidden] if answerable else list(more)
        return [asked.store, area, asked.week, asked.about, *middle, asked.unit, asked.reading, name]

    columns = _WEEK | {"about": 70} | (_ANSWER | own | _HIDDEN if answerable else own) | DESCRIBING
    book.sheet(title, columns, starmap(cells, rows), words if answerable else ())


def _review_sheet(book: "_Book", contents: Contents) -> None:
    asked = dict.fromkeys(contents.shared, "")
    for week in contents.shown:
        asked |= {each: week.empty_slots if each.week else "" for each in week.questions if each.store == week.store}
    _asking_sheet(book, "Review", contents, ((each, [each.takes, empty]) for each, empty in asked.items()), WORDS)


def _result_sheets(book: "_Book", contents: Contents) -> None:
    weeks = contents.shown
    columns = _WEEK | {"status": 13, "finding": 24, "day": 12, "daypart": 12, "check": 20, "sentence": 70}
    book.sheet("Findings", columns | {"evidence": 46, "schedule": 30} | DESCRIBING, _findings(contents))
    signals = (
        [*_whose(week), each["kind"].replace("_", " "), each["day"], each["sentence"]]
        for week in weeks
        for each in week.row["signals"]
    )
    book.sheet("Signals", _WEEK | {"signal": 22, "day": 12, "sentence": 90}, signals)
    excused = (
        [*_whose(week), each["word"], each["sentence"], each["words"], each["by"]]
        for week in weeks
        for each in week.row["excuses"]
    )
    book.sheet("Excuses", _WEEK | {"finding": 24, "sentence": 60, "excused by the words": 60, "read by": 9}, excused)
    columns = _WEEK | {"status": 13, "verdict": 24, "slots satisfied": 10, "slots waived": 10, "exceptions": 30}
    book.sheet("Weeks", columns | {"remarks": 80, "store's name": 22}, _weeks(contents))
    if len(weeks) <= MOST_GRIDS:
        grid: Iterable[list[Value]] = ([*_whose(week), *row] for week in weeks for row in week.grid)
        book.sheet("Grids", _WEEK | {"daypart": 23, "check": 28} | dict.fromkeys(_day_names(contents), 12), grid)


def _notes_sheet(book: "_Book", contents: Contents) -> None:
    notes = (
        (each, [note["reading"], note["by"], f"The note {note['reason']}."])
        for week in contents.shown
        for each, note in zip(week.notes, week.row["notes"], strict=False)  # a week that was not read has none
    )
    _asking_sheet(book, "Notes", contents, notes, takes(questions.NOTE))


def _desk_sheets(book: "_Book", contents: Contents) -> None:
    sample = ((week.audit, ["yes" if week.confirmed else ""]) for week in contents.audit_sample if week.audit)
    _asking_sheet(book, "Audit", contents, sample, takes(questions.AUDIT))
    columns = {"store": 12, "week": 12} | _ANSWER
    empty: list[Value] = [*[("", "answer")] * len(columns), contents.origin.as_cell()]
    book.sheet("Corrections", columns | {"origin": 0}, [empty] * EMPTY_CORRECTIONS, takes(questions.CORRECTION))
    kept = ((of_an_answer(each), ["; ".join(map(str, each.said))]) for each in contents.kept)
    _asking_sheet(book, "Kept answers", contents, kept, [WITHDRAW])
    book.sheet("Rows", {"file": 34, "line": 8, "store": 12, "not used because": 34, "detail": 70}, contents.asides)


class _Book:
    def __init__(self) -> None:
        self._bytes = io.BytesIO()
        self._book = Workbook(self._bytes, {"in_memory": True})
        self._formats: dict[tuple[str, bool], object] = {}

    def closed(self) -> bytes:
        self._book.close()
        return self._bytes.getvalue()

    def _format(self, style: str, like_a_formula: bool) -> object:
        """Text is marked as text, which keeps it from being a formula even after it is edited."""
        if (style, like_a_formula) not in self._formats:
            look = {"text_wrap": True, "valign": "top", "bold": style == "heading", "quote_prefix": like_a_formula}
            fill = {"bg_color": f"#{colour}"} if (colour := _FILLS.get(style)) else {}
            self._formats[style, like_a_formula] = self._book.add_format(look | fill)
        return self._formats[style, like_a_formula]

    def sheet(
        self, title: str, columns: Mapping[str, int], rows: Iterable[Sequence[Value]], words: Sequence[str] = ()
    ) -> None:
        """A column of no width is hidden. `words` are offered under `answer`."""
        sheet, widths, rest, last = self._book.add_worksheet(title), list(columns.values()), iter(rows), 0
        for index, width in enumerate(widths):
            sheet.set_column(index, index, width or 20, None, None if width else {"hidden": True})
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        for last, row in enumerate([[(name, "heading") for name in columns], *islice(rest, MOST_SHEET_ROWS - 2)]):
            lines = 1
            for index, (value, width) in enumerate(zip(row, widths, strict=False)):
                text, style = value if isinstance(value, tuple) else (value, "text")
                if isinstance(text, int):
                    sheet.write_number(last, index, text, self._format(style, False))
                elif text:
                    text = _storable(text)
                    sheet.write_string(last, index, text, self._format(style, text.lstrip()[:1] in _SIGNS))
                    lines = max(lines, _lines(text, width)) if width and len(text) > width else lines
                elif style != "text":
                    sheet.write_blank(last, index, None, self._format(style, False))
            if lines > 1:
                sheet.set_row(last, min(lines * LINE_HEIGHT, MOST_HEIGHT))
        if next(rest, None) is not None:
            sheet.write_string(last + 1, 0, "More rows than a sheet can hold follow. Cut the report by area.")
        if last:
            sheet.autofilter(0, 0, last, len(widths) - 1)
        if words and last:
            index, offered = (
                list(columns).index("answer"),
                {"validate": "list", "source": list(words), "show_error": False},
            )
            sheet.data_validation(1, index, min(last + 200, MOST_SHEET_ROWS - 1), index, offered)


def _storable(text: str) -> str:
    """XlsxWriter would take a text between <r> and </r> for its own markup."""
    text = printable(text).replace("\ufffe", "").replace("\uffff", "")[:MOST_CELL_LENGTH]
    return f"{text} " if text.startswith("<r>") else text


def _lines(text: str, width: int) -> int:
    """Words wrap early, so a line is taken to hold a little less than its column's width."""
    return sum(-(-len(line) * 10 // (width * 9)) or 1 for line in text.split("\n"))


def _whose(week: ReportedWeek) -> list[Value]:
    return [week.store, week.place.area, week.week]


def _findings(contents: Contents) -> Iterator[Sequence[Value]]:
    for week in contents.shown:
        status = "decided" if week.row["status"] == "decided" else "provisional"
        for f, measured in zip(week.row["findings"], week.measured, strict=True):
            about = f["word"], f["day"], f["daypart"], f["check"], f["sentence"], ", ".join(f["evidence"])
            yield [*_whose(week), status, *about, f["schedule"], *measured, week.place.name]


def _weeks(contents: Contents) -> Iterator[Sequence[Value]]:
    for week in contents.shown:
        row = week.row
        verdict = f"{row['verdict']} (provisional)" if row["status"] == "needs_review" else row["verdict"]
        counts = row["slots_satisfied"], None if row["waived"] is None else len(row["waived"])
        remarks = row["error"]["message"] if row["error"] else " ".join(week.remarks)
        yield [
            *_whose(week),
            row["status"],
            verdict,
            *counts,
            ", ".join(row["exceptions"] or ()),
            remarks,
            week.place.name,
        ]


def _day_names(contents: Contents) -> list[str]:
    starts = {day.weekday(): day for day in (date.fromisoformat(week.week) for week in contents.shown if week.week)}
    if len(starts) != 1:
        return [f"day {n}" for n in range(1, 8)]
    return [f"{start + timedelta(n):%a}" for start in starts.values() for n in range(7)]


def _about(contents: Contents) -> Iterator[Sequence[Value]]:
    yield [contents.title, f"{contents.span}, under {contents.standard}. It reports on a log, and is not a sign-off."]
    yield from (["", line] for line in contents.rows)
    if contents.answers is None:
        return
    yield [("How to answer", "heading"), ("", "heading")]
    yield ["Review", "Fill in the yellow cells, with dates as 2026-06-03. For two facts, copy the whole row."]
    yield ["why, by", "A reason and a name, if you wish. They are kept with the answer, and are in no report."]
    yield ["Notes", "Every note, and how it was read. An answer here corrects the reader."]
    yield ["Audit", "A random sample of decided weeks, for a person to read and confirm."]
    yield ["Corrections", "A fact or a waiver for any week, whether or not it has a question."]
    yield ["Then", "Save the workbook in the report's folder, and run the same command again."]
    yield ["A copy", "One that was downloaded or mailed is not read by itself. Hand it back with `kit answer FILE`."]
    yield [("The answers", "heading"), ("", "heading")]
    yield from ([word, meaning] for word, meaning in MEANINGS.items())
