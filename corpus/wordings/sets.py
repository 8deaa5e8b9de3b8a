"""Stored wordings: each row is a plant and the notes that a writer made of it."""

import hashlib
import json
from pathlib import Path

from corpus.wordings.plant import Plant, cases

HERE = Path(__file__).parent
TRAINING, ROUNDS = HERE / "training", HERE / "rounds"
FROZEN = ROUNDS / "frozen.json"


def read_rows(path: Path) -> list[Plant]:
    return [json.loads(line) for line in read_lines(path)]


def read_lines(path: Path) -> list[str]:
    return [line.strip() for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def write_rows(path: Path, rows: list[Plant]) -> None:
    text = "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.write_text(text, encoding="utf-8", newline="\n")


def is_unclear(plant: Plant) -> bool:
    return bool(cases()["cases"][plant["case"]].get("unclear"))


def with_notes(plants: list[Plant], written: list[str]) -> list[Plant]:
    """Join a writer's `number|note` lines to their plants. A plant with the wrong number of notes is left out."""
    notes = {int(number): text for number, _, text in (line.partition("|") for line in written) if number.isdigit()}
    rows = [
        plant | {"notes": [n.strip() for n in notes[i].split("||")]} for i, plant in enumerate(plants) if i in notes
    ]
    return [row for row in rows if all(row["notes"]) and len(row["notes"]) == 1 + ("first_said" in row)]


def unrelated_path(name: str) -> Path:
    """The unrelated notes that the writer of a round also wrote."""
    return ROUNDS / f"{name.split('-')[0]}-unrelated.txt"


def digest(name: str) -> str:
    return hashlib.sha256((ROUNDS / f"{name}.jsonl").read_bytes() + unrelated_path(name).read_bytes()).hexdigest()
