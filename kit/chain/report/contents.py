"""What one report holds: the whole chain's, or that of an area or a store."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from kit.base.names import WHOLE_CHAIN
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.report.asked import OF_THE_WHOLE_EXPORT, Asked
from kit.chain.report.items import Item
from kit.chain.report.markup import week_in_words
from kit.chain.report.reported_week import ReportedWeek
from kit.chain.review import questions
from kit.chain.review.answer_sheet import NO_AREA, Origin
from kit.chain.review.answers import Answers, Kept
from kit.chain.review.questions import text_key
from kit.view.wording import capital

MOST_ROWS_LISTED = 50_000
MOST_GRIDS = 1000  # weeks in one workbook


@dataclass(frozen=True)
class Contents:
    """`weeks` are in the order of store id and week, and nothing sorts them by result.

    Packs have no `chain`, and so no `answers`. One that is `of_some` stores shows nothing of any other.
    """

    title: str
    standard: str
    weeks: Sequence[ReportedWeek]
    audit_size: int
    history: int
    chain: Chain | None = None
    answers: Answers | None = None
    rows: Sequence[str] = ()
    asides: Sequence[Aside] = ()
    origin: Origin = Origin(0)
    of_some: bool = False
    stem: str = ""  # of its files' names, for a cut

    @property
    def page(self) -> str:
        return f"{self.stem or 'index'}.html"

    @property
    def workbook(self) -> str:
        return f"{self.stem or 'report'}.xlsx"

    @cached_property
    def shown(self) -> list[ReportedWeek]:
        """Without those that are only history."""
        return [week for week in self.weeks if week.row]

    @property
    def span(self) -> str:
        weeks = list(map(week_in_words, sorted({each.week for each in self.shown if each.week})))
        if len(weeks) > 1:
            return f"{len(weeks)} weeks, from the {weeks[0]} to the {weeks[-1]}"
        return capital(weeks[0]) if weeks else "No week was read"

    @cached_property
    def shared(self) -> dict[Asked, Item]:
        """The questions that hold up more than one store, each once."""
        found = {asked: item for week in self.shown for asked, item in week.shared.items()}
        if not self.of_some:
            return found
        kept = {asked: item for asked, item in found.items() if asked.kind != questions.CHAIN_ROW}
        elsewhere = Item("question", "ask", "Question", OF_THE_WHOLE_EXPORT.about)
        return kept | ({OF_THE_WHOLE_EXPORT: elsewhere} if len(kept) < len(found) else {})

    @cached_property
    def audit_sample(self) -> list[ReportedWeek]:
        """Drawn by a hash of store and week, so that it owes nothing to the result and survives a second run."""
        decided = sorted((w for w in self.shown if w.audit), key=lambda w: text_key(f"{w.store} {w.week}"))
        drawn = set(map(id, decided[: self.audit_size]))
        return [week for week in self.shown if id(week) in drawn]

    @cached_property
    def kept(self) -> list[Kept]:
        """The answers that hold."""
        stores = [*([] if self.of_some else [WHOLE_CHAIN]), *dict.fromkeys(week.store for week in self.shown)]
        return [kept for store in stores for kept in (self.answers.by_store.get(store, ()) if self.answers else ())]

    def with_rows(self, account: RowAccount) -> "Contents":
        """With the rows that were not used, of those that bear on its weeks."""
        stores = {week.store for week in self.shown} | (set() if self.of_some else {"", WHOLE_CHAIN})
        ours = (aside for aside in account if aside.store in stores and aside.cause != row_account.OTHER_WEEK)
        asides = list(islice(ours, MOST_ROWS_LISTED + 1))
        rows = _counted(asides) if self.of_some else account.summary()
        if len(asides) > MOST_ROWS_LISTED:
            rows.append(f"Only {MOST_ROWS_LISTED:,} of them are listed; --rows FILE writes them all.")
        asides = sorted(asides[:MOST_ROWS_LISTED], key=lambda a: (a.cause != row_account.UNREAD, a.file, a.line or 0))
        return replace(self, rows=rows, asides=asides)

    def cuts(self, by: str) -> Iterator["Contents"]:
        """One for each `area` or `store`."""
        groups = grouped(self.weeks, by)
        by_store: dict[str, list[Aside]] = {}
        for aside in self.asides:
            by_store.setdefault(aside.store, []).append(aside)
        for name, stem in file_stems(groups).items():
            weeks = groups[name]
            own = [aside for store in dict.fromkeys(week.store for week in weeks) for aside in by_store.get(store, ())]
            called = weeks[0].place.name if by == "store" else ""
            yield replace(
                self,
                title=f"{self.title}, {called} ({name})" if called else f"{self.title}, {by} {name}",
                weeks=weeks,
                rows=_counted(own),
                asides=own,
                origin=self.origin._replace(cut=by, name=name),
                of_some=True,
                stem=f"{by}-{stem}",
            )


def _counted(asides: Iterable[Aside]) -> list[str]:
    return [f"{count:,} not used: {cause}." for cause, count in Counter(aside.cause for aside in asides).items()]


def grouped(weeks: Iterable[ReportedWeek], by: str) -> dict[str, list[ReportedWeek]]:
    """By `area` or `store`, leaving out any that has only history."""
    groups: dict[str, list[ReportedWeek]] = {}
    for week in (week for week in weeks if week.week):
        groups.setdefault((week.place.area or NO_AREA) if by == "area" else week.store, []).append(week)
    return {name: own for name, own in groups.items() if any(week.row for week in own)}


def file_stems(names: Iterable[str]) -> dict[str, str]:
    """Names that are safe on any disk and differ in more than case, whatever a store or area is called."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        stem = re.sub(r"[^\w-]+", "-", name, flags=re.ASCII).strip("-")[:60]
        while not stem or stem.casefold() in taken:
            stem = f"{stem[:60]}-{text_key(name + stem + str(len(taken)))[:6]}"
        taken.add(stem.casefold())
        stems[name] = stem
    return stems
