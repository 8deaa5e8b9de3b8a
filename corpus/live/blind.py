"""Making live text: briefs for a blind writer, a sheet for a blind second reader, and the frozen set.

python -m corpus.live.blind twins NAME PAIRS FOLDER   then, once the writer has left FOLDER/NAME.written.txt:
python -m corpus.live.blind keep NAME FOLDER          training text, which needs no second reading
python -m corpus.live.blind weeks NAME COUNT FOLDER   whole weeks for one writer, in kitchens that no training text has
python -m corpus.live.blind sheet NAME FOLDER         then, once the second reader has left FOLDER/NAME.read.txt:
python -m corpus.live.blind freeze SET FOLDER NAME...
"""

import json
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

import typer

from corpus.live import planting
from corpus.live.kitchens import HERE, TAUGHT, UNSEEN, kitchens
from corpus.live.sets import FROZEN, SETS, keyed, sha256
from corpus.live.situations import Plant
from corpus.live.weeks import whole_week
from corpus.wordings.sets import read_lines, read_rows, write_rows
from kit.base.dates import clock, read_clock
from kit.base.errors import InputError
from kit.base.names import Names
from kit.base.scales import shown
from kit.notes.rows import commented_row
from kit.rules.facts import ClockDrift, Fact, NotTraded, OutOfService
from kit.rules.week import Note, StoreWeek

WEEK_START = date(2026, 9, 14)
app = typer.Typer(add_completion=False, help=__doc__)


def _kitchens(file: str) -> str:
    return "".join(
        f"{k.name} ({k.country}): {', '.join(k.units)}. Dayparts: {', '.join(each.name for each in k.rounds)}.\n"
        for k in kitchens(file).values()
    )


def _brief(name: str, folder: Path, file: str, planted: Iterable[tuple[Plant, str]]) -> None:
    plants, briefs = zip(*planted, strict=True)
    write_rows(folder / f"{name}.plants.jsonl", list(plants))
    lines = "".join(f"{number} {brief}\n" for number, brief in enumerate(briefs))
    (folder / f"{name}.briefs.txt").write_text(f"{_kitchens(file)}\n{lines}", encoding="utf-8")


def _written(name: str, folder: Path) -> dict[int, Plant]:
    """Each plant with its texts. One with the wrong number of texts is left out."""
    lines = (line.partition("|") for line in read_lines(folder / f"{name}.written.txt"))
    texts = {int(n): [" ".join(text.split()) for text in said.split("||")] for n, _, said in lines if n.isdigit()}
    found = {}
    for number, plant in enumerate(read_rows(folder / f"{name}.plants.jsonl")):
        text, *chatter = texts.get(number, [""])
        if text and all(chatter) and len(chatter) == len(plant.get("chatter", ())):
            found[number] = plant | {"text": text} | ({"chatter_texts": chatter} if chatter else {})
    return found


@app.command()
def twins(name: str, pairs: int, folder: Path, spanish: float = 0.3) -> None:
    _brief(name, folder, TAUGHT, planting.twins(name, pairs, spanish))


@app.command()
def keep(name: str, folder: Path) -> None:
    write_rows(HERE / "training" / f"{name}.jsonl", list(_written(name, folder).values()))


@app.command()
def weeks(name: str, count: int, folder: Path, spanish: float = 0.21) -> None:
    _brief(name, folder, UNSEEN, planting.weeks(name, count, WEEK_START, spanish))


@app.command()
def sheet(name: str, folder: Path) -> None:
    lines = [_kitchens(UNSEEN)]
    for number, plant in _written(name, folder).items():
        week, _ = whole_week(plant)
        texts = " || ".join(_in_place(note, week) for note in sorted(week.notes, key=lambda note: str(note.written)))
        lines.append(f"{number} [{plant['kitchen']}; {week.start:%a %Y-%m-%d} to {week.days[-1]:%a %d}] {texts}")
    (folder / f"{name}.sheet.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _in_place(note: Note, week: StoreWeek) -> str:
    if (row := commented_row(note, week)) is None:
        return f"NOTE {note.written:%a %Y-%m-%d}: {note.text}"
    limits = next(each.bounds for each in week.ranges if each.check == row.check)
    read = ", ".join(
        f"{clock(e.minute)} {shown(e.reading)}{' (this row)' if e is row.entry else ''}" for e in row.entries
    )
    return f"COMMENT {note.written:%a %d} {row.unit} ({limits}) {read or 'no reading'}: {note.words}"


def _agrees(plant: Plant, answer: str) -> bool:
    """Whether the second reading gives the planted result."""
    week, planted = whole_week(plant)
    kind, *parts = (part.strip() for part in answer.split(";"))
    flags = {"typo": "miskeyed", "row out": "row_out", "concern": "concern", "unclear": "unclear"}
    if kind in flags or any(flag in plant for flag in flags.values()):
        return flags.get(kind) in plant
    try:
        facts = [] if kind == "none" else [_fact(kind, *parts, week=week)]
    except (InputError, TypeError, ValueError):
        return False
    return keyed(plant, week, facts) == keyed(plant, week, planted)


def _fact(kind: str, what: str, first: str, last: str, *, week: StoreWeek) -> Fact:
    start, end = date.fromisoformat(first[:10]), date.fromisoformat(last[:10])
    days = tuple(start + timedelta(n) for n in range((end - start).days + 1))
    since, until = (read_clock(text[10:]) if text[10:] else None for text in (first, last))
    if kind == "clock":
        return ClockDrift(int(what), days)
    if kind == "shut":
        return NotTraded(week.schedule.dayparts, days, since, until)
    return OutOfService(Names(unit.code for unit in week.units).find(what) or what, days, since, until)


@app.command()
def freeze(name: str, folder: Path, writers: list[str]) -> None:
    """Keep the weeks whose second reading gave what was planted, and record the set's hash."""
    written, agreed = 0, []
    for writer in writers:
        read = dict(line.split("|", 1) for line in read_lines(folder / f"{writer}.read.txt"))
        plants = _written(writer, folder)
        written += len(plants)
        agreed += [plant for number, plant in plants.items() if _agrees(plant, read.get(str(number), ""))]
    write_rows(SETS / f"{name}.jsonl", agreed)
    frozen = json.loads(FROZEN.read_text()) if FROZEN.exists() else {}
    counts = {"writers": len(writers), "written": written, "kept": len(agreed)}
    frozen[name] = {"kind": "unseen", **counts, "sha256": sha256(name)}
    FROZEN.write_text(json.dumps(frozen, indent=1) + "\n")
    print(name, counts)


if __name__ == "__main__":
    app()
