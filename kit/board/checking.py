"""Recording the receipts, and the check that derives every figure again."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kit.base.errors import InputError
from kit.base.files import write_text
from kit.base.json_text import Row, as_json, read_json
from kit.board import blocks, receipts
from kit.board.frames import Board
from kit.board.published import Published, open_published
from kit.grading.graders import GRADER_VERSION
from kit.grading.rescoring import derived_files, standard_hash
from kit.grading.runs import Run

RECEIPTS, FORMAT = "reports/receipts.json", 1


def write_receipts(workspace: Path) -> list[str]:
    """Nothing is recorded unless the scores follow from the replies. Returns the files written."""
    board = open_published(workspace)
    if faults := list(_scores_that_do_not_follow(board)):
        raise InputError("; ".join(faults), "scores that `kit run --rescore` gives")
    documents = {name: blocks.filled(name, text, Board(board)) for name, text in blocks.documents(workspace).items()}
    by_file: dict[str, Row] = {}
    for row in receipts.figures(board):
        entry = by_file.setdefault(row["file"], {"sha256": row["sha256"], "command": row["command"], "fields": {}})
        entry["fields"][row["field"]] = row["value"]
    hashes = {"files": receipts.fingerprints(board), "settings": receipts.settings(board)}
    documents[RECEIPTS] = as_json({"format_version": FORMAT, "figures": by_file, **hashes})
    for name, text in documents.items():
        write_text(workspace / name, text)
    return list(documents)


def check_receipts(workspace: Path) -> tuple[list[str], str]:
    """Every fault, and what was checked."""
    board, kept = open_published(workspace), _read_receipts(workspace / RECEIPTS)
    files = receipts.fingerprints(board) | (receipts.settings(board) if "settings" in kept else {})
    faults = [*_changed(kept["files"] | kept.get("settings", {}), files), *_scores_that_do_not_follow(board)]
    figures = {(row["file"], row["field"]): row["value"] for row in receipts.figures(board)}
    recorded = {(file, field): v for file, entry in kept["figures"].items() for field, v in entry["fields"].items()}
    faults += [
        f"{file} {field} is {figures.get((file, field))}, and its receipt says {value}"
        for (file, field), value in recorded.items()
        if figures.get((file, field)) != value
    ]
    documents = blocks.documents(workspace)
    faults += [f"{name}: {fault}" for name, text in documents.items() for fault in blocks.faults(text, Board(board))]
    checked = (
        f"{len(recorded)} figures, {len(board.runs)} runs scored again from their replies, {len(files)} hashes, "
        f"{sum(map(blocks.count, documents.values()))} blocks of figures in the README and docs"
    )
    older = ". They are from before rates and thresholds had receipts; `kit receipts --write` adds those"
    return faults, checked if "settings" in kept else checked + older


def _changed(then: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for name in sorted(then.keys() | now.keys()):
        if then.get(name) != now.get(name):
            yield f"{name} {'is gone' if name not in now else 'has changed' if name in then else 'has no receipt'}"


def _read_receipts(path: Path) -> Row:
    if not path.is_file():
        raise InputError("no receipts", "those that `kit receipts --write` records", str(path))
    kept = read_json(path)
    if kept.get("format_version") != FORMAT or not {"figures", "files"} <= kept.keys():
        raise InputError(f"receipts of format {kept.get('format_version')}", f"format {FORMAT}", str(path))
    return kept


def _scores_that_do_not_follow(board: Published) -> Iterator[str]:
    for run in (run for run in board.runs.values() if run.summary):
        try:
            yield from _differing(run, board)
        except InputError as error:
            yield f"{run.id} cannot be scored again: {error}"


def _differing(run: Run, board: Published) -> Iterator[str]:
    corpus, standard = board.inputs(run)
    then = {**run.manifest["hashes"], "grader": run.manifest["grader"]}
    now = {"key": corpus.key_hash, "standard": standard_hash(standard), "grader": GRADER_VERSION}
    yield from (f"the {name} has changed since {run.id} was scored" for name in now if now[name] != then[name])
    for name, text in derived_files(run.manifest, list(board.results(run).values()), standard).items():
        if not (run.folder / name).exists() or (run.folder / name).read_bytes() != text.encode():
            yield f"data/runs/{run.id}/{name} is not what the stored replies give"
