"""The `cascade` arm: the free reader first, and the model only for the notes that it left unread."""

from dataclasses import replace

from kit.arms import free_arm
from kit.arms.model_notes import ModelNotes
from kit.arms.prompts import Request
from kit.rules.answer import Answer, NoteReading
from kit.rules.week import Note, StoreWeek


class Cascade(ModelNotes):
    def request(self, week: StoreWeek) -> Request | None:
        return self.request_about(week, unread_notes(week, free_arm("reader")(week)))

    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        first = free_arm("reader")(week)
        return first if reply is None else self.second_reading(week, first, reply)

    def second_reading(self, week: StoreWeek, first: Answer, reply: str) -> Answer:
        second = self.answer_about(week, unread_notes(week, first), reply)
        from_model, notes, decides = iter(second.notes), [], self.decide
        for reading in first.notes:
            if _for_the_model(reading):
                notes.append(next(from_model) if decides else _suggested(reading, next(from_model)))
            else:
                notes.append(reading)
                # A later note may correct this one, which the model has not seen.
                decides = decides and reading.reading != "applied"
        return replace(first, notes=notes, claimed=second.claimed)

    def without_reply(self, week: StoreWeek, failure: str) -> Answer:
        """The week stays with a person, as the reader left it."""
        return free_arm("reader")(week)


def unread_notes(week: StoreWeek, answer: Answer) -> list[Note]:
    return [note for note, reading in zip(week.notes, answer.notes, strict=True) if _for_the_model(reading)]


def _for_the_model(reading: NoteReading) -> bool:
    """A concern goes to a person as it was written."""
    return reading.reading == "unread" and not reading.concern


def _suggested(reading: NoteReading, by_model: NoteReading) -> NoteReading:
    reason = f"{reading.reason}. It {by_model.reason}"
    return replace(
        reading, reason=reason, likely=by_model.facts or reading.likely, by="model", concern=by_model.concern
    )
