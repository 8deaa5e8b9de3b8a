"""One row for each note of a run, beside its week's true facts and the raw reply."""

from collections.abc import Iterator

from kit.base.json_text import Row
from kit.grading.scoring import Scored
from kit.rules.facts import fact_as_dict

COLUMNS = (
    *("file", "case", "family", "outcome", "note", "text", "written", "entry", "reading", "reason", "by"),
    *("facts", "week_facts", "true_facts", "raw", "failure", "traceback"),
)


def note_rows(scored: Scored) -> Iterator[Row]:
    """A key has facts by the week. `facts` is missing where the arm did not say which note gave which."""
    case, answer = scored.case, scored.answer
    notes = case.week.notes if case.week else ()
    of_the_week = {
        "week_facts": [fact_as_dict(fact) for fact in answer.typed_facts()],
        "true_facts": (case.key or {}).get("facts"),
        "raw": "\n".join(map(str, answer.raw)) or None,
    }
    loose = answer.as_dict()["facts"]
    by_text = {reading.text: reading for reading in answer.notes}
    for number, note in enumerate(notes, 1):
        reading = answer.notes[number - 1] if len(answer.notes) == len(notes) else by_text.get(note.text)
        alone = len(notes) == 1 and not (answer.failure or answer.claimed)
        read = reading.as_dict() if reading else {"facts": loose if alone else None}
        own = {"note": number, "text": note.text, "written": note.written, "entry": note.entry}
        yield {**scored.score, **read, **own, **of_the_week}
