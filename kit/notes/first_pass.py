"""A cheap first pass, by the weights of words. It clears terse chatter, and points out likely asides."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from kit.notes.tagging import plain
from kit.notes.word_weights import BAR, FIRST_PASS, READING, odds, terms_of, weights_in, words_of

TERSE = 4  # words. In more, harmless words can add up to a concern: "done all six from the office chair"
WORRYING = -1.2  # a word of less weight is not to be outvoted
_INITIALS = re.compile(r"-? ?(?!NO|no|No)[A-Za-z]\.? ?[A-Za-z]\.?")  # or "ok"
_ALL_IS_WELL = frozenset(
    "ok okay all good fine great done checked chkd chk'd normal in range spec within limits looks is "
    f"todo bien listo hecho en orden {READING}".split()
)
_SENTENCE = re.compile(r"(?<=[a-z][a-z][a-z0-9][.!])\s+(?=[A-Z])")
# Beside another sentence, these may point at it.
_POINTING = re.compile(
    r"\b(?:it|its|that|this|they|them|those|both|same|but|so|then|not|no|never|eso|esa|ese|pero)\b|n't|[\d?]"
)


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text)


def may_be_cleared(words: tuple[str, ...], weights: Mapping[str, float]) -> bool:
    """Not with a word that has no weight, such as a day or any number but the row's own."""
    return 0 < len(words) <= TERSE and all(weights.get(word, WORRYING) > WORRYING for word in words)


@lru_cache(20_000)
def is_plainly_nothing(text: str, reading: float | None) -> bool:
    words, weights = words_of(text, reading), weights_in(FIRST_PASS)
    if _INITIALS.fullmatch(text) or (0 < len(words) <= TERSE and _ALL_IS_WELL.issuperset(words)):
        return True
    return may_be_cleared(words, weights) and odds(terms_of(words), weights) > weights[BAR]


@lru_cache(20_000)
def _looks_like_an_aside(sentence: str) -> bool:
    return not _POINTING.search(plain(sentence)) and odds(terms_of(words_of(sentence)), weights_in(FIRST_PASS)) > 0


def without_asides(text: str, is_nothing_alone: Callable[[str], bool]) -> str:
    """Without the sentences at either end that look like asides, and that a full reading finds nothing in."""
    parts = sentences(text)
    for end in (-1, 0):
        while len(parts) > 1 and _looks_like_an_aside(parts[end]) and is_nothing_alone(parts[end]):
            parts.pop(end)
    return text[text.find(parts[0]) : text.rfind(parts[-1]) + len(parts[-1])]
