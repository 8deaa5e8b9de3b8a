"""Notes whose truth is known: from the training writers, and from corpora that have become practice."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corpus.wordings.sets import ROUNDS, TRAINING, is_unclear, read_lines, read_rows, unrelated_path
from corpus.wordings.traps import trap_plants
from corpus.wordings.weeks import build_week, facts_in_week
from kit.notes.doubts import is_english
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.packs.parser import read_pack
from kit.rules.facts import Fact, fact_from_dict
from kit.rules.week import StoreWeek

LOOSE = ("unrelated", "harmless", "comments", "foreign", "vague")
PRACTICE = TRAINING.parent.parent / "practice"


@dataclass
class Told:
    """One note, or a note and its amendment. `later` is None where it is not known."""

    notes: list[str]
    week: StoreWeek
    facts: list[Fact]
    unclear: bool = False
    amends: bool = False
    later: bool | None = False
    lengths: tuple[int, ...] = ()  # in days, of facts that the week cuts short


def written(name: str) -> Iterator[Told]:
    """A training writer's set, a spent round, traps (each in two stores), or a practice corpus."""
    assert not name.startswith("final"), "the final sets are never learned from"
    if name.startswith("practice-"):
        yield from _practice(PRACTICE / name.removeprefix("practice-"))
        return
    if name.startswith("traps"):
        rng = random.Random(name)
        for row in (row for _ in range(2) for row in trap_plants(TRAINING / f"{name}.tsv", rng)):
            yield Told(row["notes"], build_week(row, []), facts_in_week(row), is_unclear(row), later=None)
        return
    for row in read_rows((ROUNDS if name.startswith("round") else TRAINING) / f"{name}.jsonl"):
        week, lengths = build_week(row, []), tuple(len(fact.get("days", ())) for fact in row["facts"])
        yield Told(
            row["notes"], week, facts_in_week(row), is_unclear(row), later=bool(row.get("later")), lengths=lengths
        )
        if "first_said" in row:
            yield Told(row["notes"][:1], week, facts_in_week(row, "first_said"))
            yield Told(row["notes"][1:], week, [], amends=True)
    if name.startswith("round") and name.endswith("everyday"):
        yield from (Told([note], week, []) for note in read_lines(unrelated_path(name)))


def _practice(folder: Path) -> Iterator[Told]:
    seen = set()
    for row in read_rows(folder / "expected.jsonl"):
        week = read_pack(next(folder.rglob(f"{row['file']}.txt")))
        english = is_english(tag(row["note"][0], week, load_vocabulary()))
        facts = [fact_from_dict(fact) for fact in row.get("facts", [])]
        # A clear note can be referred by the rules; the key then has no facts to learn from.
        if row["status"] == "decided" or row["case"] in ("unclear", "part_day"):
            yield Told(row["note"], week, facts, row["status"] != "decided" or not english, later=None)
        if len(row["note"]) > 1:
            yield Told(row["note"][1:], week, [], amends=True)
        for text in (note.text for note in week.notes if note.text not in row["note"] and note.text not in seen):
            seen.add(text)
            yield Told([text], week, [])


def loose(name: str, weeks: list[StoreWeek], rng: random.Random) -> Iterator[Told]:
    """Notes with no plant, each put in some training week."""
    for note in read_lines(TRAINING / f"{name}.txt"):
        week = rng.choice(weeks)
        text = f"{rng.choice(week.entries).id}: {note}" if name == "comments" and rng.random() < 0.8 else note
        yield Told([text], week, [], unclear=name in ("foreign", "vague"))
