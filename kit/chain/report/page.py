"""What the report needs of one week, small enough to cross between processes."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kit.base.names import WHOLE_CHAIN
from kit.chain.exports.row_account import Aside
from kit.chain.review import applying, questions
from kit.chain.review.answer_sheet import Origin, sheet_key, suggestion, takes
from kit.chain.review.answers import NEVER_AN_EFFECT, SUGGESTED
from kit.chain.review.questions import text_key
from kit.rules.findings import GAP_RULES
from kit.rules.judge import Result, paired_notes
from kit.view.week_view import week_grid, week_html

MOST_GRIDS = 1000  # weeks in one report; a browser labours beyond that


class Asked(NamedTuple):
    """A row that a person can answer. Where it is about more than one, `store` is WHOLE_CHAIN and `week` is empty."""

    store: str
    week: str
    about: str
    key: str
    takes: str
    suggested: str = ""
    words: str = ""  # of a note that is no concern, for an answer that holds for the same words everywhere


class ReportedWeek(NamedTuple):
    """`row` is the result row. `notes` matches its notes, and `audit` is set for a decided week."""

    row: dict[str, Any]
    area: str
    questions: list[Asked]
    notes: list[Asked]
    audit: Asked | None
    html: str
    grid: list[list[tuple[str, str]]]

    @property
    def store(self) -> str:
        return str(self.row["store"] or self.row["file"])

    @property
    def week(self) -> str:
        return str(self.row["week_start"] or "")

    @property
    def empty_slots(self) -> str:
        """The first few, as `waive slot` takes them."""
        gaps = (finding for finding in self.row["findings"] if finding["rule"] in GAP_RULES)
        return ", ".join(list(dict.fromkeys(slot for finding in gaps for slot in finding["slots"]))[:8])

    @property
    def confirmed(self) -> bool:
        return applying.CONFIRMATION in self.row["remarks"]


def reported_week(result: Result, area: str, with_grid: bool, chain_notes: Container[str]) -> ReportedWeek:
    row, week = result.as_dict(), result.week
    if week is None:
        return ReportedWeek(row, area, [], [], None, "", [])
    store, start = week.store, str(week.start)
    pairs = paired_notes(week, result.notes)
    subjects, typed = [note.subject for note, _ in pairs], {n.subject: n.words for n, read in pairs if not read.concern}
    suggested = {s: suggestion(note.facts or note.likely) for s, note in zip(subjects, result.notes, strict=True)}

    def asked(kind: str, subject: str, about: str) -> Asked:
        offer = suggested.get(subject, "") if kind == questions.NOTE else ""
        said = typed.get(subject, "") if kind == questions.NOTE else ""
        lacking = {word for word, needs in ((SUGGESTED, offer), (NEVER_AN_EFFECT, said)) if not needs}
        words = ", ".join(word for word in takes(kind) if word not in lacking)
        whose = WHOLE_CHAIN if kind == questions.CHAIN_ROW else store
        when = "" if kind in (questions.CHAIN_ROW, questions.ROW) else start
        return Asked(whose, when, about, sheet_key(kind, text_key(subject)), words, offer, said)

    def question(kind: str, subject: str, about: str) -> Asked:
        """A note for every store is asked about once, in words that hold for them all."""
        if kind not in (questions.NOTE, questions.CARRIED) or subject not in chain_notes:
            return asked(kind, subject, about)
        about = f'A note for every store says "{subject[:400]}" What does it mean for the week of {start}?'
        words = ", ".join(takes(questions.CARRIED))
        return Asked(WHOLE_CHAIN, start, about, sheet_key(kind, text_key(subject)), words)

    audit = None
    if result.status == "decided":
        found = " ".join(finding["sentence"] for finding in row["findings"][:5])
        said = f"{row['verdict']}, with {row['slots_satisfied']} of {len(week.slots)} slots satisfied. {found}"
        audit = asked(questions.AUDIT, applying.audit_subject(result), said.strip())
    return ReportedWeek(
        row,
        area,
        [question(*referral) for referral in result.referrals],
        [asked(questions.NOTE, subject, subject) for subject in subjects],
        audit,
        week_html(result) if with_grid else "",
        list(_grid(result)) if with_grid else [],
    )


def _grid(result: Result) -> Iterator[list[tuple[str, str]]]:
    """Rows of daypart, check and seven days, each cell with its state."""
    if result.week and result.outcome:
        for daypart, window, checks in week_grid(result.week, result.outcome):
            for label, cells in checks.items():
                days = (cells.get(day) for day in result.week.days)
                shown = [
                    (f"{cell.value} {cell.word} {cell.then}".strip(), cell.state) if cell else ("", "") for cell in days
                ]
                yield [(f"{daypart} {window}", ""), (label, ""), *shown]


@dataclass(frozen=True)
class Contents:
    """One report. Its pages are in the order of store id and week, and nothing sorts them by result."""

    title: str
    standard: str
    pages: Sequence[ReportedWeek]
    rows: Sequence[str]
    asides: Sequence[Aside]
    kept: Sequence[tuple[Asked, str]] | None  # None where answers cannot be kept, as for packs
    audit_size: int
    origin: Origin = Origin(0)

    @property
    def span(self) -> str:
        weeks = sorted({page.week for page in self.pages if page.week})
        if len(weeks) > 1:
            return f"{len(weeks)} weeks, starting {weeks[0]} to {weeks[-1]}"
        return f"Week starting {weeks[0]}" if weeks else "No week was read"

    @property
    def statuses(self) -> Counter[str]:
        return Counter(page.row["status"] for page in self.pages)

    @property
    def shared_questions(self) -> list[Asked]:
        """Those that hold up more than one store, each once."""
        return list(dict.fromkeys(q for page in self.pages for q in page.questions if q.store == WHOLE_CHAIN))

    @property
    def audit_sample(self) -> list[ReportedWeek]:
        """Drawn by a hash of store and week, so that it owes nothing to the result and survives a second run."""
        decided = sorted((p for p in self.pages if p.audit), key=lambda p: text_key(f"{p.store} {p.week}"))
        drawn = set(map(id, decided[: self.audit_size]))
        return [page for page in self.pages if id(page) in drawn]
