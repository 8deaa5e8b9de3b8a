"""A frozen set of wordings as a corpus of packs."""

import json
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corpus.wordings.plant import Plant
from corpus.wordings.sets import FROZEN, ROUNDS, digest, is_unclear, read_lines, read_rows, unrelated_path
from corpus.wordings.weeks import build_week, facts_in_week
from kit.packs.writer import print_pack
from kit.rules.answer import Answer
from kit.rules.facts import fact_as_dict
from kit.rules.judge import judge
from kit.rules.standard import load_standard


def write_corpus(name: str, rows: list[Plant], kind: str, into: Path) -> None:
    """Each week has its planted note, or two, among two unrelated ones. The key comes from the plant."""
    stage, style = name.split("-")[0], rows[0]["style"]
    unrelated, key = read_lines(unrelated_path(name)), []
    (into / "packs").mkdir(parents=True, exist_ok=True)
    for number, row in enumerate(rows, 5001 if style == "everyday" else 6001):
        rng, notes = random.Random(row["id"]), list(row["notes"])
        for other in rng.sample(unrelated, 2):
            notes.insert(rng.randint(0, len(notes)), other)
        week, facts = build_week(row, notes, f"FSW-{number}"), facts_in_week(row)
        (into / "packs" / f"{week.file}.txt").write_text(print_pack(week), encoding="utf-8", newline="\n")
        result = judge(week, Answer(facts=facts), load_standard())
        assert result.outcome is not None
        family = "unclear" if is_unclear(row) else "fact" if facts else "look_alike"
        keyed = {
            "file": week.file,
            "case": row["case"],
            "family": family,
            "note": row["notes"],
            "status": "needs_review",
        }
        if result.status == "decided" and not is_unclear(row):
            keyed |= {
                "status": "decided",
                "facts": [fact_as_dict(fact) for fact in facts],
                **result.outcome.six_fields(),
            }
        key.append(json.dumps(keyed) + "\n")
    (into / "key.jsonl").write_text("".join(key), encoding="utf-8", newline="\n")
    count = int(stage[5:]) if stage.startswith("round") else None
    title = f"{style.capitalize()} wordings, " + (f"round {count}" if count else "final set")
    about = {"name": name, "title": title, "kind": kind, "style": style, "round": count}
    (into / "about.json").write_text(json.dumps(about, indent=1) + "\n", encoding="utf-8", newline="\n")


def writers() -> dict[str, Callable[[Path], None]]:
    """What writes each set into a folder, by the set's name."""
    frozen = json.loads(FROZEN.read_text())

    def write(name: str, into: Path) -> None:
        if digest(name) != frozen[name]["sha256"]:
            sys.exit(f"{name} has changed since it was frozen; a changed set needs a new name")
        write_corpus(name, read_rows(ROUNDS / f"{name}.jsonl"), frozen[name]["kind"], into)

    return {name: partial(write, name) for name in frozen}
