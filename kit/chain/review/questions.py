"""The kinds of question that a person can be asked, and the keys that their answers are kept under."""

import hashlib
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kit.base.names import tidy
from kit.rules.week import OF_A_NOTE, Referral, Slot

# Kinds of referral. An answer to the first two holds for every week, and to the first for every store.
CHAIN_ROW, ROW = "chain_row", "row"
SAME_WORDS = "words"  # no question: where an answer is kept that holds for the same words everywhere
NOTE, CARRIED, CHOICE, AUDIT, CORRECTION = OF_A_NOTE, "carried", "choice", "audit", "week"
NO_ROWS, NOT_REACHED, STILL_OPEN, NO_SLOTS = "no_rows", "not_reached", "still_open", "no_slots"
STRAY, NAME, LAST_WEEK = "stray", "name", "last_week"
TIMES, SCALE, BLANK, IMPOSSIBLE, WITHDRAWN = "times", "scale", "blank", "impossible", "withdrawn"

ALL_ROWS = "or do all"
_QUOTES = str.maketrans("“”‘’", "\"\"''")


def text_key(text: str) -> str:
    """Stands for a text in a sheet, whatever its spacing, case and style of quotes."""
    return hashlib.sha256(tidy(text).translate(_QUOTES).casefold().encode(errors="replace")).hexdigest()[:16]


class LooseEnd(NamedTuple):
    """A row or note that was not placed. It may belong to `weeks`, or to any week where that is None.

    With `fills`, it is in doubt only for a week that has an empty slot for that check.
    """

    referral: Referral
    weeks: frozenset[date] | None = None
    fills: str | None = None

    def touches(self, start: date, empty: Sequence[Slot]) -> bool:
        if self.weeks is not None and start not in self.weeks:
            return False
        return self.fills is None or any(slot.check == self.fills for slot in empty)
