"""The notes file: each note given to its store and week."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from kit.base.dates import date_order_of, read_date
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN, Names
from kit.base.readings import is_blank
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.review.answers import Answers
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
    places: list[tuple[date, Aside]] = field(default_factory=list)

    def of(self, store: str) -> dict[date, list[Note]]:
        shared, own = self.weeks.get(WHOLE_CHAIN), self.weeks.get(store, {})
        return {week: [*shared.get(week, ()), *own.get(week, ())] for week in {*shared, *own}} if shared else own


def read_notes_file(paths: Iterable[Path], chain: Chain, answers: Answers, account: RowAccount) -> Notes:
    notes, others = Notes(), Names(chain.exports.other_stores)

    def unread(store: str, week: date | None, subject: str, aside: Aside) -> None:
        kind = CHAIN_ROW if store == WHOLE_CHAIN else ROW
        account.add([aside._replace(cause=row_account.LEFT_OUT) if answers.to(store, None, kind, subject) else aside])
        question = f"A note that may be about this week cannot be read ({aside}). Is it to be left out?"
        loose_end = LooseEnd(Referral(kind, subject, question), frozenset([week]) if week else None)
        notes.loose_ends.setdefault(store, []).append(loose_end)

    for path in paths:
        try:
            rows = read_records(path, NOTES, chain.exports.columns)
        except InputError as error:
            cause = error.cause
            unread(WHOLE_CHAIN, None, str(error), Aside(error.file, error.line, "", row_account.UNREAD, cause))
            continue
        order = chain.exports.date_order or date_order_of({row.cells["week"] for row in rows})
        for row in rows:
            text = " ".join(row.cells["note"].split())
            if (is_blank(text) and not row.fault) or others.find(row.cells["store"]):
                continue
            store, week, fault = _place(row, order, chain)
            aside = Aside(row.file, row.line, store, row_account.UNREAD, fault)
            if fault or week is None:
                unread(store, week, f"{row.cells['store']}, {row.cells['week']}, {text}", aside)
            else:
                notes.weeks.setdefault(store, {}).setdefault(week, []).append(Note(text))
                notes.places.append((week, aside._replace(cause=row_account.OTHER_WEEK, detail=f"a note for {week}")))
    return notes


def _place(row: Record, order: str | None, chain: Chain) -> tuple[str, date | None, str]:
    """The store and week, as far as they can be read, and what stands in the way."""
    store, week, fault = WHOLE_CHAIN, None, row.fault and f"{row.fault}; expected quotes round a note that has commas"
    try:
        week = chain.week_of(read_date(row.cells["week"], order))
    except InputError as error:
        fault = fault or str(error)
    try:
        store = found.id if (found := store_named(row.cells["store"], chain)) else WHOLE_CHAIN
    except InputError as error:
        fault = fault or str(error)
    return store, week, fault
