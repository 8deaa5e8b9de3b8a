"""Feed damaged input to the pack parser or the note reader: `python -m tools.fuzz pack|notes [--seconds N]`.

Input may be refused with an InputError. Any other exception, or a slow answer, is a fault: its input is saved.
"""

import argparse
import json
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from kit.arms import free_arm
from kit.base.errors import InputError
from kit.packs.parser import parse_pack, read_pack
from kit.rules.answer import Arm
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Note, StoreWeek

CORPUS = Path(__file__).parents[1] / "corpus"
SLOW_SECONDS = 2
_WORDS = (
    "- -- , : . / ( ) \\ % { * $ ' 0 -0 1,200 38,5 .5 1e9 NaN inf N/A none ² ٣ ½ İ ß ſ – ’ é 😀 AM pm degC F "
    "00:00 24:00 25:61 0000-00-00 2026-02-30 2199-12-31 9999-12-31 0001-01-01 2026-W23-1 31/2 2/29 0/0 99th "
    "NOTE: FILE WEEK STORE STATUS table bulletin LOW HIGH RECORDER not until last next between hours fast "
)
_SPACES = "", " ", "\t", "\n", "\r", "\x0c", "\x1b[2J", "\x85", "\u2028", "\ufeff", "\u202e"
TOKENS = (*_WORDS.split(), *_SPACES, "9" * 5000, "a " * 300)


@cache
def _weeks() -> list[StoreWeek]:
    return [read_pack(path) for path in sorted([*CORPUS.glob("packs/*.txt"), *CORPUS.glob("practice/*/*.txt")])]


def damage(text: str, donor: str, random: Random) -> str:
    """A few edits to characters, words or lines, with odd tokens and pieces of another text."""
    for _ in range(random.choice((1, 1, 1, 2, 3, 8))):
        cut = random.choice((r"(?s).", r"\S+|\s+", r"\S+|\s+", r"\d+|\D+", r".*\n|.+"))
        pieces, spare = re.findall(cut, text) or [""], re.findall(cut, donor) or [""]
        # Most of a pack is slots and entries, so its short first blocks and its notes are favoured.
        at = int(len(pieces) * random.choice((random.random(), random.random() / 5, 1 - random.random() / 20 - 1e-9)))
        piece, token = pieces[at], random.choice(TOKENS)
        edits = "", token, token + piece, piece * 2, piece.swapcase(), random.choice(pieces), random.choice(spare)
        pieces[at] = random.choice(edits)
        text = "".join(pieces[: at + 1] if random.random() < 0.02 else pieces)
    return text


def _status(week: StoreWeek, arm: Arm) -> str:
    result = judge(week, arm(week), load_standard())
    json.dumps(result.as_dict())
    return result.status


def pack_case(random: Random) -> tuple[str, Callable[[], str]]:
    text = damage(random.choice(_weeks()).text, random.choice(_weeks()).text, random)
    arm = free_arm(random.choice(("store", "modal", "vocab", "vocab_dates", "tuned")))
    return text, lambda: _status(parse_pack(text), arm)


def notes_case(random: Random) -> tuple[str, Callable[[], str]]:
    week, other = random.sample([week for week in _weeks() if week.notes], 2)
    notes = tuple(Note(damage(note.text, other.notes[0].text, random)) for note in week.notes)
    text = json.dumps({"file": week.file, "notes": [note.text for note in notes]})
    return text, lambda: _status(replace(week, notes=notes), free_arm("reader"))


TARGETS = {"pack": pack_case, "notes": notes_case}


def fuzz(target: str, seed: int, keep_going: Callable[[int], bool]) -> tuple[Counter[str], dict[str, str]]:
    """How the inputs ended, and the first input for each different fault."""
    random, outcomes, faults = Random(seed), Counter[str](), dict[str, str]()
    while keep_going(outcomes.total()):
        text, attempt = TARGETS[target](random)
        started = time.process_time()
        try:
            outcomes[attempt()] += 1
        except InputError:
            outcomes["refused"] += 1
        except Exception as error:
            outcomes["fault"] += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault(f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", text)
        if time.process_time() - started > SLOW_SECONDS and outcomes.total() > 1:  # the first call loads the arm
            faults.setdefault("slow", text)
    return outcomes, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    end = time.monotonic() + options.seconds
    outcomes, faults = fuzz(options.target, options.seed, lambda _: time.monotonic() < end)
    print(f"{outcomes.total():,} inputs in {time.process_time():.0f} s of CPU: {dict(outcomes)}")
    for fault, text in faults.items():
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="fuzz-", suffix=".txt", delete=False) as file:
            file.write(text)
        print(f"{fault}: {file.name}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
