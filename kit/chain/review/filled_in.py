"""Reading back what a person filled in, with every mistake named at once."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

from kit.base import limits
from kit.base.dates import WEEK, clock, date_order_of, read_date
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN, tidy
from kit.chain.config.chain import Chain, Store
from kit.chain.review import answers, questions
from kit.chain.review.answer_sheet import DESCRIBING, OWN_COLUMNS, Origin, word_for
from kit.chain.review.answers import KEY_FORMAT, Kept, scope
from kit.chain.review.fact_table import SPANNING, WHAT, Statement, read_stated, store_named, time_of_day
from kit.chain.review.keeping import Filled
from kit.chain.review.page_answers import is_from_page, page_answers
from kit.chain.tables.headings import ANSWERS, HeaderFinder
from kit.chain.tables.records import Record, find_header, read_records
from kit.chain.tables.sheets import sheets

MOST_MISTAKES_NAMED = 30
_ANSWER_SHEETS = (*OWN_COLUMNS, "Corrections")
_TYPED = ("answer", "what", "from", "to")
_OUR_COLUMNS = {"area", *DESCRIBING, *(heading for columns in OWN_COLUMNS.values() for heading in columns)}
_WITHOUT_A_WEEK = (questions.ROW, questions.CHAIN_ROW, questions.SAME_WORDS)


def read_filled(path: Path, chain: Chain) -> list[Filled]:
    """The answers in a workbook, in one sheet of it saved as CSV, or in a file that the page saved."""
    mistakes: list[InputError] = []
    if is_from_page(path):
        found = [_filled(rows, mark, chain, mistakes) for mark, rows in page_answers(path)]
    else:
        mistakes += _lost_headings(path)
        found = [] if mistakes else [_filled(read_records(path, ANSWERS), path, chain, mistakes)]
    if mistakes and is_from_page(path):
        named = "".join(f"\n  {each}" for each in mistakes[:MOST_MISTAKES_NAMED])
        raise InputError(f"No answer of {path} was kept. Answer again on the page, save, and delete this file:{named}")
    if len(mistakes) > 1:
        named = "".join(f"\n  {each}" for each in mistakes[:MOST_MISTAKES_NAMED])
        raise InputError(f"{len(mistakes)} mistakes, and no answer of {path} was kept:{named}")
    if mistakes:
        raise mistakes[0]
    return found


def _filled(every: Sequence[Record], source: Path | str, chain: Chain, mistakes: list[InputError]) -> Filled:
    """Rows with one key make one answer. `source` is their workbook, or the page's own mark for them."""
    origin = next((Origin.from_cell(row.cells["origin"]) for row in every if row.cells.get("origin")), None)
    rows = [row for row in every if any(map(row.cells.get, _TYPED))]
    order = chain.exports.date_order or date_order_of(r.cells.get(n, "") for r in rows for n in ("week", "from", "to"))
    sheet = source if isinstance(source, str) else questions.text_key(f"{source.resolve()} {origin}")
    found: dict[tuple[object, ...], Kept] = {}
    for row in rows:
        try:
            for kept in _within_the_cut(_answer(row, order, chain), origin or Origin(0), chain):
                first = found.get(kept.question, kept)
                said = tuple(dict.fromkeys((*first.said, *kept.said)))
                if len(said) > 1 and any(each.answer not in WHAT for each in said):
                    raise InputError(f"both '{said[0]}' and '{said[-1]}' for one question", "one of them")
                why = "; ".join(filter(None, dict.fromkeys((first.why, kept.why))))
                found[kept.question] = kept._replace(said=said, sheet=sheet, by=kept.by or first.by, why=why)
        except InputError as error:
            mistakes.append(error.at(row.file, row.line))
    return Filled(list(found.values()), origin.seen if origin else None)


def _lost_headings(path: Path) -> Iterator[InputError]:
    """What is typed under a heading that was renamed would be passed over."""
    for sheet in sheets(path, HeaderFinder(ANSWERS).find, limits.MAX_TABLE_BYTES):
        if sheet.name in _ANSWER_SHEETS:
            located = find_header(sheet, finder := HeaderFinder(ANSWERS))
            if located is None:
                yield finder.not_found(sheet.label)
            elif lost := [
                role
                for role in (_TYPED if sheet.name == "Corrections" else (*_TYPED, "key"))
                if role not in located[0].columns
            ]:
                yield InputError(f"no column {lost[0]!r}", "the headings as the report wrote them", sheet.label)


def _within_the_cut(kept: Kept, origin: Origin, chain: Chain) -> list[Kept]:
    """A workbook that was cut for some stores answers for no other."""
    if not origin.cut or (kept.store != WHOLE_CHAIN and origin.has(chain.stores[kept.store])):
        return [kept]
    if kept.store == WHOLE_CHAIN and kept.kind in (questions.NOTE, questions.CARRIED):
        return [kept._replace(store=store.id) for store in chain.stores.values() if origin.has(store)]
    whose = "every store" if kept.store == WHOLE_CHAIN else kept.store
    raise InputError(f"an answer for {whose} in the workbook of {origin.cut} {origin.name}", "it in the whole report's")


def _answer(row: Record, order: str | None, chain: Chain) -> Kept:
    if row.fault:
        raise InputError(row.fault, "one cell under each heading")
    cells = row.cells
    kind, key = _kind_and_key(cells.get("key", ""))
    word, store = word_for(cells["answer"], kind), store_named(cells["store"], chain)
    if store is None and kind not in (questions.CHAIN_ROW, questions.NOTE, questions.CARRIED, questions.SAME_WORDS):
        raise InputError("an answer for every store", "one store; a fact of the whole chain goes in the fact table")
    week = None if kind in _WITHOUT_A_WEEK else chain.week_of(read_date(cells["week"], order))
    said, unused = _stated(word, cells, order, chain, store)
    if week and word in (*WHAT, answers.SUGGESTED):
        _require_in_week(said, week)
    about = cells.get("about", "") or str(said[0])
    if word == answers.NEVER_AN_EFFECT:
        if not (about := cells.get("words", "")):
            raise InputError(f"'{word}' for a concern, or with no `words` column", f"'{answers.NO_EFFECT}'")
        kind, key = questions.SAME_WORDS, ""
    why = "; ".join(filter(None, (cells.get("why"), *unused, *_added_cells(row))))
    place = scope(store.id if store else WHOLE_CHAIN, week, kind)
    return Kept(*place, kind, key or questions.text_key(about), about, tuple(said), by=cells.get("by", ""), why=why)


def _stated(
    word: str, cells: Mapping[str, str], order: str | None, chain: Chain, store: Store | None
) -> tuple[list[Statement], list[str]]:
    """What the answer says, and whatever was typed beside it that it does not need, which is its reason."""
    what, first, last = (tidy(cells.get(role, "")) for role in _TYPED[1:])
    if word in WHAT:
        return [read_stated(word, what, first, last, order, chain, store)], []
    if word == answers.SUGGESTED:
        offered = _suggested(cells.get("suggested", ""))
        if not (first or last):
            return [read_stated(*parts, None, chain, store) for parts in offered], [what]
        if len({each[:2] for each in offered}) > 1 or offered[0][0] not in SPANNING:
            raise InputError(f"days beside '{word}', which has no one span to replace", "each fact on a row of its own")
        return [read_stated(*offered[0][:2], first or offered[0][2], last, order, chain, store)], [what]
    if word == answers.KEEP:
        return [Statement(word, _option(what, cells.get("about", "")))], [first, last]
    if word not in (answers.READS, answers.STORE_IS, answers.TIME_IS):
        return [Statement(word)], [what, first, last]
    if not (what := what or first):
        raise InputError(f"'{word}' with nothing under `what`", "what the row should have")
    if word == answers.STORE_IS:
        what = named.id if (named := store_named(what, chain)) else WHOLE_CHAIN
    elif word == answers.TIME_IS:
        minute = time_of_day(what, order)
        what = f"{read_date(what, order)}{'' if minute is None else ' ' + clock(minute)}"
    return [Statement(word, what)], [last]


def _added_cells(row: Record) -> list[str]:
    """Those in columns that someone has added."""
    headings, known = row.header.cells, set(row.header.columns.values())
    own = {
        n for n, heading in enumerate(headings) if heading and heading in _OUR_COLUMNS and heading not in headings[:n]
    }
    return [cell for n, cell in enumerate(row.row) if cell and n not in known | own]


def _require_in_week(said: list[Statement], week: date) -> None:
    """A slip in the year or month would otherwise settle the question and waive nothing."""
    spans = [each for each in said if each.first and each.last]
    if spans and not any(each.first and each.last and each.first < week + WEEK and week <= each.last for each in spans):
        expected = "some day of that week; a fact of another goes on the Corrections sheet, under its own week"
        raise InputError(f"'{spans[0]}' for the week of {week}", expected)


def _option(what: str, about: str) -> str:
    what = {"both": "all"}.get(what.casefold(), what.casefold().strip("()"))
    offered = (
        questions.ALL_ROWS in about if what == "all" else what.isdecimal() and len(what) < 6 and f"({what})" in about
    )
    if not offered:
        raise InputError(f"keep {what[:40]!r}", "under `what`, one of the numbers that the question gives")
    return what


def _kind_and_key(cell: str) -> tuple[str, str]:
    """A row with no key is a correction, which answers no question."""
    if not cell:
        return questions.CORRECTION, ""
    version, _, rest = tidy(cell).casefold().partition("/")
    if version != f"v{KEY_FORMAT}":
        raise InputError(f"the key format {version[:20]!r}", f"v{KEY_FORMAT}; a newer one needs a newer storeweek")
    if not answers.KIND_AND_KEY.fullmatch(rest):
        raise InputError(f"the key {cell[:60]!r}", "the key as the report wrote it")
    kind, _, key = rest.partition("/")
    return kind, key


def _suggested(text: str) -> list[tuple[str, str, str, str]]:
    try:
        said = [(kind, str(what), str(first), str(last)) for kind, what, first, last in json.loads(text)]
        if said and all(each[0] in WHAT for each in said):
            return said
    except (ValueError, TypeError, RecursionError):
        pass
    raise InputError(f"'{answers.SUGGESTED}' where nothing is suggested", "what the note means, or 'no effect'")
