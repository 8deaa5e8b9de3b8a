"""`kit verify` on a large chain, whole process, beside a pandas script: `python -m tools.benchmarks.chain`.

A whole run at the default size is recorded in data/benchmarks/chain.json, from which the manual takes its figures.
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

from kit.base.files import replacing
from tools.benchmarks.chain_week import FIRST_DAY, write_chain, write_notes, write_plan, write_wide

BASELINE = Path(__file__).with_name("chain_baseline.py")
RECORD = Path(__file__).parents[2] / "data/benchmarks/chain.json"
STORES = 40_000
MANY_WEEKS = 10
DESK_SHARE = 20  # the report and the history are measured on one store in so many
WEEKLY_FILES = 26
STOCK_WORDINGS = 100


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
    return Timing(round(seconds, 1), round(cpu, 1), peak // 1024)


def verify(folder: Path, weeks: int, *options: str, log: str = "log.csv", chain: str = "chain.yml") -> Timing:
    through = str(FIRST_DAY + timedelta(7 * weeks - 1))
    command = ["-m", "kit", "verify", log, "--chain", chain, "--through", through]
    return timed([*command, "--format", "jsonl", "--out", "results.jsonl", *options], folder)


def verdicts(path: Path, slots: str) -> dict[str, tuple[str, int]]:
    with path.open() as file:
        return {row["store"]: (row["verdict"], row[slots]) for row in map(json.loads, file)}


def hardware() -> str:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = next((line.split(":")[1].strip() for line in described.splitlines() if "model name" in line), None)
    return f"{name or platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def measure(folder: Path, stores: int, repeats: int, quick: bool) -> dict[str, Any]:
    figures: dict[str, Any] = {"stores": stores, "rows": write_chain(folder, stores)}

    def add(name: str, timing: Timing, **more: float) -> None:
        ratio = round(timing.seconds / baseline.seconds, 2)
        figures[name] = timing._asdict() | {"times_baseline": ratio} | more
        show(name, timing, ratio)

    def checked(log: str) -> Timing:
        timing = verify(folder, 1, log=log)
        if verdicts(folder / "results.jsonl", "slots_satisfied") != verdicts(folder / "baseline.jsonl", "slots"):
            raise SystemExit(f"The verdicts or slot counts of {log} differ from the baseline's.")
        return timing

    write_wide(folder)
    rounds = [(timed([str(BASELINE)], folder), checked("log.csv"), checked("wide.csv")) for _ in range(repeats)]
    baseline, one_week, wide = (sorted(timings)[repeats // 2] for timings in zip(*rounds, strict=True))
    print(f"{stores:,} stores, {figures['rows']:,} rows a week; verdicts and slot counts agree. {hardware()}")
    print(f"{'':<20}{'seconds':>9}{'CPU':>9}{'MB':>7}{'/ baseline':>12}")
    add("baseline", baseline)
    add("one_week", one_week, stores_an_hour=an_hours_worth(stores, one_week))
    add("wide", wide, times_one_week=round(wide.seconds / one_week.seconds, 2))
    rows = write_plan(folder, stores)
    planned = verify(folder, 1, log="plan.csv", chain="plan.yml")
    add(
        "whole_plan",
        planned,
        rows=rows,
        times_one_week_a_row=round(planned.seconds / rows / one_week.seconds * figures["rows"], 2),
    )
    if quick:
        return figures
    add("report_by_area", verify(folder, 1, "--report", "report", "--cut", "area"))
    for name, wordings in (("stock_notes", min(STOCK_WORDINGS, stores)), ("different_notes", stores)):
        write_notes(folder / "notes.csv", stores, wordings)
        timing = verify(folder, 1, "--notes", "notes.csv")
        add(name, timing, wordings=wordings, stores_an_hour=an_hours_worth(stores, timing))
    write_notes(folder / "notes.csv", notes := stores // 10, notes, joined=True)
    add("new_sentences", verify(folder, 1, "--notes", "notes.csv"), notes=notes)
    rows = write_chain(folder, stores, MANY_WEEKS)
    many = verify(folder, MANY_WEEKS)
    add("ten_weeks", many, rows=rows, times_one_week=round(many.seconds / one_week.seconds, 1))
    return figures | at_a_desk(folder / "desk", max(stores // DESK_SHARE, 1), repeats)


def at_a_desk(folder: Path, stores: int, repeats: int) -> dict[str, Any]:
    """A smaller chain's last week: alone, with a report for each store, and out of a folder of weekly files."""
    write_chain(folder, stores, WEEKLY_FILES, weekly=True)
    last = str(FIRST_DAY + timedelta(weeks=WEEKLY_FILES - 1))

    def run(log: str, *options: str) -> Timing:
        timing = verify(folder, WEEKLY_FILES, "--week", last, *options, log=log)
        results.add(tuple(verdicts(folder / "results.jsonl", "slots_satisfied").items()))
        return timing

    def median(log: str) -> Timing:
        return sorted(run(log) for _ in range(repeats))[repeats // 2]

    results: set[object] = set()
    week = median(f"exports/{last}.csv")
    timings = {
        "desk_week": week,
        "desk_report": run(f"exports/{last}.csv", "--report", "whole"),
        "desk_cut_store": run(f"exports/{last}.csv", "--report", "cut", "--cut", "store"),
        "desk_history_first": run("exports"),
        "desk_history_again": median("exports"),
        "desk_history_report": run("exports", "--report", "trends"),
    }
    if len(results) > 1:
        raise SystemExit("The week's verdicts differ with its history.")
    print(f"{stores:,} stores, and {WEEKLY_FILES} weekly files{'/ the week':>25}")
    ratios = {name: round(timing.seconds / week.seconds, 1) for name, timing in timings.items()}
    for name, timing in timings.items():
        show(name, timing, ratios[name])
    return {
        name: each._asdict() | {"stores": stores, "times_desk_week": ratios[name]} for name, each in timings.items()
    }


def show(name: str, timing: Timing, ratio: float) -> None:
    print(f"{name:<20}{timing.seconds:>9.1f}{timing.cpu_seconds:>9.1f}{timing.peak_mb:>7}{ratio:>12}", flush=True)


def an_hours_worth(stores: int, timing: Timing) -> int:
    """Drawn out in a straight line, and so given to two figures."""
    return int(float(f"{stores * 3600 / timing.seconds:.2g}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stores", type=int, default=STORES)
    parser.add_argument(
        "--repeats", type=int, default=3, help="of the baseline and one week, long and wide; the median is taken"
    )
    parser.add_argument("--quick", action="store_true", help="only those")
    options = parser.parse_args()
    load = round(os.getloadavg()[0], 1)
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options.stores, options.repeats, options.quick)
    if options.stores == STORES and not options.quick:
        command = " ".join(["python -m tools.benchmarks.chain", *sys.argv[1:]])
        about = {"format_version": 1, "command": command, "date": str(date.today()), "hardware": hardware()}
        with replacing(RECORD) as scratch:
            scratch.write_text(json.dumps(about | {"load_before": load} | figures, indent=1) + "\n")


if __name__ == "__main__":
    main()
