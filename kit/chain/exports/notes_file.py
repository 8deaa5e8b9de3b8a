"""The notes file: each note given to its store and week."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from kit.base.dates import WEEK, date_order_of, read_date
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN, Names
from kit.base.readings import is_blank
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.exports.unplaced import with_content
from kit.chain.review.answers import LEAVE_OUT, STORE_IS, TIME_IS, Answers
from kit.chain.review.fact_table import store_named
from kit.chain.review.questions import CHAIN_ROW, ROW, LooseEnd
from kit.chain.tables.headings import NOTES
from kit.chain.tables.records import Record, read_records
from kit.rules.week import Note, Referral


@dataclass
class Notes:
    """Both are by store, with what concerns every store under WHOLE_CHAIN."""

    weeks: dict[str, dict[date, list[Note]]] = field(default_factory=dict)
    loose_ends: dict[str, list[LooseEnd]] = field(default_factory=dict)
    places: list[tuple[set[date], Aside]] = field(default_factory=list)  # the weeks that each can be about

    def of(self, store: str) -> dict[date, list[Note]]:
        shared, own = self.weeks.get(WHOLE_CHAIN), self.weeks.get(store, {})
        return {week: [*shared.get(week, ()), *own.get(week, ())] for week in {*shared, *own}} if shared else own


def read_notes_file(
    paths: Iterable[Path], chain: Chain, answers: Answers, account: RowAccount, logs: Container[str]
) -> Notes:
    """`logs` are the sheets that were read as logs, which may share a workbook with notes."""
    notes = Notes()

    def unread(store: str, week: date | None, subject: str, aside: Aside) -> None:
        kind = CHAIN_ROW if store == WHOLE_CHAIN else ROW
        left_out = any(said.answer == LEAVE_OUT for said in answers.to(store, None, kind, subject))
        account.add([aside._replace(cause=row_account.LEFT_OUT) if left_out else aside])
        question = f"A note that may be about this week cannot be read ({aside}). Is it to be left out?"
        loose_end = LooseEnd(Referral(kind, subject, question), frozenset([week]) if week else None)
        notes.loose_ends.setdefault(store, []).append(loose_end)

    for path in paths:
        settings = chain.exports.of(path)
        others = Names(settings.other_stores)
        try:
            rows = read_records(path, NOTES, settings.columns, logs)
        except InputError as error:
            cause = error.cause
            unread(WHOLE_CHAIN, None, with_content(error), Aside(error.file, error.line, "", row_account.UNREAD, cause))
            continue
        order = settings.date_order or date_order_of(
            {row.cells.get(role, "") for row in rows for role in ("week", "date")}
        )
        dated = _gives_days_of_writing(rows, order, chain)
        for row in rows:
            text = " ".join(row.cells["note"].split())
            if (is_blank(text) and not row.fault) or others.find(row.cells["store"]):
                continue
            row = _as_corrected(row, text, order, chain, answers)
            store, week, written, fault = _place(row, order, chain)
            aside = Aside(row.file, row.line, store, row_account.UNREAD, fault)
            if fault or week is None:
                unread(store, week, _subject(row, text), aside)
            else:
                notes.weeks.setdefault(store, {}).setdefault(week, []).append(
                    Note(text, written=written if dated else None)
                )
                notes.places.append(
                    (
                        {week, week - WEEK} if dated and written else {week},
                        aside._replace(cause=row_account.OTHER_WEEK, detail=f"a note for {week}"),
                    )
                )
    return notes


def _subject(row: Record, text: str) -> str:
    return f"{row.cells['store']}, {row.cells.get('week') or row.cells.get('date', '')}, {text}"


def _as_corrected(row: Record, text: str, order: str | None, chain: Chain, answers: Answers) -> Record:
    """With the store, and then the date, that a person gave it."""
    for kind in (CHAIN_ROW, ROW) if answers.history else ():
        for said in answers.to(_place(row, order, chain)[0], None, kind, _subject(row, text)):
            roles = {STORE_IS: ("store",), TIME_IS: ("week", "date")}.get(said.answer, ())
            row = row._replace(cells=row.cells | {role: said.what for role in roles if role in row.cells})
    return row


def _gives_days_of_writing(rows: Sequence[Record], order: str | None, chain: Chain) -> bool:
    """A lone `date` column whose dates all start a week is one of weeks."""
    for row in (row for row in rows if row.cells.get("date")):
        with suppress(InputError):
            if "week" in row.cells or read_date(row.cells["date"], order).weekday() != chain.first_weekday:
                return True
    return False


def _place(row: Record, order: str | None, chain: Chain) -> tuple[str, date | None, date | None, str]:
    """The store, the week and the day of writing, as far as they can be read, and what stands in the way."""
    store, week, written = WHOLE_CHAIN, None, None
    fault = row.fault and f"{row.fault}; expected quotes round a note that has commas"
    try:
        week = chain.week_of(read_date(row.cells.get("week") or row.cells.get("date", ""), order))
        written = read_date(row.cells["date"], order) if row.cells.get("date") else None
    except InputError as error:
        fault = fault or str(error)
    try:
        store = found.id if (found := store_named(row.cells["store"], chain)) else WHOLE_CHAIN
    except InputError as error:
        fault = fault or str(error)
    near = week and written and week <= written < week + 2 * WEEK
    return store, week, written if near else None, fault
