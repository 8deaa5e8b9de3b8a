"""Two arms that read no note. Any arm worth using must beat them."""

from kit.rules.answer import Answer, NoteReading
from kit.rules.standard import COMPLETE
from kit.rules.week import StoreWeek


def store(week: StoreWeek) -> Answer:
    """Copies the STATUS word of the store's own report, and offers no readings."""
    if week.store_status is None:
        return Answer(failure="the week has no STATUS word to copy")
    exceptions = [] if week.store_status == COMPLETE else [week.store_status]
    return Answer(claimed={"verdict": week.store_status, "exceptions": exceptions})


def modal(week: StoreWeek) -> Answer:
    """Windows and units only. It takes every note to mean nothing, as most do."""
    return Answer(
        notes=[NoteReading(note.text, "no_effect", "is ignored by this arm", by="modal") for note in week.notes]
    )
