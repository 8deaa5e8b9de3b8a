"""Comments and dated notes whose truth is known, each put afresh in some place that it could have been written."""

import random
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from corpus.live.kitchens import HERE, TAUGHT, kitchens
from corpus.live.situations import CASES, Plant, Situation
from corpus.live.weeks import planted_part, whole_week
from corpus.wordings.sets import read_lines, read_rows
from kit.notes.mention import DAY_TAGS
from kit.notes.scores import Says
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.rules.facts import ClockDrift, OutOfService, Waiver, on_days
from kit.rules.week import Note
from tools.reader.told import Told

TRAINING = HERE / "training"
FOR_CONCERNS = (TRAINING / "l8.txt", TRAINING / "l9.txt", HERE / "sets/round5-live.jsonl")
_CONCERNS, _COMMENTS = ("cw", "nw", "ill", "nt"), ("c", "cx", "cw")
_ROWS = {"quiet": 10, "typo": 5, "failed_open": 2, "second_check": 1, "blank_other": 2}
_COUNTS_FROM_TODAY = re.compile(r"today|yesterday|night|ago|this ")


@cache
def _plants(name: str) -> list[Plant]:
    return read_rows(TRAINING / f"{name}.jsonl")


def live(name: str, rng: random.Random) -> Iterator[Told]:
    if (TRAINING / f"{name}.jsonl").exists():
        return (_told(_moved(plant, rng)) for plant in _plants(name))
    lines = (line.partition("|") for line in read_lines(TRAINING / f"{name}.txt"))
    return (_listed(kind, text, rng) for kind, _, text in lines)


def for_concerns(rng: random.Random) -> Iterator[Told]:
    """Text that only the weights of a concern's words learn from: jokes, shorthand, and a spent set of whole weeks."""
    for path in FOR_CONCERNS:
        yield from live(path.stem, rng) if path.parent == TRAINING else _whole_weeks(path)


def _whole_weeks(path: Path) -> Iterator[Told]:
    for plant in read_rows(path):
        week, _ = whole_week(plant)
        for note in week.notes:
            concern = bool(plant.get("concern")) and note.words == plant["text"]
            yield Told([note.text], week, [], place=note, says={Says.CONCERN: concern})


def _told(plant: Plant) -> Told:
    week, facts = planted_part(plant)
    (note,) = week.notes
    concern, unlogged = bool(plant.get("concern")), bool(plant.get("unlogged"))
    stated = [] if plant.get("row_out") else facts
    says: dict[Says, bool | None] = {
        Says.CONCERN: None if unlogged else concern,
        Says.BAD_READING: None if concern or stated and "miskeyed" not in plant else bool(plant.get("failure")),
        Says.ROW_OUT: bool(plant.get("row_out")) if note.blank else None,
        Says.OPEN_END: bool(plant.get("open")) if any(isinstance(f, OutOfService) for f in stated) else None,
    }
    later = bool(plant.get("announces") or plant.get("open")) or plant["case"] == "long_closure"
    if plant.get("undated"):
        note = Note(note.text)
        stated = [cut for f in stated for cut in (on_days(f, week.days) if isinstance(f, Waiver | ClockDrift) else [f])]
    lengths = tuple(len(fact["days"]) for fact in plant.get("facts", ()))
    dayparts = tuple(plant.get("dayparts", ()))
    return Told([note.text], week, stated, bool(plant.get("unclear")), False, later, lengths, note, says, dayparts)


def _moved(plant: Plant, rng: random.Random) -> Plant:
    """The same words in another place, so that the encoder learns to go by the words."""
    case, roll = plant["case"], rng.random()
    if case in ("typo", "failed_rechecked") and plant["on"] == 0 and roll < 0.15:
        return plant | {"rows": plant["rows"][:1]}
    if case == "failed_rechecked" and plant["on"] == 1 and roll < 0.2:
        return plant | {"rows": plant["rows"][1:], "on": 0, "unlogged": True}
    if case == "failed_open" and roll < 0.4:
        day, minute, unit, _ = plant["rows"][0]
        good = str(kitchens(TAUGHT)[plant["kitchen"]].measure(unit).good(rng))
        return plant | {"rows": [*plant["rows"], [day, minute + 10, unit, good]]}
    if "written" not in plant or plant["written"] > 6 or case.endswith("_note"):
        return plant
    if roll < 0.08:  # as a comment on another unit's row
        kitchen = kitchens(TAUGHT)[plant["kitchen"]]
        spoken_of = {fact.get("unit") for fact in plant.get("facts", ())}
        unit = rng.choice([unit for unit in kitchen.units if unit not in spoken_of])
        reading = (
            None
            if "closed" in case or case in ("short_day", "admission") and rng.random() < 0.5
            else str(kitchen.measure(unit).good(rng))
        )
        moved = {name: value for name, value in plant.items() if name != "written"}
        return moved | {"rows": [[plant["written"], 600, unit, reading]], "on": 0}
    if roll < 0.2 and case not in ("open_outage", "announced"):
        week, _ = planted_part(plant)
        dated = tag(week.notes[0], week, load_vocabulary())
        if not _COUNTS_FROM_TODAY.search(dated.text) and all(day.end for _, day in dated.of(*DAY_TAGS)):
            return plant | {"undated": True}
    return plant


def _listed(kind: str, text: str, rng: random.Random) -> Told:
    """A text of one of the kinds in lists-brief.md, on some row or some day."""
    kitchen = rng.choice(list(kitchens(TAUGHT).values()))
    situation = Situation(kitchen, date(2026, 1, 5) + timedelta(weeks=rng.randrange(100)), rng)
    on_a_row = rng.random() < (0.9 if kind in _COMMENTS else 0.2) or "{r}" in text or kind == "cw"
    plain = kind in _CONCERNS or "{r}" in text or kind == "cx"
    CASES["quiet" if plain else rng.choices(list(_ROWS), list(_ROWS.values()))[0]](situation)
    rows = situation.plant["rows"]
    words = {"{r}": str(rows[0][3]), "{bad}": str(situation.measure.bad(rng)), "{unit}": situation.unit.lower()}
    for mark, word in words.items():
        text = text.replace(mark, word)
    place = {"rows": rows, "on": rng.randrange(len(rows))} if on_a_row else {"written": situation.day}
    plant = {"id": "", "case": kind, "kitchen": kitchen.name, "week_start": str(situation.start), "text": text}
    undated = not on_a_row and rng.random() < 0.2
    told = _told(plant | place | {"concern": kind in _CONCERNS, "undated": undated})
    told.says |= {Says.BAD_READING: True} if kind == "nt" else {}
    told.says[Says.FOREIGN] = kind == "foreign"
    told.is_plain = kind in ("c", "cx", "n", "nx")
    return told
