"""The reader's two word lists: the base encoder's word pieces, and the English of the training notes."""

import re
from collections import Counter
from pathlib import Path

from corpus.wordings.sets import TRAINING, read_lines, read_rows
from kit.base.files import shipped
from kit.notes.tagging import plain
from kit.notes.vocabulary import WORD


def write_words(base_pieces: Path) -> list[int]:
    """Returns the rows of the base encoder's embeddings that are kept. Numbers are tags, so they need no pieces."""
    every = base_pieces.read_text(encoding="utf-8").split("\n")
    wanted = re.compile(r"\[(PAD|UNK|CLS|SEP)\]|(##)?([a-z]+|[!-~°£€])")
    kept = [n for n, piece in enumerate(every) if wanted.fullmatch(piece)]
    shipped("data/reader/pieces.txt").write_text("".join(f"{every[n]}\n" for n in kept), encoding="utf-8")
    notes = [note for path in sorted(TRAINING.glob("*.jsonl")) for row in read_rows(path) for note in row["notes"]]
    notes += [note for name in ("unrelated", "harmless", "vague") for note in read_lines(TRAINING / f"{name}.txt")]
    lines = (line for path in sorted(TRAINING.glob("*.tsv")) for line in read_lines(path))
    notes += [re.sub(r"^.*\t|\{\w+\}", "", line) for line in lines]
    counts = Counter(word for note in notes for word in WORD.findall(plain(note)))
    known = set(every)
    # A word that the base encoder lacks must be frequent, or it may be a writer's typo.
    words = [word for word, n in counts.most_common() if word in known or n >= 4]
    shipped("data/reader/words.txt").write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
    return kept
