"""The learned part: a small encoder, run through ONNX, that scores a tagged note. It generates nothing."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kit.base.files import shipped
from kit.notes.mention import Tag
from kit.notes.scores import Scores
from kit.notes.tagging import Token

MODEL = "data/reader/encoder.onnx"
MAX_PIECES = 160
_WORDS = re.compile(r"\[(?:CLS|SEP)\]|[^\W_]+|\S")


class Pieces(NamedTuple):
    ids: list[int]
    tags: list[int]
    ranks: list[int]
    mentions: list[int]  # where each mention starts


@cache
def _piece_ids() -> dict[str, int]:
    return {piece: n for n, piece in enumerate(shipped("data/reader/pieces.txt").read_text(encoding="utf-8").split())}


@lru_cache(50_000)
def _ids(word: str) -> tuple[int, ...]:
    """WordPiece: the longest known piece first."""
    known, found, at = _piece_ids(), [], 0
    while at < len(word) <= 40:
        prefix = "##" if at else ""
        end = next((end for end in range(len(word), at, -1) if prefix + word[at:end] in known), None)
        if end is None:
            break
        found.append(known[prefix + word[at:end]])
        at = end
    return tuple(found) if at == len(word) else (known["[UNK]"],)


@lru_cache(8)  # a note's length is checked before it is scored
def pieces(tokens: tuple[Token, ...]) -> Pieces:
    found = Pieces([], [], [], [])
    for text, tag, rank in (Token("[CLS]"), *tokens, Token("[SEP]")):
        if tag != Tag.WORD:
            found.mentions.append(len(found.ids))
        ids = [piece for word in _WORDS.findall(text) for piece in _ids(word)]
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
