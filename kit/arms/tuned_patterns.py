"""A ceiling: the word list, patched by someone who has read the corpus's generator.

Its score on that corpus shows what knowing the sentences is worth, and says nothing about anyone else's notes.
"""

import re
from collections.abc import Iterator

from kit.arms.word_list import WORDS, days_named, facts_in, read_notes
from kit.rules.answer import Answer
from kit.rules.facts import Fact
from kit.rules.week import StoreWeek

_WORDS = WORDS | {
    "outage": WORDS["outage"] + r"|couldn't use",
    "rescind": WORDS["rescind"] + r"|never took effect",
}
_LOOK_ALIKE = re.compile(
    r"\b(spare|wall clock|(due|expected) to be|someone thought|not (been rescinded|keyed)|after it took effect"
    r"|^if|should)\b"
)
# Clauses that name a day or an entry which the fact is not about.
_ASIDE = re.compile(r"\bback before opening on \w+|\S+ is the re-take of")


def tuned(week: StoreWeek) -> Answer:
    def read(text: str) -> Iterator[Fact]:
        if not _LOOK_ALIKE.search(text):
            text = _ASIDE.sub("", text)
            yield from facts_in(text, week, days_named(text, week), _WORDS)

    return read_notes(week, read)
