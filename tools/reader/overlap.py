"""How many of a set's sentences the training text has too: python -m tools.reader.overlap

Blind writers now and then hit on the same words, and terse ones such as "all good" always do. A copied set shares all.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus.live import sets as live
from corpus.wordings.sets import FROZEN, ROUNDS, TRAINING, read_lines, read_rows, unrelated_path
from kit.notes.tagging import plain
from tools.reader.live import FOR_CONCERNS
from tools.reader.live import TRAINING as LIVE_TRAINING
from tools.reader.told import LOOSE, PRACTICE, stored, with_earlier_sets

FEWEST_WORDS = 6


def _texts(path: Path) -> Iterator[str]:
    if path.suffix != ".jsonl":
        yield from (re.split(r"[|\t]", line)[-1] for line in read_lines(path))
        return
    for row in read_rows(path):
        yield from (*row.get("notes", ()), *row.get("note", ()), row.get("text", ""), *row.get("chatter_texts", ()))


def sentences(paths: Iterable[Path]) -> set[str]:
    parts = (part for path in paths for text in _texts(path) for part in re.split(r"[.!?]\s", plain(text)))
    return {" ".join(words) for part in parts if len(words := re.findall(r"\w+", part)) >= FEWEST_WORDS}


def taught() -> Iterator[Path]:
    """Every file that the stages name, wherever it is kept."""
    *_, everything = with_earlier_sets()
    yield from (TRAINING / f"{name}.txt" for name in LOOSE)
    yield from (path for name in everything["live"] for path in LIVE_TRAINING.glob(f"{name}.*"))
    yield from FOR_CONCERNS
    for name in everything["sets"]:
        if name.startswith("practice-"):
            yield PRACTICE / name.removeprefix("practice-") / "expected.jsonl"
        else:
            yield stored(f"{name}.tsv" if "traps" in name else f"{name}.jsonl")
            yield from [unrelated_path(name)] * name.endswith("everyday")


def unseen() -> Iterator[Path]:
    yield from (ROUNDS / "final-traps.tsv", unrelated_path("final"))
    for frozen in (FROZEN, live.FROZEN):
        named = json.loads(frozen.read_text()).items()
        yield from (frozen.with_name(f"{name}.jsonl") for name, about in named if about["kind"] == "unseen")


def shared(paths: Iterable[Path]) -> dict[str, tuple[int, int]]:
    """For each file, its sentences that are taught, and all its sentences."""
    known = sentences(taught())
    return {path.name: (len((own := sentences([path])) & known), len(own)) for path in paths}


if __name__ == "__main__":
    for name, (both, count) in shared(unseen()).items():
        print(f"{name}: {both} of {count}")
