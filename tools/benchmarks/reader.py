"""The note reader's speed on one core, and how it grows with a note's length: python -m tools.benchmarks.reader"""

import time
from collections.abc import Iterable
from dataclasses import replace

from kit.arms import free_arm
from kit.base.files import shipped
from kit.notes import encoder, first_pass, tagging
from kit.packs.parser import pack_paths, read_pack
from kit.rules.answer import Arm
from kit.rules.week import Note, StoreWeek

ROUNDS = 3
CACHES = (
    first_pass.is_plainly_nothing,
    first_pass._looks_like_an_aside,
    encoder.score,
    encoder.pieces,
    tagging._spelt,
    tagging._tagged,
)


def seconds(arm: Arm, weeks: Iterable[StoreWeek]) -> float:
    """The best of a few rounds. Nothing is remembered from one note to the next."""
    best = float("inf")
    for _ in range(ROUNDS):
        started = time.perf_counter()
        for week in weeks:
            for remembered in CACHES:
                remembered.cache_clear()
            arm(week)
        best = min(best, time.perf_counter() - started)
    return best


def main() -> None:
    packs = [read_pack(path) for path in pack_paths([shipped("corpus/practice/everyday")])]
    weeks = list({note.text: replace(week, notes=(note,)) for week in packs for note in week.notes}.values())
    reader, floor = free_arm("reader"), free_arm("vocab_dates")
    reader(weeks[0])
    own, baseline = seconds(reader, weeks), seconds(floor, weeks)
    print(
        f"{len(weeks)} distinct notes: {len(weeks) / own:.0f} a second, {own / baseline:.0f} times the word list's time"
    )
    words = " ".join(week.notes[0].text for week in weeks).split()
    for length in (200, 400, 800, 1600):
        spent = seconds(reader, [replace(weeks[0], notes=(Note(" ".join(words[:length])),))])
        print(f"one note of {length:>4} words: {spent * 1000:4.0f} ms, {spent / length * 1e6:.0f} µs a word")


if __name__ == "__main__":
    main()
