"""The notes file, and what a note leaves open for later weeks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from kit.answer import NoteReading
from kit.chain import ledger
from kit.chain.answers import NO_EFFECT, Answers
from kit.chain.columns import NOTES
from kit.chain.ledger import Aside, Ledger
from kit.chain.model import Chain
from kit.chain.moments import date_order_of, read_date
from kit.chain.names import WHOLE_CHAIN, Names, loose
from kit.chain.questions import CARRIED, CHAIN_ROW, ROW, LooseEnd
from kit.chain.readings import is_blank
from kit.chain.records import Record, read_records
from kit.chain.stated import Stated, as_stated, store_named
from kit.errors import InputError
from kit.facts import NotTraded, OutOfService, Rescinded
from kit.week import Note, Referral, StoreWeek


@dataclass
class Notes:
    """Both are by store, with what concerns every store under WHOLE_CHAIN."""

    weeks: dict[str, dict[date, list[Note]]] = field(default_factory=dict)
    loose_ends: dict[str, list[LooseEnd]] = field(default_factory=dict)
    places: list[tuple[date, Aside]] = field(default_factory=list)

    def of(self, store: str) -> dict[date, list[Note]]:
        shared, own = self.weeks.get(WHOLE_CHAIN), self.weeks.get(store, {})
        return {week: [*shared.get(week, ()), *own.get(week, ())] for week in {*shared, *own}} if shared else own


def read_notes(paths: Iterable[Path], chain: Chain, answers: Answers, account: Ledger) -> Notes:
    notes, others = Notes(), Names(chain.exports.other_stores)

    def unread(store: str, week: date | None, subject: str, aside: Aside) -> None:
        kind = CHAIN_ROW if store == WHOLE_CHAIN else ROW
        account.add([aside._replace(cause=ledger.LEFT_OUT) if answers.to(store, None, kind, subject) else aside])
        question = f"A note that may be about this week cannot be read ({aside}). Is it to be left out?"
        loose_end = LooseEnd(Referral(kind, subject, question), frozenset([week]) if week else None)
        notes.loose_ends.setdefault(store, []).append(loose_end)

    for path in paths:
        try:
            rows = read_records(path, NOTES)
        except InputError as error:
            cause = str(InputError(error.found, error.expected))
            unread(WHOLE_CHAIN, None, str(error), Aside(error.file, error.line, "", ledger.UNREAD, cause))
            continue
        order = chain.exports.date_order or date_order_of({row.cells["week"] for row in rows})
        for row in rows:
            text = " ".join(row.cells["note"].split())
            if (is_blank(text) and not row.fault) or others.find(row.cells["store"]):
                continue
            store, week, fault = _place(row, order, chain)
            aside = Aside(row.file, row.line, store, ledger.UNREAD, fault)
            if fault or week is None:
                unread(store, week, f"{row.cells['store']}, {row.cells['week']}, {text}", aside)
            else:
                notes.weeks.setdefault(store, {}).setdefault(week, []).append(Note(text))
                notes.places.append((week, aside._replace(cause=ledger.OTHER_WEEK, detail=f"a note for {week}")))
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


class Carry:
    """What one store's notes have said of later weeks. A plain fact is carried; anything else is asked about."""

    def __init__(self, store: str, answers: Answers) -> None:
        self.store, self.answers = store, answers
        self.facts: list[tuple[Stated, date]] = []
        self._open: list[tuple[NoteReading, date]] = []

    def take(self, week: StoreWeek, readings: Sequence[NoteReading]) -> None:
        for note in readings:
            rescinded = [fact for fact in note.facts if isinstance(fact, Rescinded)]
            if note.by != "person":  # a kept answer holds for other weeks by itself
                self.facts += [(said, week.start) for fact in rescinded for said in as_stated(fact)]
            names_bulletin = any(r.bulletin and loose(r.bulletin) in loose(note.text) for r in week.ranges)
            doubts_bulletin = names_bulletin or any(isinstance(fact, Rescinded) for fact in note.likely)
            only_rescinds = bool(rescinded) and len(rescinded) == len(note.facts) and note.reading == "applied"
            if (note.later and not only_rescinds) or (note.reading == "unread" and doubts_bulletin):
                self._open.append((note, week.start))

    def questions(self, week: StoreWeek, has_gaps: bool) -> list[Referral]:
        asked, still_open = [], []
        for note, written in self._open:
            said = self.answers.to(self.store, week.start, CARRIED, note.text)
            if note.later_days:
                applies, ended = not set(note.later_days).isdisjoint(week.days), False
            else:
                # An outage or closure has nothing left to explain once a week has every check.
                meanings = (*note.facts, *note.likely)
                resumed = (
                    bool(meanings) and not has_gaps and all(isinstance(f, OutOfService | NotTraded) for f in meanings)
                )
                applies = not resumed
                ended = resumed or any(each.answer == NO_EFFECT or each.last == date.max for each in said)
            if applies:
                question = f'A note of the week of {written} says "{note.text[:400]}" What does it mean for this week?'
                asked.append(Referral(CARRIED, note.text, question))
            if not ended:
                still_open.append((note, written))
        self._open = still_open
        return asked
