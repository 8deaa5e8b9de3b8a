"""Measure the reader on sets that it was not trained on: python -m tools.reader.measure --help"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import typer
import yaml

from corpus.build import BUILT
from corpus.wordings.sets import ROUNDS, TRAINING, is_unclear, read_lines, unrelated_path
from corpus.wordings.traps import trap_plants
from corpus.wordings.weeks import build_week, facts_in_week
from kit.base.files import shipped
from kit.grading.corpus import load_corpus
from kit.grading.graders import grade
from kit.grading.scoring import tally
from kit.notes import encoder
from kit.notes.reader import Reader
from kit.notes.reading import Limits
from kit.notes.scores import Scores
from kit.notes.tagging import Token
from kit.notes.vocabulary import load_vocabulary
from kit.rules.answer import Arm
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Note
from tools.reader.composed import composed
from tools.reader.examples import example
from tools.reader.grammar_only import grammar_only
from tools.reader.told import LOOSE, loose, written

# Limits and method are chosen on these, and nothing is trained on them.
HELD_OUT = ("round3-everyday", "round3-awkward", "round4-everyday", "round4-awkward")
FACTORS = (0.03, 0.1, 0.3, 1, 2, 4)
app = typer.Typer(add_completion=False)
_corpus = cache(load_corpus)


def outcomes(arm: Arm, name: str) -> dict[str, int]:
    found = []
    for case in _corpus(BUILT / name).cases:
        assert case.week and case.key
        answer = arm(case.week)
        found.append(grade(answer, judge(case.week, answer, load_standard()), case.key)["outcome"])
    return tally(found)


def _scaled(reader: Reader) -> Iterator[Reader]:
    return (replace(reader, limits=Limits(*(limit * factor for limit in Limits()))) for factor in FACTORS)


def _boldest_safe(reader: Reader) -> Reader:
    """The loosest limits under which at most 1 held-out week in 100 is wrong, or else the strictest."""

    def safe(each: Reader) -> bool:
        counts = [outcomes(each, name) for name in HELD_OUT]
        return 100 * sum(c["wrong"] for c in counts) <= sum(c["weeks"] for c in counts)

    options = list(_scaled(reader))
    return next(filter(safe, reversed(options)), options[0])


@app.command()
def limits() -> None:
    """What stricter and looser limits give."""
    for reader in _scaled(Reader(load_vocabulary())):
        print(reader.limits, *(f"{name}: {outcomes(reader, name)}" for name in HELD_OUT), sep="\n  ")


@app.command()
def methods() -> None:
    """Write data/reader/methods.json. Needs the `train` extra."""
    from tools.reader.tfidf import Tfidf

    rng, shipped_reader = random.Random(0), Reader(load_vocabulary())
    stages = yaml.safe_load((TRAINING / "stages.yml").read_text())
    told = [each for stage in stages for name in stage["adds"] for each in written(name)]
    weeks = [each.week for each in told[:700] if len(each.week.entries) > 1]
    told += [*(each for name in LOOSE for each in loose(name, weeks, rng)), *composed(weeks, len(told) // 4, rng)]
    tfidf = cache(Tfidf(list(map(example, told))).__call__)

    def averaged(tokens: tuple[Token, ...]) -> Scores:
        one, other = encoder.score(tokens), tfidf(tokens)
        return Scores([(a + b) / 2 for a, b in zip(one.says, other.says, strict=True)], one.roles)

    arms: dict[str, Arm] = {
        "grammar alone": grammar_only,
        "TF-IDF and grammar": _boldest_safe(replace(shipped_reader, score=tfidf)),
        "encoder, TF-IDF and grammar": _boldest_safe(replace(shipped_reader, score=averaged)),
        "encoder alone": replace(shipped_reader, grammar=False),
        "encoder and grammar (shipped)": shipped_reader,
    }
    rows = [{"method": method, "set": name, **outcomes(arm, name)} for method, arm in arms.items() for name in HELD_OUT]
    shipped("data/reader/methods.json").write_text(json.dumps(rows, indent=1) + "\n")
    print(*rows, sep="\n")


def unrelated_counts() -> dict[str, int]:
    """Each of the final round's unrelated notes, alone in one of its weeks."""
    weeks = [case.week for case in _corpus(BUILT / "final-everyday").cases if case.week]
    reader, notes = Reader(load_vocabulary()), read_lines(unrelated_path("final"))
    alone = (replace(weeks[n % len(weeks)], notes=(Note(text),)) for n, text in enumerate(notes))
    found = Counter(reader(week).notes[0].reading for week in alone)
    return {"notes": len(notes), "unread": found["unread"], "applied": found["applied"]}


@app.command()
def unrelated() -> None:
    """Write data/reader/unrelated.json."""
    shipped("data/reader/unrelated.json").write_text(json.dumps(counts := unrelated_counts(), indent=1) + "\n")
    print(counts)


def trap_counts() -> dict[str, int]:
    """Graded by the note and not by the week, so a misreading counts even where it changes no result."""
    reader, found = Reader(load_vocabulary()), list[str]()
    for plant in trap_plants(ROUNDS / "final-traps.tsv", random.Random(0)):
        (note,) = reader(build_week(plant, plant["notes"])).notes
        if note.reading == "unread":
            found.append("right" if is_unclear(plant) else "referred")
        else:
            found.append("wrong" if is_unclear(plant) or set(note.facts) != set(facts_in_week(plant)) else "right")
    return tally(found)


@app.command()
def traps() -> None:
    """Write data/reader/traps.json."""
    shipped("data/reader/traps.json").write_text(json.dumps(counts := trap_counts(), indent=1) + "\n")
    print(counts)


if __name__ == "__main__":
    app()
