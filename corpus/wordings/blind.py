"""Making a new set of wordings: briefs for a blind writer, a sheet for a blind second reader, and the frozen set.

python -m corpus.wordings.blind briefs NAME SIZE everyday|awkward|mixed train|test FOLDER
python -m corpus.wordings.blind sheet NAME FOLDER        after the writer has left FOLDER/NAME.written.txt
python -m corpus.wordings.blind freeze NAME FOLDER MOST  after the reader has left FOLDER/NAME.read.txt
python -m corpus.wordings.blind keep NAME FOLDER         a training set, which needs no second reading
"""

import json
from pathlib import Path

import typer

from corpus.wordings.plant import Plant, plant_set
from corpus.wordings.sets import (
    FROZEN,
    ROUNDS,
    TRAINING,
    digest,
    is_unclear,
    read_lines,
    read_rows,
    with_notes,
    write_rows,
)
from corpus.wordings.weeks import build_week, facts_in_week
from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService

app = typer.Typer(add_completion=False, help=__doc__)


def _written(name: str, folder: Path) -> list[Plant]:
    return with_notes(read_rows(folder / f"{name}.plants.jsonl"), read_lines(folder / f"{name}.written.txt"))


@app.command()
def briefs(name: str, size: int, style: str, purpose: str, folder: Path) -> None:
    planted = plant_set(name, size, style, purpose)
    write_rows(folder / f"{name}.plants.jsonl", [plant for plant, _ in planted])
    (folder / f"{name}.briefs.txt").write_text("".join(f"{n} {brief}\n" for n, (_, brief) in enumerate(planted)))


@app.command()
def keep(name: str, folder: Path) -> None:
    write_rows(TRAINING / f"{name}.jsonl", _written(name, folder))


@app.command()
def sheet(name: str, folder: Path) -> None:
    lines = []
    for number, row in enumerate(_written(name, folder)):
        week = build_week(row, [])
        context = [
            f"{week.start:%a %Y-%m-%d} to {week.days[-1]:%a %m-%d}",
            " / ".join(f"{unit.code} {unit.description}" for unit in week.units),
            " ".join(week.schedule.dayparts),
            *(f"{r.bulletin} on {r.check} from {r.effective:%a %m-%d}" for r in week.ranges if r.bulletin),
        ]
        if pair := row.get("pair"):
            context.append(
                f"{pair['day']} {pair['daypart']} {pair['unit']} " + ", ".join(map(" ".join, pair["entries"]))
            )
        lines.append(f"{number} ({'; '.join(context)}) {' || '.join(row['notes'])}\n")
    (folder / f"{name}.sheet.txt").write_text("".join(lines), encoding="utf-8")


def _planted_answer(row: Plant) -> str:
    every, said = build_week(row, []).schedule.dayparts, []
    for fact in facts_in_week(row):
        days = ",".join(f"{day:%a}" for day in vars(fact).get("days", ()))
        match fact:
            case OutOfService(unit):
                said.append(f"out {unit} {days}")
            case NotTraded(dayparts):
                said.append(f"shut {'ALL' if dayparts == every else ','.join(dayparts)} {days}")
            case ClockDrift(fast):
                said.append(f"clock {fast:+} {days}")
            case Miskeyed(entry):
                said.append(f"miskey {entry}")
            case _:
                said.append("rescinded")
    return "unclear" if is_unclear(row) else ";".join(said) or "none"


def _atoms(answer: str, row: Plant) -> set[tuple[str, ...]]:
    """An answer day by day and daypart by daypart, so that its order and grouping do not matter."""
    every = ",".join(build_week(row, []).schedule.dayparts)
    parts = ([*fact.upper().replace(", ", ",").replace("ALL", every).split(), "", "", ""] for fact in answer.split(";"))
    return {
        (kind, what, day) for kind, whats, days, *_ in parts for what in whats.split(",") for day in days.split(",")
    }


@app.command()
def freeze(name: str, folder: Path, most: int) -> None:
    """Keep the notes whose second reading gave what was planted, and record the set's hash."""
    rows = _written(name, folder)
    read = dict(line.split("|", 1) for line in read_lines(folder / f"{name}.read.txt"))
    agreed = [r for n, r in enumerate(rows) if _atoms(read.get(str(n), ""), r) == _atoms(_planted_answer(r), r)]
    write_rows(ROUNDS / f"{name}.jsonl", agreed[:most])
    frozen = json.loads(FROZEN.read_text()) if FROZEN.exists() else {}
    counts = {"written": len(rows), "agreed": len(agreed), "kept": len(agreed[:most])}
    frozen[name] = {"kind": "unseen", **counts, "sha256": digest(name)}
    FROZEN.write_text(json.dumps(frozen, indent=1) + "\n")
    print(name, counts)


if __name__ == "__main__":
    app()
