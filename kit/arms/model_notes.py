"""The `model_notes` arm: the model reads the notes, and code checks its facts and does all the arithmetic."""

from collections.abc import Sequence

from kit.arms.model import BadReply, ModelArm
from kit.arms.note_context import live_lines, pack_lines
from kit.arms.note_labels import read_label
from kit.arms.prompts import Request
from kit.rules.answer import Answer
from kit.rules.week import Note, StoreWeek


class ModelNotes(ModelArm):
    """One call for all of a week's notes, so that a later note can correct an earlier one.

    A label such as `out: EQ-H1: Wed Thu` takes about half the tokens of the same fact as an object.
    """

    prompt_file = "data/prompts/model_notes.md"
    contract_file = "data/notes-contract.json"
    live_files = "data/prompts/model_notes_live.md", "data/live-notes-contract.json"
    varying = "notes"
    usual_output_tokens = 25

    def request(self, week: StoreWeek) -> Request | None:
        return self.request_about(week, week.notes)

    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        return Answer() if reply is None else self.answer_about(week, week.notes, reply)

    def request_about(self, week: StoreWeek, notes: Sequence[Note]) -> Request | None:
        if not notes:
            return None
        messages, contract = self.prompt.request("\n".join((live_lines if self.live else pack_lines)(week, notes)))
        labels = contract["properties"]["notes"] | {"minItems": len(notes), "maxItems": len(notes)}
        return Request(messages, contract | {"properties": {"notes": labels}})

    def answer_about(self, week: StoreWeek, notes: Sequence[Note], reply: str) -> Answer:
        fields, invented = self.read(reply)
        if len(fields["notes"]) != len(notes):
            raise BadReply(f"the reply has {len(fields['notes'])} labels for {len(notes)} notes")
        readings = [read_label(week, note, label) for note, label in zip(notes, fields["notes"], strict=True)]
        return Answer(notes=readings, claimed=invented)
