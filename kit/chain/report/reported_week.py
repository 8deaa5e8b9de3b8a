"""What the report needs of one week, made where the week is judged and small enough to cross between processes."""

import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from kit.base.json_text import Row
from kit.base.names import WHOLE_CHAIN
from kit.chain.config.chain import Chain
from kit.chain.report import history
from kit.chain.report.asked import Asked, Asking
from kit.chain.report.items import CONCERNS, QUESTIONS, Item, Items
from kit.chain.report.markup import embedded, macro
from kit.chain.report.question_items import QuestionItems
from kit.chain.report.replies import choices
from kit.chain.review import applying, questions
from kit.rules.findings import GAP_RULES, why_not
from kit.rules.judge import Result, paired_notes
from kit.view.grid import GridSection, grid_html, tally_html
from kit.view.strips import strips, strips_html
from kit.view.wording import Wording

CONCERN, QUESTION, FINDINGS, COMPLETE, UNREAD = "concern", "question", "findings", "complete", "unread"
_OF_THE_CHAIN = "A person settled a question about part of the export that belongs to no store."


class Place(NamedTuple):
    store: str
    name: str
    area: str
    week: str


@dataclass(slots=True)
class ReportedWeek:
    """One that is only history has no `row`, and nothing after `packed`: its part of a page, compressed.

    `cards` has its entry in each of the page's lists. `notes` and `measured` match its row's notes and findings.
    """

    place: Place
    status: str
    counts: history.Counts | None = None
    packed: bytes = b""
    row: Row = field(default_factory=dict)
    cards: Mapping[str, tuple[Markup, int]] = field(default_factory=dict)
    questions: Sequence[Asked] = ()
    shared: Mapping[Asked, Item] = field(default_factory=dict)
    notes: Sequence[Asked] = ()
    audit: Asked | None = None
    measured: Sequence[tuple[str, str]] = ()
    remarks: Sequence[str] = ()
    grid: Sequence[Sequence[tuple[str, str]]] = ()

    @property
    def store(self) -> str:
        return self.place.store

    @property
    def week(self) -> str:
        return self.place.week

    @property
    def empty_slots(self) -> str:
        """The first few, as `waive slot` takes them."""
        return ", ".join(_gaps(self.row)[:8])

    @property
    def confirmed(self) -> bool:
        return applying.CONFIRMATION in self.remarks


@dataclass
class Reporter:
    """Weeks before `first` are only history. `grids` asks for the workbook's."""

    chain: Chain | None
    first: date | None
    grids: bool
    chain_notes: Container[str]

    def __call__(self, result: Result) -> ReportedWeek:
        week, outcome = result.week, result.outcome
        store = self.chain.stores.get(week.store) if self.chain and week else None
        known = (store.name, store.area) if store else ("", "")
        place = Place(week.store, *known, str(week.start)) if week else Place(result.file, "", "", "")
        only_history = bool(week and self.first and week.start < self.first)
        if week is None or outcome is None:
            if only_history:
                return ReportedWeek(place, UNREAD)
            item = Item("question", "missing", "Not read", str(result.error))
            return ReportedWeek(place, UNREAD, row=result.as_dict(), cards={"questions": _card(place, [item])})
        words = Wording.of(week.schedule, self.chain.descriptions if self.chain else {}).with_entries(week.entries)
        concern = any(note.concern and note.reading == "unread" for note in result.notes)
        status = CONCERN if concern else QUESTION if result.referrals else FINDINGS if outcome.findings else COMPLETE
        remarks = list(
            dict.fromkeys(_OF_THE_CHAIN if isinstance(r, applying.AboutTheChain) else r for r in week.remarks)
        )
        record = history.WeekRecord(result, week, outcome, words, remarks)
        reported = ReportedWeek(place, status, record.counts(), remarks=[*remarks, *outcome.remarks])
        data, html = {"record": record.as_dict()}, ""
        if not only_history:
            html = self._in_full(reported, Items(Asking(result, week, self.chain_notes), outcome, words))
            data |= {"choices": choices(week, outcome.findings, words)} if self.chain else {}
        script = f'<script type="application/json" data-week="{place.week}">{embedded(data)}</script>'
        reported.packed = zlib.compress(f"{html}{script}".encode(), 1)
        return reported

    def _in_full(self, reported: ReportedWeek, items: Items) -> str:
        """Fills in the rest, and returns the week as the store's own view shows it."""
        asking, week, outcome, words, place = items.asking, items.week, items.outcome, items.words, reported.place
        result = asking.result
        reported.row, reported.audit = result.as_dict(), asking.audit()
        reported.questions = list(map(asking.question, result.referrals))
        subjects = [note.subject for note, _ in paired_notes(week, result.notes)]
        reported.notes = [asking.about(questions.NOTE, subject, subject) for subject in subjects]
        reported.measured = list(map(items.unit_and_reading, outcome.findings))
        reported.grid = list(_cells(items.grid, week.days)) if self.grids else ()
        asks, pairs = QuestionItems(items), list(zip(result.referrals, reported.questions, strict=True))
        reported.shared = {
            asked: asks.shared(referral, asked) for referral, asked in pairs if asked.store == WHOLE_CHAIN
        }
        own = [asks.question(referral, asked) for referral, asked in pairs if asked.store != WHOLE_CHAIN]
        listed = items.listed() | {
            CONCERNS: [item for item in own if item.kind == "concern"],
            QUESTIONS: [item for item in own if item.kind != "concern"],
        }
        answered = [words.plain(remark) for remark in reported.remarks if applying.is_a_persons(remark)]
        reported.cards = {
            name: _card(place, found, bool(self.chain), bool(result.referrals), answered if name == FINDINGS else ())
            for name, found in listed.items()
            if found
        }
        notes = [asks.note(*asking.notes[asked.about], asked) for asked in reported.notes]
        discounted = (p for p in outcome.readings.placed if p.entry.id in outcome.readings.not_counted)
        signalled = {signal.sentence for signal in outcome.signals}
        return macro("week")(
            place=place,
            status=reported.status,
            waits=bool(reported.shared),
            tally=tally_html(items.cells),
            grid=grid_html(items.grid, week.days),
            strips=strips_html(strips(week, outcome), words.plain),
            notes=notes,
            discounted=[words.plain(f"{why_not(placed, outcome.readings)}.") for placed in discounted],
            remarks=[words.plain(remark) for remark in reported.remarks if remark not in signalled],
            answerable=bool(self.chain),
        )


def _card(
    place: Place,
    items: Sequence[Item],
    answerable: bool = False,
    provisional: bool = False,
    answered: Sequence[str] = (),
) -> tuple[Markup, int]:
    return Markup(macro("card")(place, items, answerable, provisional, answered)), len(items)


def _gaps(row: Row) -> list[str]:
    return list(dict.fromkeys(slot for f in row["findings"] if f["rule"] in GAP_RULES for slot in f["slots"]))


def _cells(grid: Sequence[GridSection], days: Sequence[date]) -> Iterator[list[tuple[str, str]]]:
    """Rows of daypart, check and seven days, each cell with its state."""
    for title, window, rows in grid:
        for name, cells in rows.items():
            shown = [
                (f"{c.value} {c.word} {c.then}".strip(), c.state) if (c := cells.get(d)) else ("", "") for d in days
            ]
            yield [(f"{title} {window}", ""), (name.replace("\n", ", "), ""), *shown]
