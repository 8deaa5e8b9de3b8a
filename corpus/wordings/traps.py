"""Traps: notes written to mislead a reader (see traps-brief.md). Each line becomes a plant in some store."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from corpus.wordings.plant import CHECKS, Plant, layouts, minutes
from corpus.wordings.sets import TRAINING, read_lines
from kit.base.dates import clock

WEDNESDAY, THURSDAY = 2, 3


def trap_plants(path: Path, rng: random.Random) -> Iterator[Plant]:
    taught_only = path.parent == TRAINING
    among = [
        n
        for n, each in layouts().items()
        if len(each["dayparts"]) > 2 and (each["group"] == "taught" or not taught_only)
    ]
    for number, line in enumerate(read_lines(path)):
        label, truth, note = line.split("\t")
        plant, names = _store(rng.choice(among), rng)
        facts = [_fact(said.split(), plant, names) for said in truth.split(";") if label == "fact"]
        case = "unclear" if label == "person" else "outage" if facts else "chatter"
        yield plant | {"id": f"{path.stem}-{number}", "case": case, "facts": facts, "notes": [note.format(**names)]}


def _store(layout: str, rng: random.Random) -> tuple[Plant, dict[str, str]]:
    """A week with a bulletin and a doubled entry, and what the placeholders stand for in it."""
    units, dayparts = layouts()[layout]["units"], layouts()[layout]["dayparts"]
    start, number = date(2026, 1, 5) + timedelta(weeks=rng.randrange(100)), rng.randrange(10_000, 90_000)
    names = {"entry": f"CK-{number}", "retake": f"CK-{number + 7}", "bulletin": f"BL-{number % 89 + 10}"}
    for suffix, unit, daypart in zip(("", "2"), rng.sample(units, 2), (dayparts[0], dayparts[-1]), strict=True):
        names |= {f"code{suffix}": unit[0], f"unit{suffix}": unit[1].split(",")[0], f"part{suffix}": daypart[0].lower()}
    daypart, window, positions = rng.choice(dayparts)
    code, _, check = units[rng.choice(positions)]
    at, high = minutes(window[:5]) + 30, CHECKS[check][2]
    entries = [[names["entry"], clock(at), str(high + 40)], [names["retake"], clock(at + 4), str(high)]]
    plant = {
        "layout": layout,
        "week_start": str(start),
        "bulletin": {"name": names["bulletin"], "check": check, "effective": str(start + timedelta(THURSDAY))},
        "pair": {"day": str(start + timedelta(WEDNESDAY)), "daypart": daypart, "unit": code, "entries": entries},
    }
    return plant, names


def _fact(said: list[str], plant: Plant, names: dict[str, str]) -> dict[str, Any]:
    if said[0] in ("miskey", "rescinded"):
        return (
            {"kind": "miskeyed", "entry": names["entry"]} if said[0] == "miskey" else {"kind": said[0], "row": "RG-4"}
        )
    kind, subject, numbers = said
    days = [str(date.fromisoformat(plant["week_start"]) + timedelta(int(n))) for n in numbers.split(",")]
    if kind == "out":
        return {"kind": "out_of_service", "unit": names[subject.replace("unit", "code")], "days": days}
    if kind == "drift":
        return {"kind": "clock_drift", "minutes_fast": int(subject), "days": days}
    every = [name for name, _, _ in layouts()[plant["layout"]]["dayparts"]]
    lost = every if subject == "all" else [every[{"part": 0, "part2": -1}[part]] for part in subject.split(",")]
    return {"kind": "not_traded", "dayparts": lost, "days": days}
