"""The review sheet's terms: which answers each question takes, and reading back what a person filled in."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from kit.base.dates import date_order_of, read_date
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN, Names, nearest, tidy
from kit.chain.config.chain import Chain
from kit.chain.review import answers, fact_table, questions
from kit.chain.review.answers import FORMAT, Kept, scope
from kit.chain.review.fact_table import WHAT, Stated, as_stated, read_stated, store_named
from kit.chain.tables.headings import ANSWERS
from kit.chain.tables.records import read_records
from kit.rules.facts import Fact

_OF_A_NOTE = (answers.NO_EFFECT, answers.NEVER_AN_EFFECT, answers.SUGGESTED, *WHAT)
_TAKES = {
    questions.NOTE: _OF_A_NOTE,
    questions.CARRIED: (answers.NO_EFFECT, *WHAT),
    questions.CHOICE: (answers.KEEP,),
    questions.ROW: (answers.LEAVE_OUT, answers.READS),
    questions.CHAIN_ROW: (answers.LEAVE_OUT,),
    questions.AUDIT: (answers.CONFIRMED, answers.WRONG),
    questions.CORRECTION: tuple(WHAT),
    "waived_reading": (answers.STANDS, answers.COUNTS),
    "no_retake": (answers.STANDS, answers.COUNTS),
    "drift_conflict": (fact_table.FAST, fact_table.SLOW),
}
MEANINGS = {
    answers.NO_EFFECT: "The note changes nothing in this week. For a note from an earlier week: nor in later ones.",
    answers.NEVER_AN_EFFECT: "The same words change nothing in any store or week. It is not taken for a concern.",
    answers.SUGGESTED: "The note means what the question or the reader's reading says.",
    fact_table.OUT: "what: the unit. from, to: its days out, with any times. An empty `to` is one day; open is no end.",
    fact_table.NOT_TRADED: "what: the dayparts, or nothing for the whole day. from, to: the days, with any times.",
    fact_table.FAST: "what: the minutes by which the terminal's clock was ahead. from, to: the days.",
    fact_table.SLOW: "what: the minutes by which it was behind. from, to: the days.",
    fact_table.MISKEYED: "what: the id of the entry that was keyed in error.",
    fact_table.RESCINDED: "what: the bulletin that was withdrawn before its effective date.",
    fact_table.WAIVE: "what: the slot ids, as the Findings sheet gives them, with commas between.",
    answers.STANDS: "The result is right as it is shown: nothing was recorded, the waiver holds, the entry is out.",
    answers.COUNTS: "The entry counts after all: it was not keyed in error, or its day is not waived.",
    answers.KEEP: "what: the number of the row or meaning that stands, or all where each row is an entry.",
    answers.LEAVE_OUT: "The row, note or file that cannot be read is not needed.",
    answers.READS: "what: the reading that the row should have.",
    answers.CONFIRMED: "You read the week and agree with its result.",
    answers.WRONG: "You disagree. The week goes back to review until it is corrected or confirmed.",
    answers.WITHDRAW: "Forget the answer that was kept for this row.",
}


def takes(kind: str) -> tuple[str, ...]:
    return _TAKES.get(kind, (answers.STANDS, *WHAT))


def sheet_key(kind: str, key: str) -> str:
    return f"v{FORMAT}/{kind}/{key}"


def suggestion(facts: Iterable[Fact]) -> str:
    """What `as suggested` will mean, fixed in the sheet so that a later reader cannot change a person's answer."""
    said = [[each.answer, each.what, *each.ends] for fact in facts for each in as_stated(fact)]
    return json.dumps(said) if said else ""


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def read_sheet(path: Path, chain: Chain) -> list[Kept]:
    """The answers in a workbook, or in one sheet of it saved as CSV. Rows with one key make one answer."""
    rows = [row for row in read_records(path, ANSWERS) if any(map(row.cells.get, ("answer", "what", "from", "to")))]
    dates = (row.cells.get(role, "") for row in rows for role in ("week", "from", "to"))
    order, sheet = chain.exports.date_order or date_order_of(dates), file_digest(path)
    found: dict[tuple[object, ...], Kept] = {}
    for row in rows:
        try:
            if row.fault:
                raise InputError(row.fault, "one cell under each heading")
            kept = _answer(row.cells, order, chain)._replace(sheet=sheet)
            said = tuple(dict.fromkeys((*found.get(kept[:4], kept).said, *kept.said)))
            if len(said) > 1 and any(each.answer not in WHAT for each in said):
                raise InputError(f"both '{said[0]}' and '{said[-1]}' for one question", "one of them")
            found[kept[:4]] = kept._replace(said=said)
        except InputError as error:
            raise error.at(row.file, row.line) from None
    return list(found.values())


def _answer(cells: Mapping[str, str], order: str | None, chain: Chain) -> Kept:
    kind, key = _kind_and_key(cells.get("key", ""))
    allowed = [*takes(kind), answers.WITHDRAW]
    if (word := Names(allowed, [("mis-keyed", fact_table.MISKEYED)]).find(cells["answer"])) not in allowed:
        raise InputError(f"the answer {cells['answer'][:40]!r}", nearest(cells["answer"], allowed))
    assert word is not None
    store = store_named(cells["store"], chain)
    if store is None and kind not in (questions.CHAIN_ROW, questions.NOTE, questions.CARRIED, questions.SAME_WORDS):
        raise InputError("an answer for every store", "one store; a fact of the whole chain goes in the fact table")
    week = (
        None
        if kind in (questions.ROW, questions.CHAIN_ROW, questions.SAME_WORDS)
        else chain.week_of(read_date(cells["week"], order))
    )
    if word == answers.NEVER_AN_EFFECT:
        if not (words := cells.get("words", "")):
            raise InputError(
                f"'{word}' for a concern, or in a sheet without its `words` column", f"'{answers.NO_EFFECT}'"
            )
        return Kept(WHOLE_CHAIN, None, questions.SAME_WORDS, questions.text_key(words), words, (Stated(word),))
    what, first, last = (cells.get(role, "") for role in ("what", "from", "to"))
    if word in WHAT:
        said = [read_stated(word, what, first, last, order, chain, store)]
        _require_in_reach(said[0], week)
    elif word == answers.SUGGESTED:
        said = [read_stated(*parts, None, chain, store) for parts in _suggested(cells.get("suggested", ""))]
    else:
        said = [_plain(word, tidy(what), cells.get("about", ""))]
    about = cells.get("about", "") or str(said[0])
    return Kept(
        *scope(store.id if store else WHOLE_CHAIN, week, kind),
        kind,
        key or questions.text_key(about),
        about,
        tuple(said),
    )


def _kind_and_key(cell: str) -> tuple[str, str]:
    """A row with no key is a correction, which answers no question."""
    if not cell:
        return questions.CORRECTION, ""
    version, _, rest = tidy(cell).casefold().partition("/")
    if version != f"v{FORMAT}":
        raise InputError(f"the key format {version[:20]!r}", f"v{FORMAT}; a newer one needs a newer storeweek")
    if not answers.KIND_AND_KEY.fullmatch(rest):
        raise InputError(f"the key {cell[:60]!r}", "the key as the report wrote it")
    kind, _, key = rest.partition("/")
    return kind, key


def _require_in_reach(said: Stated, week: date | None) -> None:
    """A slip in the year or month would otherwise settle the question and waive nothing."""
    if week and said.first and said.last and not ((said.last - week).days >= -35 and (said.first - week).days <= 35):
        raise InputError(f"'{said}' for the week of {week}", "days in or near that week")


def _suggested(text: str) -> list[tuple[str, str, str, str]]:
    try:
        said = [(kind, str(what), str(first), str(last)) for kind, what, first, last in json.loads(text)]
        if said and all(each[0] in WHAT for each in said):
            return said
    except (ValueError, TypeError, RecursionError):
        pass
    raise InputError(f"'{answers.SUGGESTED}' where nothing is suggested", "what the note means, or 'no effect'")


def _plain(word: str, what: str, about: str) -> Stated:
    if word == answers.KEEP:
        what = {"both": "all"}.get(what.casefold(), what.casefold().strip("()"))
        if not (what.isdecimal() and len(what) < 6 and f"({what})" in about) and not (
            what == "all" and questions.ALL_ROWS in about
        ):
            raise InputError(f"keep {what[:40]!r}", "under `what`, one of the numbers that the question gives")
    elif word == answers.READS and not what:
        raise InputError("'reads' with nothing under `what`", "the reading")
    return Stated(word, what if word in (answers.KEEP, answers.READS) else "")
