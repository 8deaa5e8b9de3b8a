"""Show that the key check can fail: `python -m corpus.corruptions` writes the outcome to data/key_check.json."""

import json
import re
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from corpus.key_check import check

HERE = Path(__file__).parent
SEED = 6


class Corruption(NamedTuple):
    """In one week of `case`, the first match of `pattern` in `target` is replaced."""

    name: str
    what: str
    case: str
    target: str
    pattern: str
    replacement: str


# fmt: off
CORRUPTIONS = (
    Corruption("verdict", "A finding's verdict in the key becomes COMPLETE.", "out_of_range", "key.jsonl",
               r'"verdict": "[A-Z-]+"', '"verdict": "COMPLETE"'),
    Corruption("waiver", "One waived slot is dropped from the key.", "outage", "key.jsonl",
               r'"waived": \["RQ-\d+"(, )?', '"waived": ['),
    Corruption("drift", "A drift in the key's facts changes its sign.", "drift_moves_in", "key.jsonl",
               r'"minutes_fast": (\d)', r'"minutes_fast": -\1'),
    Corruption("reading", "A reading in a complete week's pack gains a digit.", "clean", "pack",
               r" (-?\d+)(\S*  U-)", r" \g<1>0\2"),
    Corruption("entry", "A row is deleted from a complete week's log.", "clean", "pack",
               r"\nCK-.*", ""),
    Corruption("register", "Last week's readings are dropped from under a continued run.", "run_from_last_week",
               "stores.json", r'"previous_last_readings": \{.*?\}', '"previous_last_readings": {}'),
)
# fmt: on


def corrupt(folder: Path, corruption: Corruption) -> str:
    """Damage one week, chosen by the seed, and return its name."""
    key = [json.loads(line) for line in (folder / "key.jsonl").read_text().splitlines()]
    weeks = [n for n, row in enumerate(key) if corruption.case in (row["case"], *row["traps"])]
    for number in sorted(weeks, key=lambda n: Random(SEED + n).random()):
        name = str(key[number]["file"])
        path = folder / (f"packs/{name}.txt" if corruption.target == "pack" else corruption.target)
        before = path.read_bytes()
        parts = [before.decode()] if corruption.target == "pack" else before.decode().splitlines(keepends=True)
        at = {"pack": 0, "key.jsonl": number, "stores.json": number + 1}[corruption.target]
        parts[at] = re.sub(corruption.pattern, corruption.replacement, parts[at], count=1)
        path.write_bytes("".join(parts).encode())
        if path.read_bytes() != before:
            return name
    raise AssertionError(f"the corruption {corruption.name!r} changed no byte")


def experiment() -> dict[str, Any]:
    trials = []
    for corruption in CORRUPTIONS:
        with TemporaryDirectory() as scratch:
            shutil.copytree(HERE / "packs", Path(scratch, "packs"))
            for name in ("key.jsonl", "stores.json"):
                shutil.copy(HERE / name, scratch)
            week = corrupt(Path(scratch), corruption)
            said = [line for line in check(Path(scratch))["disagreements"] if line.startswith(week)]
        trial = {"name": corruption.name, "what": corruption.what, "file": week}
        trials.append(trial | {"caught": bool(said), "message": said[0] if said else None})
    clean = check(HERE)
    return {
        "format_version": 1,
        "command": "python -m corpus.corruptions",
        "weeks": clean["weeks"],
        "disagreements": len(clean["disagreements"]),
        "corruptions": trials,
        "caught": sum(bool(trial["caught"]) for trial in trials),
    }


if __name__ == "__main__":
    outcome = experiment()
    (HERE.parent / "data/key_check.json").write_text(json.dumps(outcome, indent=2) + "\n")
    print(f"{outcome['caught']} of {len(CORRUPTIONS)} corruptions caught.")
    sys.exit(outcome["caught"] < len(CORRUPTIONS))
