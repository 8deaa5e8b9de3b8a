"""The reader's linear models: logistic regressions on words, for the first pass, concerns and comments' excuses."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kit.base.files import shipped
from kit.notes.concerns import words_in
from kit.notes.days import MONTHS, WEEKDAYS
from kit.notes.first_pass import may_be_cleared, sentences
from kit.notes.mention import DAY_TAGS
from kit.notes.scores import Says
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.notes.word_weights import (
    BAR,
    BIAS,
    CONCERNS,
    EXCUSES,
    FIRST_PASS,
    NUMBER,
    odds,
    terms_of,
    with_fragments,
    words_of,
)
from tools.reader.examples import example
from tools.reader.told import Told

FOLDS, FEWEST_USES, MARGIN, LEAST_WEIGHT = 5, 3, 0.25, 0.03
_RELATIVE = ("today", "tonight", "yesterday", "tomorrow", "hoy", "ayer", "anoche", "antier", "manana")
Terms = Callable[[tuple[str, ...]], set[str]]


class Text(NamedTuple):
    words: tuple[str, ...]
    answer: bool
    alone: bool = True


def _weights(
    taught: Sequence[Text], barred: Container[str] = (), terms: Terms = terms_of, slack: float = 1
) -> dict[str, float]:
    uses = Counter(term for each in taught for term in terms(each.words))
    rows = [{term: 1 for term in terms(each.words) if uses[term] >= FEWEST_USES} for each in taught]
    table = (columns := DictVectorizer()).fit_transform(rows)
    model = LogisticRegression(C=slack, max_iter=300).fit(table, [each.answer for each in taught])
    weights = zip(columns.feature_names_, map(float, model.coef_[0]), strict=True)
    return {term: weight for term, weight in weights if term not in barred} | {BIAS: float(model.intercept_[0])}


def _write(file: str, weights: dict[str, float]) -> None:
    kept = sorted((term, w) for term, w in weights.items() if not {" ", "#"} & set(term) or abs(w) > LEAST_WEIGHT)
    shipped(file).write_text("".join(f"{term} {weight:.2f}\n" for term, weight in kept), encoding="utf-8")


def _sentences(told: Iterable[Told]) -> Iterator[Text]:
    """Every sentence of a note that is not plain news counts against, since any may be what turns it."""
    for each in told:
        entry = next((entry for entry in each.week.entries if entry.id == each.place.entry), None)
        parts = [part for note in each.notes for part in sentences(note)]
        for part in parts:
            if words := words_of(part, float(entry.reading) if entry else None):
                yield Text(words, each.is_plain, len(parts) == 1)


def write_first_pass(told: list[Told]) -> None:
    """Its bar is above every held-out text that matters. A text that names a day is always read."""
    found = list(dict.fromkeys(_sentences(told)))
    week, words = told[0].week, {word for each in found for word in each.words}
    barred = {word for word in words if tag(word, week, load_vocabulary()).of(*DAY_TAGS)}
    barred |= {*WEEKDAYS, *MONTHS, *_RELATIVE, NUMBER, "?"}
    held_out = []
    for fold in range(FOLDS):
        apart = [crc32(" ".join(each.words).encode()) % FOLDS == fold for each in found]
        weights = _weights([each for each, out in zip(found, apart, strict=True) if not out], barred)
        terse = (each for each in compress(found, apart) if each.alone and may_be_cleared(each.words, weights))
        held_out += [(odds(terms_of(each.words), weights), each) for each in terse]
    bar = MARGIN + max(score for score, each in held_out if not each.answer)
    print(f"first pass: clears {sum(score > bar for score, _ in held_out)} of {len(held_out)} terse held-out texts")
    _write(FIRST_PASS, _weights(found, barred) | {BAR: bar})


def write_concerns(told: Iterable[Told]) -> None:
    known = (made for made in map(example, told) if Says.CONCERN in made.says)
    taught = [Text(words_in(made.tagged), made.says[Says.CONCERN]) for made in known]
    _write(CONCERNS, _weights(taught, terms=with_fragments, slack=0.5))


def write_excuses(told: Iterable[Told]) -> None:
    """Of comments alone: whether the words state a fact, whatever their row."""
    made = ((example(each), each) for each in told if each.place.entry or each.place.blank)
    _write(EXCUSES, _weights([Text(words_in(m.tagged), bool(t.facts or t.says.get(Says.ROW_OUT))) for m, t in made]))
