"""`kit verify` on a large chain, whole process, beside a pandas script: `python -m benchmarks.chain`.

Memory is the peak of all the run's processes together, with shared pages counted once. It needs Linux's /proc.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.chain_week import FIRST_DAY, write_chain, write_notes

BASELINE = Path(__file__).with_name("chain_baseline.py")
RECORD = Path(__file__).parents[1] / "data/benchmarks/chain.json"
MANY_WEEKS = 10


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: int


def memory_kb(process: int) -> int:
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        return own + sum(memory_kb(int(child)) for child in children)
    return 0


def timed(arguments: list[str], folder: Path) -> Timing:
    before, started, peak = os.times(), time.perf_counter(), 0
    with (folder / "stderr.txt").open("w") as errors:
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, stderr=errors)
        while process.poll() is None:
            peak = max(peak, memory_kb(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    seconds, after = time.perf_counter() - started, os.times()
    if process.returncode:
        raise SystemExit((folder / "stderr.txt").read_text())
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Timing(round(seconds, 2), round(cpu, 2), peak // 1024)


def verify(folder: Path, weeks: int, *options: str) -> Timing:
    through = str(FIRST_DAY + timedelta(7 * weeks - 1))
    command = ["-m", "kit", "verify", "log.csv", "--chain", "chain.yml", "--through", through]
    return timed([*command, "--format", "jsonl", "--out", "results.jsonl", *options], folder)


def verdicts(path: Path, slots: str) -> dict[str, tuple[str, int]]:
    with path.open() as file:
        return {row["store"]: (row["verdict"], row[slots]) for row in map(json.loads, file)}


def hardware() -> str:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = next((line.split(":")[1].strip() for line in described.splitlines() if "model name" in line), None)
    return f"{name or platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def measure(folder: Path, stores: int, repeats: int, wordings: int, quick: bool) -> list[dict[str, Any]]:
    runs: list[dict[str, Any]] = []

    def add(name: str, weeks: int, rows: int, notes: bool, timing: Timing) -> None:
        against = baseline.seconds if weeks == 1 else None
        about = {"name": name, "stores": stores, "weeks": weeks, "rows": rows, "notes": notes}
        runs.append(about | timing._asdict() | {"baseline_seconds": against})
        ratio = timing.seconds / baseline.seconds
        print(
            f"{name:<44}{timing.seconds:>9.1f}{timing.cpu_seconds:>9.1f}{timing.peak_mb:>7}{ratio:>12.2f}", flush=True
        )

    rows = write_chain(folder, stores)
    pairs = [(timed([str(BASELINE)], folder), verify(folder, 1)) for _ in range(repeats)]
    baseline, one_week = (sorted(timings)[repeats // 2] for timings in zip(*pairs, strict=True))
    if verdicts(folder / "results.jsonl", "slots_satisfied") != verdicts(folder / "baseline.jsonl", "slots"):
        raise SystemExit("The verdicts or slot counts differ from the baseline's.")
    print(f"{stores:,} stores, {rows:,} rows a week; verdicts and slot counts agree. {hardware()}")
    print(f"{'':<44}{'seconds':>9}{'CPU':>9}{'MB':>7}{'/ baseline':>12}")
    print(f"{'pandas baseline':<44}{baseline.seconds:>9.1f}{baseline.cpu_seconds:>9.1f}{baseline.peak_mb:>7}{1:>12.2f}")
    add("one week", 1, rows, False, one_week)
    if quick:
        return runs
    write_notes(folder / "notes.csv", stores, wordings)
    add(f"one week, a note a store, {wordings:,} wordings", 1, rows, True, verify(folder, 1, "--notes", "notes.csv"))
    rows = write_chain(folder, stores, MANY_WEEKS)
    add("ten weeks", MANY_WEEKS, rows, False, many := verify(folder, MANY_WEEKS))
    print(f"Ten weeks take {many.seconds / one_week.seconds:.1f} times as long as one.")
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stores", type=int, default=40_000)
    parser.add_argument("--repeats", type=int, default=3, help="of the baseline and one week; the median is taken")
    parser.add_argument("--wordings", type=int, default=4000, help="how many of the stores' notes differ")
    parser.add_argument("--quick", action="store_true", help="only the baseline and one week")
    parser.add_argument("--record", action="store_true", help="write data/benchmarks/chain.json")
    options = parser.parse_args()
    load = round(os.getloadavg()[0], 1)
    with tempfile.TemporaryDirectory() as folder:
        runs = measure(
            Path(folder), options.stores, options.repeats, min(options.wordings, options.stores), options.quick
        )
    if options.record:
        command = " ".join(["python -m benchmarks.chain", *sys.argv[1:]])
        about = {"format_version": 1, "command": command, "date": str(date.today()), "hardware": hardware()}
        RECORD.parent.mkdir(parents=True, exist_ok=True)
        RECORD.write_text(json.dumps(about | {"load_before": load, "runs": runs}, indent=1) + "\n")


if __name__ == "__main__":
    main()
