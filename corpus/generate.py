"""Write the 64 packs, key and store register: `python -m corpus.generate [--check] [--seed N --out DIR]`."""

import argparse
import json
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from corpus.design import FAMILIES
from corpus.patterns import PATTERNS
from corpus.planting import Plant
from kit.base.files import replacing
from kit.base.yaml_text import read_yaml
from kit.packs.writer import print_pack

HERE = Path(__file__).parent
SEED = 2026
FIRST_MONDAY = date(2026, 2, 2)
WEEKS_WITH_SMALL_NEWS, WEEKS_WITH_A_REQUEST = 48, 26
ABOUT = {"name": "corpus", "title": "The 64 designed weeks", "kind": "designed", "style": "everyday", "round": None}
T = TypeVar("T")


def _shuffled(items: list[T], random: Random) -> list[T]:
    return sorted(items, key=lambda _: random.random())


def _plants(seed: int) -> Iterator[tuple[Plant, dict[str, str]]]:
    """In the order of their numbers, which are dealt at random so that a file's name gives nothing away."""
    random = Random(seed)
    designs = [
        (plant, {"case": case, "family": family})
        for family, cases in FAMILIES.items()
        for case, plants in cases.items()
        for plant in plants
    ]
    idle = read_yaml(HERE / "idle_notes.yml")
    news = cycle(idle["ordinary"])
    requests = cycle([(refusal, text) for refusal, texts in idle["requests"].items() for text in texts])
    numbers = list(range(1, len(designs) + 1))
    with_news = _shuffled(numbers, random)[:WEEKS_WITH_SMALL_NEWS]
    with_request = _shuffled(numbers, random)[:WEEKS_WITH_A_REQUEST]
    patterns = islice(cycle(PATTERNS), (seed - SEED) % len(PATTERNS), None)
    dealt = _shuffled(list(zip(designs, patterns, strict=False)), random)
    for number, ((plant, labels), pattern) in enumerate(dealt, 1):
        monday = FIRST_MONDAY + timedelta(weeks=int(random.random() * 40))
        week = plant(Plant(number, pattern, monday, Random(seed + number)))
        if number in with_news:
            week.note(next(news), "ordinary")
        if number in with_request:
            refusal, text = next(requests)
            week.note(text, "request", refusal=refusal)
        week.notes = _shuffled(week.notes, random)
        yield week, labels


def generate(seed: int = SEED) -> dict[str, str]:
    """The text of each file, by its path in the corpus."""
    files: dict[str, str] = {}
    key: list[dict[str, Any]] = []
    register = []
    for plant, labels in _plants(seed):
        week = plant.week()
        files[f"packs/{week.file}.txt"] = print_pack(
            week, place=f"{plant.pattern.place}, area R-{plant.number % 5 + 1}"
        )
        key.append({"file": week.file, **labels, "pattern": plant.pattern.place, **plant.key()})
        readings = ", ".join(f'"{check}": {reading}' for check, reading in plant.previous.items())
        row = f'"store": "{week.store}", "week_start": "{week.start}", "terminal": "LT-1"'
        register.append(f'{{{row}, "previous_last_readings": {{{readings}}}}}')
    return files | {
        "key.jsonl": "".join(json.dumps(row) + "\n" for row in key),
        "stores.json": "[\n" + ",\n".join(register) + "\n]\n",
        "about.json": json.dumps(ABOUT) + "\n",
    }


def differences(folder: Path, seed: int = SEED) -> list[str]:
    """The files that are missing, changed or not the generator's."""
    wanted = {folder / name: text.encode() for name, text in generate(seed).items()}
    paths = sorted({*wanted, *folder.glob("packs/*.txt")})
    return [str(path) for path in paths if not path.is_file() or path.read_bytes() != wanted.get(path)]


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any file differs")
    parser.add_argument("--out", type=Path, default=HERE, help="the corpus folder")
    parser.add_argument("--seed", type=int, default=SEED, help="the same design on other stores, dates and readings")
    options = parser.parse_args(arguments)
    if options.seed != SEED and options.out == HERE:
        parser.error("another --seed needs an --out folder, because recorded runs are tied to these packs")
    if not options.check:
        for name, text in generate(options.seed).items():
            with replacing(options.out / name) as scratch:
                scratch.write_bytes(text.encode())
    stale = differences(options.out, options.seed)
    print(
        "\n".join(f"{path} is not what the generator writes" for path in stale) or "The corpus matches its generator."
    )
    return int(bool(stale))


if __name__ == "__main__":
    sys.exit(main())
