"""Notes whose truth is known: from the training writers, and from corpora that have become practice."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from corpus.wordings.sets import ROUNDS, TRAINING, is_unclear, read_lines, read_rows, unrelated_path
from corpus.wordings.traps import trap_plants
from corpus.wordings.weeks import build_week, facts_in_week
from kit.notes.scores import Says
from kit.packs.parser import read_pack
from kit.rules.facts import Fact, fact_from_dict
from kit.rules.week import Note, StoreWeek

LOOSE = ("unrelated", "harmless", "foreign", "vague")
PRACTICE = TRAINING.parent.parent / "practice"


@dataclass
class Told:
    """One note, or a note and its amendment. `later` is None where it is not known.

    `place` says where and when it was written. `says` has answers that its facts do not give, and None for any that is
    not known.
    """

    notes: list[str]
    week: StoreWeek
    facts: list[Fact]
    unclear: bool = False
    amends: bool = False
    later: bool | None = False
    lengths: tuple[int, ...] = ()  # in days, of facts that the week cuts short
    place: Note = Note("")
    says: dict[Says, bool | None] = field(default_factory=dict)
    dayparts: tuple[str, ...] = ()  # of an outage that is given by them
    part_day: bool = False  # it may be unclear only in that it is of part of a day
    is_plain: bool = False  # it is chatter or store news, which looks like no fact


def written(name: str) -> Iterator[Told]:
    """A training writer's set, a spent round, traps (each in two stores), or a practice corpus."""
    if name.startswith("practice-"):
        yield from _practice(PRACTICE / name.removeprefix("practice-"))
        return
    if "traps" in name:
        rng = random.Random(name)
        for row in (row for _ in range(2) for row in trap_plants(stored(f"{name}.tsv"), rng)):
            yield Told(
                row["notes"], build_week(row, []), facts_in_week(row), is_unclear(row), later=None, part_day=True
            )
        return
    for row in read_rows(stored(f"{name}.jsonl")):
        week, lengths = build_week(row, []), tuple(len(fact.get("days", ())) for fact in row["facts"])
        yield Told(
            row["notes"],
            week,
            facts_in_week(row),
            is_unclear(row),
            later=bool(row.get("later")),
            lengths=lengths,
            part_day=row["case"] == "part_day",
        )
        if "first_said" in row:
            yield Told(row["notes"][:1], week, facts_in_week(row, "first_said"))
            yield Told(row["notes"][1:], week, [], amends=True)
    if name.endswith("everyday"):
        yield from (Told([note], week, [], is_plain=True) for note in read_lines(unrelated_path(name)))


def stored(file: str) -> Path:
    return ROUNDS / file if (ROUNDS / file).exists() else TRAINING / file


def _practice(folder: Path) -> Iterator[Told]:
    seen = set()
    for row in read_rows(folder / "expected.jsonl"):
        week = read_pack(next(folder.rglob(f"{row['file']}.txt")))
        facts = [fact_from_dict(fact) for fact in row.get("facts", [])]
        # A clear note can be referred by the rules; the key then has no facts to learn from.
        if row["status"] == "decided" or row["case"] in ("unclear", "part_day"):
            yield Told(row["note"], week, facts, row["status"] != "decided", later=None, part_day=True)
        if len(row["note"]) > 1:
            yield Told(row["note"][1:], week, [], amends=True)
        for text in (note.text for note in week.notes if note.text not in row["note"] and note.text not in seen):
            seen.add(text)
            yield Told([text], week, [], is_plain=True)


def loose(name: str, weeks: list[StoreWeek], rng: random.Random) -> Iterator[Told]:
    """Notes with no plant, each put in some training week."""
    for note in read_lines(TRAINING / f"{name}.txt"):
        told = Told([note], rng.choice(weeks), [], name == "vague", says={Says.FOREIGN: name == "foreign"})
        yield replace(told, part_day=True, is_plain=name in ("unrelated", "harmless"))


def with_earlier_sets() -> Iterator[dict[str, Any]]:
    """The stages of training, each with all that it learns from under `sets` and `live`."""
    sets: list[str] = []
    live: list[str] = []
    for stage in yaml.safe_load((TRAINING / "stages.yml").read_text()):
        sets, live = sets + stage.get("adds", []), live + stage.get("adds_live", [])
        yield stage | {"sets": sets, "live": live}
