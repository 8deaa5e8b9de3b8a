"""One store's weeks in order, each through the same judge as a pack, with what the week before hands on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from kit.answer import Answer, Arm
from kit.chain import ledger, limits, people, questions
from kit.chain.answers import Answers
from kit.chain.carry import Carry
from kit.chain.cells import Cells
from kit.chain.choices import Chosen, choose, doubts_that_matter, follow_drift, same_result
from kit.chain.entries import StoreLog, WeekLog
from kit.chain.ledger import Aside
from kit.chain.log import Row
from kit.chain.model import Chain, Store, Trading
from kit.chain.names import WHOLE_CHAIN
from kit.chain.notes import Notes
from kit.chain.questions import LooseEnd
from kit.chain.reach import WEEK, Reach, cover
from kit.chain.stated import Stated
from kit.chain.suspicions import suspicions
from kit.counting import id_order
from kit.errors import InputError
from kit.facts import Fact, describe
from kit.judge import Result, judge
from kit.sources.register import Register
from kit.standard import Standard
from kit.week import Entry, Note, Number, Referral, Slot, StoreWeek

MOST_LOOSE_ENDS_ASKED = 20  # of one week at a time
FEWEST_BLANK_ROWS = 3
_NO_LOG = WeekLog()


@dataclass(frozen=True)
class Context:
    """All that is known before any store is judged. `week` is the one week asked for, if any."""

    chain: Chain
    standard: Standard
    arm: Arm
    reach: Reach
    week: date | None
    notes: Notes
    facts: Mapping[str, Sequence[Stated]]
    answers: Answers
    register: Register
    loose_ends: Sequence[LooseEnd]


class StoreRun:
    def __init__(self, context: Context, store: Store, rows: Sequence[Row], cells: Cells) -> None:
        self.context, self.store = context, store
        self.log = StoreLog(store, cells, context.answers)
        self.log.read(rows)
        self.cover = cover(context.reach, frozenset(map(int, {row[1] for row in rows})), store.trading.zone)
        self.used = 0
        self._carry = Carry(store.id, context.answers)
        self._loose_ends = [*self.log.loose_ends, *context.notes.loose_ends.get(store.id, ()), *self._strays()]
        self._loose_ends += self._never_read() if self.log.blank else ()
        self._last: Result | None = None

    def results(self) -> list[Result]:
        """The weeks to be shown. Earlier ones are judged too where they have notes or last readings to hand on."""
        notes, shown, results = self.context.notes.of(self.store.id), self._shown(), []
        for start in sorted({*shown, *self.log.weeks, *notes}):
            log = self.log.weeks.get(start, _NO_LOG)
            written = tuple(dict.fromkeys([*notes.get(start, ()), *log.comments]))
            hands_on = written or start + WEEK in shown or self._carry.open
            if start in shown or (hands_on and start < max(shown, default=start)):
                self._last = self._result(start, log, written, start == max(shown))
            if start in shown and self._last:
                results.append(self._last)
                self.used += len(log.lines)
            else:
                labels, why = self.log.cells.sources, f"of the week of {start}"
                self.log.asides += [
                    Aside(labels[int(s)].label, int(n), self.store.id, ledger.OTHER_WEEK, why) for s, n in log.lines
                ]
        return results

    def _shown(self) -> set[date]:
        """A store's own rows open a week for it alone, unless they only close a week that the export is not of."""
        reach, asked = self.context.reach, self.context.week
        own = {start for start, log in self.log.weeks.items() if len(log.lines) > log.overnight_rows}
        weeks = {start for start in reach.weeks if _is_open(self.store.trading, start)} | own
        weeks |= self.log.weeks.keys() & reach.weeks if reach.weeks else self.log.weeks.keys()
        return weeks if asked is None else weeks & {asked}

    def _strays(self) -> Iterable[LooseEnd]:
        """A date far from every other may be a slip, for a day that now has an empty slot."""
        reach = self.context.reach
        for start, log in self.log.weeks.items():
            far = [] if start in reach.weeks else [e for e in log.entries.values() if e.day not in reach.days]
            if far and not log.overnight_rows:
                yield from (LooseEnd(questions.stray(far), None, check) for check in {entry.check for entry in far})

    def _never_read(self) -> Iterable[LooseEnd]:
        """A check whose every row is blank may have its readings in a column of its own."""
        read = {entry.check for log in self.log.weeks.values() for entry in log.entries.values()}
        for (source, check), rows in self.log.blank.items():
            columns = self.log.cells.sources[int(source)].passed_over
            if columns and rows >= FEWEST_BLANK_ROWS and check not in read:
                yield LooseEnd(questions.all_blank(check, rows, columns), None, check)

    def _result(self, start: date, log: WeekLog, notes: tuple[Note, ...], is_last: bool) -> Result:
        context, store = self.context, self.store
        schedule = _schedule(context.chain, store.trading, start)
        entries = tuple(log.entries.values())
        week = StoreWeek(f"{store.id}_{start}", store.id, start, schedule, entries, notes, self._previous(start))
        if len(log.lines) > limits.MAX_WEEK_ROWS:
            error = InputError(
                f"{len(log.lines):,} rows in one store-week", f"at most {limits.MAX_WEEK_ROWS:,}", week.file
            )
            return Result(week.file, replace(week, entries=()), error=error)
        chosen = choose(week, log, context.answers) if log.rivals or log.doubts else Chosen(entries, [], [], [])
        facts, remarks = self._stated(week)
        remarks += [*log.remarks, *chosen.remarks]
        if not schedule.slots:
            remarks.append("No check was required: chain.yml has the store closed all week.")
        if facts or chosen.entries is not entries:
            week = replace(week, entries=chosen.entries, facts=tuple(facts))
        answer = people.read_by_both(week, context.arm, context.answers)
        result = self._judged(week, answer)
        answered = bool(context.answers.by_store) and bool(context.answers.of(store.id))
        if answered:
            week, answer, overruled = people.overruled(week, answer, result, context.answers)
            result, remarks = self._judged(week, answer), remarks + overruled
        referrals = [*chosen.conflicts, *self._questions(result, answer, chosen), *_naming_comments(result)]
        if notes and not is_last:
            self._carry.take(result, answer.notes)
        if referrals:
            referrals, settled = people.unanswered(week, referrals, context.answers)
            remarks += settled
        if referrals or remarks or result.referrals:
            week = replace(result.week or week, remarks=tuple(remarks))
            result = replace(result, week=week, referrals=tuple(referrals))
        return people.audited(result, context.answers) if answered else result

    def _judged(self, week: StoreWeek, answer: Answer) -> Result:
        if week.facts or answer.facts or answer.notes:
            week = follow_drift(week, [*week.facts, *answer.typed_facts()])
        return judge(week, answer, self.context.standard)

    def _stated(self, week: StoreWeek) -> tuple[list[Fact], list[str]]:
        """Facts that need no reading: from the table, from earlier notes and from people's answers."""
        facts, remarks = people.stated_facts(week, self.context.answers)
        table = (*self.context.facts.get(WHOLE_CHAIN, ()), *self.context.facts.get(week.store, ()))
        sources = [(said, "The fact table") for said in table]
        sources += [(said, f"A note of the week of {written}") for said, written in self._carry.facts]
        for said, source in sources:
            for fact in said.facts_in(week):
                facts.append(fact)
                remarks.append(f"{source} says that {describe(fact)}.")
        return facts, remarks

    def _previous(self, start: date) -> Mapping[str, Number] | None:
        """Each series' last counting reading of the week before: from the log, or else from the store register."""
        last, found = self._last, {}
        if registered := self.context.register.get((self.store.id.upper(), start)):
            slots = _schedule(self.context.chain, self.store.trading, start).slots
            found = {s.series: registered[s.series.upper()] for s in slots if s.series.upper() in registered}
        if not (last and last.week and last.outcome and last.week.start == start - WEEK and last.week.entries):
            return found if registered is not None else None
        return {**found, **_end_readings(last, max)}

    def _questions(self, result: Result, answer: Answer, chosen: Chosen) -> list[Referral]:
        week, empty = result.week, questions.empty_slots(result)
        if week is None or result.outcome is None:
            return []
        asked = []
        if not week.entries and empty:
            asked.append(questions.no_rows(week))
        elif week.entries and not week.slots:
            asked.append(questions.no_slots(week))
        elif empty:
            asked += [*questions.not_reached(empty, self.cover), *questions.misnamed(week, empty)]
        if result.outcome.findings:
            asked += suspicions(week, result.outcome, self.store.trading.zone)
        if self._loose_ends or self.context.loose_ends:
            asked += self._loose_ends_of(week, empty)
        if chosen.doubts:
            asked += doubts_that_matter(chosen.doubts, result, lambda other: self._judged(other, answer))
        if self._last and week.previous and self._hangs_on_last_week(result, answer):
            question = (
                "A run depends on last week's final reading, and that week needs review first. Does this result stand?"
            )
            asked.append(Referral(questions.LAST_WEEK, "", question))
        return asked + self._carry.questions(result)

    def _loose_ends_of(self, week: StoreWeek, empty: Sequence[Slot]) -> list[Referral]:
        found: dict[Referral, None] = {}
        standing = 0
        for loose_end in (*self._loose_ends, *self.context.loose_ends):
            referral = loose_end.referral
            if loose_end.touches(week.start, empty) and referral not in found:
                found[referral] = None
                standing += not self.context.answers.to(week.store, week.start, referral.kind, referral.subject)
                if standing == MOST_LOOSE_ENDS_ASKED:
                    break
        return list(found)

    def _hangs_on_last_week(self, result: Result, answer: Answer) -> bool:
        """Whether an open question of last week could change its final reading, and with it this week's runs."""
        last, week = self._last, result.week
        if not (last and last.week and week and last.week.start == week.start - WEEK):
            return False
        harmless = (questions.NOT_REACHED, questions.STRAY, questions.LAST_WEEK)
        ending = [slot.id for slot in last.week.slots[-1:]]
        if all(r.kind in harmless and r.subject.split()[-1:] != ending for r in last.referrals):
            return False
        firsts = _end_readings(result, min)
        return not same_result(*(self._judged(replace(week, previous=other), answer) for other in ({}, firsts)))


def _end_readings(result: Result, pick: Callable[..., Any]) -> dict[str, Number]:
    """Each series' first (`min`) or last (`max`) counting reading."""
    by_series: dict[str, list[tuple[date, int, Entry]]] = {}
    discounted = result.outcome.readings.not_counted if result.outcome else {}
    for entry, slot, minute in result.outcome.readings.placed if result.outcome else ():
        if slot and entry.id not in discounted:
            by_series.setdefault(slot.series, []).append((slot.day, minute, entry))
    ends = {}
    for series, members in by_series.items():
        day, minute, entry = pick(members)
        if len(tied := [m[2] for m in members if m[1] == minute and m[0] == day]) > 1:
            entry = pick(tied, key=lambda entry: id_order(entry.id))
        ends[series] = entry.reading
    return ends


def _naming_comments(result: Result) -> list[Referral]:
    """The judge's questions, with the entry named in those about a row's comment."""
    notes = result.week.notes if result.week and result.referrals else ()
    if len(notes) != len(result.notes):
        return list(result.referrals)
    unread = (note for note, read in zip(notes, result.notes, strict=True) if read.reading == "unread")
    named = []
    for referral in result.referrals:
        if referral.kind == questions.NOTE and (note := next(unread)).entry:
            referral = Referral(referral.kind, people.note_subject(note), f"On {note.entry}: {referral.question}")
        named.append(referral)
    return named


_schedule = lru_cache(2**12)(Chain.schedule)
_is_open = lru_cache(2**12)(Trading.is_open_in)
