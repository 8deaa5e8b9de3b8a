"""The reader's word lists: the base encoder's pieces that English and Spanish need, and the training words."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import wordfreq

from kit.base.files import shipped
from kit.notes.encoder import PIECES, SPECIAL, WORD_START, likeliest_pieces
from kit.notes.tagging import plain
from kit.notes.vocabulary import WORD, load_vocabulary

COMMON = 30_000  # words of each language
_IN_BASE = {"[PAD]": "<pad>", "[UNK]": "<unk>", "[CLS]": "<s>", "[SEP]": "</s>"}


def write_pieces(base_tokenizer: Path) -> list[int]:
    """Returns the rows of the base encoder's embeddings that are kept.

    Notes are read without case or accents, so a piece stands for its plainest spelling that the base has.
    """
    every = json.loads(base_tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    rows: dict[str, int] = {}
    scores: dict[str, float] = {}
    for number, (piece, score) in enumerate(every):
        key = WORD_START * piece.startswith(WORD_START) + plain(piece.removeprefix(WORD_START))
        if re.fullmatch(rf"{WORD_START}?[a-z']*|[!-~°£€]", key) and key and score:
            rows[key] = number if piece == key else rows.get(key, number)
            scores[key] = max(score, scores.get(key, score))
    known = {key: (rows[key], score) for key, score in scores.items()}
    words = {plain(word) for language in ("en", "es") for word in wordfreq.top_n_list(language, COMMON)}
    used = {row for word in words | load_vocabulary().words for row in likeliest_pieces(WORD_START + word, known)}
    kept = [key for key in scores if rows[key] in used or len(key.removeprefix(WORD_START)) < 3]
    lines = [f"{name} 0" for name in SPECIAL] + [f"{key} {scores[key]:.2f}" for key in kept]
    shipped(PIECES).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    numbers = {piece: number for number, (piece, _) in enumerate(every[:10])}
    return [numbers[_IN_BASE[name]] for name in SPECIAL] + [rows[key] for key in kept]


def write_words(notes: Iterable[str]) -> None:
    counts = Counter(word for note in notes for word in WORD.findall(plain(note)))
    known = {plain(word) for language in ("en", "es") for word in wordfreq.top_n_list(language, COMMON)}
    # A word that is not a common one must be frequent here, or it may be a writer's typo.
    words = [word for word, n in counts.most_common() if word in known or n >= 4]
    shipped("data/reader/words.txt").write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
