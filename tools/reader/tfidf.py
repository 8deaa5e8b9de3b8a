"""A rival to the encoder, kept for measurement: TF-IDF and logistic regression, asked the same questions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from kit.notes.mention import Tag
from kit.notes.scores import ROLES, Says, Scores
from kit.notes.tagging import Token
from tools.reader.examples import Example

NEAR = 5  # words on each side of a mention


def _views(tokens: Sequence[Token]) -> tuple[str, list[str]]:
    """The note with tags for mentions, and each mention with the words around it marked by side and distance."""
    words, places = list[str](), []
    for token in tokens:
        places += [len(words)] * (token.tag != Tag.WORD)
        words += (
            token.word.replace(",", " , ").replace(".", " . ").split() if token.tag == Tag.WORD else [token.tag.name]
        )
    around = [
        " ".join(f"{n - at}_{w} {'L' if n < at else 'R'}_{w}" for n, w in enumerate(words) if abs(n - at) <= NEAR)
        for at in places
    ]
    return " ".join(words), around


class Tfidf:
    """Called like the encoder's `score`."""

    def __init__(self, examples: list[Example]) -> None:
        notes: list[str] = []
        mentions: list[str] = []
        says, roles = defaultdict[int, dict[int, bool]](dict), defaultdict[int, dict[int, bool]](dict)
        for example in examples:
            whole, around = _views(example.tokens)
            for what, answer in example.says.items():
                says[what][len(notes)] = answer
            for question in example.questions:
                roles[question.role][len(mentions) + question.mentions[0]] = question.answer
            notes.append(whole)
            mentions += around
        self.says, self.roles = _fit(notes, says, 3), _fit(mentions, roles, 1)

    def __call__(self, tokens: tuple[Token, ...]) -> Scores:
        whole, around = _views(tokens)
        return Scores(_odds(self.says, [whole], len(Says))[0], _odds(self.roles, around, ROLES) if around else [])


def _fit(texts: list[str], asked: dict[int, dict[int, bool]], longest: int) -> Any:
    words = TfidfVectorizer(
        token_pattern=r"\S+", lowercase=False, ngram_range=(1, longest), min_df=2, sublinear_tf=True
    )
    rows = words.fit_transform(texts)
    return words, {
        what: LogisticRegression(C=30, solver="liblinear").fit(rows[list(known)], list(known.values()))
        for what, known in asked.items()
        if len(set(known.values())) == 2
    }


def _odds(fitted: Any, texts: list[str], width: int) -> list[list[float]]:
    words, models = fitted
    rows = words.transform(texts)
    columns = [models[n].decision_function(rows) if n in models else [9.0] * len(texts) for n in range(width)]
    return [[float(odds) for odds in row] for row in zip(*columns, strict=True)]
