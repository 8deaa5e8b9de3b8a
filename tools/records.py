"""Make the committed free runs, and what is derived from runs: `make records`. No model is called.

A free run is replaced only where it comes out differently, so a second go changes nothing. A model's answers
and the reader's score on unseen wordings are evidence that cannot be had again: those are only scored again.
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import kit
from corpus import key_check
from kit.base.files import write_text
from kit.base.json_text import Row, as_json
from kit.board.executing import execute
from kit.board.pages import TOOLS, Page
from kit.grading import records
from kit.grading.bands import bands
from kit.grading.rescoring import rescore
from kit.grading.runs import Run, Runs

ROOT = Path(__file__).resolve().parents[1]
FLOORS = ("store", "modal", "vocab", "vocab_dates", "tuned")
UNSEEN = ("final-awkward", "final-everyday", "final-live")  # practice sets have no published run


def corpora() -> dict[str, Path]:
    return {"corpus": ROOT / "corpus"} | {name: ROOT / "corpus/built" / name for name in UNSEEN}


def free_runs(with_reader: bool, unseen: bool) -> Iterator[tuple[str, str, Path]]:
    """Each run's id, arm and corpus."""
    for name, folder in corpora().items():
        about = json.loads((folder / "about.json").read_bytes())
        floors = ("modal", "vocab", "vocab_dates") if about["style"] == "live" else FLOORS  # the rest need packs
        for arm in (*floors, *["reader"] * (with_reader and (unseen or about["kind"] != "unseen"))):
            yield f"{name}-{arm}", arm, folder
            if name == "corpus":
                yield f"injection-{arm}", arm, folder


def substance(run: Run) -> tuple[object, ...]:
    files = [(run.folder / name).read_bytes() for name in (records.ANSWERS, records.SCORES, records.SUMMARY)]
    return {name: value for name, value in run.manifest.items() if name != "date"}, files


def remake(run_id: str, arm: str, corpus: Path, workspace: Path, force: bool = False) -> bool:
    folder = records.run_folder(workspace, run_id)
    with tempfile.TemporaryDirectory() as scratch:
        new = kit.run_arm(run_id, arm, corpus, workspace=scratch, injection=run_id.startswith("injection-"))
        if not force and folder.exists() and substance(Run(folder, workspace)) == substance(new):
            return False
        shutil.rmtree(folder, ignore_errors=True)  # git has the one before
        shutil.copytree(new.folder, folder)
    return True


def is_of_record(run: Run) -> bool:
    """An arm's whole run on a corpus, and not a canary, a repeat, a sample or an experiment."""
    return run.id == f"{run.manifest['corpus']['name']}-{run.manifest['arm']}"


def comparisons(runs: Runs) -> list[Row]:
    """Every pair of arms on one corpus, but for the two weakest floors; and each repeat against what it repeats."""
    order = ("modal", "vocab_dates", "tuned", "reader", "model_notes", "model_pack")
    main = [run for run in runs.values() if is_of_record(run)]
    main = sorted((r for r in main if r.manifest["arm"] in order), key=lambda r: order.index(r.manifest["arm"]))
    pairs = [(a, b) for a, b in combinations(main, 2) if a.manifest["corpus"] == b.manifest["corpus"]]
    pairs += [(runs[name.removesuffix("-repeat")], run) for name, run in runs.items() if name.endswith("-repeat")]
    return [kit.compare(a, b).summary for a, b in sorted(pairs, key=lambda pair: (pair[0].id, pair[1].id))]


def key_check_weeks(folder: Path) -> Iterator[Row]:
    """What the second program makes of each of the designed weeks."""
    faults = key_check.check(folder)["disagreements"]
    register = json.loads((folder / "stores.json").read_bytes(), parse_float=Fraction)
    last_weeks = {(row["store"], row["week_start"]): row["previous_last_readings"] for row in register}
    for row in map(json.loads, (folder / "key.jsonl").read_bytes().splitlines()):
        pack = key_check.parse((folder / "packs" / f"{row['file']}.txt").read_text("utf-8"))
        derived = key_check.derive(pack, row["facts"], last_weeks.get((pack["STORE"], pack["WEEK"]), {}))
        own = [fault for fault in faults if fault.startswith(f"{row['file']}:")]
        yield {"file": row["file"], "key_verdict": row["verdict"], "derived_verdict": derived["verdict"], "faults": own}


def published_runs(workspace: Path) -> Runs:
    """The project's own finished runs, told by their ids from any that a user has made in the same folder."""
    starts = tuple(f"{name}-" for name in (*corpora(), "canary", "injection"))
    folders = sorted(path for path in records.runs_folder(workspace).iterdir() if path.name.startswith(starts))
    return Runs(run for folder in folders if (run := Run(folder, workspace)).summary)


def derived(workspace: Path) -> dict[str, str]:
    runs = published_runs(workspace)
    plain = {name: run for name, run in runs.items() if is_of_record(run)}
    contents: dict[str, Row] = {
        "comparisons": {"comparisons": comparisons(runs)},
        "bands": {"bands": {n: list(bands(r)) for n, r in plain.items() if r.manifest["kind"] in ("reader", "model")}},
        "key-check-weeks": {"weeks": list(key_check_weeks(ROOT / "corpus"))},
    }
    return {f"data/derived/{name}.json": as_json({"format": 1} | each) for name, each in contents.items()}


def renew_runs(with_reader: bool, unseen: bool, force: bool) -> None:
    planned = list(free_runs(with_reader, unseen))
    for run_id, arm, corpus in planned:
        if remake(run_id, arm, corpus, ROOT, force):
            print(f"made {run_id}")
    for run_id, run in published_runs(ROOT).items():
        if all(run_id != each[0] for each in planned):
            if differing := rescore(run_id, ROOT, supersede=True):
                print(f"scored {run_id} again: {', '.join(differing)} changed")
            for earlier in run.folder.glob("earlier-*"):
                shutil.rmtree(earlier)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unseen", action="store_true", help="also run the reader on unseen sets, which spends them")
    parser.add_argument("--no-reader", action="store_true", help="leave the reader's runs as they are")
    parser.add_argument("--force", action="store_true", help="replace equal runs too, for fresh timings")
    parser.add_argument("--derived", action="store_true", help="make and score no run; only derive from those here")
    given = parser.parse_args()
    if not given.derived:
        renew_runs(not given.no_reader, given.unseen, given.force)
    for name, text in derived(ROOT).items():
        write_text(ROOT / name, text)
    execute([Page(ROOT / "notebooks" / name, name) for name in TOOLS], ROOT / "notebooks")


if __name__ == "__main__":
    main()
