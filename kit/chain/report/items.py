"""One week's concerns, questions, findings, signals and excuses, each in plain words."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from kit.base.dates import clock
from kit.base.json_text import Row
from kit.base.names import WHOLE_CHAIN
from kit.base.scales import shown
from kit.chain.report.asked import Asked, Asking
from kit.chain.report.replies import Button, corrections, likely, reply
from kit.chain.review import answers, questions
from kit.chain.review.fact_table import WHAT
from kit.rules.answer import PERSON, NoteReading
from kit.rules.facts import Fact, Miskeyed, describe
from kit.rules.finding import Finding, Signal
from kit.rules.findings import GAP_RULES, Outcome, why_not
from kit.rules.judge import Excuse
from kit.rules.limits import row_for
from kit.rules.standard import WORDS
from kit.rules.waivers import waived_slots
from kit.rules.week import Entry, Note, Referral, Slot
from kit.view.grid import grid_html, rows_with, sections, slot_cells
from kit.view.week_view import STATE_OF_RULE
from kit.view.wording import VERDICTS, Wording, capital, day_in_words

CONCERNS, QUESTIONS, FINDINGS, SIGNALS, EXCUSES = "concerns", "questions", "findings", "signals", "excuses"
BY_A_PERSON = "Read by a person"
_SIGNALS = {
    "late": "Late, within grace",
    "repeat_failure": "Out of range on several days",
    "filled_at_once": "Entered together",
    "uncounted_bad_reading": "Out of range, in a reading that does not count",
}


class Item(NamedTuple):
    """`kind` and `units` are what the page filters by, and `state` gives its colour."""

    kind: str
    state: str
    title: str
    text: str
    units: Sequence[str] = ()
    quotes: Sequence[str] = ()
    codes: str = ""
    badge: str = ""
    grid: Markup = Markup()
    reply: Row | None = None
    opener: str = ""  # where the answers are folded away, what unfolds them


class Items:
    def __init__(self, asking: Asking, outcome: Outcome, words: Wording) -> None:
        self.asking, self.week, self.outcome, self.words = asking, asking.week, outcome, words
        self.cells = slot_cells(self.week, outcome)
        self.grid = sections(self.week, outcome, self.cells, words)
        self.placed = {placed.entry.id: placed for placed in outcome.readings.placed}

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {slot.id: slot for slot in self.week.slots}

    def by_section(self, asked: Sequence[Asked]) -> dict[str, list[Item]]:
        result = self.asking.result
        own = [
            self.question(*pair) for pair in zip(result.referrals, asked, strict=True) if pair[1].store != WHOLE_CHAIN
        ]
        return {
            CONCERNS: [item for item in own if item.kind == "concern"],
            QUESTIONS: [item for item in own if item.kind != "concern"],
            FINDINGS: [self._correctable(finding) for finding in self.outcome.findings],
            SIGNALS: list(map(self._signal, self.outcome.signals)),
            EXCUSES: list(self._excuses(result.excuses)),
        }

    def question(self, referral: Referral, asked: Asked) -> Item:
        kind, subject, question = referral
        if kind == questions.NOTE and subject in self.asking.notes:
            return self._about_a_note(*self.asking.notes[subject], question, asked)
        if kind == questions.CARRIED:
            written, then = question.partition(' says "')[0], question.rpartition('" What does')[2]
            text = self.words.plain(f"{written} may still hold. What does{then}")
            return self._asking(asked, text, set(), [])._replace(quotes=[subject])
        named = re.findall(r"\d{4}-\d\d-\d\d/[^\s,?]+", subject)
        entry = self.asking.entry_of(kind, subject)
        as_typed = kind in (questions.ROW, questions.CHAIN_ROW)
        text = question if as_typed else self.words.plain(question)
        return self._asking(asked, text, {*named, *self._slots_of([entry.id] if entry else [])}, named)

    def _about_a_note(self, note: Note, read: NoteReading, question: str, asked: Asked) -> Item:
        then = question.rpartition(f'" {read.reason}.')[2]
        text = f"{self._where(note)} {read.reason}.{self.words.plain(then)}"
        bearing = self._borne_on(note, read.likely)
        gaps = self._found_in(GAP_RULES)
        gaps = gaps & bearing if bearing or len(gaps) > 1 else gaps
        days = [day for fact in read.likely for day in getattr(fact, "days", ())]
        days = days or [self.slots[slot].day for slot in (bearing or gaps).intersection(self.slots)]
        excusable = [] if read.concern else sorted(gaps)
        item = self._asking(asked, text, bearing or gaps, excusable, min(days, default=note.written))
        item = item._replace(quotes=[note.words])
        return item._replace(kind="concern", state="concern", title="Concern") if read.concern else item

    def _asking(self, asked: Asked, text: str, bearing: set[str], named: list[str], day: date | None = None) -> Item:
        """With the rows of the grid that it bears on or, where that is not known, those that have a finding."""
        slots = [self.slots[slot] for slot in bearing.intersection(self.slots)]
        marked = {slot.id for slot in slots} or self._found_in(WORDS)
        rows = rows_with(self.grid, marked) or self.grid
        grid = grid_html(rows, self.week.days, marked) if rows else Markup()
        answer = reply(asked, likely(asked, named, self.week, self.words), day if day in self.week.days else None)
        return Item("question", "ask", "Question", text, self._units(slots), grid=grid, reply=answer)

    def _found_in(self, rules: Container[str]) -> set[str]:
        return {slot for finding in self.outcome.findings if finding.rule in rules for slot in finding.slots}

    def shared(self, referral: Referral, asked: Asked) -> Item:
        """A question that holds up more than one store has nothing of any one of them."""
        answer = reply(asked, likely(asked, [], self.week, self.words))
        if referral.kind == questions.CHAIN_ROW:
            return Item("question", "ask", "Question", asked.about, reply=answer)
        concern = referral.subject in self.asking.notes and self.asking.notes[referral.subject][1].concern
        text = f"A note for every store. What does it mean for the week of {day_in_words(self.week.start)}?"
        kind = ("concern", "concern", "Concern") if concern else ("question", "ask", "Question")
        return Item(*kind, text, quotes=[referral.subject], reply=answer)

    def note(self, note: Note, read: NoteReading, asked: Asked) -> Item:
        """As it was read, with the means to correct that."""
        title = {"applied": "Applied", "no_effect": "No effect", "unread": "For a person"}[read.reading]
        state = {"applied": "waived", "unread": "ask"}.get(read.reading, "")
        text = f"{self._where(note)} {self.words.plain(f' {read.reason}.').strip()}"
        buttons = likely(asked, [], self.week, self.words)
        badge, opener = BY_A_PERSON if read.by == PERSON else "", "Correct how it was read"
        return Item("note", state, title, text, (), [note.words], "", badge, Markup(), reply(asked, buttons), opener)

    def _where(self, note: Note) -> str:
        if entry := self.asking.entries.get(note.entry or ""):
            what, reading = self.words.subject(entry.check, entry.unit), self.words.reading(entry.check, entry.reading)
            return f"The comment on the reading of {reading} ({what}) {self._when(entry)}"
        if note.blank and note.written:
            what = self.words.subject(note.blank.check, note.blank.unit) or "a row"
            return f"The comment on {what} with no reading, {day_in_words(note.written)},"
        return f"The note of {day_in_words(note.written)}" if note.written else "The note"

    def _when(self, entry: Entry) -> str:
        minute = self.placed[entry.id].minute if entry.id in self.placed else entry.minute
        return f"on {day_in_words(entry.day)}" + ("" if entry.id in self.week.untimed else f" at {clock(minute)}")

    def _slots_of(self, entries: Iterable[object]) -> set[str]:
        placed = (self.placed.get(entry) for entry in entries if isinstance(entry, str))
        return {each.slot.id for each in placed if each and each.slot}

    def _borne_on(self, note: Note, facts: Sequence[Fact]) -> set[str]:
        found = self._slots_of([note.entry, *note.form, *(fact.entry for fact in facts if isinstance(fact, Miskeyed))])
        found |= waived_slots(self.week, facts) if facts else set()
        days = {day for fact in facts for day in getattr(fact, "days", ())}
        wanting = (slot for slot in self.week.slots if self.cells[slot.id].state != "fine")
        return found | {slot.id for slot in wanting if slot.day in days or self._is_blank_of(note, slot)}

    @staticmethod
    def _is_blank_of(note: Note, slot: Slot) -> bool:
        blanks = [each for each in (note.blank, *note.form) if each and not isinstance(each, str)]
        return note.written == slot.day and any(
            each.check == slot.check
            and each.unit in ("", *slot.units)
            and (each.daypart == slot.daypart if each.daypart else slot.opens <= each.minute <= slot.closes)
            for each in blanks
        )

    def _units(self, slots: Iterable[Slot], entries: Iterable[Entry] = ()) -> list[str]:
        of = [*((slot.check, unit) for slot in slots for unit in slot.units), *((e.check, e.unit) for e in entries)]
        return sorted({capital(self.words.subject(check, unit)) for check, unit in of})

    def _comments(self, slots: Sequence[Slot], entries: Collection[str]) -> list[str]:
        """On a finding's own entries, on their re-takes and re-checks, and on a row that was left blank."""
        ids, own = {slot.id for slot in slots}, set(entries)
        own |= {entry for entry, placed in self.placed.items() if placed.slot and placed.slot.id in ids}
        opened = (slot for slot in self.outcome.readings.followed.slots if slot.opener and slot.opener.entry.id in own)
        own |= {taken.entry.id for slot in list(opened) for taken in slot.found}
        about = (
            note.words
            for note in self.week.notes
            if not own.isdisjoint((note.entry, *note.form)) or any(self._is_blank_of(note, slot) for slot in slots)
        )
        return list(dict.fromkeys(about))

    def finding(self, finding: Finding) -> Item:
        slots = [self.slots[slot] for slot in finding.slots if slot in self.slots]
        entries = [self.asking.entries[entry] for entry in finding.entries if entry in self.asking.entries]
        units = [*(unit for slot in slots for unit in slot.units), *(entry.unit for entry in entries)]
        codes = [f"Rule {finding.rule}", finding.check, *dict.fromkeys(units), *finding.entries[:8]]
        return Item(
            STATE_OF_RULE[finding.rule],
            STATE_OF_RULE[finding.rule],
            VERDICTS[WORDS[finding.rule]],
            self._sentence(finding, slots, entries),
            self._units(slots, entries) or [capital(self.words.check(finding.check or ""))],
            self._comments(slots, finding.entries) if self.week.notes else (),
            " · ".join(filter(None, codes)),
        )

    def unit_and_reading(self, finding: Finding) -> tuple[str, str]:
        entries = [self.asking.entries[entry] for entry in finding.entries if entry in self.asking.entries]
        units = [entry.unit for entry in entries] if finding.rule == "W-4" else []
        units = units or [unit for slot in finding.slots if slot in self.slots for unit in self.slots[slot].units]
        readings = dict.fromkeys(shown(entry.reading) for entry in entries)
        return ", ".join(dict.fromkeys(self.words.unit(unit) for unit in units if unit)), ", ".join(readings)

    def _correctable(self, finding: Finding) -> Item:
        item, slots = self.finding(finding), [self.slots[slot] for slot in finding.slots if slot in self.slots]
        asked = Asked(self.week.store, str(self.week.start), "", "", ", ".join(WHAT))
        answer = reply(asked, corrections(finding, slots, self.words), finding.day, item.text)
        return item._replace(reply=answer, opener="Make a correction")

    def _sentence(self, finding: Finding, slots: Sequence[Slot], entries: Sequence[Entry]) -> str:
        words, readings = self.words, self.outcome.readings
        if finding.rule == "W-4" and len(entries) == len(finding.entries) == 1:
            entry = entries[0]
            row = row_for(self.week.schedule, readings.ranges, finding.day, entry.check, entry.unit)
            assert row
            read = f"{capital(words.subject(entry.check, entry.unit))} read {words.reading(entry.check, entry.reading)}"
            under = f", under bulletin {row.bulletin}" if row.bulletin else ""
            asks = "The limit is" if row.low != row.high else "It should be"
            return f"{read} {self._when(entry)}. {asks} {words.limit(row)}{under}."
        if finding.rule == "W-5" or not slots:
            return words.plain(finding.sentence)
        slot = slots[0]
        when = f"{words.daypart(slot.daypart)} on {day_in_words(slot.day)} ({slot.window})"
        what = capital(words.what(slot)) + (f" ({words.check(slot.check)})" if any(slot.units) else "")
        counts = " that counts" if entries else ""
        said = (
            f"{when} has no reading{counts}." if finding.rule == "W-1" else f"{what} has no reading{counts} for {when}."
        )
        tried = (
            f" The reading of {words.reading(entry.check, entry.reading)}"
            f"{words.plain(why_not(self.placed[entry.id], readings).removeprefix(entry.id))}."
            for entry in entries[:4]
            if entry.id in readings.not_counted
        )
        return said + "".join(tried)

    def _signal(self, signal: Signal) -> Item:
        entries = [self.asking.entries[entry] for entry in signal.entries if entry in self.asking.entries]
        title, text = _SIGNALS.get(signal.kind, "Signal"), self.words.plain(signal.sentence)
        return Item("signal", "", title, text, self._units((), entries), self._comments((), signal.entries))

    def _excuses(self, excuses: Sequence[Excuse]) -> Iterator[Item]:
        """One for each note, with all the findings that it removed."""
        by_note: dict[tuple[str, tuple[Fact, ...], str], list[Item]] = {}
        for excuse in excuses:
            by_note.setdefault(excuse[1:], []).append(self.finding(excuse.finding))
        for (text, facts, by), removed in by_note.items():
            meaning = self.words.plain(f"How it was read: {' and '.join(map(describe, facts))}.")
            without = " ".join(item.text for item in removed[:6]) + (
                f" And {len(removed) - 6} more." if len(removed) > 6 else ""
            )
            title = f"{len(removed)} finding{'s' if len(removed) > 1 else ''} excused"
            item = Item("excuse", "waived", title, f"{meaning} Without it: {without}", quotes=[text] if text else [])
            item = item._replace(units=sorted({unit for each in removed for unit in each.units}))
            subject = next(
                (s for s, (n, read) in self.asking.notes.items() if (n.text, read.facts) == (text, facts)), None
            )
            if subject is None:
                yield item._replace(badge="From an earlier week's note" if text else "")
                continue
            buttons = [Button("Confirm the excuse", answers.SUGGESTED), Button("It excuses nothing", answers.NO_EFFECT)]
            yield item._replace(
                quotes=[self.asking.notes[subject][0].words],
                badge=BY_A_PERSON if by == PERSON else "",
                reply=reply(self.asking.about(questions.NOTE, subject, subject), buttons),
                opener="Change the answer" if by == PERSON else "",
            )
