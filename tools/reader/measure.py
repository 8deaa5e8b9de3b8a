"""Measure the reader on sets that it was not trained on: python -m tools.reader.measure --help"""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import typer

from corpus.build import BUILT
from corpus.live.sets import keyed
from corpus.live.weeks import whole_week
from corpus.wordings.sets import ROUNDS, is_unclear, read_lines, read_rows, unrelated_path
from corpus.wordings.traps import trap_plants
from corpus.wordings.weeks import build_week, facts_in_week
from kit.base.files import shipped, write_text
from kit.base.json_text import Row, as_json
from kit.grading.corpus import load_corpus
from kit.grading.graders import grade_live
from kit.grading.scoring import score_case, tally
from kit.notes.reader import Reader, fingerprint
from kit.notes.reading import Limits
from kit.notes.vocabulary import load_vocabulary
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Note

# The limits are chosen on these, and nothing is trained on them.
HELD_OUT = ("practice/live", "built/round4-everyday", "built/round4-awkward")
HELD_OUT_TRAPS, HELD_OUT_TWINS = "round5-traps", BUILT.parent / "live/held-out"
FACTORS = (0.1, 0.3, 1, 2, 4)
app = typer.Typer(add_completion=False)
_corpus = cache(load_corpus)


def outcomes(reader: Reader, name: str) -> Row:
    scored = (
        score_case(case, reader(case.week), load_standard()) for case in _corpus(BUILT.parent / name).cases if case.week
    )
    return tally(each.score["outcome"] for each in scored)


def twin_counts(reader: Reader) -> Row:
    """Near twins on both sides of each line, each alone in its week."""
    found = []
    for plant in (plant for path in sorted(HELD_OUT_TWINS.glob("*.jsonl")) for plant in read_rows(path)):
        week, facts = whole_week(plant)
        key: Row = {"findings": []} | keyed(plant, week, facts)
        key["findings"] = [[part or "" for part in finding] for finding in key["findings"]]
        found.append(grade_live(judge(week, reader(week), load_standard()), key, load_standard()))
    return tally(each["outcome"] for each in found) | {"hidden": sum(each["hidden"] for each in found)}


def trap_counts(reader: Reader, name: str) -> Row:
    """Graded by the note and not by the week, so a misreading counts even where it changes no result."""
    found = []
    for plant in trap_plants(ROUNDS / f"{name}.tsv", random.Random(0)):
        (note,) = reader(build_week(plant, plant["notes"])).notes
        if note.reading == "unread":
            found.append("right" if is_unclear(plant) else "referred")
        else:
            found.append("wrong" if is_unclear(plant) or set(note.facts) != set(facts_in_week(plant)) else "right")
    return tally(found)


def unrelated_counts(reader: Reader) -> Row:
    """Each of the final round's unrelated notes, alone in one of its weeks."""
    weeks = [case.week for case in _corpus(BUILT / "final-everyday").cases if case.week]
    notes = read_lines(unrelated_path("final"))
    alone = (replace(weeks[n % len(weeks)], notes=(Note(text),)) for n, text in enumerate(notes))
    found = Counter(reader(week).notes[0].reading for week in alone)
    return {"notes": len(notes), "unread": found["unread"], "applied": found["applied"]}


@app.command()
def limits() -> None:
    """What stricter and looser limits give on the held-out practice sets, and what the first pass changes."""
    usual = Reader(load_vocabulary())
    scaled = {f"limits x {n}": replace(usual, limits=Limits(*(limit * n for limit in Limits()))) for n in FACTORS}
    for title, reader in (scaled | {"no first pass": replace(usual, first_pass=False)}).items():
        counts = {name: outcomes(reader, name) for name in HELD_OUT}
        counts |= {"traps": trap_counts(reader, HELD_OUT_TRAPS), "twins": twin_counts(reader)}
        print(title, *(f"{name}: {each}" for name, each in counts.items()), sep="\n  ")


@app.command()
def final() -> None:
    """Write data/reader/traps.json and unrelated.json. It spends those unseen sets."""
    reader = Reader(load_vocabulary())
    for name, counts in (("traps", trap_counts(reader, "final-traps")), ("unrelated", unrelated_counts(reader))):
        write_text(shipped(f"data/reader/{name}.json"), as_json(counts | {"reader": fingerprint()}))
        print(name, counts)


if __name__ == "__main__":
    app()
