"""The `model_notes` arm: the model reads the notes, and code checks its facts and does all the arithmetic."""

from collections.abc import Iterator, Sequence
from datetime import date

from kit.arms.model import BadReply, ModelArm
from kit.arms.prompts import Request
from kit.base.dates import clock
from kit.base.scales import shown
from kit.rules.answer import Answer, NoteReading
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, describe
from kit.rules.fitting import misfit
from kit.rules.week import Entry, Note, StoreWeek

_DATED = (
    "Read each dated note from the day on which it was written. A real failure that was put right, or a missed check,"
    " is none. A number that was not measured, illness, or a bad temperature that is not logged is unclear."
)


class ModelNotes(ModelArm):
    """One call for all of a week's notes, so that a later note can correct an earlier one.

    A label such as `out: EQ-H1: Wed Thu` takes about half the tokens of the same fact as an object.
    """

    prompt_file = "data/prompts/model_notes.md"
    contract_file = "data/notes-contract.json"
    varying = "notes"
    usual_output_tokens = 25

    def request(self, week: StoreWeek) -> Request | None:
        return self.request_about(week, week.notes)

    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        return Answer() if reply is None else self.answer_about(week, week.notes, reply)

    def request_about(self, week: StoreWeek, notes: Sequence[Note]) -> Request | None:
        if not notes:
            return None
        lines = [f"Note {n}{_place(note, week)}: {note.words}" for n, note in enumerate(notes, 1)]
        lines = [_DATED, *lines] if any(note.written for note in notes) else lines
        messages, contract = self.prompt.request("\n".join([*_context(week), *lines]))
        labels = contract["properties"]["notes"] | {"minItems": len(notes), "maxItems": len(notes)}
        return Request(messages, contract | {"properties": {"notes": labels}})

    def answer_about(self, week: StoreWeek, notes: Sequence[Note], reply: str) -> Answer:
        fields, invented = self.read(reply)
        if len(fields["notes"]) != len(notes):
            raise BadReply(f"the reply has {len(fields['notes'])} labels for {len(notes)} notes")
        readings = [_reading(week, note, label) for note, label in zip(notes, fields["notes"], strict=True)]
        return Answer(notes=readings, claimed=invented)


def _context(week: StoreWeek) -> Iterator[str]:
    """Only what a note can refer to. The log is left out, so that a gap in it can never supply a fact."""
    yield "Dayparts: " + ", ".join(week.schedule.dayparts)
    yield "Units: " + "; ".join(f"{unit.code} {unit.description}" for unit in week.units)
    yield f"Week: {_day(week.days[0])} to {_day(week.days[-1])}"
    if bulletins := [row for row in week.ranges if row.bulletin]:
        yield "Bulletins: " + "; ".join(
            f"{r.id} {r.bulletin}, {r.check}, starts {_day(r.effective)}" for r in bulletins
        )
    by_slot: dict[tuple[date, str | None, str], list[Entry]] = {}
    for entry in sorted(week.entries, key=lambda entry: (entry.day, entry.minute)):
        slots = [] if entry.daypart else week.schedule.by_check.get((entry.day, entry.check), [])
        daypart = entry.daypart or next((s.daypart for s in slots if s.opens <= entry.minute <= s.closes), None)
        by_slot.setdefault((entry.day, daypart, entry.unit if slots else entry.check), []).append(entry)
    for (day, daypart, _), entries in by_slot.items():
        if len(entries) > 1:
            said = ", ".join(f"{e.id} {e.unit} at {clock(e.minute)} read {shown(e.reading)}" for e in entries)
            yield f"Repeated, {day:%a} {daypart}: {said}"


def _place(note: Note, week: StoreWeek) -> str:
    """When a note was written, and on which row."""
    if not note.written:
        return ""
    entries = [e for e in week.entries if e.id in (note.entry, *note.form)] or filter(None, [note.later_entry])
    rows = [f"{e.id} {e.unit} at {clock(e.minute)} read {shown(e.reading)}" for e in entries]
    rows += [f"{note.blank.unit} at {clock(note.blank.minute)} with no reading"] if note.blank else []
    return f" (written {_day(note.written)}{' on ' * bool(rows)}{', '.join(rows)})"


def _day(day: date) -> str:
    return f"{day:%a %b} {day.day}"


def _reading(week: StoreWeek, note: Note, label: str) -> NoteReading:
    if label.strip() == "none":
        return NoteReading(note.text, "no_effect", "is taken by the model to change nothing", by="model")
    if label.strip() == "unclear":
        return NoteReading(note.text, "unread", "is unclear to the model", by="model")
    facts = tuple(dict.fromkeys(fact for part in label.split("; ") for fact in _facts(week, part)))
    reason = f"is taken by the model to say that {' and '.join(map(describe, facts))}"
    if why := next(filter(None, (misfit(week, fact) for fact in facts)), None):
        return NoteReading(note.text, "unread", f"{reason}, but {why}", by="model")
    return NoteReading(note.text, "applied", reason, facts, by="model")


def _facts(week: StoreWeek, label: str) -> list[Fact]:
    """A name that the week does not have is passed on as it is, for `misfit` to catch."""
    kind, subject, *when = (part.strip() for part in label.split(":"))
    days = tuple(day for day in week.days if when and f"{day:%a}" in when[0])
    spelt = {name.upper(): name for name in (*week.schedule.dayparts, *(unit.code for unit in week.units))}
    names = tuple(dict.fromkeys(spelt.get(name.strip().upper(), name.strip()) for name in subject.split(",")))
    match kind:
        case "out":
            return [OutOfService(unit, days) for unit in names]
        case "closed":
            return [NotTraded(names, days)]
        case "fast" | "slow":
            return [ClockDrift(int(subject) * (1 if kind == "fast" else -1), days)]
        case "typo":
            return [Miskeyed(entry) for entry in names]
    rows = [row.id for row in week.ranges if subject in (row.id, *row.bulletin.split()[-1:])]
    return [Rescinded(row) for row in rows or [subject]]
