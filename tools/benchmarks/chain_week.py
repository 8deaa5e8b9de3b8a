"""Writes weeks of a large invented chain: `python -m tools.benchmarks.chain_week FOLDER [STORES [WEEKS]]`.

Each store has 28 slots a week. One row in 50 is missing, and now and then a reading is just outside its range.
"""

import csv
import random
import shutil
import sys
from datetime import date, timedelta
from itertools import product
from pathlib import Path

FIRST_DAY = date(2026, 6, 1)
STORES_IN_AN_AREA = 200
TENTHS = {("COLD-HOLD-TEMP", "EQ-C1"): (330, 411), ("HOT-HOLD-TEMP", "EQ-H1"): (1349, 1750)}
CHAIN = """\
brand: Harbour Grill
timezone: America/Chicago
week_starts: Monday
checks:
  COLD-HOLD-TEMP: {scale: degF, low: 33, high: 41}
  HOT-HOLD-TEMP: {scale: degF, low: 135}
patterns:
  diner:
    dayparts:
      OPENING: {window: 05:30-10:30, checks: [COLD-HOLD-TEMP, HOT-HOLD-TEMP]}
      CLOSING: {window: 19:00-23:30, checks: [COLD-HOLD-TEMP, HOT-HOLD-TEMP]}
    units:
      EQ-C1: {description: cold rail, serves: COLD-HOLD-TEMP}
      EQ-H1: {description: hot well, serves: HOT-HOLD-TEMP}
stores:
"""
_PLANNED_CHECKS = """\
  COOK: {scale: degF, low: 165, as_needed: yes}
  COOL-START: {scale: degF, as_needed: yes}
  COOL-END: {scale: degF, high: 70, after: {check: COOL-START, within: 150}}
  SOUP: {scale: degF, low: 135}
"""
_PLANNED_PATTERN = """\
    intervals: [{check: SOUP, hours: 11:00-17:00, every: 150}]
    limits: {COLD-HOLD-TEMP: {low: 32}}
"""
_PLANNED_ROWS = (
    ("11", "COOK", "chicken", (1648, 1900)),
    ("13", "SOUP", "", (1349, 1750)),
    ("15", "SOUP", "", (1349, 1750)),
    ("14", "COOL-START", "chili", (1350, 1450)),
    ("16", "COOL-END", "chili", (500, 701)),
)
_OPENINGS = (
    "The hot well was out of service on {day}.",
    "The cold rail was down on {day}.",
    "New menu boards went up on {day}.",
    "We were short of staff on {day}, but every check was done.",
    "The terminal clock was 15 minutes fast on {day}.",
)
_WHO = ("The area manager", "A supplier", "The landlord", "A new starter", "The window cleaner", "A driver", "A guest")
_DID = ("asked about", "commented on", "phoned about", "left a leaflet on", "sent photos of", "wrote in about")
_WHAT = ("the car park", "the new uniforms", "the patio", "the rota", "the music", "the signs", "the menu", "the bins")
_WHY = ("again", "briefly", "at length", "as usual", "in passing", "by email", "in person", "once more")
_THEN = ("Nothing else to report.", "A quiet week.", "A busy week.", "Sales were steady.", "")


def write_chain(folder: Path, stores: int, weeks: int = 1, weekly: bool = False) -> int:
    """chain.yml and log.csv or, if `weekly`, a file for each week in exports/. Returns the number of rows."""
    (folder / "exports" if weekly else folder).mkdir(parents=True, exist_ok=True)
    numbers = range(1, stores + 1)
    declared = (f"  ST-{n}: {{pattern: diner, area: Area {(n - 1) // STORES_IN_AN_AREA + 1}}}\n" for n in numbers)
    (folder / "chain.yml").write_text(CHAIN + "".join(declared))
    draw, rows = random.Random(0), 0
    for week in range(weeks):
        start = FIRST_DAY + timedelta(weeks=week)
        slots = product((str(start + timedelta(n)) for n in range(7)), ("07", "21"), TENTHS)
        is_new = weekly or not week
        with (folder / (f"exports/{start}.csv" if weekly else "log.csv")).open("w" if is_new else "a") as log:
            log.write("entry,store,logged_at,check,unit,reading\n" if is_new else "")
            for slot, (day, hour, (check, unit)) in enumerate(slots, 28 * week):
                for number in (number for number in numbers if draw.random() > 0.02):
                    minute, reading = draw.randrange(60), draw.randint(*TENTHS[check, unit]) / 10
                    log.write(f"E{number}-{slot},ST-{number},{day} {hour}:{minute:02},{check},{unit},{reading}\n")
                    rows += 1
    return rows


def write_plan(folder: Path, stores: int) -> int:
    """plan.yml uses every key of a chain's own plan. plan.csv is log.csv with what they ask for. Returns its rows."""
    chain = (folder / "chain.yml").read_text().replace("high: 41}", "high: 41, recheck_within: 30}")
    chain = chain.replace("checks:\n", f"grace: 15\nevery_reading: yes\nchecks:\n{_PLANNED_CHECKS}", 1)
    (folder / "plan.yml").write_text(
        chain.replace("    units:\n", f"{_PLANNED_PATTERN}    units:\n").replace(
            "HOT-HOLD-TEMP}", "HOT-HOLD-TEMP, low: 134}"
        )
    )
    draw = random.Random(0)
    shutil.copyfile(folder / "log.csv", folder / "plan.csv")
    with (folder / "plan.csv").open("a") as log:
        for day, (n, (hour, check, unit, tenths)) in product(range(7), enumerate(_PLANNED_ROWS)):
            for number in (number for number in range(1, stores + 1) if draw.random() > 0.02):
                at = f"{FIRST_DAY + timedelta(day)} {hour}:{draw.randrange(20):02}"
                log.write(f"P{number}-{day}-{n},ST-{number},{at},{check},{unit},{draw.randint(*tenths) / 10}\n")
    with (folder / "plan.csv").open() as log:
        return sum(1 for _ in log) - 1


def write_wide(folder: Path) -> None:
    """The readings of log.csv as wide.csv: a row for each round, and a column for each unit."""
    rounds: dict[tuple[str, str], dict[str, str]] = {}
    with (folder / "log.csv").open() as log:
        for row in csv.DictReader(log):
            rounds.setdefault((row["store"], row["logged_at"][:13]), row)[row["unit"]] = row["reading"]
    with (folder / "wide.csv").open("w") as wide:
        wide.write("entry,store,logged_at,Cold rail (°F),Hot well (°F)\n")
        for row in rounds.values():
            wide.write(",".join(row.get(name, "") for name in ("entry", "store", "logged_at", "EQ-C1", "EQ-H1")) + "\n")


def write_notes(path: Path, stores: int, distinct: int, joined: bool = False) -> None:
    """A note for each store, in `distinct` wordings. The reader remembers a wording, whichever day it names.

    It remembers single sentences too. A note that is `joined` into one sentence gains nothing from that.
    """
    draw = random.Random(0)
    wordings = list(product(_OPENINGS, _WHO, _DID, _WHAT, _WHY, _THEN))
    drawn = draw.sample(wordings, min(distinct, len(wordings)))
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["store", "week", "note"])
        for number in range(stores):
            opening, *aside, then = drawn[number % len(drawn)]
            day = f"{FIRST_DAY + timedelta(draw.randrange(7)):%A}"
            note = f"{opening.format(day=day)} {' '.join(aside)}. {then}".strip()
            note = note.replace(". ", "; ") if joined else note
            writer.writerow([f"ST-{number + 1}", FIRST_DAY, note])


if __name__ == "__main__":
    write_chain(Path(sys.argv[1]), *map(int, sys.argv[2:] or ["40000"]))
