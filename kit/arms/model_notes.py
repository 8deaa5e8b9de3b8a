"""The `model_notes` arm: the model reads the notes, and code checks its facts and does all the arithmetic."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from kit.answer import Answer, NoteReading
from kit.arms.model import ModelArm
from kit.arms.prompts import Request
from kit.evaluation.records import Row
from kit.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded, describe, misfit
from kit.week import Entry, Note, StoreWeek, clock, shown

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class ModelNotes(ModelArm):
    """One call for all of a week's notes, so that a later note can correct an earlier one."""

    prompt_file = "data/prompts/model_notes.md"
    contract_file = "data/notes-contract.json"
    varying = "notes"
    usual_output_tokens = 40

    def request(self, week: StoreWeek) -> Request | None:
        return self.request_about(week, week.notes)

    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        return Answer() if reply is None else self.answer_about(week, week.notes, reply)

    def request_about(self, week: StoreWeek, notes: Sequence[Note]) -> Request | None:
        lines = [
            f"Note {n}{f' (on {note.entry})' if note.entry else ''}: {note.text}" for n, note in enumerate(notes, 1)
        ]
        return self.prompt.request("\n".join([*_context(week), *lines])) if notes else None

    def answer_about(self, week: StoreWeek, notes: Sequence[Note], reply: str) -> Answer:
        fields, invented = self.read(reply)
        items = fields["notes"]
        readings = [_reading(week, note, [i for i in items if i["note"] == n]) for n, note in enumerate(notes, 1)]
        stray = any(item["kind"] != "none" and not 1 <= item["note"] <= len(notes) for item in items)
        review = ["The model reported on a note that it was not given. What do the notes say?"] * stray
        return Answer(notes=readings, claimed=invented, review=review)


def _context(week: StoreWeek) -> Iterator[str]:
    """Only what a note can refer to. The log is left out, so that a gap in it can never supply a fact."""
    months = groupby(week.days, lambda day: f"{day:%Y-%m %b}")
    yield "Week: " + "; ".join(
        f"{month}: " + ", ".join(f"{_weekday(d)} {d.day}" for d in days) for month, days in months
    )
    yield "Dayparts: " + ", ".join(week.schedule.dayparts)
    yield "Units: " + "; ".join(f"{unit.code} {unit.description}" for unit in week.units)
    if bulletins := [row for row in week.ranges if row.bulletin]:
        yield "Bulletins: " + "; ".join(f"{r.id} {r.bulletin}, {r.check}, starts {r.effective}" for r in bulletins)
    by_slot: dict[tuple[date, str | None, str], list[Entry]] = {}
    for entry in sorted(week.entries, key=lambda entry: (entry.day, entry.minute)):
        by_slot.setdefault((entry.day, entry.daypart, entry.check), []).append(entry)
    for (day, daypart, check), entries in by_slot.items():
        if len(entries) > 1:
            said = ", ".join(f"{e.id} {e.unit} at {clock(e.minute)} read {shown(e.reading)}" for e in entries)
            yield f"Taken twice, {_weekday(day)} {daypart} {check}: {said}"


def _weekday(day: date) -> str:
    return _WEEKDAYS[day.weekday()]


def _reading(week: StoreWeek, note: Note, items: list[Row]) -> NoteReading:
    def unread(reason: str) -> NoteReading:
        return NoteReading(note.text, "unread", reason, by="model")

    if not items:
        return unread("was passed over by the model")
    if any(item["kind"] == "unclear" for item in items):
        return unread("is unclear to the model")
    facts = tuple(dict.fromkeys(fact for item in items for fact in _facts(week, item)))
    for fact in facts:
        if why := misfit(week, fact):
            return unread(f"is taken by the model to say that {describe(fact)}, but {why}")
    if not facts:
        return NoteReading(note.text, "no_effect", "is taken by the model to change nothing", by="model")
    reason = f"is taken by the model to say that {' and '.join(map(describe, facts))}"
    return NoteReading(note.text, "applied", reason, facts, by="model")


def _facts(week: StoreWeek, item: Row) -> list[Fact]:
    """A name that the week does not have is passed on as it is, for `misfit` to catch."""
    days = tuple(day for day in week.days if _weekday(day) in item.get("days", ()))
    spelt = {name.upper(): name for name in (*week.schedule.dayparts, *(unit.code for unit in week.units))}
    match item["kind"]:
        case "out_of_service":
            return [OutOfService(spelt.get(item["unit"].upper(), item["unit"]), days)]
        case "not_traded":
            return [NotTraded(tuple(dict.fromkeys(spelt.get(name.upper(), name) for name in item["dayparts"])), days)]
        case "clock_slow" | "clock_fast":
            return [ClockDrift(int(item["minutes"]) * (1 if item["kind"] == "clock_fast" else -1), days)]
        case "miskeyed":
            return [Miskeyed(item["entry"])]
        case "rescinded":
            rows = [row.id for row in week.ranges if item["row"] in (row.id, row.bulletin, *row.bulletin.split()[-1:])]
            return [Rescinded(row) for row in rows or [item["row"]]]
    return []
