"""An export as a source of weeks: one store's, oldest first, each with the questions that the export itself raises."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, lru_cache, partial

from kit.base import limits
from kit.base.dates import WEEK
from kit.base.errors import InputError
from kit.base.scales import Number
from kit.chain.config.chain import Chain, Store, Trading
from kit.chain.exports.coverage import Coverage, not_reached, reach_of, still_open
from kit.chain.exports.doubts import suspicions
from kit.chain.exports.doubts.ambiguities import Chosen, choose, doubts_that_matter
from kit.chain.exports.doubts.renamed_checks import renamed
from kit.chain.exports.doubts.rival_rows import RivalRows
from kit.chain.exports.history.cache import Cache
from kit.chain.exports.history.far_weeks import Start
from kit.chain.exports.notes_file import Notes
from kit.chain.exports.row_account import OTHER_WEEK
from kit.chain.exports.rows import Cells, LogRow, unpacked
from kit.chain.exports.sorted_log import SortedLog
from kit.chain.exports.store_log import StoreLog, WeekLog
from kit.chain.review.answers import Answers
from kit.chain.review.questions import NO_ROWS, NOT_REACHED, LooseEnd
from kit.packs.register import Register
from kit.rules.judge import Result, empty_slots
from kit.rules.source import Rejudge, SourceWeek
from kit.rules.week import Entry, Note, Referral, Schedule, Slot, StoreWeek

MOST_LOOSE_ENDS_ASKED = 20  # of one week at a time
FEWEST_BLANK_ROWS = 3
_CLOSED_ALL_WEEK = "No check was required: chain.yml has the store closed all week."
_NO_WINDOW_TESTED = "The log has no clock times, so no entry was held against its window."
_NO_LOG = WeekLog()
_FROM_THE_FIRST, _ONLY_SHEET = Start(), frozenset([0])


@dataclass(frozen=True)
class Export:
    """All that is known of an export before any store's rows are read. `week` is the one week asked for, if any.

    The weeks from `first` up to that one are then wanted too, as its history. `starts` has the week from which each
    store's rows were kept, where not all were.
    """

    chain: Chain
    log: SortedLog
    coverage: Coverage
    week: date | None
    notes: Notes
    answers: Answers
    register: Register
    loose_ends: Sequence[LooseEnd]
    adopted: Mapping[str, Sequence[LogRow]]
    first: date | None
    starts: Mapping[str, Start]
    cache: Cache | None
    listed: bool

    def is_wanted(self, start: date) -> bool:
        return not (self.week and self.first) or self.first <= start <= self.week

    @cached_property
    def untimed(self) -> frozenset[str]:
        """The sheets that have no clock times."""
        return frozenset(str(number) for number, sheet in enumerate(self.log.sources) if not sheet.timed)


class StoreWeeks:
    """Once `weeks` is used up, `used` counts the rows of the weeks asked for.

    `log.asides` has the rest, but for those of other weeks that are `unlisted`.
    """

    def __init__(self, export: Export, store: Store, packed_rows: Sequence[str], cells: Cells) -> None:
        adopted = export.adopted.get(store.id, ())
        self.export, self.store, self.start = export, store, export.starts.get(store.id, _FROM_THE_FIRST)
        self._sheets = export.log.sheets.get(store.id, _ONLY_SHEET if packed_rows else frozenset())
        self.log = StoreLog(store, cells, export.answers, export.week)
        self.log.read([*packed_rows, *(row.packed() for row in adopted)] if adopted else packed_rows)
        for row in {(row.store, row.sheet): row for row in adopted}.values():
            self._sheets |= {int(row.sheet)}
            self.log.remark_on(row, f"A person said that rows under the store {row.store[:60]!r} are this store's.")
        self.used = self.unlisted = 0
        self._rivals = RivalRows(self.log.rivalled, cells, store.trading) if self.log.rivalled else None
        self._loose_ends = [*self.log.loose_ends, *export.notes.loose_ends.get(store.id, ()), *self._strays()]

    def weeks(self) -> Iterator[SourceWeek]:
        notes, asked, own = self.export.notes.of(self.store.id), self.export.week, self._own()
        wanted = set(filter(self.export.is_wanted, own)) if asked else own
        for start in sorted({*own, *self.log.weeks, *notes}):
            log = self.log.weeks.get(start, _NO_LOG)
            if start in wanted and asked in (None, start):
                self.used += len(log.rows)
            elif log.rows:
                why, listed = f"of the week of {start}", log.rows if self.export.listed else log.rows[:1]
                self.log.asides += [self.log.cells.aside(unpacked(r), self.store.id, OTHER_WEEK, why) for r in listed]
                self.unlisted += len(log.rows) - len(listed)
            if wanted and self.start.week <= start <= max(wanted):
                written = tuple(dict.fromkeys([*notes.get(start, ()), *log.comments]))
                after = [*notes.get(start + WEEK, ()), *_with_their_rows(self.log.weeks.get(start + WEEK, _NO_LOG))]
                yield self._week(start, log, written, after, start in wanted)

    def _own(self) -> set[date]:
        """A store's own rows open a week for it alone, unless they only close a week that the export is not of."""
        covered = self.export.coverage.weeks
        own = {
            s for s, log in self.log.weeks.items() if len(log.rows) > log.overnight_rows or s in covered or not covered
        }
        return own | _open_weeks(self.store.trading, covered)

    def _strays(self) -> Iterable[LooseEnd]:
        """A date far from every other may be a slip, for a day that now has an empty slot."""
        coverage = self.export.coverage
        for start, log in self.log.weeks.items():
            far = [] if start in coverage.weeks else [e for e in log.entries.values() if e.day not in coverage.days]
            if far and not log.overnight_rows:
                yield from (LooseEnd(suspicions.stray(far), None, check) for check in {entry.check for entry in far})

    def _of_its_week(self, rows: Iterable[LogRow], start: date) -> list[LogRow]:
        return [row for row in rows if start in (self.log.cells.weeks_of(row, self.store) or (start,))]

    def _never_read(self, week: StoreWeek, empty: Sequence[Slot]) -> Iterator[Referral]:
        """A check whose every row is blank may have its readings in a column of its own."""
        lacking = {slot.check for slot in empty} - {entry.check for entry in week.entries}
        for (sheet, check), rows in self.log.blank.items():
            source = self.log.cells.sources[int(sheet)]
            if check in lacking and source.passed_over and not source.wide:
                count = len(self._of_its_week(rows, week.start))
                if count >= FEWEST_BLANK_ROWS:
                    yield suspicions.all_blank(check, count, source.passed_over)

    def _week(self, start: date, log: WeekLog, notes: tuple[Note, ...], after: list[Note], wanted: bool) -> SourceWeek:
        """`after` are the next week's notes, which can be about this one."""
        store, schedule = self.store.id, self.export.chain.schedule(self.store.trading, start)
        file, previous = f"{store}_{start}", self._registered(start, schedule)
        if len(log.rows) > limits.MAX_WEEK_ROWS:
            error = InputError(f"{len(log.rows):,} rows in one store-week", f"at most {limits.MAX_WEEK_ROWS:,}", file)
            return SourceWeek(StoreWeek(file, store, start, schedule, (), notes), wanted=wanted, error=error)
        chosen = choose(store, start, log, self.export.answers)
        remarks = (*log.remarks, *chosen.remarks, *(() if schedule.slots else (_CLOSED_ALL_WEEK,)))
        untimed = frozenset(log.untimed)
        remarks += (_NO_WINDOW_TESTED,) if untimed or (self.export.untimed and not log.rows) else ()
        week = StoreWeek(
            file,
            store,
            start,
            schedule,
            chosen.entries,
            notes,
            previous,
            remarks=remarks,
            dated_by_clock=True,
            untimed=untimed,
            neighbours=self._neighbours(start) if len(self.log.weeks) > 1 else (),
        )
        if schedule.plan.followed:
            week = replace(week, covered=reach_of(start, self.export.coverage, self._sheets, self.store.trading.zone))
        if earlier := [note for note in after if note.written and note not in notes and _looks_back(note, week)]:
            week = replace(week, notes=(*notes, *dict.fromkeys(earlier)))
        withheld = {note: why for note in week.notes if (why := _why_withheld(note))}
        return SourceWeek(week, partial(self._questions, chosen), withheld, wanted)

    def _neighbours(self, start: date) -> tuple[Entry, ...]:
        days = start - timedelta(1), start + WEEK
        logs = (self.log.weeks.get(start + step, _NO_LOG) for step in (-WEEK, WEEK))
        return tuple(entry for log in logs for entry in log.entries.values() if entry.day in days)

    def _registered(self, start: date, schedule: Schedule) -> dict[str, Number] | None:
        """Last week's final readings, as the store register has them."""
        if (readings := self.export.register.get((self.store.id.upper(), start))) is None:
            return None
        return {s.series: readings[s.series.upper()] for s in schedule.slots if s.series.upper() in readings}

    def _questions(self, chosen: Chosen, result: Result, rejudge: Rejudge) -> list[Referral]:
        week, empty, asked = result.week, empty_slots(result), list(chosen.conflicts)
        if week is None or result.outcome is None:
            return asked
        if not week.entries and empty:
            asked.append(suspicions.no_rows(week))
        elif week.entries and not week.slots:
            asked.append(suspicions.no_slots(week))
        elif empty:
            sheets, grace = self._sheets, week.schedule.plan.grace
            with_grace = (
                [slot._replace(closes=slot.closes + grace.get(slot.id, 0)) for slot in empty] if grace else empty
            )
            asked += not_reached(with_grace, self.export.coverage, sheets, self.store.trading.zone)
            asked += suspicions.misnamed(week, empty)
            passed_over = [
                h for n in sorted(sheets) if (sheet := self.export.log.sources[n]).wide for h in sheet.passed_over
            ]
            names = [name for name, rows in self.log.undeclared.items() if self._of_its_week(rows, week.start)]
            asked += suspicions.never_logged(week, empty, names, passed_over)
            asked += self._never_read(week, empty) if self.log.blank else ()
        if week.schedule.plan.intervals and not any(each.kind in (NO_ROWS, NOT_REACHED) for each in asked):
            asked += still_open(result.outcome.readings.followed.slots, week, self.export.coverage)
        if result.outcome.findings:
            asked += suspicions.other_clock_or_scale(week, result.outcome, self.store.trading.zone)
        if self.log.undeclared and not any(each.subject.startswith("never ") for each in asked):
            asked += renamed(week, empty, self.log.undeclared, self.log.cells, self.store.trading)
        if self.log.cells.implausible:
            asked += suspicions.implausible_readings(result, self.log.cells.implausible)
        if self._rivals:
            asked += self._rivals.that_matter(result, rejudge)
        if self._loose_ends or self.export.loose_ends:
            asked += self._loose_ends_of(week, empty)
        if chosen.doubts:
            asked += doubts_that_matter(chosen.doubts, result, rejudge)
        return asked

    def _loose_ends_of(self, week: StoreWeek, empty: Sequence[Slot]) -> list[Referral]:
        found: dict[Referral, None] = {}
        standing = 0
        for loose_end in (*self._loose_ends, *self.export.loose_ends):
            referral = loose_end.referral
            if loose_end.touches(week.start, empty) and referral not in found:
                found[referral] = None
                standing += not self.export.answers.to(week.store, week.start, referral.kind, referral.subject)
                if standing == MOST_LOOSE_ENDS_ASKED:
                    break
        return list(found)


@lru_cache(2**12)
def _open_weeks(trading: Trading, weeks: frozenset[date]) -> frozenset[date]:
    return frozenset(filter(trading.is_open_in, weeks))


def _with_their_rows(log: WeekLog) -> list[Note]:
    return [replace(note, later_entry=log.entries.get(note.entry)) if note.entry else note for note in log.comments]


def _looks_back(note: Note, week: StoreWeek) -> bool:
    from kit.notes.looking_back import looks_back  # a run with no dated note starts without the reader

    return not _why_withheld(note) and bool(week.slots) and looks_back(note, week)


def _why_withheld(note: Note) -> str:
    return f"is longer than {limits.MAX_NOTE_LENGTH:,} characters" if len(note.text) > limits.MAX_NOTE_LENGTH else ""
