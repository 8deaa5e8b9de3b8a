"""A week's questions and notes as the page shows them: their words, their part of the grid, and likely answers."""

import re
from collections.abc import Sequence
from datetime import date

from markupsafe import Markup

from kit.chain.report.asked import Asked
from kit.chain.report.bearing import borne_on, named_in
from kit.chain.report.items import BY_A_PERSON, Item, Items
from kit.chain.report.replies import Button, likely, reply, still_out
from kit.chain.review import questions
from kit.rules.answer import PERSON, NoteReading
from kit.rules.judge import empty_slots
from kit.rules.week import Note, Referral, Slot
from kit.view.grid import grid_html, rows_with
from kit.view.wording import day_in_words

_A_SLOT = re.compile(r"\d{4}-\d\d-\d\d/[^\s,?]+")
_READ_AS = {"applied": ("waived", "Applied"), "no_effect": ("", "No effect"), "unread": ("ask", "For a person")}


class QuestionItems:
    def __init__(self, items: Items) -> None:
        self.items, self.asking, self.week, self.words = items, items.asking, items.week, items.words
        self._found = {slot for finding in items.outcome.findings for slot in finding.slots}
        self._gaps = {slot.id for slot in empty_slots(self.asking.result)}

    def question(self, referral: Referral, asked: Asked) -> Item:
        kind, subject, question = referral
        if kind == questions.NOTE and subject in self.asking.notes:
            return self._about_a_note(*self.asking.notes[subject], question, asked)
        if kind == questions.CARRIED:
            return self._carried(referral, asked)
        if kind in (questions.ROW, questions.CHAIN_ROW):
            return self._about_a_row(referral, asked)
        named, entry = _A_SLOT.findall(subject), self.asking.entry_of(kind, subject)
        bearing = [self.items.slots[slot] for slot in named if slot in self.items.slots]
        bearing += filter(None, [self.items.placed[entry.id].slot] if entry and entry.id in self.items.placed else [])
        item = self._item(
            self.words.plain(question), asked, self._likely(asked, named), bearing, {s.id for s in bearing}
        )
        return item._replace(quotes=self.items.comments((), [entry.id])) if entry else item

    def _about_a_note(self, note: Note, read: NoteReading, question: str, asked: Asked) -> Item:
        then = question.rpartition(f'" {read.reason}.')[2]
        text = f"{self._where(note)} {self._reason(read)}{self.words.plain(then)}"
        bearing = borne_on(note, read.likely, self.week, self.items.outcome)
        gaps = [] if read.concern else [slot.id for slot in bearing if slot.id in self._gaps]
        marked = {*gaps} or {slot.id for slot in bearing if slot.id in self._found or len(bearing) <= 2}
        item = self._item(text, asked, self._likely(asked, gaps), bearing, marked, note.written)
        return (_as_a_concern(item) if read.concern else item)._replace(quotes=[note.words])

    def _carried(self, referral: Referral, asked: Asked) -> Item:
        """The days that it names are of its own week, so only its units place it in this one."""
        written, then = referral.question.partition(' says "')[0], referral.question.rpartition('" What does')[2]
        _, units, _ = named_in(Note(referral.subject), self.week)
        bearing = [slot for slot in self.week.slots if units.intersection(slot.units)]
        gaps = [slot for slot in bearing if slot.id in self._gaps]
        buttons = [*still_out(gaps, self.words), *self._likely(asked)]
        text = self.words.plain(f"{written} may still hold. What does{then}")
        return self._item(text, asked, buttons, bearing, {slot.id for slot in gaps})._replace(quotes=[referral.subject])

    def _about_a_row(self, referral: Referral, asked: Asked) -> Item:
        """It has no place in the grid. Its subject is its own cells, unless the question already has it."""
        is_told = referral.subject.rpartition(" ")[0] in referral.question and " " in referral.subject
        quotes = [] if is_told or referral.subject in referral.question else [referral.subject]
        return Item("question", "ask", "Question", asked.about, quotes=quotes, reply=reply(asked, self._likely(asked)))

    def _item(
        self,
        text: str,
        asked: Asked,
        buttons: Sequence[Button],
        bearing: Sequence[Slot],
        marked: set[str],
        day: date | None = None,
    ) -> Item:
        """With the rows of the grid that it bears on or, where that is not known, all of them."""
        rows = rows_with(self.items.grid, {slot.id for slot in bearing}) or self.items.grid
        grid = grid_html(rows, self.week.days, marked) if rows else Markup()
        about = [slot for slot in bearing if slot.id in marked] or bearing
        answer = reply(asked, buttons, about, day=day if day in self.week.days else None)
        return Item("question", "ask", "Question", text, self.items.units(bearing), grid=grid, reply=answer)

    def _likely(self, asked: Asked, slots: Sequence[str] = ()) -> list[Button]:
        return likely(asked, slots, self.week, self.words)

    def shared(self, referral: Referral, asked: Asked) -> Item:
        """A question that holds up more than one store has nothing of any one of them."""
        if referral.kind == questions.CHAIN_ROW:
            return self._about_a_row(referral, asked)
        whose = "An earlier week's note" if referral.kind == questions.CARRIED else "A note"
        text = f"{whose} for every store. What does it mean for the week of {day_in_words(self.week.start)}?"
        item = Item(
            "question", "ask", "Question", text, (), [referral.subject], reply=reply(asked, self._likely(asked))
        )
        is_a_concern = referral.subject in self.asking.notes and self.asking.notes[referral.subject][1].concern
        return _as_a_concern(item) if is_a_concern else item

    def note(self, note: Note, read: NoteReading, asked: Asked) -> Item:
        """As it was read, with the means to correct that."""
        item = Item("note", *_READ_AS[read.reading], f"{self._where(note)} {self._reason(read)}", quotes=[note.words])
        badge = BY_A_PERSON if read.by == PERSON else ""
        return item._replace(badge=badge, reply=reply(asked, self._likely(asked)), opener="Correct how it was read")

    def _reason(self, read: NoteReading) -> str:
        return self.words.plain(f" {read.reason}.").strip()

    def _where(self, note: Note) -> str:
        if entry := self.asking.entries.get(note.entry or ""):
            what, reading = self.words.subject(entry.check, entry.unit), self.words.reading(entry.check, entry.reading)
            return f"The comment on the reading of {reading} ({what}) {self.items.when(entry)}"
        if note.blank and note.written:
            what = self.words.subject(note.blank.check, note.blank.unit) or "a row"
            return f"The comment on {what} with no reading, {day_in_words(note.written)},"
        return f"The note of {day_in_words(note.written)}" if note.written else "The note"


def _as_a_concern(item: Item) -> Item:
    return item._replace(kind="concern", state="concern", title="Concern")
