"""The learned part: a small encoder, run through ONNX, that scores a tagged note. It generates nothing."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kit.base.files import shipped
from kit.notes.mention import Tag
from kit.notes.scores import Scores
from kit.notes.tagging import Token

MODEL = "data/reader/encoder.onnx"
PIECES = "data/reader/pieces.txt"
SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
WORD_START = "▁"
MAX_PIECES = 160
PARTS = re.compile(r"\[(?:CLS|SEP)\]|[^\W_]+(?:'[a-z]+)?|[!-~°£€]")


class Pieces(NamedTuple):
    ids: list[int]
    tags: list[int]
    ranks: list[int]
    mentions: list[int]  # where each mention starts


@cache
def _known_pieces() -> dict[str, tuple[int, float]]:
    """Each piece's id, and the logarithm of how common it is."""
    lines = map(str.split, shipped(PIECES).read_text(encoding="utf-8").splitlines())
    return {piece: (number, float(score)) for number, (piece, score) in enumerate(lines)}


def likeliest_pieces(word: str, known: Mapping[str, tuple[int, float]]) -> tuple[int, ...]:
    """The cut of a word whose pieces are together the most common, as the base encoder was trained on."""
    best: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    for end in range(1, len(word) + 1):
        cuts = [(best[-1][0] - 100, (*best[-1][1], SPECIAL.index("[UNK]")))]
        for start in range(max(end - 16, 0), end):
            if piece := known.get(word[start:end]):
                cuts.append((best[start][0] + piece[1], (*best[start][1], piece[0])))
        best.append(max(cuts))
    return best[-1][1]


@lru_cache(50_000)
def _ids(word: str) -> tuple[int, ...]:
    if word in SPECIAL:
        return (SPECIAL.index(word),)
    return likeliest_pieces(WORD_START + word[:40] if word[0].isalnum() else word, _known_pieces())


@lru_cache(8)  # a note's length is checked before it is scored
def pieces(tokens: tuple[Token, ...]) -> Pieces:
    found = Pieces([], [], [], [])
    for text, tag, rank in (Token("[CLS]"), *tokens, Token("[SEP]")):
        if tag != Tag.WORD:
            found.mentions.append(len(found.ids))
        ids = [piece for word in PARTS.findall(text) for piece in _ids(word)]
        found.ids.extend(ids)
        found.tags.extend([tag] * len(ids))
        found.ranks.extend([rank] * len(ids))
    return found


@cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(str(shipped(MODEL)), options, providers=["CPUExecutionProvider"])


@lru_cache(20_000)
def score(tokens: tuple[Token, ...]) -> Scores:
    """One note at a time: in a batch, quantisation would let a note's scores depend on its neighbours."""
    ids, tags, ranks, mentions = pieces(tokens)
    says, roles = _session().run(None, {"ids": [ids], "tags": [tags], "ranks": [ranks]})
    return Scores(says[0].tolist(), roles[0][mentions].tolist())
