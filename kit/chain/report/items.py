"""One week's findings, signals and excuses, each in plain words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from kit.base.dates import clock
from kit.base.json_text import Row
from kit.base.scales import shown
from kit.chain.report.asked import Asked, Asking
from kit.chain.report.bearing import is_blank_of
from kit.chain.report.replies import Button, corrections, reply
from kit.chain.review import answers, questions
from kit.chain.review.answer_sheet import sheet_key
from kit.chain.review.fact_table import WHAT
from kit.rules.answer import PERSON
from kit.rules.facts import Fact, describe
from kit.rules.finding import Finding, Signal
from kit.rules.findings import Outcome, why_not
from kit.rules.judge import Excuse
from kit.rules.limits import row_for
from kit.rules.standard import WORDS
from kit.rules.week import Entry, Slot
from kit.view.grid import sections, slot_cells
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

    def listed(self) -> dict[str, list[Item]]:
        return {
            FINDINGS: [self._correctable(finding) for finding in self.outcome.findings],
            SIGNALS: list(map(self._signal, self.outcome.signals)),
            EXCUSES: list(self._excuses(self.asking.result.excuses)),
        }

    def when(self, entry: Entry) -> str:
        minute = self.placed[entry.id].minute if entry.id in self.placed else entry.minute
        return f"on {day_in_words(entry.day)}" + ("" if entry.id in self.week.untimed else f" at {clock(minute)}")

    def units(self, slots: Iterable[Slot], entries: Iterable[Entry] = ()) -> list[str]:
        of = [*((slot.check, unit) for slot in slots for unit in slot.units), *((e.check, e.unit) for e in entries)]
        return sorted({capital(self.words.subject(check, unit)) for check, unit in of})

    def comments(self, slots: Sequence[Slot], entries: Collection[str]) -> list[str]:
        """On a finding's own entries, on their re-takes and re-checks, and on a row that was left blank."""
        ids, own = {slot.id for slot in slots}, set(entries)
        own |= {entry for entry, placed in self.placed.items() if placed.slot and placed.slot.id in ids}
        opened = (slot for slot in self.outcome.readings.followed.slots if slot.opener and slot.opener.entry.id in own)
        own |= {taken.entry.id for slot in list(opened) for taken in slot.found}
        about = (
            note.words
            for note in self.week.notes
            if not own.isdisjoint((note.entry, *note.form)) or any(is_blank_of(note, slot) for slot in slots)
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
            self.units(slots, entries) or [capital(self.words.check(finding.check or ""))],
            self.comments(slots, finding.entries) if self.week.notes else (),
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
        # Under the finding's own key, so that a second thought takes the place of the first.
        key = sheet_key(questions.CORRECTION, questions.text_key(f"{finding.rule} {finding.slots} {finding.entries}"))
        asked = Asked(self.week.store, str(self.week.start), item.text, key, ", ".join(WHAT))
        named = [*finding.slots, *finding.entries[-1:]]
        answer = reply(asked, corrections(finding, slots, self.words), slots, named, finding.day)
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
            return f"{read} {self.when(entry)}. {asks} {words.limit(row)}{under}."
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
        return Item("signal", "", title, text, self.units((), entries), self.comments((), signal.entries))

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
