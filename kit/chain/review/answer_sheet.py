"""The review sheet's terms: which answers each question takes, in which words, and what its hidden cells hold."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.names import Names, nearest
from kit.chain.config.chain import Store
from kit.chain.review import answers, fact_table, questions
from kit.chain.review.answers import KEY_FORMAT
from kit.chain.review.fact_table import WHAT, as_stated
from kit.rules.facts import Fact
from kit.rules.week import DRIFT_CONFLICT, NO_RETAKE, WAIVED_READING

_OF_A_NOTE = (answers.NO_EFFECT, answers.NEVER_AN_EFFECT, answers.SUGGESTED, *WHAT)
_TAKES = {
    questions.NOTE: _OF_A_NOTE,
    questions.CARRIED: (answers.NO_EFFECT, *WHAT),
    questions.CHOICE: (answers.KEEP,),
    questions.ROW: (answers.LEAVE_OUT, answers.READS, answers.TIME_IS),
    questions.CHAIN_ROW: (answers.LEAVE_OUT, answers.STORE_IS),
    questions.AUDIT: (answers.CONFIRMED, answers.WRONG),
    questions.CORRECTION: tuple(WHAT),
    WAIVED_READING: (answers.STANDS, answers.COUNTS),
    NO_RETAKE: (answers.STANDS, answers.COUNTS),
    DRIFT_CONFLICT: (fact_table.FAST, fact_table.SLOW),
}
NO_AREA = "none"
# Columns that a report fills in, with their widths. What stands in any other is kept as a person's reason.
OWN_COLUMNS = {
    "Review": {"it takes": 40, "empty slots": 46},
    "Notes": {"read as": 11, "read by": 9, "reason": 60},
    "Audit": {"confirmed before": 12},
    "Kept answers": {"kept": 50},
}
DESCRIBING = {"unit": 20, "reading": 10, "store's name": 22}
_SYNONYMS = {
    answers.NO_EFFECT: "none, nothing, no change, not relevant, irrelevant, ignore, n/a",
    answers.SUGGESTED: "yes, y, suggested, agree, agreed, correct, confirm, confirmed, ok",
    fact_table.OUT: "out of order, out of use, broken, down, oos, outage",
    fact_table.NOT_TRADED: "closed, shut, not open, did not trade, not trading",
    fact_table.MISKEYED: "mis-keyed, typo, mistyped",
    fact_table.RESCINDED: "withdrawn, cancelled",
    fact_table.WAIVE: "waive, waived, waive slots",
    answers.STANDS: "yes, y, stand, it stands, as shown, correct",
    answers.COUNTS: "count, it counts",
    answers.LEAVE_OUT: "yes, y, left out, leave it out, ignore, skip",
    answers.CONFIRMED: "yes, y, confirm, agree, agreed, correct, right, ok",
    answers.WRONG: "no, n, disagree, incorrect",
    answers.WITHDRAW: "undo, forget",
}
# Those that are asked so that yes means "as it is shown".
_YES_STANDS = (
    questions.NO_ROWS,
    questions.NOT_REACHED,
    questions.STILL_OPEN,
    questions.STRAY,
    questions.NAME,
    questions.LAST_WEEK,
    questions.TIMES,
    questions.SCALE,
    questions.BLANK,
    questions.IMPOSSIBLE,
    questions.WITHDRAWN,
)
MEANINGS = {
    answers.NO_EFFECT: "The note changes nothing in this week. For a note from an earlier week: nor in later ones.",
    answers.NEVER_AN_EFFECT: "The same words change nothing in any store or week. It is not taken for a concern.",
    answers.SUGGESTED: "The note means what the question or the reader's reading says.",
    fact_table.OUT: "what: the unit. from, to: its days out, with any times. An empty `to` is one day; open is no end.",
    fact_table.NOT_TRADED: "what: the dayparts, or nothing for the whole day. from, to: the days, with any times.",
    fact_table.FAST: "what: the minutes by which the terminal's clock was ahead. from, to: the days.",
    fact_table.SLOW: "what: the minutes by which it was behind. from, to: the days.",
    fact_table.MISKEYED: "what: the id of the entry that was keyed in error.",
    fact_table.RESCINDED: "what: the bulletin that was withdrawn before its effective date.",
    fact_table.WAIVE: "what: the slot ids, as the Findings sheet gives them, with commas between.",
    answers.STANDS: "The result is right as it is shown: nothing was recorded, the waiver holds, the entry is out.",
    answers.COUNTS: "The entry counts after all: it was not keyed in error, or its day is not waived.",
    answers.KEEP: "what: the number of the row or meaning that stands, or all where each row is an entry.",
    answers.LEAVE_OUT: "The row, note or file that cannot be read is not needed.",
    answers.READS: "what: the reading that the row should have.",
    answers.STORE_IS: "what: the store that the row or note is of.",
    answers.TIME_IS: "what: the date and time that the row should have, or the date of the note.",
    answers.CONFIRMED: "You read the week and agree with its result.",
    answers.WRONG: "You disagree. The week goes back to review until it is corrected or confirmed.",
    answers.WITHDRAW: "Forget the answer that was kept for this row.",
}


def takes(kind: str) -> tuple[str, ...]:
    return _TAKES.get(kind, (answers.STANDS, *WHAT))


def sheet_key(kind: str, key: str) -> str:
    return f"v{KEY_FORMAT}/{kind}/{key}"


def suggestion(facts: Iterable[Fact]) -> str:
    """What `as suggested` will mean, fixed in the sheet so that a later reader cannot change a person's answer."""
    said = [[each.answer, each.what, *each.ends] for fact in facts for each in as_stated(fact)]
    return json.dumps(said) if said else ""


def word_for(typed: str, kind: str) -> str:
    """The answer that was meant, among those that this kind of question takes."""
    allowed = [*takes(kind), answers.WITHDRAW]
    synonyms = {name.strip(): word for word in reversed(allowed) for name in _SYNONYMS.get(word, "").split(",") if name}
    if answers.STANDS in allowed and kind not in _YES_STANDS:
        synonyms = {name: word for name, word in synonyms.items() if name not in ("yes", "y")}
    if (word := Names(allowed, synonyms.items()).find(typed)) is None:
        raise InputError(f"the answer {typed[:40]!r}", nearest(typed, allowed))
    return word


class Origin(NamedTuple):
    """How many answers were kept when a workbook was written, and the one area or store that it was cut for."""

    seen: int
    cut: str = ""
    name: str = ""

    def as_cell(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_cell(cls, cell: str) -> "Origin":
        try:
            seen, cut, name = json.loads(cell)
            return cls(int(seen), str(cut), str(name))
        except (ValueError, TypeError, RecursionError, OverflowError):
            raise InputError(f"the hidden cell {cell[:40]!r}", "it as the report wrote it") from None

    def has(self, store: Store) -> bool:
        return not self.cut or self.name == (store.id if self.cut == "store" else store.area or NO_AREA)
