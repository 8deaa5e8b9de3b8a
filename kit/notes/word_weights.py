"""Linear models of a note's words and pairs of words. They are cheap, and their errors are not the encoder's."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise

from kit.base.files import shipped
from kit.notes.tagging import plain

FIRST_PASS, CONCERNS, EXCUSES = (f"data/reader/{name}.txt" for name in ("first_pass", "concerns", "excuses"))
BIAS, BAR, READING, NUMBER = "[bias]", "[bar]", "[reading]", "[number]"
_WORD = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+(?:'[a-z]+)?|\?")


@cache
def weights_in(file: str) -> dict[str, float]:
    lines = (line.rpartition(" ") for line in shipped(file).read_text(encoding="utf-8").splitlines())
    return {term: float(weight) for term, _, weight in lines}


def words_of(text: str, reading: float | None = None) -> tuple[str, ...]:
    """A number is only the row's own reading, or some other."""

    def named(word: str) -> str:
        if word[-1] not in "0123456789":
            return word
        return READING if reading is not None and abs(float(word.replace(",", ".")) - reading) < 1 else NUMBER

    return tuple(map(named, _WORD.findall(plain(text))))


def terms_of(words: tuple[str, ...]) -> set[str]:
    return {*words, *map(" ".join, pairwise(("^", *words, "$")))}


def with_fragments(words: tuple[str, ...]) -> set[str]:
    """With each four letters of a word as well, which a misspelling mostly keeps."""
    marked = (f"<{word}>" for word in words if len(word) > 3 and word not in (READING, NUMBER))
    return terms_of(words) | {f"#{word[n : n + 4]}" for word in marked for n in range(len(word) - 3)}


def odds(terms: Iterable[str], weights: Mapping[str, float]) -> float:
    return weights[BIAS] + sum(weights.get(term, 0) for term in sorted(terms))
