"""Store-weeks per second for parsing, the rules and each free arm: `python -m tools.benchmarks.packs`.

The baseline is the independent key check's plain parser and ladder, timed in the same run. Times are CPU time.
"""

import json
import platform
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpus import key_check
from kit.arms import free_arm
from kit.packs.parser import parse_pack
from kit.packs.register import read_register
from kit.rules.answer import Answer, Arm
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import StoreWeek

CORPUS = Path(__file__).parents[2] / "corpus"
ARMS = ("store", "modal", "vocab", "vocab_dates", "tuned")
REPEATS = 7


def best_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return min(once() for _ in range(REPEATS))


def main() -> None:
    key = [json.loads(line) for line in (CORPUS / "key.jsonl").read_text().splitlines()]
    texts = [(CORPUS / f"packs/{row['file']}.txt").read_text() for row in key]
    register, standard = read_register(CORPUS / "stores.json"), load_standard()
    facts = {row["file"]: row["facts"] for row in key}

    def parsed() -> list[StoreWeek]:
        return [parse_pack(text, register) for text in texts]

    def answered(weeks: Sequence[StoreWeek], *arms: Arm) -> object:
        # A fresh schedule has no indexes yet, as when a pack is first read.
        fresh = (replace(week, schedule=replace(week.schedule)) for week in weeks)
        return [judge(week, arm(week), standard) for week in fresh for arm in arms]

    def baseline() -> object:
        return [key_check.derive(pack, facts[pack["FILE"]], {}) for pack in map(key_check.parse, texts)]

    weeks = parsed()
    seconds = {
        "baseline: plain parser and ladder": best_seconds(baseline),
        "parsing": best_seconds(parsed),
        "rules, given the facts": best_seconds(lambda: answered(weeks, lambda week: Answer(facts=facts[week.file]))),
    }
    for name in ARMS:
        seconds[f"{name}, with the rules"] = best_seconds(partial(answered, weeks, free_arm(name)))
    seconds["parsing and all five arms"] = best_seconds(lambda: answered(parsed(), *map(free_arm, ARMS)))

    print(f"{len(texts)} packs, best of {REPEATS}, Python {platform.python_version()} on {platform.machine()}")
    print(f"{'':<36}{'ms':>8}{'weeks/s':>10}{'time / baseline':>17}")
    base = next(iter(seconds.values()))
    for name, took in seconds.items():
        print(f"{name:<36}{took * 1000:>8.1f}{len(texts) / took:>10,.0f}{took / base:>17.2f}")


if __name__ == "__main__":
    main()
