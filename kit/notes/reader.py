"""The `reader` arm."""

from kit.answer import Answer, NoteReading
from kit.week import StoreWeek


def reader(week: StoreWeek) -> Answer:
    return Answer(notes=[NoteReading(note.text, "unread", "has not been read") for note in week.notes])
