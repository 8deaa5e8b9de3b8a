"""A quarter of weekly exports for the example's chain, to look at its report: `python -m tools.example_weeks FOLDER`.

The readings are drawn at random, and the comments are model-written.
"""

import csv
import random
import sys
from datetime import date, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path

LAST_WEEK = date(2026, 8, 24)
MORE_STORES = {"ST-4": "Old Harbour", "ST-5": "Station Yard", "ST-6": "Fairview", "ST-7": "Cedar Park"}
ROUNDS = (
    ("08", "FRIDGE-TEMP", "EQ-F1"),
    ("08", "FRIDGE-TEMP", "EQ-F2"),
    ("08", "HANDWASH-STOCKED", ""),
    ("21", "FRIDGE-TEMP", "EQ-F1"),
    ("21", "FRIDGE-TEMP", "EQ-F2"),
    ("21", "HOT-HOLD-TEMP", "EQ-H1"),
)
TENTHS = {"FRIDGE-TEMP": (345, 402), "HOT-HOLD-TEMP": (1420, 1650)}
# In the last week: a store, a day and a round, with its reading and comment. No reading leaves the row out.
EVENTS = {
    ("ST-1", 2, 5): ("", ""),
    ("ST-3", 4, 1): ("", ""),
    ("ST-4", 1, 4): ("44.6", "Door was left ajar. Moved the dairy to the walk-in."),
    ("ST-5", 3, 0): ("37.2", "I was told to just copy yesterday's numbers."),
    ("ST-6", 5, 2): ("", ""),
}
NOTES = {
    "ST-1": "The hot well was out of service on Wednesday.",
    "ST-3": "The prep fridge was down for a few hours on Friday morning.",
}


def write_example(folder: Path, weeks: int = 13) -> None:
    """chain.yml, notes.csv, and a file for each week in exports/."""
    (folder / "exports").mkdir(parents=True, exist_ok=True)
    chain = files("kit.chain.drafting").joinpath("example/chain.yml").read_text(encoding="utf-8")
    more = "".join(f"  {id}: {{name: {name}, pattern: diner, area: South}}\n" for id, name in MORE_STORES.items())
    (folder / "chain.yml").write_text(chain.replace("\n\n# exports:", f"\n{more}\n# exports:"), encoding="utf-8")
    notes = "".join(f"{store},{LAST_WEEK},{note}\n" for store, note in NOTES.items())
    (folder / "notes.csv").write_text(f"store,week,note\n{notes}", encoding="utf-8")
    for back in range(weeks):
        start = LAST_WEEK - timedelta(weeks=back)
        with (folder / f"exports/{start}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("store", "logged_at", "check", "unit", "reading", "comment"), *_rows(start)])


def _rows(start: date) -> list[tuple[str, ...]]:
    draw, rows = random.Random(str(start)), list[tuple[str, ...]]()
    stores = ("ST-1", "ST-2", "ST-3", *MORE_STORES)
    for store, day, (n, (hour, check, unit)) in product(stores, range(7), enumerate(ROUNDS)):
        reading, comment = str(draw.randint(*TENTHS[check]) / 10) if check in TENTHS else "yes", ""
        if start == LAST_WEEK:
            reading, comment = EVENTS.get((store, day, n), (reading, comment))
        elif (store, unit) == ("ST-4", "EQ-F2") and draw.random() < 0.08:
            reading = str(draw.randint(415, 460) / 10)
        elif (chance := draw.random()) < 0.02:
            reading, hour = (reading, "11") if chance < 0.015 and hour == "08" else ("", hour)
        if reading and (store, day) != ("ST-2", 0):
            at = f"{start + timedelta(day)} {hour}:{draw.randrange(5, 60):02}"
            rows.append((store, at, check, unit, reading, comment))
    return rows


if __name__ == "__main__":
    write_example(Path(sys.argv[1]))
